"""The default scorer's kernels against plain versions."""

import numpy as np
import pytest
from samples import TEXTS

from spacy_sts.scorer import learning
from spacy_sts.scorer.features import columns as col
from spacy_sts.scorer.features.pairs import describe
from spacy_sts.training.scorer.distilling import train_epoch


@pytest.fixture(scope="module")
def reading(sts):
    return sts.get_pipe("sts").read(list(sts.pipe([*TEXTS, "A dog and a dog saw 4 Zorblatts."])))


@pytest.fixture(scope="module")
def features(reading):
    return describe(
        reading.words, reading.terms.ids, reading.terms.offsets, np.arange(6), np.arange(1, 7)
    )


def cosine(x, y):
    return x @ y / np.linalg.norm(x) / np.linalg.norm(y)


def test_features_follow_their_definitions(reading, features):
    words, texts = reading.words, np.split(reading.terms.ids, reading.terms.offsets[1:-1])

    def masses(ids):
        counts = np.bincount(ids)[ids]
        return words.weights[ids] * (1 + np.log(counts)) / counts

    for pair in range(6):
        own, other = texts[pair + 1], texts[pair]
        rows = slice(*features.offsets[2 * pair + 1 :][:2])
        found = features.words[rows].T
        cosines = words.vectors[own] @ words.vectors[other].T
        sums = [masses(ids) @ words.vectors[ids] for ids in (own, other)]
        partners, shares = features.partners[rows], masses(own) / masses(own).sum()
        assert len(set(partners[partners >= 0])) == (partners >= 0).sum()
        expected = {
            col.LINK: np.where(partners >= 0, cosines[range(len(own)), partners], 0),
            col.BEST: cosines.max(axis=1).clip(0),
            col.OWN_SUM: [cosine(v, sums[0]) for v in words.vectors[own]],
            col.OTHER_SUM: [cosine(v, sums[1]) for v in words.vectors[own]],
            col.SHARE: np.sqrt(shares),
            col.WEIGHT: np.log1p(words.weights[own]),
            col.IS_NUMBER: np.isfinite(words.values[own]).astype(float),
            col.IS_VERB: words.parts[own, 1],
            col.FREQUENCY: words.frequencies[own],
        }
        for name, values in expected.items():
            assert found[name] == pytest.approx(values, abs=2e-4), name
        text = features.texts[2 * pair + 1]
        assert text[col.MEAN_BEST] == pytest.approx(shares @ cosines.max(axis=1).clip(0), abs=1e-4)
        both = features.pairs[pair]
        assert both[col.SUMS] == pytest.approx(cosine(*sums), abs=1e-5)
        assert cosine(*reading.vectors()[pair : pair + 2]) == pytest.approx(cosine(*sums), abs=1e-5)


def test_the_kernel_equals_the_thinc_model(sts, features):
    head = sts.get_pipe("sts").stored.head("sts", False)
    plain = [learning.network(weights).predict(features) for weights in zip(*head.weights)]
    assert head.raw(features) == pytest.approx(np.mean(plain, axis=0), abs=1e-4)


def test_backpropagation_gives_the_slope(features):
    model = learning.network([array[0] for array in learning.new_head(features, 5).weights])
    model.begin_update(features)[1](np.ones(6, np.float32))
    for layer in model.layers:
        gradient, start = layer.get_grad("W"), layer.get_param("W").copy()
        ends = []
        for sign in (1, -1):
            layer.set_param(
                "W", start + np.float32(sign * 1e-3) * gradient / np.linalg.norm(gradient)
            )
            ends.append(model.predict(features).sum())
        layer.set_param("W", start)
        assert (ends[0] - ends[1]) / 2e-3 == pytest.approx(np.linalg.norm(gradient), rel=0.03)


def test_a_distilling_step_is_adagrad_on_the_cosine():
    rng = np.random.default_rng(0)
    table, target = rng.standard_normal((3, 8)).astype(np.float32), np.eye(8, dtype=np.float32)[:1]
    counts, squares = np.array([1, 2], np.float32), np.full(3, 0.1, np.float32)
    total, steps = counts @ table[:2].astype(float), 1e-6 * np.eye(8)
    slope = (
        np.array([cosine(total + step, target[0]) - cosine(total, target[0]) for step in steps])
        / 1e-6
    )
    expected = table.copy()
    for row, count in enumerate(counts):
        expected[row] += 0.3 * count * slope / np.sqrt(0.1 + count**2 * slope @ slope)
    text = (np.array([0, 2]), np.array([0, 1]), counts)
    train_epoch(table, squares, text, target, np.array([0]), 0.3)
    np.testing.assert_allclose(table, expected, atol=1e-4)
