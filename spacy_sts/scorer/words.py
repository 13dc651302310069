"""The distinct words of a batch, as the kernels need them."""

from typing import NamedTuple

import numpy as np

# Bits of `Words.flags`, for the classes that `languages.rules` describes. A table stores these.
STORED_CLASSES = ("negation", "function", "determiner", "conjunction", "passive", "agent")
NEGATION, FUNCTION, DETERMINER, CONJUNCTION, PASSIVE, AGENT = (1 << bit for bit in range(6))
# These come from the language's rules.
LISTED_CLASSES = ("implied_negation", "support_verbs", "symmetric", "prepositions")
IMPLIED_NEGATION, SUPPORT_VERB, SYMMETRIC, PREPOSITION = (1 << bit for bit in range(6, 10))
# These have a value.
NUMBER = 1 << 10
QUANTITY = 1 << 11  # an ordinal, or a word such as "twice"
TIME = 1 << 12
DATE = 1 << 13  # a month or a day of the week
# These have a sense. Two words with one sense mean the same, as "mile" and "miles" do.
UNIT, MODAL, PRONOUN = (1 << bit for bit in range(14, 17))
DUTY, ADVICE, PERMISSION, FUTURE = range(1, 5)  # the senses of modals
# These are told by their spelling, or by the table.
CODE = 1 << 17  # letters with digits, an address, an option or a Roman numeral
LETTER = 1 << 18
OPERATOR = 1 << 19
UNKNOWN = 1 << 20  # it has no entry, nor is it a misspelling of one
LOOKALIKE = 1 << 21  # a rare word that looks like a misspelling, and is none


class Relations(NamedTuple):
    """How pairs of words relate. A pair of stems is one number: first << 32 | second."""

    synonyms: np.ndarray  # sorted pairs of stems
    antonyms: np.ndarray
    hypernyms: np.ndarray  # the first is a kind of the second
    swaps: np.ndarray  # those that an entailment model has judged
    verdicts: np.ndarray  # (swaps, 2), 0 to 255: how likely a swap keeps or reverses the meaning
    opposites: np.ndarray  # (listed, listed) booleans, by `Words.listings`
    idle_negations: np.ndarray  # the same, for two words in a row
    opposite_prefixes: np.ndarray  # see `classes.prefix_key`


class Words(NamedTuple):
    """Each array has a row for each word."""

    vectors: np.ndarray  # (words, dimensions) float32, of unit length
    weights: np.ndarray  # how much each word says
    names: np.ndarray  # how much each is a proper name, 0 to 1
    frequencies: np.ndarray  # on a logarithmic scale, from 0 to about 1
    stems: np.ndarray  # equal for forms of one word; -1 if unknown
    parts: np.ndarray  # (words, 3): how much each is a noun, a verb and an adjective
    families: np.ndarray  # (words, 2): its main sense's parent and its broad field; -1 if unknown
    flags: np.ndarray
    senses: np.ndarray  # 0 if it has none
    listings: np.ndarray  # its place among the words that the rules list in pairs, or 0
    values: np.ndarray  # NaN if it has none
    keys: np.ndarray  # a 64-bit hash of its spelling
    bigrams: np.ndarray  # a 64-bit set of its pairs of adjacent letters
    letters: np.ndarray  # code points: word w is letters[starts[w] : starts[w + 1]]
    starts: np.ndarray
