"""The default scorer: from strings to scores. It knows nothing of spaCy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from .batch import Batch
from .network import Head
from .stored import StoredScorer

_FIRST, _SECOND = np.array([0]), np.array([1])


def check_min_score(min_score: float) -> None:
    """Refuse a threshold that is not on the scale of `sts`."""
    if not 0 <= min_score <= 5:
        raise InputError(f"The least score is {min_score}. Give one on the scale from 0 to 5.")


class Model(NamedTuple):
    """A stored scorer with its settings. It never changes: fitting makes another."""

    stored: StoredScorer
    encoder: bool = False

    @property
    def lang(self) -> str:
        return self.stored.meta["lang"]

    def read(self, texts: Sequence[str], encoded: np.ndarray | None = None) -> Batch:
        """Read texts so that any pairs of them can be scored.

        encoded: the `Batch.encoded` rows of these texts from an earlier reading, if they were kept.
        """
        if self.encoder and encoded is None and len(texts):
            encoded = self.stored.encoder.encode(texts)
        return Batch.of(self.stored.table, texts, encoded)

    def vectors(self, batch: Batch) -> np.ndarray:
        """Return the (texts, dimensions) unit vectors by which candidates are found.

        They are the encoder's if it is on, or else the word table's. A blank text gets zeros.
        """
        if batch.encoded is None:
            return batch.vectors()
        return batch.encoded * (batch.lengths > 0)[:, None]

    def score(self, batch: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) `sts` scores of the batch's texts a[i] and b[i]."""
        return score(self.stored.head("sts", self.encoder), batch, a, b)


def score(head: Head, batch: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the scores of the batch's texts a[i] and b[i].

    Texts with the same words in the same order get the top score, and a blank one gets 0.
    """
    have_words = batch.lengths[a] * batch.lengths[b] > 0
    scores = have_words * float(head.meta["top"])
    (rest,) = (have_words & (batch.signatures[a] != batch.signatures[b])).nonzero()
    if len(rest):
        parts = batch.in_batches(head.predict, a[rest], b[rest], head.by_context)
        scores[rest] = np.concatenate(parts)
    return scores


def score_first_two(head: Head, batch: Batch) -> float:
    """Return what `score` does for the texts 0 and 1, without its work on whole arrays."""
    if not (batch.lengths[0] and batch.lengths[1]):
        return 0.0
    if batch.signatures[0] == batch.signatures[1]:
        return float(head.meta["top"])
    return float(head.predict(batch.features(_FIRST, _SECOND, head.by_context))[0])
