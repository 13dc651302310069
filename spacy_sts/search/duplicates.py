"""Near-duplicates in one collection: every pair of them, or groups around the texts to keep."""

import itertools
import math
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..arrays.dense import dots
from ..arrays.progress import progress_bar
from ..arrays.ranking import top_k
from ..components.pipelines import model_of
from ..components.texts import Text, as_strings
from ..scorer.model import Model, check_min_score
from .neighbours import Neighbours, centroids_for, check_searchable
from .pairs import Distinct, ScoredPairs, split_by_block
from .values import Values

# A text's neighbours are scored in rounds, between these ranks. Most texts need only the first.
_RANKS = (0, 4, 16, 64, 256)
# Ranks are fetched this deep at once, since a deeper search costs little more than a shallow one.
_FIRST_DEPTH = 16
# Scores this far below the threshold suggest that a match lies a few ranks further on.
_NEAR_MISS = 0.75
_VERY_NEAR_MISS = 0.25
# Texts that share a rare number are scored only if their vectors are at least this alike.
_LEAST_SHARING_COSINE = 0.6
# A collection of so few words has all its pairs scored, which takes about a second at most.
_EXHAUSTIVE_WORDS = 5000
_BATCH = 1024


def _bar_to_go_on(min_score: float, first_round: bool, every_match: bool) -> float:
    """Return the score that a text's best neighbour in a round needs, for there to be another.

    The second round is cheap, so any near miss earns it. The later ones are not. A search for every
    match goes on for as long as it finds some. A search for one match goes on only after a very near
    miss, since a match would have ended it.
    """
    if first_round:
        return min_score - _NEAR_MISS
    return min_score if every_match else min_score - _VERY_NEAR_MISS


class _Finder:
    """Scores distinct texts against their likeliest duplicates."""

    def __init__(self, model: Model, texts: Sequence[str], min_score: float) -> None:
        check_searchable(len(texts))
        self.min_score = min_score
        self._model, self._batch = model, model.read(texts)
        self.lengths = self._batch.lengths
        self.vectors = model.vectors(self._batch)
        self.values = Values(self._batch.terms)
        # How many vectors an inverted file compares with each text: 3,000 lose no duplicate at 4.0
        # (benchmarks/search.py). The weaker the match that counts, the further away it may lie.
        self._reach = 3000 * 3 ** max(0, 4 - min_score)

    def score(self, a: np.ndarray, b: np.ndarray) -> ScoredPairs:
        """Score the texts a[i] and b[i]."""
        return ScoredPairs(a, b, self._model.score(self._batch, a, b))

    def empty_neighbours(self, rows: np.ndarray) -> Neighbours:
        """Return a structure that suits these texts, to add them to."""
        return Neighbours(centroids_for(self.vectors, rows))

    def matches_by_values(self, blocks: np.ndarray) -> ScoredPairs:
        """Return the matches (a > b) among texts of one block that share a rare number or code."""
        parts = []
        for a, b in self.values.sharing_pairs():
            for start in range(0, len(a), 10 * _BATCH):
                x, y = a[start : start + 10 * _BATCH], b[start : start + 10 * _BATCH]
                cosines = np.einsum("ij,ij->i", self.vectors[x], self.vectors[y])
                likely = (cosines >= _LEAST_SHARING_COSINE) & (blocks[x] == blocks[y])
                parts.append(self.score(x[likely], y[likely]).at_least(self.min_score))
        return ScoredPairs.joined(parts)

    def promise(self, pairs: ScoredPairs) -> np.ndarray:
        """Return the scores, with -inf for the misses that are no sign of a match further on.

        Those are of texts with different numbers. A notice has thousands of such neighbours.
        """
        is_barren = (pairs.scores < self.min_score) & self.values.differ(pairs.a, pairs.b)
        return np.where(is_barren, -np.inf, pairs.scores)

    def score_neighbours(
        self, queries: np.ndarray, among: Neighbours, rows: np.ndarray, *, every_match: bool
    ) -> ScoredPairs:
        """Score each query text against ever more distant neighbours, while that looks worthwhile.

        rows: the text of each vector in `among`.
        every_match: whether a text goes on after it has found a match.
        """
        parts = []
        found = np.zeros((len(queries), 0), np.int64)
        for start, end in itertools.pairwise(_RANKS):
            if start >= found.shape[1]:
                found = among.search(self.vectors[queries], max(end, _FIRST_DEPTH), self._reach)
            ranked = found[:, start:end]
            owners, places = np.nonzero((ranked >= 0) & (rows[ranked] != queries[:, None]))
            pairs = self.score(queries[owners], rows[ranked[owners, places]])
            parts.append(pairs)
            best = np.full(len(queries), -np.inf)
            np.maximum.at(best, owners, self.promise(pairs))
            goes_on = best >= _bar_to_go_on(self.min_score, start == 0, every_match)
            if not every_match:
                goes_on &= best < self.min_score
            queries, found = queries[goes_on], found[goes_on]
        return ScoredPairs.joined(parts)

    def all_matches(self) -> ScoredPairs:
        """Return the pairs that reach the threshold, in either order and perhaps more than once."""
        rows = np.flatnonzero(self.lengths)
        if self.lengths.sum() <= _EXHAUSTIVE_WORDS:
            firsts, seconds = np.triu_indices(len(rows), 1)
            return self.score(rows[firsts], rows[seconds]).at_least(self.min_score)
        among = self.empty_neighbours(rows)
        among.add(self.vectors[rows])
        parts = [self.matches_by_values(np.zeros(len(self.lengths), np.int64))]
        with progress_bar("Comparing", total=len(rows), unit=" texts") as bar:
            for batch in np.array_split(rows, math.ceil(len(rows) / (4 * _BATCH))):
                pairs = self.score_neighbours(batch, among, rows, every_match=True)
                parts.append(pairs.at_least(self.min_score))
                bar.update(len(batch))
        return ScoredPairs.joined(parts)


