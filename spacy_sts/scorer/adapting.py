"""Adapting a head to a user's labelled pairs.

Labels differ from a head's scores in two ways: in their scale, and in which pairs they put first.
A rising curve takes up the first, and changes no ranking. Only what is left is taught to the
networks. Were they taught the scale too, labels that call every related pair a match would flatten
the differences between close pairs, which decide a search.

The settings were chosen on held-out parts of the training sets of Banking77 and SemEval.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import lsq_linear

from .batch import Batch
from .labels import BOUNDARY, is_yes_no
from .learning import Schedule, features_of, train
from .network import Head

# Scores in this module are shares of the top of the scale.
# The networks learn to put a pair this far on its side of the threshold.
_MARGIN = 0.16
# To move across the whole scale, the threshold must put this many more pairs on their right side.
_THRESHOLD_INERTIA = 10
# A pair this close to the threshold is partly on each side, so that no single pair places it.
_BLUR = 0.03

_SEGMENTS = 10
# No part of a curve is flatter, so that it keeps pairs apart that the labels do not.
_LEAST_SLOPE = 0.2
# A segment holds on to its earlier rise as firmly as this many labelled pairs would move it.
_CURVE_INERTIA = 3

_MISMATCHED_IMPORTANCE = 0.1
# Each step pulls the weights to their start by this over the number of pairs, or by the most.
_PULL, _MOST_PULL = 5000, 100


class Curve(NamedTuple):
    """A rising, piecewise linear map from the networks' outputs to scores, from (0, 0) to (1, 1)."""

    outputs: np.ndarray
    scores: np.ndarray

    @classmethod
    def of(cls, head: Head) -> "Curve":
        """Return a head's curve. One that was never adapted has a straight line."""
        top = head.meta["top"]
        return cls(*np.array(head.meta.get("curve", [[0, top], [0, top]])) / top)

    def apply(self, outputs: np.ndarray | float) -> np.ndarray:
        return np.interp(outputs, self.outputs, self.scores)

    def invert(self, scores: np.ndarray | float) -> np.ndarray:
        return np.interp(scores, self.scores, self.outputs)

    def slopes(self, outputs: np.ndarray) -> np.ndarray:
        """Return the mean slope over a segment's width around each output."""
        low, high = ((outputs + side / _SEGMENTS).clip(0, 1) for side in (-0.5, 0.5))
        return (self.apply(high) - self.apply(low)) / (high - low)


def fit_curve(
    earlier: Curve,
    outputs: np.ndarray,
    labels: np.ndarray,
    importance: np.ndarray,
    least_slope: float = _LEAST_SLOPE,
) -> Curve:
    """Fit a curve to graded labels, by weighted least squares on the rise of each segment."""
    knots = np.linspace(0, 1, _SEGMENTS + 1)
    # How much of each segment lies below each output. A score is the sum of those parts' rises.
    passed = np.clip((outputs[:, None] - knots[:-1]) * _SEGMENTS, 0, 1)
    firmly = 100 * importance.sum()
    equations = np.vstack([passed, np.eye(_SEGMENTS), np.ones(_SEGMENTS)])
    wanted = np.concatenate([labels, np.diff(earlier.apply(knots)), [1]])
    roots = np.sqrt(np.concatenate([importance, np.full(_SEGMENTS, _CURVE_INERTIA), [firmly]]))
    bounds = (least_slope / _SEGMENTS, np.inf)
    rises = lsq_linear(equations * roots[:, None], wanted * roots, bounds, method="bvls").x
    scores = np.cumsum([0, *rises])
    return Curve(knots, scores / scores[-1])


def find_threshold(earlier: float, outputs: np.ndarray, is_yes: np.ndarray) -> float:
    """Return the output that best parts yes from no, as near to the earlier one as they allow."""
    candidates = np.append(earlier, np.linspace(0.1, 0.95, 86))
    signs = np.where(is_yes, 1, -1)
    errors = [np.clip(0.5 - signs * (outputs - at) / (2 * _BLUR), 0, 1).sum() for at in candidates]
    return float(candidates[np.argmin(errors + _THRESHOLD_INERTIA * abs(candidates - earlier))])


def _from_yes_and_no(
    earlier: Curve, outputs: np.ndarray, is_yes: np.ndarray
) -> tuple[Curve, np.ndarray]:
    """Return a curve that takes the best threshold to the boundary, and each pair's target output."""
    threshold = find_threshold(float(earlier.invert(BOUNDARY)), outputs, is_yes)
    # The lower half is not lifted, so that unrelated texts keep their low scores.
    low = threshold / 2
    low_score = min(float(earlier.apply(low)), BOUNDARY - _MARGIN)
    curve = Curve(np.array([0, low, threshold, 1]), np.array([0, low_score, BOUNDARY, 1]))
    least_yes = min(threshold + _MARGIN, (threshold + 1) / 2)
    most_no = max(threshold - _MARGIN, low)
    return curve, np.where(is_yes, outputs.clip(min=least_yes), outputs.clip(max=most_no))


def adapt(head: Head, batch: Batch, labels: np.ndarray) -> Head:
    """Fit the head's curve, then train its networks on while a pull holds them near their start.

    batch: the N left texts, then the N right texts.
    labels: (N,), on the head's scale, or all 0 and 1 for no and yes.

    With few pairs the pull is strong, so little more than the curve moves. Randomly mismatched
    pairs keep the scores that they have. Without them, labels for close pairs alone would lift the
    bottom of the scale.
    """
    count, top, earlier = len(labels), head.meta["top"], Curve.of(head)
    rows = np.arange(count)
    partners = np.concatenate([rows, np.random.default_rng(0).permutation(count)]) + count
    features = features_of(batch, np.tile(rows, 2), partners, head.by_context)
    outputs = np.clip(head.raw(features) / top, 0, 1)
    importance = np.repeat([1, _MISMATCHED_IMPORTANCE], count)
    kept_scores = earlier.apply(outputs[count:])
    if is_yes_no(labels):
        curve, targets = _from_yes_and_no(earlier, outputs[:count], labels == 1)
        targets = np.concatenate([targets, outputs[count:]])
    else:
        scores = np.concatenate([labels / top, kept_scores])
        curve = fit_curve(earlier, outputs, scores, importance)
        # The networks learn only what no curve explains, not even one with flat parts. The loss is
        # that of the score, with the curve linearized at each output (Gauss-Newton).
        explained = fit_curve(earlier, outputs, scores, importance, least_slope=0).apply(outputs)
        slopes = curve.slopes(outputs)
        targets, importance = outputs + (scores - explained) / slopes, importance * slopes**2
    schedule = Schedule(epochs=10, rate=0.001, batch=64, decay=min(_MOST_PULL, _PULL / count))
    trained = train(head, features, top * targets, schedule, importance)
    return trained.with_meta(curve=(top * np.array(curve)).tolist())
