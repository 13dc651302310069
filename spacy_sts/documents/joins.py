"""Growing linked sentences into passages, where a sentence was split or several were joined."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from .affinity import Affinity, Pair

# A passage takes in a neighbouring sentence if its affinity rises by this much.
_JOIN_GAIN = 0.02
_MOST_JOINED = 6


class Link(NamedTuple):
    """Consecutive sentences of the left text and their counterparts in the right one."""

    left: range
    right: range


def join(pairs: list[Pair], affinity: Affinity) -> list[Link]:
    """Return links that hold these pairs and share no sentence, in the order of the left text."""
    links = [Link(range(i, i + 1), range(j, j + 1)) for i, j in pairs]
    left_keys, right_keys = affinity.keys
    same = {link for link, (i, j) in zip(links, pairs) if left_keys[i] == right_keys[j]}
    changed = _join_neighbours([link for link in links if link not in same], links, affinity)
    return sorted([*same, *_merge_recut(changed, affinity)], key=lambda link: link.left.start)


def _join_neighbours(links: list[Link], taken: list[Link], affinity: Affinity) -> list[Link]:
    """Grow links by one free sentence at a time, for as long as their affinity rises."""
    free = [set(range(len(keys))) for keys in affinity.keys]
    for link in taken:
        free[0].difference_update(link.left)
        free[1].difference_update(link.right)

    def grown(link: Link) -> Iterable[tuple[int, int, Link]]:
        """The side, the new sentence and the result, for each way to grow."""
        for side, run in enumerate(link):
            for new in (run.start - 1, run.stop):
                if new in free[side] and len(run) < _MOST_JOINED:
                    wider = range(min(new, run.start), max(new + 1, run.stop))
                    yield side, new, Link(link.left, wider) if side else Link(wider, link.right)

    links = list(links)
    values = affinity.of_passages(links)
    growing = set(range(len(links)))
    while growing:
        options = [(k, *option) for k in sorted(growing) for option in grown(links[k])]
        new_values = affinity.of_passages([option[-1] for option in options])
        gains = [value - values[option[0]] for value, option in zip(new_values, options)]
        growing = set()
        for o in sorted(range(len(options)), key=lambda o: -gains[o]):
            k, side, new, link = options[o]
            worth_it = gains[o] >= _JOIN_GAIN or new_values[o] == 1
            if worth_it and k not in growing and new in free[side]:
                free[side].remove(new)
                links[k], values[k] = link, new_values[o]
                growing.add(k)
    return links


def _merge_recut(links: list[Link], affinity: Affinity) -> set[Link]:
    """Merge two changed links that are the same together: only the full stop has moved."""
    adjacent = [
        (a, b, Link(range(a.left.start, b.left.stop), range(a.right.start, b.right.stop)))
        for a, b in pairwise(links)
        if (a.left.stop, a.right.stop) == (b.left.start, b.right.start)
    ]
    merged = set(links)
    for (a, b, both), value in zip(adjacent, affinity.of_passages([x[2] for x in adjacent])):
        if value == 1 and a in merged:
            merged -= {a, b}
            merged.add(both)
    return merged
