"""Cross-validating a classifier, and calibrating its chances on the held-out examples."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ..arrays.progress import progress_bar
from ..arrays.threads import thread_map
from .examples import NO_LABEL, Examples
from .refusing import TERMS, Margins, evidence, fit_weights
from .svm import LinearSvm, train_svm

# A fold's classifier is weaker than the final one, the more so the fewer examples a label has. So
# there are as many folds as can be trained on about this many examples in all.
_TRAINED_EXAMPLES, _LEAST_FOLDS, _MOST_FOLDS = 15_000, 3, 10
# A classifier of one label learns no boundary, so it is no model of one that lacks a label.
_LEAST_LABELS_LEFT = 2
# Of each fold, so many examples have their closest ones found.
_SAMPLE = 400
# Of all folds together, the judge reads about so many.
_JUDGED = 40
# The scale of the margins that most sets of examples come out at, and how firmly a set of a few
# examples is held to it. Without that, a few held-out examples that are all right give certainty.
_USUAL_SCALE, _PRIOR_STRENGTH = 4.0, 4.0
_CONFUSIONS_KEPT = 5

# The default `min_score` lets this share of the held-out examples go unlabelled.
_UNLABELLED_SHARE = 0.01
# It stays between the scores for "shares only a topic" and "roughly agrees". Examples that were
# written from templates are much more like each other than any new text is like them.
_LOWEST_MIN_SCORE, _HIGHEST_MIN_SCORE = 1.0, 2.5
# A few examples say little about a low quantile. With this many, it moves the cut-off halfway.
_HALFWAY_EXAMPLES = 20


class HeldOut(NamedTuple):
    """What classifiers made of examples that they had not learned from."""

    # For each example whose label the classifier knew.
    labels: np.ndarray
    margins: np.ndarray  # (those examples, labels)
    # For a sample of all.
    is_stranger: np.ndarray
    evidence: np.ndarray
    closest: np.ndarray  # the estimate of the closest example
    # For a smaller sample, if there is a judge.
    corrections: np.ndarray


def train_and_validate(
    dense: np.ndarray,
    wide: sparse.csr_array,
    examples: Examples,
    costs: np.ndarray,
    ranks: np.ndarray,
) -> tuple[LinearSvm, list[HeldOut]]:
    """Return the SVM of all examples, and the outcome of each fold under an SVM of the others.

    ranks: (examples,) each one's place among those of its label, at random.
    """
    labels = examples.labels
    label_count = int(labels.max()) + 1
    classes = np.where(labels == NO_LABEL, label_count, labels)

    def train(is_held: np.ndarray | None) -> Any:
        kept = np.arange(len(labels)) if is_held is None else np.flatnonzero(~is_held)
        svm = train_svm(dense, wide, classes, costs, kept)
        bar.update()
        # A fold's weights may take 100 MB, so they are not kept.
        return svm if is_held is None else outcome(svm, is_held)

    def outcome(svm: LinearSvm, is_held: np.ndarray) -> HeldOut:
        rows = np.random.default_rng(0).permutation(np.flatnonzero(is_held))
        taught = np.setdiff1d(labels[~is_held], NO_LABEL)
        features = dense[rows], _as_unseen(wide[rows], wide[~is_held])
        margins = Margins.split(svm.margins(*features), label_count)
        fits = np.isin(labels[rows], taught)
        sampled = Margins(margins.labels[:_SAMPLE, taught], margins.no_label[:_SAMPLE])
        queries = examples.embedded.take(rows[:_SAMPLE])
        closest = examples.closest(queries, taught[sampled.labels.argmax(axis=1)], ~is_held)
        judged = np.arange(len(queries.texts))[: examples.is_judged * _JUDGED // len(folds)]
        return HeldOut(
            labels[rows[fits]],
            margins.labels[fits],
            ~fits[:_SAMPLE],
            evidence(sampled, closest),
            closest.estimates.max(axis=1),
            examples.corrections(queries, closest, judged),
        )

    count = int(np.clip(_TRAINED_EXAMPLES // len(labels), _LEAST_FOLDS, _MOST_FOLDS))
    folds = [*_folds_of_examples(labels, ranks, count), *_folds_of_labels(labels, count)]
    with progress_bar("Fitting", total=len(folds) + 1, unit=" folds") as bar:
        svm, *held_out = thread_map(train, [None, *folds])
    return svm, held_out


def _as_unseen(held: sparse.csr_array, taught: sparse.csr_array) -> sparse.csr_array:
    """Give held-out wording its whole length in the n-grams that were taught, as a new text has."""
    is_taught = np.bincount(taught.indices, minlength=taught.shape[1]) > 0
    squares = held.power(2)
    stretch = np.sqrt(squares.sum(axis=1) / np.maximum(squares @ is_taught, 1e-9))
    return sparse.csr_array(held * stretch[:, None])


def _folds_of_examples(labels: np.ndarray, ranks: np.ndarray, count: int) -> list[np.ndarray]:
    """Return masks that each hold out a part of every label. A label's only example is in none."""
    _, groups, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    masks = [((ranks + labels) % count == fold) & (sizes[groups] > 1) for fold in range(count)]
    return [mask for mask in masks if mask.any()]


