import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import minimize

from spacy_sts.classifier.features import max_pool
from spacy_sts.classifier.svm import train_svm


def test_the_weights_minimise_the_stated_loss():
    rng = np.random.default_rng(0)
    x = (0.3 * rng.standard_normal((40, 12)) * (rng.random((40, 12)) < 0.6)).astype(np.float32)
    labels, costs, rows = rng.integers(0, 3, 40), rng.uniform(0.5, 2, 40), np.arange(5, 40)
    dense, wide = np.ascontiguousarray(x[:, :5]), sparse.csr_array(x[:, 5:])
    margins = train_svm(dense, wide, labels, costs, rows).margins(dense, wide)

    def loss(w, y):
        return w @ w / 2 + (costs * np.maximum(0, 1 - y * (x @ w - 1)) ** 2)[rows].sum()

    for label in range(3):
        best = minimize(loss, np.zeros(12), args=(np.where(labels == label, 1, -1),)).x
        assert margins[:, label] == pytest.approx(x @ best - 1, abs=1e-3)


def test_max_pool():
    rows = np.random.default_rng(0).standard_normal((6, 4), np.float32)
    texts = [[0, 3, 3], [], [5]]
    pooled = max_pool(rows, np.array([0, 3, 3, 5]), np.array([0, 3, 3, 4]))
    assert np.array_equal(pooled, [rows[text].max(axis=0, initial=0) for text in texts])
