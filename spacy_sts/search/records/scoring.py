"""Scoring records, such as a product's name and description, column by column."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.special import expit

from ...arrays.dense import unit
from ...arrays.ranking import top_k
from ...scorer.model import Model
from ..inverted import SparseIndex
from .columns import Column
from .evidence import Evidence
from .weights import FEATURES, weights_of

# A cell that only one of two records has counts with these log-odds and this share of its weight.
# With none, a record with nothing but its town would match all in that town perfectly.
_MISSING_LOG_ODDS, _MISSING_WEIGHT = -4.0, 0.4
# Weights are estimated on this many left records and this many candidates of each.
_SAMPLE, _SAMPLE_CANDIDATES = 2000, 8
# A few records say little, so each column starts with this many records of a typical lead.
_PRIOR_RECORDS, _PRIOR_LEAD = 5, 0.2
# A column that seldom decides, such as a town, must still break the ties of the others.
_LEAST_WEIGHT = 0.1
# The weights stop moving after two or three rounds.
_ROUNDS = 3
# A column's offset is estimated on this share of the sample, which has the clearest matches.
_CLEAR_SHARE = 0.4
_ALIASES = 3  # candidates of each record


class RecordScorer:
    """Scores pairs of records from 0 to 5, as a `CandidateScorer`.

        column = weights . features of the two cells + the column's offset
        score  = 5 * sigmoid(weighted mean of the columns)

    Rarity and the columns' weights are measured on all the records, so a score depends on them.
    """

    def __init__(self, model: Model, records: Sequence[Sequence[str]], lefts: int) -> None:
        """records: the `lefts` records of the left list, then those of the right."""
        self._feature_weights = weights_of(model)
        self._columns = columns = [Column(model, cells, lefts) for cells in zip(*records)]
        lengths = np.column_stack([column.batch.lengths for column in columns])
        self._is_filled, self.lengths = lengths > 0, lengths.sum(axis=1)
        self._signatures = np.column_stack([column.batch.signatures for column in columns])
        self.weights = np.full(len(columns), 1 / len(columns))
        self._offsets = np.zeros(len(columns))
        # What is searched by spelling: each column, and for records that no one column tells apart,
        # all of them together.
        self._searched = [column.spellings for column in columns]
        self.vectors = columns[0].vectors
        if len(columns) > 1:
            joined = sparse.hstack([column.spellings.vectors for column in columns], format="csr")
            self._searched.append(SparseIndex(joined))
            rows = np.flatnonzero(self.lengths)
            self._weigh_columns(rows[rows < lefts], rows[rows >= lefts])
            weighted = zip(self.weights.tolist(), columns)
            self.vectors = unit(np.sum([w * column.vectors for w, column in weighted], axis=0))

    def _weigh_columns(self, left: np.ndarray, right: np.ndarray) -> None:
        """Weigh each column by how far it puts the likeliest match ahead of the runner-up.

        No labels are needed. The likeliest match depends on the weights in turn, so the two are
        refined together, from equal weights.
        """
        if len(left) == 0 or len(right) < 2:
            return
        sample = left[np.linspace(0, len(left) - 1, min(_SAMPLE, len(left))).astype(np.int64)]
        found = self._searched[-1].nearest(sample, right, _SAMPLE_CANDIDATES)
        sample, found = sample[found[:, 1] >= 0], found[found[:, 1] >= 0]
        a, b = np.repeat(sample, found.shape[1]), found.reshape(-1)
        # (records, candidates, columns), with 0 where there is no candidate.
        cosines = np.column_stack([c.spellings.dots(a, b.clip(min=0)) for c in self._columns])
        cosines = (cosines * (b >= 0)[:, None]).reshape(*found.shape, len(self.weights))
        records, weights, filled = np.arange(len(sample)), self.weights, self._is_filled
        for _ in range(_ROUNDS):
            best, second = top_k(cosines @ weights, 2)[1].T
            matches, runners_up = found[records, best], found[records, second]
            comparable = filled[sample] & filled[matches] & filled[runners_up]
            leads = (cosines[records, best] - cosines[records, second]) * comparable
            total = leads.sum(axis=0) + _PRIOR_RECORDS * _PRIOR_LEAD
            weights = total / (comparable.sum(axis=0) + _PRIOR_RECORDS)
            weights = weights.clip(min=_LEAST_WEIGHT * max(weights.max(), _PRIOR_LEAD))
        self.weights = weights / weights.sum()
        clear = np.argsort(-cosines[records, best] @ weights, kind="stable")
        clear = clear[: round(_CLEAR_SHARE * len(sample))]
        self._centre_columns(sample[clear], matches[clear], runners_up[clear])

    def _centre_columns(self, left: np.ndarray, matches: np.ndarray, others: np.ndarray) -> None:
        """Put each column's 0 halfway between some likely matches and their runners-up.

        Two shops describe one product in other words, and a runner-up is often in the same town.
        So neither is evidence. This is trusted only as far as the heaviest column sees matches.
        """
        log_odds = [
            np.column_stack([c.features(left, b) @ self._feature_weights for c in self._columns])
            for b in (matches, others)
        ]
        filled = self._is_filled
        comparable = filled[left] & filled[matches] & filled[others]
        trust = comparable * expit(log_odds[0][:, [self.weights.argmax()]])
        middles = (trust * np.mean(log_odds, axis=0)).sum(axis=0)
        self._offsets = -middles / (comparable.sum(axis=0) + _PRIOR_RECORDS)

    def spelt_alike(self, left: np.ndarray, right: np.ndarray, k: int) -> np.ndarray:
        """Return (left, several k) right records that are written most like each left one, or -1."""
        by_spelling = [spellings.nearest(left, right, k) for spellings in self._searched]
        by_alias = [column.aliases.nearest(left, right, _ALIASES) for column in self._columns]
        return np.hstack(by_spelling + by_alias)

    def evidence(self, a: np.ndarray, b: np.ndarray) -> Evidence:
        """Return the evidence on the records a[i] and b[i]."""
        has_a, has_b = self._is_filled[a], self._is_filled[b]
        compared, has_text = has_a & has_b, has_a.any(axis=1) & has_b.any(axis=1)
        shares = self.weights * (compared + _MISSING_WEIGHT * (has_a != has_b))
        shares[has_text] /= shares[has_text].sum(axis=1, keepdims=True)
        features = np.zeros((len(a), len(FEATURES)))
        for column, share, rows in zip(self._columns, shares.T, compared.T):
            features[rows] += share[rows, None] * column.features(a[rows], b[rows])
        offsets = (shares * np.where(compared, self._offsets, _MISSING_LOG_ODDS)).sum(axis=1)
        offsets[(self._signatures[a] == self._signatures[b]).all(axis=1)] = np.inf
        offsets[~has_text] = -np.inf
        return Evidence(features, offsets)

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) scores of the records a[i] and b[i]."""
        return self.evidence(a, b).scores(self._feature_weights)
