"""Changed facts: the differences that keep two texts apart, however much else they share.

Each function marks the tokens of one text, and is called for both. A mark is an index in `KINDS`.
"""

import numpy as np

from ...arrays.kernels import subroutine
from .. import words as flag
from ..words import Relations, Words
from .gaps import CHANGED, KEPT, Gaps, count_facing, nth_facing
from .relations import (
    VALUE,
    are_opposites,
    have_one_value,
    holds,
    is_one_slip,
    mean_the_same,
    swap_verdict,
)
from .roles import is_negated
from .sides import Side

KINDS = tuple("none number date unit code operator modal negation antonym name word role".split())
NONE, NUMBER, DATE, UNIT, CODE, OPERATOR, MODAL, NEGATION, ANTONYM, NAME, WORD, ROLE = range(12)

_IS_A_NAME = 0.75  # of a word's uses are capitalised
_CONTRADICTS = 0.9  # an entailment model's verdict that is taken as sure
_ENTAILS = 0.5
_CLOSE = 0.7  # a cosine above which two spellings may well be one word
_NEGATION_REACH = 5  # words between a negation and what it denies
_ANY_NEGATION = flag.NEGATION | flag.IMPLIED_NEGATION


@subroutine
def _value_kind(flags: np.ndarray, i: int) -> int:
    """Tell a number that is part of a date or a time from any other."""
    if flags[i] & flag.CODE:
        return CODE
    after_month = i > 0 and flags[i - 1] & flag.DATE
    after_day = i > 1 and flags[i - 2] & flag.DATE and flags[i - 1] & flag.NUMBER
    return DATE if flags[i] & flag.TIME or after_month or after_day else NUMBER


@subroutine
def _modals_differ(words: Words, own: Side, other: Side, i: int, j: int) -> bool:
    low = min(words.senses[own.ids[i]], words.senses[other.ids[j]])
    high = max(words.senses[own.ids[i]], words.senses[other.ids[j]])
    if high == flag.FUTURE and low != flag.PERMISSION:  # contracts use "shall" and "will" alike
        return False
    # "Can you", "would you" and "should I" merely ask.
    is_question = i + 1 < len(own.ids) and own.flags[i + 1] & flag.PRONOUN
    return low == flag.DUTY or not is_question


@subroutine
def _are_interchangeable(words: Words, relations: Relations, x: int, y: int) -> bool:
    first, second = words.stems[x], words.stems[y]
    return (
        holds(relations.synonyms, first, second)
        or swap_verdict(relations, first, second)[0] > _ENTAILS
    )


@subroutine
def _are_other_names(words: Words, x: int, y: int, cosine: float) -> bool:
    """Whether two words name different things, unlike "Syria" and "Syrian"."""
    mine, theirs = words.flags[x], words.flags[y]
    if mine & theirs & flag.UNKNOWN and not is_one_slip(words.letters, words.starts, x, y):
        return True  # their vectors come from shared pieces, and say nothing
    is_name = mine & (flag.UNKNOWN | flag.CODE) or words.names[x] > _IS_A_NAME
    are_names = is_name and (theirs & (flag.UNKNOWN | flag.CODE) or words.names[y] > _IS_A_NAME)
    if are_names and not (mine | theirs) & flag.FUNCTION:
        return cosine < _CLOSE
    return cosine < _CLOSE and (mine | theirs) & flag.LOOKALIKE > 0


