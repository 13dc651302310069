"""Agreement between scores and gold labels."""

from collections.abc import Sequence

import numpy as np
from scipy.stats import rankdata


def pearson(scores: np.ndarray, gold: np.ndarray) -> float:
    """Return the cosine of the two centred (N,) arrays, or NaN if either is constant."""
    x, y = scores - np.mean(scores), gold - np.mean(gold)
    scale = np.linalg.norm(x) * np.linalg.norm(y)
    return float(x @ y / scale) if scale > 0 else float("nan")


def spearman(scores: np.ndarray, gold: np.ndarray) -> float:
    """Return the Pearson correlation of the ranks. Equal values share their mean rank."""
    return pearson(rankdata(scores), rankdata(gold))


def roc_area(scores: np.ndarray, is_yes: np.ndarray) -> float:
    """Return the chance that a yes outscores a no, with ties as half. NaN if either is lacking."""
    yes, no = np.count_nonzero(is_yes), np.count_nonzero(~is_yes)
    if yes == 0 or no == 0:
        return float("nan")
    return float((rankdata(scores)[is_yes].sum() - yes * (yes + 1) / 2) / (yes * no))


def rescaled(scores: np.ndarray, gold: np.ndarray) -> np.ndarray:
    """Map the scores onto the gold's scale by a least-squares line."""
    design = np.column_stack([scores, np.ones(len(scores))])
    return design @ np.linalg.lstsq(design, gold, rcond=None)[0]


def sts2012_totals(scores: Sequence[np.ndarray], gold: Sequence[np.ndarray]) -> dict[str, float]:
    """Return SemEval-2012's three summaries of several test sets.

    ALL correlates the joined sets, ALLnrm first rescales each set to its gold, and Mean averages
    the sets' correlations by their size.
    """
    joined = np.concatenate(gold)
    return {
        "ALL": pearson(np.concatenate(scores), joined),
        "ALLnrm": pearson(np.concatenate(list(map(rescaled, scores, gold))), joined),
        "Mean": float(np.average(list(map(pearson, scores, gold)), weights=list(map(len, gold)))),
    }
