"""A classifier's examples: the closest ones to a text, and how close is close enough."""

from collections.abc import Sequence

import numpy as np

from ..scorer.batch import Batch
from ..scorer.model import Model
from ..search.searching import Embedded, TextSearch

# The closest example is among these few by cosine for nine texts in ten, and nearly as close a one
# for the rest. A text that they leave a little under the cut-off gets the thorough search.
_QUICK_CANDIDATES, _THOROUGH_CANDIDATES, _A_LITTLE = 8, 100, 0.5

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
        self._embedded = Embedded(texts, model.vectors(batch), batch.encoded)
        self._search = TextSearch.exact(model, self._embedded)

    def nearest(self, text: str, k: int) -> list[tuple[int, float]]:
        """Return the rows and scores of a text's k closest examples; none for a blank text."""
        found = self._search.search(self._search.embed_queries([text]), k)
        return [(row, score) for _, row, score in found.tuples()]

    def closest(
        self, texts: Sequence[str], batch: Batch, cut_off: float
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the (texts,) scores and rows of each text's closest example; 0 for a blank text.

        batch: the model's reading of the texts.
        """
        queries = Embedded(texts, self.model.vectors(batch), batch.encoded)
        scores, rows = np.zeros(len(texts)), np.zeros(len(texts), np.int64)
        found = self._search.search(queries, 1, _QUICK_CANDIDATES)
        scores[found.a], rows[found.a] = found.scores, found.b
        unsure = np.flatnonzero((scores < cut_off) & (scores >= cut_off - _A_LITTLE))
        if len(unsure) and len(self.texts) > _QUICK_CANDIDATES:
            found = self._search.search(queries.take(unsure), 1, _THOROUGH_CANDIDATES)
            scores[unsure[found.a]], rows[unsure[found.a]] = found.scores, found.b
        return scores, rows

    def default_cut_off(self) -> float:
        """Return the score that nearly every example reaches against its closest other example."""
        sample = np.random.default_rng(0).permutation(len(self.texts))[:_SAMPLE]
        count = 2 * _QUICK_CANDIDATES
        found = self._search.search(self._embedded.take(sample), count, count)
        closest = found.take(found.scores < 5).best(1)  # 5 is the example itself
        to_others = np.zeros(len(sample))
        to_others[closest.a] = closest.scores
        low = np.clip(np.quantile(to_others, _UNLABELLED_SHARE), _LOWEST_CUT_OFF, _HIGHEST_CUT_OFF)
        trust = len(self.texts) / (len(self.texts) + _HALFWAY_EXAMPLES)
        return round(float(_LOWEST_CUT_OFF + trust * (low - _LOWEST_CUT_OFF)), 2)
