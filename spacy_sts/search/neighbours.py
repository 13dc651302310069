"""Nearest neighbours by cosine: exact for a small collection, and faiss's inverted file beyond."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays.dense import dots, unit
from ..arrays.ranking import top_k
from ..arrays.threads import thread_count, thread_map
from ..errors import InputError, import_extra
from .growing import Growing

MAX_TEXTS = 5_000_000
# Up to this many vectors, comparing a query with all costs less than scoring its candidates.
MOST_EXACT = 30_000
# Queries that share one pass over the vectors. So many stay in the processor's cache.
_QUERIES = 64
# Vectors that are widened to 32 bits at one time. Filing them takes under a second.
_BLOCK = 4096
# faiss advises about 40 training vectors for each cell of k-means.
_SAMPLE_PER_CELL, _ITERATIONS = 40, 6


@contextmanager
def _faiss() -> Iterator[Any]:
    """Use faiss on the calling thread alone. Its own threads would not survive a fork."""
    faiss = import_extra("faiss", "search")
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield faiss
    finally:
        faiss.omp_set_num_threads(threads)


def check_searchable(count: int) -> None:
    """Refuse, before any long work, a collection that is too large or that needs a missing faiss."""
    if count > MAX_TEXTS:
        raise InputError(f"A collection holds {MAX_TEXTS:,} texts at most. Split it into several.")
    if count > MOST_EXACT:
        import_extra("faiss", "search")


def _blocks(count: int) -> list[slice]:
    size = min(_BLOCK, count // thread_count() + 1)
    return [slice(start, start + size) for start in range(0, count, size)]


def _nearest_cells(vectors: np.ndarray, centroids: np.ndarray) -> np.ndarray:
    """Return the (vectors,) positions of their nearest centroids."""

    def nearest(block: slice) -> np.ndarray:
        with _faiss() as faiss:
            queries = vectors[block].astype(np.float32)
            return faiss.knn(queries, centroids, 1, faiss.METRIC_INNER_PRODUCT)[1][:, 0]

    return np.concatenate([np.zeros(0, np.int64), *thread_map(nearest, _blocks(len(vectors)))])


def _centroids(vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Return 2 * sqrt(len(rows)) centroids by spherical k-means. faiss's own is deaf to Ctrl-C."""
    count = round(2 * math.sqrt(len(rows)))
    chosen = np.random.default_rng(0).permutation(rows)[: _SAMPLE_PER_CELL * count]
    sample = vectors[chosen].astype(np.float32)
    centroids, members = sample[:count], np.arange(len(sample))
    for _ in range(_ITERATIONS):
        entries = np.ones(len(sample), np.float32), (_nearest_cells(sample, centroids), members)
        sums = sparse.csr_array(entries, shape=(count, len(sample))) @ sample
        centroids = np.where(sums.any(axis=1, keepdims=True), unit(sums), centroids)
    return centroids


class _InvertedFile:
    """Vectors filed in the cell of their nearest centroid. A query visits only the nearest cells."""

    def __init__(self, centroids: np.ndarray) -> None:
        self.centroids = centroids
        self.cells = Growing(np.empty(0, np.int32))  # the cell of each vector
        count, dimensions = centroids.shape
        with _faiss() as faiss:
            self._quantizer = faiss.IndexFlatIP(dimensions)
            self._quantizer.add(centroids)
            self._index = faiss.IndexIVFScalarQuantizer(
                self._quantizer,
                dimensions,
                count,
                faiss.ScalarQuantizer.QT_fp16,
                faiss.METRIC_INNER_PRODUCT,
                False,  # store the vectors, not their residuals
            )
            self._index.is_trained = True

    @property
    def capacity(self) -> int:
        """Four times the number of vectors that these cells were drawn for."""
        return len(self.centroids) ** 2

    def add(self, vectors: np.ndarray, cells: np.ndarray | None = None) -> None:
        """File vectors. cells: where they belong, if that is known."""
        cells = _nearest_cells(vectors, self.centroids) if cells is None else cells
        with _faiss():
            tools = import_extra("faiss.contrib.ivf_tools", "search")
            for block in _blocks(len(vectors)):
                filed = vectors[block].astype(np.float32), cells[block].astype(np.int64)
                tools.add_preassigned(self._index, *filed)
                self.cells.extend(cells[block])

    def search(
        self, queries: np.ndarray, k: int, budget: float, allowed: np.ndarray | None
    ) -> np.ndarray:
        """Return each query's k nearest rows among about `budget` allowed ones, or else -1."""
        cells = len(self.centroids)
        # A file that is still being filled is searched as it will be when it is full.
        cell_size = max(len(self.cells) / cells, cells / 4)
        with _faiss() as faiss:
            options = {}
            if allowed is not None:
                cell_size *= np.count_nonzero(allowed) / len(allowed)
                bitmap = np.packbits(allowed, bitorder="little")
                options["sel"] = faiss.IDSelectorBitmap(len(bitmap), faiss.swig_ptr(bitmap))
            probes = math.ceil(max(budget, 4 * k) / cell_size)
            parameters = faiss.SearchParametersIVF(nprobe=probes, **options)
            return self._index.search(queries, k, params=parameters)[1]


