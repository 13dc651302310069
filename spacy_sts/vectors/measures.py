"""Dinu and Thater's add and align, over sparse word vectors.

add(A, B)   = cos(sum of the vectors of A, sum of the vectors of B)
align(A, B) = sum of the cosines of greedy one-to-one links / max(|A|, |B|)
"""

from typing import NamedTuple

import numpy as np

from ..arrays.bags import Bags
from ..arrays.kernels import kernel
from ..arrays.links import greedy_links
from ..arrays.threads import thread_map

# Left vectors that are handled side by side: several vector registers' worth, and few enough that
# the rows of the common dimensions stay in the processor's cache.
_LANES = 64
# From this many cosines, about 500 words against 500, one pair alone is worth several threads.
_LARGE = 250_000
# The highest cosine of two different vectors, so that rounding never ranks them with equal ones.
_BELOW_ONE = 0.9999999
# The weight of an unknown word that is left out of a sum. It is lost beside any known word, and
# unlike zero it lets a text of only unknown words equal itself.
_NEGLIGIBLE = 1e-12


class Vectors(NamedTuple):
    """Sparse vectors. Contextualized ones share their dimensions with the space, uncopied.

    A vector of size 0 is an unknown word: it has length `norms[v]` along a dimension of its own.
    """

    dimensions: np.ndarray  # vector v has `sizes[v]` of these, from `dimension_starts[v]` on
    dimension_starts: np.ndarray  # (vectors,)
    values: np.ndarray  # and as many of these, from `value_starts[v]` on
    value_starts: np.ndarray  # (vectors,)
    sizes: np.ndarray  # (vectors,)
    norms: np.ndarray  # (vectors,)
    width: int  # the number of dimensions of the space


