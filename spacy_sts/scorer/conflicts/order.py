"""Phrases that have changed places: "Tom is taller than Jim" and "Jim is taller than Tom".

A run is a stretch of kept words whose links follow each other too. Three runs X, M and Y are a
transposition if the other text has Y, M and X. Whether the meaning changes depends mostly on M.
"""

from ...arrays.kernels import subroutine
from .. import words as flag
from ..alignment.tokens import KEPT, Tokens
from ..relations import VALUE, are_opposites
from ..words import Relations, Words
from .kinds import NUMBER, ROLE

_LONGEST_PHRASE = 4  # longer runs are clauses, which may move around anything but a small word
_NOUN, _VERB, _ADJECTIVE = range(3)


@subroutine
def _run_end(own: Tokens, start: int) -> int:
    end = start + 1
    while (
        end < len(own) and own[end].state == KEPT and own[end].partner == own[end - 1].partner + 1
    ):
        end += 1
    return end


@subroutine
def _follows(own: Tokens, i: int, k: int) -> bool:
    """Whether token k comes next after token i, or after one word that does not make a passive."""
    return k == i + 1 or (k == i + 2 and not own[i + 1].classes & (flag.PASSIVE | flag.AGENT))


@subroutine
def _changes_roles(
    words: Words, relations: Relations, own: Tokens, x: int, middle: int, y: int, end: int
) -> bool:
    """Whether the transposition of the runs that start at x, middle and y changes the meaning."""
    first, second = own[middle - 1].word, own[end - 1].word
    longest = max(middle - x, end - y)
    if longest == 1 and are_opposites(words, relations, first, second):
        return True
    if (own[x].classes | own[y].classes) & flag.PREPOSITION:  # a phrase takes its role with it
        return False
    for i in (middle - 1, end - 1):
        if own[i].classes & flag.FUNCTION and not own[i].classes & (
            flag.PRONOUN | VALUE | flag.LETTER
        ):
            return False
    has_content = has_noun = has_relation = is_symmetric = False
    for i in range(middle, y):
        is_content = not own[i].classes & (flag.FUNCTION | flag.OPERATOR | flag.SYMMETRIC)
        has_content |= is_content
        has_noun |= is_content and words.parts[own[i].word, _NOUN] > 0.5
        is_symmetric |= own[i].classes & flag.SYMMETRIC > 0
        if not own[i].classes & (flag.SYMMETRIC | flag.DETERMINER | flag.PASSIVE):
            has_relation |= not is_content or words.parts[own[i].word, _VERB] > 0.5
    if not has_content:
        return has_relation and not is_symmetric
    are_values = own[middle - 1].classes & (VALUE | flag.CODE) and own[end - 1].classes & (
        VALUE | flag.CODE
    )
    are_adjectives = min(words.parts[first, _ADJECTIVE], words.parts[second, _ADJECTIVE]) > 0.5
    return longest <= _LONGEST_PHRASE and (
        has_relation or are_values > 0 or (are_adjectives and has_noun)
    )


@subroutine
def mark_transpositions(
    words: Words,
    relations: Relations,
    own: Tokens,
    other: Tokens,
) -> None:
    """Mark the phrases whose roles are swapped, and set `transposed` for all that moved so."""
    n, middle = len(own), 0
    for x in range(n):
        if x < middle or own[x].state != KEPT:
            continue
        middle = _run_end(own, x)
        # A determiner may have changed with its noun, as "a" does to "an".
        start = middle + (
            middle < n and own[middle].state != KEPT and own[middle].classes & flag.DETERMINER > 0
        )
        if start >= n or own[start].state != KEPT:
            continue
        y = _run_end(own, start)
        are_numbers = own[x].classes & own[start].classes & flag.NUMBER and y - x == 2
        are_turned = own[x].partner == own[start].partner + 1 and own[x].word != own[start].word
        if are_numbers and are_turned:  # a score of 3-1 is not 1-3
            own[x].conflict = own[start].conflict = NUMBER
        last = y + (y < n and own[y].state != KEPT and own[y].classes & flag.DETERMINER > 0)
        if last >= n or own[last].state != KEPT:
            continue
        end = _run_end(own, last)
        if _follows(other, own[end - 1].partner, own[start].partner) and _follows(
            other, own[y - 1].partner, own[x].partner
        ):
            is_conflict = _changes_roles(words, relations, own, x, middle, last, end)
            for i in range(x, end):
                if (i < middle or i >= last) and not own[i].classes & flag.DETERMINER:
                    own[i].transposed = 1
                    own[i].conflict = ROLE if is_conflict else own[i].conflict
