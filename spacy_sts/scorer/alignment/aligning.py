"""The step that aligns pairs of texts."""

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import kernel, subroutine
from ...arrays.links import check_linkable
from ..batch import Batch
from ..words import Words
from .gaps import find_joined, find_kept, place_gaps
from .linking import link_tokens
from .tokens import TOKEN, TYPE, Alignment, Tokens, Types, cosines_of, tokens_of, types_of

_SLOTS_PER_TOKEN = 2  # in the hash table that finds a text's types


@kernel
def _find_types(
    ids: np.ndarray,
    starts: np.ndarray,
    offsets: np.ndarray,
    tokens: Tokens,
    types: Types,
    type_counts: np.ndarray,
) -> None:
    """Copy in each text's words, from `ids[starts[text]:]`, and list its types."""
    for text in range(len(starts)):
        first, length, count = offsets[text], offsets[text + 1] - offsets[text], 0
        table = np.zeros(_SLOTS_PER_TOKEN * length, np.int64)  # a type's place plus 1, or 0
        for i in range(length):
            word = ids[starts[text] + i]
            slot = word * 40_503 % len(table)
            while table[slot] and types[first + table[slot] - 1].word != word:
                slot = (slot + 1) % len(table)
            if not table[slot]:
                types[first + count].word, types[first + count].first = word, i
                count += 1
                table[slot] = count
            token = tokens[first + i]
            token.word, token.type, token.partner = word, table[slot] - 1, -1
            types[first + token.type].count += 1
        type_counts[text] = count


@subroutine
def _fill_cosines(
    vectors: np.ndarray, a: Types, b: Types, forward: np.ndarray, backward: np.ndarray
) -> None:
    """Fill in the (a, b) cosines and their transpose. Only a word and itself reach 1."""
    for s in range(len(a)):
        for t in range(len(b)):
            cosine = np.float32(1)
            if a[s].word != b[t].word:
                cosine = min(dot(vectors[a[s].word], vectors[b[t].word]), np.float32(0.9999))
            forward[s, t] = backward[t, s] = cosine


@kernel
def _link(vectors: np.ndarray, alignment: Alignment, by_context: bool) -> None:
    for text in range(0, len(alignment.type_counts), 2):
        a, b = tokens_of(alignment, text), tokens_of(alignment, text + 1)
        a_types, b_types = types_of(alignment, text), types_of(alignment, text + 1)
        cosines = cosines_of(alignment, text)
        _fill_cosines(vectors, a_types, b_types, cosines, cosines_of(alignment, text + 1))
        link_tokens(cosines, a, b, a_types, b_types, by_context)


@kernel
def _find_gaps(words: Words, alignment: Alignment) -> None:
    for first in range(0, len(alignment.type_counts), 2):
        for text in (first, first + 1):
            own, other = tokens_of(alignment, text), tokens_of(alignment, text ^ 1)
            find_kept(words, cosines_of(alignment, text), own, other)
        a, b = tokens_of(alignment, first), tokens_of(alignment, first + 1)
        place_gaps(a, b)
        place_gaps(b, a)
        find_joined(words.letters, words.starts, a, b)


def _offsets(sizes: np.ndarray) -> np.ndarray:
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.add.accumulate(sizes, out=offsets[1:])
    return offsets


def align(batch: Batch, texts: np.ndarray, by_context: bool) -> Alignment:
    """Align the batch's texts texts[2p] and texts[2p + 1]. by_context: as in `link_tokens`.

    Ties depend on which text comes first, so take `texts` from `Batch.canonical`.
    """
    offsets = _offsets(batch.lengths[texts])
    tokens, types = np.zeros(offsets[-1], TOKEN), np.zeros(offsets[-1], TYPE)
    counts = np.zeros(len(texts), np.int64)
    _find_types(batch.terms.ids, batch.terms.offsets[texts], offsets, tokens, types, counts)
    sizes = counts[::2] * counts[1::2]
    check_linkable(sizes)
    cosine_offsets = _offsets(sizes.repeat(2))
    cosines = np.empty(cosine_offsets[-1], np.float32)
    alignment = Alignment(tokens, offsets, types, counts, cosines, cosine_offsets)
    _link(batch.words.vectors, alignment, by_context)
    _find_gaps(batch.words, alignment)
    return alignment
