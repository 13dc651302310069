"""S-CODE (Maron, Lamar and Bienenstock 2010): texts and words as points on a unit sphere.

For each observed pair, each side u moves toward its partner y, and away from a negative sample z,
which is drawn from the marginal of the partner's side:

    u += eta * ((y - u) + exp(-|u - z|^2) / Z * (u - z));  u /= |u|
"""

import math

import numpy as np

from ..arrays.kernels import kernel, long_kernel
from ..arrays.progress import progress_bar
from .prefetch import prefetch

# The paper's constants: the partition function Z, and a rate of eta = 0.2 * 50 / (50 + updates).
Z = 0.166
_FIRST_RATE, _HALF_LIFE = 0.2, 50
# The authors' program stops when a pass gains no more than this. The cap is only a safeguard.
_LEAST_GAIN, _MOST_PASSES = 0.001, 100

# A pair's arithmetic takes about as long as a read from main memory, so two pairs' notice will do.
_PREFETCH_AHEAD = 2
_CACHE_LINE = 64  # bytes
_FLOATS_IN_A_LINE = 16
# The points of this many texts, at 100 dimensions, take 2 MB and so stay in the processor's cache.
_BLOCK = 4096


@kernel
def _move(points: np.ndarray, updates: np.ndarray, u: int, y: int, z: int) -> np.float32:
    """Move point u toward y and away from z, in place. Returns u . y from before the move."""
    own, partner, negative = points[u], points[y], points[z]
    uy = uz = yz = uu = np.float32(0)
    for d in range(len(own)):
        uu += own[d] * own[d]
        uy += own[d] * partner[d]
        uz += own[d] * negative[d]
        yz += partner[d] * negative[d]
    eta = np.float32(_FIRST_RATE * _HALF_LIFE / (_HALF_LIFE + updates[u]))
    updates[u] += 1
    # On the sphere, -|u - z|^2 = 2 (u . z - 1). The new u is keep * u + eta * y - push * z.
    push = eta * np.exp(np.float32(2) * (uz - np.float32(1))) * np.float32(1 / Z)
    keep = np.float32(1) - eta + push
    # The new length follows from the dot products, which saves a pass over the vector.
    squared = keep * keep * uu + eta * eta + push * push
    squared += np.float32(2) * (keep * eta * uy - keep * push * uz - eta * push * yz)
    scale = np.float32(1) / np.sqrt(squared)
    keep, eta, push = keep * scale, eta * scale, push * scale
    for d in range(len(own)):
        own[d] = keep * own[d] + eta * partner[d] - push * negative[d]
    return uy


@long_kernel
def one_pass(points: np.ndarray, updates: np.ndarray, pairs: np.ndarray, shift: int) -> float:
    """Move both sides of every pair. Returns the mean of -|u - y|^2.

    points: (texts + words, dim). updates: (texts + words,), how often each has moved.
    pairs: (pairs, 2) rows of `points`, shuffled. So the pair `shift` places on is a draw from
    both marginals, and reading it costs no jump in memory.
    """
    total, other = 0.0, shift
    for i in range(len(pairs)):
        # A large fit outgrows the cache, and would otherwise wait for each of its four rows.
        for ahead in (i + _PREFETCH_AHEAD, other + _PREFETCH_AHEAD):
            for side in range(2 if ahead < len(pairs) else 0):
                u, size = np.int64(pairs[ahead, side]), points.strides[0]
                # One line more, since a row need not start where a line does.
                for line in range(0, size + _CACHE_LINE, _CACHE_LINE):
                    prefetch(np.int64(points.ctypes.data) + u * size + line)
                prefetch(np.int64(updates.ctypes.data) + u * updates.strides[0])
        text, word = pairs[i, 0], pairs[i, 1]
        total += float(_move(points, updates, text, word, pairs[other, 1]))
        _move(points, updates, word, text, pairs[other, 0])
        other = other + 1 if other + 1 < len(pairs) else 0
    return 2 * total / len(pairs) - 2


def _shuffled_pairs(
    texts: np.ndarray, words: np.ndarray, text_count: int, rng: np.random.Generator
) -> np.ndarray:
    """Return the observations in random order, as (pairs, 2) rows of the points, texts first."""
    pairs = np.empty((len(texts), 2), np.int32)
    pairs[:, 0], pairs[:, 1] = texts, words + text_count
    rng.shuffle(pairs.view(np.int64).reshape(-1))  # each row as one number, which is far faster
    if text_count > _BLOCK:
        pairs = pairs[np.argsort(pairs[:, 0] // _BLOCK, kind="stable")]
    return pairs


def _random_points(count: int, dim: int, rng: np.random.Generator) -> np.ndarray:
    """Draw unit vectors, padded with zeros to spare the vector instructions a remainder."""
    padded_dim = math.ceil(dim / _FLOATS_IN_A_LINE) * _FLOATS_IN_A_LINE
    points = np.zeros((count, padded_dim), np.float32)
    points[:, :dim] = rng.standard_normal((count, dim), np.float32)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    return points


def fit_sphere(
    texts: np.ndarray, words: np.ndarray, dim: int, seed: int, *, progress: bool = True
) -> tuple[np.ndarray, np.ndarray]:
    """Place texts and words on the sphere, from the observed pairs (texts[i], words[i]).

    A pass takes the texts block by block, so they must be numbered in random order, as by a hash.
    Returns (texts, dim) and (words, dim) points.
    """
    rng = np.random.default_rng(seed)
    text_count, word_count = int(texts.max()) + 1, int(words.max()) + 1
    pairs = _shuffled_pairs(texts, words, text_count, rng)
    points = _random_points(text_count + word_count, dim, rng)
    updates = np.zeros(len(points), np.int64)
    before = -np.inf
    with progress_bar("Fitting S-CODE", unit=" passes", shown=progress) as bar:
        for _ in range(_MOST_PASSES):
            fit = one_pass(points, updates, pairs, int(rng.integers(len(pairs))))
            bar.update()
            if fit - before <= _LEAST_GAIN:
                break
            before = fit
    return points[:text_count, :dim], points[text_count:, :dim]
