"""A fitted classifier: from texts to a probability for each label."""

import numpy as np
from scipy.special import softmax

from ..scorer.batch import Batch
from ..storage.models import StoredModel
from .features import count_ngrams, meaning, rbf, wording
from .refusing import Margins
from .svm import LinearSvm


class Classifier(StoredModel):
    """Before it is fitted, it has only `lang` and an empty list of `labels`.

    Settings:
    labels: their names, in the order of their numbers.
    scale: what the margins are multiplied by before the softmax.
    validation: how many examples were `held_out` in cross-validation, how many of those came out
        `correct`, and the most `confused` pairs as [label, predicted label, count].
    refusal_weights, usual_correction: see `refusing`. Format 1 has neither, and the second is None
        if the judge was not asked.
    min_score: the score that nearly every example reaches against its closest other example.
    cut_offs: the `min_score` and `min_confidence` that were set on the component, if any.

    Arrays:
    keywords, keyword_weights, landmarks, KIND_keys, KIND_idf: see `features`.
    dense_weights, sparse_weights: of the SVM, whose dense features are `rbf` of the landmarks.
    examples, example_labels, encoded: the examples' texts, labels' numbers and encoder's vectors.

    Its parts and its other settings are those of the `Model` that it was fitted with.
    """

    kind = "textcat"
    version = 2

    def margins(self, texts: Batch) -> Margins:
        arrays = self.arrays
        vectors = meaning(texts, arrays["keywords"], arrays["keyword_weights"])
        svm = LinearSvm(arrays["dense_weights"], arrays["sparse_weights"])
        features = rbf(vectors, arrays["landmarks"]), wording(count_ngrams(texts), arrays)
        return Margins.split(svm.margins(*features), len(self.meta["labels"]))

    def probabilities(self, margins: Margins) -> np.ndarray:
        """Return the (texts, labels) chances of the labels, given that a text fits one of them."""
        return softmax(self.meta["scale"] * margins.labels.astype(np.float64), axis=1)

    def log_odds(self, evidence: np.ndarray) -> np.ndarray:
        """Return the (texts,) log odds that each text fits a label. Format 1 takes it that all do."""
        if "refusal_weights" not in self.meta:
            return np.full(len(evidence), np.inf)
        return (evidence * self.meta["refusal_weights"]).sum(axis=1)
