"""The best one-to-one assignment over scored pairs."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import min_weight_full_bipartite_matching

from .pairs import ScoredPairs

# Scores become whole numbers of these units. With fractions, the solver can cycle on near ties.
_UNITS_PER_POINT = 100_000


def assign(pairs: ScoredPairs) -> ScoredPairs:
    """Choose the pairs with the highest total score in which no `a` and no `b` occurs twice.

    pairs: distinct, with scores from 0 to 5. The result is ordered by `a`.
    """
    if len(pairs.a) == 0:
        return pairs
    lefts, rows = np.unique(pairs.a, return_inverse=True)
    rights, columns = np.unique(pairs.b, return_inverse=True)
    # The solver matches every row, so each has a column of its own that stands for no match. That
    # costs a little more than a score of 0. No cost may be 0, which means that there is no edge.
    costs = np.round((5 - pairs.scores) * _UNITS_PER_POINT) + 1
    unmatched = np.arange(len(lefts))
    edges = (
        np.concatenate([rows, unmatched]).astype(np.int32),
        np.concatenate([columns, len(rights) + unmatched]).astype(np.int32),
    )
    graph = sparse.csr_array(
        (np.concatenate([costs, np.full(len(lefts), 5.0 * _UNITS_PER_POINT + 2)]), edges),
        shape=(len(lefts), len(rights) + len(lefts)),
    )
    _, chosen = min_weight_full_bipartite_matching(graph)
    matched = pairs.take(chosen[rows] == columns)
    return matched.take(np.argsort(matched.a))
