"""Greedy one-to-one links between the words of two texts."""

import numpy as np

from ..errors import InputError
from .kernels import kernel

MAX_COSINES = 100_000_000


def check_linkable(cosines: np.ndarray) -> None:
    """cosines: for each pair of texts, the product of their numbers of distinct words."""
    most = cosines.max(initial=0)
    if most > MAX_COSINES:
        raise InputError(
            f"Aligning these texts takes {most:,} cosines between distinct words, and the limit "
            f"is {MAX_COSINES:,}. Compare their chapters or paragraphs instead."
        )


@kernel
def greedy_links(cosines: np.ndarray, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    """Link words one to one, best pair first. Ties go to the earlier row, then column.

    cosines: (n, m), between the distinct words of two texts. Only positive ones link.
    left, right: (n,) and (m,), how often each word occurs.
    Returns (links, 3): a row, a column, and how many of their occurrences are linked.

    Two words that are each other's best free partner are linked by the greedy order whatever
    else happens. Following best partners until they agree finds such a pair, and takes
    O((n + m) max(n, m)) steps in all, with no sort of the n x m cosines.
    """
    n, m = cosines.shape
    free_left, free_right = left.copy(), right.copy()
    links = np.empty((n + m, 3), np.int64)
    chain = np.empty(n + m + 1, np.int64)  # a row, a column, a row, ...
    found = 0
    for start in range(n):
        depth = 0
        while free_left[start] > 0:
            if depth == 0:
                chain[0], depth = start, 1
            at, at_row = chain[depth - 1], depth % 2 == 1
            partner, best = -1, np.float32(0)
            if at_row:
                for j in range(m):
                    if cosines[at, j] > best and free_right[j] > 0:
                        partner, best = j, cosines[at, j]
            else:
                for i in range(n):
                    if free_left[i] > 0 and cosines[i, at] > best:
                        partner, best = i, cosines[i, at]
            if partner < 0:  # only the first row of a chain can be without one
                break
            if depth > 1 and partner == chain[depth - 2]:
                i, j = (at, partner) if at_row else (partner, at)
                times = min(free_left[i], free_right[j])
                free_left[i] -= times
                free_right[j] -= times
                links[found, 0], links[found, 1], links[found, 2] = i, j, times
                found += 1
                depth -= 2
            else:
                chain[depth] = partner
                depth += 1
    return links[:found]
