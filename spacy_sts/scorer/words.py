"""The distinct words of a batch, as the default scorer's features need them."""

from typing import NamedTuple

import numpy as np

# Bits of `Words.flags`. A model's lexicon lists the words of each class.
CLASSES = ("negation", "function", "determiner", "conjunction", "passive", "agent")
NEGATION, FUNCTION, DETERMINER, CONJUNCTION, PASSIVE, AGENT, NUMBER, UNKNOWN = (
    1 << bit for bit in range(8)
)


class Words(NamedTuple):
    vectors: np.ndarray  # (words, dimensions) float32, of unit length
    weights: np.ndarray  # how much each word says
    flags: np.ndarray
    names: np.ndarray  # how much each is a proper name, 0 to 1
    frequencies: np.ndarray  # on a logarithmic scale, from 0 to about 1
    values: np.ndarray  # a number's value, or NaN
    spellings: np.ndarray  # a 64-bit set of each word's letter pairs
    stems: np.ndarray  # equal for forms of one word; -1 if unknown
    parts: np.ndarray  # (words, 3): how much each is a noun, a verb and an adjective
    families: np.ndarray  # (words, 2): its main sense's parent and its broad field; -1 if unknown
    # Sorted pairs of stems, each as (first << 32 | second).
    synonyms: np.ndarray
    antonyms: np.ndarray
    hypernyms: np.ndarray  # the first is a kind of the second
