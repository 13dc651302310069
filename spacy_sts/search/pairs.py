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

    def take(self, chosen: np.ndarray) -> "ScoredPairs":
        """Select pairs by their positions, or by a boolean for each."""
        return ScoredPairs(self.a[chosen], self.b[chosen], self.scores[chosen])

    def at_least(self, min_score: float) -> "ScoredPairs":
        """Select the pairs that score so much or more."""
        return self.take(self.scores >= min_score)

    def best(self, k: int) -> "ScoredPairs":
        """Select the k best pairs of each `a`, by `a` and then best first. Ties go to the lower `b`."""
        ranked = self.take(np.lexsort((self.b, -self.scores, self.a)))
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


def split_by_block(rows: np.ndarray, blocks: np.ndarray) -> dict[int, np.ndarray]:
    """Group rows by `blocks[row]`, keeping their order within each block."""
    ordered = rows[np.argsort(blocks[rows], kind="stable")]
    names, starts = np.unique(blocks[ordered], return_index=True)
    return dict(zip(names.tolist(), np.split(ordered, starts[1:])))
