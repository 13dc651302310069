"""The evidence on pairs of records: scoring it, fitting weights to it, and keeping it in a file."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from .rivals import LEAST_SCORE
from .weights import FEATURES

# How firmly a fit holds each weight at its start. Ten labels then move little but the bias.
_PULL, _PULL_OF_BIAS = 1.0, 0.1
_DECIMALS = 6


class Evidence(NamedTuple):
    """score = 5 * sigmoid(features @ weights + offsets)"""

    features: np.ndarray  # (pairs, features)
    offsets: np.ndarray  # (pairs,) inf for equal records, and -inf for a blank one

    def take(self, rows: np.ndarray) -> "Evidence":
        return Evidence(self.features[rows], self.offsets[rows])

    def scores(self, weights: np.ndarray) -> np.ndarray:
        return 5 * expit(self.features @ weights + self.offsets)

    def fit(self, labels: np.ndarray, start: np.ndarray) -> np.ndarray:
        """Return weights near `start` that fit the labels, by logistic regression.

        labels: from 0 to 5, or True for the pairs that should reach the usual least score.
        """
        from scipy.optimize import minimize  # it would slow every start

        is_open = np.isfinite(self.offsets)
        (features, offsets), targets = self.take(is_open), labels[is_open] / 5
        if labels.dtype == bool:
            offsets, targets = offsets - logit(LEAST_SCORE / 5), labels[is_open]
        pull = np.where(np.array(FEATURES) == "bias", _PULL_OF_BIAS, _PULL)

        def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
            log_odds, moves = features @ weights + offsets, weights - start
            value = np.sum(np.logaddexp(0, log_odds) - targets * log_odds) + pull @ moves**2 / 2
            return value, (expit(log_odds) - targets) @ features + pull * moves

        return minimize(loss, start, jac=True, method="L-BFGS-B").x

    def to_strings(self) -> list[str]:
        """Write each pair's offset and features, as in "offset=-0.5 bias=1 spelling=0.82"."""
        rows = np.column_stack([self.offsets, self.features]).round(_DECIMALS).tolist()
        names = ("offset", *FEATURES)
        return [
            " ".join(f"{n}={value:.8g}" for n, value in zip(names, row) if value) for row in rows
        ]

    @classmethod
    def from_strings(cls, strings: Sequence[str]) -> "Evidence":
        """Read what `to_strings` wrote. Any other string gets the offset NaN."""
        values = np.array([_parsed(string) for string in strings]).reshape(-1, len(FEATURES) + 1)
        return cls(values[:, 1:], values[:, 0])


def _parsed(string: str) -> list[float]:
    try:
        named = {name: float(value) for name, value in (item.split("=") for item in string.split())}
    except ValueError:
        named = {}
    features = [named.get(name, 0.0) for name in FEATURES]
    is_evidence = bool(named.keys() & {"bias", "offset"}) and np.isfinite(features).all()
    return [named.get("offset", 0.0) if is_evidence else np.nan, *features]
