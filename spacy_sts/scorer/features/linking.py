"""Linking the tokens of two texts one to one.

Types are linked greedily, best cosine first. That leaves open which occurrences of a repeated word
are linked, and here their context decides, much as in a patience diff.
"""

import numpy as np

from ...arrays.kernels import allocating_subroutine, subroutine
from ...arrays.links import greedy_links
from .sides import Side

# With more pairs of occurrences than this, those that context has left over are linked in order.
_MOST_COMPARED = 400


@allocating_subroutine
def _chains(local: np.ndarray, types: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each type's first token, and each token's next of the same type, or -1."""
    first, following = np.full(types, -1), np.empty(len(local), np.int64)
    for i in range(len(local) - 1, -1, -1):
        following[i], first[local[i]] = first[local[i]], i
    return first, following


@subroutine
def _extend(a: Side, b: Side, i: int, j: int, step: int) -> None:
    """Link the equal, free words that lie next to positions i and j, in one direction."""
    i, j = i + step, j + step
    while 0 <= i < len(a.ids) and 0 <= j < len(b.ids):
        if a.ids[i] != b.ids[j] or a.partners[i] >= 0 or b.partners[j] >= 0:
            break
        a.partners[i], b.partners[j] = j, i
        i, j = i + step, j + step


@subroutine
def _link_runs(a: Side, b: Side) -> None:
    """Extend the links that there are, and then both ends of the texts, over equal words."""
    n, m = len(a.ids), len(b.ids)
    for step in (-1, 1):  # to the left first, as an article belongs to the noun after it
        for i in range(n):
            if a.partners[i] >= 0:
                _extend(a, b, i, a.partners[i], step)
    _extend(a, b, -1, -1, 1)
    _extend(a, b, n, m, -1)


@subroutine
def _misfit(partners: np.ndarray, i: int, j: int, m: int) -> int:
    """Return how far position j is from where the links around token i would put it."""
    n, misfit = len(partners), abs(i - j) + 2
    for step in (-1, 1):
        for k in range(i + step, i + 4 * step, step):
            if k < 0 or k >= n or partners[k] >= 0:
                anchor = -1 if k < 0 else m if k >= n else partners[k]
                misfit = min(misfit, abs(anchor + i - k - j))
                break
    return misfit


@allocating_subroutine
def link_tokens(cosines: np.ndarray, a: Side, b: Side, by_context: bool) -> None:
    """Fill the `partners` of both sides. Without `by_context`, occurrences are linked in order."""
    first_a, next_a = _chains(a.local, len(a.types))
    first_b, next_b = _chains(b.local, len(b.types))
    links = greedy_links(cosines, a.counts, b.counts)
    if by_context:
        for k in range(len(links)):
            s, t = links[k, 0], links[k, 1]
            if a.types[s] == b.types[t] and a.counts[s] == b.counts[t] == 1:
                a.partners[first_a[s]], b.partners[first_b[t]] = first_b[t], first_a[s]
        _link_runs(a, b)
    # A type's links to itself come before its others in `links`, since they have the top cosine.
    for k in range(len(links)):
        s, t = links[k, 0], links[k, 1]
        compares = by_context and a.counts[s] * b.counts[t] <= _MOST_COMPARED
        for _ in range(links[k, 2]):
            while first_a[s] >= 0 and a.partners[first_a[s]] >= 0:
                first_a[s] = next_a[first_a[s]]
            while first_b[t] >= 0 and b.partners[first_b[t]] >= 0:
                first_b[t] = next_b[first_b[t]]
            best_i, best_j = first_a[s], first_b[t]
            if best_i < 0 or best_j < 0:
                break
            least, i = len(a.ids) + len(b.ids) + 3, best_i
            while compares and i >= 0:
                j = first_b[t]
                while j >= 0 and a.partners[i] < 0:
                    if b.partners[j] < 0 and _misfit(a.partners, i, j, len(b.ids)) < least:
                        best_i, best_j, least = i, j, _misfit(a.partners, i, j, len(b.ids))
                    j = next_b[j]
                i = next_a[i]
            a.partners[best_i], b.partners[best_j] = best_j, best_i
