"""Warning when a file seems to be in another language than the model."""

from collections.abc import Sequence

from spacy.language import Language

from ..components.pipelines import model_of
from ..search.readability import language_warning
from ..tables.messages import note


def check_readable(nlp: Language, *files: Sequence[str]) -> None:
    """Warn once if, in any of these lists of texts, most words are unknown to the pipeline's `sts`."""
    if message := language_warning(model_of(nlp), files, "--lang {}"):
        note(f"Warning: {message}")