class Neighbours:
    """Vectors that can be searched. They are kept in 16 bits, and numbered in order from 0.

    What is saved is our own arrays and not faiss's file, so no release of faiss orphans an index.
    """

    def __init__(self, centroids: np.ndarray | None = None, *, exact: bool = False) -> None:
        """centroids: of an inverted file. exact: never make one, however many vectors come."""
        self._exact = exact
        self._vectors = Growing(np.empty((0, 0), np.float16))
        self._float32 = Growing(np.empty((0, 0), np.float32))  # the same, until there is a file
        self._file = None if centroids is None else _InvertedFile(centroids)

    @classmethod
    def suited_to(cls, vectors: np.ndarray, rows: np.ndarray) -> "Neighbours":
        """Return an empty one whose cells, if it needs any, are drawn for these rows."""
        return cls(_centroids(vectors, rows) if len(rows) > MOST_EXACT else None)

    def __len__(self) -> int:
        return len(self._vectors)

    def would_cluster(self, more: int) -> bool:
        """Whether adding so many vectors would draw the cells of an inverted file, or new ones."""
        capacity = max(MOST_EXACT, self._file.capacity if self._file else 0)
        return not self._exact and len(self) + more > capacity

    def add(self, vectors: np.ndarray) -> None:
        """Append (N, dimensions) unit vectors."""
        rounded = vectors.astype(np.float16, copy=False)
        if self.would_cluster(len(rounded)):
            # Built aside, so that an interrupt leaves the vectors as they were.
            vectors = np.vstack([self._vectors.rows, rounded]) if len(self) else rounded
            file = _InvertedFile(_centroids(vectors, np.arange(len(vectors))))
            file.add(vectors)
            self._vectors, self._file = Growing(vectors), file
            self._float32 = Growing(np.empty((0, 0), np.float32))
            return
        if self._file:
            self._file.add(rounded)
        else:
            self._float32.extend(rounded)
        self._vectors.extend(rounded)

    def search(
        self, queries: np.ndarray, k: int, budget: float, allowed: np.ndarray | None = None
    ) -> np.ndarray:
        """Return the (queries, up to k) nearest rows, nearest first; -1 where there are no more.

        budget: about how many vectors the inverted file compares with each query.
        allowed: (rows,) whether each may be returned. With it, no query falls short of k that can
            be had, and `MOST_EXACT` allowed rows or fewer are searched exactly.
        """
        count = len(self) if allowed is None else np.count_nonzero(allowed)
        k = min(k, int(count))
        if k == 0 or len(queries) == 0:
            return np.zeros((len(queries), k), np.int64)

        def search_block(start: int) -> np.ndarray:
            block = queries[start : start + _QUERIES]
            if self._file is None:
                cosines = dots(block, self._float32.rows)
                if allowed is not None:
                    cosines[:, ~allowed] = -np.inf
                return top_k(cosines, k)[1]
            if allowed is not None and count <= MOST_EXACT:
                return self._scan(block, k, np.flatnonzero(allowed))
            found = self._file.search(block, k, budget, allowed)
            # A filter may leave nothing in the cells that are near a query.
            if allowed is not None and (short := found[:, -1] < 0).any():
                found[short] = self._scan(block[short], k, np.flatnonzero(allowed))
            return found

        return np.vstack(thread_map(search_block, range(0, len(queries), _QUERIES)))

    def _scan(self, queries: np.ndarray, k: int, rows: np.ndarray) -> np.ndarray:
        """Return the k nearest of these rows, by comparing each query with all of them."""
        blocks = np.array_split(rows, math.ceil(len(rows) / _BLOCK))
        cosines = [dots(queries, self._vectors.rows[block].astype(np.float32)) for block in blocks]
        return rows[top_k(np.hstack(cosines), k)[1]]

    def arrays(self, rows: np.ndarray | slice = slice(None)) -> dict[str, np.ndarray]:
        """Return what `from_arrays` needs to hold these rows."""
        vectors = self._vectors.rows[rows]
        if self._file is None or len(vectors) <= MOST_EXACT:
            return {"vectors": vectors}
        cells = self._file.cells.rows[rows]
        return {"vectors": vectors, "centroids": self._file.centroids, "cells": cells}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Neighbours":
        """Rebuild what `arrays` describes, without clustering again."""
        neighbours = cls(arrays.get("centroids"))
        neighbours._vectors = Growing(arrays["vectors"])
        if neighbours._file:
            neighbours._file.add(arrays["vectors"], arrays["cells"])
        else:
            neighbours._float32.extend(arrays["vectors"])
        return neighbours