@kernel
def entries(vectors: Vectors, v: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the non-zero dimensions of vector v, and its values there."""
    size = vectors.sizes[v]
    first_dimension, first_value = vectors.dimension_starts[v], vectors.value_starts[v]
    return (
        vectors.dimensions[first_dimension : first_dimension + size],
        vectors.values[first_value : first_value + size],
    )


@kernel
def _sum_text(vectors: Vectors, scales: np.ndarray, bags: Bags, text: int, out: np.ndarray) -> None:
    """Add the scaled vectors of one text into `out`.

    out: (width + vectors,). The part past `width` holds the unknown words' own dimensions.
    """
    for i in range(bags.offsets[text], bags.offsets[text + 1]):
        v = bags.items[i]
        weight = bags.counts[i] * scales[v]
        dimensions, values = entries(vectors, v)
        for q in range(len(values)):
            out[dimensions[q]] += weight * values[q]
        if len(values) == 0:
            out[vectors.width + v] = weight * vectors.norms[v]


@kernel
def _dot_text(
    vectors: Vectors, scales: np.ndarray, bags: Bags, text: int, dense: np.ndarray
) -> float:
    """Return the dot product of one text's sum with a sum that `_sum_text` wrote."""
    total = 0.0
    for i in range(bags.offsets[text], bags.offsets[text + 1]):
        v = bags.items[i]
        dimensions, values = entries(vectors, v)
        dot = vectors.norms[v] * dense[vectors.width + v]
        for q in range(len(values)):
            dot += values[q] * dense[dimensions[q]]
        total += bags.counts[i] * scales[v] * dot
    return total


@kernel
def _add(
    vectors: Vectors, scales: np.ndarray, bags: Bags, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """Compute `add` for pairs that are sorted by `a`, so that each text is summed once."""
    dense = np.zeros(vectors.width + len(scales))
    squares = np.zeros(len(bags.offsets) - 1)
    dots = np.zeros(len(a))
    pair = 0
    for text in range(len(squares)):
        _sum_text(vectors, scales, bags, text, dense)
        squares[text] = _dot_text(vectors, scales, bags, text, dense)
        while pair < len(a) and a[pair] == text:
            dots[pair] = _dot_text(vectors, scales, bags, b[pair], dense)
            pair += 1
        dense[: vectors.width] = 0
        for v in bags.items[bags.offsets[text] : bags.offsets[text + 1]]:
            dense[vectors.width + v] = 0
    for pair in range(len(a)):
        if dots[pair] > 0:
            dots[pair] = min(1.0, dots[pair] / np.sqrt(squares[a[pair]] * squares[b[pair]]))
    return dots


def add(
    vectors: Vectors,
    bags: Bags,
    a: np.ndarray,
    b: np.ndarray,
    *,
    unit_length: bool,
    unknown_dimensions: bool,
) -> np.ndarray:
    """Return the cosine of the two sums of word vectors, for each pair of texts (a[i], b[i]).

    bags: each text's indices into `vectors`. unit_length: scale each vector to length 1 first.
    unknown_dimensions: whether unknown words count beside known ones.
    """
    scales = 1 / vectors.norms if unit_length else np.ones(len(vectors.norms))
    if not unknown_dimensions:
        scales[vectors.sizes == 0] *= _NEGLIGIBLE
    order = np.argsort(a, kind="stable")
    scores = np.empty(len(a))
    scores[order] = _add(vectors, scales, bags, a[order], b[order])
    return scores


@kernel
def _dots_to_cosines(
    vectors: Vectors, left: np.ndarray, right: np.ndarray, dots: np.ndarray
) -> None:
    """Divide (left, right) dot products by the norms. Only equal words get exactly 1."""
    for i in range(len(left)):
        for j in range(len(right)):
            cosine = dots[i, j] / (vectors.norms[left[i]] * vectors.norms[right[j]])
            dots[i, j] = 1 if left[i] == right[j] else min(cosine, _BELOW_ONE)


@kernel
def _cosines(
    vectors: Vectors, left: np.ndarray, right: np.ndarray, dense: np.ndarray
) -> np.ndarray:
    """Compute (left, right) cosines, one left vector at a time.

    dense: (width,) scratch space, all zero before and after.
    """
    out = np.empty((len(left), len(right)), np.float32)
    for i in range(len(left)):
        own, own_values = entries(vectors, left[i])
        for q in range(len(own)):
            dense[own[q]] = own_values[q]
        for j in range(len(right)):
            dot = np.float32(0)
            if left[i] != right[j]:
                dimensions, values = entries(vectors, right[j])
                for q in range(len(values)):
                    dot += values[q] * dense[dimensions[q]]
            out[i, j] = dot
        for d in own:
            dense[d] = 0
    _dots_to_cosines(vectors, left, right, out)
    return out


@kernel
def _cosines_in_lanes(
    vectors: Vectors, left: np.ndarray, right: np.ndarray, out: np.ndarray
) -> None:
    """Write (left, right) cosines to `out`, with the left vectors side by side in SIMD lanes."""
    lanes = len(left)
    dense = np.zeros((vectors.width, lanes), np.float32)
    for i in range(lanes):
        dimensions, values = entries(vectors, left[i])
        for q in range(len(values)):
            dense[dimensions[q], i] = values[q]
    dots = np.empty(lanes, np.float32)
    for j in range(len(right)):
        d, x = entries(vectors, right[j])
        dots[:] = 0
        # Four entries at a time, so that `dots` is read and written a quarter as often.
        fours = len(x) - len(x) % 4
        for q in range(0, fours, 4):
            d0, d1, d2, d3 = d[q], d[q + 1], d[q + 2], d[q + 3]
            x0, x1, x2, x3 = x[q], x[q + 1], x[q + 2], x[q + 3]
            for i in range(lanes):
                dots[i] += (
                    x0 * dense[d0, i] + x1 * dense[d1, i] + x2 * dense[d2, i] + x3 * dense[d3, i]
                )
        for q in range(fours, len(x)):
            for i in range(lanes):
                dots[i] += x[q] * dense[d[q], i]
        for i in range(lanes):
            out[i, j] = dots[i]
    _dots_to_cosines(vectors, left, right, out)


@kernel
def _linked_share(cosines: np.ndarray, left: np.ndarray, right: np.ndarray) -> float:
    """Link two texts greedily, and divide the sum of the links' cosines by the longer length.

    cosines: (n, m), between their distinct vectors. left, right: (n,) and (m,) counts of those.
    """
    links = greedy_links(cosines, left, right)
    total = 0.0
    for k in range(len(links)):
        total += links[k, 2] * np.float64(cosines[links[k, 0], links[k, 1]])
    return total / max(left.sum(), right.sum(), 1)


@kernel
def _align_small(vectors: Vectors, bags: Bags, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Compute `align` for many pairs of short texts."""
    dense = np.zeros(vectors.width, np.float32)
    scores = np.empty(len(a))
    for pair in range(len(a)):
        left = slice(bags.offsets[a[pair]], bags.offsets[a[pair] + 1])
        right = slice(bags.offsets[b[pair]], bags.offsets[b[pair] + 1])
        cosines = _cosines(vectors, bags.items[left], bags.items[right], dense)
        scores[pair] = _linked_share(cosines, bags.counts[left], bags.counts[right])
    return scores


def _align_large(vectors: Vectors, bags: Bags, a: int, b: int) -> float:
    """Compute `align` for one pair of long texts, on all threads."""
    left, right = (slice(bags.offsets[text], bags.offsets[text + 1]) for text in (a, b))
    rows, columns = bags.items[left], bags.items[right]
    cosines = np.empty((len(rows), len(columns)), np.float32)
    thread_map(
        lambda block: _cosines_in_lanes(vectors, rows[block], columns, cosines[block]),
        (slice(start, start + _LANES) for start in range(0, len(rows), _LANES)),
    )
    return _linked_share(cosines, bags.counts[left], bags.counts[right])


def align(vectors: Vectors, bags: Bags, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the sum of the greedy links' cosines over the longer text's length, for each pair.

    Ties depend on which text comes first, so callers put each pair in a canonical order.
    """
    sizes = np.diff(bags.offsets)
    large = sizes[a] * sizes[b] >= _LARGE
    scores = np.empty(len(a))
    scores[~large] = _align_small(vectors, bags, a[~large], b[~large])
    for pair in np.flatnonzero(large):
        scores[pair] = _align_large(vectors, bags, a[pair], b[pair])
    return scores
