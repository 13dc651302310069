from itertools import pairwise

import numpy as np
import pytest
from samples import sentences
from sklearn.feature_extraction.text import TfidfVectorizer

from spacy_sts.arrays.terms import Terms
from spacy_sts.arrays.tfidf import letter_ngrams, tfidf, word_pairs


def terms(texts):
    strings = sorted({word for text in texts for word in text})
    ids = np.array([strings.index(word) for text in texts for word in text], np.int64)
    return Terms(strings, ids, np.cumsum([0, *map(len, texts)]), np.full(len(ids), -1))


def plain_letters(text):
    return [
        f" {word} "[i : i + n] for word in text for n in (3, 5) for i in range(len(word) + 3 - n)
    ]


@pytest.mark.parametrize(
    "count, plain",
    [
        (lambda texts: letter_ngrams(terms(texts), (3, 5)), plain_letters),
        (lambda texts: word_pairs(terms(texts)), lambda text: list(pairwise(["", *text, ""]))),
    ],
)
def test_cosines_equal_those_of_scikit_learn(count, plain):
    known = [text.split() for text in [*sentences(30), "", "a a a é 日本語"]]
    peer, ours = TfidfVectorizer(analyzer=plain, sublinear_tf=True).fit(known), count(known)
    for new in ([text.split() for text in ["", "the cat naps", *sentences(5, 1)]], [[]], [["a"]]):
        found = tfidf(count(new).over(ours.keys), ours.idf) @ tfidf(ours.matrix, ours.idf).T
        expected = peer.transform(new) @ peer.transform(known).T
        assert found.toarray() == pytest.approx(expected.toarray(), abs=1e-5)
