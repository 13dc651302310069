"""The heaviest chain: the pairs that keep the order of both texts and weigh the most together."""

from collections.abc import Sequence


def heaviest_chain(pairs: Sequence[tuple[int, int]], weights: Sequence[float]) -> list[int]:
    """The indices of the pairs (i, j) in the chain, along which both i and j rise strictly.

    This is the heaviest increasing subsequence, in O(n log n). A Fenwick tree over j holds the
    best chain that ends in each range of columns. Weights must be positive.
    """
    columns = {j: rank for rank, j in enumerate(sorted({j for _, j in pairs}), start=1)}
    nothing = (0.0, -1)
    tree = [nothing] * (len(columns) + 1)  # (the weight of a chain, its last pair)
    before = [-1] * len(pairs)

    def best_up_to(column: int) -> tuple[float, int]:
        best = nothing
        while column > 0:
            best = max(best, tree[column])
            column -= column & -column
        return best

    # Falling j within one i, so that no pair extends a chain that already has its i.
    for k in sorted(range(len(pairs)), key=lambda k: (pairs[k][0], -pairs[k][1])):
        column = columns[pairs[k][1]]
        weight, before[k] = best_up_to(column - 1)
        while column < len(tree):
            tree[column] = max(tree[column], (weight + weights[k], k))
            column += column & -column

    chain, last = [], best_up_to(len(columns))[1]
    while last >= 0:
        chain.append(last)
        last = before[last]
    return chain[::-1]
