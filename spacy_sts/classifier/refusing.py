"""The chance that a text fits one of the labels at all.

A stranger is a text that fits no label. A logistic regression tells strangers from the rest:

    log odds that a text fits = weights . [1, best margin, second margin, closest example with the
                                           best label, closest without it, margin of "no label"]

The examples with no label, if there are any, are one more class of the SVM, which gives the last.

The regression is fitted on held-out examples. The strangers among those are the examples with no
label, and those of labels that were left out. The settings were chosen on desks of 2 to 51 labels,
drawn from HWU64, MultiDoGO and Banking77's training set.

Where those odds leave a doubt, the judge reads the text with its closest example, and moves them.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit, log_expit, logit

from .examples import Closest

# The stored odds are for texts of which this share are strangers.
USUAL_SHARE = 1 / 3
# The weights that most desks come out at, and their standard deviations. With few examples, a fit
# stays close to them. The first is for one example a label, and falls as a power of that number.
_USUAL_WEIGHTS = np.array([4.2, 2.8, -0.4, 0.7, 0.0, -2.5])
_SPREADS = np.array([0.5, 0.4, 0.4, 0.2, 0.25, 0.5])
_LABEL_SIZE_POWER = 0.55
TERMS = len(_USUAL_WEIGHTS)
# The evidence is centred on a doubtful text, so that the first weight is the log odds of that one.
_DOUBTFUL = np.array([0, 0, -0.8, 2.75, 2.5, -1])
# Beyond these log odds the judge could not change the outcome, so it is spared. Its correction of
# a score, beyond its usual one, moves them by this weight.
_CLEAR_ODDS, _JUDGE_WEIGHT = 2.5, 0.7
# A collection's share of strangers is held to the usual one as firmly as by this many texts.
_USUAL_TEXTS = 30
# An estimate of that share can be short by this factor, as the nearest strangers pass for the rest.
_SHORTFALL = 1.5


class Margins(NamedTuple):
    """An SVM's margins. Those of a text that is like no example are -1."""

    labels: np.ndarray  # (texts, labels)
    no_label: np.ndarray  # (texts,)

    @classmethod
    def split(cls, margins: np.ndarray, label_count: int) -> "Margins":
        """margins: a column for each label, and one more if some examples have none."""
        return cls(margins[:, :label_count], margins[:, label_count:].max(axis=1, initial=-1))


def evidence(margins: Margins, closest: Closest) -> np.ndarray:
    """Return the (texts, TERMS) terms of the formula."""
    ones = np.ones(len(margins.labels))
    padded = np.column_stack([margins.labels, -ones])  # so that a single label has a second
    second, best = np.partition(padded, -2, axis=1)[:, -2:].T
    return np.column_stack([ones, best, second, closest.estimates, margins.no_label]) - _DOUBTFUL


def fit_weights(terms: np.ndarray, is_stranger: np.ndarray, label_size: float) -> np.ndarray:
    """Return the likeliest weights, given the `evidence` of held-out texts.

    label_size: how many examples a typical label has.
    """
    usual = _USUAL_WEIGHTS.copy()
    usual[0] /= label_size**_LABEL_SIZE_POWER
    counts = np.bincount(is_stranger, minlength=2)
    if counts.min() == 0:
        return usual
    # The two kinds count in the usual proportion, and together for twice the rarer one.
    fitting, stranger = 2 * counts.min() * np.array([1 - USUAL_SHARE, USUAL_SHARE]) / counts
    importance = np.where(is_stranger, stranger, fitting)
    signed = np.where(is_stranger[:, None], -terms, terms)

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        agreement, distances = signed @ weights, (weights - usual) / _SPREADS
        loss = distances @ distances / 2 - importance @ log_expit(agreement)
        return loss, distances / _SPREADS - (importance * expit(-agreement)) @ signed

    return minimize(loss_and_gradient, usual, jac=True).x


def are_doubtful(log_odds: np.ndarray) -> np.ndarray:
    """Return for each text whether the judge should read it."""
    return np.abs(log_odds) < _CLEAR_ODDS


def with_judge(log_odds: np.ndarray, corrections: np.ndarray, usual: float) -> np.ndarray:
    """Move log odds by what the judge adds to the closest examples' scores, beyond the usual."""
    return log_odds + _JUDGE_WEIGHT * (corrections - usual)


def estimate_share(log_odds: np.ndarray) -> float:
    """Return the likeliest share of strangers among texts with these stored log odds."""
    # How much likelier each text's evidence is for a stranger than for a text that fits.
    ratios = np.exp(-log_odds - logit(USUAL_SHARE))

    def loss(share: float) -> float:
        prior = USUAL_SHARE * np.log(share) + (1 - USUAL_SHARE) * np.log1p(-share)
        return -_USUAL_TEXTS * prior - np.log(1 - share + share * ratios).sum()

    return float(minimize_scalar(loss, bounds=(0.001, 0.999)).x)


def cautious_share(log_odds: np.ndarray, may_rise: bool) -> float:
    """Return the share of strangers to assume: the usual one, unless these texts clearly have fewer.

    may_rise: or clearly more. Texts in another style than the examples' look like strangers too.
    """
    estimate = estimate_share(log_odds)
    return max(min(_SHORTFALL * estimate, USUAL_SHARE), estimate if may_rise else 0)


def for_share(log_odds: np.ndarray, share: float) -> np.ndarray:
    """Turn stored log odds into those for another share of strangers, by Bayes' rule."""
    return log_odds + logit(USUAL_SHARE) - logit(share)
