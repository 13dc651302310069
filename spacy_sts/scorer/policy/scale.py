"""Moving scores to their side of 4.0. Each curve rises, so the pairs on it keep their order."""

from typing import TypeVar

import numpy as np

S = TypeVar("S", float, np.ndarray)

SAME = 4.0
NEAR_COPY = 3.9  # only a near copy scores between this and SAME
_KNEE, _SLOPE = 3.5, 0.25
_LIFTED = 4.2
# Texts with other codes are about other things. So they lose this share of their score, and rank
# below the same thing in other words. Chosen on the training pairs of Abt-Buy.
OTHER_CODE_LOSS = 0.2


def held_back(scores: S) -> S:
    """Squeeze the scores above the knee to stay under NEAR_COPY."""
    return scores - (1 - _SLOPE) * (scores - _KNEE) * (scores > _KNEE)


def lifted(score: float) -> float:
    """Raise a score to SAME or more."""
    return max(score, SAME + (_LIFTED - SAME) * score / _LIFTED)


def as_near_copy(score: float) -> float:
    """Squeeze a score of SAME or more to just under it."""
    return NEAR_COPY + 0.09 * (score - SAME)
