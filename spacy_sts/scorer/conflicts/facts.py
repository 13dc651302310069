"""Words that stand in the place of one that they may not replace, and values that differ.

Each function marks the tokens of one text, and is called for both.
"""

import numpy as np

from ...arrays.kernels import subroutine
from .. import words as flag
from ..alignment.gaps import count_facing, nth_facing
from ..alignment.tokens import CHANGED, KEPT, Tokens, is_negated
from ..relations import (
    CLOSE,
    VALUE,
    are_interchangeable,
    are_opposites,
    have_one_value,
    is_one_slip,
    mean_the_same,
    swap_verdict,
)
from ..words import Relations, Words
from .kinds import ANTONYM, CODE, DATE, MODAL, NAME, NONE, NUMBER, OPERATOR, UNIT, WORD

_IS_A_NAME = 0.75  # of a word's uses are capitalised
_CONTRADICTS = 0.9  # an entailment model's verdict that is taken as sure
# How surely one word stands in the place of another.
_FACING = 0  # they face each other from one side
_ENCLOSED = 1  # their gaps are enclosed, and short
_ALONE = 2  # each is alone in its gap
_SHORT_GAP = 3


@subroutine
def _value_kind(own: Tokens, i: int) -> int:
    """Tell a number that is part of a date or a time from any other."""
    if own[i].classes & flag.CODE:
        return CODE
    after_month = i > 0 and own[i - 1].classes & flag.DATE
    after_day = i > 1 and own[i - 2].classes & flag.DATE and own[i - 1].classes & flag.NUMBER
    return DATE if own[i].classes & flag.TIME or after_month or after_day else NUMBER


@subroutine
def _modals_differ(senses: np.ndarray, own: Tokens, other: Tokens, i: int, j: int) -> bool:
    low = min(senses[own[i].word], senses[other[j].word])
    high = max(senses[own[i].word], senses[other[j].word])
    if high == flag.FUTURE and low != flag.PERMISSION:  # contracts use "shall" and "will" alike
        return False
    # "Can you", "would you" and "should I" merely ask.
    is_question = i + 1 < len(own) and own[i + 1].classes & flag.PRONOUN
    return low == flag.DUTY or not is_question


@subroutine
def _are_other_names(words: Words, x: int, y: int, cosine: float) -> bool:
    """Whether two words name different things, unlike "Syria" and "Syrian"."""
    mine, theirs = words.flags[x], words.flags[y]
    if mine & theirs & flag.UNKNOWN and not is_one_slip(words.letters, words.starts, x, y):
        return True  # their vectors come from shared pieces, and say nothing
    is_name = mine & (flag.UNKNOWN | flag.CODE) or words.names[x] > _IS_A_NAME
    are_names = is_name and (theirs & (flag.UNKNOWN | flag.CODE) or words.names[y] > _IS_A_NAME)
    if are_names and not (mine | theirs) & flag.FUNCTION:
        return cosine < CLOSE
    return cosine < CLOSE and (mine | theirs) & flag.LOOKALIKE > 0


@subroutine
def _fit(own: Tokens, other: Tokens, i: int, j: int) -> int:
    """Return how surely token j stands in the place of token i."""
    size = max(own[i].gap_size, other[j].gap_size)
    if not own[i].enclosed or size > _SHORT_GAP:
        return _FACING
    if (own[i].classes | other[j].classes) & flag.DETERMINER:
        # In gaps of one size, each content word has another to stand for it.
        return _ENCLOSED if own[i].gap_size != other[j].gap_size or size == 0 else _FACING
    return _ENCLOSED if size > 1 else _ALONE


