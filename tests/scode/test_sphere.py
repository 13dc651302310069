import numpy as np

from spacy_sts.scode.sphere import fit_sphere, one_pass


def test_a_pass_follows_the_formula():
    rng = np.random.default_rng(0)
    points = rng.standard_normal((9, 16))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    pairs = np.column_stack([rng.integers(0, 4, 40), rng.integers(4, 9, 40)]).astype(np.int32)
    fast = points.astype(np.float32)
    fit = one_pass(fast, np.zeros(9, np.int64), pairs, 7)

    updates, distances = np.zeros(9), []
    for pair, drawn in zip(pairs, np.roll(pairs, -7, axis=0)):
        distances.append(np.sum((points[pair[0]] - points[pair[1]]) ** 2))
        for side in (0, 1):
            u, y, z = points[pair[side]], points[pair[1 - side]], points[drawn[1 - side]]
            eta = 0.2 * 50 / (50 + updates[pair[side]])
            u += eta * ((y - u) + np.exp(-np.sum((u - z) ** 2)) / 0.166 * (u - z))
            u /= np.linalg.norm(u)
            updates[pair[side]] += 1
    np.testing.assert_allclose(fast, points, atol=1e-4)
    np.testing.assert_allclose(fit, -np.mean(distances), atol=1e-4)


def test_texts_of_different_blocks_lie_close_if_they_share_words():
    rng = np.random.default_rng(0)
    topics = rng.integers(0, 20, 10_000)
    texts = np.repeat(np.arange(len(topics)), 6)
    points, _ = fit_sphere(texts, 10 * topics[texts] + rng.integers(0, 10, len(texts)), 32, 0)
    nearest = (points[:100] @ points[-1000:].T).argmax(axis=1)
    assert (topics[-1000:][nearest] == topics[:100]).all()
