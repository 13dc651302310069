"""Pairs of every degree of likeness, found in a corpus and labelled by models."""

import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from .teachers import Pair, Teacher

MAX_WORDS = 25  # a teacher's time goes by tokens, and short texts teach more per token


def short_texts(texts: Iterable[str]) -> list[str]:
    """Return the distinct texts of up to `MAX_WORDS` words."""
    return [text for text in dict.fromkeys(texts) if len(text.split()) <= MAX_WORDS]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d]+", text.lower())


def _bag_vectors(texts: Sequence[str]) -> np.ndarray:
    """Return bags of words, stop words included, randomly projected."""
    cells = [
        (i, zlib.crc32(w.encode()) % 65536) for i, t in enumerate(texts) for w in set(_words(t))
    ]
    bags = sparse.csr_array(
        (np.ones(len(cells), np.float32), np.array(cells).T), (len(texts), 65536)
    )
    vectors = bags @ np.random.default_rng(0).standard_normal((65536, 192), np.float32)
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def _nearest(vectors: np.ndarray, queries: np.ndarray) -> np.ndarray:
    """Return the nearest other row for each of the rows in `queries`."""
    found = []
    for block in np.array_split(queries, len(queries) // 500 + 1):
        cosines = vectors[block] @ vectors.T
        cosines[np.arange(len(block)), block] = -1
        found.append(cosines.argmax(axis=1))
    return np.concatenate(found)


def _neighbours(texts: Sequence[str], vectors: np.ndarray, count: int, seed: int) -> list[Pair]:
    """Return neighbours in meaning, neighbours in wording and random pairs, spread over the cosines."""
    rng = np.random.default_rng(seed)
    queries = rng.permutation(len(texts))[: 3 * count]
    few = rng.permutation(len(texts))[:count]
    sample = rng.permutation(len(texts))[:200]
    candidates = np.hstack(
        [
            [queries, _nearest(vectors, queries)],
            [few, _nearest(_bag_vectors(texts), few)],
            [few, sample[(vectors[few] @ vectors[sample].T).argmax(axis=1)]],
            [few[::4], rng.permutation(few)[::4]],
        ]
    )
    a, b = np.unique(np.sort(candidates, axis=0), axis=1)
    differ = np.array([_words(texts[i]) != _words(texts[j]) for i, j in zip(a, b)])
    a, b = a[differ], b[differ]
    bins = np.clip((vectors[a] * vectors[b]).sum(axis=1) * 10, 1, 9).astype(int)
    # Close pairs are the rarest and tell the most, so their bins weigh more.
    chance = np.sqrt(bins) / np.bincount(bins)[bins]
    chosen = rng.choice(len(a), min(count, len(a)), replace=False, p=chance / chance.sum())
    return [(texts[a[i]], texts[b[i]]) for i in chosen]


def _rewordings(texts: Sequence[str], teacher: Teacher, count: int, seed: int) -> list[Pair]:
    """Return texts beside a copy with a stretch left out, or some words replaced by related ones."""
    rng = random.Random(seed)
    words = [w for w, n in Counter(w for text in texts for w in _words(text)).most_common(6000)]
    vectors = teacher.encode(words)
    related = dict(zip(words[30:], np.argsort(-vectors[30:] @ vectors.T, axis=1)[:, 1:40]))
    pairs = []
    for text in rng.sample(list(texts), min(count, len(texts))):
        parts = text.split()
        for i in rng.sample(range(len(parts)), min(len(parts), rng.choice([2, 3, 5, 8]))):
            word = parts[i].strip(".,;?!")
            if word.lower() in related:
                near = related[word.lower()]
                parts[i] = parts[i].replace(word, words[near[int(len(near) * rng.random() ** 3)]])
        if len(parts) > 5 and rng.random() < 0.4:
            cut = rng.randint(2, len(parts) - 3)
            parts = parts[cut:] if rng.random() < 0.3 else parts[:-cut]
        if parts != text.split():
            pairs.append((text, " ".join(parts)))
    return pairs


def mine_pairs(texts: Iterable[str], teacher: Teacher, count: int, seed: int = 0) -> list[Pair]:
    """Return about `count` pairs from the texts of one genre."""
    usable = [text for text in short_texts(texts) if len(_words(text)) >= 3]
    if len(usable) < 50:
        return []
    reworded = count // 6
    return [
        *_neighbours(usable, teacher.encode(usable), count - reworded, seed),
        *_rewordings(usable, teacher, reworded, seed),
    ]


def ranked_neighbours(queries: np.ndarray, candidates: np.ndarray, ranks: int) -> np.ndarray:
    """Draw one of each query's nearest candidates, the nearer ones more often.

    queries, candidates: unit vectors. The very nearest is left out, as it may be the query itself.
    """
    rng, ranks, drawn = np.random.default_rng(0), min(ranks, len(candidates) - 1), []
    for block in np.array_split(queries, len(queries) // 500 + 1):
        distances = -block @ candidates.T
        nearest = np.argpartition(distances, range(ranks + 1), axis=1)[:, 1 : ranks + 1]
        drawn.append(nearest[range(len(block)), (ranks * rng.random(len(block)) ** 2).astype(int)])
    return np.concatenate(drawn)
