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

from .adaptation import Adaptation, corrections
from .batch import Batch
from .labels import BOUNDARY, is_yes_no
from .learning import Schedule, features_of, train
from .model import Model
from .network import Head
from .policy.scale import SAME
from .stored import TOPS, StoredScorer, adaptation_name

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

_LANDMARKS = 1000  # of one fit
_OUTSIDE_SHARE = 0.01  # of new pairs like the labelled ones, this share fall outside the domain
_STRAY_PAIRS = 5  # or as many as this, so that a stray pair among few does not widen it
_SAME_TEXT = 0.999  # a cosine
# A lifted pair outranks all that the policy holds back, so only those that are this sure are lifted.
_LIFTED_PRECISION = 0.95
# The judge reads so many pairs for its weight, which stays at 1 as firmly as the next many would
# move it.
_JUDGED_PAIRS, _JUDGE_INERTIA, _MOST_JUDGE_WEIGHT = 300, 10, 2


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


def adapt_head(head: Head, batch: Batch, labels: np.ndarray) -> Head:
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


def find_domain(vectors: np.ndarray) -> tuple[np.ndarray, float]:
    """Return landmarks, and the cosine with one of them that a new pair like these would reach.

    vectors: of the N left texts, then the N right texts.
    """
    count = len(vectors) // 2
    pairs = np.random.default_rng(0).permutation(count)[: _LANDMARKS // 2]
    landmarks = vectors[np.column_stack([pairs, pairs + count]).reshape(-1)]
    cosines = landmarks @ landmarks.T
    # A new pair has no relatives among the landmarks, so leave out each pair that shares a text.
    by_pair = (len(pairs), 2, len(pairs), 2)
    closest = cosines.reshape(by_pair).max(axis=(1, 3))
    others = np.where(closest < _SAME_TEXT, closest, 0).max(axis=1)
    outside = np.clip(_STRAY_PAIRS / len(pairs), _OUTSIDE_SHARE, 0.5)
    return np.unique(landmarks, axis=0), float(np.quantile(others, outside))


def least_sure_score(scores: np.ndarray, is_yes: np.ndarray) -> float:
    """Return the lowest score from which nearly all pairs are labelled yes, or else the top."""
    order = np.argsort(-scores, kind="stable")
    precisions = np.cumsum(is_yes[order]) / np.arange(1, len(order) + 1)
    return float(scores[order][precisions >= _LIFTED_PRECISION].min(initial=TOPS["sts"]))


def weigh_judge(estimates: np.ndarray, corrected: np.ndarray, labels: np.ndarray) -> float:
    """Return the weight of the judge's corrections, beside 1 for the estimates, by least squares."""
    design = np.column_stack([np.ones(len(labels)), estimates + corrected, corrected])
    ridge = np.diag([1e-6, 1e-6, _JUDGE_INERTIA * corrected.var() + 1e-6])
    _, of_both, extra = np.linalg.solve(design.T @ design + ridge, design.T @ labels)
    return float(np.clip(1 + extra / of_both, 0, _MOST_JUDGE_WEIGHT)) if of_both > 0 else 1.0


def _judge_settings(
    model: Model, batch: Batch, labels: np.ndarray, fitted: np.ndarray, measure: str
) -> dict[str, float]:
    """Return how an `Adaptation` joins the judge to its head. fitted: that head's scores."""
    decider = model.decider()
    if measure != "sts" or decider.judge is None:
        return {"judge_weight": 1.0, "usual_correction": 0.0}
    rows = np.random.default_rng(0).permutation(len(labels))[:_JUDGED_PAIRS]
    decided = decider.decide(batch, rows, rows + len(labels))
    corrected = corrections(decided, np.arange(len(rows)))
    estimates = decided.scores - corrected
    # The judge must not add again what the head has learned to add. From few pairs, that is little.
    least, most = sorted([0.0, corrected.mean()])
    learned = np.clip((fitted[rows] - estimates).mean(), least, most)
    weight = weigh_judge(estimates, corrected, labels[rows])
    return {"judge_weight": weight, "usual_correction": float(learned)}


def adapt(model: Model, batch: Batch, labels: np.ndarray, measure: str) -> StoredScorer:
    """Return the model's scorer, adapted to labelled pairs. See `adapt_head` for the arguments.

    A second fit goes on from the first, and holds in the domains of both.
    """
    earlier = model.stored.adaptation(measure, model.encoder)
    head = adapt_head(earlier.head if earlier else model.head(measure), batch, labels)
    landmarks, edge = find_domain(batch.vectors())
    if earlier:
        # The edge is that of the fit with more texts, which has measured it better.
        edge = max(
            (len(landmarks), edge), (len(earlier.arrays["landmarks"]), earlier.meta["edge"])
        )[1]
        landmarks = np.unique(np.vstack([earlier.arrays["landmarks"], landmarks]), axis=0)
    rows = np.arange(len(labels))
    scores = head.predict(features_of(batch, rows, rows + len(rows), head.by_context))
    is_yes = labels == 1 if is_yes_no(labels) else labels >= SAME
    meta = {"edge": edge, "lifts_from": max(SAME, least_sure_score(scores, is_yes))}
    meta |= _judge_settings(model, batch, labels, scores, measure)
    adaptation = Adaptation(meta, {"landmarks": landmarks}, {"head": head})
    return model.stored.with_parts(**{adaptation_name(measure, model.encoder): adaptation})
