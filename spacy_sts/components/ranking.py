"""Lists of the best words, which `most_similar` and `substitutes` return."""

from collections.abc import Sequence

import numpy as np
from spacy.tokens import Token

from .texts import check_k


def check_word(word: object, k: int) -> None:
    """Refuse anything but one token or string, and a list length from 1 up."""
    if not isinstance(word, Token | str):
        raise TypeError(
            f"Expected a token or a string, and got {type(word).__name__}. "
            "Pass one word, such as doc[2] or span.root."
        )
    check_k(k)


def best_words(
    words: Sequence[str], scores: np.ndarray, allowed: np.ndarray, k: int
) -> list[tuple[str, float]]:
    """Return the k allowed words of highest score, with their scores. Ties keep their order."""
    candidates = np.flatnonzero(allowed)
    best = candidates[np.argsort(-scores[candidates], kind="stable")[:k]]
    return [(words[i], float(scores[i])) for i in best.tolist()]
