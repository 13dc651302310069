"""Phrases that have changed places: "Tom is taller than Jim" and "Jim is taller than Tom".

A run is a stretch of kept words whose links follow each other too. Three runs X, M and Y are a
transposition if the other text has Y, M and X. Whether the meaning changes depends mostly on M.
"""

import numpy as np

from ...arrays.kernels import subroutine
from .. import words as flag
from ..words import Relations, Words
from .conflicts import NUMBER, ROLE
from .gaps import KEPT
from .relations import VALUE, are_opposites
from .sides import Side

_LONGEST_PHRASE = 4  # longer runs are clauses, which may move around anything but a small word
_NOUN, _VERB, _ADJECTIVE = range(3)


@subroutine
def _run_end(side: Side, states: np.ndarray, start: int) -> int:
    end = start + 1
    while (
        end < len(states)
        and states[end] == KEPT
        and side.partners[end] == side.partners[end - 1] + 1
    ):
        end += 1
    return end


@subroutine
def _follows(side: Side, i: int, k: int) -> bool:
    """Whether token k comes next after token i, or after one word that does not make a passive."""
    return k == i + 1 or (k == i + 2 and not side.flags[i + 1] & (flag.PASSIVE | flag.AGENT))


@subroutine
def _changes_roles(
    words: Words, relations: Relations, side: Side, x: int, middle: int, y: int, end: int
) -> bool:
    """Whether the transposition of the runs that start at x, middle and y changes the meaning."""
    flags, first, second = side.flags, side.ids[middle - 1], side.ids[end - 1]
    longest = max(middle - x, end - y)
    if longest == 1 and are_opposites(words, relations, first, second):
        return True
    if (flags[x] | flags[y]) & flag.PREPOSITION:  # a phrase takes its role with it
        return False
    for i in (middle - 1, end - 1):
        if flags[i] & flag.FUNCTION and not flags[i] & (flag.PRONOUN | VALUE | flag.LETTER):
            return False
    has_content = has_noun = has_relation = is_symmetric = False
    for i in range(middle, y):
        is_content = not flags[i] & (flag.FUNCTION | flag.OPERATOR | flag.SYMMETRIC)
        has_content |= is_content
        has_noun |= is_content and words.parts[side.ids[i], _NOUN] > 0.5
        is_symmetric |= flags[i] & flag.SYMMETRIC > 0
        if not flags[i] & (flag.SYMMETRIC | flag.DETERMINER | flag.PASSIVE):
            has_relation |= not is_content or words.parts[side.ids[i], _VERB] > 0.5
    if not has_content:
        return has_relation and not is_symmetric
    are_values = flags[middle - 1] & (VALUE | flag.CODE) and flags[end - 1] & (VALUE | flag.CODE)
    are_adjectives = min(words.parts[first, _ADJECTIVE], words.parts[second, _ADJECTIVE]) > 0.5
    return longest <= _LONGEST_PHRASE and (
        has_relation or are_values > 0 or (are_adjectives and has_noun)
    )


@subroutine
def mark_transpositions(
    words: Words,
    relations: Relations,
    side: Side,
    other: Side,
    states: np.ndarray,
    marks: np.ndarray,
    transposed: np.ndarray,
) -> None:
    """Mark the phrases whose roles are swapped, and set `transposed` to 1 for all that moved so."""
    n, partners = len(states), side.partners
    middle = 0
    for x in range(n):
        if x < middle or states[x] != KEPT:
            continue
        middle = _run_end(side, states, x)
        # A determiner may have changed with its noun, as "a" does to "an".
        start = middle + (
            middle < n and states[middle] != KEPT and side.flags[middle] & flag.DETERMINER > 0
        )
        if start >= n or states[start] != KEPT:
            continue
        y = _run_end(side, states, start)
        are_numbers = side.flags[x] & side.flags[start] & flag.NUMBER and y - x == 2
        are_turned = partners[x] == partners[start] + 1 and side.ids[x] != side.ids[start]
        if are_numbers and are_turned:  # a score of 3-1 is not 1-3
            marks[x] = marks[start] = NUMBER
        last = y + (y < n and states[y] != KEPT and side.flags[y] & flag.DETERMINER > 0)
        if last >= n or states[last] != KEPT:
            continue
        end = _run_end(side, states, last)
        if _follows(other, partners[end - 1], partners[start]) and _follows(
            other, partners[y - 1], partners[x]
        ):
            is_conflict = _changes_roles(words, relations, side, x, middle, last, end)
            for i in range(x, end):
                if (i < middle or i >= last) and not side.flags[i] & flag.DETERMINER:
                    transposed[i] = 1
                    marks[i] = ROLE if is_conflict else marks[i]
