"""Texts as the default scorer has read them, ready to be compared in any pairs."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from ..arrays.dense import unit
from ..arrays.kernels import batch_of_work, kernel, run, subroutine
from ..arrays.terms import Terms
from .gathering import hash_texts
from .policy.vocabulary import may_be_idle
from .table import WordTable

WORD_SECONDS = 0.003  # what the interpreter takes to read, compare and score one word


@subroutine
def word_mass(weight: float, count: int) -> float:
    """Weigh a word that occurs `count` times. Repeats add less, or a long text would be all "the"."""
    return weight if count == 1 else weight * (1 + np.log(count))


@kernel
def _sum_texts(
    vectors: np.ndarray, weights: np.ndarray, ids: np.ndarray, offsets: np.ndarray, sums: np.ndarray
) -> None:
    """Fill the (texts, dimensions) sums of each text's words, each weighted by its mass."""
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


class Batch:
    """Texts as the words of a table. encoded: an encoder's vector for each text, if any.

    `lengths` counts each text's words. `signatures` are equal for the same words in the same order.
    """

    def __init__(
        self, table: WordTable, texts: Sequence[str], encoded: np.ndarray | None = None
    ) -> None:
        self._fill(table, texts, table.lexicon.split(texts), encoded)

    @classmethod
    def of_words(cls, table: WordTable, texts: Sequence[Sequence[str]]) -> "Batch":
        """Take texts that are lists of the table's words already."""
        batch, strings = cls.__new__(cls), list(dict.fromkeys(chain.from_iterable(texts)))
        rows = dict(zip(strings, range(len(strings))))
        ids = np.array([rows[word] for words in texts for word in words], np.int64)
        terms = Terms(strings, ids, np.cumsum([0, *map(len, texts)]), np.full(len(ids), -1))
        batch._fill(table, [" ".join(words) for words in texts], terms, None)
        return batch

    def _fill(
        self, table: WordTable, texts: Sequence[str], terms: Terms, encoded: np.ndarray | None
    ) -> None:
        self.table, self.texts, self.terms, self.encoded = table, texts, terms, encoded
        self.relations = table.relations
        self.lengths = terms.offsets[1:] - terms.offsets[:-1]
        self.signatures = np.zeros(len(texts), np.uint64)
        with batch_of_work(len(terms.ids) * WORD_SECONDS):
            self.words = table.look_up(terms.strings)
            hash_texts(self.words.keys, terms.ids, terms.offsets, self.signatures)

    @cached_property
    def courteous(self) -> np.ndarray:
        """For each distinct word, whether it can be a part of a greeting or a thank-you."""
        return may_be_idle(self.table, self.terms.strings)

    def vectors(self) -> np.ndarray:
        """Return (texts, dimensions): each text's sum, of unit length; zero for a blank text."""
        words, terms = self.words, self.terms
        sums = np.zeros((len(self.texts), words.vectors.shape[1]), np.float32)
        seconds = len(terms.ids) * WORD_SECONDS
        run(
            _sum_texts,
            words.vectors,
            words.weights,
            terms.ids,
            terms.offsets,
            sums,
            seconds=seconds,
        )
        return unit(sums)

    def canonical(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the pairs end to end, each ordered by signature, so that (a, b) equals (b, a)."""
        is_turned = self.signatures[a] > self.signatures[b]
        texts = np.empty(2 * len(a), np.int64)
        texts[::2] = np.where(is_turned, b, a)
        texts[1::2] = a + b - texts[::2]
        return texts
