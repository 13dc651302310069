"""Scoring records, such as a product's name and description, column by column."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..arrays.dense import unit
from ..arrays.ranking import top_k
from ..scorer.model import Model
from .inverted import SparseIndex
from .spelling import spelling_vectors

# The part of a column's score that comes from spelling. The rest is `sts`. The best of 0.5,
# 0.6 and 0.7 on the records of Abt-Buy's training file.
_SPELLING_SHARE = 0.7
# A cell that only one of two records has counts as a mismatch of this share of its weight. With
# none, a record with nothing but its town would match all in that town perfectly.
_MISSING_WEIGHT = 0.25
# Weights are estimated on this many left records and this many candidates of each.
_SAMPLE, _SAMPLE_CANDIDATES = 2000, 8
# A few records say little, so each column starts with this many records of a typical lead.
_PRIOR_RECORDS, _PRIOR_LEAD = 5, 0.2
# A column that seldom decides, such as a town, must still break the ties of the others.
_LEAST_WEIGHT = 0.1
# The weights stop moving after two or three rounds.
_ROUNDS = 3


class RecordScorer:
    """Scores pairs of records from 0 to 5, as a `CandidateScorer`.

        column = 5 * share * cosine of spellings + (1 - share) * sts
        score  = weighted mean of the columns that both records have

    Rarity and the columns' weights are measured on all the records, so a score depends on them.
    """

    least_score = 1.5  # by default, a record whose best candidate scores less stays unmatched

    def __init__(self, model: Model, records: Sequence[Sequence[str]], lefts: int) -> None:
        """records: the `lefts` records of the left list, then those of the right."""
        columns = [list(cells) for cells in zip(*records)]
        self._model = model
        self._batches = [model.read(cells) for cells in columns]
        self._spellings = [SparseIndex(spelling_vectors(cells)) for cells in columns]
        lengths = np.column_stack([batch.lengths for batch in self._batches])
        self._is_filled, self.lengths = lengths > 0, lengths.sum(axis=1)
        self.weights = np.full(len(columns), 1 / len(columns))
        # What is searched by spelling: each column, and for records that no one column tells apart,
        # all of them together.
        self._searched = list(self._spellings)
        if len(columns) > 1:
            joined = sparse.hstack([column.vectors for column in self._spellings], format="csr")
            self._searched.append(SparseIndex(joined))
            rows = np.flatnonzero(self.lengths)
            self.weights = self._estimate_weights(rows[rows < lefts], rows[rows >= lefts])
        weighted = zip(self.weights.tolist(), self._batches)
        total = np.sum([weight * model.vectors(batch) for weight, batch in weighted], axis=0)
        self.vectors = unit(total)

    def _estimate_weights(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """Weigh each column by how far it puts the likeliest match ahead of the runner-up.

        No labels are needed. The likeliest match depends on the weights in turn, so the two are
        refined together, from equal weights.
        """
        weights = self.weights
        if len(left) == 0 or len(right) < 2:
            return weights
        sample = left[np.linspace(0, len(left) - 1, min(_SAMPLE, len(left))).astype(np.int64)]
        found = self._searched[-1].nearest(sample, right, _SAMPLE_CANDIDATES)
        sample, found = sample[found[:, 1] >= 0], found[found[:, 1] >= 0]
        a, b = np.repeat(sample, found.shape[1]), found.reshape(-1)
        # (records, candidates, columns), with 0 where there is no candidate.
        cosines = np.column_stack([column.dots(a, b.clip(min=0)) for column in self._spellings])
        cosines = (cosines * (b >= 0)[:, None]).reshape(*found.shape, len(weights))
        records = np.arange(len(sample))
        for _ in range(_ROUNDS):
            best, second = top_k(cosines @ weights, 2)[1].T
            filled = self._is_filled
            comparable = (
                filled[sample] & filled[found[records, best]] & filled[found[records, second]]
            )
            leads = (cosines[records, best] - cosines[records, second]) * comparable
            total = leads.sum(axis=0) + _PRIOR_RECORDS * _PRIOR_LEAD
            weights = total / (comparable.sum(axis=0) + _PRIOR_RECORDS)
            weights = weights.clip(min=_LEAST_WEIGHT * max(weights.max(), _PRIOR_LEAD))
        return weights / weights.sum()

    def spelt_alike(self, left: np.ndarray, right: np.ndarray, k: int) -> np.ndarray:
        """Return (left, several k) right records that are spelt most like each left one, or -1."""
        return np.hstack([spellings.nearest(left, right, k) for spellings in self._searched])

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) scores of the records a[i] and b[i], none of which is blank."""
        # How far each column falls short of 5, so that equal records get exactly 5.
        shortfall = np.column_stack(
            [5 - self._column_score(column, a, b) for column in range(len(self.weights))]
        )
        has_a, has_b = self._is_filled[a], self._is_filled[b]
        weights = self.weights * ((has_a & has_b) + _MISSING_WEIGHT * (has_a != has_b))
        return (5 - (weights * shortfall).sum(axis=1) / weights.sum(axis=1)).clip(0, 5)

    def _column_score(self, column: int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        meaning = self._model.score(self._batches[column], a, b)
        spelling = 5 * self._spellings[column].dots(a, b)
        mixed = _SPELLING_SHARE * spelling + (1 - _SPELLING_SHARE) * meaning
        # `sts` gives 5 only for harmless differences, such as "2" for "two".
        return np.where(meaning == 5, 5.0, mixed)
