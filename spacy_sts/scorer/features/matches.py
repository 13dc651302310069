"""How a word relates to the other text and to its best match there, wherever the word stands."""

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import subroutine
from ..alignment.tokens import Types
from ..relations import bigram_overlap, first_from, holds
from ..words import FUNCTION, NEGATION, NUMBER, UNKNOWN, Relations, Words
from . import columns as col
from .sums import REMAINDER, TOTAL, Sums


@subroutine
def _has_stem(stems: np.ndarray, types: Types, stem: int) -> bool:
    for t in range(len(types)):  # noqa: SIM110 (numba compiles no generators)
        if stems[types[t].word] == stem:
            return True
    return False


@subroutine
def _is_opposed(
    antonyms: np.ndarray, stems: np.ndarray, stem: int, own: Types, other: Types
) -> bool:
    """Whether the `other` types have an antonym of this stem that its `own` lack."""
    k = first_from(antonyms, stem << 32)
    while k < len(antonyms) and antonyms[k] >> 32 == stem:
        antonym = antonyms[k] & 0xFFFFFFFF
        if _has_stem(stems, other, antonym) and not _has_stem(stems, own, antonym):
            return True
        k += 1
    return False


@subroutine
def describe_types(
    words: Words,
    relations: Relations,
    cosines: np.ndarray,
    own: Types,
    other: Types,
    own_sums: Sums,
    other_sums: Sums,
    rows: np.ndarray,
) -> None:
    """Fill the word features that do not depend on a word's place, for each type's first token."""
    total, stems = own_sums.vectors[TOTAL], words.stems
    own_length = np.sqrt(dot(total, total)) + 1e-6
    other_length = np.sqrt(dot(other_sums.vectors[TOTAL], other_sums.vectors[TOTAL])) + 1e-6
    # With little left over, its direction means little.
    rest_length = np.sqrt(dot(other_sums.vectors[REMAINDER], other_sums.vectors[REMAINDER])) + 0.1
    for t in range(len(own)):
        word, row = own[t].word, rows[own[t].first]
        stem, flags = stems[word], words.flags[word]
        match, best, second = other[0].word, np.float32(0), np.float32(0)
        spelt, ratio, toward_sum, toward_rest = np.float32(0), 0.0, 0.0, 0.0
        for u in range(len(other)):
            cosine, rival = cosines[t, u], other[u].word
            second = max(second, min(best, cosine))
            if cosine > best:
                match, best = rival, cosine
            spelt = max(spelt, bigram_overlap(words.bigrams[word], words.bigrams[rival]))
            if flags & words.flags[rival] & NUMBER:
                x, y = abs(words.values[word]), abs(words.values[rival])
                ratio = max(ratio, (min(x, y) + 1e-3) / (max(x, y) + 1e-3))
            toward_sum += cosine * other_sums.mass[u]
            toward_rest += cosine * other_sums.rest[u]
        row[col.BEST] = best
        row[col.SECOND_BEST] = second
        row[col.SPELLING] = spelt
        row[col.NEAREST_NUMBER] = ratio
        row[col.OTHER_SUM] = toward_sum / other_length
        row[col.OTHER_REMAINDER] = toward_rest / rest_length
        row[col.OWN_SUM] = dot(words.vectors[word], total) / own_length

        row[col.SAME_STEM] = word == match or (stem >= 0 and stem == stems[match])
        if stem >= 0 and not row[col.SAME_STEM]:
            row[col.SYNONYM] = holds(relations.synonyms, stem, stems[match])
            row[col.HYPONYM] = holds(relations.hypernyms, stem, stems[match])
            row[col.HYPERNYM] = holds(relations.hypernyms, stems[match], stem)
            if not row[col.SYNONYM]:
                row[col.OPPOSED] = _is_opposed(relations.antonyms, stems, stem, own, other)
                row[col.SAME_PARENT] = 0 <= words.families[word, 0] == words.families[match, 0]
                row[col.SAME_FIELD] = 0 <= words.families[word, 1] == words.families[match, 1]

        row[col.IS_NOUN] = words.parts[word, 0]
        row[col.IS_VERB] = words.parts[word, 1]
        row[col.IS_ADJECTIVE] = words.parts[word, 2]
        row[col.FREQUENCY] = words.frequencies[word]
        row[col.WEIGHT] = np.log1p(words.weights[word])
        row[col.MATCH_WEIGHT] = np.log1p(words.weights[match])
        row[col.IS_NAME] = words.names[word]
        row[col.MATCH_IS_NAME] = words.names[match]
        row[col.IS_NUMBER] = flags & NUMBER > 0
        row[col.IS_NEGATION] = flags & NEGATION > 0
        row[col.IS_FUNCTION] = flags & FUNCTION > 0
        row[col.IS_UNKNOWN] = flags & UNKNOWN > 0
