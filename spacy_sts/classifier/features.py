"""What the classifier sees of a text: its meaning, and its wording.

Meaning is a dense unit vector x, compared with some of the examples, the landmarks, by an RBF kernel:

    k(x, landmark) = exp(gamma * (x . landmark - 1))

Wording is TF-IDF of letter n-grams and word pairs. The settings here were chosen on held-out parts
of Banking77's training set and of MultiDoGO, with ten examples a label and with all.
"""

import numpy as np
from scipy import sparse

from ..arrays.dense import dots, unit
from ..arrays.kernels import kernel
from ..arrays.tfidf import NgramCounts, letter_ngrams, tfidf, word_pairs
from ..scorer.batch import Batch

# Unrelated texts then have a kernel value of about 0.2, and paraphrases of about 0.7.
_GAMMA = 2.0
# The length of each kind's vector, beside the meaning's length of 1.
WORDING = {"letters": 0.5, "pairs": 0.35}
_LETTER_SIZES = (3, 4)
_KEYWORDS = 512


def choose_keywords(examples: Batch) -> tuple[np.ndarray, np.ndarray]:
    """Return the unit vectors and the weights of the words that weigh most in the examples."""
    words = examples.words
    counts = np.bincount(examples.terms.ids, minlength=len(words.weights))
    chosen = np.argsort(-counts * words.weights, kind="stable")[:_KEYWORDS]
    chosen = chosen[counts[chosen] > 0]
    # The root lets small words, such as "why" and "not", count for more than they do in a sum.
    return words.vectors[chosen], np.sqrt(words.weights[chosen])


@kernel
def max_pool(rows: np.ndarray, ids: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Return for each text the maximum of 0 and of `rows[id]` over its words: (texts, columns)."""
    pooled = np.zeros((len(offsets) - 1, rows.shape[1]), np.float32)
    for text in range(len(pooled)):
        for word in ids[offsets[text] : offsets[text + 1]]:
            for column in range(rows.shape[1]):
                pooled[text, column] = max(pooled[text, column], rows[word, column])
    return pooled


def meaning(texts: Batch, keywords: np.ndarray, keyword_weights: np.ndarray) -> np.ndarray:
    """Return (texts, dimensions) unit vectors, of these parts side by side.

    - The sum of the text's words.
    - A soft bag of words: for each keyword, the cosine of the text's closest word. Unlike a sum, it
      does not dilute one deciding word in a long text.
    - The encoder's vector, if it is on, with as much weight as the other two together.
    """
    cosines = dots(texts.words.vectors, keywords)
    soft_bag = unit(max_pool(cosines, texts.terms.ids, texts.terms.offsets) * keyword_weights)
    parts = [texts.vectors(), soft_bag]
    if texts.encoded is not None:
        parts.append(2**0.5 * texts.encoded)
    return unit(np.hstack(parts).astype(np.float32))


def rbf(vectors: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """Return the (vectors, landmarks) values of the kernel."""
    # In blocks of vectors that stay in the processor's cache.
    blocks = [dots(vectors[start : start + 32], landmarks) for start in range(0, len(vectors), 32)]
    return np.exp(_GAMMA * (np.vstack(blocks) - 1))


def count_ngrams(texts: Batch) -> dict[str, NgramCounts]:
    """Count the n-grams of each kind in `WORDING`."""
    return {"letters": letter_ngrams(texts.terms, _LETTER_SIZES), "pairs": word_pairs(texts.terms)}


def wording(counts: dict[str, NgramCounts], vocabulary: dict[str, np.ndarray]) -> sparse.csr_array:
    """Return (texts, n-grams) TF-IDF vectors, with the kinds side by side.

    vocabulary: for each kind, its n-grams' `KIND_keys` and `KIND_idf`.
    """
    parts = [
        length * tfidf(counts[kind].over(vocabulary[f"{kind}_keys"]), vocabulary[f"{kind}_idf"])
        for kind, length in WORDING.items()
    ]
    return sparse.hstack(parts, format="csr")
