"""Near-duplicates in one collection: every pair of them, or groups around the texts to keep."""

import itertools
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..arrays.dense import dots
from ..components.texts import Text
from ..scorer.model import score
from .collection import Collection, as_list, as_string, check_min_score
from .neighbours import Neighbours, centroids_for, check_searchable, top

# Neighbours are scored in rounds, up to these ranks. A text goes on while its last round came close.
_RANKS = (0, 4, 16, 64, 256)
_CLOSE = 0.75
_EXHAUSTIVE_WORDS = 5000
_BATCH = 1024

Scored = tuple[np.ndarray, np.ndarray, np.ndarray]  # two texts of each pair, and its score


class _Finder:
    """Scores the distinct texts of a collection against their likeliest duplicates."""

    def __init__(self, nlp: Language, texts: Sequence[str | Text], min_score: float) -> None:
        check_min_score(min_score)
        check_searchable(len(texts))
        collection = Collection.of(nlp).read(texts)
        self.head, self.least = collection.head, min_score
        self.reading = collection.reading(np.arange(len(texts)))
        self.vectors = self.reading.vectors()
        # The weaker the match that counts, the further from a text it may lie.
        self.reach = round(3000 * 3 ** max(0, 4 - min_score))

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return score(self.head, self.reading, a, b)

    def neighbours(self, rows: np.ndarray) -> Neighbours:
        """An empty structure that suits these texts."""
        return Neighbours(self.vectors.shape[1], centroids_for(self.vectors, rows))

    def rounds(
        self, queries: np.ndarray, among: Neighbours, rows: np.ndarray, *, all_: bool
    ) -> Scored:
        """rows: the text of each vector in `among`. Unless `all_`, a text stops at its first match."""
        parts = [(queries[:0], queries[:0], np.zeros(0))]
        found = np.zeros((len(queries), 0), np.int64)
        for start, end in itertools.pairwise(_RANKS):
            if start >= found.shape[1]:
                found = among.search(self.vectors[queries], max(end, _RANKS[2]), self.reach)[1]
            block = found[:, start:end]
            owners, places = np.nonzero((block >= 0) & (rows[block] != queries[:, None]))
            a, b = queries[owners], rows[block[owners, places]]
            parts.append((a, b, self.score(a, b)))
            best = np.full(len(queries), -np.inf)
            np.maximum.at(best, owners, parts[-1][2])
            go_on = best >= self.least - (_CLOSE if start == 0 else 0 if all_ else _CLOSE / 3)
            go_on &= all_ or best < self.least
            queries, found = queries[go_on], found[go_on]
        a, b, scores = map(np.concatenate, zip(*parts))
        return a, b, scores


def _distinct(keys: Iterable[Hashable]) -> tuple[np.ndarray, np.ndarray]:
    """The position of each key's first occurrence, and those positions once each."""
    seen: dict[Hashable, int] = {}
    firsts = np.array([seen.setdefault(key, i) for i, key in enumerate(keys)], np.int64)
    return firsts, np.array(list(seen.values()), np.int64)


