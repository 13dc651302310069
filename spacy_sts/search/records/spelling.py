"""Comparing cells by their spelling: TF-IDF of letter n-grams."""

import numpy as np
from scipy import sparse

from ...arrays.terms import Terms
from ...arrays.tfidf import letter_ngrams, tfidf
from .names import SHORT_FORMS

# Every word counts by its trigrams. A word with a digit, such as a model number, says most about
# which thing is meant, so it counts by longer n-grams too.
_WORD_SIZES, _CODE_SIZES = (3,), (3, 4, 5)


def spelling_vectors(cells: Terms) -> sparse.csr_array:
    """Return (cells, n-grams) unit vectors. An n-gram weighs more the fewer of these cells have it."""
    words = cells._replace(strings=[SHORT_FORMS.get(word, word) for word in cells.strings])
    is_code = np.array([any(map(str.isdigit, word)) for word in words.strings], bool)
    parts = [
        letter_ngrams(words, _WORD_SIZES),
        letter_ngrams(words.select(is_code[words.ids]), _CODE_SIZES),
    ]
    counts = sparse.hstack([part.matrix for part in parts], format="csr")
    return tfidf(counts, np.concatenate([part.idf for part in parts]))
