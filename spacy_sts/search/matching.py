"""Matching each text or record of one list with the best of another."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays.progress import progress_bar
from ..arrays.ranking import ranks_in_groups
from ..arrays.terms import spread
from ..scorer.model import Model
from .assignment import assign
from .blocking import block_numbers, split_by_block
from .candidates import all_pairs, record_candidates, text_candidates
from .neighbours import check_searchable
from .pairs import Distinct, ScoredPairs
from .records.rivals import among_rivals, least_score
from .records.scoring import RecordScorer
from .reranking import EXTRA_FINALISTS, TextScorer, finalists, first_stage

Record = tuple[str, ...]

# By default, a text whose best candidate scores less stays unmatched. Chosen on the training pairs
# of the STS Benchmark and on Quora (benchmarks/strangers.py --split dev).
LEAST_SCORE = 2.75

# Lists with up to this many pairs of words have every pair of texts scored, in about a second.
_EXHAUSTIVE_WORD_PAIRS = 10_000_000
# Scoring a text has a fixed cost too, of about so many words.
_OVERHEAD_WORDS = 5
# So does retrieval, which is not worth it for a block with so few right texts for each match.
_FEW_RIGHTS = 20
# In long lists, the assignment chooses among this many of each left text's best candidates.
_CHOICES = 24
# A record keeps so many more candidates, since its best ones may turn out to belong to others.
_SPARE_RECORDS = 6
# Of a right text that occurs many times, each left text is offered this many of the copies.
_COPIES_OFFERED = 16


class Matching(NamedTuple):
    """Pairs of a left position `a` and a right position `b`, by `a` and then best first."""

    matches: ScoredPairs
    runners_up: ScoredPairs  # each left record's best candidate that is not among its matches
    weights: np.ndarray  # of the columns, for records
    min_score: float  # the one that was given, or else the default


def _best_candidates(
    scorer: RecordScorer | TextScorer, lefts: int, blocks: np.ndarray, k: int, one_to_one: bool
) -> ScoredPairs:
    """Return each left record's best candidates: enough for k matches and their rivals.

    The scorer's first `lefts` records are the left ones. The scores are the first stage's.
    """
    rows = np.flatnonzero(scorer.lengths)
    left_blocks = split_by_block(rows[rows < lefts], blocks)
    right_blocks = split_by_block(rows[rows >= lefts], blocks)
    shared = [
        (left, right_blocks[name]) for name, left in left_blocks.items() if name in right_blocks
    ]
    check_searchable(max((len(right) for _, right in shared), default=0))
    costs = scorer.lengths + float(_OVERHEAD_WORDS)
    word_pairs = sum(costs[left].sum() * costs[right].sum() for left, right in shared)
    exhaustive = word_pairs <= _EXHAUSTIVE_WORD_PAIRS
    kept = (len(rows) if exhaustive else _CHOICES) if one_to_one else k + 1
    kept += _SPARE_RECORDS if isinstance(scorer, RecordScorer) else EXTRA_FINALISTS

    def scored() -> Iterator[ScoredPairs]:
        small = []
        for left, right in shared:
            if exhaustive or len(right) <= _FEW_RIGHTS * k:
                small.append((left, right))
            elif isinstance(scorer, RecordScorer):
                yield from record_candidates(scorer, left, right, k)
            else:
                yield from text_candidates(scorer, left, right, k, kept if one_to_one else k)
        yield from (first_stage(scorer, a, b) for a, b in all_pairs(small))

    parts = []
    with progress_bar("Matching", total=sum(len(left) for left, _ in shared), unit=" texts") as bar:
        for pairs in scored():
            parts.append(pairs.best(kept))
            bar.update(len(np.unique(pairs.a)))
    best = ScoredPairs.joined(parts)
    return among_rivals(best) if isinstance(scorer, RecordScorer) else best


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


def _as_choices(pairs: ScoredPairs, left: Distinct, right: Distinct) -> ScoredPairs:
    """Turn pairs of the scorer's records into the pairs of positions that an assignment may use."""
    pairs = _with_left_copies(pairs._replace(b=pairs.b - len(left.firsts)), left)
    return _with_right_copies(pairs, right, _COPIES_OFFERED, rotate=True)


def match_records(
    model: Model,
    left: Sequence[Record],
    right: Sequence[Record],
    *,
    k: int,
    min_score: float | None,
    one_to_one: bool,
    records: bool,
    within: tuple[Sequence[Any], Sequence[Any]] | None = None,
) -> Matching:
    """Match two lists of records with the same number of cells, as `match` describes.

    within: a key for each left and each right record. Only records with equal keys are compared.
    """
    if not (left and right):
        return Matching(ScoredPairs.joined([]), ScoredPairs.joined([]), np.ones(1), min_score or 0)
    blocks = block_numbers(within and [*within[0], *within[1]], len(left) + len(right))
    # Equal records are scored once, and cannot crowd others out of the candidates.
    lefts = Distinct.of(zip(left, blocks[: len(left)].tolist()))
    rights = Distinct.of(zip(right, blocks[len(left) :].tolist()))
    distinct = [left[i] for i in lefts.firsts] + [right[j] for j in rights.firsts]
    blocks = blocks[np.concatenate([lefts.firsts, rights.firsts + len(left)])]
    if within is None:
        check_searchable(len(rights.firsts))
    scorer: RecordScorer | TextScorer
    if records:
        scorer = RecordScorer(model, distinct, len(lefts.firsts))
        weights = scorer.weights
    else:
        scorer, weights = TextScorer(model, ["\n".join(cells) for cells in distinct]), np.ones(1)
    pairs = _best_candidates(scorer, len(lefts.firsts), blocks, k, one_to_one)
    if min_score is None:
        min_score = least_score(pairs) if records else LEAST_SCORE
    final = finalists(scorer, pairs, k)
    if one_to_one:
        if isinstance(scorer, TextScorer) and scorer.has_second_stage:
            # A text's partner need not be among its best, so the first stage's are finalists too.
            chosen = assign(_as_choices(pairs.at_least(min_score), lefts, rights))
            a, b = lefts.numbers[chosen.a], len(lefts.firsts) + rights.numbers[chosen.b]
            partners = pairs.take(pairs.is_among(ScoredPairs(a, b, chosen.scores)))
            final = ScoredPairs.joined([final, scorer.final(partners.without(final))])
        pairs = _as_choices(final, lefts, rights)
        matches = assign(pairs.at_least(min_score))
    else:
        final = final._replace(b=final.b - len(lefts.firsts)).best(k + 1)
        pairs = _with_left_copies(
            _with_right_copies(final, rights, k + 1, rotate=False).best(k + 1), lefts
        )
        matches = pairs.at_least(min_score).best(k)
    # By the distinct right record, since another copy of a match is no runner-up.
    pair_keys, match_keys = (p.a * len(right) + rights.numbers[p.b] for p in (pairs, matches))
    runners_up = pairs.take(~np.isin(pair_keys, match_keys)).best(1)
    return Matching(matches, runners_up, weights, min_score)
