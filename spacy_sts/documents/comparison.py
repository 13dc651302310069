"""Two texts as a list of passages: what stayed, what changed, what was dropped and what is new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from spacy.tokens import Doc, Span

from ..components.sts import Similarity
from ..pages import comparison as view
from ..pages.changes import Change, Excerpt
from ..pages.facts import find_facts
from ..scorer.model import score
from ..scorer.stored import TOPS
from .affinity import Affinity
from .alignment import align
from .chains import heaviest_chain
from .joins import Link, join
from .sentences import Sentences


@dataclass(frozen=True)
class Passage:
    """Sentences of two texts that belong together. docs/documents.md describes the fields."""

    left: Span | None
    right: Span | None
    score: float
    status: str
    moved: bool
    excerpts: tuple[Excerpt | None, Excerpt | None] = field(repr=False, compare=False)

    def _repr_html_(self) -> str:
        return Passages([self])._repr_html_()


class Passages(list[Passage]):
    """A list that a notebook shows as the two texts side by side."""

    def _repr_html_(self) -> str:
        spans = [span for p in self[:1] for span in (p.left, p.right) if span is not None]
        return view.fragment(describe(Similarity.of(spans[0]), self) if spans else [])


def compare_texts(sts: Similarity, left: Doc | Span, right: Doc | Span) -> Passages:
    """The passages of two texts in the order of the right one, with each sentence in exactly one."""
    a, b = Sentences(left), Sentences(right)
    links = []
    if len(a) and len(b):
        affinity = Affinity(sts, a, b)
        links = join(align(affinity), affinity)
    scores = dict(zip(links, _scores(sts, a, b, links)))
    moved = _moved(links, a)
    passages = Passages()
    for link in _reading_order(links, moved, len(a), len(b)):
        value, status = scores.get(link, (0.0, "dropped" if link.left else "added"))
        spans = [side.span(run) if run else None for side, run in zip((a, b), link)]
        excerpts = a.excerpt(link.left), b.excerpt(link.right)
        passages.append(Passage(spans[0], spans[1], value, status, link in moved, excerpts))
    return passages


def describe(sts: Similarity, passages: Sequence[Passage]) -> list[Change]:
    """The passages as plain data for a page or a table, with their changed facts."""
    changes = []
    for passage in passages:
        left, right = passage.excerpts
        facts = []
        if passage.status == "changed" and left and right:
            conflicts = sts.explain(left.content, right.content)["conflicts"]
            # A `word` says why a score is low. It may be a mere synonym, so it is no changed fact.
            sure = [conflict for conflict in conflicts if conflict["kind"] != "word"]
            facts = find_facts(left.content, right.content, sure)
        changes.append(Change(left, right, passage.score, passage.status, passage.moved, facts))
    return changes


def _scores(
    sts: Similarity, left: Sentences, right: Sentences, links: list[Link]
) -> list[tuple[float, str]]:
    """The score and the status of each link."""
    if not links:
        return []
    batch = sts.read(
        [left.content(link.left) for link in links] + [right.content(link.right) for link in links]
    )
    a = np.arange(len(links))
    b = a + len(links)
    same = batch.signatures[a] == batch.signatures[b]
    scores = score(sts.head("sts"), batch, a, b).tolist()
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
