"""Comparing names, products and titles by their spelling: TF-IDF of letter n-grams."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays.kernels import kernel
from ..arrays.ranking import top_k
from ..arrays.terms import Terms
from ..arrays.tfidf import letter_ngrams, tfidf
from ..arrays.threads import thread_map

# Every word counts by its trigrams. A word with a digit, such as a model number, says most about
# which thing is meant, so it counts by longer n-grams too. Chosen on Abt-Buy's training pairs.
_WORD_SIZES, _CODE_SIZES = (3,), (3, 4, 5)
# Each text is looked up by its rarest n-grams, until this many entries of their lists are read.
_POSTINGS = 10_000
# So many rows for each one that is wanted have their whole cosine computed.
_SHORTLIST = 4
_QUERIES = 2048

# "KX-TG9343" is also written "KXTG9343", but "1.5" is not "15", nor "1/2" "12". So a short decimal or
# fraction at the start of a word is matched first, and becomes a word.
_INNER_MARK = re.compile(r"(?<![\w./-])(\d{1,3}[./]\d\d?)(?!\d)|(?<=\w)[-/.'’‐‑–](?=\w)")
_ACCENT = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")  # and what is invisible
# \w lacks the vowel signs of Indic scripts. The signs at the end are those of "C++" and "S24+".
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0dff]|(?<=\d)[./](?=\d))+(?:[+#]+(?!\w))?")


def spelling_words(text: str) -> list[str]:
    """Split a text into words, without letter case, accents or the marks inside a word."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    joined = _INNER_MARK.sub(lambda found: f"{found[1]} " if found[1] else "", text.casefold())
    return _WORD.findall(joined)


def spelling_vectors(texts: Sequence[str]) -> sparse.csr_array:
    """Return (texts, n-grams) unit vectors. An n-gram weighs more the fewer of these texts have it."""
    split = [spelling_words(text) for text in texts]
    index: dict[str, int] = {}
    ids = np.array([index.setdefault(word, len(index)) for own in split for word in own], np.int64)
    words = Terms(list(index), ids, np.cumsum([0, *map(len, split)]), np.full(len(ids), -1))
    is_code = np.array([any(map(str.isdigit, word)) for word in index], bool)
    parts = [
        letter_ngrams(words, _WORD_SIZES),
        letter_ngrams(words.select(is_code[ids]), _CODE_SIZES),
    ]
    counts = sparse.hstack([part.matrix for part in parts], format="csr")
    return tfidf(counts, np.concatenate([part.idf for part in parts]))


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

    postings: for each n-gram, the targets that have it. They are read in order, up to the budget.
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


class Spellings:
    """Sparse vectors of texts, to compare and to search."""

    def __init__(self, vectors: sparse.csr_array) -> None:
        """vectors: (texts, n-grams), with no negative entry."""
        # The rarest n-grams are numbered first, so that a search reads their short lists first.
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
        # Only the targets' n-grams, so that a few targets cost little however many n-grams exist.
        among = self.vectors[targets]
        ngrams, columns = np.unique(among.indices, return_inverse=True)
        shape = (len(targets), len(ngrams))
        postings = _Rows.of(sparse.csr_array((among.data, columns, among.indptr), shape).T.tocsr())

        def search(start: int) -> np.ndarray:
            batch = queries[start : start + _QUERIES]
            asked = _Rows.of(_over(self.vectors[batch], ngrams))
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
