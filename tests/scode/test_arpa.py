"""ARPA files that KenLM loads get KenLM's probabilities, and those that it refuses a message."""

import kenlm
import numpy as np
import pytest
import spacy

from spacy_sts.components.terms import read_terms
from spacy_sts.errors import InputError
from spacy_sts.scode.arpa import read_arpa
from spacy_sts.scode.ngrams import END, START, UNK, log_probabilities

MODEL = b"""\\data\\
ngram 1=5
ngram 2=4

\\1-grams:
-0.4\t<unk>\t-0.15
-1.0\t<s>\t-0.5
-0.7\t</s>
-0.6\tcat\t-0.3
-0.9\tdog\t-0.2

\\2-grams:
-0.2\t<s> cat
-0.1\tcat </s>
-0.25\tcat dog
-0.35\tdog <unk>

\\end\\
"""


def read_as_kenlm_does(tmp_path, content, word=b"dog"):
    (file := tmp_path / "model.arpa").write_bytes(content)
    ours, theirs = read_arpa(file), kenlm.Model(str(file))
    words = [b"cat", word, b"unseen", b"cat"]
    ids = [START, *ours.ids([w.decode() for w in words]), END]
    found = log_probabilities(ours.levels, np.column_stack([ids[:-1], ids[1:]]).astype(np.int32))
    state, expected = kenlm.State(), []
    theirs.BeginSentenceWrite(state)
    for w in [*words, b"</s>"]:  # word by word, as its own splitting would cut at a form feed
        before, state = state, kenlm.State()
        expected.append(theirs.BaseScore(before, w.decode(), state))
    assert found == pytest.approx(expected, abs=1e-5)
    return ours


@pytest.mark.parametrize(
    "word", ["d\fg", "d\vg", "\fdog", "dog\v", "\f", "d\xa0g", "d\x85g", "\\x"]
)
def test_a_word_may_hold_any_space_but_the_separators(tmp_path, word):
    model = read_as_kenlm_does(tmp_path, MODEL.replace(b"dog", word.encode()), word.encode())
    assert model.words[3:] == ["cat", word]


@pytest.mark.parametrize("other", [b"cat", b"caf\\xe9"])
def test_a_word_that_is_not_utf8_costs_no_other_word_its_probability(tmp_path, other):
    (tmp_path / "clean.arpa").write_bytes(MODEL)
    (tmp_path / "f.arpa").write_bytes(MODEL.replace(b"dog", b"caf\xe9").replace(b"cat", other))
    kenlm.Model(str(tmp_path / "f.arpa"))
    with pytest.warns(UserWarning, match="1 of the 5 words .* not UTF-8"):
        model = read_arpa(tmp_path / "f.arpa")
    assert len(set(model.words)) == 5 and model.words[3] == other.decode()
    for level, clean in zip(model.levels, read_arpa(tmp_path / "clean.arpa").levels):
        assert all(map(np.array_equal, level, clean))


@pytest.mark.parametrize(
    "content",
    [
        MODEL.replace(b"<unk>", b"<UNK>"),
        MODEL.replace(b"dog <unk>", b"dog <UNK>"),
        MODEL.replace(b"1=5", b"1=6").replace(b"-1.0\t<s>", b"-0.8\t<UNK>\t-0.05\n-1.0\t<s>"),
        MODEL.replace(b"2=4", b"2=5").replace(b"dog <unk>\n", b"dog <unk>\n-0.55\tdog <UNK>\n"),
    ],
    ids=["all", "bigram", "both unigrams", "both bigrams"],
)
def test_unk_in_capitals_is_the_unknown_word_and_no_substitute(tmp_path, content):
    model = read_as_kenlm_does(tmp_path, content)
    assert model.words[3:] == ["cat", "dog"] and model.ids(["unseen"])[0] == UNK
    terms = read_terms([spacy.blank("en")("dog cat")], "text")
    found = model.substitutes(terms, np.arange(2))
    assert {model.words[i] for i in found.ids[found.probabilities > 0]} == {"cat", "dog"}


def test_any_number_of_comments_may_come_first(tmp_path):
    read_as_kenlm_does(tmp_path, b"# a comment\n" * 2000 + MODEL)


@pytest.mark.parametrize("mark", [b"iARPA", b"qARPA 2 256 256"])
def test_irstlms_own_formats_are_refused(tmp_path, mark):
    (file := tmp_path / "f.arpa").write_bytes(mark + b"\n\n" + MODEL)
    with pytest.raises(OSError):
        kenlm.Model(str(file))
    with pytest.raises(InputError, match="IRSTLM.*compile-lm"):
        read_arpa(file)
