"""`sts_mixture`: a learned combination of the measures of `sts_vectors`."""

import warnings
from collections.abc import Iterable
from typing import ClassVar

import numpy as np

from ..vectors.mixture import MEASURES, TOP, Mixture
from ..vectors.ppmi import Space
from .base import Component
from .texts import Text, as_labels, as_texts, is_blank, score_matrix, score_pairs
from .vectors import VectorSimilarity


def sts_mixture(text: Text, other: Text) -> float:
    """Dinu and Thater's mixture of four measures, 0 to 5."""
    return float(MixtureSimilarity.of(text, other).pairs([text], [other])[0])


class MixtureSimilarity(Component):
    """The pipe that holds a mixture's weights."""

    factory = "sts_mixture"
    model_class = Mixture
    shipped = "en_mixture"
    methods: ClassVar = {"sts_mixture": sts_mixture}

    def pairs(self, left: Iterable[Text], right: Iterable[Text]) -> np.ndarray:
        """(N,) scores of left[i] against right[i]."""
        return score_pairs(self._score, self._texts(left), self._texts(right))

    def matrix(self, left: Iterable[Text], right: Iterable[Text]) -> np.ndarray:
        """(N, M) scores of each left text against each right one."""
        return score_matrix(self._score, self._texts(left), self._texts(right))

    def fit(
        self, left: Iterable[Text], right: Iterable[Text], scores: Iterable[float]
    ) -> "MixtureSimilarity":
        """Replace the weights with the least-squares fit to these pairs, labelled from 0 to 5."""
        left, right = as_texts(left), as_texts(right)
        labels = as_labels(left, right, scores, TOP)
        features = score_pairs(self._features, left, right)
        vectors = self._vectors(left)
        meta = {
            "lang": vectors.stored.meta["lang"],
            "space": vectors.space_id(),
            "pairs": len(labels),
        }
        self.stored = Mixture.fit(features, labels, meta)
        return self

    def _vectors(self, texts: list[Text]) -> VectorSimilarity:
        """Find the `sts_vectors` that these texts belong to."""
        return VectorSimilarity.of(*texts, fallback=self.vocab)

    def _features(self, texts: list[Text], a: np.ndarray, b: np.ndarray) -> np.ndarray:
        return self._vectors(texts).measures(texts, a, b, MEASURES)

    def _fitted_space(self, vectors: VectorSimilarity) -> Space:
        """Return the space as the weights knew it, or warn that they belong to another.

        The shipped space has the cells that it had in format 1, but now joins prepositions. Weights
        that a user fitted on it then keep their scores, by reading texts as it did then.
        """
        wanted, space = self.stored.meta["space"], vectors.stored
        if vectors.space_id(space) == wanted:
            return space
        if vectors.space_id(space.in_format_1) == wanted:
            return space.in_format_1
        warnings.warn(
            "The mixture's weights were fitted on another space, or with another unit_length, "
            "so its scores may be off. Use the space that they belong to, or fit them again "
            "with fit() or `spacy-sts fit-mixture`.",
            stacklevel=3,
        )
        return space

    def _score(self, texts: list[Text], a: np.ndarray, b: np.ndarray) -> np.ndarray:
        vectors = self._vectors(texts)
        features = vectors.measures(texts, a, b, MEASURES, self._fitted_space(vectors))
        blank = is_blank(texts)
        return np.where(blank[a] | blank[b], 0, self.stored.predict(features))
