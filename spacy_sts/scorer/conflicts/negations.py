"""Negations that deny what the other text affirms."""

import numpy as np

from ...arrays.kernels import subroutine
from .. import words as flag
from ..alignment.tokens import CHANGED, KEPT, Tokens
from ..relations import (
    CLOSE,
    are_interchangeable,
    are_opposites,
)
from ..words import Relations, Words
from .kinds import NEGATION

_REACH = 5  # words between a negation and what it denies
_ANY_NEGATION = flag.NEGATION | flag.IMPLIED_NEGATION


@subroutine
def _is_denial(listings: np.ndarray, idle: np.ndarray, own: Tokens, i: int) -> bool:
    """Whether token i is a negation that denies something, unlike that of "or not"."""
    if not own[i].classes & flag.NEGATION:
        return False
    before = listings[own[i - 1].word] if i > 0 else 0
    after = listings[own[i + 1].word] if i + 1 < len(own) else 0
    listing = listings[own[i].word]
    return not (idle[before, listing] or idle[listing, after])


@subroutine
def _count_denials(listings: np.ndarray, idle: np.ndarray, own: Tokens) -> int:
    count = 0
    for i in range(len(own)):
        if own[i].classes & flag.NEGATION:
            count += _is_denial(listings, idle, own, i)
    return count


@subroutine
def _is_plain_insertion(own: Tokens, i: int, m: int) -> bool:
    """Whether the words before and after token i are neighbours in the other text."""
    before = i - 1
    if before >= 0 and own[before].state != KEPT and own[before].classes & flag.SUPPORT_VERB:
        before -= 1
    is_last = i + 1 == len(own)
    if (before >= 0 and own[before].state != KEPT) or not (is_last or own[i + 1].state == KEPT):
        return False
    left = own[before].partner if before >= 0 else -1
    return left + 1 == (m if is_last else own[i + 1].partner)


@subroutine
def _has_negation_near(own: Tokens, j: int) -> bool:
    """Whether a negation, or a changed word that implies one, stands near token j."""
    for k in range(max(0, j - _REACH), min(len(own), j + 4)):
        if own[k].classes & _ANY_NEGATION and own[k].state != KEPT:
            return True
    return False


@subroutine
def denied_word(own: Tokens, i: int) -> int:
    """Return the content word that the negation at i denies: the next, or else the last. Or -1."""
    for k in range(i + 1, min(len(own), i + _REACH)):
        if not own[k].classes & flag.FUNCTION or own[k].classes & flag.NUMBER:
            return k
    for k in range(i - 1, max(-1, i - _REACH), -1):
        if not own[k].classes & flag.FUNCTION:
            return k
    return -1


@subroutine
def mark_negations(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Tokens,
    other: Tokens,
) -> None:
    """Mark the negations that deny something which the other text affirms."""
    listings, idle = words.listings, relations.idle_negations
    count = _count_denials(listings, idle, own)
    has_more = count > 0 and count > _count_denials(listings, idle, other)
    for i in range(len(own) if count else 0):
        if not _is_denial(listings, idle, own, i):
            continue
        if _is_plain_insertion(own, i, len(other)):
            place = own[i + 1].partner if i + 1 < len(own) else len(other)
            if not _has_negation_near(other, place):
                own[i].conflict = NEGATION
        if not has_more or own[i].state == KEPT:
            continue
        focus = denied_word(own, i)
        j = own[focus].partner if focus >= 0 else -1
        if j >= 0 and own[focus].state == CHANGED:
            x, y = own[focus].word, other[j].word
            is_close = cosines[own[focus].type, other[j].type] > CLOSE
            is_alike = is_close or are_interchangeable(words, relations, x, y)
            j = j if is_alike and not are_opposites(words, relations, x, y) else -1
        elif j < 0 and own[i].enclosed and (focus < 0 or own[focus].state != CHANGED):
            j = own[i].left_start
        # "Nothing" against "something": the negation is alone in its place.
        if j < 0 and own[i].enclosed and own[i].gap_size == 1:
            j = own[i].left_start
        if j >= 0 and not _has_negation_near(other, j):
            own[i].conflict = NEGATION
