"""Loading a user's spaCy pipeline by name, and running it over strings."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.spacing import space_out
from ..errors import InputError
from .texts import check_lengths

# The pipeline that gives lemmas and a parse when the user names none.
PARSER = "en_core_web_sm"
# Texts that are parsed at once. The parser's memory grows with this.
_BATCH_SIZE = 128


def load_pipeline(name: str, exclude: Sequence[str] = ("ner",)) -> Language:
    """Load an installed package, a folder, or "blank:" and a language code."""
    if Path(name, "meta.json").is_file() and not Path(name, "config.cfg").is_file():
        raise InputError(
            f"{name} is not a spaCy pipeline. If spacy-sts wrote it, give it as --model."
        )
    try:
        return spacy.load(name, exclude=exclude)
    except (OSError, ImportError) as error:
        raise InputError(
            f"The spaCy pipeline '{name}' could not be loaded. Install it with: python -m spacy "
            f"download {name}, or give --pipeline a folder or a name such as blank:en. "
            f"spaCy said: {error}"
        ) from None
    except InputError:  # from one of our components, which names its own remedy
        raise
    except Exception as error:  # a damaged file or an unknown factory fails in many ways
        raise InputError(
            f"The spaCy pipeline '{name}' could not be loaded. Install the packages that its "
            f"components come from, or save it again. spaCy said: {error}"
        ) from None


def blank_pipeline(lang: str) -> Language:
    """Return a pipeline with no components, for a language as spaCy abbreviates it."""
    try:
        return spacy.blank(lang.lower())
    except ImportError as error:
        raise InputError(
            f"spaCy cannot read the language '{lang}'. Give a code such as de, es or xx. "
            f"spaCy said: {error}"
        ) from None


def tokenize(nlp: Language, text: str) -> Doc:
    """Tokenize a string, and refuse an overlong one before any slow component sees it."""
    check_lengths([text], max_characters=nlp.max_length)
    doc = nlp.tokenizer(space_out(text))
    check_lengths([doc])
    return doc


def process(nlp: Language, texts: Sequence[str]) -> list[Doc]:
    """Run the whole pipeline over strings, such as the cells of a table."""
    # Spaces around a cell are no part of its text, and would sway the tagger.
    docs = [tokenize(nlp, text.strip()) for text in texts]
    return list(nlp.pipe(docs, batch_size=_BATCH_SIZE))
