"""The checks on what callers pass as texts and labels."""

import numpy as np
import pandas as pd
import pytest
import spacy
from spacy.tokens import Doc

from spacy_sts.components.loading import tokenize
from spacy_sts.components.texts import (
    MAX_CHARACTERS,
    MAX_TOKENS,
    as_labels,
    as_strings,
    check_lengths,
    is_blank,
    score_matrix,
    score_pairs,
)
from spacy_sts.scorer.labels import is_yes_no

STRINGS = ["A dog  barks. ", "", "Café?"]


@pytest.fixture(scope="module")
def nlp():
    return spacy.blank("en")


@pytest.mark.parametrize(
    "container",
    [
        list,
        tuple,
        iter,
        np.array,
        lambda texts: list(np.array(texts)),
        lambda texts: dict(enumerate(texts)).values(),
        lambda texts: pd.Series(texts, index=[7, "x", 7]),
        lambda texts: pd.Series(texts, dtype="string"),
        lambda texts: pd.Series(texts, dtype="category"),
    ],
)
def test_any_container_gives_plain_strings(container):
    found = as_strings(container(STRINGS), "en")
    assert found == STRINGS and {type(text) for text in found} == {str}


def test_docs_spans_and_strings_mix(nlp):
    doc = nlp(STRINGS[0])
    assert as_strings([doc, doc[:2], "x"], "en") == [STRINGS[0], "A dog", "x"]
    with pytest.raises(ValueError, match="in 'en', and the model is for 'de'"):
        as_strings(["x", doc], "de")


@pytest.mark.parametrize(
    "texts, message",
    [
        ("one text", "in a list"),
        ({"id": "text"}, "values"),
        (pd.DataFrame({"text": STRINGS}), "pass a column"),
        (np.array([STRINGS]), "pass a column"),
        (["a", None], "Text 1 is None.*missing"),
        (pd.Series(["a", "b", np.nan]), "Text 2 is nan.*fillna"),
        (pd.Series(["a", None], dtype="string"), "Text 1 is <NA>"),
    ],
)
def test_what_is_no_list_of_texts_is_explained(texts, message):
    with pytest.raises(TypeError, match=message):
        as_strings(texts, "en")


def test_the_limit_on_length(nlp):
    longest = ["x " * MAX_TOKENS, "x" * MAX_CHARACTERS, Doc(nlp.vocab, ["x" * 20] * MAX_TOKENS)]
    assert len(as_strings(longest, "en")) == 3
    for text, unit in [
        (longest[0] + "x", "100,001 words"),
        (longest[1] + "x", "1,000,001 characters"),
        (Doc(nlp.vocab, ["x"] * (MAX_TOKENS + 1)), "100,001 tokens"),
    ]:
        with pytest.raises(ValueError, match=f"'x.*' has {unit}, and the limit"):
            as_strings(["short", text], "en")
    with pytest.raises(ValueError, match="The text on line 2 has"):
        check_lengths(["", longest[1] + "x"], where=lambda i: f"on line {i + 1}")


def test_a_pipeline_sets_its_own_limit_on_characters():
    nlp = spacy.blank("en")
    nlp.max_length = 10
    assert len(tokenize(nlp, "ten chars.")) == 3
    with pytest.raises(ValueError, match="11 characters, and the limit is 10"):
        tokenize(nlp, "ten chars..")


def test_blank_strings_and_docs(nlp):
    texts = ["", " \n\xa0", " a ", "\u200b"]
    assert list(is_blank(texts)) == list(is_blank(list(nlp.pipe(texts)))) == [1, 1, 0, 0]


def test_pairs_and_tiles_reach_the_right_texts():
    def score(texts, a, b):
        numbers = np.array(texts, float)
        return 1000 * numbers[a] + numbers[b]

    left, right = np.arange(600), np.arange(520)
    found = score_matrix(score, list(map(str, left)), list(map(str, right)))
    assert (found == 1000 * left[:, None] + right).all()
    assert list(score_pairs(score, ["1", "2"], ["3", "4"])) == [1003, 2004]


def test_yes_and_no_are_the_ends_of_the_scale():
    assert is_yes_no(np.array([True, False])) and is_yes_no(np.array([1.0, 0, 1]))
    assert is_yes_no(np.array([1, 7]), (1, 7))
    assert not is_yes_no(np.array([0, 0.5, 1])) and not is_yes_no(np.array([0, 5]))
    assert list(as_labels("ab", "cd", [True, False], 5, yes_and_no=True)) == [1, 0]


@pytest.mark.parametrize(
    "scores, message",
    [
        ([1, 0], "write 5 for yes"),
        ([2, np.nan], "Pair 2 has the score nan"),
        ([2, pd.NA], "not a number"),
        ([2, "high"], "not a number"),
        ([[2], [3]], "flat list"),
        ([2, 2], "same label"),
        ([2], "1 scores"),
    ],
)
def test_labels_that_teach_nothing_are_explained(scores, message):
    with pytest.raises(ValueError, match=message):
        as_labels(["a", "b"], ["c", "d"], scores, 5)
