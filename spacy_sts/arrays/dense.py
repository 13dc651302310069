"""Dot products of dense vectors.

Not BLAS: it starts threads of its own, and its rounding depends on the shape of the batch.
"""

import numpy as np

from .kernels import kernel


@kernel
def dot(x: np.ndarray, y: np.ndarray) -> np.float32:
    total = np.float32(0)
    for d in range(len(x)):
        total += x[d] * y[d]
    return total


@kernel
def dots(few: np.ndarray, many: np.ndarray) -> np.ndarray:
    """few @ many.T, reading `many` once."""
    out = np.empty((len(few), len(many)), np.float32)
    for j in range(len(many)):
        for i in range(len(few)):
            out[i, j] = dot(few[i], many[j])
    return out


def unit(vectors: np.ndarray) -> np.ndarray:
    """Each row at length 1. A zero row stays zero."""
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-12)[:, None]
