"""S-CODE (Maron, Lamar and Bienenstock 2010): texts and words as points on a unit sphere.

For each observed pair, each side u moves toward its partner y, and away from a z drawn from the
marginal of the partner's side:

    u += eta * ((y - u) + exp(-|u - z|^2) / Z * (u - z));  u /= |u|
"""

import numpy as np
from tqdm import tqdm

from ..arrays.kernels import kernel
from .prefetch import prefetch

Z = 0.166
_FIRST_RATE, _HALF_LIFE = 0.2, 50
_AHEAD = 2
_BLOCK = 4096
_LEAST_GAIN, _MOST_PASSES = 0.001, 100


@kernel
def _move(points: np.ndarray, updates: np.ndarray, u: int, y: int, z: int) -> np.float32:
    """Returns u . y from before the move."""
    own, partner, stranger = points[u], points[y], points[z]
    uy = uz = yz = uu = np.float32(0)
    for d in range(len(own)):
        uu += own[d] * own[d]
        uy += own[d] * partner[d]
        uz += own[d] * stranger[d]
        yz += partner[d] * stranger[d]
    eta = np.float32(_FIRST_RATE * _HALF_LIFE / (_HALF_LIFE + updates[u]))
    updates[u] += 1
    push = eta * np.exp(np.float32(2) * (uz - np.float32(1))) * np.float32(1 / Z)
    keep = np.float32(1) - eta + push
    # The new length follows from the dot products, which saves a pass over the vector.
    squared = keep * keep * uu + eta * eta + push * push
    squared += np.float32(2) * (keep * eta * uy - keep * push * uz - eta * push * yz)
    scale = np.float32(1) / np.sqrt(squared)
    keep, eta, push = keep * scale, eta * scale, push * scale
    for d in range(len(own)):
        own[d] = keep * own[d] + eta * partner[d] - push * stranger[d]
    return uy


@kernel
def one_pass(points: np.ndarray, updates: np.ndarray, pairs: np.ndarray, shift: int) -> float:
    """Move both sides of every pair. Returns the mean of -|u - y|^2.

    pairs: (pairs, 2) rows of `points`, shuffled. So the pair `shift` places on is a draw from
    both marginals, and reading it costs no jump in memory.
    """
    total, other = 0.0, shift
    for i in range(len(pairs)):
        # A large fit outgrows the cache, and would otherwise wait for each of its four rows.
        for ahead in (i + _AHEAD, other + _AHEAD):
            for side in range(2 if ahead < len(pairs) else 0):
                u, size = np.int64(pairs[ahead, side]), points.strides[0]
                for line in range(0, size + 64, 64):  # a row need not start where a line does
                    prefetch(np.int64(points.ctypes.data) + u * size + line)
                prefetch(np.int64(updates.ctypes.data) + u * updates.strides[0])
        text, word = pairs[i, 0], pairs[i, 1]
        total += float(_move(points, updates, text, word, pairs[other, 1]))
        _move(points, updates, word, text, pairs[other, 0])
        other = other + 1 if other + 1 < len(pairs) else 0
    return 2 * total / len(pairs) - 2


def fit_sphere(
    texts: np.ndarray, words: np.ndarray, dim: int, seed: int, *, progress: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """The points of the texts and of the words, from the observed pairs (texts[i], words[i]).

    The texts must be numbered in random order, as by a hash. Stops, as the authors' program does,
    when a pass gains 0.001 or less.
    """
    rng, count = np.random.default_rng(seed), int(texts.max()) + 1
    pairs = np.empty((len(texts), 2), np.int32)
    pairs[:, 0], pairs[:, 1] = texts, words + count
    rng.shuffle(pairs.view(np.int64).reshape(-1))
    if count > _BLOCK:
        # A pass takes the texts block by block, so that their points stay in the processor's cache.
        pairs = pairs[np.argsort(pairs[:, 0] // _BLOCK, kind="stable")]
    points = np.zeros((count + int(words.max()) + 1, -(-dim // 16) * 16), np.float32)
    # Padding stays zero, and spares the vector instructions a remainder.
    points[:, :dim] = rng.standard_normal((len(points), dim), np.float32)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    updates = np.zeros(len(points), np.int64)
    before = -np.inf
    with tqdm(desc="Fitting S-CODE", unit=" passes", delay=2, disable=not progress) as bar:
        for _ in range(_MOST_PASSES):
            fit = one_pass(points, updates, pairs, int(rng.integers(len(pairs))))
            bar.update()
            if fit - before <= _LEAST_GAIN:
                break
            before = fit
    return points[:count, :dim], points[count:, :dim]
