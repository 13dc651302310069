"""Arithmetic on dense vectors.

Not BLAS: it starts threads of its own, and its rounding depends on the shape of the batch.
"""

import numpy as np

from .kernels import kernel, run, subroutine

# The seconds that the interpreter takes to multiply and add one element, for `run`.
STEP_SECONDS = 2e-7


@subroutine
def dot(x: np.ndarray, y: np.ndarray) -> np.float32:
    total = np.float32(0)
    for d in range(len(x)):
        total += x[d] * y[d]
    return total


@kernel
def _dots(few: np.ndarray, many: np.ndarray, out: np.ndarray) -> None:
    for j in range(len(many)):
        for i in range(len(few)):
            out[i, j] = dot(few[i], many[j])


def dots(few: np.ndarray, many: np.ndarray) -> np.ndarray:
    """Return few @ many.T, reading `many` only once."""
    out = np.empty((len(few), len(many)), np.float32)
    run(_dots, few, many, out, seconds=few.size * len(many) * STEP_SECONDS)
    return out


def unit(vectors: np.ndarray) -> np.ndarray:
    """Scale each row to length 1. A zero row stays zero."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    return vectors / np.maximum(lengths, 1e-12)[:, None]
