"""Which words of one text stand in the same place as which of the other.

A word is kept if its link means the same. A gap is a run of words that are not. The kept words on
its two sides have links, and the gaps beside those links face it:

    take the tablet [before]       meals
    take the tablet [right after]  meals

A gap is enclosed if one gap of the other text lies between both links, as here.
"""

import numpy as np

from ...arrays.kernels import subroutine
from ..relations import mean_the_same
from ..words import DETERMINER, NEGATION, NUMBER, Words
from .tokens import JOINED, KEPT, Tokens

_REACH = 6  # a word further than this into a gap is not placed by the link at its edge
_MOST_JOINED = 5  # words on each side
_PHONE_DIGITS = 7  # fewer digits differ by their spaces, as "1 2" and "12" do


@subroutine
def find_kept(words: Words, cosines: np.ndarray, own: Tokens, other: Tokens) -> None:
    """Fill in the classes of a text's tokens, their cosines, and which of them are kept."""
    for i in range(len(own)):
        token = own[i]
        token.classes = words.flags[token.word]
        if token.partner >= 0:
            link = other[token.partner]
            token.cosine = cosines[token.type, link.type]
            if mean_the_same(words, token.word, link.word):
                token.state = KEPT


@subroutine
def place_gaps(own: Tokens, other: Tokens) -> None:
    """Fill in what a text's tokens say of their gaps."""
    n, m, end = len(own), len(other), 0
    for start in range(n):
        if start < end or own[start].state == KEPT:
            continue
        end, size = start, 0
        while end < n and own[end].state != KEPT:
            size += not own[end].classes & DETERMINER
            end += 1
        left = left_end = own[start - 1].partner + 1 if start > 0 else 0
        right = right_start = own[end].partner if end < n else m
        while left_end < min(m, left + _REACH) and other[left_end].state != KEPT:
            left_end += 1
        while right_start > max(0, right - _REACH) and other[right_start - 1].state != KEPT:
            right_start -= 1
        # One word between the two links is in this place, even if it is linked elsewhere.
        is_enclosed = left_end == right or left + 1 == right
        for i in range(start, end):
            own[i].gap_size, own[i].enclosed = size, is_enclosed
            if is_enclosed and min(i - start, end - 1 - i) < _REACH:
                own[i].left_start, own[i].left_end = left, right
                continue
            if i - start < _REACH:
                own[i].left_start, own[i].left_end = left, left_end
            if end - 1 - i < _REACH:
                own[i].right_start, own[i].right_end = right_start, right


@subroutine
def count_facing(own: Tokens, i: int) -> int:
    """Count the words that face token i."""
    return own[i].left_end - own[i].left_start + own[i].right_end - own[i].right_start


@subroutine
def nth_facing(own: Tokens, i: int, k: int) -> int:
    """Return the position of the k-th word that faces token i."""
    on_the_left = own[i].left_end - own[i].left_start
    return own[i].left_start + k if k < on_the_left else own[i].right_start + k - on_the_left


@subroutine
def _same_letters(letters: np.ndarray, starts: np.ndarray, a: Tokens, b: Tokens) -> tuple[int, int]:
    """Return how many of the first words of `a` and of `b` spell the same, or zeros."""
    i = j = spelt = 0
    x, y = starts[a[0].word], starts[b[0].word]
    while letters[x] == letters[y]:
        x, y, spelt = x + 1, y + 1, spelt + 1
        # The points of initials do not count.
        x += x < starts[a[i].word + 1] and letters[x] == ord(".") and not a[i].classes & NUMBER
        y += y < starts[b[j].word + 1] and letters[y] == ord(".") and not b[j].classes & NUMBER
        a_ends, b_ends = x == starts[a[i].word + 1], y == starts[b[j].word + 1]
        if a_ends and b_ends:
            are_numbers = a[0].classes & b[0].classes & NUMBER
            return (0, 0) if are_numbers and spelt < _PHONE_DIGITS else (i + 1, j + 1)
        i, j = i + a_ends, j + b_ends
        if i == len(a) or j == len(b) or (a[i].classes | b[j].classes) & NEGATION:
            break
        x, y = starts[a[i].word] if a_ends else x, starts[b[j].word] if b_ends else y
    return 0, 0


@subroutine
def find_joined(letters: np.ndarray, starts: np.ndarray, a: Tokens, b: Tokens) -> None:
    """Mark the words that differ only in their spaces, as "AB 1234" and "AB1234" do."""
    for i in range(len(a)):
        for k in range(count_facing(a, i)):
            j = nth_facing(a, i, k)
            if letters[starts[a[i].word]] != letters[starts[b[j].word]]:
                continue
            if a[i].state or b[j].state or (a[i].classes | b[j].classes) & NEGATION:
                continue
            n, m = _same_letters(letters, starts, a[i : i + _MOST_JOINED], b[j : j + _MOST_JOINED])
            for step in range(n):
                a[i + step].state = a[i + step].state or JOINED
            for step in range(m):
                b[j + step].state = b[j + step].state or JOINED
