"""Labelled pairs of texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Pairs(NamedTuple):
    """Pair i is of left[i] and right[i], and has the label gold[i]."""

    left: list[str]
    right: list[str]
    gold: np.ndarray  # (pairs,)

    def take(self, rows: np.ndarray) -> "Pairs":
        """Select the pairs at these positions."""
        return Pairs([self.left[i] for i in rows], [self.right[i] for i in rows], self.gold[rows])


def joined(sets: Sequence[Pairs]) -> Pairs:
    """Put several sets of pairs end to end."""
    return Pairs(
        [text for pairs in sets for text in pairs.left],
        [text for pairs in sets for text in pairs.right],
        np.concatenate([pairs.gold for pairs in sets]),
    )
