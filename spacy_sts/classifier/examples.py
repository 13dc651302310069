"""A classifier's examples, and the closest ones to a text."""

from typing import NamedTuple

import numpy as np

from ..arrays.dense import dots
from ..arrays.ranking import top_k
from ..scorer.batch import Batch
from ..scorer.model import Model
from ..search.searching import Embedded, TextSearch

NO_LABEL = -1  # the label number of an example that fits none

# So many examples of a text's best label are scored, and as many of the others. The closest is
# among them for nine texts in ten, and nearly as close a one for the rest.
_CANDIDATES = 4
_TEXTS_AT_ONCE = 32  # whose cosines with all the examples are held in memory


class Closest(NamedTuple):
    """For each text, its closest example with a given label, and its closest without that label.

    Both arrays are (texts, 2), in that order. Where there is no such example, the estimate is 0.
    """

    rows: np.ndarray
    estimates: np.ndarray

    @property
    def overall(self) -> np.ndarray:
        """(texts,) the row of the closer of the two."""
        return self.rows[np.arange(len(self.rows)), self.estimates.argmax(axis=1)]


class Examples:
    """Labelled texts that can be searched by `sts`, exactly and with no need of faiss."""

    def __init__(self, model: Model, batch: Batch, labels: np.ndarray) -> None:
        """batch: the model's reading of the texts. labels: (texts,) numbers, or `NO_LABEL`."""
        self.model, self.texts, self.labels = model, batch.texts, labels
        self.is_judged = model.has_judge and not model.fast
        self.embedded = self.embed(batch)
        self._search = TextSearch.exact(model, self.embedded)

    def embed(self, batch: Batch) -> Embedded:
        """Return texts that the model has read, with their vectors."""
        return Embedded(batch.texts, self.model.vectors(batch), batch.encoded)

    def nearest(self, text: str, k: int) -> list[tuple[int, float]]:
        """Return the rows and scores of a text's k closest examples; none for a blank text."""
        found = self._search.search(self._search.embed_queries([text]), k)
        return [(row, score) for _, row, score in found.tuples()]

    def closest(
        self, queries: Embedded, labels: np.ndarray, allowed: np.ndarray | None = None
    ) -> Closest:
        """Find each query's closest example with its label, and without, by the head's estimate.

        labels: (queries,) numbers. allowed: (examples,) whether each may be found.
        """
        candidates = self._candidates(queries.vectors, labels, allowed)
        exists = candidates >= 0
        estimates = np.zeros(candidates.shape)
        pairs = self._pairs(queries, exists.nonzero()[0], candidates[exists])
        estimates[exists] = self.model.estimate(*pairs)
        best = estimates.argmax(axis=2, keepdims=True)
        rows = np.take_along_axis(candidates, best, axis=2)[:, :, 0]
        return Closest(rows, estimates.max(axis=2))

    def scores(self, queries: Embedded, rows: np.ndarray) -> np.ndarray:
        """Return the (queries,) final scores of each query against the example in its row."""
        if len(rows) == 0:
            return np.zeros(0)
        return self.model.score(*self._pairs(queries, np.arange(len(rows)), rows))

    def corrections(self, queries: Embedded, closest: Closest, chosen: np.ndarray) -> np.ndarray:
        """Return what the judge adds to the estimate of each chosen query's closest example."""
        scores = self.scores(queries.take(chosen), closest.overall[chosen])
        return scores - closest.estimates[chosen].max(axis=1)

    def _candidates(
        self, vectors: np.ndarray, labels: np.ndarray, allowed: np.ndarray | None
    ) -> np.ndarray:
        """Return (queries, 2, few) rows by cosine: with the query's label, and without. -1 is none."""
        found = []
        for start in range(0, len(vectors), _TEXTS_AT_ONCE):
            block = slice(start, start + _TEXTS_AT_ONCE)
            cosines = dots(vectors[block], self.embedded.vectors)
            if allowed is not None:
                cosines[:, ~allowed] = -np.inf
            has_label = self.labels == labels[block, None]
            sides = []
            for is_wanted in (has_label, ~has_label):
                best, rows = top_k(np.where(is_wanted, cosines, -np.inf), _CANDIDATES)
                sides.append(np.where(best > -np.inf, rows, -1))
            found.append(np.stack(sides, axis=1))
        return np.concatenate(found)

    def _pairs(
        self, queries: Embedded, owners: np.ndarray, rows: np.ndarray
    ) -> tuple[Batch, np.ndarray, np.ndarray]:
        """Read the queries with the examples in `rows`. Pair i is of owners[i] and rows[i]."""
        distinct, places = np.unique(rows, return_inverse=True)
        examples, encoded = self.embedded.take(distinct), queries.encoded
        if encoded is not None and examples.encoded is not None:
            encoded = np.vstack([encoded, examples.encoded])
        batch = self.model.read([*queries.texts, *examples.texts], encoded)
        return batch, owners, places + len(queries.texts)
