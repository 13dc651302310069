"""How a word relates to its link, and what the words of a text add up to."""

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import subroutine
from ..words import Relations, Words
from . import columns as col
from .matches import describe_types
from .roles import is_negated, mark_swapped, slot_likeness
from .sides import TOTAL, Side


@subroutine
def _size(amount: float) -> float:
    """Return a logarithm that levels off, so that very long texts look like the longest trained on."""
    return np.log1p(amount / (1 + amount / 300))


@subroutine
def _summarise(rows: np.ndarray, shares: np.ndarray, summary: np.ndarray) -> None:
    """Fill the text features that are sums or maxima of word features."""
    for i in range(len(rows)):
        row, share = rows[i], shares[i]
        summary[col.MEAN_BEST] += share * row[col.BEST]
        summary[col.OVERLAP] += row[col.EXACT] / len(rows)
        summary[col.OPPOSED_SHARE] += share * row[col.OPPOSED]
        summary[col.SWAPPED_SHARE] += share * row[col.SWAPPED]
        summary[col.HAS_NEGATION] = max(summary[col.HAS_NEGATION], row[col.IS_NEGATION])
        summary[col.HAS_NUMBER] = max(summary[col.HAS_NUMBER], row[col.IS_NUMBER])
        if row[col.IS_NUMBER] and row[col.BEST] < 1:
            summary[col.HAS_OWN_NUMBER] = 1
        unmatched = row[col.WEIGHT] * (1 - row[col.BEST])
        summary[col.HEAVIEST_UNMATCHED] = max(summary[col.HEAVIEST_UNMATCHED], unmatched)
    summary[col.OPPOSED_SHARE] = np.sqrt(summary[col.OPPOSED_SHARE])
    summary[col.SWAPPED_SHARE] = np.sqrt(summary[col.SWAPPED_SHARE])


@subroutine
def describe_places(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Side,
    other: Side,
    rows: np.ndarray,
    summary: np.ndarray,
    shares: np.ndarray,
) -> None:
    """Fill one text's part of `Features.words`, `.texts` and `.shares`, but for its changes."""
    describe_types(words, relations, cosines, own, other, rows)
    local, theirs, n, m = own.local, other.local, len(own.local), len(other.local)
    swapped = rows[:, col.SWAPPED]
    mark_swapped(cosines, local, theirs, own.flags, own.slots, other.slots, own.partners, swapped)
    weight, rest = 1e-6, 0.0
    for t in range(len(own.types)):
        weight += own.mass[t]
        rest += own.rest[t]
    for i in range(n):
        t, j, row = local[i], own.partners[i], rows[i]
        shares[i] = own.mass[t] / own.counts[t] / weight
        row[col.SHARE] = np.sqrt(shares[i])
        row[col.EARLINESS] = 1 / (1 + i)
        if j < 0:
            continue
        row[col.LINK] = cosines[t, theirs[j]]
        row[col.EXACT] = own.ids[i] == other.ids[j]
        row[col.BEFORE] = slot_likeness(cosines, local, theirs, i - 1, j - 1)
        after_i, after_j = (i + 1 if i + 1 < n else -1), (j + 1 if j + 1 < m else -1)
        row[col.AFTER] = slot_likeness(cosines, local, theirs, after_i, after_j)
        row[col.SLOT] = slot_likeness(cosines, local, theirs, own.slots[i], other.slots[j])
        row[col.DISTANCE] = abs((i + 0.5) / n - (j + 0.5) / m)
        row[col.NEGATED] = is_negated(own.flags, i) != is_negated(other.flags, j)
        summary[col.ORDER_KEPT] += (own.partners[i - 1] == j - 1 if i else j == 0) / n
    _summarise(rows, shares, summary)
    summary[col.LENGTH] = _size(n + 0.0)
    summary[col.TOTAL_WEIGHT] = _size(weight)
    summary[col.REMAINDER_WEIGHT] = _size(rest)
    summary[col.REMAINDER_SHARE] = rest / weight
    summary[col.COHERENCE] = np.sqrt(dot(own.sums[TOTAL], own.sums[TOTAL])) / weight
