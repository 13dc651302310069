"""The numbers and codes in texts, which tell apart notices that were written from one template.

A vector says little of one order number among thirty words. So among thousands of such notices, a
text's duplicate need not be among its nearest neighbours, and those neighbours are all near misses.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from ..arrays.terms import Terms, string_keys

# A value that more texts have is too common to point to a duplicate. This bounds a text's pairs.
_MOST_SHARING = 16
_BATCH = 10_000


class Values:
    """Each text's set of words that hold a digit."""

    def __init__(self, words: Terms) -> None:
        is_value = np.array([any(map(str.isdigit, word)) for word in words.strings], bool)
        values = words.select(is_value[words.ids])
        shape = (len(words.offsets) - 1, len(words.strings))
        self._has = sparse.csr_array(
            (np.ones(len(values.ids), bool), (values.owners, values.ids)), shape=shape
        )
        distinct = values._replace(ids=self._has.indices, offsets=self._has.indptr)
        # A hash of each text's set, which is 0 for an empty one.
        self._signatures = distinct.text_sums(string_keys(words.strings)[distinct.ids])

    def differ(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return whether the texts a[i] and b[i] both have values, and not the same ones."""
        first, second = self._signatures[a], self._signatures[b]
        return (first != second) & (first != 0) & (second != 0)

    def sharing_pairs(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Yield, in batches, the pairs (a, b) with a > b that share a rare value or set of values."""
        count = len(self._signatures)
        rows = np.flatnonzero(self._signatures)
        sets = np.unique(self._signatures[rows], return_inverse=True)[1]
        has_set = sparse.csr_array((np.ones(len(rows), bool), (rows, sets)), shape=(count, count))
        keys = sparse.hstack([self._has, has_set], format="csr")
        frequencies = np.bincount(keys.indices, minlength=keys.shape[1])
        rare = keys[:, np.flatnonzero((frequencies > 1) & (frequencies <= _MOST_SHARING))]
        texts_with = rare.T.tocsr()
        for start in range(0, count, _BATCH):
            a, b = (rare[start : start + _BATCH] @ texts_with).nonzero()
            a, b = a.astype(np.int64) + start, b.astype(np.int64)
            yield a[a > b], b[a > b]
