"""Substitutes: the words that could stand in a token's place, whichever model proposes them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from ..arrays.terms import Terms

# The paper's setting: 100 draws with replacement from each position's 100 likeliest substitutes.
TOP = DRAWS = 100
_SENTENCE_ENDS = frozenset(".!?。！？")


class Substitutes(NamedTuple):
    """The likeliest substitutes at each of some positions."""

    words: Sequence[str]
    ids: np.ndarray  # (positions, up to TOP), into `words`, the likeliest first
    probabilities: np.ndarray  # each row sums to 1

    @classmethod
    def from_logits(
        cls, words: Sequence[str], ids: np.ndarray, logits: np.ndarray
    ) -> "Substitutes":
        """Renormalise (positions, top) natural logarithms, which fall along each row."""
        odds = np.exp(logits - logits[:, :1])
        return cls(words, ids, odds / odds.sum(axis=1, keepdims=True))

    def draw(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Draw (positions, count) ids, with replacement."""
        chances = self.probabilities.astype(np.float64)
        times = rng.multinomial(count, chances / chances.sum(axis=1, keepdims=True))
        return np.repeat(self.ids.reshape(-1), times.reshape(-1)).reshape(len(self.ids), count)


class Source(Protocol):
    """A language model that proposes substitutes."""

    def substitutes(self, tokens: Terms, positions: np.ndarray) -> Substitutes:
        """Find the likeliest substitutes for the tokens at these positions, which ascend."""


def sentence_starts(tokens: Terms) -> np.ndarray:
    """Mark the tokens that begin a sentence.

    Only punctuation decides, so that a corpus and the texts scored later are cut alike.
    """
    ends = np.array([string in _SENTENCE_ENDS for string in tokens.strings], bool)[tokens.ids]
    starts = np.roll(ends, 1) & ~ends
    starts[tokens.offsets[tokens.offsets < len(starts)]] = True
    return starts
