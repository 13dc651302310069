"""Which sentences of two texts belong together.

The surest links come first, and each step uses the places that the steps before have fixed:

1. Anchors: sentences with one clear counterpart, wherever it stands.
2. Copies of a repeated sentence that stand beside a link.
3. The gaps between links that are in order, where a weaker likeness is enough.
4. What is left, which has moved, and the neighbours of that.

The thresholds are affinities, chosen with benchmarks/documents.py --split train.
"""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq

from .affinity import Affinity, Pair
from .chains import heaviest_chain

# The least affinity of a link whose place says nothing, of one beside another link, and of one that
# is alone between two links.
ANYWHERE, BESIDE, ENCLOSED = 0.65, 0.48, 0.35
# In a gap with this many possible pairs, the place says nothing either.
_WIDE_GAP = 256
# An anchor leads every other candidate of its two sentences by this much.
_CLEAR_LEAD = 0.08
# Two versions of one sentence with a word or two changed.
_NEAR_COPY = 0.7
# What each link of a chain pays. It is less than any link's affinity.
_TOLL = 0.3
# Each sentence is scored against this many of its nearest by cosine.
_CANDIDATES = 3
# Cosines computed at a time: 16 MB.
_BLOCK = 4_000_000


def align(affinity: Affinity) -> list[Pair]:
    """Return pairs of single sentences, in the order of the left text."""
    linker = _Linker(affinity)
    linker.link_unique_copies()
    linker.link_clear_versions()
    linker.extend(1.0)
    linker.prefer_edits_in_place()
    linker.fill_gaps()
    linker.link_moved()
    linker.extend(BESIDE)
    return linker.pairs()


