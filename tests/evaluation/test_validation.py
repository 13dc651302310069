import random

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.metrics import roc_auc_score

from spacy_sts.arrays.pairs import Pairs
from spacy_sts.evaluation.metrics import roc_area
from spacy_sts.evaluation.thresholds import for_precision
from spacy_sts.evaluation.validation import changes, cross_validate, folds


@pytest.mark.parametrize("texts, least_fitted", [(900, 160), (200, 40)])
def test_no_text_falls_on_both_sides_of_a_fold(texts, least_fitted):
    """Of 200 texts, most pairs form one chain."""
    rng = random.Random(0)
    left, right = ([f"text {rng.randrange(texts)}" for _ in range(200)] for _ in "ab")
    found = list(folds(left, [text.upper() for text in right]))
    assert len(found) == 5
    assert sorted(row for _, held in found for row in held) == list(range(200))
    for fitted, held in found:
        seen, new = ({side[i] for i in part for side in (left, right)} for part in (fitted, held))
        assert seen.isdisjoint(new) and len(fitted) >= least_fitted


def test_cross_validation_stops_when_it_has_enough():
    pairs = Pairs([f"a{i}" for i in range(50)], [f"b{i}" for i in range(50)], np.arange(50.0))
    assert cross_validate(pairs, lambda _, held: held.gold).tolist() == list(range(50))
    assert np.isnan(cross_validate(pairs, lambda _, held: held.gold, enough=15)).sum() == 30
    assert cross_validate(pairs, lambda *_: None) is None


def noisy(count, seed, noise=0.6):
    rng = np.random.default_rng(seed)
    is_yes = rng.random(count) < 0.4
    return 2.5 + 1.5 * is_yes + rng.normal(0, noise, count), is_yes


def test_the_roc_area_counts_ties_as_half():
    scores, is_yes = noisy(300, 0)
    assert roc_area(scores.round(), is_yes) == pytest.approx(roc_auc_score(is_yes, scores.round()))


def test_a_gain_is_positive_whichever_way_its_measure_runs():
    rng = np.random.default_rng(0)
    labels = 5 * rng.random(200)
    before, after = (labels + rng.normal(0, noise, 200) for noise in (1.5, 0.3))
    for gold in (labels, labels >= 4):
        assert [change.low > 0 for change in changes(before, after, gold, 4)] == [True, True]
        assert [change.high < 0 for change in changes(after, before, gold, 4)] == [True, True]
    assert len(changes(before, after, np.ones(200, bool), 4)) == 1


def test_a_threshold_keeps_its_precision_on_new_pairs():
    new_scores, new_is_yes = noisy(100_000, 99)
    found = [for_precision(*noisy(600, seed), 0.9) for seed in range(40)]
    kept = [new_is_yes[new_scores >= result["threshold"]].mean() for result in found]
    assert np.mean(np.array(kept) >= 0.9) >= 0.9 and np.median(kept) < 0.95


def test_a_threshold_comes_with_exact_intervals():
    scores, is_yes = noisy(600, 0)
    found = for_precision(scores, is_yes, 0.9)
    selected = scores >= float(f"{found['threshold']:.3f}")
    for name, among in (("precision", selected), ("recall", is_yes)):
        test = binomtest(int((selected & is_yes).sum()), int(among.sum()))
        assert list(found[name].values()) == pytest.approx(
            [test.statistic, *test.proportion_ci(0.9)]
        )


def test_too_few_labels_are_told_from_poor_scores():
    def outcome(yes, no):
        return for_precision(np.repeat([5.0, 1.0], [yes, no]), np.arange(yes + no) < yes, 0.95)

    assert outcome(58, 500) == {"outcome": "too few labels"}
    assert outcome(59, 1)["threshold"] == outcome(5000, 1)["threshold"] == 5
    assert for_precision(*noisy(2000, 0, noise=5), 0.95) == {"outcome": "not reached"}
