"""The method `records` in `evaluate` and `fit`.

A `records` score depends on both whole lists, of which a review shows a few rows. So the review of
`match --records` keeps each pair's evidence in a column, and its scores are computed from that.
"""

import numpy as np

from ..arrays.pairs import Pairs
from ..components.sts import LEAST_PAIRS
from ..scorer.model import Model
from ..search.records.evidence import Evidence
from ..search.records.pairing import evidence_of_pairs
from ..search.records.weights import weights_of, with_weights
from ..tables.inputs import PairTable

RECORDS, EVIDENCE_COLUMN = "records", "records_evidence"


def is_review_of_records(table: PairTable) -> bool:
    return EVIDENCE_COLUMN in table.table.columns


class RecordPairs:
    """Scores any of a table's pairs by `records`, and fits that score to them."""

    def __init__(self, model: Model, table: PairTable) -> None:
        self._model, self._weights = model, weights_of(model)
        self._rows = {pair: row for row, pair in enumerate(zip(table.left, table.right))}
        self._evidence = evidence_of_pairs(model, table.left, table.right)
        if is_review_of_records(table):  # rows that the user added have none
            kept = Evidence.from_strings(table.table.texts(EVIDENCE_COLUMN))
            rows = ~np.isnan(kept.offsets)
            self._evidence.features[rows], self._evidence.offsets[rows] = kept.take(rows)

    def _evidence_on(self, pairs: Pairs) -> Evidence:
        return self._evidence.take(np.array([self._rows[p] for p in zip(pairs.left, pairs.right)]))

    def _fitted_weights(self, pairs: Pairs) -> np.ndarray:
        return self._evidence_on(pairs).fit(pairs.gold, self._weights)

    def score(self, pairs: Pairs) -> np.ndarray:
        return self._evidence_on(pairs).scores(self._weights)

    def fit_and_score(self, fitted: Pairs, held_out: Pairs) -> np.ndarray | None:
        """Score some pairs as fitted to others, or return None if those are too few."""
        if len(fitted.gold) < LEAST_PAIRS or np.all(fitted.gold == fitted.gold[0]):
            return None
        return self._evidence_on(held_out).scores(self._fitted_weights(fitted))

    def fit(self, pairs: Pairs) -> Model:
        """Return the model with weights for `records` that are fitted to these pairs."""
        return with_weights(self._model, self._fitted_weights(pairs))
