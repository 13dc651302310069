"""Changed facts for a reader: an explanation's conflicting words, paired and quoted in context."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any, NamedTuple

from .markup import Mark, marked
from .wording import SIDES, Stretch, Wording

# What a reader is told of each kind of conflict, where its name is not plain enough.
_KIND_NAMES = {
    "antonym": "opposite",
    "modal": "obligation or possibility",
    "operator": "sign or comparison",
    "role": "swapped roles",
    "word": "other word",
}
# Words that are quoted on each side of a changed fact.
_CONTEXT = 5
# Facts within this many characters of each other share a quotation, as their contexts overlap.
_NEAR = 40


class Fact(NamedTuple):
    """The two sides of one conflict. For a new "not", the left is empty, where it would stand."""

    kind: str
    left: Stretch
    right: Stretch


def find_facts(left: str, right: str, conflicts: Sequence[Mapping[str, Any]]) -> list[Fact]:
    """Pair the conflicting words of two texts: those of one kind that stand in one place."""
    if not conflicts:
        return []
    wording, found = Wording(left, right), []
    spare: dict[str, tuple[list[Stretch], list[Stretch]]] = defaultdict(lambda: ([], []))
    for (kind, _), (lefts, rights) in _by_kind_and_place(wording, conflicts).items():
        found += [Fact(kind, a, b) for a, b in zip(lefts, rights)]
        spare[kind][0].extend(lefts[len(rights) :])
        spare[kind][1].extend(rights[len(lefts) :])

    def gap_facing(side: int, stretch: Stretch) -> Stretch:
        place = wording.facing(side, stretch[0])
        return place, place

    for kind, (lefts, rights) in spare.items():
        # Words in different places are paired only if there is no choice. Otherwise a dropped
        # house number could be shown as the old value of a new year.
        if len(lefts) == len(rights) == 1:
            found.append(Fact(kind, lefts[0], rights[0]))
        else:
            found += [Fact(kind, a, gap_facing(0, a)) for a in lefts]
            found += [Fact(kind, gap_facing(1, b), b) for b in rights]
    return sorted(found, key=lambda fact: (fact.right, fact.left))


def _by_kind_and_place(
    wording: Wording, conflicts: Sequence[Mapping[str, Any]]
) -> dict[tuple[str, int | None], tuple[list[Stretch], list[Stretch]]]:
    """Group each side's conflicting words by their difference, with neighbours as one stretch."""
    groups: dict[tuple[str, int | None], tuple[list[Stretch], list[Stretch]]]
    groups = defaultdict(lambda: ([], []))
    for conflict in sorted(conflicts, key=lambda conflict: conflict["start"]):
        side = SIDES.index(conflict["side"])
        start, end = wording.whole_words(side, conflict["start"], conflict["end"])
        # A value such as "$40" or "thirty days" may differ at either end.
        places = (wording.difference_at(side, at) for at in (start, end - 1))
        place = next((place for place in places if place is not None), None)
        stretches = groups[conflict["kind"], place][side]
        if stretches and not re.search(r"\w", wording.texts[side][stretches[-1][1] : start]):
            start = stretches.pop()[0]
        stretches.append((start, end))
    return groups


def fact_marks(facts: Sequence[Fact], side: str) -> list[Mark]:
    """Return a box for each fact's words on one side."""
    return [
        Mark(*(fact.left if side == "left" else fact.right), "mark", _kind_name(fact))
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
        kinds = ", ".join(dict.fromkeys(map(_kind_name, group))).capitalize()
        old, new = (_quote(text, fact_marks(group, s)) for s, text in zip(SIDES, (left, right)))
        yield f"<b>{escape(kinds)}:</b> <span>{old}</span> <span><b>→</b> {new}</span>"


def _kind_name(fact: Fact) -> str:
    return _KIND_NAMES.get(fact.kind, fact.kind)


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
