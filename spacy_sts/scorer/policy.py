"""The last step of a score: the rules that hold whatever the head says."""

import numpy as np

from .comparing import Comparisons
from .features.columns import CHANGED_FACT, OTHER_CODE

# With a changed fact, scores above the knee are squeezed to stay under 4.0. Their order is kept.
_KNEE, _SLOPE = 3.5, 0.25
# Texts with other codes are about other things. So they lose this share of their score, and rank
# below the same thing in other words. Chosen on the training pairs of Abt-Buy.
_OTHER_CODE_LOSS = 0.2


def hold_back(estimates: np.ndarray, compared: Comparisons) -> np.ndarray:
    """Return the head's estimates, lowered under 4.0 for the pairs with a changed fact."""
    pairs = compared.features.pairs
    excess = np.maximum(estimates - _KNEE, 0) * pairs[:, CHANGED_FACT]
    return (estimates - (1 - _SLOPE) * excess) * (1 - _OTHER_CODE_LOSS * pairs[:, OTHER_CODE])
