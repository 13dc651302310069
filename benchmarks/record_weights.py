"""Chooses the default weights of `records`, and prints them for search/records/weights.py.

The data are the training files of Abt-Buy and Amazon-Google, and the "dev" lists of names.py. The
loss is that of choosing each left record's match, or none, among its best candidates.
"""

import numpy as np
import spacy
from labelled import shops
from names import KINDS, made_up
from scipy.optimize import minimize
from scipy.special import softmax
from timing import arguments

from spacy_sts.search.records.scoring import RecordScorer
from spacy_sts.search.records.weights import FEATURES

CANDIDATES = 8
WRONG_LABELS = 0.01  # both shops' files have some
# What these data show too seldom is held near a given weight. Other lists have far more
# misspellings, and more records that differ in nothing but a number or a "Jr.".
PRIORS = {
    "spelling": 2.5,
    "other_number": -4,
    "other_code": -5,
    "other_word": -3,
    "sole_difference": -3,
    "other_qualifier": -5,
    "other_legal_form": -1,
}
PULL_TO_PRIOR, PULL_TO_ZERO = 50, 0.2


def training_lists(gold):
    """Yield lists, the left rows to learn from, and whether each of these has a partner."""
    for name in ("abt-buy", "amazon-google"):
        lists = shops(gold, name).cells(1)
        yield lists, sorted({i for i, _ in lists.true["train"]}), True
        for seed in range(5):
            yield lists.with_strangers(["train"], seed), range(200), False
    for kind in KINDS:
        yield made_up(kind, "dev", 300).with_strangers(None, 0), range(200), False
        for seed in range(1, 16):
            yield made_up(kind, "dev", 9, seed).with_strangers(None, 0, 3), range(6), False


def choices(model, lists, rows, all_partnered):
    """Return (rows, candidates, features + 1), and (rows, candidates + 1) with the right choices.

    The last feature marks lists without strangers, and the last choice is to match nothing.
    """
    lefts, true = len(lists.left), lists.pairs_of()
    scorer = RecordScorer(model, lists.left + lists.right, lefts)
    rows, right = np.array(rows), lefts + np.arange(len(lists.right))
    found = scorer.spelt_alike(rows, right, CANDIDATES)
    found[[[j in row[:i] for i, j in enumerate(row)] for row in found.tolist()]] = -1
    features = np.zeros((*found.shape, len(FEATURES) + 1))
    features[found < 0, FEATURES.index("bias")] = 100  # no candidate: the bias is negative
    owners = np.nonzero(found >= 0)[0]
    features[found >= 0, :-1] = scorer.evidence(rows[owners], found[found >= 0])[0]
    features[..., -1] = all_partnered
    is_true = [[(i, j - lefts) in true for j in row] for i, row in zip(rows, found.tolist())]
    right_choices = np.column_stack([is_true, ~np.isin(rows, [i for i, _ in true])])
    is_solvable = right_choices.any(axis=1)
    return features[is_solvable], right_choices[is_solvable]


def best_weights(features, right_choices):
    prior = np.array([PRIORS.get(name, 0) for name in FEATURES] + [0])
    pull = np.where(prior != 0, PULL_TO_PRIOR, PULL_TO_ZERO)
    pull[FEATURES.index("bias")] = 0

    def loss(weights):
        chances = softmax(np.pad(features @ weights, ((0, 0), (0, 1))), axis=1)
        right = (chances * right_choices).sum(axis=1, keepdims=True)
        slopes = chances * (right - right_choices) / (right + WRONG_LABELS)
        gradient = np.tensordot(slopes[:, :-1], features, 2) + pull * (weights - prior)
        return -np.log(right + WRONG_LABELS).sum() + pull @ (weights - prior) ** 2 / 2, gradient

    start = prior - 1.0 * (np.arange(len(prior)) == FEATURES.index("bias"))
    return minimize(loss, start, jac=True, method="BFGS", options={"gtol": 0.01}).x[:-1]


if __name__ == "__main__":
    args = arguments(__doc__)
    model = spacy.blank("en").add_pipe("sts").current_model
    parts = [choices(model, *lists) for lists in training_lists(args.gold)]
    for name, weight in zip(FEATURES, best_weights(*map(np.concatenate, zip(*parts)))):
        print(f'    "{name}": {weight:.1f},')
