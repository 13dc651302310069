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
from .facts import find_facts
from .joins import Link, join
from .sentences import Sentences


def compare(model: Model, left: Sentences, right: Sentences) -> list[Change]:
    """The passages of two texts in the order of the right one, with each sentence in exactly one."""
    links = []
    if len(left) and len(right):
        affinity = Affinity(model, left, right)
        links = join(align(affinity), affinity)
    scores = dict(zip(links, _scores(model, left, right, links)))
    moved = _moved(links, left)
    changes = []
    for link in _reading_order(links, moved, len(left), len(right)):
        score, status = scores.get(link, (0.0, "dropped" if link.left else "added"))
        sides = [side.excerpt(run) if run else None for side, run in zip((left, right), link)]
        changes.append(Change(sides[0], sides[1], score, status, link in moved))
    return changes


def with_facts(model: Model, change: Change) -> Change:
    """The passage with its changed facts, for a page or a table."""
    if change.status != "changed" or not (change.left and change.right):
        return change
    texts = [change.left.content, change.right.content]
    conflicts = model.explain(*texts)["conflicts"]
    # A `word` says why a score is low. It may be a mere synonym, so it is no changed fact.
    sure = [conflict for conflict in conflicts if conflict["kind"] != "word"]
    return change._replace(facts=find_facts(texts[0], texts[1], sure))


def _scores(
    model: Model, left: Sentences, right: Sentences, links: list[Link]
) -> list[tuple[float, str]]:
    """The score and the status of each link."""
    if not links:
        return []
    batch = model.read(
        [left.content(link.left) for link in links] + [right.content(link.right) for link in links]
    )
    a = np.arange(len(links))
    b = a + len(links)
    same = batch.signatures[a] == batch.signatures[b]
    scores = model.score(batch, a, b).tolist()
    return [(TOPS["sts"], "same") if s else (x, "changed") for s, x in zip(same, scores)]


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
