"""The places where two aligned texts differ.

A site is what each text has between the same two shared words. One side may be empty:

    inflation rose [by] 5 percent        the tank is []       full
    inflation rose [to] 5 percent        the tank is [almost] full

A region lies between two shared words that nothing moves across. It is a site, or else it holds
shared words in another order, and perhaps sites among them.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from ..alignment.pair import AlignedPair
from .harmless import idle_words, is_same_word, may_be_mistyped
from .wording import Wording

Link = tuple[int, int]


class Stretch(NamedTuple):
    """The words of one text between two shared words. -1 and its length stand for its ends."""

    text: Wording
    before: int
    after: int
    positions: list[int]  # without the idle words

    @classmethod
    def between(cls, text: Wording, before: int, after: int) -> "Stretch":
        return cls(text, before, after, [i for i in range(before + 1, after) if i not in text.idle])

    def spans(self, i: int) -> bool:
        return self.before < i < self.after

    def runs(self, positions: list[int]) -> list[list[int]]:
        """Cut some of its linked words into the runs that follow each other in the other text too."""
        partners = [self.text.tokens[i].partner for i in positions]
        ranks = {j: rank for rank, j in enumerate(sorted(partners))}
        runs = [positions[:1]]
        for i, (last, j) in zip(positions[1:], pairwise(partners)):
            if ranks[j] != ranks[last] + 1:
                runs.append([])
            runs[-1].append(i)
        return runs

    @property
    def words(self) -> list[str]:
        return [self.text.words[i] for i in self.positions]

    @property
    def telling(self) -> list[int]:
        """The positions of its words that are no fillers, such as articles."""
        return [i for i in self.positions if self.text.words[i] not in self.text.lists.fillers]

    @property
    def content(self) -> list[int]:
        return [i for i in self.positions if self.text.is_content(i)]


Place = tuple[Stretch, Stretch]  # a site or a region, in the left and the right text


class Differences:
    def __init__(self, pair: AlignedPair) -> None:
        self.left, self.right = left, right = Wording(pair.left, 0), Wording(pair.right, 1)
        left.idle, right.idle = idle_words(left, right), idle_words(right, left)
        if len(left.idle) == len(left) or len(right.idle) == len(right):
            # A text of courtesies alone says just that: "Hello" is not "Goodbye".
            left.idle, right.idle = _keeping_some(left, right), _keeping_some(right, left)
        links = _shared_words(left, right)
        left.shared, right.shared = {i for i, _ in links}, {j for _, j in links}
        links = [(-1, -1), *links, (len(left), len(right))]
        following = dict(pairwise(sorted(j for _, j in links)))
        neighbours = [(x, y) for x, y in pairwise(links) if following.get(x[1]) == y[1]]
        self.sites = self._places(neighbours)
        self.regions = self._places(list(pairwise(_uncrossed(links))))

    def _places(self, bounds: Sequence[tuple[Link, Link]]) -> list[Place]:
        places = [
            (Stretch.between(self.left, i, next_i), Stretch.between(self.right, j, next_j))
            for (i, j), (next_i, next_j) in bounds
            if next_i > i + 1 or next_j > j + 1
        ]
        return [place for place in places if place[0].positions or place[1].positions]

    def other_than(self, text: Wording) -> Wording:
        return self.right if text is self.left else self.left

    def both_ways(self) -> Iterator[tuple[Wording, Wording]]:
        yield from ((self.left, self.right), (self.right, self.left))

    def sites_both_ways(self) -> Iterator[Place]:
        for left, right in self.sites:
            yield from ((left, right), (right, left))

    def are_slips(self) -> bool:
        """Whether each word that differs may be a typo of its link, or of the word in its place."""
        facing = {
            (own.text.side, i): j
            for own, other in self.sites_both_ways()
            if len(own.positions) == len(other.positions)
            for i, j in zip(own.positions, other.positions)
        }
        return all(
            may_be_mistyped(own, other, i, own.tokens[i].partner)
            or may_be_mistyped(own, other, i, facing.get((own.side, i), -1))
            for own, other in self.both_ways()
            for i in own.unshared
        )


def _keeping_some(own: Wording, other: Wording) -> set[int]:
    """Return the idle words, if the two texts share a word. Otherwise none is idle."""
    kept = {i for i in range(len(own)) if own.is_kept(i)}
    is_joined = not own.idle <= {
        i for i, w in enumerate(own.words) if w in own.lists.courtesy_words
    }
    return own.idle - kept if kept or is_joined else set()


def _shared_words(left: Wording, right: Wording) -> list[Link]:
    """Return the links between equal words, in the left text's order.

    A function word counts only beside a neighbour that it has in both texts, or alone between two
    that have not moved. Otherwise any "the" would seem to have come from some other "the".
    """
    links = {
        i: token.partner
        for i, token in enumerate(left.tokens)
        if i not in left.idle and token.partner not in right.idle and is_same_word(left, right, i)
    }
    ends = {-1: -1, **links, len(left): len(right)}
    in_order = _uncrossed(list(ends.items()))

    def is_placed(i: int, j: int) -> bool:
        return ends.get(i - 1) == j - 1 or ends.get(i + 1) == j + 1 or left.is_content(i)

    unmoved = set(in_order)
    return [(i, j) for i, j in links.items() if (i, j) in unmoved or is_placed(i, j)]


def _uncrossed(links: list[Link]) -> list[Link]:
    """Return the links that no other crosses. They come in the left text's order."""
    targets = [j for _, j in links]
    highest, lowest = accumulate(targets, max), list(accumulate(reversed(targets), min))[::-1]
    return [link for link, high, low in zip(links, highest, lowest) if high == low]
