"""Scoring the candidates of a search. Every job ranks its pairs here.

The first stage scores every candidate. The second, the judge, takes a hundred times as long, so it
reads only a few finalists of each query: `rerank` chooses them for a ranking, and `confirm` for a
threshold. A score that either returns is final.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from ..arrays.ranking import ranks_in_groups
from ..scorer.model import Model
from ..scorer.policy.scale import NEAR_COPY, SAME
from .pairs import ScoredPairs

# For k results, the judge reads the first stage's k best, and up to this many more.
EXTRA_FINALISTS = 4
# Those must be within this much of the k-th. The judge lifts a rewording from about 2 to 4.
_FINALIST_MARGIN = 2.0
# Of the candidates for a threshold, no more than this many are looked at for each finalist.
_TRIES_PER_FINALIST = 3


class CandidateScorer(Protocol):
    """What a search needs of the things that it compares, which are numbered from 0."""

    @property
    def lengths(self) -> np.ndarray:
        """(items,) each one's number of words. One with none matches nothing."""

    @property
    def vectors(self) -> np.ndarray:
        """(items, dimensions) unit vectors, by which candidates are retrieved."""

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) first-stage scores of the items a[i] and b[i], from 0 to 5."""


class TextScorer:
    """Scores any pairs of some texts by `sts`. It reads each text once."""

    def __init__(
        self, model: Model, texts: Sequence[str], encoded: np.ndarray | None = None
    ) -> None:
        """encoded: the encoder's vectors of the texts, if they were kept."""
        self.model, self.batch = model, model.read(texts, encoded)
        self.lengths = self.batch.lengths
        self.has_second_stage = model.has_judge and not model.fast

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.model.vectors(self.batch)

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return self.model.first_stage().score(self.batch, a, b)

    def final(self, pairs: ScoredPairs) -> ScoredPairs:
        """Replace first-stage scores by those of the whole model."""
        if not (self.has_second_stage and len(pairs.a)):
            return pairs
        return pairs._replace(scores=self.model.score(self.batch, pairs.a, pairs.b))

    def conflicting(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return whether the texts a[i] and b[i] differ in a fact."""
        return self.model.first_stage().assess(self.batch, a, b).conflicting


def first_stage(scorer: CandidateScorer, a: np.ndarray, b: np.ndarray) -> ScoredPairs:
    """Score each query a[i] against its candidate b[i]."""
    return ScoredPairs(a, b, scorer.score(a, b))


def score_rows(scorer: CandidateScorer, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Return the first-stage scores of (queries, n) candidates, with -inf where one is -1."""
    owners, places = np.nonzero(candidates >= 0)
    scores = np.full(candidates.shape, -np.inf)
    scores[owners, places] = scorer.score(queries[owners], candidates[owners, places])
    return scores


def rerank(
    scorer: CandidateScorer, pairs: ScoredPairs, k: int, groups: np.ndarray | None = None
) -> ScoredPairs:
    """Return each query's k best pairs with their final scores, by query and then best first.

    pairs: distinct, with first-stage scores. `a` is the query.
    groups: (items,) a number for each. Only the best `b` of a group is returned.
    """
    return finalists(scorer, pairs, k, groups).best(k, groups)


def finalists(
    scorer: CandidateScorer, pairs: ScoredPairs, k: int, groups: np.ndarray | None = None
) -> ScoredPairs:
    """Return the pairs among which `rerank` chooses, with final scores. With no judge, that is all."""
    if not (isinstance(scorer, TextScorer) and scorer.has_second_stage):
        return pairs
    best = pairs.best(k, groups)
    leaders = scorer.final(best)
    # A query whose leaders all mean the same as it does needs no more finalists.
    others = pairs.take(np.isin(pairs.a, leaders.a[leaders.scores < SAME])).without(best)
    others = others.best(EXTRA_FINALISTS)
    last_leaders = np.searchsorted(best.a, others.a, side="right") - 1
    others = others.take(others.scores >= best.scores[last_leaders] - _FINALIST_MARGIN)
    return ScoredPairs.joined([leaders, scorer.final(others)])


def confirm(scorer: TextScorer, pairs: ScoredPairs, min_score: float, most: int) -> ScoredPairs:
    """Return pairs with their final scores, among them a match of each query that has one.

    The judge reads a query's candidates best first, until one reaches `min_score` or it has read
    `most` of them. With no judge, every pair is returned.
    """
    if not scorer.has_second_stage:
        return pairs
    waiting, parts = pairs.best(_TRIES_PER_FINALIST * most), []
    while len(waiting.a):
        is_next = ranks_in_groups(waiting.a) == 0
        tried, waiting = waiting.take(is_next), waiting.take(~is_next)
        if min_score >= NEAR_COPY:  # which the judge cannot reach against a changed fact
            misses = np.flatnonzero(tried.scores < min_score)
            hopeless = misses[scorer.conflicting(tried.a[misses], tried.b[misses])]
            tried = tried.take(np.delete(np.arange(len(tried.a)), hopeless))
        parts.append(scorer.final(tried))
        read = ScoredPairs.joined(parts)
        is_done = (read.scores >= min_score) | (ranks_in_groups(read.a) >= most - 1)
        waiting = waiting.take(~np.isin(waiting.a, read.a[is_done]))
    return ScoredPairs.joined(parts)


def relations(model: Model, left: Sequence[str], right: Sequence[str]) -> list[str]:
    """Return the relation of each left[i] to right[i]."""
    rows = np.arange(len(left))
    return model.relations(model.read([*left, *right]), rows, rows + len(left))
