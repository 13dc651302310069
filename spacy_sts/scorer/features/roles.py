"""Who did what to whom, as far as word order tells without a parser.

A word's slot is the word before it, determiners aside. Two words have swapped roles when each
stands in the other's slot: "from Oslo to Lima" and "from Lima to Oslo".
"""

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ..words import AGENT, CONJUNCTION, DETERMINER, NEGATION, PASSIVE

_REACH = 12  # about the length of a clause
_SAME_WORD = 0.65  # a cosine above which two linked words can play one role


@subroutine
def is_negated(flags: np.ndarray, i: int) -> bool:
    """Whether one of the three words before token i is a negation."""
    found = 0
    for k in range(max(0, i - 3), i):
        found |= flags[k]
    return found & NEGATION > 0


@allocating_subroutine
def find_slots(flags: np.ndarray) -> np.ndarray:
    """Return the position of each word's slot, or -1. A passive gets those of its active form."""
    slots = np.empty(len(flags), np.int64)
    before = -1
    for i in range(len(flags)):
        slots[i] = before
        if not flags[i] & DETERMINER:
            before = i
    for by in range(3, min(len(flags) - 1, _REACH)):
        if flags[by] & AGENT and (flags[by - 2] | flags[by - 3]) & PASSIVE:
            subject = 1 if flags[0] & DETERMINER else 0
            agent = by + 2 if flags[by + 1] & DETERMINER and by + 2 < len(flags) else by + 1
            slots[subject], slots[agent] = by - 1, -1
            break
    return slots


@subroutine
def slot_likeness(
    cosines: np.ndarray, own: np.ndarray, other: np.ndarray, i: int, j: int
) -> np.float32:
    """Return the cosine of two slots. own, other: each token's row and column in `cosines`."""
    if i < 0 or j < 0:
        return np.float32(i < 0 and j < 0)
    return cosines[own[i], other[j]]


@subroutine
def mark_swapped(
    cosines: np.ndarray,
    own: np.ndarray,
    other: np.ndarray,
    flags: np.ndarray,
    slots: np.ndarray,
    other_slots: np.ndarray,
    partners: np.ndarray,
    swapped: np.ndarray,
) -> None:
    """Set `swapped` to 1 where a word stands in another word's slot, and that one in its."""

    def has_moved(i: int) -> bool:
        j = partners[i]
        if j < 0 or flags[i] & DETERMINER or (slots[i] >= 0 and flags[slots[i]] & CONJUNCTION):
            return False
        likeness = slot_likeness(cosines, own, other, slots[i], other_slots[j])
        return bool(cosines[own[i], other[j]] > _SAME_WORD and likeness < 0.9)

    for i in range(len(own)):
        for k in range(i + 1, min(i + _REACH, len(own)) if has_moved(i) else 0):
            if own[i] != own[k] and has_moved(k):
                there = slot_likeness(cosines, own, other, slots[i], other_slots[partners[k]])
                back = slot_likeness(cosines, own, other, slots[k], other_slots[partners[i]])
                if min(there, back) > 0.5:
                    swapped[i] = swapped[k] = 1
