"""One text of a pair, as the default scorer works on it: its sums, and its links to the other."""

from typing import NamedTuple

import numpy as np

from ...arrays.kernels import kernel
from ...arrays.links import greedy_links
from ..words import Words
from .roles import find_slots


class Side(NamedTuple):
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
def word_mass(weight: float, count: int) -> float:
    """A repeated word counts for less each time, or a long text would be all "the"."""
    return weight * (1 + np.log(count))


@kernel
def _add_words(words: Words, types: np.ndarray, weights: np.ndarray, out: np.ndarray) -> None:
    for t in range(len(types)):
        vector, weight = words.vectors[types[t]], weights[t]
        for d in range(len(out)):
            out[d] += weight * vector[d]


@kernel
def read_side(words: Words, ids: np.ndarray, place: np.ndarray, partners: np.ndarray) -> Side:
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
    return Side(types[:n], counts[:n], local, flags, slots, partners, mass, rest, total, remainder)


@kernel
def _chains(side: Side) -> tuple[np.ndarray, np.ndarray]:
    """Each type's first token, and each token's next of the same type."""
    first, after = np.zeros(len(side.types), np.int64), np.empty(len(side.local), np.int64)
    for i in range(len(side.local) - 1, -1, -1):
        after[i], first[side.local[i]] = first[side.local[i]], i
    return first, after


@kernel
def link_tokens(cosines: np.ndarray, a: Side, b: Side) -> None:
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
def find_remainder(words: Words, cosines: np.ndarray, own: Side) -> None:
    for t in range(len(own.types)):
        best = np.float32(0)
        for u in range(cosines.shape[1]):
            best = max(best, cosines[t, u])
        own.rest[t] = own.mass[t] * min(1, 2 * (1 - best))
    _add_words(words, own.types, own.rest, own.remainder)


@kernel
def stressed_sum(words: Words, side: Side, power: float) -> np.ndarray:
    total, weights = np.zeros(len(side.total), np.float32), np.empty(len(side.types), np.float32)
    for t in range(len(weights)):
        weights[t] = side.mass[t] ** power
    _add_words(words, side.types, weights, total)
    return total
