"""The pairs that matching scores, in batches that each hold all the pairs of their left rows."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from .neighbours import Neighbours
from .pairs import ScoredPairs
from .records.scoring import RecordScorer
from .reranking import CandidateScorer, score_rows
from .searching import candidate_count

# Pairs are scored in batches of about this many, which bounds the working memory.
_BATCH_PAIRS = 100_000
# Records need few candidates of each kind, since spelling ranks them nearly as the score does.
_BY_SPELLING, _BY_MEANING = 12, 8
# About how many vectors an inverted file compares with each left text. Records need fewer,
# since a match that it misses is nearly always found by its spelling.
_SEARCH_BUDGET, _SEARCH_BUDGET_OF_RECORDS = 15_000, 3000
# A text's candidates are scored in rounds, which end at these hundredths of its list.
_ROUNDS = (0, 4, 8, 16, 24, 32, 48, 64, 100)
# A round whose best score is this far under the one to beat is the last.
_HOPELESS = 1.0
# A score is hardly ever more than this above 5 * cosine, or more than the second above what the
# text's other candidates showed. Chosen on Banking77's and the STS Benchmark's training texts.
_ABOVE_COSINE, _ABOVE_SEEN = 0.4, 0.3


def all_pairs(
    blocks: Iterable[tuple[np.ndarray, np.ndarray]],
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield every pair (a, b) of each block's left and right rows. Small blocks share a batch."""
    waiting, count = [], 0
    for left, right in blocks:
        for batch in _batches(left, len(right)):
            waiting.append([np.repeat(batch, len(right)), np.tile(right, len(batch))])
            count += len(batch) * len(right)
            if count >= _BATCH_PAIRS // 2:
                yield tuple(np.hstack(waiting))
                waiting, count = [], 0
    if waiting:
        yield tuple(np.hstack(waiting))


def _batches(rows: np.ndarray, candidates: int) -> list[np.ndarray]:
    step = max(1, _BATCH_PAIRS // candidates)
    return [rows[start : start + step] for start in range(0, len(rows), step)]


def _nearest(
    scorer: CandidateScorer, left: np.ndarray, right: np.ndarray, count: int, budget: int
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield batches of left rows, with their (batch, count) nearest right rows or -1."""
    neighbours = Neighbours.suited_to(scorer.vectors, right)
    neighbours.add(scorer.vectors[right])
    for batch in _batches(left, count):
        found = neighbours.search(scorer.vectors[batch], count, budget)
        yield batch, np.where(found >= 0, right[found], -1)


def record_candidates(
    scorer: RecordScorer, left: np.ndarray, right: np.ndarray, k: int
) -> Iterator[ScoredPairs]:
    """Score each left record against the right ones that are nearest in meaning or in spelling."""
    spelt_alike = scorer.spelt_alike(left, right, max(_BY_SPELLING, 3 * k))
    count = max(_BY_MEANING, 2 * k)
    for batch, nearest in _nearest(scorer, left, right, count, _SEARCH_BUDGET_OF_RECORDS):
        found = np.sort(np.hstack([nearest, spelt_alike[np.searchsorted(left, batch)]]), axis=1)
        found[np.diff(found, axis=1, prepend=-1) == 0] = -1  # a repeat
        yield ScoredPairs.of_rows(batch, found, score_rows(scorer, batch, found))


def text_candidates(
    scorer: CandidateScorer, left: np.ndarray, right: np.ndarray, k: int, wanted: int
) -> Iterator[ScoredPairs]:
    """Score each left text against ever more distant right ones, until its best are settled.

    k: its number of matches. wanted: how many of its best must be settled.
    """
    count = candidate_count(k)
    for batch, found in _nearest(scorer, left, right, count, _SEARCH_BUDGET):
        scores = np.full(found.shape, -np.inf)
        above_cosine = np.full(len(batch), _ABOVE_COSINE)
        active = np.arange(len(batch))
        for start, end in itertools.pairwise(count * share // 100 for share in _ROUNDS):
            if start >= found.shape[1]:
                break
            queries, ranked = batch[active], found[active, start:end]
            latest = scores[active, start:end] = score_rows(scorer, queries, ranked)
            expected = 5 * np.einsum("qd,qnd->qn", scorer.vectors[queries], scorer.vectors[ranked])
            seen = (latest - expected).max(axis=1) + _ABOVE_SEEN
            above_cosine[active] = np.maximum(above_cosine[active], seen)
            upper_bound = np.minimum(
                expected[:, -1] + above_cosine[active], latest.max(axis=1) + _HOPELESS
            )
            to_beat = np.sort(scores[active], axis=1)[:, -min(wanted, found.shape[1])]
            active = active[upper_bound >= to_beat]
        yield ScoredPairs.of_rows(batch, found, scores)
