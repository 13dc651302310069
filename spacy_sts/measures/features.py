"""What the default scorer sees of a pair: numbers for each word, each text, and the two together.

The recipe is the papers': a sum of vectors, a greedy alignment, and overlap.
"""

from typing import NamedTuple

import numpy as np

from ..kernels import kernel
from .dense import dot
from .links import greedy_links
from .roles import find_slots, slot_likeness, swapped_roles
from .words import FUNCTION, NEGATION, NUMBER, UNKNOWN, Words

# A stored head depends on the meaning and order of these three lists.
WORD_FEATURES = (
    "cosine of its link",
    "linked to the same word",
    "best cosine in the other text",
    "second best cosine",
    "best match has its stem",
    "best match is a synonym",
    "the other text has its antonym",
    "best match in spelling",
    "nearest number, as a ratio",
    "cosine with the other sum",
    "cosine with its own sum",
    "cosine with the other text's unmatched remainder",
    "weight",
    "share of its text's weight",
    "best match's weight",
    "is a number",
    "is a name",
    "best match is a name",
    "is a negation",
    "is a function word",
    "is unknown",
    "cosine of the words before it and its partner",
    "cosine of the words after them",
    "cosine of their slots",
    "distance between their places",
    "has swapped roles",
    "only one of them is negated",
    "is near the start",
    "is a noun",
    "is a verb",
    "is an adjective",
    "is a kind of its best match",
    "best match is a kind of it",
    "best match has its parent",
    "best match is of its field",
    "frequency",
)
TEXT_FEATURES = (
    "words",
    "weight",
    "length of the sum over the weight",
    "unmatched share of the weight",
    "unmatched weight",
    "weighted best cosine",
    "share of words in the other text",
    "share of linked neighbours that stay so",
    "has a negation",
    "has a number",
    "has a number that the other lacks",
    "weight of its heaviest unmatched word",
    "share of the weight that is opposed",
    "share of the weight that swapped roles",
)
PAIR_FEATURES = (
    "cosine of sums",
    "cosine of remainders",
    "cosine of first words",
    "one is negated",
    "cosine of sums with the weights squared",
    "cosine of sums with the weights' roots",
)
LINK, OPPOSED, SWAPPED, NEGATED = 0, 6, 25, 26
_WIDTHS = len(WORD_FEATURES), len(TEXT_FEATURES), len(PAIR_FEATURES)


class Features(NamedTuple):
    """Pair p has the texts 2p and 2p + 1. Text t has the words `offsets[t] : offsets[t + 1]`."""

    words: np.ndarray
    shares: np.ndarray  # each word's part of its text's weight
    partners: np.ndarray  # the position of each word's link in the other text, or -1
    offsets: np.ndarray
    texts: np.ndarray
    pairs: np.ndarray


class _Side(NamedTuple):
    """One text of a pair. `types` are its distinct words, and `local` places each token there."""

    types: np.ndarray
    counts: np.ndarray
    local: np.ndarray
    flags: np.ndarray
    slots: np.ndarray
    partners: np.ndarray
    mass: np.ndarray  # each type's weight in the sum
    rest: np.ndarray  # the part of that weight which the other text leaves unmatched
    total: np.ndarray
    remainder: np.ndarray


@kernel
def _cosine(x: np.ndarray, y: np.ndarray) -> float:
    return dot(x, y) / np.sqrt(dot(x, x) * dot(y, y) + 1e-12)


