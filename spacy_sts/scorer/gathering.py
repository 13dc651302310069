"""The kernels that copy a batch's words out of the table, and hash its words and texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays.dense import dot
from ..arrays.kernels import kernel, subroutine
from ..arrays.terms import scramble
from .words import Words

_LONGEST_SPELLING = 100  # letters past these do not count toward a word's bigrams


class Entries(NamedTuple):
    """A table's arrays that have a row for each entry."""

    frequencies: np.ndarray
    codes: np.ndarray
    scales: np.ndarray
    names: np.ndarray
    stems: np.ndarray
    parts: np.ndarray
    families: np.ndarray


@subroutine
def _mix(key: np.uint64) -> np.uint64:
    """Hash one number, as `terms.scramble` hashes many."""
    key = (key ^ (key >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    key = (key ^ (key >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return key ^ (key >> np.uint64(31))


@subroutine
def _bigram_bit(first: np.uint64, second: np.uint64) -> np.uint64:
    return np.uint64(1) << (_mix(first << np.uint64(32) | second) & np.uint64(63))


@subroutine
def _hash_spelling(letters: np.ndarray) -> tuple[np.uint64, np.uint64]:
    """Return a word's key, and the set of its bigrams, with a space before and after it."""
    space = np.uint64(32)
    key, bigrams, previous = np.uint64(0), np.uint64(0), space
    for i in range(len(letters)):
        letter = np.uint64(letters[i])
        key = _mix(key + letter)
        if i < _LONGEST_SPELLING:
            bigrams |= _bigram_bit(previous, letter)
            previous = letter
    return key, bigrams | _bigram_bit(previous, space)


def word_keys(words: Sequence[str]) -> np.ndarray:
    """Return the hashes that `Words.keys` has for these words."""
    keys = np.zeros(len(words), np.uint64)
    for i in range(max(map(len, words), default=0)):
        letters = np.array([ord(word[i : i + 1] or "\0") for word in words], np.uint64)
        keys = np.where(letters > 0, scramble(keys + letters), keys)
    return keys


def gather(
    table: Entries, found: np.ndarray, pieces: np.ndarray, values: np.ndarray, letters: np.ndarray
) -> Words:
    """Build `Words`. A word with no pieces gets the weight 0.

    found: (6, words), each word's entry or -1, its numbers of pieces and of letters, and its flags,
    sense and listing. pieces, letters: those of all the words, end to end.
    """
    count, dimensions = len(values), table.codes.shape[1]
    floats = np.zeros((3, count), np.float32)
    hashes = np.zeros((2, count), np.uint64)
    words = Words(
        vectors=np.zeros((count, dimensions), np.float32),
        weights=floats[0],
        names=floats[1],
        frequencies=floats[2],
        stems=np.zeros(count, np.int64),
        parts=np.zeros((count, 3), np.float32),
        families=np.zeros((count, 2), np.int64),
        flags=found[3],
        senses=found[4],
        listings=found[5],
        values=values,
        keys=hashes[0],
        bigrams=hashes[1],
        letters=letters,
        starts=np.zeros(count + 1, np.int64),
    )
    _fill_words(table, found, pieces, words)
    return words


@kernel
def _fill_words(table: Entries, found: np.ndarray, pieces: np.ndarray, words: Words) -> None:
    count, dimensions = words.vectors.shape
    first_piece = 0
    for w in range(count):
        entry, vector = found[0, w], words.vectors[w]
        for piece in range(first_piece, first_piece + found[1, w]):
            codes, scale = table.codes[pieces[piece]], table.scales[pieces[piece]]
            for d in range(dimensions):
                vector[d] += scale * codes[d]
        first_piece += found[1, w]
        words.weights[w] = np.sqrt(dot(vector, vector))
        length = max(words.weights[w], np.float32(1e-12))
        for d in range(dimensions):
            vector[d] /= length

        words.starts[w + 1] = words.starts[w] + found[2, w]
        words.keys[w], words.bigrams[w] = _hash_spelling(
            words.letters[words.starts[w] : words.starts[w + 1]]
        )
        words.stems[w] = words.families[w, 0] = words.families[w, 1] = -1
        if entry >= 0:
            words.names[w] = table.names[entry] / 255
            words.frequencies[w] = table.frequencies[entry]
            words.stems[w] = table.stems[entry]
            for f in range(3):
                words.parts[w, f] = table.parts[entry, f] / 255
            for f in range(2):
                words.families[w, f] = table.families[entry, f]


@kernel
def hash_texts(
    keys: np.ndarray, ids: np.ndarray, offsets: np.ndarray, signatures: np.ndarray
) -> None:
    """Hash each text from its words and their order, into signatures that are 0 at first."""
    for text in range(len(signatures)):
        for i in range(offsets[text], offsets[text + 1]):
            signatures[text] = _mix(signatures[text] + keys[ids[i]])