@subroutine
def _substitution(
    words: Words,
    relations: Relations,
    own: Side,
    other: Side,
    i: int,
    j: int,
    fit: int,
    cosine: float,
) -> int:
    """Return the kind of conflict if token j stands for token i, which does not mean the same.

    fit: 0 if they face each other from one side, 1 if their gaps are enclosed and short, and 2 if
    each is alone in its gap.
    """
    x, y = own.ids[i], other.ids[j]
    mine, theirs = own.flags[i], other.flags[j]
    both, either = mine & theirs, mine | theirs
    if mine & (VALUE | flag.CODE) and theirs & (VALUE | flag.CODE):
        if fit > 0 or not either & flag.QUANTITY:
            return _value_kind(own.flags, i)
    elif fit > 0 and (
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
        return MODAL if fit > 0 and _modals_differ(words, own, other, i, j) else NONE
    if is_negated(own.flags, i) != is_negated(other.flags, j):
        return NONE  # "not cheap" may well be "expensive"
    if (fit > 0 or not either & flag.FUNCTION) and are_opposites(words, relations, x, y):
        return ANTONYM
    if fit < 2 or _are_interchangeable(words, relations, x, y):
        return NONE
    if _are_other_names(words, x, y, cosine):
        return NAME
    contradiction = swap_verdict(relations, words.stems[x], words.stems[y])[1]
    return WORD if contradiction > _CONTRADICTS else NONE


@subroutine
def _is_repeated(ids: np.ndarray, i: int) -> bool:
    """Whether a neighbour is the same word, as in a contract's "thirty (30) days"."""
    return (i > 0 and ids[i - 1] == ids[i]) or (i + 1 < len(ids) and ids[i + 1] == ids[i])


@subroutine
def _insertion(flags: np.ndarray, states: np.ndarray, i: int) -> int:
    """Return the kind of conflict if token i is inserted, with nothing in its place."""
    if flags[i] & flag.OPERATOR:
        return OPERATOR
    before = flags[i - 1] if i > 0 and states[i - 1] == KEPT else 0
    after = flags[i + 1] if i + 1 < len(flags) and states[i + 1] == KEPT else 0
    if flags[i] & flag.NUMBER and (before | after) & flag.NUMBER:  # "1-2 tablets", "version 1.2.3"
        return NUMBER if _value_kind(flags, i) == NUMBER else NONE
    if flags[i] & flag.LETTER and before & flag.NUMBER:  # "seat 14A"
        return CODE
    if flags[i] & flag.UNIT and i > 1 and flags[i - 2] & flag.UNIT and states[i - 2] == KEPT:
        return UNIT if flags[i - 1] & flag.FUNCTION else NONE  # "mg per kg"
    return NONE


@subroutine
def mark_substitutions(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Side,
    other: Side,
    gaps: Gaps,
    other_gaps: Gaps,
    marks: np.ndarray,
) -> None:
    """Mark the words that stand in the place of one that they may not replace."""
    for i in range(len(own.ids)):
        if gaps.states[i] != CHANGED:
            continue
        count = count_facing(gaps.facing, i)
        if gaps.enclosed[i] and count == 0 and not _is_repeated(own.ids, i):
            marks[i] = _insertion(own.flags, gaps.states, i)
        for k in range(count):
            j = nth_facing(gaps.facing, i, k)
            is_displaced = other_gaps.states[j] == KEPT
            if marks[i] or (other_gaps.states[j] != CHANGED and not is_displaced):
                continue
            size = max(gaps.sizes[i], other_gaps.sizes[j])
            fit = 0 if not gaps.enclosed[i] or size > 3 else 1 if size > 1 else 2
            if (own.flags[i] | other.flags[j]) & flag.DETERMINER:
                fit = min(fit, 1) if gaps.sizes[i] != other_gaps.sizes[j] or size == 0 else 0
            if not mean_the_same(words, own.ids[i], other.ids[j]):
                cosine = cosines[own.local[i], other.local[j]]
                marks[i] = _substitution(words, relations, own, other, i, j, fit, cosine)


@subroutine
def _is_loose_value(words: Words, side: Side, gaps: Gaps, i: int, kinds: int) -> bool:
    """Whether token i is a value that the other text lacks. "One" is too often no number."""
    is_one = side.flags[i] & flag.NUMBER and words.values[side.ids[i]] == 1
    return gaps.states[i] == CHANGED and side.flags[i] & kinds > 0 and not is_one


@subroutine
def mark_values(
    words: Words, own: Side, other: Side, gaps: Gaps, other_gaps: Gaps, marks: np.ndarray
) -> None:
    """Mark values wherever they stand, if each text has one of a kind that the other lacks."""
    for kinds in (flag.NUMBER, flag.TIME, flag.CODE):
        rival = -1
        for j in range(len(other.ids)):
            if _is_loose_value(words, other, other_gaps, j, kinds):
                rival = other.ids[j]
        for i in range(len(own.ids) if rival >= 0 else 0):
            is_loose = _is_loose_value(words, own, gaps, i, kinds)
            if is_loose and not have_one_value(words.flags, words.values, own.ids[i], rival):
                marks[i] = _value_kind(own.flags, i)
    # Nor do two months or days that are linked need to be in one place.
    for i in range(len(own.ids)):
        j = own.partners[i]
        if j >= 0 and gaps.states[i] == CHANGED and own.flags[i] & other.flags[j] & flag.DATE:
            is_verb = (own.flags[i] | other.flags[j]) & flag.MODAL
            if words.values[own.ids[i]] != words.values[other.ids[j]] and not is_verb:
                marks[i] = DATE


@subroutine
def _is_denial(words: Words, relations: Relations, side: Side, i: int) -> bool:
    """Whether token i is a negation that denies something, unlike that of "or not"."""
    if not side.flags[i] & flag.NEGATION:
        return False
    before = words.listings[side.ids[i - 1]] if i > 0 else 0
    after = words.listings[side.ids[i + 1]] if i + 1 < len(side.ids) else 0
    listing = words.listings[side.ids[i]]
    return not (
        relations.idle_negations[before, listing] or relations.idle_negations[listing, after]
    )


@subroutine
def _count_denials(words: Words, relations: Relations, side: Side) -> int:
    count = 0
    for i in range(len(side.ids)):
        if side.flags[i] & flag.NEGATION:
            count += _is_denial(words, relations, side, i)
    return count


@subroutine
def _is_plain_insertion(own: Side, states: np.ndarray, i: int, m: int) -> bool:
    """Whether the words before and after token i are neighbours in the other text."""
    before = i - 1
    if before >= 0 and states[before] != KEPT and own.flags[before] & flag.SUPPORT_VERB:
        before -= 1
    is_last = i + 1 == len(own.ids)
    if (before >= 0 and states[before] != KEPT) or not (is_last or states[i + 1] == KEPT):
        return False
    left = own.partners[before] if before >= 0 else -1
    return left + 1 == (m if is_last else own.partners[i + 1])


@subroutine
def _has_negation_near(side: Side, states: np.ndarray, j: int) -> bool:
    """Whether a negation, or a changed word that implies one, stands near token j."""
    for k in range(max(0, j - _NEGATION_REACH), min(len(side.ids), j + 4)):
        if side.flags[k] & _ANY_NEGATION and states[k] != KEPT:
            return True
    return False


@subroutine
def denied_word(flags: np.ndarray, i: int) -> int:
    """Return the content word that the negation at i denies: the next, or else the last. Or -1."""
    for k in range(i + 1, min(len(flags), i + _NEGATION_REACH)):
        if not flags[k] & flag.FUNCTION or flags[k] & flag.NUMBER:
            return k
    for k in range(i - 1, max(-1, i - _NEGATION_REACH), -1):
        if not flags[k] & flag.FUNCTION:
            return k
    return -1


@subroutine
def mark_negations(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Side,
    other: Side,
    gaps: Gaps,
    other_gaps: Gaps,
    marks: np.ndarray,
) -> None:
    """Mark the negations that deny something which the other text affirms."""
    count = _count_denials(words, relations, own)
    has_more = count > 0 and count > _count_denials(words, relations, other)
    for i in range(len(own.ids) if count else 0):
        if not _is_denial(words, relations, own, i):
            continue
        if _is_plain_insertion(own, gaps.states, i, len(other.ids)):
            place = own.partners[i + 1] if i + 1 < len(own.ids) else len(other.ids)
            if not _has_negation_near(other, other_gaps.states, place):
                marks[i] = NEGATION
        if not has_more or gaps.states[i] == KEPT:
            continue
        focus = denied_word(own.flags, i)
        j = own.partners[focus] if focus >= 0 else -1
        if j >= 0 and gaps.states[focus] == CHANGED:
            x, y = own.ids[focus], other.ids[j]
            is_close = cosines[own.local[focus], other.local[j]] > _CLOSE
            is_alike = is_close or _are_interchangeable(words, relations, x, y)
            j = j if is_alike and not are_opposites(words, relations, x, y) else -1
        elif j < 0 and gaps.enclosed[i] and (focus < 0 or gaps.states[focus] != CHANGED):
            j = gaps.facing[i, 0]
        # "Nothing" against "something": the negation is alone in its place.
        if j < 0 and gaps.enclosed[i] and gaps.sizes[i] == 1:
            j = gaps.facing[i, 0]
        if j >= 0 and not _has_negation_near(other, other_gaps.states, j):
            marks[i] = NEGATION
