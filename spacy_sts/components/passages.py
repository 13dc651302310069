"""Comparing and searching whole documents, with Docs in and Spans out."""

from dataclasses import dataclass, field
from functools import cache

import spacy
from spacy.tokens import Span

from ..documents.changes import Change, Excerpt
from ..documents.comparison import compare
from ..documents.finding import find_passages
from ..documents.sentences import Sentences
from ..pages.comparison import fragment
from ..scorer.model import Model
from .texts import SURROGATE, Text, as_strings, check_k, check_language

_blank_pipeline = cache(spacy.blank)


@dataclass(frozen=True)
class Passage:
    """Sentences of two texts that belong together. docs/documents.md describes the fields."""

    left: Span | None
    right: Span | None
    score: float
    status: str
    moved: bool
    relation: str | None
    change: Change = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return Passages([self])._repr_html_()


class Passages(list[Passage]):
    """A list that a notebook shows as the two texts side by side."""

    def _repr_html_(self) -> str:
        return fragment([passage.change for passage in self])


def passages(model: Model, text: Text, other: str | Text) -> Passages:
    """Align two texts sentence by sentence, as passages that are same, changed, dropped or added."""
    check_language([text, other], model.lang)
    if isinstance(other, str):
        other = _blank_pipeline(model.lang)(SURROGATE.sub("\ufffd", other))
    return Passages(
        Passage(
            _span(text, c.left), _span(other, c.right), c.score, c.status, c.moved, c.relation, c
        )
        for c in compare(model, Sentences(text), Sentences(other))
    )


def find(model: Model, text: Text, query: str | Text, k: int) -> list[tuple[Span | None, float]]:
    """Return the k passages of a text that best fit a query, each with its score, best first."""
    check_k(k)
    check_language([text], model.lang)
    found = find_passages(model, Sentences(text), as_strings([query], model.lang)[0], k)
    return [(_span(text, excerpt), score) for excerpt, score in found]


def _span(text: Text, excerpt: Excerpt | None) -> Span | None:
    if excerpt is None:
        return None
    start = text[0].idx + excerpt.start
    return text.doc.char_span(start, start + len(excerpt.text))
