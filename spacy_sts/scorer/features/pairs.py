"""What the head sees of a pair: numbers for each word, each text, and the two together.

The recipe is the papers': a sum of vectors, a greedy alignment, and overlap. To that it adds a diff
of the two texts, since a sum hardly moves when one word changes.
"""

from typing import NamedTuple

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import kernel, subroutine
from ..alignment.tokens import CHANGED, Alignment, Tokens, cosines_of, tokens_of, types_of
from ..batch import Batch
from ..conflicts import kinds
from ..words import CODE, Relations, Words
from . import columns as col
from .changes import describe_changes
from .matches import describe_types
from .places import describe_places, summarise
from .roles import find_slots, mark_swapped
from .sums import REMAINDER, ROOTED, SQUARED, TOTAL, sum_text

# The heads learned CHANGED_FACT for pairs in which one text has at most this many words.
_LONGEST_WITH_FACTS = 150


class Features(NamedTuple):
    """Pair p has the texts 2p and 2p + 1. Text t has the words `offsets[t] : offsets[t + 1]`."""

    # For each word.
    words: np.ndarray  # (words, WORD_WIDTH)
    shares: np.ndarray  # its part of its text's weight
    identities: np.ndarray  # (words, 2): the keys of a changed word and its substitute, or 0
    offsets: np.ndarray
    texts: np.ndarray  # (2 * pairs, TEXT_WIDTH)
    pairs: np.ndarray  # (pairs, PAIR_WIDTH)


@subroutine
def _cosine(x: np.ndarray, y: np.ndarray) -> float:
    return dot(x, y) / np.sqrt(dot(x, x) * dot(y, y) + 1e-12)


@subroutine
def _describe_conflicts(tokens: Tokens, shorter: int, both: np.ndarray) -> None:
    """Fill the pair features that sum up conflicts. tokens: those of both texts."""
    has_conflict = has_other_code = shares_code = False
    for w in range(len(tokens)):
        has_conflict |= tokens[w].conflict != kinds.NONE
        has_other_code |= tokens[w].conflict == kinds.CODE
        shares_code |= tokens[w].classes & CODE > 0 and tokens[w].state != CHANGED
    both[col.CHANGED_FACT] = has_conflict and shorter <= _LONGEST_WITH_FACTS
    both[col.OTHER_CODE] = both[col.CHANGED_FACT] * (has_other_code and not shares_code)


@kernel
def _describe(words: Words, relations: Relations, alignment: Alignment, out: Features) -> None:
    for pair in range(len(out.pairs)):
        first, second = 2 * pair, 2 * pair + 1
        a, b = tokens_of(alignment, first), tokens_of(alignment, second)
        if len(a) == 0 or len(b) == 0:
            continue
        types = types_of(alignment, first), types_of(alignment, second)
        cosines = cosines_of(alignment, first), cosines_of(alignment, second)
        sums = (
            sum_text(words.vectors, words.weights, cosines[0], types[0]),
            sum_text(words.vectors, words.weights, cosines[1], types[1]),
        )
        tokens, slots = (a, b), (find_slots(a), find_slots(b))
        for k in range(2):
            start, end = out.offsets[first + k], out.offsets[first + k + 1]
            rows, shares, summary = (
                out.words[start:end],
                out.shares[start:end],
                out.texts[first + k],
            )
            own, other = tokens[k], tokens[1 - k]
            describe_types(
                words, relations, cosines[k], types[k], types[1 - k], sums[k], sums[1 - k], rows
            )
            describe_places(cosines[k], own, other, types[k], slots[k], slots[1 - k], rows)
            mark_swapped(cosines[k], own, other, slots[k], slots[1 - k], rows)
            summarise(own, types[k], sums[k], rows, shares, summary)
            describe_changes(
                words, relations, cosines[k], own, other, rows, summary, out.identities[start:end]
            )

        both, x, y = out.pairs[pair], sums[0].vectors, sums[1].vectors
        both[col.SUMS] = _cosine(x[TOTAL], y[TOTAL])
        both[col.REMAINDERS] = _cosine(x[REMAINDER], y[REMAINDER])
        both[col.SQUARED_SUMS] = _cosine(x[SQUARED], y[SQUARED])
        both[col.ROOTED_SUMS] = _cosine(x[ROOTED], y[ROOTED])
        both[col.FIRST_WORDS] = cosines[0][0, 0]
        negated = out.texts[first, col.HAS_NEGATION], out.texts[second, col.HAS_NEGATION]
        both[col.ONE_NEGATED] = negated[0] != negated[1]
        pair_tokens = alignment.tokens[out.offsets[first] : out.offsets[second + 1]]
        _describe_conflicts(pair_tokens, min(len(a), len(b)), both)


def describe(batch: Batch, texts: np.ndarray, alignment: Alignment) -> Features:
    """Return the features of aligned pairs, whose conflicts are marked. A blank text's are 0.

    texts: the batch's texts that were aligned.
    """
    count = len(alignment.tokens)
    features = Features(
        np.zeros((count, col.WORD_WIDTH), np.float32),
        np.zeros(count, np.float32),
        np.zeros((count, 2), np.uint64),
        alignment.offsets,
        np.zeros((len(texts), col.TEXT_WIDTH), np.float32),
        np.zeros((len(texts) // 2, col.PAIR_WIDTH), np.float32),
    )
    _describe(batch.words, batch.relations, alignment, features)
    if batch.encoded is not None:
        left, right = batch.encoded[texts[::2]], batch.encoded[texts[1::2]]
        features.pairs[:, col.ENCODER] = np.einsum("ij,ij->i", left, right)
    return features
