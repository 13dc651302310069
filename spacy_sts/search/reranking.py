"""Scoring the candidates of a search. Every job ranks its pairs here.

The first stage scores every candidate. `rerank` then chooses each query's results among them, so
that is where a second, slower stage goes.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

import numpy as np

from ..scorer.model import Model
from .pairs import ScoredPairs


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

    @cached_property
    def vectors(self) -> np.ndarray:
        return self.model.vectors(self.batch)

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return self.model.score(self.batch, a, b)


def first_stage(scorer: CandidateScorer, a: np.ndarray, b: np.ndarray) -> ScoredPairs:
    """Score each query a[i] against its candidate b[i]."""
    return ScoredPairs(a, b, scorer.score(a, b))


def score_rows(scorer: CandidateScorer, queries: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Return the first-stage scores of (queries, n) candidates, with -inf where one is -1."""
    owners, places = np.nonzero(candidates >= 0)
    scores = np.full(candidates.shape, -np.inf)
    scores[owners, places] = scorer.score(queries[owners], candidates[owners, places])
    return scores


def rerank(scorer: CandidateScorer, pairs: ScoredPairs, k: int) -> ScoredPairs:
    """Return each query's k best pairs with their final scores, by query and then best first.

    pairs: distinct, with first-stage scores. `a` is the query.
    """
    return pairs.best(k)
