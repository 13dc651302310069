"""Scored pairs of texts, and the distinct texts that they are made from."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from ..arrays.ranking import ranks_in_groups


class ScoredPairs(NamedTuple):
    """The i-th pair is of the texts at the positions a[i] and b[i]."""

    a: np.ndarray
    b: np.ndarray
    scores: np.ndarray

    @classmethod
    def joined(cls, parts: Iterable["ScoredPairs"]) -> "ScoredPairs":
        """Put the pairs of several parts, or of none, end to end."""
        empty = cls(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))
        return cls(*map(np.concatenate, zip(empty, *parts)))

    @classmethod
    def of_rows(cls, a: np.ndarray, b: np.ndarray, scores: np.ndarray) -> "ScoredPairs":
        """Pair each a[i] with the row b[i], except where its score is -inf."""
        owners, places = np.nonzero(scores > -np.inf)
        return cls(a[owners], b[owners, places], scores[owners, places])

    def take(self, chosen: np.ndarray) -> "ScoredPairs":
        """Select pairs by their positions, or by a boolean for each."""
        return ScoredPairs(self.a[chosen], self.b[chosen], self.scores[chosen])

    def at_least(self, min_score: float) -> "ScoredPairs":
        """Select the pairs that score so much or more."""
        return self.take(self.scores >= min_score)

    def is_among(self, others: "ScoredPairs") -> np.ndarray:
        """Return for each pair whether the others have its (a, b)."""
        return np.isin(self.a << 32 | self.b, others.a << 32 | others.b)

    def without(self, others: "ScoredPairs") -> "ScoredPairs":
        """Select the pairs whose (a, b) is not among the others'."""
        return self.take(~self.is_among(others))

    def unordered(self) -> "ScoredPairs":
        """Give each pair of two different texts once, as a > b, by `a` and then `b`."""
        pairs = self.take(self.a != self.b)
        a, b = np.maximum(pairs.a, pairs.b), np.minimum(pairs.a, pairs.b)
        firsts = np.unique(a * (b.max(initial=0) + 1) + b, return_index=True)[1]
        return ScoredPairs(a, b, pairs.scores).take(firsts)

    def between(self, first: int, last: int) -> "ScoredPairs":
        """Select the pairs with first <= a <= last. They must be ordered by `a`."""
        return self.take(np.arange(*np.searchsorted(self.a, [first, last + 1])))

    def best(self, k: int, groups: np.ndarray | None = None) -> "ScoredPairs":
        """Select the k best pairs of each `a`, by `a` and then best first. Ties go to the lower `b`.

        groups: a number for each `b`. Only an `a`'s best pair in each group counts.
        """
        ranked = self.take(np.lexsort((self.b, -self.scores, self.a)))
        if groups is not None:
            ranked = ranked.take(ranks_in_groups(ranked.a << 32 | groups[ranked.b]) == 0)
        return ranked.take(ranks_in_groups(ranked.a) < k)

    def tuples(self) -> list[tuple[int, int, float]]:
        """Return each pair as (a, b, score)."""
        return list(zip(self.a.tolist(), self.b.tolist(), self.scores.tolist()))


class Distinct(NamedTuple):
    """The distinct values of a list, numbered from 0 in the order in which they first occur."""

    numbers: np.ndarray  # (items,) the number of each item's value
    firsts: np.ndarray  # (values,) the position of each value's first occurrence

    @classmethod
    def of(cls, items: Iterable[Hashable]) -> "Distinct":
        seen: dict[Hashable, int] = {}
        numbers = np.array([seen.setdefault(item, len(seen)) for item in items], np.int64)
        return cls(numbers, np.unique(numbers, return_index=True)[1])