def find_duplicates(
    nlp: Language, texts: Iterable[str | Text], min_score: float = 4.0
) -> list[tuple[int, int, float]]:
    """Pairs (i, j, score) with i < j, best first. Identical texts pair only with their first."""
    texts = as_list(texts)
    firsts, distinct = _distinct(map(as_string, texts))
    finder = _Finder(nlp, [texts[i] for i in distinct], min_score)
    rows = np.flatnonzero(finder.reading.lengths)
    if finder.reading.lengths.sum() <= _EXHAUSTIVE_WORDS:
        a, b = (rows[side] for side in np.triu_indices(len(rows), 1))
        parts = [(a, b, finder.score(a, b))]
    else:
        among = finder.neighbours(rows)
        among.add(finder.vectors[rows])
        batches = np.array_split(rows, len(rows) // (4 * _BATCH) + 1)
        parts = []
        for batch in tqdm(batches, desc="Comparing", delay=2):
            a, b, scores = finder.rounds(batch, among, rows, all_=True)
            parts.append(
                (a[scores >= min_score], b[scores >= min_score], scores[scores >= min_score])
            )
    copies = np.flatnonzero((firsts != np.arange(len(texts))) & np.isin(firsts, distinct[rows]))
    parts = [(distinct[a], distinct[b], scores) for a, b, scores in parts]
    a, b, scores = map(
        np.concatenate, zip(*parts, (firsts[copies], copies, np.full(len(copies), 5.0)))
    )
    a, b = np.minimum(a, b), np.maximum(a, b)
    once = np.unique(a * len(texts) + b, return_index=True)[1]
    once = once[scores[once] >= min_score]
    order = once[np.argsort(-scores[once], kind="stable")]
    return list(zip(a[order].tolist(), b[order].tolist(), scores[order].tolist()))


class Grouping(NamedTuple):
    """For each text, the best of the kept texts before it that it was compared with, or -1."""

    nearest: np.ndarray
    scores: np.ndarray  # against that one
    merged: np.ndarray  # whether that is close enough for it to join the group

    @property
    def kept(self) -> np.ndarray:
        return np.where(self.merged, self.nearest, np.arange(len(self.nearest)))


class _Grouper:
    """Each text in turn joins the best kept text that it matches, or else is kept.

    Only kept texts are searched, so a great many copies of one text cost no more than a few.
    """

    def __init__(self, finder: _Finder) -> None:
        self.finder = finder
        count = len(finder.vectors)
        self.nearest, self.scores = np.full(count, -1), np.full(count, -np.inf)

    def _note(self, a: np.ndarray, b: np.ndarray, scores: np.ndarray) -> None:
        order = np.lexsort((b, -scores, a))
        best = order[np.unique(a[order], return_index=True)[1]]
        best = best[scores[best] > self.scores[a[best]]]
        self.nearest[a[best]], self.scores[a[best]] = b[best], scores[best]

    def run(self, rows: np.ndarray, bar: tqdm) -> None:
        among, kept = self.finder.neighbours(rows), np.empty(len(rows), np.int64)
        for start in range(0, len(rows), _BATCH):
            batch = rows[start : start + _BATCH]
            if len(among):
                self._note(*self.finder.rounds(batch, among, kept[: len(among)], all_=False))
            new = self._within(batch[self.scores[batch] < self.finder.least])
            kept[len(among) : len(among) + len(new)] = new
            among.add(self.finder.vectors[new])
            bar.update(len(batch))

    def _within(self, batch: np.ndarray) -> np.ndarray:
        """Group texts that matched nothing in earlier batches. Returns those that are kept."""
        if len(batch) < 2:
            return batch
        finder, count = self.finder, len(batch)
        cosines = dots(finder.vectors[batch], finder.vectors[batch])
        cosines[np.triu_indices(count)] = -np.inf
        near, columns = top(cosines, _RANKS[1])
        if count > _BATCH // 4:
            # In a large batch, most texts have no neighbour that is worth a score.
            near[near < finder.least / 10] = -np.inf
        owners, places = np.nonzero(np.isfinite(near))
        scores = np.full(near.shape, -np.inf)
        scores[owners, places] = finder.score(batch[owners], batch[columns[owners, places]])
        is_kept = np.ones(count, bool)
        for i in np.flatnonzero(scores.max(axis=1) >= finder.least - _CLOSE):
            usable = is_kept[columns[i]]
            others, own = columns[i, usable], scores[i, usable]
            if own.max(initial=-np.inf) < finder.least:  # a match may lie past its first neighbours
                earlier = np.flatnonzero(is_kept[:i])
                others = earlier[top(cosines[i : i + 1, earlier], _RANKS[2])[1][0]]
                own = finder.score(np.full(len(others), batch[i]), batch[others])
            self._note(np.full(len(others), batch[i]), batch[others], own)
            is_kept[i] = own.max() < finder.least
        misses = is_kept[owners] & is_kept[columns[owners, places]]
        owners, places = owners[misses], places[misses]
        self._note(batch[owners], batch[columns[owners, places]], scores[owners, places])
        return batch[is_kept]


def group(
    nlp: Language,
    texts: Sequence[str | Text],
    min_score: float,
    within: Sequence[Hashable] | None = None,
) -> Grouping:
    """Earlier texts are kept before later ones. Texts meet only if their `within` is equal."""
    blocks = _distinct(within)[0] if within is not None else np.zeros(len(texts), np.int64)
    firsts, distinct = _distinct(zip(map(as_string, texts), blocks.tolist()))
    grouper = _Grouper(_Finder(nlp, [texts[i] for i in distinct], min_score))
    has_words = grouper.finder.reading.lengths > 0
    rows = np.flatnonzero(has_words)
    rows = rows[np.argsort(blocks[distinct[rows]], kind="stable")]
    with tqdm(desc="Comparing", total=len(rows), unit=" texts", delay=2) as bar:
        for block in np.split(rows, np.flatnonzero(np.diff(blocks[distinct[rows]])) + 1):
            grouper.run(block, bar)
    own = np.searchsorted(distinct, firsts)
    nearest = np.where(grouper.nearest >= 0, distinct[grouper.nearest], -1)[own]
    scores = grouper.scores[own]
    # A copy follows its first occurrence: into that one's group, or to it if it is kept.
    follows = (firsts != np.arange(len(texts))) & has_words[own] & (scores < min_score)
    nearest[follows], scores[follows] = firsts[follows], 5.0
    return Grouping(nearest, scores, scores >= min_score)


def group_duplicates(
    nlp: Language, texts: Iterable[str | Text], min_score: float = 4.0
) -> list[list[int]]:
    """Groups of two or more positions. The first is the one to keep, and each other is close to it."""
    groups: dict[int, list[int]] = {}
    for position, kept in enumerate(group(nlp, as_list(texts), min_score).kept.tolist()):
        groups.setdefault(kept, []).append(position)
    return [members for members in groups.values() if len(members) > 1]
