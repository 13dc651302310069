"""Texts as runs of terms, which the mathematics gets in place of Docs.

A term is a token after normalisation, such as its lemma in lower case. Many texts lie end to end
in flat arrays, and `offsets` says where each begins.
"""

from collections.abc import Collection, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

# The kinds of term, in order of how much they say about a text.
BLANK, PUNCTUATION, STOP_WORD, CONTENT = range(4)


def term_kinds(strings: Sequence[str], stop_words: Collection[str] = ()) -> np.ndarray:
    """Return the kind of each string. Any string with a letter or a digit is a word."""

    def kind(string: str) -> int:
        if string.isalnum() or any(map(str.isalnum, string)):
            return STOP_WORD if string in stop_words else CONTENT
        return PUNCTUATION if string.strip() else BLANK

    return np.array([kind(string) for string in strings], np.int64)


def string_keys(strings: Sequence[str]) -> np.ndarray:
    """Hash each string to 64 bits. Unlike Python's `hash`, this is the same in every process."""
    digests = (blake2b(string.encode(), digest_size=8).digest() for string in strings)
    return np.frombuffer(b"".join(digests), "<u8")


def scramble(keys: np.ndarray) -> np.ndarray:
    """Hash 64-bit numbers, by the finalizer of SplitMix64, whose constants these are."""
    keys = (keys ^ (keys >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    keys = (keys ^ (keys >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return keys ^ (keys >> np.uint64(31))


def hashed_vectors(strings: Sequence[str], dimensions: int) -> np.ndarray:
    """Give each string a fixed unit vector of random signs, nearly orthogonal to every other.

    Returns (strings, dimensions).
    """
    keys = string_keys(strings)[:, None] + np.arange(dimensions, dtype=np.uint64)
    signs = np.where(scramble(keys) & np.uint64(1), 1, -1)
    return signs / np.sqrt(dimensions)


def spread(offsets: np.ndarray, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """List the positions of all the tokens of some texts.

    offsets: (all texts + 1,), where each text begins. texts: (n,), the chosen ones.
    Returns their token positions end to end, and (n + 1,) offsets into those.
    """
    lengths = offsets[texts + 1] - offsets[texts]
    starts = np.concatenate([[0], np.cumsum(lengths)])
    shifts = np.repeat(offsets[texts] - starts[:-1], lengths)
    return np.arange(starts[-1]) + shifts, starts


class Terms(NamedTuple):
    """Many texts end to end. Text i is `ids[offsets[i] : offsets[i + 1]]`."""

    strings: list[str]  # the distinct terms
    ids: np.ndarray  # (tokens,) indices into `strings`
    offsets: np.ndarray  # (texts + 1,)
    heads: np.ndarray  # (tokens,) the position of each one's head; -1 if its text holds none

    @property
    def owners(self) -> np.ndarray:
        """(tokens,) the text that each token belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def text_sums(self, values: np.ndarray) -> np.ndarray:
        """Sum (tokens,) values over each text, to (texts,)."""
        totals = np.concatenate([np.zeros(1, values.dtype), np.cumsum(values)])
        return totals[self.offsets[1:]] - totals[self.offsets[:-1]]

    def select(self, keep: np.ndarray) -> "Terms":
        """Keep the tokens where `keep` is true. A token whose head is dropped has none."""
        new_positions = np.concatenate([[0], np.cumsum(keep)])
        has_head = (self.heads >= 0) & keep[self.heads]
        heads = np.where(has_head, new_positions[self.heads], -1)
        return Terms(self.strings, self.ids[keep], new_positions[self.offsets], heads[keep])

    def content_mask(self, stop_words: Collection[str]) -> np.ndarray:
        """Mark the content words: the tokens that are neither stop words nor punctuation.

        In a text with none, the stop words stand in, and failing those the punctuation. So
        "the the" and "?!" still equal themselves, and only blank texts come out empty.
        """
        kinds, owners = term_kinds(self.strings, stop_words)[self.ids], self.owners
        best_kinds = np.full(len(self.offsets) - 1, PUNCTUATION)
        np.maximum.at(best_kinds, owners, kinds)
        return kinds == best_kinds[owners]

    def content_words(self, stop_words: Collection[str]) -> "Terms":
        """Keep the tokens that `content_mask` marks."""
        return self.select(self.content_mask(stop_words))

    def signatures(self, keys: np.ndarray) -> np.ndarray:
        """Hash each text from its tokens and their order, whatever else is in the batch.

        keys: (tokens,) a hash of each token. Returns (texts,), with 0 for an empty text.
        """
        positions = (np.arange(len(keys)) - self.offsets[self.owners]).astype(np.uint64)
        return self.text_sums(scramble(keys + positions))


def canonical(
    signatures: np.ndarray, a: np.ndarray, b: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Order each pair of texts by signature, so that ties break alike for (a, b) and (b, a)."""
    swap = signatures[a] > signatures[b]
    return np.where(swap, b, a), np.where(swap, a, b)
