"""Finding the pairs of duplicates in one collection."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays.progress import progress_bar
from ..arrays.terms import Terms, string_keys
from ..arrays.tfidf import word_pairs
from ..scorer.model import Model
from .blocking import block_numbers, split_by_block
from .inverted import SparseIndex
from .neighbours import Neighbours, check_searchable
from .pairs import Distinct, ScoredPairs
from .reranking import TextScorer, first_stage, rerank, score_rows

# A text's neighbours are scored in rounds, between these ranks. Most texts need only the first.
RANKS = (0, 4, 16, 64, 256)
# Scores this far below the threshold suggest that a match lies a few ranks further on.
NEAR_MISS, _VERY_NEAR_MISS = 0.75, 0.25
# Of the texts that share most rare wording with one, so many are scored, if their vectors are at
# least this alike.
_BY_RARE_WORDING, _LEAST_COSINE = 4, 0.6
# A collection of so few words has all its pairs scored, which takes about a second at most.
_EXHAUSTIVE_WORDS = 5000
_BATCH = 4096


def _rare_wording(words: Terms) -> sparse.csr_array:
    """Return vectors of words and word pairs. A dot product sums 1 / frequency over the shared.

    Texts that were written from one template all have nearly the same dense vector. Here the
    template counts for nothing, and one shared name or order number for much.
    """
    shape = (len(words.offsets) - 1, len(words.strings))
    singles = sparse.csr_array((np.ones(len(words.ids), bool), (words.owners, words.ids)), shape)
    has = sparse.hstack([singles, word_pairs(words).matrix > 0], format="csr")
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

    def is_lead(self, pairs: ScoredPairs) -> np.ndarray:
        """Return whether each pair's score says anything of a match further on.

        A miss between texts with different numbers does not. A notice has thousands of those.
        """
        a, b = self._values[pairs.a], self._values[pairs.b]
        return (pairs.scores >= self.min_score) | (a == b) | (a == 0) | (b == 0)

    def matches_by_wording(self, rows: np.ndarray) -> ScoredPairs:
        """Return the matches (a > b) among the texts of a block that share most rare wording."""
        if len(rows) <= RANKS[2]:
            return ScoredPairs.joined([])
        self._wording = self._wording or SparseIndex(_rare_wording(self.batch.terms))
        found = self._wording.nearest(rows, rows, _BY_RARE_WORDING + 1)
        pairs = ScoredPairs.of_rows(rows, found, np.where(found >= 0, 0, -np.inf)).unordered()
        parts = []
        for start in range(0, len(pairs.a), _BATCH):
            a, b = pairs.a[start : start + _BATCH], pairs.b[start : start + _BATCH]
            likely = np.einsum("ij,ij->i", self.vectors[a], self.vectors[b]) >= _LEAST_COSINE
            parts.append(first_stage(self, a[likely], b[likely]).at_least(self.min_score))
        return ScoredPairs.joined(parts)

    def score_neighbours(
        self, queries: np.ndarray, among: Neighbours, rows: np.ndarray, *, every_match: bool
    ) -> ScoredPairs:
        """Score each query text against ever more distant neighbours, while that looks worthwhile.

        rows: the text of each vector in `among`.
        every_match: whether a text goes on for as long as it finds matches. Or else a match ends
            its search, and only a very near miss earns a third round.
        """
        parts = []
        found = np.zeros((len(queries), 0), np.int64)
        for start, end in itertools.pairwise(RANKS):
            if start >= found.shape[1]:  # two rounds are fetched at once, for little more than one
                found = among.search(self.vectors[queries], max(end, RANKS[2]), self._search_budget)
                found = np.where((found >= 0) & (rows[found] != queries[:, None]), rows[found], -1)
            ranked = found[:, start:end]
            pairs = ScoredPairs.of_rows(queries, ranked, score_rows(self, queries, ranked))
            parts.append(pairs)
            margin = NEAR_MISS if start == 0 else 0 if every_match else _VERY_NEAR_MISS
            leads = pairs.at_least(self.min_score - margin)
            goes_on = np.isin(queries, leads.a[self.is_lead(leads)])
            if not every_match:
                goes_on &= ~np.isin(queries, pairs.at_least(self.min_score).a)
            queries, found = queries[goes_on], found[goes_on]
            if len(queries) == 0:
                break
        return ScoredPairs.joined(parts)

    def all_matches(self) -> ScoredPairs:
        """Return the pairs (a > b) that reach the threshold."""
        words = np.array([self.lengths[rows].sum() for rows in self.blocks], float)
        exhaustive = words @ words <= _EXHAUSTIVE_WORDS**2
        parts = []
        with progress_bar("Comparing", total=sum(map(len, self.blocks)), unit=" texts") as bar:
            for rows in self.blocks:
                if exhaustive or len(rows) <= RANKS[2]:
                    a, b = np.tril_indices(len(rows), -1)
                    parts.append(first_stage(self, rows[a], rows[b]).at_least(self.min_score))
                    bar.update(len(rows))
                    continue
                parts.append(self.matches_by_wording(rows))
                among = Neighbours.suited_to(self.vectors, rows)
                among.add(self.vectors[rows])
                for batch in np.array_split(rows, math.ceil(len(rows) / _BATCH)):
                    pairs = self.score_neighbours(batch, among, rows, every_match=True)
                    parts.append(pairs.at_least(self.min_score))
                    bar.update(len(batch))
        return rerank(self, ScoredPairs.joined(parts).unordered(), len(self.lengths))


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