def find_duplicates(
    nlp: Language, texts: Iterable[str | Text], min_score: float = 4.0
) -> list[tuple[int, int, float]]:
    """Return the pairs (i, j, score) with i < j, best first.

    Identical strings pair only with their first occurrence, so that many copies give few pairs.
    """
    check_min_score(min_score)
    model = model_of(nlp)
    strings = as_strings(texts, model.lang, max_characters=nlp.max_length)
    distinct = Distinct.of(strings)
    finder = _Finder(model, [strings[i] for i in distinct.firsts], min_score)
    found = finder.all_matches()
    a, b = distinct.firsts[found.a], distinct.firsts[found.b]
    matches = ScoredPairs(np.minimum(a, b), np.maximum(a, b), found.scores)

    originals = distinct.firsts[distinct.numbers]
    has_words = finder.lengths[distinct.numbers] > 0
    copies = np.flatnonzero((originals != np.arange(len(strings))) & has_words)
    identical = ScoredPairs(originals[copies], copies, np.full(len(copies), 5.0))

    pairs = ScoredPairs.joined([matches, identical])
    pairs = pairs.take(np.unique(pairs.a * len(strings) + pairs.b, return_index=True)[1])
    return pairs.take(np.argsort(-pairs.scores, kind="stable")).tuples()


class Grouping(NamedTuple):
    """The outcome of de-duplication, with an entry for each text."""

    nearest: np.ndarray  # the best of the earlier, kept texts that it was compared with, or -1
    scores: np.ndarray  # against that one
    merged: np.ndarray  # whether that is enough for it to join that one's group

    @property
    def kept(self) -> np.ndarray:
        """The text that each one's group keeps."""
        return np.where(self.merged, self.nearest, np.arange(len(self.nearest)))


