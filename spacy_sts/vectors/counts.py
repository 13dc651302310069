"""Co-occurrence counts, taken shard by shard and merged."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse

from ..arrays.kernels import kernel
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings

# Two partial sums are added once the older is at most this many times as large. So sums of like
# size are joined, as in a merge sort, and no cell is copied often.
_MERGE_RATIO = 4


@kernel
def _window_pairs(ids: np.ndarray, offsets: np.ndarray, window: int) -> np.ndarray:
    """List every two words of one text that stand at most `window` apart.

    Returns (2, pairs), with the lower id first.
    """
    pairs = np.empty((2, len(ids) * window), np.int32)
    n = 0
    for text in range(len(offsets) - 1):
        end = offsets[text + 1]
        for i in range(offsets[text], end):
            for j in range(i + 1, min(i + window + 1, end)):
                if ids[i] >= 0 and ids[j] >= 0:
                    pairs[0, n] = min(ids[i], ids[j])
                    pairs[1, n] = max(ids[i], ids[j])
                    n += 1
    return pairs[:, :n]


class Counts(StoredModel):
    """How often two words share a window. Each pair is held once, in the upper triangle.

    The counts of a whole corpus also say in `meta` how it was read, as its space does.
    """

    kind = "counts"

    @classmethod
    def take(
        cls, words: Sequence[str], ids: np.ndarray, offsets: np.ndarray, window: int, tokens: int
    ) -> "Counts":
        """Count a shard. Text i is `ids[offsets[i] : offsets[i + 1]]`, indices into `words`.

        An id of -1 takes up a place in the window and is not counted.
        """
        rows, columns = _window_pairs(ids, offsets, window)
        ones = np.ones(len(rows), np.uint32)
        upper = sparse.csr_array((ones, (rows, columns)), shape=(len(words), len(words)))
        return cls._of(words, upper, tokens)

    @classmethod
    def _of(cls, words: Sequence[str], upper: sparse.csr_array, tokens: int) -> "Counts":
        arrays = {"indptr": upper.indptr, "indices": upper.indices, "data": upper.data}
        return cls({"tokens": tokens}, {**arrays, **pack_strings("words", words)})

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings("words", self.arrays)

    @property
    def upper(self) -> sparse.csr_array:
        """(words, words), with the count of a pair in the row of its lower id."""
        parts = (self.arrays["data"], self.arrays["indices"], self.arrays["indptr"])
        size = len(self.arrays["indptr"]) - 1
        return sparse.csr_array(parts, shape=(size, size))

    @classmethod
    def merge(cls, shards: Iterable["Counts"]) -> "Counts":
        """Sum the shards, over the union of their words."""
        index: dict[str, int] = {}
        sums: list[sparse.csr_array] = []
        tokens = 0

        def join_last_two() -> None:
            last, before = sums.pop(), sums.pop()
            before.resize(last.shape)
            sums.append(before + last)

        for shard in shards:
            ids = np.array([index.setdefault(word, len(index)) for word in shard.words], np.int32)
            cells = shard.upper.tocoo()
            a, b = ids[cells.row], ids[cells.col]
            upper_places = (np.minimum(a, b), np.maximum(a, b))
            sums.append(sparse.csr_array((cells.data, upper_places), shape=(len(index),) * 2))
            tokens += shard.meta["tokens"]
            while len(sums) > 1 and sums[-2].nnz <= _MERGE_RATIO * sums[-1].nnz:
                join_last_two()
        while len(sums) > 1:
            join_last_two()
        return cls._of(list(index), sums[0], tokens)
