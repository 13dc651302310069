"""One text of a pair, as the kernels work on it: its words, and their sums."""

from typing import NamedTuple

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ..words import Words
from .roles import find_slots


class Side(NamedTuple):
    """One text of a pair. Its types are its distinct words, and its tokens their occurrences."""

    # For each type.
    types: np.ndarray  # its row in `Words`
    firsts: np.ndarray  # the position of its first token
    counts: np.ndarray
    mass: np.ndarray  # its weight in the sum
    rest: np.ndarray  # the part of that weight which the other text leaves unmatched
    # For each token.
    ids: np.ndarray  # its row in `Words`
    local: np.ndarray  # its place in `types`
    flags: np.ndarray
    slots: np.ndarray  # see `roles`
    partners: np.ndarray  # the position of its link in the other text, or -1
    # (4, dimensions): the sums whose rows are named below.
    sums: np.ndarray


TOTAL, REMAINDER, SQUARED, ROOTED = range(4)


@subroutine
def word_mass(weight: float, count: int) -> float:
    """Weigh a word that occurs `count` times. Repeats add less, or a long text would be all "the"."""
    return weight if count == 1 else weight * (1 + np.log(count))


@allocating_subroutine
def read_side(words: Words, ids: np.ndarray, places: np.ndarray, partners: np.ndarray) -> Side:
    """Find a text's types. Its links and sums are left to be filled.

    places: scratch space with a cell for every word, which is all -1 before and after.
    """
    integers, floats = np.zeros((5, len(ids)), np.int64), np.zeros((2, len(ids)), np.float32)
    types, counts, local, flags = integers[0], integers[1], integers[2], integers[3]
    firsts, n = integers[4], 0
    for i in range(len(ids)):
        if places[ids[i]] < 0:
            places[ids[i]], types[n], firsts[n] = n, ids[i], i
            n += 1
        local[i], flags[i], partners[i] = places[ids[i]], words.flags[ids[i]], -1
        counts[local[i]] += 1
    mass, rest = floats[0][:n], floats[1][:n]
    for t in range(n):
        places[types[t]] = -1
        mass[t] = word_mass(words.weights[types[t]], counts[t])
    sums = np.zeros((4, words.vectors.shape[1]), np.float32)
    slots = find_slots(flags)
    return Side(types[:n], firsts, counts[:n], mass, rest, ids, local, flags, slots, partners, sums)


@subroutine
def fill_sums(vectors: np.ndarray, cosines: np.ndarray, own: Side) -> None:
    """Fill `rest` and `sums`. cosines: (own types, the other text's types)."""
    total, remainder = own.sums[TOTAL], own.sums[REMAINDER]
    squared, rooted = own.sums[SQUARED], own.sums[ROOTED]
    for t in range(len(own.types)):
        best = np.float32(0)
        for u in range(cosines.shape[1]):
            best = max(best, cosines[t, u])
        # A word whose best match is below one half counts as wholly unmatched.
        own.rest[t] = own.mass[t] * min(1, 2 * (1 - best))
        vector, mass, rest = vectors[own.types[t]], own.mass[t], own.rest[t]
        square, root = mass * mass, np.sqrt(mass)
        for d in range(len(vector)):
            total[d] += mass * vector[d]
            remainder[d] += rest * vector[d]
        for d in range(len(vector)):
            squared[d] += square * vector[d]
            rooted[d] += root * vector[d]
