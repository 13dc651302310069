"""TF-IDF vectors of letter n-grams and word pairs, each known by a 64-bit hash."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from .terms import Terms, scramble, string_keys


class NgramCounts(NamedTuple):
    """How often each text has each n-gram."""

    matrix: sparse.csr_array  # (texts, n-grams) float32
    keys: np.ndarray  # (n-grams,) hashes, in rising order

    @classmethod
    def of(cls, owners: np.ndarray, keys: np.ndarray, texts: int) -> "NgramCounts":
        """Count occurrences. The i-th is of the n-gram keys[i], in the text owners[i]."""
        distinct, columns = np.unique(keys, return_inverse=True)
        return cls(_count(owners, columns, (texts, len(distinct))), distinct)

    @property
    def document_frequencies(self) -> np.ndarray:
        """(n-grams,) the number of texts that have each."""
        return np.bincount(self.matrix.indices, minlength=len(self.keys))

    @property
    def idf(self) -> np.ndarray:
        """(n-grams,) smoothed inverse document frequencies: 1 + ln((1 + texts) / (1 + df))."""
        ratios = (1 + self.matrix.shape[0]) / (1 + self.document_frequencies)
        return (1 + np.log(ratios)).astype(np.float32)

    def over(self, keys: np.ndarray) -> sparse.csr_array:
        """Return the (texts, len(keys)) counts of these n-grams. keys: in rising order."""
        columns = np.searchsorted(keys, self.keys)
        known = np.flatnonzero(columns < len(keys))
        known = known[keys[columns[known]] == self.keys[known]]
        return self.matrix @ _count(known, columns[known], (len(self.keys), len(keys)))


def _count(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    cells = (rows.astype(np.int32), columns.astype(np.int32))
    return sparse.csr_array((np.ones(len(rows), np.float32), cells), shape=shape)


def letter_ngrams(texts: Terms, sizes: Sequence[int]) -> NgramCounts:
    """Count the letter n-grams of the texts' words. A space marks each end of a word."""
    padded = [f" {word} " for word in texts.strings]
    encoded = "".join(padded).encode("utf-32-le", "surrogatepass")
    letters = np.frombuffer(encoded, np.uint32).astype(np.uint64)
    word_at = np.repeat(np.arange(len(padded)), [len(word) for word in padded])
    # hashes[i] stands for the `size` letters from position i on, and grows by a letter each step.
    hashes = np.zeros(len(letters), np.uint64)
    words, keys = [], []
    for size in range(1, max(sizes) + 1):
        last_letters = letters[size - 1 :]
        count = len(last_letters)
        hashes = scramble(hashes[:count] + last_letters)
        if size in sizes:
            in_one_word = word_at[:count] == word_at[size - 1 :]
            words.append(word_at[:count][in_one_word])
            keys.append(hashes[in_one_word])
    by_word = NgramCounts.of(np.concatenate(words), np.concatenate(keys), len(padded))
    word_counts = _count(texts.owners, texts.ids, (len(texts.offsets) - 1, len(padded)))
    return NgramCounts(word_counts @ by_word.matrix, by_word.keys)


def word_pairs(texts: Terms) -> NgramCounts:
    """Count pairs of adjacent words. A text's first word also pairs with its start, and so on."""
    count = len(texts.offsets) - 1
    words = string_keys(texts.strings)[texts.ids]
    firsts = np.insert(words, texts.offsets[:-1], 0)
    seconds = np.insert(words, texts.offsets[1:], 0)
    owners = np.repeat(np.arange(count), np.diff(texts.offsets) + 1)
    return NgramCounts.of(owners, scramble(firsts) + seconds, count)


def tfidf(counts: sparse.csr_array, idf: np.ndarray) -> sparse.csr_array:
    """Weigh each count as (1 + ln count) * idf, and scale each row that has any to length 1."""
    vectors = counts.sorted_indices()
    weights = (1 + np.log(vectors.data)) * idf[vectors.indices]
    vectors.data = weights * weights
    lengths = np.sqrt(vectors.sum(axis=1))
    vectors.data = weights / np.repeat(lengths, np.diff(vectors.indptr))
    return vectors
