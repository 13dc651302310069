"""The features that say how one text was changed into the other."""

import numpy as np

from ...arrays.kernels import subroutine
from ..alignment.gaps import count_facing, nth_facing
from ..alignment.tokens import CHANGED, JOINED, KEPT, Tokens, is_negated
from ..relations import are_opposites, bigram_overlap, is_one_slip, swap_verdict
from ..words import CODE, FUNCTION, IMPLIED_NEGATION, PREPOSITION, Relations, Words
from . import columns as col

_NEIGHBOURHOOD = 4  # how far a neighbouring content word may be


@subroutine
def _nearness(own: Tokens, i: int, step: int) -> float:
    """Return PREVIOUS_NEAR or NEXT_NEAR of a kept word; 0 if that neighbour is not kept."""
    for k in range(i + step, i + step * (_NEIGHBOURHOOD + 1), step):
        if k < 0 or k >= len(own):
            break
        if not own[k].classes & FUNCTION:
            ratio = (k - i) / (own[k].partner - own[i].partner) if own[k].state == KEPT else 0.0
            return max(-1.0, min(1.0, ratio))
    return 0.0


@subroutine
def describe_changes(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Tokens,
    other: Tokens,
    rows: np.ndarray,
    summary: np.ndarray,
    identities: np.ndarray,
) -> None:
    """Fill one text's part of `Features.words`, `.texts` and `.identities`."""
    n, changes, content_changes, breaks, last_link = len(own), 0, 0, 0, -1
    for i in range(n):
        row, x, link, flags = rows[i], own[i].word, own[i].partner, own[i].classes
        row[col.IMPLIES_NEGATION] = flags & IMPLIED_NEGATION > 0
        row[col.IS_CODE] = flags & CODE > 0
        row[col.IS_PREPOSITION] = flags & PREPOSITION > 0
        row[col.CONFLICT] = own[i].conflict > 0
        row[col.TRANSPOSED] = own[i].transposed
        row[col.JOINED] = own[i].state == JOINED
        if own[i].state == KEPT:
            row[col.KEPT] = 1
            breaks += link < last_link
            last_link = link
            row[col.PREVIOUS_NEAR] = _nearness(own, i, -1)
            row[col.NEXT_NEAR] = _nearness(own, i, 1)
            after = link + 1
            if after < len(other) and other[after].state == KEPT:
                are_content = not (flags | other[after].classes) & FUNCTION
                row[col.REATTACHED] = are_content and not 0 < other[after].partner - i <= 2
        if own[i].state != CHANGED:
            continue

        changes += 1
        content_changes += not flags & FUNCTION
        identities[i, 0] = words.keys[x]
        count = count_facing(own, i)
        row[col.ENCLOSED] = own[i].enclosed
        row[col.INSERTED] = own[i].enclosed and count == 0
        row[col.GAP] = 1 / max(1, own[i].gap_size)
        j, best = -1, np.float32(-2)
        for k in range(count):
            candidate = nth_facing(own, i, k)
            if cosines[own[i].type, other[candidate].type] > best:
                j, best = candidate, cosines[own[i].type, other[candidate].type]
        if j >= 0:
            y = other[j].word
            identities[i, 1] = words.keys[y]
            row[col.FACING] = 1 / count
            row[col.SUBSTITUTE] = best
            row[col.SUBSTITUTE_SPELLING] = bigram_overlap(words.bigrams[x], words.bigrams[y])
            row[col.ONE_SLIP] = is_one_slip(words.letters, words.starts, x, y)
        if link >= 0 and cosines[own[i].type, other[link].type] > best:
            j = link
        if j >= 0:
            y = other[j].word
            verdict = swap_verdict(relations, words.stems[x], words.stems[y])
            row[col.ENTAILED], row[col.CONTRADICTED] = verdict
            if are_opposites(words, relations, x, y):
                one_negated = is_negated(own, i) != is_negated(other, j)
                row[col.NEGATED_OPPOSITE if one_negated else col.OPPOSITE] = 1
    summary[col.CHANGED_SHARE] = changes / n
    summary[col.CHANGES] = np.log1p(min(changes, 50))
    summary[col.CONTENT_CHANGES] = np.log1p(min(content_changes, 50))
    summary[col.BREAKS] = np.log1p(min(breaks, 50))
