"""Texts as the default scorer has read them, ready to be compared in any pairs."""

from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

import numpy as np

from ..arrays.bags import Bags
from ..arrays.dense import unit
from ..arrays.kernels import kernel
from ..arrays.links import MAX_COSINES, check_linkable
from ..arrays.terms import Terms, canonical, string_keys
from ..arrays.threads import slices, thread_map
from .features.columns import ENCODER
from .features.pairs import Features, describe
from .features.sides import word_mass
from .table import WordTable
from .words import Words

R = TypeVar("R")

_BATCH_WORDS = 20_000


@kernel
def _sums(words: Words, bags: Bags) -> np.ndarray:
    sums = np.zeros((len(bags.offsets) - 1, words.vectors.shape[1]), np.float32)
    for text in range(len(sums)):
        for i in range(bags.offsets[text], bags.offsets[text + 1]):
            word = bags.items[i]
            mass = np.float32(word_mass(words.weights[word], bags.counts[i]))
            for d in range(sums.shape[1]):
                sums[text, d] += mass * words.vectors[word, d]
    return sums


class Batch:
    """terms: the texts as the table's words. encoded: an encoder's vector for each text, if any."""

    def __init__(self, table: WordTable, terms: Terms, encoded: np.ndarray | None = None) -> None:
        self.terms, self.encoded = terms, encoded
        self.words = table.look_up(terms.strings)
        self.lengths = np.diff(terms.offsets)

    @cached_property
    def signatures(self) -> np.ndarray:
        """Equal for texts with the same words in the same order."""
        return self.terms.signatures(string_keys(self.terms.strings)[self.terms.ids])

    @cached_property
    def _bags(self) -> Bags:
        return Bags.of(self.terms.ids, self.terms.offsets)

    def vectors(self) -> np.ndarray:
        """(texts, dimensions): each text's sum, of unit length; zero for a blank text."""
        return unit(_sums(self.words, self._bags))

    def features(self, a: np.ndarray, b: np.ndarray) -> Features:
        """Of the pairs (a[i], b[i]), each in its canonical order."""
        if (self.lengths[a] * self.lengths[b]).max() > MAX_COSINES:
            check_linkable(np.diff(self._bags.offsets), a, b)
        a, b = canonical(self.signatures, a, b)
        features = describe(self.words, self.terms.ids, self.terms.offsets, a, b)
        if self.encoded is not None:
            features.pairs[:, ENCODER] = np.einsum("ij,ij->i", self.encoded[a], self.encoded[b])
        return features

    def in_batches(self, use: Callable[[Features], R], a: np.ndarray, b: np.ndarray) -> list[R]:
        """`use` of each batch's features, on several threads."""
        self.signatures  # noqa: B018 (once, and not in each thread)
        batches = slices(self.lengths[a] + self.lengths[b] + 1, _BATCH_WORDS)
        return thread_map(lambda batch: use(self.features(a[batch], b[batch])), batches)
