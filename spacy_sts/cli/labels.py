"""Labels on a user's own scale: checking them, and fitting the default scorer to them."""

import numpy as np
from spacy.language import Language

from ..arrays.pairs import Pairs
from ..components.finding import find_component
from ..components.sts import LEAST_PAIRS
from ..errors import InputError
from ..evaluation.validation import FitAndScore
from ..scorer.labels import is_yes_no

SCORE_DECIMALS = 4  # in the tables that we write
_COMPARED_PAIRS = 50  # no person's labels agree with our scores to four decimals on so many
TOO_FEW_TO_HOLD_OUT = (
    "once shared texts are held out, too few pairs with different labels remain to fit on. "
    "It needs pairs of more texts."
)


def check_not_own_scores(labels: np.ndarray, scores: np.ndarray, method: str) -> None:
    """Refuse labels that are a method's scores, as when `score`'s output is given as labelled."""
    # Labels such as 0, 0.5 and 5 can equal a few scores by chance.
    finely_graded = np.any(labels != labels.round(1))
    if finely_graded and np.allclose(labels, scores, rtol=0, atol=10**-SCORE_DECIMALS):
        raise InputError(
            f"These labels are the scores that the method {method} gives, so it would agree with "
            "them perfectly. Add a column called label with your own, or name one with --label."
        )


def check_not_own_head(nlp: Language, pairs: Pairs, measure: str) -> None:
    """Refuse to fit the pipeline's `sts` to its own scores."""
    first = pairs.take(np.arange(min(len(pairs.gold), _COMPARED_PAIRS)))
    scores = find_component(nlp, "sts").pairs(first.left, first.right, measure=measure)
    check_not_own_scores(first.gold, scores, measure)


def check_precision(precision: float | None) -> None:
    """Refuse a --precision that no sample could show."""
    if precision is not None and not 0 < precision < 1:
        raise InputError(
            f"--precision is {precision:g}. Give a share between 0 and 1, such as 0.95."
        )


def trial_fit(nlp: Language, measure: str) -> FitAndScore:
    """Return a function that fits the pipeline's `sts`, scores with it, and undoes the fit."""
    component = find_component(nlp, "sts")

    def fit_and_score(fitted: Pairs, held_out: Pairs) -> np.ndarray | None:
        labels = fitted.gold
        if len(labels) < LEAST_PAIRS or np.all(labels == labels[0]):
            return None
        if labels.dtype != bool and labels.max() <= 1:  # `fit` takes those for another scale
            return None
        unfitted = component.stored
        component.fit(*fitted, measure=measure)
        scores = component.pairs(held_out.left, held_out.right, measure=measure)
        component.stored = unfitted
        return scores

    return fit_and_score


def on_scale(labels: np.ndarray, top: float, scale: tuple[float, float] | None) -> np.ndarray:
    """Return the labels as True and False, or rescaled to run from 0 to `top`.

    scale: the lowest and highest possible label. By default it is 0 to `top`, or no and yes.
    """
    low, high = scale or (0, top)
    if low >= high:
        raise InputError(
            f"--scale is {low:g} {high:g}. Give the lowest label first, then the highest."
        )
    no, yes = scale or (0, 1)
    if is_yes_no(labels, (no, yes)):
        return labels == yes
    # Labels that all lie in the lower half are most likely on a shorter scale, such as 0 to 1.
    seems_shorter = scale is None and labels.max() < top / 2
    if labels.min() < low or labels.max() > high or seems_shorter:
        raise InputError(
            f"The labels run from {labels.min():g} to {labels.max():g}, and the scale is taken to "
            f"be {low:g} to {high:g}. Give the lowest and highest possible label: --scale LOW HIGH"
        )
    return top * ((labels - low) / (high - low))