class _Linker:
    """One-to-one links between sentences, as they are being made."""

    def __init__(self, affinity: Affinity) -> None:
        self.affinity = affinity
        self.left_keys, self.right_keys = affinity.keys
        # The two starts and the two ends count as linked, so that every sentence has neighbours.
        self.start, self.end = (-1, -1), (len(self.left_keys), len(self.right_keys))
        self.right_of = dict([self.start, self.end])
        self.left_of = {j: i for i, j in self.right_of.items()}

    def pairs(self) -> list[Pair]:
        return sorted(self.right_of.items())[1:-1]

    def is_free(self, i: int, j: int) -> bool:
        inside = 0 <= i < self.end[0] and 0 <= j < self.end[1]
        return inside and i not in self.right_of and j not in self.left_of

    def link(self, pairs: Iterable[Pair]) -> list[Pair]:
        """Link each pair whose sentences are still free, and return those."""
        linked = []
        for i, j in pairs:
            if self.is_free(i, j):
                self.right_of[i], self.left_of[j] = j, i
                linked.append((i, j))
        return linked

    def free_between(self, start: Pair, end: Pair) -> tuple[list[int], list[int]]:
        return (
            [i for i in range(start[0] + 1, end[0]) if i not in self.right_of],
            [j for j in range(start[1] + 1, end[1]) if j not in self.left_of],
        )

    def ranked(self, pairs: Sequence[Pair], least: float) -> list[tuple[Pair, float]]:
        """The pairs that reach an affinity, each with its own, best first."""
        valued = zip(pairs, self.affinity.of_sentences(pairs, [least] * len(pairs)))
        return sorted((item for item in valued if item[1] >= least), key=lambda item: -item[1])

    def candidates(self, left: list[int], right: list[int]) -> list[Pair]:
        """Each of these sentences with its nearest among those of the other text."""
        if not left or not right:
            return []
        a, b = self.affinity.vectors[0][left], self.affinity.vectors[1][right]
        forward = {(left[i], right[j]) for i, j in _nearest(a, b)}
        return sorted(forward | {(left[i], right[j]) for j, i in _nearest(b, a)})

    def link_unique_copies(self) -> None:
        """Link sentences that occur exactly once in each text, as patience diff does."""
        left, right = Counter(self.left_keys), Counter(self.right_keys)
        places = {key: j for j, key in enumerate(self.right_keys) if right[key] == left[key] == 1}
        self.link((i, places[key]) for i, key in enumerate(self.left_keys) if key in places)

    def link_clear_versions(self) -> None:
        """Link changed sentences for which no other sentence comes close, not even a copy."""
        candidates = self.candidates(*self.free_between(self.start, self.end))
        ranked = self.ranked(candidates, ANYWHERE - _CLEAR_LEAD)
        of_left, of_right = defaultdict(list), defaultdict(list)
        for (i, j), value in ranked:
            of_left[i].append(value)
            of_right[j].append(value)
        for (i, j), value in ranked:
            rivals = of_left[i][1:2] + of_right[j][1:2]
            if value >= ANYWHERE and value - max(rivals, default=0) >= _CLEAR_LEAD:
                self.link([(i, j)])

    def extend(self, least: float) -> None:
        """Link the sentences after and before each link, for as long as they reach an affinity."""
        for step in (1, -1):
            frontier = sorted(self.right_of.items())
            while frontier:
                beside = [(i + step, j + step) for i, j in frontier]
                free = [pair for pair in beside if self.is_free(*pair)]
                frontier = self.link(pair for pair, _ in self.ranked(free, least))

    def prefer_edits_in_place(self) -> None:
        """Undo a lone move where the sentence's own place holds a near copy of it.

        If two sections swap their fees, the fees have changed. The sentences have not moved.
        """

        def is_loose(i: int | None) -> bool:
            if i is None or i not in self.right_of:
                return True
            return all(self.right_of.get(i + step) != self.right_of[i] + step for step in (-1, 1))

        def is_enclosed(i: int, j: int) -> bool:
            return (self.right_of.get(i - 1), self.right_of.get(i + 1)) == (j - 1, j + 1)

        def holes() -> list[Pair]:
            """The pairs that are not linked, though those before and after them are."""
            beside = ((i + 1, j + 1) for i, j in self.right_of.items())
            return [(i, j) for i, j in beside if is_enclosed(i, j) and self.right_of.get(i) != j]

        for (i, j), _ in self.ranked(sorted(holes()), _NEAR_COPY):
            if is_enclosed(i, j) and is_loose(i) and is_loose(self.left_of.get(j)):
                if i in self.right_of:
                    del self.left_of[self.right_of.pop(i)]
                if j in self.left_of:
                    del self.right_of[self.left_of.pop(j)]
                self.link([(i, j)])

    def fill_gaps(self) -> None:
        """Between each two links that are in order, link the heaviest chain of free sentences."""
        pairs = self.pairs()
        in_order = [pairs[k] for k in heaviest_chain(pairs, [1.0] * len(pairs))]
        least: dict[Pair, float] = {}
        for start, end in pairwise([self.start, *in_order, self.end]):
            left, right = self.free_between(start, end)
            if left and right:
                width = min(1, math.log(len(left) * len(right), _WIDE_GAP))
                for pair in self.candidates(left, right) + self.common_sequence(left, right):
                    least[pair] = ENCLOSED + width * (ANYWHERE - ENCLOSED)
        values = self.affinity.of_sentences(list(least), list(least.values()))
        kept = sorted(item for item in zip(least, values) if item[1] >= least[item[0]])
        # Gaps follow one another in both texts, so one chain serves for all. Each link pays a
        # toll, so that two weak ones do not displace a strong one.
        chain = heaviest_chain([pair for pair, _ in kept], [value - _TOLL for _, value in kept])
        self.link(kept[k][0] for k in chain)

    def common_sequence(self, left: list[int], right: list[int]) -> list[Pair]:
        """The longest common subsequence of these sentences, which places repeated ones."""
        keys = [self.left_keys[i] for i in left], [self.right_keys[j] for j in right]
        blocks = LCSseq.editops(*keys).as_matching_blocks()
        return [(left[b.a + k], right[b.b + k]) for b in blocks for k in range(b.size)]

    def link_moved(self) -> None:
        """Link the remaining copies in their order, and then the remaining versions, best first."""
        left, right = self.free_between(self.start, self.end)
        copies: dict[int, deque[int]] = defaultdict(deque)
        for j in right:
            copies[self.right_keys[j]].append(j)
        for i in left:
            if waiting := copies[self.left_keys[i]]:
                self.link([(i, waiting.popleft())])
        candidates = self.candidates(*self.free_between(self.start, self.end))
        self.link(pair for pair, _ in self.ranked(candidates, ANYWHERE))


def _nearest(queries: np.ndarray, vectors: np.ndarray) -> list[Pair]:
    """(query, vector) for the highest cosines of each query.

    Among copies of one vector, those at the query's own position and just after it come first.
    """
    found: list[Pair] = []
    rows_at_a_time = max(1, _BLOCK // len(vectors))
    for start in range(0, len(queries), rows_at_a_time):
        cosines = queries[start : start + rows_at_a_time] @ vectors.T
        rows = np.arange(len(cosines))
        for rank in range(min(_CANDIDATES, len(vectors))):
            best = cosines.argmax(axis=1)
            own = np.minimum(start + rows + rank, len(vectors) - 1)
            best = np.where(cosines[rows, own] >= cosines[rows, best] - 1e-5, own, best)
            found += zip((start + rows).tolist(), best.tolist())
            cosines[rows, best] = -np.inf
    return found
