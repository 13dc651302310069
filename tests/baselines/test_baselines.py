from difflib import SequenceMatcher
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.baselines.strings import bag_of_words, jaccard, longest_common_substring
from spacy_sts.baselines.wordnet import Taxonomy
from spacy_sts.corpora.nltk_packages import nltk_corpus


def test_word_baselines_keep_case_and_punctuation():
    assert jaccard("The cat sat.", "the cat sat") == 1 / 5
    assert bag_of_words("a b b c d", "a") == 1 / 2


@given(st.text("ab😀", min_size=1), st.text("ab😀"))
def test_longest_common_substring(a, b):
    size = SequenceMatcher(None, a, b, autojunk=False).find_longest_match().size
    assert longest_common_substring(a, b) == 2 * size / (len(a) + len(b))


@pytest.mark.parametrize("measure", ["lch", "lin"])
def test_wordnet_measures_equal_nltks_over_all_senses(measure):
    wordnet, counts = nltk_corpus("wordnet"), nltk_corpus("wordnet_ic").ic("ic-brown.dat")
    assert wordnet.get_version() == "3.0"
    taxonomy = Taxonomy(wordnet, counts if measure == "lin" else None)

    def plain(a, b):
        senses = product(wordnet.synsets(*a), wordnet.synsets(*b))
        return max(
            x.lch_similarity(y) if measure == "lch" else x.lin_similarity(y, counts)
            for x, y in senses
        )

    shorter = [("dogs", "n"), ("car", "n"), ("ate", "v")]
    longer = [("cat", "n"), ("train", "n"), ("drink", "v"), ("sleep", "v")]
    best = [max(plain(a, b) for b in longer if a[1] == b[1]) for a in shorter]
    assert taxonomy.score([*shorter, ("zorblatt", "n")], longer) == pytest.approx(sum(best) / 3)


def test_missing_wordnet_is_explained(monkeypatch):
    import nltk.corpus

    absent = nltk.corpus.util.LazyCorpusLoader("absent", nltk.corpus.PlaintextCorpusReader, ".*")
    monkeypatch.setitem(vars(nltk.corpus), "wordnet", absent)
    with pytest.raises(ValueError, match=r"nltk\.downloader wordnet"):
        nltk_corpus("wordnet")
