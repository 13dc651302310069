"""The extensions of `sts` that take whole documents.

They import `search` and the component when they are called, because both of those import this.
"""

from typing import TYPE_CHECKING

from spacy.tokens import Doc, Span

from .texts import as_strings, check_language

if TYPE_CHECKING:
    from .sts import Similarity


def sts_passages(text: Doc | Span, other: Doc | Span) -> list:
    """Align two texts sentence by sentence, as passages that are same, changed, dropped or added."""
    from ..documents.comparison import compare_texts

    return compare_texts(_component_of(text, other), text, other)


def sts_find(text: Doc | Span, query: str | Doc | Span, k: int = 3) -> list[tuple[Span, float]]:
    """The k passages of a text that best fit a query, each with its score, best first."""
    from ..documents.finding import find_passages

    sts = _component_of(text, query) if isinstance(query, Doc | Span) else _component_of(text)
    return find_passages(sts, text, as_strings([query], sts.stored.meta["lang"])[0], k)


def _component_of(*texts: Doc | Span) -> "Similarity":
    from .sts import Similarity

    for text in texts:
        if not isinstance(text, Doc | Span):
            raise TypeError(
                f"Expected a Doc or a Span, and got {type(text).__name__}. Passages are Spans, so "
                "process a string with nlp(text) first."
            )
    sts = Similarity.of(*texts)
    check_language(texts, sts.stored.meta["lang"])
    return sts
