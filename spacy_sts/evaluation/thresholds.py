"""Choosing a threshold from pairs that are labelled yes or no."""

import math
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import beta

_DOUBT = 0.05  # the chance that the truth lies beyond each end of an interval
_DECIMALS = 3  # of a threshold for a precision, so that it selects the same pairs as it is printed


class _Cuts(NamedTuple):
    """Every distinct score as a threshold, falling, with the pairs that score so much or more."""

    thresholds: np.ndarray
    selected: np.ndarray
    right: np.ndarray  # how many of those are labelled yes

    @classmethod
    def of(cls, scores: np.ndarray, is_yes: np.ndarray) -> "_Cuts":
        order = np.argsort(-scores, kind="stable")
        lasts = np.flatnonzero(np.diff(scores[order], append=-np.inf))  # of each equal score
        return cls(scores[order[lasts]], lasts + 1, np.cumsum(is_yes[order])[lasts])


def best_f1(scores: np.ndarray, is_yes: np.ndarray) -> dict[str, float]:
    """Return the threshold with the best F1 = 2 * true positives / (predicted + positives)."""
    thresholds, selected, right = _Cuts.of(scores, is_yes)
    best = np.argmax(2 * right / (selected + is_yes.sum()))
    return {
        "threshold": float(thresholds[best]),
        "precision": float(right[best] / selected[best]),
        "recall": float(right[best] / is_yes.sum()),
    }


def lower_bound(right: Any, count: Any) -> np.ndarray:
    """Return Clopper and Pearson's lower bound of the share right / count."""
    return np.where(right > 0, beta.ppf(_DOUBT, np.maximum(right, 1), count - right + 1), 0)


def least_to_show(precision: float) -> int:
    """Return how many cases, all of them right, it takes for the lower bound to reach a precision."""
    return math.ceil(math.log(_DOUBT) / math.log(precision))


def for_precision(scores: np.ndarray, is_yes: np.ndarray, precision: float) -> dict[str, Any]:
    """Return the lowest threshold at which the precision's lower bound is `precision` or more.

    `outcome` is "reached", with the `threshold`, its `precision` and its `recall`. Or it is "too few
    labels", if more could show that precision; or "not reached", if the scores are not that good.
    """
    floored = np.floor(scores * 10**_DECIMALS) / 10**_DECIMALS
    thresholds, selected, right = _Cuts.of(floored, is_yes)
    (reaching,) = np.nonzero(lower_bound(right, selected) >= precision)
    if len(reaching) == 0:
        # The few highest scores alone can never rule a precision out.
        is_telling = selected >= least_to_show(precision)
        is_possible = 1 - lower_bound(selected - right, selected) >= precision
        has_enough = is_yes.sum() >= least_to_show(precision)
        is_ruled_out = has_enough and not is_possible[is_telling].any()
        return {"outcome": "not reached" if is_ruled_out else "too few labels"}
    # Below the last yes, a lower threshold would only add mistakes.
    best = reaching[np.argmax(right[reaching])]
    return {
        "outcome": "reached",
        "threshold": float(thresholds[best]),
        "precision": _share(right[best], selected[best]),
        "recall": _share(right[best], is_yes.sum()),
    }


def _share(right: int, count: int) -> dict[str, float]:
    """Return right / count with its 90% interval."""
    low, high = lower_bound(right, count), 1 - lower_bound(count - right, count)
    return {"value": float(right / count), "low": float(low), "high": float(high)}
