"""Which words of one text stand in the same place as which of the other.

A word is kept if its link means the same. A gap is a run of words that are not. The kept words on
its two sides have links, and the gaps beside those links face it:

    take the tablet [before]       meals
    take the tablet [right after]  meals

A gap is enclosed if one gap of the other text lies between both links, as here.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ..words import DETERMINER, NEGATION, NUMBER, Words
from .relations import mean_the_same
from .sides import Side

CHANGED, KEPT, JOINED = range(3)
_REACH = 6  # a word further than this into a gap is not placed by the link at its edge
_MOST_JOINED = 5  # words on each side
_PHONE_DIGITS = 7  # fewer digits differ by their spaces, as "1 2" and "12" do


class Gaps(NamedTuple):
    """For each token of one text."""

    states: np.ndarray  # CHANGED, KEPT, or JOINED if the other text has it with other spaces
    sizes: np.ndarray  # the number of words in its gap that are not determiners
    enclosed: np.ndarray
    # (tokens, 4): two ranges of positions in the other text that face it, from the left and right.
    facing: np.ndarray


@allocating_subroutine
def find_kept(words: Words, own: Side, other: Side) -> Gaps:
    """Return gaps in which only the states are filled."""
    n = len(own.ids)
    cells = np.zeros((3, n), np.int64)
    for i in range(n):
        j = own.partners[i]
        if j >= 0 and (
            own.ids[i] == other.ids[j] or mean_the_same(words, own.ids[i], other.ids[j])
        ):
            cells[0, i] = KEPT
    return Gaps(cells[0], cells[1], cells[2], np.zeros((n, 4), np.int64))


@subroutine
def place_gaps(own: Side, gaps: Gaps, other_states: np.ndarray) -> None:
    """Fill the rest of `gaps`."""
    n, m, end = len(own.ids), len(other_states), 0
    for start in range(n):
        if start < end or gaps.states[start] == KEPT:
            continue
        end, size = start, 0
        while end < n and gaps.states[end] != KEPT:
            size += not own.flags[end] & DETERMINER
            end += 1
        left = left_end = own.partners[start - 1] + 1 if start > 0 else 0
        right = right_start = own.partners[end] if end < n else m
        while left_end < min(m, left + _REACH) and other_states[left_end] != KEPT:
            left_end += 1
        while right_start > max(0, right - _REACH) and other_states[right_start - 1] != KEPT:
            right_start -= 1
        # One word between the two links is in this place, even if it is linked elsewhere.
        is_enclosed = left_end == right or left + 1 == right
        for i in range(start, end):
            gaps.sizes[i], gaps.enclosed[i] = size, is_enclosed
            if is_enclosed and min(i - start, end - 1 - i) < _REACH:
                gaps.facing[i, 0], gaps.facing[i, 1] = left, right
                continue
            if i - start < _REACH:
                gaps.facing[i, 0], gaps.facing[i, 1] = left, left_end
            if end - 1 - i < _REACH:
                gaps.facing[i, 2], gaps.facing[i, 3] = right_start, right


@subroutine
def count_facing(facing: np.ndarray, i: int) -> int:
    """Count the words that face token i."""
    return facing[i, 1] - facing[i, 0] + facing[i, 3] - facing[i, 2]


@subroutine
def nth_facing(facing: np.ndarray, i: int, k: int) -> int:
    """Return the position of the k-th word that faces token i."""
    on_the_left = facing[i, 1] - facing[i, 0]
    return facing[i, 0] + k if k < on_the_left else facing[i, 2] + k - on_the_left


@subroutine
def _same_letters(words: Words, a: np.ndarray, b: np.ndarray) -> tuple[int, int]:
    """Return how many of the first words of `a` and of `b` spell the same, or zeros."""
    letters, starts = words.letters, words.starts
    i = j = spelt = 0
    x, y = starts[a[0]], starts[b[0]]
    while letters[x] == letters[y]:
        x, y, spelt = x + 1, y + 1, spelt + 1
        # The points of initials do not count.
        x += x < starts[a[i] + 1] and letters[x] == ord(".") and not words.flags[a[i]] & NUMBER
        y += y < starts[b[j] + 1] and letters[y] == ord(".") and not words.flags[b[j]] & NUMBER
        a_ends, b_ends = x == starts[a[i] + 1], y == starts[b[j] + 1]
        if a_ends and b_ends:
            are_numbers = words.flags[a[0]] & words.flags[b[0]] & NUMBER
            return (0, 0) if are_numbers and spelt < _PHONE_DIGITS else (i + 1, j + 1)
        i, j = i + a_ends, j + b_ends
        if i == len(a) or j == len(b) or (words.flags[a[i]] | words.flags[b[j]]) & NEGATION:
            break
        x, y = starts[a[i]] if a_ends else x, starts[b[j]] if b_ends else y
    return 0, 0


@subroutine
def find_joined(words: Words, a: Side, b: Side, a_gaps: Gaps, b_gaps: Gaps) -> None:
    """Mark the words that differ only in their spaces, as "AB 1234" and "AB1234" do."""
    letters, starts = words.letters, words.starts
    for i in range(len(a.ids)):
        for k in range(count_facing(a_gaps.facing, i)):
            j = nth_facing(a_gaps.facing, i, k)
            if letters[starts[a.ids[i]]] != letters[starts[b.ids[j]]]:
                continue
            if a_gaps.states[i] or b_gaps.states[j] or (a.flags[i] | b.flags[j]) & NEGATION:
                continue
            n, m = _same_letters(words, a.ids[i : i + _MOST_JOINED], b.ids[j : j + _MOST_JOINED])
            for step in range(n):
                a_gaps.states[i + step] = a_gaps.states[i + step] or JOINED
            for step in range(m):
                b_gaps.states[j + step] = b_gaps.states[j + step] or JOINED
