"""Telling yes-and-no labels from graded ones."""

import numpy as np

# Yes and no say on which side of this share of the scale a pair belongs: 4.0 of 5.
BOUNDARY = 0.8


def is_yes_no(labels: np.ndarray, scale: tuple[float, float] = (0, 1)) -> bool:
    """Whether labels say only yes or no, and not how alike two texts are.

    They do if each is at one end of the scale, which is 0 to 1 (or False and True) unless the user
    has named another. The low end is no, and the high end is yes.
    """
    return bool(np.isin(labels, scale).all())
