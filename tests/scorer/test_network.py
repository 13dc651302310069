"""The default scorer's head."""

import numpy as np
import pytest
from samples import TEXTS

from spacy_sts.errors import InputError
from spacy_sts.scorer import learning
from spacy_sts.scorer.features.columns import NAMES
from spacy_sts.scorer.model import Model
from spacy_sts.scorer.network import Head


@pytest.fixture(scope="module")
def features(sts):
    left = [*TEXTS[:4], "A dog and a dog saw 4 Zorblatts.", "He went in."]
    right = [*TEXTS[1:5], "The dog and a dog saw 5 Zorblatts.", "He went out."]
    return learning.features_of_texts(sts.get_pipe("sts").stored.table, left, right)


@pytest.fixture(scope="module")
def head(features):
    """A random head, which also tells some words apart."""
    head = learning.new_head(features, 5, vocabulary=["in", "out", "the", "a", "violin"])
    identities = np.random.default_rng(0).normal(size=head.arrays["identity_W"].shape)
    return Head(head.meta, {**head.arrays, "identity_W": identities.astype(np.float32)})


def test_the_kernel_equals_the_thinc_model(head, features):
    plain = [learning.network(one, head.keys).predict(features) for one in zip(*head.weights)]
    assert head.raw(features) == pytest.approx(np.mean(plain, axis=0), abs=1e-4)


def test_backpropagation_gives_the_slope(head, features):
    model = learning.network([array[0] for array in head.weights], head.keys)
    model.begin_update(features)[1](np.ones(6, np.float32))
    for layer in [model, *model.layers]:
        gradient, start = layer.get_grad("W"), layer.get_param("W").copy()
        ends = []
        for sign in (1, -1):
            layer.set_param(
                "W", start + np.float32(sign * 1e-3) * gradient / np.linalg.norm(gradient)
            )
            ends.append(model.predict(features).sum())
        layer.set_param("W", start)
        assert (ends[0] - ends[1]) / 2e-3 == pytest.approx(np.linalg.norm(gradient), rel=0.03)


def test_a_changed_fact_is_held_under_four_whatever_the_head_says(sts, head):
    eager = Head(head.meta, {**head.arrays, "output_b": head.arrays["output_b"] + 20})
    model = Model(sts.get_pipe("sts").stored.with_parts(sts=eager))
    pair = model.read(["He saw 4 dogs.", "He saw 5 dogs."]), np.array([0]), np.array([1])
    assert model.score(*pair) < 4 < 4.9 < model.estimate(*pair)


def test_a_head_finds_its_features_by_name(head, features):
    """One that was fitted without a feature, and on the others in another order."""
    names = NAMES["word"][:0:-1]
    older = Head(
        {**head.meta, "features": {**NAMES, "word": names}},
        {**head.arrays, "word_W": head.arrays["word_W"][:, :0:-1]},
    )
    zeroed = features._replace(words=features.words * (np.arange(len(names) + 1) > 0).astype("f"))
    assert older.raw(features) == pytest.approx(head.raw(zeroed), abs=1e-5)
    assert older.raw(features) != pytest.approx(head.raw(features), abs=1e-3)


def test_a_head_from_a_newer_release_is_refused(head, features):
    newer = head.with_meta(features={**NAMES, "pair": [*NAMES["pair"], "rhyme"]})
    with pytest.raises(InputError, match="'rhyme'. Upgrade"):
        newer.raw(features)
