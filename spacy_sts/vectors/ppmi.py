"""Dinu and Thater's vector space: co-occurrence counts, weighted by positive PMI."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from .counts import Counts


class Space(StoredModel):
    """A symmetric sparse matrix: row w is `basic(w)`, and column d is the context word d.

    Words are ordered by falling count, then alphabetically.
    """

    kind = "space"

    @classmethod
    def from_counts(cls, counts: Counts, min_count: int, meta: Mapping[str, Any]) -> "Space":
        """Zero the counts under `min_count`, then take max(0, log(p(w, d) / (p(w) p(d))))."""
        upper = counts.upper
        # A word beside itself is seen from both sides, so the diagonal counts twice.
        often = np.flatnonzero(upper.data >= (min_count + 1) // 2)
        rows = np.searchsorted(upper.indptr, often, side="right") - 1
        kept = (upper.data[often].astype(np.float64), (rows, upper.indices[often]))
        half = sparse.csr_array(kept, shape=upper.shape)
        cells = (half + half.T).tocoo()
        cells.data[cells.data < min_count] = 0
        cells.eliminate_zeros()

        totals = cells.sum(axis=1)
        pmi = np.log(cells.data * totals.sum() / (totals[cells.row] * totals[cells.col]))
        positive = pmi > 0
        if not positive.any():
            raise InputError(
                f"The corpus is too small: no two words stand together {min_count} times and more "
                "often than by chance. Add text, or lower --min-count."
            )
        rows, columns = cells.row[positive], cells.col[positive]
        order = sorted(np.unique(rows).tolist(), key=lambda i: (-totals[i], counts.words[i]))
        rank = np.zeros(len(totals), np.int64)
        rank[order] = np.arange(len(order))
        matrix = sparse.csr_array((pmi[positive], (rank[rows], rank[columns])))
        arrays = {
            "indptr": matrix.indptr.astype(np.int64),
            "indices": matrix.indices.astype(np.uint32),
            "data": matrix.data.astype(np.float32),
            **pack_strings("words", [counts.words[i] for i in order]),
        }
        return cls({**meta, "min_count": min_count, "tokens": counts.meta["tokens"]}, arrays)

    def __len__(self) -> int:
        return len(self.arrays["indptr"]) - 1

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings("words", self.arrays)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(self.meta["stop_words"])

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """Each word's row, or -1 if it has none."""
        index = self._index
        return np.array([index.get(word, -1) for word in words], np.int64)

    @property
    def csr(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.arrays["indptr"], self.arrays["indices"], self.arrays["data"]

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of non-zero dimensions of each word."""
        return np.diff(self.arrays["indptr"])

    @cached_property
    def norms(self) -> np.ndarray:
        indptr, _, data = self.csr
        return np.sqrt(np.add.reduceat(np.square(data), indptr[:-1], dtype=np.float64))

    @cached_property
    def unknown_norm(self) -> float:
        """A long vector's length: most words of a text are common ones, and theirs are long."""
        return float(np.percentile(self.norms, 95))
