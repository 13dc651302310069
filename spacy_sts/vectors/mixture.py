"""Dinu and Thater's mixture: a least-squares polynomial of degree 2 over four measures."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError
from ..storage.models import StoredModel

MEASURES = (("add", "basic"), ("add", "ctx"), ("align", "basic"), ("overlap", "basic"))
TOP = 5.0
# The measures are computed in float32, so smaller differences than these are rounding.
_SMALLEST_SINGULAR_VALUE = 1e-7
_ROUNDING = 1e-6


def monomials(features: np.ndarray) -> np.ndarray:
    """Expand features to the terms of degree 2: 1, each x, then each square and cross term.

    features: (pairs, k). Returns (pairs, (k + 1)(k + 2) / 2).
    """
    padded = np.column_stack([np.ones(len(features)), features])
    i, j = np.triu_indices(padded.shape[1])
    return padded[:, i] * padded[:, j]


class Mixture(StoredModel):
    """One weight for each monomial of the measures."""

    kind = "mixture"

    @classmethod
    def fit(
        cls, features: np.ndarray, scores: np.ndarray, meta: Mapping[str, Any], ridge: float = 0
    ) -> "Mixture":
        """Fit the weights by least squares, to (pairs, k) features and (pairs,) scores.

        ridge: a penalty on the squares and cross terms, which tames them outside the data.
        """
        design = monomials(features)
        if len(design) < design.shape[1]:
            raise InputError(
                f"The mixture has {design.shape[1]} weights, and there are {len(design)} pairs to "
                "fit them on. Give at least that many; a few hundred give stable weights."
            )
        # Each penalised weight gets one more row, which asks for it to be zero.
        first_square = features.shape[1] + 1
        penalty = np.sqrt(ridge) * np.eye(design.shape[1])[first_square:]
        design, scores = np.vstack([design, penalty]), np.pad(scores, (0, len(penalty)))
        weights = np.linalg.lstsq(design, scores, rcond=_SMALLEST_SINGULAR_VALUE)[0]
        return cls(meta, {"weights": weights})

    def predict(self, features: np.ndarray) -> np.ndarray:
        """Score (pairs, k) features from 0 to 5. Texts that every measure takes for equal get 5."""
        scores = np.clip(monomials(features) @ self.arrays["weights"], 0, TOP)
        return np.where((features > 1 - _ROUNDING).all(axis=1), TOP, scores)
