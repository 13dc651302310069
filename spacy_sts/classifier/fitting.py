"""Fitting a classifier to labelled examples."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from ..arrays.ranking import ranks_in_groups
from ..arrays.tfidf import NgramCounts
from ..errors import InputError
from ..scorer.batch import Batch
from ..scorer.model import Model
from ..storage.strings import pack_strings
from .examples import Examples
from .features import choose_keywords, count_ngrams, meaning, rbf, wording
from .model import Classifier
from .validating import calibration, train_and_validate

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


def fit_classifier(
    model: Model, batch: Batch, labels: np.ndarray, names: Sequence[str]
) -> Classifier:
    """Return a classifier of the examples that the model has read.

    labels: (examples,) `NO_LABEL`, or positions in `names`, each of which has an example.
    """
    shuffled = np.random.default_rng(0).permutation(len(labels))
    ranks = np.empty_like(shuffled)  # each example's place among those of its label, at random
    ranks[shuffled] = ranks_in_groups(labels[shuffled])

    keywords, keyword_weights = choose_keywords(batch)
    vectors = meaning(batch, keywords, keyword_weights)
    landmarks = vectors[np.argsort(ranks, kind="stable")[:_LANDMARKS]]  # evenly from the labels
    dense, factor = _nystroem_features(vectors, landmarks)
    counts = count_ngrams(batch)
    vocabulary = _choose_vocabulary(counts, _MOST_WEIGHTS // len(names))
    svm, held_out = train_and_validate(
        dense, wording(counts, vocabulary), Examples(model, batch, labels), _costs(labels), ranks
    )
    settings, parts = model.to_parts()
    meta = {**settings, "lang": model.lang, "labels": list(names)}
    meta |= calibration(held_out, labels, names)
    arrays = {
        "keywords": keywords,
        "keyword_weights": keyword_weights,
        "landmarks": landmarks,
        **vocabulary,
        # w . inv(L) k = (inv(L') w) . k, which spares a text the product with inv(L).
        "dense_weights": solve_triangular(factor, svm.dense_weights.T, lower=True, trans="T").T,
        "sparse_weights": svm.sparse_weights,
        **pack_strings("examples", batch.texts),
        "example_labels": labels,
    }
    if batch.encoded is not None:
        arrays["encoded"] = batch.encoded
    return Classifier(meta, arrays, parts)


def _nystroem_features(vectors: np.ndarray, landmarks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the (vectors, landmarks) features inv(L) k(x), and L, where K = L L' among landmarks.

    Their dot products approximate the kernel, so a linear SVM on them approximates a kernel SVM.
    """
    jitter = _JITTER * np.eye(len(landmarks), dtype=np.float32)
    factor = cholesky(rbf(landmarks, landmarks) + jitter, lower=True)
    features = solve_triangular(factor, rbf(vectors, landmarks).T, lower=True, overwrite_b=True)
    return np.ascontiguousarray(features.T), factor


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
    _, groups, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return _COST * np.sqrt(np.median(sizes) / sizes[groups])
