"""The evidence on chosen pairs of records, for the commands that work on pairs."""

from collections.abc import Sequence

import numpy as np

from ...scorer.model import Model
from ..pairs import Distinct, ScoredPairs
from .evidence import Evidence
from .rivals import log_odds, rival_penalties
from .scoring import RecordScorer
from .weights import FEATURES, weights_of

Records = Sequence[Sequence[str]]


def _in_lists(
    model: Model, left: Records, right: Records, a: np.ndarray, b: np.ndarray
) -> Evidence:
    """Return the evidence on left[a[i]] and right[b[i]], before any rivals."""
    if len(a) == 0:
        return Evidence(np.zeros((0, len(FEATURES))), np.zeros(0))
    lefts, rights = Distinct.of(left), Distinct.of(right)
    records = [left[i] for i in lefts.firsts] + [right[j] for j in rights.firsts]
    scorer = RecordScorer(model, records, len(lefts.firsts))
    return scorer.evidence(lefts.numbers[a], rights.numbers[b] + len(lefts.firsts))


def evidence_of_matches(
    model: Model, left: Records, right: Records, found: ScoredPairs
) -> Evidence:
    """Return the evidence that gives the scores which matching these two lists has found."""
    features, offsets = _in_lists(model, left, right, found.a, found.b)
    rest = log_odds(found.scores) - features @ weights_of(model)
    return Evidence(features, np.where(np.isfinite(offsets), rest, offsets))


def evidence_of_pairs(model: Model, left: Sequence[str], right: Sequence[str]) -> Evidence:
    """Return the evidence on left[i] and right[i]. The pairs are all that is known of the lists."""
    pairs = Distinct.of(zip(left, right))
    rows = pairs.firsts
    found = _in_lists(model, [(text,) for text in left], [(text,) for text in right], rows, rows)
    a, b = Distinct.of(left).numbers[rows], Distinct.of(right).numbers[rows]
    penalties = rival_penalties(ScoredPairs(a, b, found.scores(weights_of(model))))
    return Evidence(found.features, found.offsets - penalties).take(pairs.numbers)
