"""Loading a user's spaCy pipeline by name, and running it over strings."""

from collections.abc import Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.spacing import space_out
from ..errors import InputError
from .texts import check_length

PARSER = "en_core_web_sm"


def load_pipeline(name: str, exclude: Sequence[str] = ("ner",)) -> Language:
    """An installed package, a folder, or "blank:" and a language code."""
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


def tokenize(nlp: Language, text: str) -> Doc:
    """A text that is too long is refused here, before any slow component sees it."""
    if len(text) > nlp.max_length:
        raise InputError(
            f"The text '{text[:30]}...' has {len(text):,} characters, and the limit is "
            f"{nlp.max_length:,}. Compare its chapters or paragraphs instead."
        )
    doc = nlp.tokenizer(space_out(text))
    check_length(doc)
    return doc


def process(nlp: Language, texts: Sequence[str]) -> list[Doc]:
    # Spaces around a cell are no part of its text, and would sway the tagger.
    return list(nlp.pipe([tokenize(nlp, text.strip()) for text in texts], batch_size=128))
