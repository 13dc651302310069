"""Linking the tokens of two texts one to one.

Types are linked greedily, best cosine first. That leaves open which occurrences of a repeated word
are linked, and here their context decides, much as in a patience diff.
"""

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ...arrays.links import greedy_links
from .tokens import Tokens, Types

# With more pairs of occurrences than this, those that context has left over are linked in order.
_MOST_COMPARED = 400


@allocating_subroutine
def _chains(tokens: Tokens, types: Types) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return each type's count, its first token, and each token's next of the same type, or -1."""
    counts, first = np.zeros(len(types), np.int64), np.zeros(len(types), np.int64)
    following = np.zeros(len(tokens), np.int64)
    for t in range(len(types)):
        counts[t], first[t] = types[t].count, -1
    for i in range(len(tokens) - 1, -1, -1):
        following[i], first[tokens[i].type] = first[tokens[i].type], i
    return counts, first, following


@subroutine
def _extend(a: Tokens, b: Tokens, i: int, j: int, step: int) -> None:
    """Link the equal, free words that lie next to positions i and j, in one direction."""
    i, j = i + step, j + step
    while 0 <= i < len(a) and 0 <= j < len(b):
        if a[i].word != b[j].word or a[i].partner >= 0 or b[j].partner >= 0:
            break
        a[i].partner, b[j].partner = j, i
        i, j = i + step, j + step


@subroutine
def _link_runs(a: Tokens, b: Tokens) -> None:
    """Extend the links that there are, and then both ends of the texts, over equal words."""
    n, m = len(a), len(b)
    for step in (-1, 1):  # to the left first, as an article belongs to the noun after it
        for i in range(n):
            if a[i].partner >= 0:
                _extend(a, b, i, a[i].partner, step)
    _extend(a, b, -1, -1, 1)
    _extend(a, b, n, m, -1)


@subroutine
def _misfit(tokens: Tokens, i: int, j: int, m: int) -> int:
    """Return how far position j is from where the links around token i would put it."""
    n, misfit = len(tokens), abs(i - j) + 2
    for step in (-1, 1):
        for k in range(i + step, i + 4 * step, step):
            if k < 0 or k >= n or tokens[k].partner >= 0:
                anchor = -1 if k < 0 else m if k >= n else tokens[k].partner
                misfit = min(misfit, abs(anchor + i - k - j))
                break
    return misfit


@allocating_subroutine
def link_tokens(
    cosines: np.ndarray, a: Tokens, b: Tokens, a_types: Types, b_types: Types, by_context: bool
) -> None:
    """Fill in each token's `partner`. Without `by_context`, occurrences are linked in order."""
    counts_a, first_a, next_a = _chains(a, a_types)
    counts_b, first_b, next_b = _chains(b, b_types)
    links = greedy_links(cosines, counts_a, counts_b)
    if by_context:
        for k in range(len(links)):
            s, t = links[k, 0], links[k, 1]
            if a_types[s].word == b_types[t].word and counts_a[s] == counts_b[t] == 1:
                a[first_a[s]].partner, b[first_b[t]].partner = first_b[t], first_a[s]
        _link_runs(a, b)
    # A type's links to itself come before its others in `links`, since they have the top cosine.
    for k in range(len(links)):
        s, t = links[k, 0], links[k, 1]
        compares = by_context and counts_a[s] * counts_b[t] <= _MOST_COMPARED
        for _ in range(links[k, 2]):
            while first_a[s] >= 0 and a[first_a[s]].partner >= 0:
                first_a[s] = next_a[first_a[s]]
            while first_b[t] >= 0 and b[first_b[t]].partner >= 0:
                first_b[t] = next_b[first_b[t]]
            best_i, best_j = first_a[s], first_b[t]
            if best_i < 0 or best_j < 0:
                break
            least, i = len(a) + len(b) + 3, best_i
            while compares and i >= 0:
                j = first_b[t]
                while j >= 0 and a[i].partner < 0:
                    misfit = _misfit(a, i, j, len(b)) if b[j].partner < 0 else least
                    if misfit < least:
                        best_i, best_j, least = i, j, misfit
                    j = next_b[j]
                i = next_a[i]
            a[best_i].partner, b[best_j].partner = best_j, best_i
