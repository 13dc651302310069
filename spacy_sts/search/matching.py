"""Matching each text or record of one list with the best of another."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from ..arrays.progress import progress_bar
from ..arrays.ranking import ranks_in_groups
from ..arrays.terms import spread
from ..components.pipelines import model_of
from ..components.texts import Text, as_column, as_strings, check_k
from ..errors import InputError
from ..scorer.model import Model, check_min_score
from .assignment import assign
from .neighbours import Neighbours, centroids_for, check_searchable
from .pairs import Distinct, ScoredPairs, split_by_block
from .querying import candidate_count
from .records import RecordScorer

Record = tuple[str, ...]

# Records need few candidates of each kind, since spelling ranks them nearly as the score does.
_BY_SPELLING, _BY_MEANING = 12, 8
# Lists with up to this many pairs of words have every pair of texts scored, in about a second.
_EXHAUSTIVE_WORD_PAIRS = 10_000_000
# Scoring a text has a fixed cost too, of about so many words.
_OVERHEAD_WORDS = 5
# About how many vectors an inverted file compares with each left text. Records need fewer,
# since a match that it misses is nearly always found by its spelling.
_REACH, _REACH_OF_RECORDS = 15_000, 3000
# In long lists, the assignment chooses among this many of each left text's best candidates.
_CHOICES = 24
# Of a right text that occurs many times, each left text is offered this many of the copies.
_COPIES_OFFERED = 16
# Pairs are scored in batches of about this many, which bounds the working memory.
_BATCH_PAIRS = 100_000


class _TextScorer:
    """Scores whole texts by `sts` alone. It has the interface of `RecordScorer`."""

    def __init__(self, model: Model, records: Sequence[Record]) -> None:
        self._model = model
        self._batch = model.read(["\n".join(cells) for cells in records])
        self.lengths = self._batch.lengths
        self.vectors = model.vectors(self._batch)
        self.weights = np.ones(1)

    def score(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return self._model.score(self._batch, a, b)


class Matching(NamedTuple):
    """Pairs of a left position `a` and a right position `b`, by `a` and then best first."""

    matches: ScoredPairs
    runners_up: ScoredPairs  # each left record's best candidate that is not among its matches
    weights: np.ndarray  # of the columns, for records


def _candidates(
    scorer: RecordScorer | _TextScorer,
    left: np.ndarray,
    right: np.ndarray,
    k: int,
    exhaustive: bool,
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield the pairs (a, b) to score within one block. All of one `a` are in the same batch."""
    is_records = isinstance(scorer, RecordScorer)
    by_meaning = max(_BY_MEANING, 2 * k) if is_records else candidate_count(k)
    by_spelling = max(_BY_SPELLING, 3 * k) if is_records else 0
    reach = _REACH_OF_RECORDS if is_records else _REACH
    if exhaustive or len(right) <= by_meaning + by_spelling:
        step = max(1, _BATCH_PAIRS // len(right))
        for start in range(0, len(left), step):
            batch = left[start : start + step]
            yield np.repeat(batch, len(right)), np.tile(right, len(batch))
        return
    neighbours = Neighbours(centroids_for(scorer.vectors, right))
    neighbours.add(scorer.vectors[right])
    spelt_alike = np.empty((len(left), 0), np.int64)
    if isinstance(scorer, RecordScorer):
        spelt_alike = scorer.spelt_alike(left, right, by_spelling)
    step = max(1, _BATCH_PAIRS // (by_meaning + spelt_alike.shape[1]))
    for start in range(0, len(left), step):
        batch = left[start : start + step]
        nearest = neighbours.search(scorer.vectors[batch], by_meaning, reach)
        found = [np.where(nearest >= 0, right[nearest], -1), spelt_alike[start : start + step]]
        ordered = np.sort(np.hstack(found), axis=1)
        is_new = np.diff(ordered, axis=1, prepend=-1) > 0  # neither a repeat nor -1
        owners, places = np.nonzero(is_new)
        yield batch[owners], ordered[owners, places]


def _in_batches(
    parts: Iterable[tuple[np.ndarray, np.ndarray]],
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Join the pairs of small blocks, so that they are scored together."""
    waiting, count = [], 0
    for part in parts:
        waiting.append(np.stack(part))
        count += len(part[0])
        if count >= _BATCH_PAIRS // 2:
            yield tuple(np.hstack(waiting))
            waiting, count = [], 0
    if waiting:
        yield tuple(np.hstack(waiting))


def _score_candidates(
    scorer: RecordScorer | _TextScorer, lefts: int, blocks: np.ndarray, k: int, kept: int
) -> ScoredPairs:
    """Return each left record's best candidates, at least `kept` of them if it has so many.

    The scorer's first `lefts` records are the left ones. `b` counts from the first right one.
    """
    rows = np.flatnonzero(scorer.lengths)
    left_blocks = split_by_block(rows[rows < lefts], blocks)
    right_blocks = split_by_block(rows[rows >= lefts], blocks)
    shared = [
        (left, right_blocks[name]) for name, left in left_blocks.items() if name in right_blocks
    ]
    costs = scorer.lengths + float(_OVERHEAD_WORDS)
    word_pairs = sum(costs[left].sum() * costs[right].sum() for left, right in shared)
    exhaustive = word_pairs <= _EXHAUSTIVE_WORD_PAIRS
    check_searchable(max((len(right) for _, right in shared), default=0))
    found = (part for block in shared for part in _candidates(scorer, *block, k, exhaustive))
    parts = []
    with progress_bar("Matching", total=sum(len(left) for left, _ in shared), unit=" texts") as bar:
        for a, b in _in_batches(found):
            pairs = ScoredPairs(a, b - lefts, scorer.score(a, b))
            parts.append(pairs if exhaustive else pairs.best(kept))
            bar.update(len(np.unique(a)))
    return ScoredPairs.joined(parts)


def _with_left_copies(pairs: ScoredPairs, left: Distinct) -> ScoredPairs:
    """Give each position of the left list the pairs of its distinct record."""
    ordered = pairs.take(np.argsort(pairs.a, kind="stable"))
    offsets = np.searchsorted(ordered.a, np.arange(len(left.firsts) + 1))
    places, starts = spread(offsets, left.numbers)
    positions = np.repeat(np.arange(len(left.numbers)), np.diff(starts))
    return ordered.take(places)._replace(a=positions)


def _with_right_copies(pairs: ScoredPairs, right: Distinct, most: int, rotate: bool) -> ScoredPairs:
    """Replace each pair's distinct right record by up to `most` of its positions in the list.

    rotate: offer different pairs different copies, so that a thousand equal left records can all
        find one of a thousand equal right ones. Or else each gets the first copies.
    """
    positions = np.argsort(right.numbers, kind="stable")
    sizes = np.bincount(right.numbers)
    starts = np.cumsum(sizes) - sizes
    pairs = pairs.take(np.argsort(-pairs.scores, kind="stable"))
    first_copy = ranks_in_groups(pairs.b) if rotate else np.zeros(len(pairs.b), np.int64)
    repeated = np.repeat(np.arange(len(pairs.b)), np.minimum(sizes[pairs.b], most))
    pairs = pairs.take(repeated)
    copy = (first_copy[repeated] + ranks_in_groups(repeated)) % sizes[pairs.b]
    return pairs._replace(b=positions[starts[pairs.b] + copy])


def match_records(
    model: Model,
    left: Sequence[Record],
    right: Sequence[Record],
    *,
    k: int,
    min_score: float,
    one_to_one: bool,
    records: bool,
    within: tuple[Sequence[Hashable], Sequence[Hashable]] | None = None,
) -> Matching:
    """Match two lists of records with the same number of cells, as `match` describes.

    within: a key for each left and each right record. Only records with equal keys are compared.
    """
    if not (left and right):
        return Matching(ScoredPairs.joined([]), ScoredPairs.joined([]), np.ones(1))
    left_keys, right_keys = within or ([None] * len(left), [None] * len(right))
    # Equal records are scored once, and cannot crowd others out of the candidates.
    lefts, rights = Distinct.of(zip(left, left_keys)), Distinct.of(zip(right, right_keys))
    distinct = [left[i] for i in lefts.firsts] + [right[j] for j in rights.firsts]
    keys = [left_keys[i] for i in lefts.firsts] + [right_keys[j] for j in rights.firsts]
    count = len(lefts.firsts)
    if within is None:
        check_searchable(len(rights.firsts))
    scorer = RecordScorer(model, distinct, count) if records else _TextScorer(model, distinct)
    kept = _CHOICES if one_to_one else k + 1
    pairs = _score_candidates(scorer, count, Distinct.of(keys).numbers, k, kept)
    if one_to_one:
        pairs = _with_left_copies(pairs, lefts)
        pairs = _with_right_copies(pairs, rights, _COPIES_OFFERED, rotate=True)
        matches = assign(pairs.at_least(min_score))
    else:
        pairs = _with_right_copies(pairs.best(kept), rights, kept, rotate=False)
        pairs = _with_left_copies(pairs.best(kept), lefts)
        matches = pairs.at_least(min_score).best(k)
    # By the distinct right record, since another copy of a match is no runner-up.
    pair_keys, match_keys = (p.a * len(right) + rights.numbers[p.b] for p in (pairs, matches))
    runners_up = pairs.take(~np.isin(pair_keys, match_keys)).best(1)
    return Matching(matches, runners_up, scorer.weights)


def _as_records(nlp: Language, items: Iterable[Any], records: bool) -> list[Record]:
    """Check one side of `match`, and return each of its items as a tuple of strings."""
    is_table = len(getattr(items, "shape", ())) == 2
    if records and is_table and hasattr(items, "to_numpy"):
        items = items.to_numpy()
    listed = items.tolist() if records and isinstance(items, np.ndarray) else as_column(items)
    has_cells = [isinstance(item, tuple | list) for item in listed]
    if any(has_cells) and not records:
        raise TypeError("Rows of several cells need records=True. Set that, or join the cells.")
    rows = [item if several else (item,) for item, several in zip(listed, has_cells)]
    if len(widths := set(map(len, rows))) > 1 or 0 in widths:
        raise InputError(
            f"The records have {' or '.join(map(str, sorted(widths)))} cells. "
            'Give each the same columns, with "" for a missing cell.'
        )
    lang, limit = nlp.vocab.lang, nlp.max_length
    return list(zip(*(as_strings(cells, lang, max_characters=limit) for cells in zip(*rows))))


def match(
    nlp: Language,
    left: Iterable[str | Text | Sequence[str | Text]],
    right: Iterable[str | Text | Sequence[str | Text]],
    k: int = 1,
    min_score: float | None = None,
    one_to_one: bool = False,
    records: bool = False,
) -> list[tuple[int, int, float]]:
    """Return (i, j, score) for the k best right[j] of each left[i], by i and then best first.

    A blank text matches nothing, and a left text with no match is not listed.

    one_to_one: use each text of either list at most once, for the highest total score.
    records: for names, products and titles. Spelling counts too, and so does a word's rarity in
        these two lists. An item may then be a tuple of cells, and a list may be a DataFrame. Their
        columns are compared one by one, in order.
    """
    check_k(k)
    check_min_score(min_score or 0)
    if one_to_one and k != 1:
        raise InputError(
            f"One to one, a text has one match, and k is {k}. Leave out one of the two."
        )
    model = model_of(nlp)
    lefts, rights = _as_records(nlp, left, records), _as_records(nlp, right, records)
    if lefts and rights and len(lefts[0]) != len(rights[0]):
        raise InputError(
            f"The left records have {len(lefts[0])} cells and the right ones {len(rights[0])}. "
            "Give both the same columns, in the same order."
        )
    return match_records(
        model, lefts, rights, k=k, min_score=min_score or 0, one_to_one=one_to_one, records=records
    ).matches.tuples()
