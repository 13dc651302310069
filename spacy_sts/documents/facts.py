"""Changed facts: the conflicting words of two texts, in pairs."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from .wording import SIDES, Stretch, Wording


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
