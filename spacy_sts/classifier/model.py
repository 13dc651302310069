"""A fitted classifier: from texts to a probability for each label."""

import numpy as np
from scipy.special import softmax

from ..scorer.batch import Batch
from ..storage.models import StoredModel
from .features import count_ngrams, meaning, rbf, wording
from .svm import LinearSvm


class Classifier(StoredModel):
    """Before it is fitted, it has only `lang` and an empty list of `labels`.

    Settings:
    labels: their names, in the order of their numbers.
    scale: what the margins are multiplied by before the softmax.
    validation: how many examples were `held_out` in cross-validation, how many of those came out
        `correct`, and the most `confused` pairs as [label, predicted label, count].
    encoder, min_score: whether the scorer uses the encoder, and the cut-off from the examples.

    Arrays:
    keywords, keyword_weights, landmarks, KIND_keys, KIND_idf: see `features`.
    dense_weights, sparse_weights: of the SVM, whose dense features are `rbf` of the landmarks.
    examples, example_labels, encoded: the examples' texts, labels' numbers and encoder's vectors.

    Its one part is the `scorer` that it was fitted with.
    """

    kind = "textcat"

    def probabilities(self, texts: Batch) -> np.ndarray:
        """Return (texts, labels) probabilities. They sum to 1, and are all 0 for a blank text."""
        arrays = self.arrays
        vectors = meaning(texts, arrays["keywords"], arrays["keyword_weights"])
        svm = LinearSvm(arrays["dense_weights"], arrays["sparse_weights"])
        margins = svm.margins(
            rbf(vectors, arrays["landmarks"]), wording(count_ngrams(texts), arrays)
        )
        logits = self.meta["scale"] * margins.astype(np.float64)
        return softmax(logits, axis=1) * (texts.lengths > 0)[:, None]
