"""Comparing names, products and titles by their spelling: TF-IDF of letter n-grams."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ..arrays.terms import Terms
from ..arrays.tfidf import letter_ngrams, tfidf

# Every word counts by its trigrams. A word with a digit, such as a model number, says most about
# which thing is meant, so it counts by longer n-grams too. Chosen on Abt-Buy's training pairs.
_WORD_SIZES, _CODE_SIZES = (3,), (3, 4, 5)

# "KX-TG9343" is also written "KXTG9343", but "1.5" is not "15", nor "1/2" "12". So a short decimal or
# fraction at the start of a word is matched first, and becomes a word.
_INNER_MARK = re.compile(r"(?<![\w./-])(\d{1,3}[./]\d\d?)(?!\d)|(?<=\w)[-/.'’‐‑–](?=\w)")
_ACCENT = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")  # and what is invisible
# \w lacks the vowel signs of Indic scripts. The signs at the end are those of "C++" and "S24+".
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0dff]|(?<=\d)[./](?=\d))+(?:[+#]+(?!\w))?")


def spelling_words(text: str) -> list[str]:
    """Split a text into words, without letter case, accents or the marks inside a word."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    joined = _INNER_MARK.sub(lambda found: f"{found[1]} " if found[1] else "", text.casefold())
    return _WORD.findall(joined)


def spelling_vectors(texts: Sequence[str]) -> sparse.csr_array:
    """Return (texts, n-grams) unit vectors. An n-gram weighs more the fewer of these texts have it."""
    split = [spelling_words(text) for text in texts]
    index: dict[str, int] = {}
    ids = np.array([index.setdefault(word, len(index)) for own in split for word in own], np.int64)
    words = Terms(list(index), ids, np.cumsum([0, *map(len, split)]), np.full(len(ids), -1))
    is_code = np.array([any(map(str.isdigit, word)) for word in index], bool)
    parts = [
        letter_ngrams(words, _WORD_SIZES),
        letter_ngrams(words.select(is_code[ids]), _CODE_SIZES),
    ]
    counts = sparse.hstack([part.matrix for part in parts], format="csr")
    return tfidf(counts, np.concatenate([part.idf for part in parts]))
