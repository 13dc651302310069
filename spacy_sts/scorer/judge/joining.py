"""Joining the two stages: which pairs the judge reads, and the score and relation that follow."""

from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ..policy.scale import SAME

_TOP_APART, _TOP_SAME = 3.89, 4.95  # the policy gives the scores above each of these
_BEND = 3.0  # up to here, the score of a pair that is not the same is its grade
_LIKELY = 0.5


class Verdicts(NamedTuple):
    """The judge's answers for N pairs, as (N,) arrays from 0 to 1."""

    forward: np.ndarray  # the left text entails the right
    backward: np.ndarray  # the right text entails the left
    contradiction: np.ndarray  # they are about one thing, and cannot both hold
    same: np.ndarray  # they mean the same
    likeness: np.ndarray  # how alike they are, whatever their relation


def terms(fast_scores: np.ndarray, verdicts: Verdicts) -> np.ndarray:
    """Return the (N, 6) terms of a grade. None changes when the texts are swapped."""
    forward, backward, contradiction, same, likeness = verdicts
    entailment = np.maximum(forward, backward)
    return np.column_stack(
        [np.ones_like(same), fast_scores, likeness, same, entailment, contradiction]
    )


class Joining(NamedTuple):
    """The judge decides the side of 4.0, and a weighted sum of both stages the place on that side."""

    gate: float  # a pair with a lower fast score keeps it
    same_from: float  # the least `same` of a pair that means the same
    weights: list[float]  # of the `terms`

    def needs(self, fast_scores: np.ndarray) -> np.ndarray:
        return np.asarray(fast_scores) >= self.gate

    def join(self, fast_scores: np.ndarray, verdicts: Verdicts) -> np.ndarray:
        grades = (terms(fast_scores, verdicts) * self.weights).sum(axis=1)
        # Both curves rise all the way, so the pairs on one side keep the order of their grades.
        room = _TOP_APART - _BEND
        apart = np.where(grades > _BEND, _BEND + room * np.tanh((grades - _BEND) / room), grades)
        same = SAME + (_TOP_SAME - SAME) * expit(3 * (grades - 4.3))
        return np.where(verdicts.same >= self.same_from, same, apart.clip(0))


def relation(verdicts: Verdicts) -> list[str]:
    """Return the relation of each left text to its right one, for pairs that score under 4.0."""
    forward, backward, contradiction = verdicts[:3]
    contradicts = (contradiction >= _LIKELY) & (contradiction > np.maximum(forward, backward))
    one_way = np.abs(forward - backward) >= _LIKELY / 2
    more, less = one_way & (forward >= _LIKELY), one_way & (backward >= _LIKELY)
    more, less = more & (forward > backward), less & (backward > forward)
    return np.select(
        [contradicts, more, less], ["contradicts", "more", "less"], "different"
    ).tolist()
