"""Grouping duplicates around the texts to keep."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from tqdm import tqdm

from ..arrays.dense import dots, unit
from ..arrays.progress import progress_bar
from ..arrays.ranking import top_k
from ..scorer.model import Model
from ..scorer.policy.scale import NEAR_COPY, SAME
from .duplicates import NEAR_MISS, RANKS, SHORT_WORDS, DuplicateFinder, Nearest
from .neighbours import Neighbours
from .pairs import ScoredPairs
from .reranking import first_stage

_BATCH = 1024
# A text that would join a group is checked for conflicts with up to this many of its members.
_MEMBERS_CHECKED = 16


class Grouping(NamedTuple):
    """The outcome of de-duplication, with an entry for each text."""

    nearest: np.ndarray  # the best of the earlier, kept texts that it was compared with, or -1
    scores: np.ndarray  # against that one
    merged: np.ndarray  # whether it joins that one's group
    near_copies: np.ndarray  # whether it is kept only for a sentence more or less than that one

    @property
    def kept(self) -> np.ndarray:
        """The text that each one's group keeps."""
        return np.where(self.merged, self.nearest, np.arange(len(self.nearest)))


class _Members:
    """The texts of one group with which a new one must not conflict.

    They are its first few, and each later one that brought a new word. So a great many variants
    in the same words cost no more than a few.
    """

    def __init__(self, finder: DuplicateFinder, kept: int) -> None:
        self._finder, self._kept = finder, kept
        self._texts: list[int] = []
        self._words = self._words_of(kept)

    def _words_of(self, text: int) -> set[int]:
        words = self._finder.batch.terms
        return set(words.ids[words.offsets[text] : words.offsets[text + 1]].tolist())

    def admit(self, text: int, score: float) -> bool:
        """Take a text with this score against the kept one, unless it conflicts with a member."""
        if score == 5:
            return True
        others = np.array(self._texts, np.int64)
        if len(others) > _MEMBERS_CHECKED:
            # Texts that conflict depart from the kept one alike, as by "gain" and by "loss".
            vectors, kept = self._finder.vectors, self._finder.vectors[self._kept]
            alike = dots(vectors[[text]] - kept, unit(vectors[others] - kept))
            others = others[top_k(alike, _MEMBERS_CHECKED)[1][0]]
        if score < SAME:
            others = np.append(others, self._kept)
        if len(others) and self._finder.conflicting(np.full(len(others), text), others).any():
            return False
        words = self._words_of(text)
        if len(self._texts) < _MEMBERS_CHECKED or not words <= self._words:
            self._texts.append(text)
            self._words |= words
        return True


class _LeaderClustering:
    """Each text in turn joins the best kept text that it matches, or is kept.

    Only kept texts are searched, so a great many variants of one text cost no more than a few.
    """

    def __init__(self, finder: DuplicateFinder) -> None:
        self._finder, self._min_score, count = finder, finder.min_score, len(finder.lengths)
        self.nearest, self.scores = np.full(count, -1), np.full(count, -np.inf)
        self.merged = np.zeros(count, bool)
        self._members: dict[int, _Members] = {}  # by the kept text

    def group_block(self, rows: np.ndarray, bar: tqdm) -> None:
        """Group texts that may be compared with each other. rows: in rising order."""
        if len(rows) == 1:
            bar.update()
            return
        finder = self._finder
        by_wording = finder.by_wording(rows)
        among, kept = Neighbours.suited_to(finder.vectors, rows), np.empty(len(rows), np.int64)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            in_batch = self._nearest_earlier(batch)
            searches = [in_batch, finder.nearest_among(among, kept)] if len(among) else [in_batch]
            pairs = ScoredPairs.joined(
                finder.score_neighbours(batch, nearest, every_match=False) for nearest in searches
            )
            more = by_wording.between(batch[0], batch[-1])
            more = finder.score_if_alike(more._replace(b=self._kept_for(more.b)).without(pairs))
            self._decide(ScoredPairs.joined([pairs, more]).unordered(), in_batch)
            new = batch[~self.merged[batch]]
            kept[len(among) : len(among) + len(new)] = new
            among.add(finder.vectors[new])
            bar.update(len(batch))

    def _kept_for(self, texts: np.ndarray) -> np.ndarray:
        """Return the text that each one's group keeps."""
        return np.where(self.merged[texts], self.nearest[texts], texts)

    def _nearest_earlier(self, batch: np.ndarray) -> Nearest:
        """Return a search of the batch for the texts before a query that are kept so far."""
        vectors = self._finder.vectors[batch]
        cosines = dots(vectors, vectors)
        # In a large batch, most texts have no neighbour that is worth a score. A score of 4 needs a
        # cosine of well over 0.4, and so on down.
        least_cosine = self._min_score / 10 if len(batch) > _BATCH // 4 else -1.01

        def nearest(texts: np.ndarray, k: int) -> np.ndarray:
            is_allowed = (batch < texts[:, None]) & ~self.merged[batch]
            own = np.where(is_allowed, cosines[np.searchsorted(batch, texts)], -np.inf)
            near, columns = top_k(own, k)
            return np.where(near >= least_cosine, batch[columns], -1)

        return nearest

    def _decide(self, pairs: ScoredPairs, in_batch: Nearest) -> None:
        """Group a batch's texts `a`, from the first-stage scores of their candidates."""
        finder = self._finder
        final = finder.confirmed(pairs).unordered()
        leads = final.at_least(self._min_score - NEAR_MISS)
        # One at a time, since whether a text is kept depends on which earlier ones were.
        for text in np.unique(leads.a).tolist():
            own = final.between(text, text)
            if self._join(own) or not self.merged[leads.between(text, text).b].any():
                continue
            # Its best candidates have joined groups since, so a match may lie past them.
            others = self._kept_for(pairs.between(text, text).b)
            if finder.lengths[text] <= SHORT_WORDS:
                others = np.append(others, in_batch(np.array([text]), RANKS[2]))
            others = np.setdiff1d(others[others >= 0], own.b)
            self._join(finder.confirmed(first_stage(finder, np.full(len(others), text), others)))
        # The misses too, for a review.
        unread = pairs.without(final)
        misses = ScoredPairs.joined([final, unread.take(unread.scores < self._min_score)])
        self._record(misses.take(~self.merged[misses.a] & ~self.merged[misses.b]).best(1))

    def _join(self, pairs: ScoredPairs) -> bool:
        """Put the one text `a` in the group of the best kept text `b` that will have it."""
        pairs = pairs.take(~self.merged[pairs.b]).best(RANKS[1])
        for text, kept, score in pairs.at_least(self._min_score).tuples():
            if kept not in self._members:
                self._members[kept] = _Members(self._finder, kept)
            if self._members[kept].admit(text, score):
                self.nearest[text], self.scores[text], self.merged[text] = kept, score, True
                return True
        self._record(pairs.best(1))
        return False

    def _record(self, best: ScoredPairs) -> None:
        """Note each kept text's one partner, if it beats the one that it had."""
        best = best.take(best.scores > self.scores[best.a])
        self.nearest[best.a], self.scores[best.a] = best.b, best.scores

    def near_copies(self) -> np.ndarray:
        """Return whether each text is kept, and is a near copy of its nearest."""
        finder = self._finder
        is_near = ~self.merged & (self.scores >= NEAR_COPY) & (self.scores < self._min_score)
        texts = np.flatnonzero(is_near)
        found = finder.model.first_stage().assess(finder.batch, texts, self.nearest[texts])
        is_near[texts] = found.near_copies
        return is_near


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
    return Grouping(nearest, scores, merged, clustering.near_copies()[numbers] & ~merged)
