"""Finding the pairs of duplicates in one collection."""

import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays.progress import progress_bar
from ..arrays.terms import Terms, string_keys
from ..arrays.tfidf import word_pairs
from ..scorer.model import Model
from ..scorer.policy.scale import SAME
from .blocking import block_numbers, split_by_block
from .inverted import SparseIndex
from .neighbours import Neighbours, check_searchable
from .pairs import Distinct, ScoredPairs
from .reranking import TextScorer, confirm, first_stage, score_rows

# A text's neighbours are scored in rounds, between these ranks. Most texts need only the first.
RANKS = (0, 4, 16, 64, 256)
# Scores this far below the threshold suggest that a match lies a few ranks further on.
NEAR_MISS, _VERY_NEAR_MISS = 0.75, 0.25
# Of the earlier texts that share most rare wording with one, so many are scored, if their vectors
# are at least this alike.
_BY_RARE_WORDING, _LEAST_COSINE = 4, 0.6
# A longer text's duplicate shares rare wording with it, so its near misses earn no further round.
SHORT_WORDS = 25
# A long text is slow to score, and its duplicate stands out. So it gets fewer candidates of each kind.
_LONG_WORDS, _CANDIDATES_OF_LONG = 200, 2
# A collection of so few words has all its pairs scored, which takes about a second.
_EXHAUSTIVE_WORDS = 2500
# The judge reads so many finalists of each text, which are so far under the threshold at most. A
# small collection can afford more.
_FINALISTS, _FINALIST_MARGIN = 2, 1.0
_FEW_TEXTS, _FINALISTS_OF_FEW, _FINALIST_MARGIN_OF_FEW = 300, 4, 2.0
_BATCH = 1024
# A short number may be put in other words, as "two" is in "a pair".
_LONG_NUMBER = re.compile(r"\d{3}")

# nearest(texts, k) returns (texts, up to k) other texts, nearest first; -1 where there are no more.
Nearest = Callable[[np.ndarray, int], np.ndarray]


def _has_words(words: Terms) -> sparse.csr_array:
    """Return (texts, distinct words) booleans."""
    shape = (len(words.offsets) - 1, len(words.strings))
    return sparse.csr_array((np.ones(len(words.ids), bool), (words.owners, words.ids)), shape)


def _rare_wording(words: Terms) -> sparse.csr_array:
    """Return vectors of words and word pairs. A dot product sums 1 / frequency over the shared.

    Texts that were written from one template all have nearly the same dense vector. Here the
    template counts for nothing, and one shared name or order number for much.
    """
    has = sparse.hstack([_has_words(words), word_pairs(words).matrix > 0], format="csr")
    frequencies = np.bincount(has.indices, minlength=has.shape[1])
    shared = np.flatnonzero(frequencies > 1)
    return has[:, shared] @ sparse.diags_array(frequencies[shared].astype(np.float32) ** -0.5)


