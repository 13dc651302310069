"""The default scorer: from strings to scores. It knows nothing of spaCy.

read (`batch`) -> align -> conflicts -> features (`comparing`) -> head (`network`) -> `policy`
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from .batch import Batch
from .comparing import Comparisons, compare
from .explanation import Tokenization, explain
from .network import Head
from .policy import hold_back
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

    def to_parts(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the settings and the parts by which an index or a classifier stores it."""
        return {"encoder": self.encoder}, {"scorer": self.stored}

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], parts: Mapping[str, Any]) -> "Model":
        return cls(parts["scorer"], meta["encoder"])

    @property
    def lang(self) -> str:
        return self.stored.meta["lang"]

    def read(self, texts: Sequence[str], encoded: np.ndarray | None = None) -> Batch:
        """Read texts so that any pairs of them can be scored.

        encoded: the `Batch.encoded` rows of these texts from an earlier reading, if they were kept.
        """
        if self.encoder and encoded is None and len(texts):
            encoded = self.stored.encoder.encode(texts)
        return Batch(self.stored.table, texts, encoded)

    def vectors(self, batch: Batch) -> np.ndarray:
        """Return the (texts, dimensions) unit vectors by which candidates are found.

        They are the encoder's if it is on, or else the word table's. A blank text gets zeros.
        """
        if batch.encoded is None:
            return batch.vectors()
        return batch.encoded * (batch.lengths > 0)[:, None]

    def head(self, measure: str = "sts") -> Head:
        return self.stored.head(measure, self.encoder)

    def estimate(
        self, batch: Batch, a: np.ndarray, b: np.ndarray, measure: str = "sts"
    ) -> np.ndarray:
        """Return the head's (N,) scores of the batch's texts a[i] and b[i], before any policy."""
        head = self.head(measure)
        return _score_with(lambda compared: head.predict(compared.features), head, batch, a, b)

    def score(self, batch: Batch, a: np.ndarray, b: np.ndarray, measure: str = "sts") -> np.ndarray:
        """Return the (N,) scores of the batch's texts a[i] and b[i]."""
        head = self.head(measure)
        if not head.meta.get("keeps_facts_apart"):
            return self.estimate(batch, a, b, measure)
        return _score_with(lambda c: hold_back(head.predict(c.features), c), head, batch, a, b)

    def explain(
        self, left: str, right: str, tokenizations: Sequence[Tokenization] | None = None
    ) -> dict[str, Any]:
        """Return the score of two texts with its reasons. By default, tokens are cut at spaces."""
        batch = self.read([left, right])
        (compared,) = compare(lambda found: found, batch, _FIRST, _SECOND, self.head().by_context)
        score = float(self.score(batch, _FIRST, _SECOND)[0])
        return explain(
            compared, score, tokenizations or [*map(Tokenization.at_spaces, batch.texts)]
        )


def _score_with(
    use: Callable[[Comparisons], np.ndarray], head: Head, batch: Batch, a: np.ndarray, b: np.ndarray
) -> np.ndarray:
    """Score the pairs by `use`, but for blank texts (0) and for the same words in order (the top)."""
    have_words = batch.lengths[a] * batch.lengths[b] > 0
    scores = have_words * float(head.meta["top"])
    (rest,) = (have_words & (batch.signatures[a] != batch.signatures[b])).nonzero()
    if len(rest):
        scores[rest] = np.concatenate(compare(use, batch, a[rest], b[rest], head.by_context))
    return scores