class _Grouper:
    """Leader clustering: each text in turn joins the best kept text that it matches, or is kept.

    Only kept texts are searched, so a great many variants of one text cost no more than a few.
    """

    def __init__(self, finder: _Finder, blocks: np.ndarray) -> None:
        self._finder, self._min_score = finder, finder.min_score
        self.nearest, self.scores = np.full(len(blocks), -1), np.full(len(blocks), -np.inf)
        self._is_kept = np.zeros(len(blocks), bool)
        # For a text, the earlier ones that it matches and shares a rare value with, and the scores.
        self._value_matches: dict[int, list[tuple[int, float]]] = {}
        for text, earlier, score in finder.matches_by_values(blocks).tuples():
            self._value_matches.setdefault(text, []).append((earlier, score))

    def group_block(self, rows: np.ndarray, bar: tqdm) -> None:
        """Group texts that may be compared with each other. rows: in rising order."""
        among, kept = self._finder.empty_neighbours(rows), np.empty(len(rows), np.int64)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            if len(among):
                earlier = kept[: len(among)]
                self._record(
                    self._finder.score_neighbours(batch, among, earlier, every_match=False)
                )
            for text in batch.tolist():
                self._record_value_matches(text)
            new = self._group_batch(batch[self.scores[batch] < self._min_score])
            kept[len(among) : len(among) + len(new)] = new
            among.add(self._finder.vectors[new])
            bar.update(len(batch))

    def _record(self, pairs: ScoredPairs) -> None:
        """Note each text's best partner `b`, a kept text, if it beats the one that it had."""
        best = pairs.best(1)
        best = best.take(best.scores > self.scores[best.a])
        self.nearest[best.a], self.scores[best.a] = best.b, best.scores

    def _record_value_matches(self, text: int) -> None:
        for earlier, score in self._value_matches.get(text, ()):
            if self._is_kept[earlier] and score > self.scores[text]:
                self.nearest[text], self.scores[text] = earlier, score

    def _group_batch(self, batch: np.ndarray) -> np.ndarray:
        """Group texts that matched nothing in earlier batches, and return those that are kept."""
        self._is_kept[batch] = True
        if len(batch) < 2:
            return batch
        vectors = self._finder.vectors[batch]
        cosines = dots(vectors, vectors)
        cosines[np.triu_indices(len(batch))] = -np.inf  # a text can only join an earlier one
        pairs = self._score_nearest(batch, cosines)
        promise = self._finder.promise(pairs)
        bounds = np.searchsorted(pairs.a, [batch, batch + 1])
        is_near = np.isin(batch, pairs.a[promise >= self._min_score - _NEAR_MISS])
        has_value_match = [text in self._value_matches for text in batch.tolist()]
        # One at a time, since whether a text is kept depends on which earlier ones were.
        for i in np.flatnonzero(is_near | has_value_match):
            text, own = batch[i], pairs.take(np.arange(*bounds[:, i]))
            self._record(own.take(self._is_kept[own.b]))
            self._record_value_matches(text)
            if self.scores[text] < self._min_score:  # a match may lie past its first neighbours
                earlier = np.flatnonzero(self._is_kept[batch[:i]])
                if len(earlier):
                    others = batch[earlier[top_k(cosines[i : i + 1, earlier], _FIRST_DEPTH)[1][0]]]
                    self._record(self._finder.score(np.full(len(others), text), others))
            self._is_kept[text] = self.scores[text] < self._min_score
        # The misses too, for a review.
        self._record(pairs.take(self._is_kept[pairs.a] & self._is_kept[pairs.b]))
        return batch[self._is_kept[batch]]

    def _score_nearest(self, batch: np.ndarray, cosines: np.ndarray) -> ScoredPairs:
        """Score each text of a batch against its first round of neighbours, in order of the texts."""
        near, columns = top_k(cosines, _RANKS[1])
        # In a large batch, most texts have no neighbour that is worth a score. A score of 4 needs a
        # cosine of well over 0.4, and so on down.
        least_cosine = self._min_score / 10 if len(batch) > _BATCH // 4 else -1.01
        owners, places = np.nonzero(near >= least_cosine)
        return self._finder.score(batch[owners], batch[columns[owners, places]])


def group(
    model: Model,
    texts: Sequence[str],
    min_score: float,
    within: Sequence[Hashable] | None = None,
) -> Grouping:
    """Group duplicates, keeping earlier texts before later ones.

    within: a key for each text. Only texts with equal keys are compared.
    """
    blocks = np.zeros(len(texts), np.int64) if within is None else Distinct.of(within).numbers
    distinct = Distinct.of(zip(texts, blocks.tolist()))
    finder = _Finder(model, [texts[i] for i in distinct.firsts], min_score)
    grouper = _Grouper(finder, blocks[distinct.firsts])
    rows = np.flatnonzero(finder.lengths)
    with progress_bar("Comparing", total=len(rows), unit=" texts") as bar:
        for block in split_by_block(rows, blocks[distinct.firsts]).values():
            grouper.group_block(block, bar)
    nearest = np.where(grouper.nearest >= 0, distinct.firsts[grouper.nearest], -1)[distinct.numbers]
    scores = grouper.scores[distinct.numbers]

    # A copy follows its first occurrence: into that one's group, or to it if it is kept.
    originals = distinct.firsts[distinct.numbers]
    is_copy = (originals != np.arange(len(texts))) & (finder.lengths[distinct.numbers] > 0)
    joins_original = is_copy & (scores < min_score)
    nearest[joins_original], scores[joins_original] = originals[joins_original], 5.0
    return Grouping(nearest, scores, scores >= min_score)


def group_duplicates(
    nlp: Language, texts: Iterable[str | Text], min_score: float = 4.0
) -> list[list[int]]:
    """Return groups of two or more positions.

    The first of a group is the one to keep. Each other scores `min_score` or more against it.
    """
    check_min_score(min_score)
    model = model_of(nlp)
    strings = as_strings(texts, model.lang, max_characters=nlp.max_length)
    groups: dict[int, list[int]] = {}
    for position, kept in enumerate(group(model, strings, min_score).kept.tolist()):
        groups.setdefault(kept, []).append(position)
    return [members for members in groups.values() if len(members) > 1]
