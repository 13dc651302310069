"""Fitting the default scorer to labels on a user's own scale."""

from typing import Any

import numpy as np
from spacy.language import Language

from ..components.loading import process
from ..errors import InputError
from ..evaluation.gold import Pairs
from ..heads.scorer import TOPS

# "Yes" and "no" say on which side of 80% of the scale a pair belongs: 4.0, the duplicates' default.
_LEAST_YES, _MOST_NO = 0.9, 0.64


def fit_scorer(nlp: Language, pairs: Pairs, measure: str, scale: tuple[float, float] | None) -> Any:
    """The `sts` component, fitted. scale: the labels' lowest and highest possible values."""
    component: Any = nlp.get_pipe("sts")
    left, right = process(nlp, pairs.left), process(nlp, pairs.right)
    labels, top = pairs.gold, TOPS[measure]
    low, high = scale or (0, top)
    if set(labels) == {0, 1} and scale in (None, (0, 1)):
        now = component.pairs(left, right, measure=measure)
        labels = np.where(labels, now.clip(min=_LEAST_YES * top), now.clip(max=_MOST_NO * top))
    elif labels.min() < low or labels.max() > high or (scale is None and 0 < labels.max() <= 1):
        raise InputError(
            f"The labels run from {labels.min():g} to {labels.max():g}, and the scale is taken to "
            f"be {low:g} to {high:g}. Give the lowest and highest possible label: --scale LOW HIGH"
        )
    else:
        labels = top * ((labels - low) / ((high - low) or 1))
    return component.fit(left, right, labels, measure=measure)
