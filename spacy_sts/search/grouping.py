"""Grouping duplicates around the texts to keep."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from ..arrays.dense import dots
from ..arrays.progress import progress_bar
from ..arrays.ranking import top_k
from ..scorer.model import Model
from .duplicates import NEAR_MISS, RANKS, DuplicateFinder
from .neighbours import Neighbours
from .pairs import ScoredPairs
from .reranking import first_stage, rerank

_BATCH = 1024


class Grouping(NamedTuple):
    """The outcome of de-duplication, with an entry for each text."""

    nearest: np.ndarray  # the best of the earlier, kept texts that it was compared with, or -1
    scores: np.ndarray  # against that one
    merged: np.ndarray  # whether it joins that one's group

    @property
    def kept(self) -> np.ndarray:
        """The text that each one's group keeps."""
        return np.where(self.merged, self.nearest, np.arange(len(self.nearest)))


class _LeaderClustering:
    """Each text in turn joins the best kept text that it matches, or is kept.

    Only kept texts are searched, so a great many variants of one text cost no more than a few.
    """

    def __init__(self, finder: DuplicateFinder) -> None:
        self._finder, self._min_score, count = finder, finder.min_score, len(finder.lengths)
        self.nearest, self.scores = np.full(count, -1), np.full(count, -np.inf)
        self.merged = np.zeros(count, bool)

    def group_block(self, rows: np.ndarray, bar: tqdm) -> None:
        """Group texts that may be compared with each other. rows: in rising order."""
        finder = self._finder
        by_wording = finder.matches_by_wording(rows)
        among, kept = Neighbours.suited_to(finder.vectors, rows), np.empty(len(rows), np.int64)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            if len(among):
                self._join(finder.score_neighbours(batch, among, kept, every_match=False))
            self._group_batch(batch[~self.merged[batch]], by_wording)
            new = batch[~self.merged[batch]]
            kept[len(among) : len(among) + len(new)] = new
            among.add(finder.vectors[new])
            bar.update(len(batch))

    def _group_batch(self, batch: np.ndarray, by_wording: ScoredPairs) -> None:
        """Group texts whose neighbours in earlier batches are no match."""
        if len(batch) == 0:
            return
        finder = self._finder
        vectors = finder.vectors[batch]
        cosines = dots(vectors, vectors)
        cosines[np.triu_indices(len(batch))] = -np.inf  # a text can only join an earlier one
        near, columns = top_k(cosines, RANKS[1])
        # In a large batch, most texts have no neighbour that is worth a score. A score of 4 needs a
        # cosine of well over 0.4, and so on down.
        least_cosine = self._min_score / 10 if len(batch) > _BATCH // 4 else -1.01
        owners, places = np.nonzero(near >= least_cosine)
        pairs = first_stage(finder, batch[owners], batch[columns[owners, places]])
        leads = pairs.at_least(self._min_score - NEAR_MISS)
        has_lead = np.isin(batch, leads.a[finder.is_lead(leads)])
        has_wording = np.isin(batch, by_wording.between(batch[0], batch[-1]).a)
        # One at a time, since whether a text is kept depends on which earlier ones were.
        for i in np.flatnonzero(has_lead | has_wording):
            text, own = batch[i], pairs.between(batch[i], batch[i])
            self._join(own)
            earlier = np.flatnonzero(~self.merged[batch[:i]])
            if has_lead[i] and len(earlier) and not self.merged[text]:
                # A match may lie past its first neighbours.
                others = batch[earlier[top_k(cosines[i : i + 1, earlier], RANKS[2])[1][0]]]
                others = np.setdiff1d(others, own.b)
                self._join(first_stage(finder, np.full(len(others), text), others))
            self._join(by_wording.between(text, text))
        self._join(pairs.take(~has_lead[owners]))  # the misses too, for a review

    def _join(self, pairs: ScoredPairs) -> None:
        """Put each text `a` that has no group in that of its best kept text `b`, if they match."""
        pairs = pairs.take(~self.merged[pairs.a] & ~self.merged[pairs.b])
        best = rerank(self._finder, pairs, 1)
        best = best.take(best.scores > self.scores[best.a])
        self.nearest[best.a], self.scores[best.a] = best.b, best.scores
        self.merged[best.a] = best.scores >= self._min_score


def group(
    model: Model, texts: Sequence[str], min_score: float, within: Sequence[Any] | None = None
) -> Grouping:
    """Group duplicates, keeping earlier texts before later ones.

    within: a key for each text. Only texts with equal keys are compared.
    """
    finder = DuplicateFinder(model, texts, min_score, within)
    clustering = _LeaderClustering(finder)
    with progress_bar("Comparing", total=sum(map(len, finder.blocks)), unit=" texts") as bar:
        for block in finder.blocks:
            clustering.group_block(block, bar)
    numbers, firsts = finder.distinct
    nearest = np.where(clustering.nearest >= 0, firsts[clustering.nearest], -1)[numbers]
    scores, merged = clustering.scores[numbers], clustering.merged[numbers]
    # A copy follows its first occurrence: into that one's group, or to it if it is kept.
    of_kept = ~merged[finder.copies]
    copies = finder.copies[of_kept]
    nearest[copies], scores[copies], merged[copies] = finder.originals[of_kept], 5.0, True
    return Grouping(nearest, scores, merged)
