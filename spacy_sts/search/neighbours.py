"""Nearest neighbours by cosine: exact for a small collection, and faiss's inverted file beyond."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from ..arrays.dense import dots
from ..arrays.threads import thread_count, thread_map
from ..errors import import_extra
from .growing import Growing

MOST_EXACT = 30_000
_QUERIES = 64
_BLOCK = 10_000


@contextmanager
def _faiss() -> Iterator[Any]:
    """faiss on the calling thread alone. Its own threads would not survive a fork."""
    faiss = import_extra("faiss", "search")
    threads = faiss.omp_get_max_threads()
    faiss.omp_set_num_threads(1)
    try:
        yield faiss
    finally:
        faiss.omp_set_num_threads(threads)


def check_searchable(count: int) -> None:
    if count > MOST_EXACT:
        import_extra("faiss", "search")


def top(cosines: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """The k highest of each row in falling order, and their columns."""
    k = min(k, cosines.shape[1])
    columns = np.sort(np.argpartition(cosines, -k, axis=1)[:, -k:], axis=1)
    best = np.take_along_axis(cosines, columns, axis=1)
    order = np.argsort(-best, axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1), np.take_along_axis(columns, order, axis=1)


def centroids_for(vectors: np.ndarray, rows: np.ndarray) -> np.ndarray | None:
    """The cells of an inverted file, or None if so few rows are searched exactly."""
    if len(rows) <= MOST_EXACT:
        return None
    cells = round(2 * math.sqrt(len(rows)))
    sample = vectors[np.random.default_rng(0).permutation(rows)[: 40 * cells]]
    with _faiss() as faiss:
        means = faiss.Kmeans(
            vectors.shape[1], cells, niter=6, spherical=True, seed=0, min_points_per_centroid=1
        )
        means.train(sample.astype(np.float32))
    return means.centroids


class Neighbours:
    """Vectors are kept in 16 bits, and numbered in the order in which they were added.

    What is saved is our own arrays and not faiss's file, so no release of faiss orphans an index.
    """

    def __init__(self, dimensions: int, centroids: np.ndarray | None = None) -> None:
        self._vectors = Growing(np.empty((0, dimensions), np.float16))
        self._divide(centroids)

    def __len__(self) -> int:
        return len(self._vectors)

    def _divide(self, centroids: np.ndarray | None, cells: np.ndarray | None = None) -> None:
        dimensions = self._vectors.rows.shape[1]
        self._centroids, self._cells = centroids, Growing(np.empty(0, np.int32))
        self._exact = Growing(np.empty((0, dimensions), np.float32))
        if centroids is not None:
            with _faiss() as faiss:
                self._quantizer = faiss.IndexFlatIP(dimensions)
                self._quantizer.add(centroids)
                self._inverted = faiss.IndexIVFScalarQuantizer(
                    self._quantizer,
                    dimensions,
                    len(centroids),
                    faiss.ScalarQuantizer.QT_fp16,
                    faiss.METRIC_INNER_PRODUCT,
                    False,
                )
                self._inverted.is_trained = True
        self._file(self._vectors.rows, cells)

    def _file(self, vectors: np.ndarray, cells: np.ndarray | None = None) -> None:
        if self._centroids is None:
            self._exact.extend(vectors)
            return

        def nearest_cells(block: slice) -> np.ndarray:
            with _faiss():
                return self._quantizer.assign(vectors[block].astype(np.float32), 1).reshape(-1)

        size = min(_BLOCK, len(vectors) // thread_count() + 1)
        blocks = [slice(start, start + size) for start in range(0, len(vectors), size)]
        found = thread_map(nearest_cells, blocks) if cells is None else [cells[b] for b in blocks]
        with _faiss():
            tools = import_extra("faiss.contrib.ivf_tools", "search")
            for block, own in zip(blocks, found):
                wide = vectors[block].astype(np.float32)
                tools.add_preassigned(self._inverted, wide, own.astype(np.int64))
                self._cells.extend(own)

    def add(self, vectors: np.ndarray) -> None:
        rounded = vectors.astype(np.float16)
        self._vectors.extend(rounded)
        # Cells are drawn again whenever the collection has grown to four times what they suit.
        suited = 0 if self._centroids is None else (len(self._centroids) / 2) ** 2
        if len(self) > max(MOST_EXACT, 4 * suited):
            self._divide(centroids_for(self._vectors.rows, np.arange(len(self))))
        else:
            self._file(rounded)

    def search(self, queries: np.ndarray, k: int, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """(queries, up to k) cosines in falling order, and their rows; -1 where there are no more.

        reach: about how many vectors the inverted file compares with each query.
        """
        k = min(k, len(self))
        if k == 0 or len(queries) == 0:
            return np.zeros((len(queries), k), np.float32), np.zeros((len(queries), k), np.int64)

        def run(start: int) -> tuple[np.ndarray, np.ndarray]:
            block = queries[start : start + _QUERIES]
            if self._centroids is None:
                return top(dots(block, self._exact.rows), k)
            cells = len(self._centroids)
            probes = math.ceil(max(reach, 4 * k) / max(len(self) / cells, cells / 4))
            with _faiss() as faiss:
                return self._inverted.search(
                    block, k, params=faiss.SearchParametersIVF(nprobe=probes)
                )

        cosines, rows = zip(*thread_map(run, range(0, len(queries), _QUERIES)))
        return np.vstack(cosines), np.vstack(rows)

    def arrays(self) -> dict[str, np.ndarray]:
        if self._centroids is None:
            return {"vectors": self._vectors.rows}
        return {
            "vectors": self._vectors.rows,
            "centroids": self._centroids,
            "cells": self._cells.rows,
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "Neighbours":
        neighbours = cls(arrays["vectors"].shape[1])
        neighbours._vectors = Growing(arrays["vectors"])
        neighbours._divide(arrays.get("centroids"), arrays.get("cells"))
        return neighbours
