"""Two texts as a list of passages: what stayed, what changed, what was dropped and what is new."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ..scorer.model import Model
from ..scorer.stored import TOPS
from .affinity import Affinity
from .alignment import align
from .chains import heaviest_chain
from .changes import Change
from .joins import Link, join
from .recutting import link_recut
from .review import review
from .sentences import Sentences


def compare(model: Model, left: Sentences, right: Sentences) -> list[Change]:
    """The passages of two texts in the order of the right one, with each sentence in exactly one."""
    links = []
    if len(left) and len(right):
        affinity = Affinity(model, left, right)
        links = link_recut(join(align(affinity), affinity), left, right)
    same, moved = _same(model, links, left, right), _moved(links, left)
    changes = []
    for link in _reading_order(links, moved, len(left), len(right)):
        old, new = (side.excerpt(run) if run else None for side, run in zip((left, right), link))
        if link in same:
            changes.append(Change(old, new, TOPS["sts"], "same", link in moved, "same"))
        elif old and new:
            changes.append(Change(old, new, 0.0, "changed", link in moved, None))
        else:
            status, relation = ("dropped", "more") if old else ("added", "less")
            changes.append(Change(old, new, 0.0, status, False, relation))
    return review(model, changes)


def _same(model: Model, links: list[Link], left: Sentences, right: Sentences) -> set[Link]:
    """The links whose sides are typed alike, or are read as the same words."""
    rest = [link for link in links if left.typed(link.left) != right.typed(link.right)]
    texts = [left.content(link.left) for link in rest] + [
        right.content(link.right) for link in rest
    ]
    batch, a = model.read(texts), np.arange(len(rest))
    a = a[batch.signatures[a] == batch.signatures[a + len(rest)]]
    # A comma may still keep them apart. Sides with only markers are blank, and so score 0.
    scores = model.first_stage().score(batch, a, a + len(rest))
    alike = a[(scores == TOPS["sts"]) | (batch.lengths[a] == 0)]
    return set(links).difference(rest).union(rest[k] for k in alike)


def _moved(links: list[Link], left: Sentences) -> set[Link]:
    """The fewest links without which the texts have one order; of two choices, the shorter text."""
    pairs = [(link.left.start, link.right.start) for link in links]
    weights = [1 + len(left.content(link.left)) / len(left.text) for link in links]
    return set(links) - {links[k] for k in heaviest_chain(pairs, weights)}


def _reading_order(
    links: list[Link], moved: set[Link], left_count: int, right_count: int
) -> Iterator[Link]:
    """The links and the unlinked sentences, whose other side is empty, by their right side.

    A dropped sentence follows the last link before it that has not moved. One from the inside of a
    moved block goes with that block.
    """
    nothing = range(0)
    start = Link(nothing, nothing)
    end = Link(range(left_count, left_count), range(right_count, right_count))
    rank = {link: k for k, link in enumerate(sorted(links, key=lambda link: link.right.start))}
    dropped: dict[Link, list[Link]] = defaultdict(list)
    unmoved = start
    for link, following in zip([start, *links], [*links, end]):
        if link not in moved:
            unmoved = link
        in_block = link in moved and rank.get(following) == rank[link] + 1
        for i in range(link.left.stop, following.left.start):
            dropped[link if in_block else unmoved].append(Link(range(i, i + 1), nothing))

    yield from dropped[start]
    for link, following in zip([start, *rank], [*rank, end]):
        for j in range(link.right.stop, following.right.start):
            yield Link(nothing, range(j, j + 1))
        if following is not end:
            yield following
            yield from dropped[following]
