"""A text as a bag of words: the weight of each type, and their sums."""

from typing import NamedTuple

import numpy as np

from ...arrays.kernels import allocating_subroutine
from ..alignment.tokens import Types
from ..batch import word_mass

TOTAL, REMAINDER, SQUARED, ROOTED = range(4)


class Sums(NamedTuple):
    mass: np.ndarray  # each type's weight in the sum
    rest: np.ndarray  # the part of that weight which the other text leaves unmatched
    vectors: np.ndarray  # (4, dimensions): the sums whose rows are named above


@allocating_subroutine
def sum_text(vectors: np.ndarray, weights: np.ndarray, cosines: np.ndarray, types: Types) -> Sums:
    """Weigh and sum one text's types. cosines: (its types, the other text's types)."""
    masses, sums = (
        np.zeros((2, len(types)), np.float32),
        np.zeros((4, vectors.shape[1]), np.float32),
    )
    total, remainder, squared, rooted = sums[TOTAL], sums[REMAINDER], sums[SQUARED], sums[ROOTED]
    for t in range(len(types)):
        best = np.float32(0)
        for u in range(cosines.shape[1]):
            best = max(best, cosines[t, u])
        masses[0, t] = word_mass(weights[types[t].word], types[t].count)
        # A word whose best match is below one half counts as wholly unmatched.
        masses[1, t] = masses[0, t] * min(1, 2 * (1 - best))
        vector, mass, rest = vectors[types[t].word], masses[0, t], masses[1, t]
        square, root = mass * mass, np.sqrt(mass)
        for d in range(len(vector)):
            total[d] += mass * vector[d]
            remainder[d] += rest * vector[d]
        for d in range(len(vector)):
            squared[d] += square * vector[d]
            rooted[d] += root * vector[d]
    return Sums(masses[0], masses[1], sums)
