"""Changed facts for a reader, quoted in their context."""

from collections.abc import Iterator, Sequence
from html import escape

from ..documents.facts import Fact
from ..documents.wording import SIDES
from .markup import Mark, marked

# What a reader is told of each kind of conflict, where its name is not plain enough.
_KIND_NAMES = {
    "addition": "only in one text",
    "antonym": "opposite",
    "modal": "obligation or possibility",
    "operator": "sign or comparison",
    "preposition": "direction or relation",
    "quantifier": "how many or how often",
    "question": "question word",
    "role": "swapped roles",
    "unknown": "unknown word",
    "word": "other word",
}
# Words that are quoted on each side of a changed fact.
_CONTEXT = 5
# Facts within this many characters of each other share a quotation, as their contexts overlap.
_NEAR = 40


def fact_marks(facts: Sequence[Fact], side: str) -> list[Mark]:
    """Return a box for each fact's words on one side."""
    return [
        Mark(*(fact.left if side == "left" else fact.right), "mark", kind_name(fact.kind))
        for fact in facts
    ]


def quote_facts(facts: Sequence[Fact], left: str, right: str) -> Iterator[str]:
    """Yield a line of HTML for each group of neighbouring facts: its kinds, and both wordings."""
    groups: list[list[Fact]] = []
    for fact in facts:
        if not groups or not _are_near(groups[-1][-1], fact):
            groups.append([])
        groups[-1].append(fact)
    for group in groups:
        kinds = ", ".join(dict.fromkeys(kind_name(fact.kind) for fact in group)).capitalize()
        old, new = (_quote(text, fact_marks(group, s)) for s, text in zip(SIDES, (left, right)))
        yield f"<b>{escape(kinds)}:</b> <span>{old}</span> <span><b>→</b> {new}</span>"


def kind_name(kind: str) -> str:
    return _KIND_NAMES.get(kind, kind)


def _are_near(a: Fact, b: Fact) -> bool:
    return abs(b.left[0] - a.left[1]) <= _NEAR and abs(b.right[0] - a.right[1]) <= _NEAR


def _quote(text: str, marks: Sequence[Mark]) -> str:
    """Return the marked words among their neighbours, with an ellipsis where more is left out."""
    start, end = min(mark.start for mark in marks), max(mark.end for mark in marks)
    # A piece beyond the context is the rest of the text.
    earlier, later = text[:start].rsplit(maxsplit=_CONTEXT), text[end:].split(maxsplit=_CONTEXT)
    start = len(earlier[0]) if len(earlier) > _CONTEXT else 0
    end = len(text) - len(later[-1]) if len(later) > _CONTEXT else len(text)
    shifted = [mark._replace(start=mark.start - start, end=mark.end - start) for mark in marks]
    words = " ".join(marked(text[start:end], shifted).split())
    return f"<bdi>{'…' * (start > 0)}{words}{'…' * (end < len(text))}</bdi>"
