"""A classifier's examples: the closest ones to a text, and how close is close enough."""

from collections.abc import Sequence

import numpy as np

from ..arrays.dense import dots
from ..arrays.ranking import top_k
from ..arrays.threads import thread_map
from ..scorer.batch import Batch
from ..scorer.model import Model

# The closest example is among these few by cosine for nine texts in ten, and nearly as close a one
# for the rest. A text that they leave a little under the cut-off gets the thorough search.
_QUICK_CANDIDATES, _THOROUGH_CANDIDATES, _A_LITTLE = 8, 100, 0.5
_QUERIES = 64

# The cut-off lets this share of the examples go unlabelled, were each held out in turn.
_UNLABELLED_SHARE = 0.05
# It stays between the scores for "shares only a topic" and "roughly agrees". Examples that were
# written from templates are much more like each other than any new text is like them.
_LOWEST_CUT_OFF, _HIGHEST_CUT_OFF = 1.0, 3.0
# A few examples say little about a low quantile. With this many, it moves the cut-off halfway.
_HALFWAY_EXAMPLES = 20
_SAMPLE = 1000


class Examples:
    """Texts that can be searched by `sts`, exactly and with no need of faiss."""

    def __init__(self, model: Model, texts: Sequence[str], batch: Batch) -> None:
        """batch: the model's reading of the texts."""
        self.model, self.texts = model, texts
        self._encoded, self._vectors = batch.encoded, model.vectors(batch)

    def _score_candidates(
        self, texts: Sequence[str], encoded: np.ndarray | None, vectors: np.ndarray, count: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the scores of each text's `count` nearest examples by cosine, and their rows.

        Both are (texts, count), with the best score first.
        """

        def search(start: int) -> np.ndarray:
            return top_k(dots(vectors[start : start + _QUERIES], self._vectors), count)[1]

        rows = np.sort(np.vstack(thread_map(search, range(0, len(texts), _QUERIES))), axis=1)
        used, partners = np.unique(rows.reshape(-1), return_inverse=True)
        if encoded is not None and self._encoded is not None:
            encoded = np.vstack([encoded, self._encoded[used]])
        both = self.model.read([*texts, *(self.texts[row] for row in used.tolist())], encoded)
        owners = np.repeat(np.arange(len(texts)), rows.shape[1])
        scores = self.model.score(both, owners, partners + len(texts)).reshape(rows.shape)
        scores, order = top_k(scores, count)
        return scores, np.take_along_axis(rows, order, axis=1)

    def nearest(self, text: str, k: int) -> list[tuple[int, float]]:
        """Return the rows and scores of a text's k closest examples; none for a blank text."""
        batch = self.model.read([text])
        if batch.lengths[0] == 0:
            return []
        count = max(_THOROUGH_CANDIDATES, 20 * k)
        scores, rows = self._score_candidates(
            [text], batch.encoded, self.model.vectors(batch), count
        )
        return list(zip(rows[0, :k].tolist(), scores[0, :k].tolist()))

    def closest(
        self, texts: Sequence[str], batch: Batch, cut_off: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the (texts,) scores and rows of each text's closest example.

        batch: the model's reading of the texts.
        """
        vectors = self.model.vectors(batch)
        found = self._score_candidates(texts, batch.encoded, vectors, _QUICK_CANDIDATES)
        scores, rows = (ranked[:, 0] for ranked in found)
        unsure = np.flatnonzero((scores < cut_off) & (scores >= cut_off - _A_LITTLE))
        if len(unsure) and len(self.texts) > _QUICK_CANDIDATES:
            encoded = None if batch.encoded is None else batch.encoded[unsure]
            again = [texts[i] for i in unsure.tolist()]
            found = self._score_candidates(again, encoded, vectors[unsure], _THOROUGH_CANDIDATES)
            scores[unsure], rows[unsure] = (ranked[:, 0] for ranked in found)
        return scores, rows

    def default_cut_off(self) -> float:
        """Return the score that nearly every example reaches against its closest other example."""
        sample = np.random.default_rng(0).permutation(len(self.texts))[:_SAMPLE]
        texts = [self.texts[row] for row in sample]
        encoded = None if self._encoded is None else self._encoded[sample]
        scores, _ = self._score_candidates(
            texts, encoded, self._vectors[sample], 2 * _QUICK_CANDIDATES
        )
        to_others = np.where(scores < 5, scores, 0).max(axis=1)  # 5 is the example itself
        low = np.clip(np.quantile(to_others, _UNLABELLED_SHARE), _LOWEST_CUT_OFF, _HIGHEST_CUT_OFF)
        trust = len(self.texts) / (len(self.texts) + _HALFWAY_EXAMPLES)
        return round(float(_LOWEST_CUT_OFF + trust * (low - _LOWEST_CUT_OFF)), 2)