@kernel
def _add_words(words: Words, types: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    for t in range(len(types)):
        vector, weight = words.vectors[types[t]], weights[t]
        for d in range(len(out)):
            out[d] += weight * vector[d]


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
def _read(words: Words, ids: np.ndarray, place: np.ndarray, partners: np.ndarray) -> _Side:
    """`place` has a cell for every word, and is all -1 before and after."""
    types, counts = np.empty(len(ids), np.int64), np.zeros(len(ids), np.int64)
    local, flags = np.empty(len(ids), np.int64), np.empty(len(ids), np.int64)
    n = 0
    for i in range(len(ids)):
        if place[ids[i]] < 0:
            place[ids[i]], types[n] = n, ids[i]
            n += 1
        local[i], flags[i], partners[i] = place[ids[i]], words.flags[ids[i]], -1
        counts[local[i]] += 1
    mass, rest = np.empty(n, np.float32), np.empty(n, np.float32)
    for t in range(n):
        place[types[t]] = -1
        mass[t] = word_mass(words.weights[types[t]], counts[t])
    total = np.zeros(words.vectors.shape[1], np.float32)
    _add_words(words, types[:n], mass, total)
    remainder = np.zeros(len(total), np.float32)
    slots = find_slots(flags)
    return _Side(types[:n], counts[:n], local, flags, slots, partners, mass, rest, total, remainder)


@kernel
def word_mass(weight: float, count: int) -> float:
    """A repeated word counts for less each time, or a long text would be all "the"."""
    return weight * (1 + np.log(count))


@kernel
def _link_tokens(cosines: np.ndarray, a: _Side, b: _Side) -> None:
    """Fill `partners`. Where words repeat, their occurrences are linked in order."""
    next_a, after_a = _chains(a)
    next_b, after_b = _chains(b)
    links = greedy_links(cosines, a.counts, b.counts)
    for k in range(len(links)):
        s, t = links[k, 0], links[k, 1]
        for _ in range(links[k, 2]):
            i, j = next_a[s], next_b[t]
            a.partners[i], b.partners[j] = j, i
            next_a[s], next_b[t] = after_a[i], after_b[j]


@kernel
def _chains(side: _Side) -> tuple[np.ndarray, np.ndarray]:
    """Each type's first token, and each token's next of the same type."""
    first, after = np.zeros(len(side.types), np.int64), np.empty(len(side.local), np.int64)
    for i in range(len(side.local) - 1, -1, -1):
        after[i], first[side.local[i]] = first[side.local[i]], i
    return first, after


@kernel
def _find_remainder(words: Words, cosines: np.ndarray, own: _Side) -> None:
    for t in range(len(own.types)):
        best = np.float32(0)
        for u in range(cosines.shape[1]):
            best = max(best, cosines[t, u])
        own.rest[t] = own.mass[t] * min(1, 2 * (1 - best))
    _add_words(words, own.types, own.rest, own.remainder)


@kernel
def _has_stem(words: Words, side: _Side, stem: int) -> bool:
    for word in side.types:  # noqa: SIM110 (numba compiles no generators)
        if words.stems[word] == stem:
            return True
    return False


@kernel
def _is_opposed(words: Words, stem: int, own: _Side, other: _Side) -> bool:
    """Whether the other text has an antonym in this word's stead."""
    k = _first_from(words.antonyms, stem << 32)
    while k < len(words.antonyms) and words.antonyms[k] >> 32 == stem:
        antonym = words.antonyms[k] & 0xFFFFFFFF
        if _has_stem(words, other, antonym) and not _has_stem(words, own, antonym):
            return True
        k += 1
    return False


@kernel
def _describe_types(words: Words, cosines: np.ndarray, own: _Side, other: _Side) -> np.ndarray:
    """The word features that do not depend on a word's place."""
    out = np.zeros((len(own.types), _WIDTHS[0]), np.float32)
    own_length = np.sqrt(dot(own.total, own.total)) + 1e-6
    other_length = np.sqrt(dot(other.total, other.total)) + 1e-6
    # With little left over, its direction means little.
    rest_length = np.sqrt(dot(other.remainder, other.remainder)) + 0.1
    for t in range(len(own.types)):
        word, row = own.types[t], out[t]
        value, spelling = abs(words.values[word]), words.spellings[word]
        match, best, second = other.types[0], np.float32(0), np.float32(0)
        for u in range(len(other.types)):
            cosine, rival = cosines[t, u], other.types[u]
            second = max(second, min(best, cosine))
            if cosine > best:
                match, best = rival, cosine
            shared = _bits(spelling & words.spellings[rival])
            row[7] = max(row[7], shared / _bits(spelling | words.spellings[rival]))
            if words.flags[word] & words.flags[rival] & NUMBER:
                size = abs(words.values[rival])
                row[8] = max(row[8], (min(value, size) + 1e-3) / (max(value, size) + 1e-3))
            row[9] += cosine * other.mass[u] / other_length
            row[11] += cosine * other.rest[u] / rest_length
        row[2], row[3] = best, second
        stem, flags = words.stems[word], words.flags[word]
        row[4] = word == match or (stem >= 0 and stem == words.stems[match])
        if stem >= 0 and not row[4]:
            row[5] = _holds(words.synonyms, stem, words.stems[match])
            row[OPPOSED] = not row[5] and _is_opposed(words, stem, own, other)
            row[31] = _holds(words.hypernyms, stem, words.stems[match])
            row[32] = _holds(words.hypernyms, words.stems[match], stem)
            for f in range(2):
                row[33 + f] = (
                    not row[5] and 0 <= words.families[word, f] == words.families[match, f]
                )
        for f in range(3):
            row[28 + f] = words.parts[word, f]
        row[35] = words.frequencies[word]
        row[10] = dot(words.vectors[word], own.total) / own_length
        row[12], row[14] = np.log1p(words.weights[word]), np.log1p(words.weights[match])
        row[15], row[16], row[17] = flags & NUMBER > 0, words.names[word], words.names[match]
        row[18], row[19], row[20] = flags & NEGATION > 0, flags & FUNCTION > 0, flags & UNKNOWN > 0
    return out


@kernel
def _is_negated(flags: np.ndarray, i: int) -> bool:
    found = 0
    for k in range(max(0, i - 3), i):
        found |= flags[k]
    return found & NEGATION > 0


@kernel
def _describe_side(
    words: Words, cosines: np.ndarray, own: _Side, other: _Side, out: Features, text: int
) -> None:
    by_type = _describe_types(words, cosines, own, other)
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
        out.shares[out.offsets[text] + i], row[13], row[27] = share, np.sqrt(share), 1 / (1 + i)
        if j >= 0:
            row[LINK] = cosines[t, theirs[j]]
            row[1] = own.types[t] == other.types[theirs[j]]
            row[21] = slot_likeness(cosines, local, theirs, i - 1, j - 1)
            after_i, after_j = (i + 1 if i + 1 < n else -1), (j + 1 if j + 1 < m else -1)
            row[22] = slot_likeness(cosines, local, theirs, after_i, after_j)
            row[23] = slot_likeness(cosines, local, theirs, own.slots[i], other.slots[j])
            row[24] = abs((i + 0.5) / n - (j + 0.5) / m)
            row[SWAPPED] = swapped[i]
            row[NEGATED] = _is_negated(own.flags, i) != _is_negated(other.flags, j)
            summary[7] += (own.partners[i - 1] == j - 1 if i else j == 0) / n
        summary[5] += share * row[2]
        summary[6] += row[1] / n
        summary[8], summary[9] = max(summary[8], row[18]), max(summary[9], row[15])
        summary[10] = max(summary[10], row[15] * (row[2] < 1))
        summary[11] = max(summary[11], row[12] * (1 - row[2]))
        summary[12] += share * row[OPPOSED]
        summary[13] += share * row[SWAPPED]
    summary[0], summary[1], summary[4] = _size(n), _size(weight), _size(rest)
    summary[2], summary[3] = np.sqrt(dot(own.total, own.total)) / weight, rest / weight
    summary[12], summary[13] = np.sqrt(summary[12]), np.sqrt(summary[13])


@kernel
def _stressed_sum(words: Words, side: _Side, power: float) -> np.ndarray:
    total, weights = np.zeros(len(side.total), np.float32), np.empty(len(side.types), np.float32)
    for t in range(len(weights)):
        weights[t] = side.mass[t] ** power
    _add_words(words, side.types, weights, total)
    return total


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
        a = _read(words, ids[offsets[x] : offsets[x + 1]], place, out.partners[start:middle])
        b = _read(words, ids[offsets[y] : offsets[y + 1]], place, out.partners[middle:end])
        cosines = np.ones((len(a.types), len(b.types)), np.float32)
        for s in range(len(a.types)):
            for t in range(len(b.types)):
                if a.types[s] != b.types[t]:
                    cosine = dot(words.vectors[a.types[s]], words.vectors[b.types[t]])
                    cosines[s, t] = min(cosine, 0.9999)
        _link_tokens(cosines, a, b)
        # As strided views, both directions share one compiled kernel.
        forward, backward = cosines[::1, ::1], cosines.T[::1, ::1]
        _find_remainder(words, forward, a)
        _find_remainder(words, backward, b)
        _describe_side(words, forward, a, b, out, first)
        _describe_side(words, backward, b, a, out, second)
        out.pairs[pair, 0] = _cosine(a.total, b.total)
        out.pairs[pair, 1] = _cosine(a.remainder, b.remainder)
        out.pairs[pair, 2] = cosines[0, 0]
        out.pairs[pair, 3] = out.texts[first, 8] != out.texts[second, 8]
        out.pairs[pair, 4] = _cosine(_stressed_sum(words, a, 2.0), _stressed_sum(words, b, 2.0))
        out.pairs[pair, 5] = _cosine(_stressed_sum(words, a, 0.5), _stressed_sum(words, b, 0.5))


def describe(
    words: Words, ids: np.ndarray, offsets: np.ndarray, a: np.ndarray, b: np.ndarray
) -> Features:
    """The features of the pairs (a[i], b[i]). Text t is `ids[offsets[t] : offsets[t + 1]]`.

    Ties depend on which text comes first, so callers put each pair in a canonical order.
    """
    texts = np.column_stack([a, b]).reshape(-1)
    starts = np.concatenate([[0], np.cumsum(offsets[texts + 1] - offsets[texts])])
    out = Features(
        np.zeros((starts[-1], _WIDTHS[0]), np.float32),
        np.zeros(starts[-1], np.float32),
        np.full(starts[-1], -1),
        starts,
        np.zeros((len(texts), _WIDTHS[1]), np.float32),
        np.zeros((len(a), _WIDTHS[2]), np.float32),
    )
    _describe(words, ids, offsets, texts, out)
    return out
