"""Fitting a classifier, and cross-validating it to calibrate its probabilities."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from ..arrays.progress import progress_bar
from ..arrays.ranking import ranks_in_groups
from ..arrays.tfidf import NgramCounts
from ..arrays.threads import thread_map
from ..errors import InputError
from ..scorer.batch import Batch
from .features import choose_keywords, count_ngrams, meaning, rbf, wording
from .model import Classifier
from .svm import LinearSvm, train_svm

# Time and memory grow with examples times labels. At these limits, a fit takes minutes and 4 GB.
MAX_EXAMPLES, MAX_LABELS, MAX_EXAMPLES_TIMES_LABELS = 200_000, 5000, 50_000_000

# Twice as many landmarks gained nothing on Banking77's training set.
_LANDMARKS = 1024
# Keeps the landmarks' kernel matrix invertible in 32 bits when some of them are nearly equal.
_JITTER = 1e-3
# The SVM's price of an error, chosen as the settings in `features` were.
_COST = 2.0
# The weights of one kind of n-gram, over all labels. This keeps a model under 100 MB.
_MOST_WEIGHTS = 10_000_000
# With many examples, fewer folds are as reliable, and take less time.
_FOLDS, _FOLDS_IF_MANY, _MANY_EXAMPLES = 5, 3, 3000
# The scale of the margins that most sets of examples come out at, and how firmly a set of a few
# examples is held to it. Without that, a few held-out examples that are all right give certainty.
_USUAL_SCALE, _PRIOR_STRENGTH = 4.0, 4.0
_CONFUSIONS_KEPT = 5


def check_size(examples: int, labels: int) -> None:
    """Refuse, before any long work, more than can be fitted."""
    if (
        examples > MAX_EXAMPLES
        or labels > MAX_LABELS
        or examples * labels > MAX_EXAMPLES_TIMES_LABELS
    ):
        raise InputError(
            f"There are {examples:,} examples with {labels:,} labels. The limits are "
            f"{MAX_EXAMPLES:,} examples, {MAX_LABELS:,} labels, and {MAX_EXAMPLES_TIMES_LABELS:,} "
            "for the two multiplied. Use a sample of the examples, or search with spacy_sts.Index."
        )


def fit_classifier(examples: Batch, labels: np.ndarray, names: Sequence[str]) -> Classifier:
    """Return a classifier with its features, weights and scale, but without the examples.

    labels: (examples,) positions in `names`, each of which has an example.
    """
    rng = np.random.default_rng(0)
    shuffled = rng.permutation(len(labels))
    ranks = np.empty_like(shuffled)  # each example's place among those of its label, at random
    ranks[shuffled] = ranks_in_groups(labels[shuffled])

    keywords, keyword_weights = choose_keywords(examples)
    vectors = meaning(examples, keywords, keyword_weights)
    landmarks = vectors[np.argsort(ranks, kind="stable")[:_LANDMARKS]]  # evenly from the labels
    dense, factor = _nystroem_features(vectors, landmarks)
    counts = count_ngrams(examples)
    vocabulary = _choose_vocabulary(counts, _MOST_WEIGHTS // len(names))
    folds = _folds(labels, ranks)
    svm, margins = _train_and_validate(dense, wording(counts, vocabulary), labels, folds)
    margins, true = margins[folds >= 0], labels[folds >= 0]
    meta = {
        "labels": list(names),
        "scale": _fit_scale(margins, true),
        "validation": _summarize(true, margins.argmax(axis=1), names),
    }
    arrays = {
        "keywords": keywords,
        "keyword_weights": keyword_weights,
        "landmarks": landmarks,
        **vocabulary,
        # w . inv(L) k = (inv(L') w) . k, which spares a text the product with inv(L).
        "dense_weights": solve_triangular(factor, svm.dense_weights.T, lower=True, trans="T").T,
        "sparse_weights": svm.sparse_weights,
    }
    return Classifier(meta, arrays)


def _nystroem_features(vectors: np.ndarray, landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the (vectors, landmarks) features inv(L) k(x), and L, where K = L L' among landmarks.

    Their dot products approximate the kernel, so a linear SVM on them approximates a kernel SVM.
    """
    jitter = _JITTER * np.eye(len(landmarks), dtype=np.float32)
    factor = cholesky(rbf(landmarks, landmarks) + jitter, lower=True)
    features = solve_triangular(factor, rbf(vectors, landmarks).T, lower=True, overwrite_b=True)
    return np.ascontiguousarray(features.T), factor


def _train_and_validate(
    dense: np.ndarray, wide: sparse.csr_array, labels: np.ndarray, folds: np.ndarray
) -> tuple[LinearSvm, np.ndarray]:
    """Return the SVM of all examples, and each example's margins under that of the other folds."""
    costs, runs = _costs(labels), np.unique(folds[folds >= 0]).tolist()
    margins = np.zeros((len(labels), labels.max() + 1), np.float32)

    def train(fold: int | None) -> LinearSvm | None:
        held_out = np.flatnonzero(folds == fold) if fold is not None else np.zeros(0, np.int64)
        svm = train_svm(dense, wide, labels, costs, np.delete(np.arange(len(labels)), held_out))
        margins[held_out] = svm.margins(dense[held_out], wide[held_out])
        bar.update()
        return svm if fold is None else None  # a fold's weights may take 100 MB

    with progress_bar("Fitting", total=len(runs) + 1, unit=" folds") as bar:
        svm = thread_map(train, [None, *runs])[0]
    assert svm is not None
    return svm, margins


def _choose_vocabulary(counts: dict[str, NgramCounts], size: int) -> dict[str, np.ndarray]:
    """Keep the `size` n-grams of each kind that the most examples have."""
    vocabulary = {}
    for kind, ngrams in counts.items():
        kept = np.sort(np.argsort(-ngrams.document_frequencies, kind="stable")[:size])
        vocabulary[f"{kind}_keys"], vocabulary[f"{kind}_idf"] = ngrams.keys[kept], ngrams.idf[kept]
    return vocabulary


def _costs(labels: np.ndarray) -> np.ndarray:
    """Price an example's errors by the inverse root of its label's number of examples.

    That is halfway between letting large labels swallow small ones, and ignoring which are common.
    """
    sizes = np.bincount(labels)
    return _COST * np.sqrt(np.median(sizes) / sizes[labels])


def _folds(labels: np.ndarray, ranks: np.ndarray) -> np.ndarray:
    """Return each example's fold, stratified by label. A label's only example gets -1, for none."""
    count = _FOLDS_IF_MANY if len(labels) > _MANY_EXAMPLES else _FOLDS
    return np.where(np.bincount(labels)[labels] > 1, (ranks + labels) % count, -1)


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
