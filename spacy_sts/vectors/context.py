"""Basic and contextualized vectors for the words of a batch.

ctx(w)[d] = basic(w)[d] * sum over the neighbours c of cos(basic(c), basic(d))
"""

import weakref

import numpy as np

from ..arrays.kernels import kernel
from .measures import Vectors
from .ppmi import Space

# A common word's cosines to all words cost a pass over most of the space, and every batch needs
# them. Rows are ordered by frequency, so the first ones are kept, up to this many numbers.
_KEPT_CELLS = 32_000_000
_kept: "weakref.WeakKeyDictionary[Space, tuple[np.ndarray, np.ndarray]]" = (
    weakref.WeakKeyDictionary()
)

Csr = tuple[np.ndarray, np.ndarray, np.ndarray]


@kernel
def _cosines_to_all(csr: Csr, inverse_norms: np.ndarray, word: int, out: np.ndarray) -> None:
    """out[d] = cos(basic(word), basic(d)). The space is symmetric, so row k is column k too."""
    indptr, indices, data = csr
    out[:] = 0
    for p in range(indptr[word], indptr[word + 1]):
        weight = data[p] * inverse_norms[word]
        start, end = indptr[indices[p]], indptr[indices[p] + 1]
        others, values = indices[start:end], data[start:end]
        for q in range(len(others)):
            out[others[q]] += weight * values[q]
    for d in range(len(out)):
        out[d] *= inverse_norms[d]


@kernel
def _keep_cosines(csr: Csr, inverse_norms: np.ndarray, words: np.ndarray, kept: np.ndarray) -> None:
    # Summed aside, since another thread may be reading or writing the same row.
    cosines = np.empty(kept.shape[1], np.float32)
    for word in words:
        _cosines_to_all(csr, inverse_norms, word, cosines)
        for d in range(len(cosines)):
            kept[word, d] = cosines[d]


@kernel
def _sum_contexts(
    csr: Csr,
    inverse_norms: np.ndarray,
    kept: np.ndarray,
    rows: np.ndarray,
    arcs: np.ndarray,
    starts: np.ndarray,
    out: np.ndarray,
) -> None:
    """Add each neighbour's cosines to its words' dimensions. Arcs come sorted by neighbour."""
    indptr, indices, _ = csr
    scratch = np.empty(len(inverse_norms), np.float32)
    cosines = scratch
    for i in range(len(arcs)):
        vector, neighbour = arcs[i, 0], arcs[i, 1]
        if neighbour < len(kept):
            cosines = kept[neighbour]
        elif i == 0 or neighbour != arcs[i - 1, 1]:
            _cosines_to_all(csr, inverse_norms, neighbour, scratch)
            cosines = scratch
        dimensions = indices[indptr[rows[vector]] : indptr[rows[vector] + 1]]
        sums = out[starts[vector] : starts[vector + 1]]
        for q in range(len(dimensions)):
            sums[q] += cosines[dimensions[q]]


@kernel
def _apply_contexts(csr: Csr, rows: np.ndarray, starts: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Turn the summed cosines in `out` into vectors, and return their lengths."""
    indptr, _, data = csr
    norms = np.zeros(len(rows))
    for vector in range(len(rows)):
        if rows[vector] < 0:
            continue
        basic = data[indptr[rows[vector]] : indptr[rows[vector] + 1]]
        values = out[starts[vector] : starts[vector + 1]]
        total = np.float32(0)
        for q in range(len(values)):
            total += values[q]
        # With no usable neighbour the formula gives zero, and the basic vector stands in.
        stand_in = np.float32(total == 0)
        squares = 0.0
        for q in range(len(values)):
            values[q] = basic[q] * (values[q] + stand_in)
            squares += np.float64(values[q]) ** 2
        norms[vector] = np.sqrt(squares)
    return norms


def basic_vectors(space: Space, rows: np.ndarray) -> Vectors:
    """rows: (vectors,), each a row of the space, or -1 for an unknown word."""
    indptr, indices, data = space.csr
    sizes = np.where(rows < 0, 0, space.sizes[rows])
    norms = np.where(rows < 0, space.unknown_norm, space.norms[rows])
    return Vectors(indices, indptr[rows], data, indptr[rows], sizes, norms, len(space))


def contextualized_vectors(space: Space, rows: np.ndarray, arcs: np.ndarray) -> Vectors:
    """arcs: (arcs, 2), an index into `rows` and the row of one of its neighbours. Both known."""
    basic = basic_vectors(space, rows)
    inverse_norms = (1 / space.norms).astype(np.float32)
    if space not in _kept:
        count = min(len(space), _KEPT_CELLS // len(space))
        _kept[space] = np.zeros((count, len(space)), np.float32), np.zeros(count, bool)
    kept, filled = _kept[space]
    common = np.unique(arcs[arcs[:, 1] < len(kept), 1])
    _keep_cosines(space.csr, inverse_norms, common[~filled[common]], kept)
    filled[common] = True

    starts = np.concatenate([[0], np.cumsum(basic.sizes)])
    values = np.zeros(starts[-1], np.float32)
    arcs = arcs[np.argsort(arcs[:, 1], kind="stable")]
    _sum_contexts(space.csr, inverse_norms, kept, rows, arcs, starts, values)
    norms = np.where(rows < 0, basic.norms, _apply_contexts(space.csr, rows, starts, values))
    values.flags.writeable = False  # like the space's, so that both share compiled kernels
    return basic._replace(values=values, value_starts=starts[:-1], norms=norms)
