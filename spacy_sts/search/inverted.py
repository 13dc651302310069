"""An inverted index of sparse vectors, for retrieval by rare words or letter n-grams."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays.kernels import kernel
from ..arrays.ranking import top_k
from ..arrays.threads import thread_map

# Each text is looked up by its rarest features, until this many entries of their lists are read.
_POSTINGS = 10_000
# So many rows for each one that is wanted have their whole dot product computed.
_SHORTLIST = 4
_QUERIES = 2048


class _Rows(NamedTuple):
    """A CSR matrix with sorted indices, in the form and types that the kernels take."""

    offsets: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, matrix: sparse.csr_array) -> "_Rows":
        matrix.sort_indices()
        return cls(
            matrix.indptr.astype(np.int64),
            matrix.indices.astype(np.int32, copy=False),
            matrix.data.astype(np.float32, copy=False),
        )


@kernel
def _row_dot(rows: _Rows, a: int, b: int) -> float:
    i, j, total = rows.offsets[a], rows.offsets[b], 0.0
    while i < rows.offsets[a + 1] and j < rows.offsets[b + 1]:
        first, second = rows.columns[i], rows.columns[j]
        if first == second:
            total += rows.values[i] * rows.values[j]
        i += first <= second
        j += second <= first
    return total


@kernel
def _row_dots(rows: _Rows, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    products = np.empty(len(a))
    for pair in range(len(a)):
        products[pair] = _row_dot(rows, a[pair], b[pair])
    return products


@kernel
def _shortlists(
    queries: _Rows, postings: _Rows, targets: int, budget: int, found: np.ndarray
) -> None:
    """Fill each row of `found` with the targets of the highest partial dot products with a query.

    postings: for each feature, the targets that have it. They are read in order, up to the budget.
    found: (queries, size), filled with -1.
    """
    sums = np.zeros(targets, np.float32)
    touched = np.empty(budget, np.int32)
    best = np.empty(found.shape[1], np.float32)
    for query in range(len(found)):
        count, left = 0, budget
        for i in range(queries.offsets[query], queries.offsets[query + 1]):
            start = postings.offsets[queries.columns[i]]
            end = min(postings.offsets[queries.columns[i] + 1], start + left)
            left -= end - start
            for j in range(start, end):
                target = postings.columns[j]
                if sums[target] == 0:
                    touched[count] = target
                    count += 1
                sums[target] += queries.values[i] * postings.values[j]
        best[:] = 0
        for target in touched[:count]:  # insertion into a sorted list, which few targets enter
            total, place = sums[target], len(best) - 1
            sums[target] = 0
            if total > best[place]:
                while place > 0 and total > best[place - 1]:
                    best[place], found[query, place] = best[place - 1], found[query, place - 1]
                    place -= 1
                best[place], found[query, place] = total, target


class SparseIndex:
    """Sparse vectors of texts, to compare and to search."""

    def __init__(self, vectors: sparse.csr_array) -> None:
        """vectors: (texts, features), with no negative entry."""
        # The rarest features are numbered first, so that a search reads their short lists first.
        by_rarity = np.argsort(
            np.bincount(vectors.indices, minlength=vectors.shape[1]), kind="stable"
        )
        self.vectors = vectors[:, by_rarity]
        self._rows = _Rows.of(self.vectors)

    def dots(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) dot products of the texts a[i] and b[i]."""
        return _row_dots(self._rows, a, b)

    def nearest(self, queries: np.ndarray, targets: np.ndarray, k: int) -> np.ndarray:
        """Return (queries, k) of the target texts, by falling dot product; -1 if there are no more.

        The time for one query does not grow with the number of targets.
        """
        # Only the targets' features, so that a few targets cost little however many features exist.
        among = self.vectors[targets]
        features, columns = np.unique(among.indices, return_inverse=True)
        shape = (len(targets), len(features))
        postings = _Rows.of(sparse.csr_array((among.data, columns, among.indptr), shape).T.tocsr())

        def search(start: int) -> np.ndarray:
            batch = queries[start : start + _QUERIES]
            asked = _Rows.of(_over(self.vectors[batch], features))
            found = np.full((len(batch), _SHORTLIST * k), -1)
            _shortlists(asked, postings, len(targets), _POSTINGS, found)
            owners, places = np.nonzero(found >= 0)
            products = np.full(found.shape, -np.inf)
            products[owners, places] = self.dots(batch[owners], targets[found[owners, places]])
            found = np.take_along_axis(found, top_k(products, k)[1], axis=1)
            return np.where(found >= 0, targets[found], -1)

        return np.vstack(thread_map(search, range(0, len(queries), _QUERIES)))


def _over(matrix: sparse.csr_array, columns: np.ndarray) -> sparse.csr_array:
    """Return matrix[:, columns] for sorted columns, in time that does not grow with its width."""
    places = np.searchsorted(columns, matrix.indices)
    is_kept = np.append(columns, -1)[places] == matrix.indices
    offsets = np.concatenate([[0], np.cumsum(is_kept)])[matrix.indptr]
    shape = (matrix.shape[0], len(columns))
    return sparse.csr_array((matrix.data[is_kept], places[is_kept], offsets), shape)