class DuplicateFinder(TextScorer):
    """Scores a collection's distinct texts, numbered from 0, against their likeliest duplicates."""

    def __init__(
        self, model: Model, texts: Sequence[str], min_score: float, within: Sequence[Any] | None
    ) -> None:
        """within: a key for each text. Only texts with equal keys are compared."""
        blocks = block_numbers(within, len(texts))
        self.distinct = Distinct.of(zip(texts, blocks.tolist()))
        numbers, firsts = self.distinct
        check_searchable(len(firsts))
        super().__init__(model, [texts[i] for i in firsts])
        self.min_score = min_score
        self.blocks = list(split_by_block(np.flatnonzero(self.lengths), blocks[firsts]).values())
        # The positions of the repeated texts that are not blank, and of their first occurrences.
        is_copy = (firsts[numbers] != np.arange(len(texts))) & (self.lengths[numbers] > 0)
        self.copies, self.originals = np.flatnonzero(is_copy), firsts[numbers[is_copy]]
        # How many vectors an inverted file compares with each text: 3,000 lose no duplicate at 4.0
        # (benchmarks/search.py). The weaker the match that counts, the further away it may lie.
        self._search_budget = 3000 * 3 ** max(0, 4 - min_score)
        words = self.batch.terms
        has_digit = np.array([any(map(str.isdigit, word)) for word in words.strings], bool)
        self._values = words.text_sums((string_keys(words.strings) * has_digit)[words.ids])
        self._wording: SparseIndex | None = None

    def _is_lead(self, pairs: ScoredPairs) -> np.ndarray:
        """Return whether each pair's score says anything of a match further on.

        A miss between texts with different numbers does not. A notice has thousands of those.
        """
        a, b = self._values[pairs.a], self._values[pairs.b]
        is_telling = ((a == b) | (a == 0) | (b == 0)) & (self.lengths[pairs.a] <= SHORT_WORDS)
        return is_telling | (pairs.scores >= self.min_score)

    @cached_property
    def _has_long_number(self) -> sparse.csr_array:
        words = self.batch.terms
        is_long = np.array([bool(_LONG_NUMBER.search(word)) for word in words.strings], bool)
        return _has_words(words)[:, is_long]

    def _have_other_numbers(self, pairs: ScoredPairs) -> np.ndarray:
        """Return whether each text of a pair has a long number that the other lacks."""
        a, b = self._has_long_number[pairs.a], self._has_long_number[pairs.b]
        return np.minimum(a.sum(axis=1), b.sum(axis=1)) > a.multiply(b).sum(axis=1)

    def by_wording(self, rows: np.ndarray) -> ScoredPairs:
        """Return the unscored pairs (a > b) of a block's texts that share most rare wording."""
        if len(rows) <= RANKS[1]:
            return ScoredPairs.joined([])
        self._wording = self._wording or SparseIndex(_rare_wording(self.batch.terms))
        found = self._wording.nearest(rows, rows, 3 * _BY_RARE_WORDING)
        is_earlier = (found >= 0) & (found < rows[:, None])
        most = np.where(self.lengths[rows] > _LONG_WORDS, _CANDIDATES_OF_LONG, _BY_RARE_WORDING)
        is_chosen = is_earlier & (is_earlier.cumsum(axis=1) <= most[:, None])
        return ScoredPairs.of_rows(rows, found, np.where(is_chosen, 0, -np.inf))

    def score_if_alike(self, pairs: ScoredPairs) -> ScoredPairs:
        """Score those of the pairs from `by_wording` whose vectors are alike too."""
        cosines = np.einsum("ij,ij->i", self.vectors[pairs.a], self.vectors[pairs.b])
        return first_stage(self, *pairs.take(cosines >= _LEAST_COSINE)[:2])

    def nearest_among(self, among: Neighbours, rows: np.ndarray) -> Nearest:
        """rows: the text of each vector in `among`."""

        def nearest(texts: np.ndarray, k: int) -> np.ndarray:
            found = among.search(self.vectors[texts], k, self._search_budget)
            return np.where((found >= 0) & (rows[found] != texts[:, None]), rows[found], -1)

        return nearest

    def score_neighbours(
        self, queries: np.ndarray, nearest: Nearest, *, every_match: bool
    ) -> ScoredPairs:
        """Score each query text against ever more distant neighbours, while that looks worthwhile.

        every_match: whether a text goes on for as long as it finds matches. Or else a match ends
            its search, and only a very near miss earns a third round, which is its last.
        """
        parts = []
        found = np.zeros((len(queries), 0), np.int64)
        for start, end in itertools.pairwise(RANKS if every_match else RANKS[:-1]):
            if len(queries) == 0:
                break
            if start >= found.shape[1]:  # two rounds are fetched at once, for little more than one
                found = nearest(queries, max(end, RANKS[2]))
            if not every_match:
                found[self.lengths[queries] > _LONG_WORDS, _CANDIDATES_OF_LONG:] = -1
            ranked = found[:, start:end]
            pairs = ScoredPairs.of_rows(queries, ranked, score_rows(self, queries, ranked))
            parts.append(pairs)
            margin = NEAR_MISS if start == 0 else 0 if every_match else _VERY_NEAR_MISS
            leads = pairs.at_least(self.min_score - margin)
            goes_on = np.isin(queries, leads.a[self._is_lead(leads)])
            if not every_match:
                goes_on &= ~np.isin(queries, pairs.at_least(self.min_score).a)
            queries, found = queries[goes_on], found[goes_on]
        return ScoredPairs.joined(parts)

    def confirmed(self, pairs: ScoredPairs) -> ScoredPairs:
        """Return the final scores of each text's likeliest pairs, until one is a match."""
        is_few = len(self.lengths) <= _FEW_TEXTS
        margin = _FINALIST_MARGIN_OF_FEW if is_few else _FINALIST_MARGIN
        likely = pairs.at_least(self.min_score - margin)
        if self.min_score >= SAME and self.has_second_stage:
            # The policy would find the same, but too slowly for thousands of notices.
            is_hopeless = (likely.scores < self.min_score) & self._have_other_numbers(likely)
            likely = likely.take(~is_hopeless)
        return confirm(self, likely, self.min_score, _FINALISTS_OF_FEW if is_few else _FINALISTS)

    def all_matches(self) -> ScoredPairs:
        """Return the pairs (a > b) that reach the threshold."""
        words = np.array([self.lengths[rows].sum() for rows in self.blocks], float)
        exhaustive = words @ words <= _EXHAUSTIVE_WORDS**2
        parts = []
        with progress_bar("Comparing", total=sum(map(len, self.blocks)), unit=" texts") as bar:
            for rows in self.blocks:
                for count, pairs in self._candidates(rows, exhaustive):
                    parts.append(pairs)
                    bar.update(count)
        pairs = ScoredPairs.joined(parts).unordered()
        is_match = pairs.scores >= self.min_score
        found = [self.final(pairs.take(is_match)), self.confirmed(pairs.take(~is_match))]
        return ScoredPairs.joined(found).at_least(self.min_score)

    def _candidates(self, rows: np.ndarray, exhaustive: bool) -> Iterator[tuple[int, ScoredPairs]]:
        """Yield the size of each batch of a block's texts, and its pairs that may be matches."""
        least = self.min_score - _FINALIST_MARGIN_OF_FEW * self.has_second_stage
        if exhaustive or len(rows) <= RANKS[2]:
            a, b = np.tril_indices(len(rows), -1)
            yield len(rows), first_stage(self, rows[a], rows[b]).at_least(least)
            return
        by_wording, among = self.by_wording(rows), Neighbours.suited_to(self.vectors, rows)
        among.add(self.vectors[rows])
        for batch in np.array_split(rows, math.ceil(len(rows) / _BATCH)):
            pairs = self.score_neighbours(batch, self.nearest_among(among, rows), every_match=True)
            more = self.score_if_alike(by_wording.between(batch[0], batch[-1]).without(pairs))
            yield len(batch), ScoredPairs.joined([pairs, more]).at_least(least)


def duplicate_pairs(
    model: Model, texts: Sequence[str], min_score: float, within: Sequence[Any] | None = None
) -> ScoredPairs:
    """Return the pairs (a < b) that reach `min_score`, best first.

    Identical strings pair only with their first occurrence.
    """
    finder = DuplicateFinder(model, texts, min_score, within)
    found, firsts = finder.all_matches(), finder.distinct.firsts
    identical = ScoredPairs(finder.originals, finder.copies, np.full(len(finder.copies), 5.0))
    pairs = ScoredPairs.joined(
        [ScoredPairs(firsts[found.b], firsts[found.a], found.scores), identical]
    )
    return pairs.take(np.lexsort((pairs.b, pairs.a, -pairs.scores)))
