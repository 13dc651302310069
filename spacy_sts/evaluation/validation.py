"""Cross-validating a fit to a user's labelled pairs, and measuring what it gains."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee

from ..arrays.pairs import Pairs
from .comparison import bootstrap, interval
from .metrics import roc_area, spearman

# Given pairs to fit on and pairs to score, it returns their scores, or None if it cannot fit.
FitAndScore = Callable[[Pairs, Pairs], np.ndarray | None]
Measure = Callable[[np.ndarray, np.ndarray], float]  # of scores and labels

# A fit is much worse if it clearly loses more than this: of a share, or of the threshold's height.
_SMALL_LOSS = 0.02


def cross_validate(
    pairs: Pairs, fit_and_score: FitAndScore, enough: float = math.inf
) -> np.ndarray | None:
    """Return each pair's score under a fit to the other folds, or None if one cannot be fitted.

    enough: no further fold is begun once so many pairs are scored. The rest then get NaN.
    """
    scores = np.full(len(pairs.gold), np.nan)
    for fitted, held in folds(pairs.left, pairs.right):
        found = fit_and_score(pairs.take(fitted), pairs.take(held))
        if found is None:
            return None
        scores[held] = found
        if np.count_nonzero(~np.isnan(scores)) >= enough:
            break
    return scores


def folds(
    left: Sequence[str], right: Sequence[str], count: int = 5
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield each fold's training rows and test rows, which share no text. Each row is tested once.

    Pairs that a chain of shared texts joins stay together, unless they overfill a fold. Then the
    chain is cut, and the pairs at a cut are not trained on.
    """
    left_ids, right_ids = _text_ids(left, right)
    fold_size = math.ceil(len(left) / count)
    parts = [
        part
        for rows in _chains(left_ids, right_ids)
        for part in np.array_split(rows, math.ceil(len(rows) / fold_size))
    ]
    random.Random(0).shuffle(parts)
    tests: list[list[int]] = [[] for _ in range(count)]
    for part in sorted(parts, key=len, reverse=True):  # each goes to the emptiest fold
        min(tests, key=len).extend(part)
    for test in filter(None, tests):
        held_out = np.concatenate([left_ids[test], right_ids[test]])
        shares_text = np.isin(left_ids, held_out) | np.isin(right_ids, held_out)
        yield np.flatnonzero(~shares_text), np.array(test)


def _text_ids(left: Sequence[str], right: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct texts, whatever their letter case and spacing."""
    ids: dict[str, int] = {}

    def numbered(texts: Sequence[str]) -> np.ndarray:
        keys = (" ".join(text.casefold().split()) for text in texts)
        return np.array([ids.setdefault(key, len(ids)) for key in keys])

    return numbered(left), numbered(right)


def _chains(left_ids: np.ndarray, right_ids: np.ndarray) -> list[np.ndarray]:
    """Return the rows of each connected component of the graph whose edges are the pairs.

    Rows that share a text stand close together, so that cutting a chain parts few of them.
    """
    size = max(left_ids.max(), right_ids.max()) + 1
    graph = sparse.csr_matrix((np.ones(len(left_ids)), (left_ids, right_ids)), shape=(size, size))
    chain_of_row = connected_components(graph, directed=False)[1][left_ids]
    place_of_text = np.argsort(reverse_cuthill_mckee(graph))
    place_of_row = np.maximum(place_of_text[left_ids], place_of_text[right_ids])
    order = np.lexsort((place_of_row, chain_of_row))
    return np.split(order, np.flatnonzero(np.diff(chain_of_row[order])) + 1)


class Gain(NamedTuple):
    """One measure before a fit and after it, with the 95% bootstrap interval of what it gains."""

    name: str
    before: float
    after: float
    low: float
    high: float
    is_much_worse: bool


def changes(
    before: np.ndarray, after: np.ndarray, labels: np.ndarray, threshold: float
) -> list[Gain]:
    """Compare two sets of scores on their scale and on their ranking.

    labels: on the scores' scale, or True for a pair that should reach the threshold.
    """

    def share_right(scores: np.ndarray, is_yes: np.ndarray) -> float:
        return float(np.mean((scores >= threshold) == is_yes))

    def mean_error(scores: np.ndarray, gold: np.ndarray) -> float:
        return float(np.abs(scores - gold).mean())

    def change(name: str, measure: Measure) -> Gain:
        sign, unit = (-1, threshold) if measure is mean_error else (1, 1)

        def gain(rows: np.ndarray) -> float:
            return sign * (measure(after[rows], labels[rows]) - measure(before[rows], labels[rows]))

        _, low, high = interval(bootstrap(gain, len(labels))).values()
        values = measure(before, labels), measure(after, labels)
        return Gain(name, *values, low, high, high < -_SMALL_LOSS * unit)

    measures: dict[str, Measure] = {"mean error": mean_error, "Spearman": spearman}
    if labels.dtype == bool:
        measures = {f"share on the right side of {threshold:g}": share_right, "ROC area": roc_area}
    # A ranking cannot be measured if all labels are equal, or all scores.
    return [
        change(name, measure)
        for name, measure in measures.items()
        if not np.isnan(measure(before, labels) + measure(after, labels))
    ]
