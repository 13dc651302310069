"""What the default scorer sees of a pair: numbers for each word, each text, and the two together.

The recipe is the papers': a sum of vectors, a greedy alignment, and overlap.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import kernel
from ..words import NEGATION, Words
from . import columns as col
from .matches import describe_types
from .roles import slot_likeness, swapped_roles
from .sides import Side, find_remainder, link_tokens, read_side, stressed_sum


class Features(NamedTuple):
    """Pair p has the texts 2p and 2p + 1. Text t has the words `offsets[t] : offsets[t + 1]`."""

    words: np.ndarray
    shares: np.ndarray  # each word's part of its text's weight
    partners: np.ndarray  # the position of each word's link in the other text, or -1
    offsets: np.ndarray
    texts: np.ndarray
    pairs: np.ndarray


@kernel
def _cosine(x: np.ndarray, y: np.ndarray) -> float:
    return dot(x, y) / np.sqrt(dot(x, x) * dot(y, y) + 1e-12)


@kernel
def _is_negated(flags: np.ndarray, i: int) -> bool:
    found = 0
    for k in range(max(0, i - 3), i):
        found |= flags[k]
    return found & NEGATION > 0


@kernel
def _describe_side(
    words: Words, cosines: np.ndarray, own: Side, other: Side, out: Features, text: int
) -> None:
    by_type = describe_types(words, cosines, own, other)
    local, theirs, n, m = own.local, other.local, len(own.local), len(other.local)
    swapped = swapped_roles(cosines, local, theirs, own.flags, own.slots, other.slots, own.partners)
    weight, rest = 1e-6, 0.0
    for t in range(len(own.types)):
        weight += own.mass[t]
        rest += own.rest[t]
    summary = out.texts[text]
    for i in range(n):
        t, j, row = local[i], own.partners[i], out.words[out.offsets[text] + i]
        for f in range(len(row)):
            row[f] = by_type[t, f]
        share = own.mass[t] / own.counts[t] / weight
        out.shares[out.offsets[text] + i] = share
        row[col.SHARE] = np.sqrt(share)
        row[col.EARLINESS] = 1 / (1 + i)
        if j >= 0:
            row[col.LINK] = cosines[t, theirs[j]]
            row[col.EXACT] = own.types[t] == other.types[theirs[j]]
            row[col.BEFORE] = slot_likeness(cosines, local, theirs, i - 1, j - 1)
            after_i, after_j = (i + 1 if i + 1 < n else -1), (j + 1 if j + 1 < m else -1)
            row[col.AFTER] = slot_likeness(cosines, local, theirs, after_i, after_j)
            row[col.SLOT] = slot_likeness(cosines, local, theirs, own.slots[i], other.slots[j])
            row[col.DISTANCE] = abs((i + 0.5) / n - (j + 0.5) / m)
            row[col.SWAPPED] = swapped[i]
            row[col.NEGATED] = _is_negated(own.flags, i) != _is_negated(other.flags, j)
            summary[col.ORDER_KEPT] += (own.partners[i - 1] == j - 1 if i else j == 0) / n
        summary[col.MEAN_BEST] += share * row[col.BEST]
        summary[col.OVERLAP] += row[col.EXACT] / n
        summary[col.HAS_NEGATION] = max(summary[col.HAS_NEGATION], row[col.IS_NEGATION])
        summary[col.HAS_NUMBER] = max(summary[col.HAS_NUMBER], row[col.IS_NUMBER])
        summary[col.HAS_OWN_NUMBER] = max(
            summary[col.HAS_OWN_NUMBER], row[col.IS_NUMBER] * (row[col.BEST] < 1)
        )
        summary[col.HEAVIEST_UNMATCHED] = max(
            summary[col.HEAVIEST_UNMATCHED], row[col.WEIGHT] * (1 - row[col.BEST])
        )
        summary[col.OPPOSED_SHARE] += share * row[col.OPPOSED]
        summary[col.SWAPPED_SHARE] += share * row[col.SWAPPED]
    summary[col.LENGTH] = _size(n)
    summary[col.TOTAL_WEIGHT] = _size(weight)
    summary[col.REMAINDER_WEIGHT] = _size(rest)
    summary[col.COHERENCE] = np.sqrt(dot(own.total, own.total)) / weight
    summary[col.REMAINDER_SHARE] = rest / weight
    summary[col.OPPOSED_SHARE] = np.sqrt(summary[col.OPPOSED_SHARE])
    summary[col.SWAPPED_SHARE] = np.sqrt(summary[col.SWAPPED_SHARE])


@kernel
def _size(amount: float) -> float:
    """Like a logarithm, but it levels off: texts longer than any in training get no surprises."""
    return np.log1p(amount / (1 + amount / 300))


@kernel
def _describe(
    words: Words, ids: np.ndarray, offsets: np.ndarray, texts: np.ndarray, out: Features
) -> None:
    place = np.full(len(words.weights), -1)
    for pair in range(len(out.pairs)):
        first, second = 2 * pair, 2 * pair + 1
        start, middle, end = out.offsets[first], out.offsets[second], out.offsets[second + 1]
        if start == middle or middle == end:
            continue
        x, y = texts[first], texts[second]
        a = read_side(words, ids[offsets[x] : offsets[x + 1]], place, out.partners[start:middle])
        b = read_side(words, ids[offsets[y] : offsets[y + 1]], place, out.partners[middle:end])
        cosines = np.ones((len(a.types), len(b.types)), np.float32)
        for s in range(len(a.types)):
            for t in range(len(b.types)):
                if a.types[s] != b.types[t]:
                    cosine = dot(words.vectors[a.types[s]], words.vectors[b.types[t]])
                    cosines[s, t] = min(cosine, np.float32(0.9999))
        link_tokens(cosines, a, b)
        # As strided views, both directions share one compiled kernel.
        forward, backward = cosines[::1, ::1], cosines.T[::1, ::1]
        find_remainder(words, forward, a)
        find_remainder(words, backward, b)
        _describe_side(words, forward, a, b, out, first)
        _describe_side(words, backward, b, a, out, second)
        both = out.pairs[pair]
        both[col.SUMS] = _cosine(a.total, b.total)
        both[col.REMAINDERS] = _cosine(a.remainder, b.remainder)
        both[col.FIRST_WORDS] = cosines[0, 0]
        both[col.ONE_NEGATED] = (
            out.texts[first, col.HAS_NEGATION] != out.texts[second, col.HAS_NEGATION]
        )
        both[col.SQUARED_SUMS] = _cosine(stressed_sum(words, a, 2.0), stressed_sum(words, b, 2.0))
        both[col.ROOTED_SUMS] = _cosine(stressed_sum(words, a, 0.5), stressed_sum(words, b, 0.5))


def describe(
    words: Words, ids: np.ndarray, offsets: np.ndarray, a: np.ndarray, b: np.ndarray
) -> Features:
    """The features of the pairs (a[i], b[i]). Text t is `ids[offsets[t] : offsets[t + 1]]`.

    Ties depend on which text comes first, so callers put each pair in a canonical order.
    """
    texts = np.column_stack([a, b]).reshape(-1)
    starts = np.concatenate([[0], np.cumsum(offsets[texts + 1] - offsets[texts])])
    out = Features(
        np.zeros((starts[-1], col.WORD_WIDTH), np.float32),
        np.zeros(starts[-1], np.float32),
        np.full(starts[-1], -1),
        starts,
        np.zeros((len(texts), col.TEXT_WIDTH), np.float32),
        np.zeros((len(a), col.PAIR_WIDTH), np.float32),
    )
    _describe(words, ids, offsets, texts, out)
    return out
