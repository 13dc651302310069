"""Dinu and Thater's mixture: a least-squares polynomial of degree 2 over four measures."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..errors import InputError
from ..storage.models import StoredModel

MEASURES = (("add", "basic"), ("add", "ctx"), ("align", "basic"), ("overlap", "basic"))
TOP = 5.0


def monomials(features: np.ndarray) -> np.ndarray:
    """(pairs, k) to (pairs, (k + 1)(k + 2) / 2): 1, each x, each square and each cross term."""
    padded = np.column_stack([np.ones(len(features)), features])
    i, j = np.triu_indices(padded.shape[1])
    return padded[:, i] * padded[:, j]


class Mixture(StoredModel):
    kind = "mixture"

    @classmethod
    def fit(
        cls, features: np.ndarray, scores: np.ndarray, meta: Mapping[str, Any], ridge: float = 0
    ) -> "Mixture":
        """ridge: a penalty on the squares and cross terms, which tames them outside the data."""
        design = monomials(features)
        if len(design) < design.shape[1]:
            raise InputError(
                f"The mixture has {design.shape[1]} weights, and there are {len(design)} pairs to "
                "fit them on. Give at least that many; a few hundred give stable weights."
            )
        penalty = np.sqrt(ridge) * np.eye(design.shape[1])[features.shape[1] + 1 :]
        design, scores = np.vstack([design, penalty]), np.pad(scores, (0, len(penalty)))
        return cls(meta, {"weights": np.linalg.lstsq(design, scores, rcond=1e-7)[0]})

    def predict(self, features: np.ndarray) -> np.ndarray:
        """Scores from 0 to 5. Texts that every measure takes for equal get 5."""
        scores = np.clip(monomials(features) @ self.arrays["weights"], 0, TOP)
        return np.where((features > 1 - 1e-6).all(axis=1), TOP, scores)
