"""How likely it is that one passage is a version of another.

The score alone cannot say. It is built to fall when a fact changes, and "must pay" is still the
old version of "must not pay". So affinity also counts the cosine and the shared wording.
"""

import re
from collections.abc import Sequence

import numpy as np
from rapidfuzz.distance import Indel

from ..scorer.batch import Batch
from ..scorer.model import Model
from ..scorer.stored import TOPS
from .sentences import Sentences

Pair = tuple[int, int]  # a sentence of the left text and one of the right

_WORD = re.compile(r"\w+")
# Only passages that are the same have an affinity of 1.
_MOST_IF_CHANGED = 0.999


class Affinity:
    """Affinities from 0 to 1 between the sentences of two texts.

    keys: for each text, a number for each sentence. Sentences that are the same share it.
    vectors: for each text, (sentences, dimensions) unit vectors.
    """

    def __init__(self, model: Model, left: Sentences, right: Sentences) -> None:
        self._model, self._left, self._right = model, left, right
        self._texts = [
            side.content(range(i, i + 1)) for side in (left, right) for i in range(len(side))
        ]
        self._batch = model.read(self._texts)
        self._vectors = self._batch.vectors()
        _, self._examples, keys = np.unique(
            self._batch.signatures, return_index=True, return_inverse=True
        )
        self.keys = keys[: len(left)].tolist(), keys[len(left) :].tolist()
        self.vectors = self._vectors[: len(left)], self._vectors[len(left) :]
        self._overlaps: dict[Pair, float] = {}
        self._known: dict[Pair, float] = {}

    def of_sentences(self, pairs: Sequence[Pair], least: Sequence[float]) -> list[float]:
        """The mean of score / 5, cosine and shared wording. Repeated sentences are scored once.

        least: the affinity that each pair needs. One that even the top score would not lift that
        far is not scored, and may get 0. Between unrelated texts, that is most pairs.
        """
        keys = [(self.keys[0][i], self.keys[1][j]) for i, j in pairs]
        if new := [key for key in dict.fromkeys(keys) if key not in self._overlaps]:
            a, b = self._examples[np.array(new).T]
            overlaps = _overlap(self._vectors, self._texts, a, b)
            self._overlaps.update(zip(new, _one_if_same(overlaps, self._batch, a, b)))
        hopeful = (key for key, x in zip(keys, least) if _affinity(1, self._overlaps[key]) >= x)
        if new := [key for key in dict.fromkeys(hopeful) if key not in self._known]:
            a, b = self._examples[np.array(new).T]
            shares = self._model.estimate(self._batch, a, b) / TOPS["sts"]
            for key, share in zip(new, shares.tolist()):
                self._known[key] = _affinity(share, self._overlaps[key])
        return [self._known.get(key, 0.0) for key in keys]

    def of_passages(self, pairs: Sequence[tuple[range, range]]) -> list[float]:
        """The mean of cosine and shared wording, for runs of sentences.

        This decides whether a passage grows. The score is left out, or a passage would refuse the
        half of a split sentence that holds a changed fact.
        """
        if not pairs:
            return []
        texts = [self._left.content(left) for left, _ in pairs]
        texts += [self._right.content(right) for _, right in pairs]
        batch, a = self._model.read(texts), np.arange(len(pairs))
        b = a + len(pairs)
        return _one_if_same(_overlap(batch.vectors(), texts, a, b), batch, a, b)


def _affinity(share_of_top_score: float, overlap: float) -> float:
    return (share_of_top_score + 2 * overlap) / 3


def _overlap(vectors: np.ndarray, texts: list[str], a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """The mean of cosine and shared wording, for each pair of texts (a[i], b[i])."""
    pairs = zip(a.tolist(), b.tolist())
    sums = [vectors[i] @ vectors[j] + shared_wording(texts[i], texts[j]) for i, j in pairs]
    return np.array(sums) / 2


def _one_if_same(values: np.ndarray, batch: Batch, a: np.ndarray, b: np.ndarray) -> list[float]:
    same = batch.signatures[a] == batch.signatures[b]
    return np.where(same, 1.0, np.clip(values, 0, _MOST_IF_CHANGED)).tolist()


def shared_wording(left: str, right: str) -> float:
    """2 LCS / (n + m), for the longest common subsequence of n and m words."""
    return Indel.normalized_similarity(plain_words(left), plain_words(right))


def plain_words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())