def _folds_of_labels(labels: np.ndarray, count: int) -> list[np.ndarray]:
    """Return masks that each hold out some whole labels, whose examples then act as strangers."""
    # Shuffled, since labels that are neighbours in the alphabet are often neighbours in meaning.
    numbers = np.random.default_rng(0).permutation(labels.max() + 1)
    if len(numbers) <= _LEAST_LABELS_LEFT:
        return []
    return [np.isin(labels, part) for part in np.array_split(numbers, count) if len(part)]


def calibration(
    folds: Sequence[HeldOut], labels: np.ndarray, names: Sequence[str]
) -> dict[str, Any]:
    """Return the settings of a `Classifier` that come from cross-validation."""
    numbers, values = np.zeros(0, int), np.zeros(0)
    margins, terms = np.zeros((0, len(names))), np.zeros((0, TERMS))
    nothing = HeldOut(numbers, margins, np.zeros(0, bool), terms, values, values)
    held_out = HeldOut(*map(np.concatenate, zip(nothing, *folds)))
    label_size = float(np.median(np.bincount(labels[labels != NO_LABEL])))
    weights = fit_weights(held_out.evidence, held_out.is_stranger, label_size)
    return {
        "scale": _fit_scale(held_out.margins, held_out.labels),
        "refusal_weights": weights.tolist(),
        "usual_correction": float(held_out.corrections.mean())
        if len(held_out.corrections)
        else None,
        "min_score": _default_min_score(held_out.closest[~held_out.is_stranger]),
        "validation": _summarize(held_out.labels, held_out.margins.argmax(axis=1), names),
    }


def _default_min_score(closest: np.ndarray) -> float:
    """Return a score that nearly all of these scores of held-out examples reach."""
    if len(closest) == 0:
        return _LOWEST_MIN_SCORE
    low = np.clip(np.quantile(closest, _UNLABELLED_SHARE), _LOWEST_MIN_SCORE, _HIGHEST_MIN_SCORE)
    trust = len(closest) / (len(closest) + _HALFWAY_EXAMPLES)
    return round(float(_LOWEST_MIN_SCORE + trust * (low - _LOWEST_MIN_SCORE)), 2)


def _fit_scale(margins: np.ndarray, labels: np.ndarray) -> float:
    """Find the factor under which a softmax of held-out margins is likeliest: temperature scaling."""

    def loss(log_scale: float) -> float:
        log_probabilities = log_softmax(np.exp(log_scale) * margins, axis=1)
        prior = _PRIOR_STRENGTH * (log_scale - np.log(_USUAL_SCALE)) ** 2
        return prior - log_probabilities[np.arange(len(labels)), labels].sum()

    return float(np.exp(minimize_scalar(loss, bounds=(-3, 3), options={"xatol": 0.01}).x))


def _summarize(true: np.ndarray, predicted: np.ndarray, names: Sequence[str]) -> dict[str, Any]:
    mistakes = Counter((a, b) for a, b in zip(true.tolist(), predicted.tolist()) if a != b)
    return {
        "held_out": len(true),
        "correct": len(true) - mistakes.total(),
        "confused": [
            [names[a], names[b], n] for (a, b), n in mistakes.most_common(_CONFUSIONS_KEPT)
        ],
    }
