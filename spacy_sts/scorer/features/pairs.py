"""What the default scorer sees of a pair: numbers for each word, each text, and the two together.

The recipe is the papers': a sum of vectors, a greedy alignment, and overlap. To that it adds a diff
of the two texts, since a sum hardly moves when one word changes.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import allocating_subroutine, kernel, subroutine
from ..words import Relations, Words
from . import columns as col
from .changes import describe_changes
from .conflicts import CODE, mark_negations, mark_substitutions, mark_values
from .gaps import Gaps, find_joined, find_kept, place_gaps
from .linking import link_tokens
from .order import mark_transpositions
from .places import describe_places
from .sides import REMAINDER, ROOTED, SQUARED, TOTAL, Side, fill_sums, read_side

# A changed fact keeps texts of 100 words apart. Contractions and values may split into more.
LONGEST_WITH_FACTS = 150


class Features(NamedTuple):
    """Pair p has the texts 2p and 2p + 1. Text t has the words `offsets[t] : offsets[t + 1]`."""

    # For each word.
    words: np.ndarray  # (words, WORD_WIDTH)
    shares: np.ndarray  # its part of its text's weight
    partners: np.ndarray  # the position of its link in the other text, or -1
    conflicts: np.ndarray  # an index in `conflicts.KINDS`
    identities: np.ndarray  # (words, 2): the keys of a changed word and its substitute, or 0
    offsets: np.ndarray
    texts: np.ndarray  # (2 * pairs, TEXT_WIDTH)
    pairs: np.ndarray  # (pairs, PAIR_WIDTH)


@subroutine
def _cosine(x: np.ndarray, y: np.ndarray) -> float:
    return dot(x, y) / np.sqrt(dot(x, x) * dot(y, y) + 1e-12)


@subroutine
def _fill_cosines(
    vectors: np.ndarray, a: np.ndarray, b: np.ndarray, forward: np.ndarray, backward: np.ndarray
) -> None:
    """Fill in the (a, b) cosines and their transpose. Only a word and itself reach 1."""
    for s in range(len(a)):
        for t in range(len(b)):
            cosine = np.float32(1)
            if a[s] != b[t]:
                cosine = min(dot(vectors[a[s]], vectors[b[t]]), np.float32(0.9999))
            forward[s, t] = backward[t, s] = cosine


@subroutine
def _describe_text(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Side,
    other: Side,
    gaps: Gaps,
    other_gaps: Gaps,
    out: Features,
    text: int,
) -> bool:
    """Fill the features of one text and its words. Returns whether it has a conflict."""
    start, end = out.offsets[text], out.offsets[text + 1]
    rows, summary, marks = out.words[start:end], out.texts[text], out.conflicts[start:end]
    describe_places(words, relations, cosines, own, other, rows, summary, out.shares[start:end])
    identities = out.identities[start:end]
    describe_changes(
        words, relations, cosines, own, other, gaps, other_gaps.states, rows, summary, identities
    )

    mark_substitutions(words, relations, cosines, own, other, gaps, other_gaps, marks)
    mark_values(words, own, other, gaps, other_gaps, marks)
    mark_negations(words, relations, cosines, own, other, gaps, other_gaps, marks)
    mark_transpositions(words, relations, own, other, gaps.states, marks, rows[:, col.TRANSPOSED])
    has_conflict = False
    for i in range(len(marks)):
        rows[i, col.CONFLICT] = marks[i] > 0
        has_conflict |= marks[i] > 0
    return has_conflict


@subroutine
def _have_other_codes(out: Features, start: int, end: int) -> bool:
    """Whether these words of a pair hold a conflict of codes, and no code that both texts have."""
    has_conflict = False
    for w in range(start, end):
        if out.words[w, col.IS_CODE] and (out.words[w, col.KEPT] or out.words[w, col.JOINED]):
            return False
        has_conflict |= out.conflicts[w] == CODE
    return has_conflict


@allocating_subroutine
def _new_features(offsets: np.ndarray, texts: np.ndarray) -> Features:
    starts = np.zeros(len(texts) + 1, np.int64)
    for k in range(len(texts)):
        starts[k + 1] = starts[k] + offsets[texts[k] + 1] - offsets[texts[k]]
    count = starts[-1]
    return Features(
        np.zeros((count, col.WORD_WIDTH), np.float32),
        np.zeros(count, np.float32),
        np.full(count, -1),
        np.zeros(count, np.int64),
        np.zeros((count, 2), np.uint64),
        starts,
        np.zeros((len(texts), col.TEXT_WIDTH), np.float32),
        np.zeros((len(texts) // 2, col.PAIR_WIDTH), np.float32),
    )


@kernel
def describe(
    words: Words,
    relations: Relations,
    ids: np.ndarray,
    offsets: np.ndarray,
    texts: np.ndarray,
    by_context: bool,
) -> Features:
    """Return the features of the pairs (texts[2p], texts[2p + 1]). Those with a blank text are 0.

    Text t is `ids[offsets[t] : offsets[t + 1]]`. by_context: as in `link_tokens`.
    Ties depend on which text comes first, so callers put each pair in a canonical order.
    """
    out, places = _new_features(offsets, texts), np.full(len(words.weights), -1)
    for pair in range(len(out.pairs)):
        first, second = 2 * pair, 2 * pair + 1
        start, middle, end = out.offsets[first], out.offsets[second], out.offsets[second + 1]
        if start == middle or middle == end:
            continue
        x, y = texts[first], texts[second]
        a = read_side(words, ids[offsets[x] : offsets[x + 1]], places, out.partners[start:middle])
        b = read_side(words, ids[offsets[y] : offsets[y + 1]], places, out.partners[middle:end])
        forward = np.empty((len(a.types), len(b.types)), np.float32)
        backward = np.empty((len(b.types), len(a.types)), np.float32)
        _fill_cosines(words.vectors, a.types, b.types, forward, backward)
        fill_sums(words.vectors, forward, a)
        fill_sums(words.vectors, backward, b)
        link_tokens(forward, a, b, by_context)

        a_gaps, b_gaps = find_kept(words, a, b), find_kept(words, b, a)
        place_gaps(a, a_gaps, b_gaps.states)
        place_gaps(b, b_gaps, a_gaps.states)
        find_joined(words, a, b, a_gaps, b_gaps)
        has_conflict = _describe_text(words, relations, forward, a, b, a_gaps, b_gaps, out, first)
        has_conflict |= _describe_text(
            words, relations, backward, b, a, b_gaps, a_gaps, out, second
        )

        both, negated = out.pairs[pair], out.texts[:, col.HAS_NEGATION]
        both[col.SUMS] = _cosine(a.sums[TOTAL], b.sums[TOTAL])
        both[col.REMAINDERS] = _cosine(a.sums[REMAINDER], b.sums[REMAINDER])
        both[col.SQUARED_SUMS] = _cosine(a.sums[SQUARED], b.sums[SQUARED])
        both[col.ROOTED_SUMS] = _cosine(a.sums[ROOTED], b.sums[ROOTED])
        both[col.FIRST_WORDS] = forward[0, 0]
        both[col.ONE_NEGATED] = negated[first] != negated[second]
        both[col.CHANGED_FACT] = has_conflict and min(len(a.ids), len(b.ids)) <= LONGEST_WITH_FACTS
        both[col.OTHER_CODE] = both[col.CHANGED_FACT] * _have_other_codes(out, start, end)
    return out
