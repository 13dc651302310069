"""Who did what to whom, as far as word order tells without a parser.

A word's slot is the word before it, determiners aside. Two words have swapped roles when each
stands in the other's slot: "from Oslo to Lima" and "from Lima to Oslo".
"""

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ..alignment.tokens import Tokens
from ..words import AGENT, CONJUNCTION, DETERMINER, PASSIVE
from . import columns as col

_REACH = 12  # about the length of a clause
_SAME_WORD = 0.65  # a cosine above which two linked words can play one role


@allocating_subroutine
def find_slots(own: Tokens) -> np.ndarray:
    """Return the position of each word's slot, or -1. A passive gets those of its active form."""
    slots = np.zeros(len(own), np.int64)
    before = -1
    for i in range(len(own)):
        slots[i] = before
        if not own[i].classes & DETERMINER:
            before = i
    for by in range(3, min(len(own) - 1, _REACH)):
        if own[by].classes & AGENT and (own[by - 2].classes | own[by - 3].classes) & PASSIVE:
            subject = 1 if own[0].classes & DETERMINER else 0
            agent = by + 2 if own[by + 1].classes & DETERMINER and by + 2 < len(own) else by + 1
            slots[subject], slots[agent] = by - 1, -1
            break
    return slots


@subroutine
def slot_likeness(cosines: np.ndarray, own: Tokens, other: Tokens, i: int, j: int) -> np.float32:
    """Return the cosine of two slots. -1 stands for the start of a text."""
    if i < 0 or j < 0:
        return np.float32(i < 0 and j < 0)
    return cosines[own[i].type, other[j].type]


@subroutine
def _has_moved(
    cosines: np.ndarray,
    own: Tokens,
    other: Tokens,
    slots: np.ndarray,
    other_slots: np.ndarray,
    i: int,
) -> bool:
    """Whether token i is linked to much the same word, in another slot."""
    j = own[i].partner
    if j < 0 or own[i].classes & DETERMINER or own[i].cosine <= _SAME_WORD:
        return False
    if slots[i] >= 0 and own[slots[i]].classes & CONJUNCTION:
        return False
    return bool(slot_likeness(cosines, own, other, slots[i], other_slots[j]) < 0.9)


@subroutine
def mark_swapped(
    cosines: np.ndarray,
    own: Tokens,
    other: Tokens,
    slots: np.ndarray,
    other_slots: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Set SWAPPED where a word stands in another word's slot, and that one in its."""
    for i in range(len(own)):
        if not _has_moved(cosines, own, other, slots, other_slots, i):
            continue
        for k in range(i + 1, min(i + _REACH, len(own))):
            if own[i].type != own[k].type and _has_moved(
                cosines, own, other, slots, other_slots, k
            ):
                there = slot_likeness(cosines, own, other, slots[i], other_slots[own[k].partner])
                back = slot_likeness(cosines, own, other, slots[k], other_slots[own[i].partner])
                if min(there, back) > 0.5:
                    rows[i, col.SWAPPED] = rows[k, col.SWAPPED] = 1
