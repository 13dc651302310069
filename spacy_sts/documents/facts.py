"""Changed facts: the conflicting words of two texts, in pairs."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..scorer.cases import Conflict
from .wording import Stretch, WordDiff


class Fact(NamedTuple):
    """The two sides of one conflict. For a new "not", the left is empty, where it would stand."""

    kind: str
    left: Stretch
    right: Stretch

    @property
    def has_both_sides(self) -> bool:
        return all(start < end for start, end in (self.left, self.right))

    def overlaps(self, other: "Fact") -> bool:
        sides = (self.left, other.left), (self.right, other.right)
        return any(max(a[0], b[0]) < min(a[1], b[1]) for a, b in sides)


def one_sided(kind: str, side: int, stretch: Stretch, wording: WordDiff) -> Fact:
    """Return the fact that only one text has these words."""
    place = wording.facing(side, stretch[0])
    return Fact(kind, (place, place), stretch) if side else Fact(kind, stretch, (place, place))


def find_facts(wording: WordDiff, conflicts: Sequence[Conflict]) -> list[Fact]:
    """Pair the conflicting words of two texts: those of one kind that stand in one place."""
    found = []
    spare: dict[str, tuple[list[Stretch], list[Stretch]]] = defaultdict(lambda: ([], []))
    for (kind, _), (lefts, rights) in _by_kind_and_place(wording, conflicts).items():
        found += [Fact(kind, a, b) for a, b in zip(lefts, rights)]
        spare[kind][0].extend(lefts[len(rights) :])
        spare[kind][1].extend(rights[len(lefts) :])

    for kind, (lefts, rights) in spare.items():
        # Words in different places are paired only if there is no choice. Otherwise a dropped
        # house number could be shown as the old value of a new year.
        if len(lefts) == len(rights) == 1:
            found.append(Fact(kind, lefts[0], rights[0]))
        else:
            found += [one_sided(kind, 0, a, wording) for a in lefts]
            found += [one_sided(kind, 1, b, wording) for b in rights]
    return sorted(found, key=lambda fact: (fact.right, fact.left))


def _by_kind_and_place(
    wording: WordDiff, conflicts: Sequence[Conflict]
) -> dict[tuple[str, int | None], tuple[list[Stretch], list[Stretch]]]:
    """Group each side's conflicting words by their difference, with neighbours as one stretch."""
    groups: dict[tuple[str, int | None], tuple[list[Stretch], list[Stretch]]]
    groups = defaultdict(lambda: ([], []))
    for conflict in sorted(conflicts, key=lambda conflict: conflict.start):
        side = conflict.side
        start, end = wording.whole_words(side, conflict.start, conflict.end)
        # A value such as "$40" or "thirty days" may differ at either end.
        places = (wording.difference_at(side, at) for at in (start, end - 1))
        place = next((place for place in places if place is not None), None)
        stretches = groups[conflict.kind, place][side]
        if stretches and not re.search(r"\w", wording.texts[side][stretches[-1][1] : start]):
            start = stretches.pop()[0]
        stretches.append((start, end))
    return groups
