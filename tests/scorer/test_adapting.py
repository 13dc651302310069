import json
from pathlib import Path

import numpy as np
import pytest
import spacy
from samples import sentences, word_salad
from scipy.stats import spearmanr
from sklearn.metrics import roc_auc_score

from spacy_sts.scorer.adapting import Curve, find_threshold, fit_curve, weigh_judge

STRAIGHT = Curve(np.array([0, 1.0]), np.array([0, 1.0]))


def new_scorer(fast=True):
    return spacy.blank("en").add_pipe("sts", config={"fast": fast})


def overlapping(counts, seed):
    """Return pairs of texts of eight words, of which the i-th has counts[i] in common."""
    left, others = word_salad(len(counts), seed=seed), word_salad(len(counts), seed=seed + 1)
    right = [a.split()[:n] + b.split()[n:] for a, b, n in zip(left, others, counts)]
    return left, [" ".join(words) for words in right]


@pytest.mark.parametrize("yes", [True, 5.0])
def test_easy_labels_move_the_scale_and_keep_fine_distinctions(yes):
    scorer, close = new_scorer(), overlapping([5, 6, 7] * 50, seed=1)
    before = scorer.pairs(*close)
    scorer.fit(*overlapping([0, 3, 0, 4] * 150, seed=3), [False, yes] * 300)
    after = scorer.pairs(*close)
    assert spearmanr(before, after)[0] > 0.9 and len(set(after)) == len(after)
    related, unrelated = (scorer.pairs(*overlapping([n] * 50, seed=5)) for n in (4, 0))
    assert np.median(related) > 3.6 and np.median(unrelated) < 2
    assert related.max() < 4  # only with the judge's consent can labels lift a pair


def test_hard_labels_improve_the_ranking():
    """Only the subject decides, which the shipped head does not know."""
    scorer, left, right = new_scorer(), sentences(900, seed=1), sentences(900, seed=2)
    same = [a.split()[1] == b.split()[1] for a, b in zip(left, right)]

    def area():
        return roc_auc_score(same[600:], scorer.pairs(left[600:], right[600:]))

    before = area()
    scorer.fit(left[:600], right[:600], same[:600])
    assert area() > before + 0.03


def test_a_second_fit_starts_from_the_first_and_is_stored():
    scorer, held_out = new_scorer(), overlapping([0, 2, 4, 6] * 10, seed=1)
    shipped = scorer.pairs(*held_out)
    first = scorer.fit(*overlapping([0, 4] * 100, seed=3), [False, True] * 100).pairs(*held_out)
    scorer = new_scorer().from_bytes(scorer.to_bytes())
    assert np.array_equal(scorer.pairs(*held_out), first)
    second = scorer.fit(*overlapping([0, 7] * 5, seed=5), [False, True] * 5).pairs(*held_out)
    assert abs(second - first).mean() < abs(first - shipped).mean() / 4


def test_the_stored_sample_keeps_its_curve():
    folder = Path(__file__).parents[1] / "stored" / "2"
    left, right, scores = json.loads((folder / "expected.json").read_text())["fitted"]
    model, rows = new_scorer().from_disk(folder / "fitted").current_model, np.arange(len(left))
    found = model.estimate(model.read(left + right), rows, rows + len(rows))  # before the policy
    assert found == pytest.approx(scores, abs=0.05)


def test_a_curve_follows_many_labels_and_always_rises():
    outputs = np.random.default_rng(0).random(5000)
    for shape in (lambda x: x * (0.3 + 0.7 * x), lambda x: x * (1.7 - 0.7 * x)):
        curve = fit_curve(STRAIGHT, outputs, shape(outputs), np.ones(5000))
        assert curve.apply(outputs) == pytest.approx(shape(outputs), abs=0.01)
    for labels in (1 - outputs, outputs.round(), np.ones(5000)):
        curve = fit_curve(STRAIGHT, outputs, labels, np.ones(5000))
        assert curve.slopes(outputs).min() > 0.19 and curve.scores[[0, -1]].tolist() == [0, 1]


def test_the_threshold_moves_no_further_than_the_labels_ask():
    outputs = np.linspace(0, 1, 101)
    assert find_threshold(0.8, outputs, outputs > 0.4) == pytest.approx(0.4, abs=0.03)
    reviewed = outputs[60:]  # all are matches, and say nothing of the pairs below
    assert find_threshold(0.8, reviewed, reviewed > 0) == pytest.approx(0.58, abs=0.03)
    assert find_threshold(0.8, np.array([0.1, 0.95] * 20), np.array([False, True] * 20)) == 0.8


def test_the_judge_weighs_as_much_as_the_labels_show():
    estimates, corrections = np.random.default_rng(0).normal(size=(2, 300))
    for weight in (0, 0.5, 1.5):
        labels = 0.2 * (estimates + weight * corrections)
        assert weigh_judge(estimates, corrections, labels) == pytest.approx(weight, abs=0.1)
    assert weigh_judge(estimates, 0 * corrections, estimates) == 1
