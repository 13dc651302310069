"""Labels on a user's own scale: checking them, and fitting the default scorer to them."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..arrays.pairs import Pairs
from ..components.finding import find_component
from ..errors import InputError
from ..scorer.labels import is_yes_no
from ..scorer.stored import TOPS

SCORE_DECIMALS = 4  # in the tables that we write
_COMPARED_PAIRS = 50  # no person's labels agree with our scores to four decimals on so many


def check_not_own_scores(labels: np.ndarray, scores: np.ndarray, method: str) -> None:
    """Refuse labels that are a method's scores, as when `score`'s output is given as labelled."""
    # Labels such as 0, 0.5 and 5 can equal a few scores by chance.
    finely_graded = np.any(labels != labels.round(1))
    if finely_graded and np.allclose(labels, scores, rtol=0, atol=10**-SCORE_DECIMALS):
        raise InputError(
            f"These labels are the scores that the method {method} gives, so it would agree with "
            "them perfectly. Add a column called label with your own, or name one with --label."
        )


def fit_scorer(nlp: Language, pairs: Pairs, measure: str, scale: tuple[float, float] | None) -> Any:
    """Fit the pipeline's `sts` component, and return it.

    scale: the lowest and highest possible label. By default it is the measure's own.
    """
    component = find_component(nlp, "sts")
    labels = _on_scale(pairs.gold, TOPS[measure], scale)
    first = slice(_COMPARED_PAIRS)
    scores = component.pairs(pairs.left[first], pairs.right[first], measure=measure)
    check_not_own_scores(pairs.gold[first], scores, measure)
    return component.fit(pairs.left, pairs.right, labels, measure=measure)


def _on_scale(labels: np.ndarray, top: float, scale: tuple[float, float] | None) -> np.ndarray:
    """Return the labels as True and False, or rescaled to run from 0 to `top`."""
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
