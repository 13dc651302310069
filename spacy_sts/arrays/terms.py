"""Texts as runs of terms: what the mathematics gets in place of Docs."""

from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

# Kinds of term, from the least telling to the most.
BLANK, PUNCTUATION, STOP_WORD, CONTENT = range(4)


def term_kinds(strings: Sequence[str], stop_words: Collection[str] = ()) -> np.ndarray:
    def kind(string: str) -> int:
        if string.isalnum() or any(map(str.isalnum, string)):
            return STOP_WORD if string in stop_words else CONTENT
        return PUNCTUATION if string.strip() else BLANK

    return np.array([kind(string) for string in strings], np.int64)


def string_keys(strings: Sequence[str]) -> np.ndarray:
    """A 64-bit hash of each string, the same in every process."""
    digests = (blake2b(string.encode(), digest_size=8).digest() for string in strings)
    return np.frombuffer(b"".join(digests), "<u8")


def scramble(keys: np.ndarray) -> np.ndarray:
    """Hash 64-bit numbers, by SplitMix64's finalizer."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def hashed_vectors(strings: Sequence[str], dimensions: int) -> np.ndarray:
    """A fixed unit vector for each string, nearly at right angles to every other."""
    keys = string_keys(strings)[:, None] + np.arange(dimensions, dtype=np.uint64)
    return np.where(scramble(keys) & np.uint64(1), 1, -1) / np.sqrt(dimensions)


def spread(offsets: np.ndarray, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The token positions of the chosen texts, end to end, and the offsets of that new run."""
    lengths = offsets[texts + 1] - offsets[texts]
    starts = np.concatenate([[0], np.cumsum(lengths)])
    return np.arange(starts[-1]) + np.repeat(offsets[texts] - starts[:-1], lengths), starts


class Terms(NamedTuple):
    """Text i is `ids[offsets[i] : offsets[i + 1]]`, indices into `strings`."""

    strings: list[str]
    ids: np.ndarray
    offsets: np.ndarray
    heads: np.ndarray  # each token's head, as a position in `ids`; -1 if the text holds none

    @property
    def owners(self) -> np.ndarray:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def text_sums(self, values: np.ndarray) -> np.ndarray:
        """A value for each token, summed over each text."""
        totals = np.concatenate([np.zeros(1, values.dtype), np.cumsum(values)])
        return totals[self.offsets[1:]] - totals[self.offsets[:-1]]

    def select(self, keep: np.ndarray) -> "Terms":
        """Only the tokens for which `keep` is true."""
        places = np.concatenate([[0], np.cumsum(keep)])
        heads = np.where((self.heads >= 0) & keep[self.heads], places[self.heads], -1)
        return Terms(self.strings, self.ids[keep], places[self.offsets], heads[keep])

    def telling(self, kinds: np.ndarray, least: int) -> "Terms":
        return self.select(self.is_telling(kinds, least))

    def is_telling(self, kinds: np.ndarray, least: int) -> np.ndarray:
        """The tokens of kind `least` or above. A text with none keeps the best kind that it has.

        So "the the" and "?!" still equal themselves, and only blank texts come out empty.
        """
        token_kinds, owners = kinds[self.ids], self.owners
        best = np.full(len(self.offsets) - 1, PUNCTUATION)
        np.maximum.at(best, owners, token_kinds)
        return token_kinds >= np.minimum(best, least)[owners]

    def signatures(self, keys: np.ndarray) -> np.ndarray:
        """A hash of each text, which depends on nothing else. keys: a hash for each token."""
        positions = (np.arange(len(keys)) - self.offsets[self.owners]).astype(np.uint64)
        return self.text_sums(scramble(keys + positions))


def canonical(
    signatures: np.ndarray, a: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair in one fixed order, so that ties break alike for (a, b) and (b, a)."""
    swap = signatures[a] > signatures[b]
    return np.where(swap, b, a), np.where(swap, a, b)
