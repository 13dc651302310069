"""Dinu and Thater's vector space: co-occurrence counts, weighted by positive PMI."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..errors import InputError
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from .counts import Counts
from .settings import SpaceSettings

# Most words of a text are common ones, whose vectors are long. So an unknown word, which should
# weigh as much as they do, is as long as this percentile of the words' vectors.
_UNKNOWN_NORM_PERCENTILE = 95


def _frequent_cells(upper: sparse.csr_array, used: np.ndarray, min_count: int) -> sparse.coo_array:
    """Mirror the counts into a symmetric matrix, without those under `min_count`.

    used: (words,), false for the words whose counts are all left out.
    """
    # A word beside itself is seen from both sides, so mirroring doubles the diagonal. Cells that
    # would fall short even then go first, since they are most of a large corpus's.
    possible = np.flatnonzero(upper.data >= math.ceil(min_count / 2))
    rows = np.searchsorted(upper.indptr, possible, side="right") - 1
    values = upper.data[possible].astype(np.float64)
    half = sparse.csr_array((values, (rows, upper.indices[possible])), shape=upper.shape)
    cells = (half + half.T).tocoo()
    cells.data[(cells.data < min_count) | ~used[cells.row] | ~used[cells.col]] = 0
    cells.eliminate_zeros()
    return cells


def _uncut_totals(upper: sparse.csr_array, used: np.ndarray) -> np.ndarray:
    """Sum each used word's counts with all used words, however rare the pair."""
    weights = used.astype(np.float64)
    return (upper @ weights + weights @ upper) * weights


def _positive_pmi(cells: sparse.coo_array, totals: np.ndarray) -> sparse.coo_array:
    """Weight each count n(w, d) by max(0, log(n(w, d) N / (n(w) n(d)))).

    totals: (words,), the marginals n(w), whose sum is N.
    """
    pmi = np.log(cells.data * totals.sum() / (totals[cells.row] * totals[cells.col]))
    positive = pmi > 0
    places = (cells.row[positive], cells.col[positive])
    return sparse.coo_array((pmi[positive], places), shape=cells.shape)


def _by_frequency(
    ppmi: sparse.coo_array, totals: np.ndarray, words: Sequence[str]
) -> dict[str, np.ndarray]:
    """Drop the words with no cell, put the most frequent first, and return a space's arrays."""
    order = sorted(np.unique(ppmi.row).tolist(), key=lambda i: (-totals[i], words[i]))
    rank = np.zeros(len(totals), np.int64)
    rank[order] = np.arange(len(order))
    matrix = sparse.csr_array((ppmi.data, (rank[ppmi.row], rank[ppmi.col])))
    return {
        "indptr": matrix.indptr.astype(np.int64),
        "indices": matrix.indices.astype(np.uint32),
        "data": matrix.data.astype(np.float32),
        **pack_strings("words", [words[i] for i in order]),
    }


class Space(StoredModel):
    """A symmetric sparse matrix: row w is `basic(w)`, and column d is the context word d.

    Words are ordered by falling count, then alphabetically. A stop word that is a dimension has a
    row too, which contextualizing needs, but `rows` does not give it out.
    """

    kind = "space"
    version = 2

    @classmethod
    def from_counts(
        cls,
        counts: Counts,
        settings: SpaceSettings,
        meta: Mapping[str, Any],
        left_out: Collection[str] = (),
    ) -> "Space":
        """Set the rare counts to zero, and weight the rest by positive PMI.

        meta: has the `stop_words` that scoring drops. left_out: words to treat as never counted.
        """
        used = np.array([word not in left_out for word in counts.words], bool)
        cells = _frequent_cells(counts.upper, used, settings.min_count)
        before = settings.marginals == "before"
        totals = _uncut_totals(counts.upper, used) if before else cells.sum(axis=1)
        ppmi = _positive_pmi(cells, totals)
        if ppmi.nnz == 0:
            raise InputError(
                f"The corpus is too small: no two words stand together {settings.min_count} times "
                "and more often than by chance. Add text, or lower --min-count."
            )
        arrays = _by_frequency(ppmi, totals, counts.words)
        return cls({**meta, **settings._asdict(), "tokens": counts.meta["tokens"]}, arrays)

    def __contains__(self, word: object) -> bool:
        """Tell whether a word has a vector."""
        return word in self._index

    def __len__(self) -> int:
        return len(self.arrays["indptr"]) - 1

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings("words", self.arrays)

    @cached_property
    def settings(self) -> SpaceSettings:
        return SpaceSettings.of(self.meta)

    @cached_property
    def in_format_1(self) -> "Space":
        """These cells without the settings that format 1 lacks. Its mixtures know them so."""
        added = set(SpaceSettings._fields) - {"min_count"}
        meta = {name: value for name, value in self.meta.items() if name not in added}
        return Space(meta, self.arrays, version=1)

    @cached_property
    def stop_words(self) -> frozenset[str]:
        return frozenset(self.meta["stop_words"])

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words) if word not in self.stop_words}

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """Look up each word's row, or -1 if it has no vector."""
        index = self._index
        return np.array([index.get(word, -1) for word in words], np.int64)

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """Return the (words,) cosines of a dense vector to all basic vectors; 0 for stop words."""
        indptr, indices, data = self.csr
        dots = np.add.reduceat(data * vector[indices], indptr[:-1], dtype=np.float64)
        cosines = (dots / (self.norms * np.linalg.norm(vector))).clip(max=1)
        return np.where(self._has_vector, cosines, 0)

    @cached_property
    def _has_vector(self) -> np.ndarray:
        return self.rows(self.words) >= 0

    @property
    def csr(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        return self.arrays["indptr"], self.arrays["indices"], self.arrays["data"]

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of non-zero dimensions of each word."""
        return np.diff(self.arrays["indptr"])

    @cached_property
    def norms(self) -> np.ndarray:
        """The length of each word's vector."""
        indptr, _, data = self.csr
        return np.sqrt(np.add.reduceat(np.square(data), indptr[:-1], dtype=np.float64))

    @cached_property
    def inverse_norms(self) -> np.ndarray:
        return (1 / self.norms).astype(np.float32)

    @cached_property
    def unknown_norm(self) -> float:
        """The length of an unknown word's vector, along the dimension that it alone has."""
        return float(np.percentile(self.norms, _UNKNOWN_NORM_PERCENTILE))
