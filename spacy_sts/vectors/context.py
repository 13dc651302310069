"""Basic and contextualized vectors for the words of a batch.

ctx(w)[d] = basic(w)[d] * sum over the neighbours c of cos(basic(c), basic(d))
"""

import weakref

import numpy as np

from ..arrays.kernels import kernel
from .measures import Vectors
from .ppmi import Space

# The space's (indptr, indices, data), as kernels take it.
Csr = tuple[np.ndarray, np.ndarray, np.ndarray]

# 128 MB of float32: in a space of 30,000 words, the cosines of the 1,000 most common.
_CACHE_CELLS = 32_000_000


class _CosineCache:
    """The cosines of the most common words to all words, each computed on first use.

    A common word's cosines cost a pass over most of the space, and every batch needs them. The
    space is ordered by frequency, so the common words are its first rows.
    """

    def __init__(self, space: Space) -> None:
        count = min(len(space), _CACHE_CELLS // len(space))
        self.cosines = np.zeros((count, len(space)), np.float32)
        self._filled = np.zeros(count, bool)

    def fill(self, space: Space, rows: np.ndarray) -> None:
        """Make sure that `cosines` holds those of these rows that it has room for."""
        common = np.unique(rows[rows < len(self.cosines)])
        _fill_cosines(space.csr, space.inverse_norms, common[~self._filled[common]], self.cosines)
        self._filled[common] = True


_caches: "weakref.WeakKeyDictionary[Space, _CosineCache]" = weakref.WeakKeyDictionary()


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
def _fill_cosines(
    csr: Csr, inverse_norms: np.ndarray, words: np.ndarray, cached: np.ndarray
) -> None:
    """Write each word's cosines to all words into its row of the cache."""
    # Summed aside, since another thread may be reading or writing the same row.
    cosines = np.empty(cached.shape[1], np.float32)
    for word in words:
        _cosines_to_all(csr, inverse_norms, word, cosines)
        for d in range(len(cosines)):
            cached[word, d] = cosines[d]


@kernel
def _sum_contexts(
    csr: Csr,
    inverse_norms: np.ndarray,
    cached: np.ndarray,
    rows: np.ndarray,
    arcs: np.ndarray,
    starts: np.ndarray,
    out: np.ndarray,
) -> None:
    """Sum cos(basic(c), basic(d)) over the neighbours c, for each dimension d of each vector.

    arcs: (arcs, 2) sorted by neighbour, so that an uncached one's cosines are computed once.
    out: (entries,), zero at first. Vector v has `out[starts[v] : starts[v + 1]]`.
    """
    indptr, indices, _ = csr
    scratch = np.empty(len(inverse_norms), np.float32)
    cosines = scratch
    for i in range(len(arcs)):
        vector, neighbour = arcs[i, 0], arcs[i, 1]
        if neighbour < len(cached):
            cosines = cached[neighbour]
        elif i == 0 or neighbour != arcs[i - 1, 1]:
            _cosines_to_all(csr, inverse_norms, neighbour, scratch)
            cosines = scratch
        dimensions = indices[indptr[rows[vector]] : indptr[rows[vector] + 1]]
        sums = out[starts[vector] : starts[vector + 1]]
        for q in range(len(dimensions)):
            sums[q] += cosines[dimensions[q]]


@kernel
def _apply_contexts(csr: Csr, rows: np.ndarray, starts: np.ndarray, out: np.ndarray) -> np.ndarray:
    """Multiply the summed cosines in `out` by the basic vectors. Returns the (vectors,) norms."""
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
    """Look up basic vectors, without copying them.

    rows: (vectors,), each a row of the space, or -1 for an unknown word.
    """
    indptr, indices, data = space.csr
    sizes = np.where(rows < 0, 0, space.sizes[rows])
    norms = np.where(rows < 0, space.unknown_norm, space.norms[rows])
    return Vectors(indices, indptr[rows], data, indptr[rows], sizes, norms, len(space))


def contextualized_vectors(space: Space, rows: np.ndarray, arcs: np.ndarray) -> Vectors:
    """Reweight the basic vectors of some words by their neighbours.

    rows: (vectors,), as for `basic_vectors`.
    arcs: (arcs, 2), an index into `rows` and the row of one neighbour. Both words are known.
    """
    basic = basic_vectors(space, rows)
    if space not in _caches:
        _caches[space] = _CosineCache(space)
    cache = _caches[space]
    cache.fill(space, arcs[:, 1])

    starts = np.concatenate([[0], np.cumsum(basic.sizes)])
    values = np.zeros(starts[-1], np.float32)
    arcs = arcs[np.argsort(arcs[:, 1], kind="stable")]
    _sum_contexts(space.csr, space.inverse_norms, cache.cosines, rows, arcs, starts, values)
    norms = np.where(rows < 0, basic.norms, _apply_contexts(space.csr, rows, starts, values))
    values.flags.writeable = False  # like the space's, so that both share compiled kernels
    return basic._replace(values=values, value_starts=starts[:-1], norms=norms)
