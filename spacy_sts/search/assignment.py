"""The best one-to-one assignment over scored pairs, by shortest augmenting paths.

SciPy's solver is one call that takes minutes on long lists, and cannot be interrupted.
"""

import heapq
from typing import NamedTuple

import numpy as np

from ..arrays.kernels import kernel, run
from .pairs import ScoredPairs

# Scores become whole numbers of these units, so that the sums are exact.
_UNITS_PER_POINT = 10_000
# A call of the kernel returns after about this many steps, so that Ctrl-C is heard.
_STEPS_PER_CALL = 10_000_000
_UNSEEN = 1 << 60


class _Assignment(NamedTuple):
    """A sparse matrix of gains, the rows' columns so far, and the prices that prove them best.

    Each row holds a column with its highest gain - price, or none if no such is above 0.
    """

    offsets: np.ndarray  # (rows + 1,) where each row's edges start
    rows: np.ndarray  # (edges,)
    columns: np.ndarray  # (edges,)
    gains: np.ndarray  # (edges,)
    prices: np.ndarray  # (columns,) 0 for a free one
    edge_of_row: np.ndarray  # (rows,) or -1
    row_of_column: np.ndarray  # (columns,) or -1


@kernel
def _add_rows(state: _Assignment, first: int, steps: int) -> int:
    """Assign the rows from `first` on, for about so many steps, and return the next one.

    Dijkstra's algorithm finds the chain of displaced rows that loses least. A chain ends at a free
    column, or at a row that goes without.
    """
    offsets, rows, columns, gains, prices, edge_of_row, row_of_column = state
    losses = np.full(len(prices), _UNSEEN)
    edge_to = np.zeros(len(prices), np.int64)
    while first < len(edge_of_row) and steps > 0:
        queue, seen = [(_UNSEEN, -1)], []
        row, loss = first, 0  # the loss of the chain, if this row goes without
        least, last_row, last_edge = 0, first, -1
        while True:
            for edge in range(offsets[row], offsets[row + 1]):
                column = int(columns[edge])
                through = loss - gains[edge] + prices[column]
                if through < least and row_of_column[column] < 0:
                    least, last_row, last_edge = through, row, edge
                elif through < min(least, losses[column]):
                    seen.append(column)
                    losses[column], edge_to[column] = through, edge
                    heapq.heappush(queue, (through, column))
            steps -= 20 + offsets[row + 1] - offsets[row]
            through, column = heapq.heappop(queue)
            while through < least and through > losses[column]:  # reached more cheaply since
                through, column = heapq.heappop(queue)
            if through >= least:
                break
            row = row_of_column[column]
            loss = through + gains[edge_of_row[row]] - prices[column]
            if loss < least:
                least, last_row, last_edge = loss, row, -1
        for column in seen:
            prices[column] += max(0, least - losses[column])
            losses[column] = _UNSEEN
        row, edge = last_row, last_edge
        while True:  # back along the chain, each row hands its column to the one before
            given_up, edge_of_row[row] = edge_of_row[row], edge
            if edge >= 0:
                row_of_column[columns[edge]] = row
            if row == first:
                break
            edge = edge_to[columns[given_up]]
            row = rows[edge]
        first += 1
    return first


def assign(pairs: ScoredPairs) -> ScoredPairs:
    """Choose the pairs with the highest total score in which no `a` and no `b` occurs twice.

    pairs: distinct, with scores from 0 to 5. The result is ordered by `a`.
    """
    pairs = pairs.take(np.lexsort((pairs.b, pairs.a)))
    lefts, rows = np.unique(pairs.a, return_inverse=True)
    rights, columns = np.unique(pairs.b, return_inverse=True)
    state = _Assignment(
        offsets=np.searchsorted(rows, np.arange(len(lefts) + 1)),
        rows=rows,
        columns=columns,
        # A score of 0 still gains a little over no match.
        gains=np.round(pairs.scores * _UNITS_PER_POINT).astype(np.int64) + 1,
        prices=np.zeros(len(rights), np.int64),
        edge_of_row=np.full(len(lefts), -1),
        row_of_column=np.full(len(rights), -1),
    )
    row = 0
    while row < len(lefts):
        row = run(_add_rows, state, row, _STEPS_PER_CALL, seconds=2e-5 * len(rows))
    return pairs.take(state.edge_of_row[state.edge_of_row >= 0])
