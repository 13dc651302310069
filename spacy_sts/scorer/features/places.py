"""How a word relates to its link, and what the words of a text add up to."""

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import subroutine
from ..alignment.tokens import Tokens, Types, is_negated
from . import columns as col
from .roles import slot_likeness
from .sums import TOTAL, Sums


@subroutine
def _size(amount: float) -> float:
    """Return a logarithm that levels off, so that very long texts look like the longest trained on."""
    return np.log1p(amount / (1 + amount / 300))


@subroutine
def summarise(
    own: Tokens, types: Types, sums: Sums, rows: np.ndarray, shares: np.ndarray, summary: np.ndarray
) -> None:
    """Fill in each word's share, and the text features that are sums or maxima over its words."""
    weight, rest = 1e-6, 0.0
    for t in range(len(types)):
        weight += sums.mass[t]
        rest += sums.rest[t]
    for i in range(len(own)):
        t, j = own[i].type, own[i].partner
        shares[i] = sums.mass[t] / types[t].count / weight
        row, share = rows[i], shares[i]
        row[col.SHARE] = np.sqrt(share)
        if j >= 0:
            summary[col.ORDER_KEPT] += (own[i - 1].partner == j - 1 if i else j == 0) / len(own)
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
    summary[col.LENGTH] = _size(float(len(own)))
    summary[col.TOTAL_WEIGHT] = _size(weight)
    summary[col.REMAINDER_WEIGHT] = _size(rest)
    summary[col.REMAINDER_SHARE] = rest / weight
    summary[col.COHERENCE] = np.sqrt(dot(sums.vectors[TOTAL], sums.vectors[TOTAL])) / weight


@subroutine
def describe_places(
    cosines: np.ndarray,
    own: Tokens,
    other: Tokens,
    types: Types,
    slots: np.ndarray,
    other_slots: np.ndarray,
    rows: np.ndarray,
) -> None:
    """Give each token the features of its type, and then those of its place and its link."""
    n, m = len(own), len(other)
    for i in range(n):
        first = types[own[i].type].first
        for f in range(rows.shape[1] if first < i else 0):
            rows[i, f] = rows[first, f]
    for i in range(n):
        j, row = own[i].partner, rows[i]
        row[col.EARLINESS] = 1 / (1 + i)
        if j < 0:
            continue
        row[col.LINK] = own[i].cosine
        row[col.EXACT] = own[i].word == other[j].word
        row[col.BEFORE] = slot_likeness(cosines, own, other, i - 1, j - 1)
        after_i, after_j = (i + 1 if i + 1 < n else -1), (j + 1 if j + 1 < m else -1)
        row[col.AFTER] = slot_likeness(cosines, own, other, after_i, after_j)
        row[col.SLOT] = slot_likeness(cosines, own, other, slots[i], other_slots[j])
        row[col.DISTANCE] = abs((i + 0.5) / n - (j + 0.5) / m)
        row[col.NEGATED] = is_negated(own, i) != is_negated(other, j)
