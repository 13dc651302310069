"""Sorting and searching n-grams, held as the rows of an array of word ids."""

from collections.abc import Iterable

import numpy as np

from ..arrays.kernels import kernel, long_kernel


@long_kernel
def _counting_sort(keys: np.ndarray, order: np.ndarray, size: int) -> np.ndarray:
    """Reorder `order` stably by `keys`, which run from 0 to under `size`."""
    places = np.zeros(size + 1, np.int64)
    for key in keys:
        places[key + 1] += 1
    for key in range(size):
        places[key + 1] += places[key]
    result = np.empty(len(order), np.int32)
    for i in range(len(order)):
        result[places[keys[i]]] = order[i]
        places[keys[i]] += 1
    return result


def sort_order(grams: np.ndarray, columns: Iterable[int]) -> np.ndarray:
    """Return the stable order of (grams, n) rows by these columns, the first foremost.

    This is a radix sort, as `np.lexsort` is far slower.
    """
    order, size = np.arange(len(grams), dtype=np.int32), int(grams.max(initial=0)) + 1
    for column in reversed(list(columns)):
        order = _counting_sort(grams[:, column][order], order, size)
    return order


def run_starts(grams: np.ndarray) -> np.ndarray:
    """Find where each run of equal rows begins."""
    new = np.ones(len(grams), bool)
    new[1:] = (grams[1:] != grams[:-1]).any(axis=1)
    return np.flatnonzero(new)


@kernel
def compare(gram: np.ndarray, query: np.ndarray, hole: int) -> int:
    """Compare two n-grams in all columns but `hole`.

    The result is negative, zero or positive, as `gram` sorts before, with or after `query`.
    """
    for i in range(len(gram)):
        if i != hole and gram[i] != query[i]:
            return gram[i] - query[i]
    return 0


@long_kernel
def _find(grams: np.ndarray, firsts: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Search by bisection. firsts: for each word, the first row that begins with it."""
    rows = np.full(len(queries), -1)
    for q in range(len(queries)):
        low, high = firsts[queries[q, 0]], firsts[queries[q, 0] + 1]
        while low < high:
            middle = (low + high) // 2
            side = compare(grams[middle], queries[q], -1)
            if side == 0:
                rows[q] = middle
                break
            low, high = (middle + 1, high) if side < 0 else (low, middle)
    return rows


def find(grams: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Find each query's row in the sorted `grams`, or -1."""
    firsts = np.searchsorted(grams[:, 0], np.arange(queries.max(initial=0) + 2, dtype=grams.dtype))
    return _find(grams, firsts, np.ascontiguousarray(queries))