@subroutine
def _substitution(
    words: Words,
    relations: Relations,
    own: Tokens,
    other: Tokens,
    i: int,
    j: int,
    cosine: float,
) -> int:
    """Return the kind of conflict if token j stands for token i, which does not mean the same."""
    fit = _fit(own, other, i, j)
    x, y = own[i].word, other[j].word
    mine, theirs = own[i].classes, other[j].classes
    both, either = mine & theirs, mine | theirs
    if mine & (VALUE | flag.CODE) and theirs & (VALUE | flag.CODE):
        if fit >= _ENCLOSED or not either & flag.QUANTITY:
            return _value_kind(own, i)
    elif fit >= _ENCLOSED and (
        both & flag.LETTER or (either & flag.LETTER and either & (flag.CODE | flag.NUMBER))
    ):
        # "A cat" and "1 cat" agree, whereas "plan A" and "plan B" do not.
        return CODE if not either & flag.DETERMINER or not either & flag.NUMBER else NONE
    if both & flag.DATE and words.values[x] != words.values[y]:
        return DATE
    if both & flag.UNIT:
        return UNIT
    if both & flag.OPERATOR:
        return OPERATOR
    if both & flag.MODAL:
        return (
            MODAL if fit >= _ENCLOSED and _modals_differ(words.senses, own, other, i, j) else NONE
        )
    if is_negated(own, i) != is_negated(other, j):
        return NONE  # "not cheap" may well be "expensive"
    if (fit >= _ENCLOSED or not either & flag.FUNCTION) and are_opposites(words, relations, x, y):
        return ANTONYM
    if fit < _ALONE or are_interchangeable(words, relations, x, y):
        return NONE
    if _are_other_names(words, x, y, cosine):
        return NAME
    contradiction = swap_verdict(relations, words.stems[x], words.stems[y])[1]
    return WORD if contradiction > _CONTRADICTS else NONE


@subroutine
def _is_repeated(own: Tokens, i: int) -> bool:
    """Whether a neighbour is the same word, as in a contract's "thirty (30) days"."""
    return (i > 0 and own[i - 1].word == own[i].word) or (
        i + 1 < len(own) and own[i + 1].word == own[i].word
    )


@subroutine
def _insertion(own: Tokens, i: int) -> int:
    """Return the kind of conflict if token i is inserted, with nothing in its place."""
    if own[i].classes & flag.OPERATOR:
        return OPERATOR
    before = own[i - 1].classes if i > 0 and own[i - 1].state == KEPT else 0
    after = own[i + 1].classes if i + 1 < len(own) and own[i + 1].state == KEPT else 0
    if (
        own[i].classes & flag.NUMBER and (before | after) & flag.NUMBER
    ):  # "1-2 tablets", "version 1.2.3"
        return NUMBER if _value_kind(own, i) == NUMBER else NONE
    if own[i].classes & flag.LETTER and before & flag.NUMBER:  # "seat 14A"
        return CODE
    if (
        own[i].classes & flag.UNIT
        and i > 1
        and own[i - 2].classes & flag.UNIT
        and own[i - 2].state == KEPT
    ):
        return UNIT if own[i - 1].classes & flag.FUNCTION else NONE  # "mg per kg"
    return NONE


@subroutine
def mark_substitutions(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Tokens,
    other: Tokens,
) -> None:
    """Mark the words that stand in the place of one that they may not replace."""
    for i in range(len(own)):
        if own[i].state != CHANGED:
            continue
        count = count_facing(own, i)
        if own[i].enclosed and count == 0 and not _is_repeated(own, i):
            own[i].conflict = _insertion(own, i)
        for k in range(count):
            j = nth_facing(own, i, k)
            is_displaced = other[j].state == KEPT
            if own[i].conflict or (other[j].state != CHANGED and not is_displaced):
                continue
            if not mean_the_same(words, own[i].word, other[j].word):
                cosine = cosines[own[i].type, other[j].type]
                own[i].conflict = _substitution(words, relations, own, other, i, j, cosine)


@subroutine
def _is_loose_value(values: np.ndarray, own: Tokens, i: int, kinds: int) -> bool:
    """Whether token i is a value that the other text lacks. "One" is too often no number."""
    is_one = own[i].classes & flag.NUMBER and values[own[i].word] == 1
    return own[i].state == CHANGED and own[i].classes & kinds > 0 and not is_one


@subroutine
def mark_values(flags: np.ndarray, values: np.ndarray, own: Tokens, other: Tokens) -> None:
    """Mark values wherever they stand, if each text has one of a kind that the other lacks."""
    for kinds in (flag.NUMBER, flag.TIME, flag.CODE):
        rival = -1
        for j in range(len(other)):
            if _is_loose_value(values, other, j, kinds):
                rival = other[j].word
        for i in range(len(own) if rival >= 0 else 0):
            is_loose = _is_loose_value(values, own, i, kinds)
            if is_loose and not have_one_value(flags, values, own[i].word, rival):
                own[i].conflict = _value_kind(own, i)
    # Nor do two months or days that are linked need to be in one place.
    for i in range(len(own)):
        j = own[i].partner
        if j >= 0 and own[i].state == CHANGED and own[i].classes & other[j].classes & flag.DATE:
            is_verb = (own[i].classes | other[j].classes) & flag.MODAL
            if values[own[i].word] != values[other[j].word] and not is_verb:
                own[i].conflict = DATE
