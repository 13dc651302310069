"""Linear support vector machines, one for each label against the rest.

For each label, with y = 1 for its examples and -1 for all others:

    margin(x) = w . x - 1
    minimise    |w|^2 / 2 + sum of cost[i] * max(0, 1 - y[i] * margin(x[i]))^2

The intercept is fixed at -1, so a text that is like no example belongs to no label. The solver is
dual coordinate descent, as in LIBLINEAR. It trains all labels in one pass over dense and sparse
features, which scikit-learn would need as one sparse matrix and one label at a time.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays.dense import dot, dots
from ..arrays.kernels import long_kernel

# Accuracy stops rising after about eight passes. Few examples get more, since they cost little.
_LEAST_EPOCHS, _LEAST_STEPS, _MOST_EPOCHS = 8, 20_000, 100


class LinearSvm(NamedTuple):
    dense_weights: np.ndarray  # (labels, dense features)
    sparse_weights: np.ndarray  # (sparse features, labels)

    def margins(self, dense: np.ndarray, wide: sparse.csr_array) -> np.ndarray:
        """Return the (texts, labels) margins of texts with these dense and sparse features."""
        return dots(self.dense_weights, dense).T + wide @ self.sparse_weights - 1


@long_kernel
def _epoch(
    svm: LinearSvm,
    duals: np.ndarray,
    order: np.ndarray,
    dense: np.ndarray,
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    labels: np.ndarray,
    costs: np.ndarray,
) -> None:
    """Solve for each example's dual variables in turn, and move the weights to match."""
    sparse_part = np.empty(duals.shape[1], np.float32)
    for i in order:
        x, diagonal = dense[i], 0.5 / costs[i]
        curvature = dot(x, x) + diagonal
        sparse_part[:] = 0
        for j in range(offsets[i], offsets[i + 1]):
            curvature += values[j] * values[j]
            value, weights = values[j], svm.sparse_weights[columns[j]]
            for label in range(len(sparse_part)):
                sparse_part[label] += value * weights[label]
        for label in range(len(sparse_part)):
            y, w = 1.0 if labels[i] == label else -1.0, svm.dense_weights[label]
            margin = dot(w, x) + sparse_part[label] - 1
            gradient = y * margin - 1 + diagonal * duals[i, label]
            dual = max(0.0, duals[i, label] - gradient / curvature)
            step = np.float32(y * (dual - duals[i, label]))
            if step != 0:
                duals[i, label] = dual
                for d in range(len(x)):
                    w[d] += step * x[d]
                for j in range(offsets[i], offsets[i + 1]):
                    svm.sparse_weights[columns[j], label] += step * values[j]


def train_svm(
    dense: np.ndarray,
    wide: sparse.csr_array,
    labels: np.ndarray,
    costs: np.ndarray,
    rows: np.ndarray,
) -> LinearSvm:
    """Train on the examples in `rows`.

    dense: (examples, dense features) float32.
    wide: (examples, sparse features) float32.
    labels: (examples,), numbered from 0.
    costs: (examples,), the price of an error on each.
    """
    count = int(labels.max()) + 1
    svm = LinearSvm(
        np.zeros((count, dense.shape[1]), np.float32), np.zeros((wide.shape[1], count), np.float32)
    )
    duals = np.zeros((len(labels), count), np.float32)
    csr = wide.indptr.astype(np.int64), wide.indices.astype(np.int32, copy=False), wide.data
    rng = np.random.default_rng(0)
    for _ in range(np.clip(_LEAST_STEPS // len(rows), _LEAST_EPOCHS, _MOST_EPOCHS)):
        _epoch(svm, duals, rng.permutation(rows), dense, *csr, labels, costs)
    return svm
