"""Texts as the default scorer has read them, ready to be compared in any pairs."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from ..arrays.dense import STEP_SECONDS, unit
from ..arrays.kernels import kernel, run
from ..arrays.links import MAX_COSINES, check_linkable
from ..arrays.terms import Terms
from ..arrays.threads import slices, thread_map
from .features.columns import ENCODER
from .features.pairs import Features, describe
from .features.sides import word_mass
from .gathering import text_signatures
from .table import WordTable

R = TypeVar("R")

# The features of this many words fit in a processor's own cache.
_BATCH_WORDS = 5_000


@kernel
def _sums(
    vectors: np.ndarray, weights: np.ndarray, ids: np.ndarray, offsets: np.ndarray
) -> np.ndarray:
    """Return (texts, dimensions): the sum of each text's words, each weighted by its mass."""
    sums = np.zeros((len(offsets) - 1, vectors.shape[1]), np.float32)
    counts = np.zeros(len(weights), np.int64)
    for text in range(len(sums)):
        total, words = sums[text], ids[offsets[text] : offsets[text + 1]]
        for word in words:
            counts[word] += 1
        for word in words:
            if counts[word] > 0:
                mass = np.float32(word_mass(weights[word], int(counts[word])))
                counts[word] = 0
                for d in range(len(total)):
                    total[d] += mass * vectors[word, d]
    return sums


@kernel
def canonical_pairs(signatures: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the pairs end to end, each ordered by signature, so that (a, b) equals (b, a)."""
    texts = np.zeros(2 * len(a), np.int64)
    for pair in range(len(a)):
        is_turned = signatures[a[pair]] > signatures[b[pair]]
        texts[2 * pair + is_turned], texts[2 * pair + 1 - is_turned] = a[pair], b[pair]
    return texts


class Batch:
    """terms: the texts as the table's words. encoded: an encoder's vector for each text, if any.

    `lengths` counts each text's words. `signatures` are equal for the same words in the same order.
    """

    def __init__(self, table: WordTable, terms: Terms, encoded: np.ndarray | None = None) -> None:
        self.terms, self.encoded = terms, encoded
        self.words, self.relations = table.look_up(terms.strings), table.relations
        self._ids = np.ascontiguousarray(terms.ids, np.int64)
        self._offsets = np.ascontiguousarray(terms.offsets, np.int64)
        self.lengths = self._offsets[1:] - self._offsets[:-1]
        arguments = self.words.keys, self._ids, self._offsets
        self.signatures = run(
            text_signatures, *arguments, seconds=20 * len(self._ids) * STEP_SECONDS
        )

    @classmethod
    def of(
        cls, table: WordTable, texts: Sequence[str], encoded: np.ndarray | None = None
    ) -> "Batch":
        """Read strings with a table."""
        return cls(table, table.lexicon.split(texts), encoded)

    def vectors(self) -> np.ndarray:
        """Return (texts, dimensions): each text's sum, of unit length; zero for a blank text."""
        vectors, weights = self.words.vectors, self.words.weights
        seconds = len(self._ids) * vectors.shape[1] * STEP_SECONDS
        return unit(run(_sums, vectors, weights, self._ids, self._offsets, seconds=seconds))

    def features(self, a: np.ndarray, b: np.ndarray, by_context: bool = True) -> Features:
        """Return the features of the pairs (a[i], b[i]), each in its canonical order."""
        cosines = int(self.lengths[a] @ self.lengths[b])
        if cosines > MAX_COSINES:
            self._check_size(a, b)
        texts = run(canonical_pairs, self.signatures, a, b, seconds=10 * len(a) * STEP_SECONDS)
        # Besides its cosines, a pair of sentences takes about as many steps again.
        seconds = 2 * (cosines + 30 * len(a)) * self.words.vectors.shape[1] * STEP_SECONDS
        arguments = self.words, self.relations, self._ids, self._offsets, texts, by_context
        features = run(describe, *arguments, seconds=seconds)
        if self.encoded is not None:
            features.pairs[:, ENCODER] = np.einsum("ij,ij->i", self.encoded[a], self.encoded[b])
        return features

    def _check_size(self, a: np.ndarray, b: np.ndarray) -> None:
        types = np.zeros(len(self.lengths), np.int64)
        for text in np.union1d(a, b).tolist():
            types[text] = len(np.unique(self._ids[self._offsets[text] : self._offsets[text + 1]]))
        check_linkable(types, a, b)

    def in_batches(
        self, use: Callable[[Features], R], a: np.ndarray, b: np.ndarray, by_context: bool = True
    ) -> list[R]:
        """Return `use` of the features of each batch of pairs, computed on several threads."""
        if len(a) == 1:
            return [use(self.features(a, b, by_context))]
        batches = slices(self.lengths[a] + self.lengths[b] + 1, _BATCH_WORDS)
        return thread_map(lambda part: use(self.features(a[part], b[part], by_context)), batches)
