"""The alignment of many pairs, as the kernels hold it. `pair` gives one pair as plain Python.

A text's types are its distinct words, and its tokens their occurrences. Both are record arrays,
since numba takes far longer to compile functions that pass many arrays.
"""

from typing import NamedTuple, TypeAlias

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ..words import NEGATION

CHANGED, KEPT, JOINED = range(3)


class AlignedWord(NamedTuple):
    """One occurrence of a word. `gaps` defines kept, gap, facing and enclosed."""

    word: int  # its row in `Words`
    classes: int  # that word's flags
    type: int  # its place among its text's types
    partner: int  # the position of its link in the other text, or -1
    cosine: float  # with its link
    state: int  # CHANGED, KEPT, or JOINED if the other text has it with other spaces
    gap_size: int  # the number of words in its gap that are not determiners
    enclosed: int
    # The positions in the other text that face it: one range from its left, one from its right.
    left_start: int
    left_end: int
    right_start: int
    right_end: int
    conflict: int  # an index in `conflicts.kinds.KINDS`
    transposed: int  # whether its phrase has changed places with another


_FIELDS = [(name, "f4" if name == "cosine" else "i8") for name in AlignedWord._fields]
TOKEN = np.dtype((np.record, np.dtype(_FIELDS, align=True)))
# A type's row in `Words`, the position of its first token, and its number of tokens.
TYPE = np.dtype((np.record, np.dtype([(n, "i8") for n in ("word", "first", "count")], align=True)))
# Those of one text.
Tokens: TypeAlias = np.ndarray
Types: TypeAlias = np.ndarray


class Alignment(NamedTuple):
    """Pair p has the texts 2p and 2p + 1. Text t has `tokens[offsets[t] : offsets[t + 1]]`."""

    tokens: Tokens
    offsets: np.ndarray
    types: Types  # those of a text start where its tokens do
    type_counts: np.ndarray
    cosines: np.ndarray  # the matrices that `cosines_of` gives, end to end
    cosine_offsets: np.ndarray


@allocating_subroutine
def tokens_of(alignment: Alignment, text: int) -> Tokens:
    return alignment.tokens[alignment.offsets[text] : alignment.offsets[text + 1]]


@allocating_subroutine
def types_of(alignment: Alignment, text: int) -> Types:
    start = alignment.offsets[text]
    return alignment.types[start : start + alignment.type_counts[text]]


@allocating_subroutine
def cosines_of(alignment: Alignment, text: int) -> np.ndarray:
    """Return the cosines of a text's types (rows) with those of the other text of its pair."""
    start, end = alignment.cosine_offsets[text], alignment.cosine_offsets[text + 1]
    shape = alignment.type_counts[text], alignment.type_counts[text ^ 1]
    return alignment.cosines[start:end].reshape(shape)


@subroutine
def is_negated(tokens: Tokens, i: int) -> bool:
    """Whether one of the three words before token i is a negation."""
    found = 0
    for k in range(max(0, i - 3), i):
        found |= tokens[k].classes
    return found & NEGATION > 0
