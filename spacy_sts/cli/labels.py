"""Fitting the default scorer to labels on a user's own scale."""

from typing import Any

from spacy.language import Language

from ..arrays.pairs import Pairs
from ..components.loading import process
from ..errors import InputError
from ..scorer.model import TOPS


def fit_scorer(nlp: Language, pairs: Pairs, measure: str, scale: tuple[float, float] | None) -> Any:
    """The `sts` component, fitted. scale: the labels' lowest and highest possible values."""
    component: Any = nlp.get_pipe("sts")
    left, right = process(nlp, pairs.left), process(nlp, pairs.right)
    labels, top = pairs.gold, TOPS[measure]
    low, high = scale or (0, top)
    if low >= high:
        raise InputError(
            f"--scale is {low:g} {high:g}. Give the lowest label first, then the highest."
        )
    if set(labels) <= set(scale or (0, 1)):  # yes and no
        labels = labels == (high if scale else 1)
    elif labels.min() < low or labels.max() > high or (scale is None and labels.max() < top / 2):
        raise InputError(
            f"The labels run from {labels.min():g} to {labels.max():g}, and the scale is taken to "
            f"be {low:g} to {high:g}. Give the lowest and highest possible label: --scale LOW HIGH"
        )
    else:
        labels = top * ((labels - low) / (high - low))
    return component.fit(left, right, labels, measure=measure)
