"""A passage in brief: both versions in one, with the words far from any change left out."""

from collections.abc import Sequence
from html import escape

from ..documents.changes import Change
from ..documents.wording import SIDES, Difference, Stretch, WordDiff
from .facts import fact_marks
from .markup import Mark, marked

# The words that are quoted on each side of a change, and of an added or dropped sentence.
_CONTEXT, _OPENING = 7, 30
# Fewer shared words than this between two differences are chance, and would only break them up.
_SHORTEST_SHARED = 3


def quote(change: Change) -> str:
    """Return the passage as HTML, with its facts and terms boxed."""
    texts = change.content(0), change.content(1)
    boxes = [fact_marks([*change.facts, *change.terms], side) for side in SIDES]
    if change.status == "changed":
        wording = WordDiff(*texts)
        places = [(both[1], _replaced(both, texts, boxes)) for both in _merged(wording)]
        return _around(texts[1], places, _CONTEXT)
    side = int(change.status == "added")
    places = [
        ((box.start, box.end), _with_boxes(texts[side], (box.start, box.end), [box]))
        for box in sorted(boxes[side])
        if box.end > box.start
    ]
    return _around(texts[side], [((0, 0), ""), *places], _OPENING // 2 if places else _OPENING)


def _merged(wording: WordDiff) -> list[Difference]:
    merged: list[Difference] = []
    for left, right in wording.differences:
        if merged and len(wording.texts[1][merged[-1][1][1] : right[0]].split()) < _SHORTEST_SHARED:
            before = merged.pop()
            left, right = (before[0][0], left[1]), (before[1][0], right[1])
        merged.append((left, right))
    return merged


def _replaced(both: Difference, texts: Sequence[str], boxes: Sequence[list[Mark]]) -> str:
    old, new = (_with_boxes(texts[k], both[k], boxes[k]).strip() for k in (0, 1))
    if not new:
        return f" <del>{old}</del> " if both[1][0] == 0 else f" <del>{old}</del>"
    space = " " * texts[1][both[1][0]].isspace()
    return f"{space}<del>{old}</del> <ins>{new}</ins>" if old else f"{space}<ins>{new}</ins>"


def _with_boxes(text: str, stretch: Stretch, boxes: Sequence[Mark]) -> str:
    start, end = stretch
    inside = [
        box._replace(start=max(box.start, start) - start, end=min(box.end, end) - start)
        for box in boxes
        if box.start < end and box.end > start
    ]
    return marked(text[start:end], inside)


def _around(text: str, places: Sequence[tuple[Stretch, str]], context: int) -> str:
    """Put HTML in the place of some stretches of a text, and keep some words around each."""
    pieces, done = [], 0
    for k, ((start, end), html) in enumerate(places):
        pieces += [_shortened(text[done:start], context * (k > 0), context), html]
        done = end
    pieces.append(_shortened(text[done:], context if places else _OPENING, 0))
    return " ".join("".join(pieces).split())


def _shortened(text: str, first: int, last: int) -> str:
    """Keep so many words at each end, or all if that would save only a few."""
    words = text.split()
    if len(words) <= first + last + 3:
        return escape(text)
    kept = " ".join([*words[:first], "…", *words[len(words) - last :]])
    return escape(" " * text[0].isspace() + kept + " " * text[-1].isspace())
