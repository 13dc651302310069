"""The dense word table: a vector for each frequent word and word piece, distilled from a teacher.

A vector's length is its word's weight, and a text's vector is the sum over its words.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from ..arrays.kernels import kernel
from ..arrays.terms import hashed_vectors, scramble
from ..storage.models import StoredModel
from ..storage.strings import unpack_strings
from .lexicon import Lexicon
from .wordpiece import MAX_WORD, split_word
from .words import NUMBER, UNKNOWN, Words

_SHORTEST_TYPO = 5
# A wrong or stray letter could be any of the alphabet, so each such slip is that much rarer than
# one that swaps, drops or doubles a letter.
_ALPHABET = 26


@kernel
def _compose(
    codes: np.ndarray, scales: np.ndarray, rows: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Sum each word's rows of the 8-bit table. Returns unit vectors and their former lengths."""
    vectors = np.zeros((len(ends), codes.shape[1]), np.float32)
    lengths = np.zeros(len(ends), np.float32)
    for word in range(len(ends)):
        vector = vectors[word]
        for row in rows[ends[word - 1] if word else 0 : ends[word]]:
            for d in range(len(vector)):
                vector[d] += scales[row] * codes[row, d]
        squares = np.float32(0)
        for d in range(len(vector)):
            squares += vector[d] * vector[d]
        lengths[word] = np.sqrt(squares)
        for d in range(len(vector)):
            vector[d] /= max(lengths[word], np.float32(1e-12))
    return vectors, lengths


def _spellings(words: Sequence[str]) -> np.ndarray:
    """Hash each pair of adjacent letters to one of 64 bits."""
    padded = [f" {word[:MAX_WORD]}" for word in words]
    letters = np.frombuffer(f"{''.join(padded)} ".encode("utf-32-le"), np.uint32).astype(np.uint64)
    bits = np.uint64(1) << (scramble(letters[:-1] << np.uint64(32) | letters[1:]) & np.uint64(63))
    return np.bitwise_or.reduceat(bits, np.cumsum([0, *map(len, padded)])[:-1])


def _value(word: str) -> float:
    try:
        return float(word[:30].replace(",", "."))
    except ValueError:
        return math.nan


class WordTable(StoredModel):
    """Arrays, with a row for each entry:

    codes, scales: the vector, in 8 bits.
    counts: how often the corpus has the word.
    names: how often it is capitalised within a sentence, 0 to 255.
    stems, parts, families: as in `Words`, as are the pairs of stems.
    """

    kind = "table"

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.meta["lexicon"])

    @cached_property
    def entries(self) -> list[str]:
        return unpack_strings("entries", self.arrays)

    @cached_property
    def rows(self) -> dict[str, int]:
        return dict(zip(self.entries, range(len(self.entries))))

    @property
    def dimensions(self) -> int:
        return self.arrays["codes"].shape[1]

    @property
    def vectors(self) -> np.ndarray:
        return self.arrays["codes"] * self.arrays["scales"][:, None]

    @cached_property
    def _frequencies(self) -> np.ndarray:
        counts = self.arrays["counts"]
        return (np.log1p(counts * 5e6 / max(counts.sum(), 1)) / 10).astype(np.float32)

    @cached_property
    def _spelt_like(self) -> dict[tuple[str, int], list[str]]:
        """Common words by first letter and by the length of a misspelling."""
        counts = self.arrays["counts"]
        groups = defaultdict(list)
        for row in np.flatnonzero(counts >= 5).tolist():
            word = self.entries[row]
            for length in range(len(word) - 1, len(word) + 2):
                groups[word[0], length].append(word)
        return dict(groups)

    def _corrected(self, word: str) -> int:
        """The row of the likeliest word that is one slip of the finger away, or -1."""
        if len(word) < _SHORTEST_TYPO or not word.isalpha():
            return -1
        candidates = self._spelt_like.get((word[0], len(word)), ())
        near = extract(word, candidates, scorer=OSA.distance, score_cutoff=1, limit=None)

        def likelihood(meant: str) -> float:
            stray = len(meant) <= len(word) and set(meant) != set(word)
            return self.arrays["counts"][self.rows[meant]] / (_ALPHABET if stray else 1)

        return self.rows[max((meant for meant, *_ in near), key=likelihood)] if near else -1

    def look_up(self, words: Sequence[str]) -> Words:
        """A word is an entry, a misspelt entry, a sum of pieces, or else a hashed vector."""
        arrays, rows = self.arrays, self.rows
        entry = np.array([rows.get(word, -1) for word in words], np.int64)
        parts = [[row] for row in entry.tolist()]
        for i in np.flatnonzero(entry < 0).tolist():
            entry[i] = self._corrected(words[i])
            parts[i] = [entry[i]] if entry[i] >= 0 else split_word(words[i], rows)
        flat = np.array([row for part in parts for row in part], np.int64)
        ends = np.cumsum([len(part) for part in parts], dtype=np.int64)
        vectors, weights = _compose(arrays["codes"], arrays["scales"], flat, ends)

        bare = np.flatnonzero(weights == 0)
        vectors[bare] = hashed_vectors([words[i] for i in bare.tolist()], vectors.shape[1])
        weights[bare] = 1  # the table is scaled so that this is a typical word's

        known = entry >= 0
        flags = np.array([self.lexicon.flags.get(word, 0) for word in words], np.int64)
        values = np.array([_value(w) if w[-1].isdigit() else math.nan for w in words], np.float64)
        number = np.isfinite(values)
        flags |= np.where(number, NUMBER, np.where(known, 0, UNKNOWN))
        return Words(
            vectors,
            weights,
            flags,
            np.where(known, arrays["names"][entry] / 255, 0).astype(np.float32),
            np.where(known, self._frequencies[entry], 0),
            values,
            _spellings(words),
            np.where(known, arrays["stems"][entry], -1).astype(np.int64),
            np.where(known[:, None], arrays["parts"][entry] / 255, 0).astype(np.float32),
            np.where(known[:, None], arrays["families"][entry], -1).astype(np.int64),
            arrays["synonyms"],
            arrays["antonyms"],
            arrays["hypernyms"],
        )
