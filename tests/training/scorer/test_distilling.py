"""Distilling a table."""

import numpy as np

from spacy_sts.training.scorer.distilling import train_epoch


def cosine(x, y):
    return x @ y / np.linalg.norm(x) / np.linalg.norm(y)


def test_a_distilling_step_is_adagrad_on_the_cosine():
    rng = np.random.default_rng(0)
    table, target = rng.standard_normal((3, 8)).astype(np.float32), np.eye(8, dtype=np.float32)[:1]
    counts, squares = np.array([1, 2], np.float32), np.full(3, 0.1, np.float32)
    total, steps = counts @ table[:2].astype(float), 1e-6 * np.eye(8)
    slope = (
        np.array([cosine(total + step, target[0]) - cosine(total, target[0]) for step in steps])
        / 1e-6
    )
    expected = table.copy()
    for row, count in enumerate(counts):
        expected[row] += 0.3 * count * slope / np.sqrt(0.1 + count**2 * slope @ slope)
    text = (np.array([0, 2]), np.array([0, 1]), counts)
    train_epoch(table, squares, text, target, np.array([0]), 0.3)
    np.testing.assert_allclose(table, expected, atol=1e-4)
