import numpy as np
import spacy

from spacy_sts.components.terms import read_terms
from spacy_sts.scode.observations import JoinedObservations, WordObservations


def test_joined_sets_are_observed_as_one_set_would_be():
    def observe(texts):
        return WordObservations(read_terms(list(spacy.blank("en").pipe(texts)), "text"))

    def listed(observations):
        words, texts, ids = observations.pairs(np.random.default_rng(0))
        return [(text, words[i]) for text, i in zip(texts, ids)], list(observations.signatures())

    first, second = ["cat dog dog", ""], ["bird", "dog eel"]
    joined = JoinedObservations([observe(first), observe(second)])
    assert listed(joined) == listed(observe(first + second))
    assert sorted(joined.pairs(None)[0]) == ["bird", "cat", "dog", "eel"]
