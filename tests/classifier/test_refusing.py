import numpy as np
import pytest
from scipy.special import expit, logit

from spacy_sts.classifier.predicting import least_confidence
from spacy_sts.classifier.refusing import (
    TERMS,
    USUAL_SHARE,
    cautious_share,
    estimate_share,
    fit_weights,
    for_share,
)


def draw(share, count=20_000):
    """Return a sign that is normal around 1, or -1 for a stranger; and which texts are strangers."""
    rng = np.random.default_rng(0)
    is_stranger = rng.random(count) < share
    return rng.normal(1 - 2 * is_stranger), is_stranger


def true_log_odds(signs):
    return 2 * signs - logit(USUAL_SHARE)


@pytest.mark.parametrize("share", [0.1, 0.6])
def test_the_weights_are_for_the_usual_share_whatever_the_examples_have(share):
    signs, is_stranger = draw(share)
    terms = np.zeros((len(signs), TERMS))
    terms[:, 0], terms[:, 1] = 1, signs
    assert fit_weights(terms, is_stranger, 10)[:2] == pytest.approx([true_log_odds(0), 2], abs=0.1)


@pytest.mark.parametrize("share", [0.02, 0.3, 0.8])
def test_chances_are_calibrated_for_a_collections_share_of_strangers(share):
    signs, is_stranger = draw(share)
    found = estimate_share(true_log_odds(signs))
    assert found == pytest.approx(share, abs=0.015)
    chances = expit(for_share(true_log_odds(signs), found))
    for part in np.array_split(np.argsort(chances), 5):
        assert chances[part].mean() == pytest.approx(1 - is_stranger[part].mean(), abs=0.03)


def test_the_share_leaves_the_usual_one_only_on_good_evidence():
    few, many = (true_log_odds(draw(share)[0]) for share in (0.0, 0.8))
    assert cautious_share(few, may_rise=True) < 0.05
    assert cautious_share(few[:8], False) == cautious_share(few[:0], False) == USUAL_SHARE
    assert cautious_share(many, may_rise=False) == USUAL_SHARE < cautious_share(many, may_rise=True)


def test_the_cut_off_keeps_the_mean_confidence_at_the_precision():
    confidences = np.array([0.5, 1.0, 0.8, 0.96, 0.8])
    assert [least_confidence(confidences, p) for p in (0.8, 0.88, 0.9)] == [0.5, 0.8, 0.96]
    assert (
        least_confidence(confidences[:1], 0.9) == least_confidence(confidences[:0], 0.9) == np.inf
    )
