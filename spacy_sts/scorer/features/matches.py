"""How a word relates to the other text and to its best match there, wherever the word stands."""

import numpy as np

from ...arrays.dense import dot
from ...arrays.kernels import kernel
from ..words import FUNCTION, NEGATION, NUMBER, UNKNOWN, Words
from . import columns as col
from .sides import Side


@kernel
def _first_from(keys: np.ndarray, key: int) -> int:
    """The first position in a sorted array that holds `key` or more."""
    low, high = 0, len(keys)
    while low < high:
        middle = (low + high) // 2
        if keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _holds(pairs: np.ndarray, first: int, second: int) -> bool:
    k = _first_from(pairs, first << 32 | second)
    return k < len(pairs) and pairs[k] == first << 32 | second


@kernel
def _bits(x: np.uint64) -> int:
    count = 0
    while x:
        x &= x - np.uint64(1)
        count += 1
    return count


@kernel
def _has_stem(words: Words, side: Side, stem: int) -> bool:
    for word in side.types:  # noqa: SIM110 (numba compiles no generators)
        if words.stems[word] == stem:
            return True
    return False


@kernel
def _is_opposed(words: Words, stem: int, own: Side, other: Side) -> bool:
    """Whether the other text has an antonym in this word's stead."""
    k = _first_from(words.antonyms, stem << 32)
    while k < len(words.antonyms) and words.antonyms[k] >> 32 == stem:
        antonym = words.antonyms[k] & 0xFFFFFFFF
        if _has_stem(words, other, antonym) and not _has_stem(words, own, antonym):
            return True
        k += 1
    return False


@kernel
def describe_types(words: Words, cosines: np.ndarray, own: Side, other: Side) -> np.ndarray:
    """The word features that do not depend on a word's place."""
    out = np.zeros((len(own.types), col.WORD_WIDTH), np.float32)
    own_length = np.sqrt(dot(own.total, own.total)) + 1e-6
    other_length = np.sqrt(dot(other.total, other.total)) + 1e-6
    # With little left over, its direction means little.
    rest_length = np.sqrt(dot(other.remainder, other.remainder)) + 0.1
    for t in range(len(own.types)):
        word, row = own.types[t], out[t]
        value, spelling = abs(words.values[word]), words.spellings[word]
        match, best, second = other.types[0], np.float32(0), np.float32(0)
        spelt = ratio = toward_sum = toward_rest = 0.0
        for u in range(len(other.types)):
            cosine, rival = cosines[t, u], other.types[u]
            second = max(second, min(best, cosine))
            if cosine > best:
                match, best = rival, cosine
            letters = words.spellings[rival]
            spelt = max(spelt, _bits(spelling & letters) / _bits(spelling | letters))
            if words.flags[word] & words.flags[rival] & NUMBER:
                size = abs(words.values[rival])
                ratio = max(ratio, (min(value, size) + 1e-3) / (max(value, size) + 1e-3))
            toward_sum += cosine * other.mass[u]
            toward_rest += cosine * other.rest[u]
        row[col.BEST] = best
        row[col.SECOND_BEST] = second
        row[col.SPELLING] = spelt
        row[col.NEAREST_NUMBER] = ratio
        row[col.OTHER_SUM] = toward_sum / other_length
        row[col.OTHER_REMAINDER] = toward_rest / rest_length
        stem, flags = words.stems[word], words.flags[word]
        row[col.SAME_STEM] = word == match or (stem >= 0 and stem == words.stems[match])
        if stem >= 0 and not row[col.SAME_STEM]:
            row[col.SYNONYM] = _holds(words.synonyms, stem, words.stems[match])
            row[col.OPPOSED] = not row[col.SYNONYM] and _is_opposed(words, stem, own, other)
            row[col.HYPONYM] = _holds(words.hypernyms, stem, words.stems[match])
            row[col.HYPERNYM] = _holds(words.hypernyms, words.stems[match], stem)
            for f in range(2):
                row[col.SAME_PARENT + f] = (
                    not row[col.SYNONYM]
                    and 0 <= words.families[word, f] == words.families[match, f]
                )
        for f in range(3):
            row[col.IS_NOUN + f] = words.parts[word, f]
        row[col.FREQUENCY] = words.frequencies[word]
        row[col.OWN_SUM] = dot(words.vectors[word], own.total) / own_length
        row[col.WEIGHT] = np.log1p(words.weights[word])
        row[col.MATCH_WEIGHT] = np.log1p(words.weights[match])
        row[col.IS_NUMBER] = flags & NUMBER > 0
        row[col.IS_NAME] = words.names[word]
        row[col.MATCH_IS_NAME] = words.names[match]
        row[col.IS_NEGATION] = flags & NEGATION > 0
        row[col.IS_FUNCTION] = flags & FUNCTION > 0
        row[col.IS_UNKNOWN] = flags & UNKNOWN > 0
    return out
