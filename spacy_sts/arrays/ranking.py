"""Choosing the highest values of each row or group."""

import numpy as np


def top_k(values: np.ndarray, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the k highest values of each row in falling order, and their columns.

    values: (n, m), with m > 0.
    Returns two (n, min(k, m)) arrays. Ties go to the earlier column, at the cut too.
    """
    k = min(k, values.shape[1])
    columns = np.sort(np.argpartition(values, -k, axis=1)[:, -k:], axis=1)
    cut = np.take_along_axis(values, columns, axis=1).min(axis=1, keepdims=True)
    reaches_cut = values >= cut
    # argpartition chooses among values that tie at the cut as it pleases.
    for row in np.flatnonzero(np.count_nonzero(reaches_cut, axis=1) > k):
        tied = np.flatnonzero(reaches_cut[row])
        columns[row] = tied[np.argsort(-values[row, tied], kind="stable")[:k]]
    best = np.take_along_axis(values, columns, axis=1)
    order = np.argsort(-best, axis=1, kind="stable")
    return np.take_along_axis(best, order, axis=1), np.take_along_axis(columns, order, axis=1)


def ranks_in_groups(groups: np.ndarray) -> np.ndarray:
    """Count, for each item, the earlier items of its group: [7, 3, 7, 7] gives [0, 0, 1, 2]."""
    order = np.argsort(groups, kind="stable")
    in_order = groups[order]
    ranks = np.empty(len(groups), np.int64)
    ranks[order] = np.arange(len(groups)) - np.searchsorted(in_order, in_order)
    return ranks
