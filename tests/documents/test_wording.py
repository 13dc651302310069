"""Finding the words in which two versions differ."""

from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.documents.wording import WordDiff, are_typed_alike

TEXTS = st.lists(st.sampled_from(["a", "b", "the police", "1", ",", ".", " ", "\n"])).map("".join)


def quoted(left, right, stretches):
    return [(left[slice(*a)], right[slice(*b)]) for a, b in stretches]


def test_differences_are_whole_words_and_ignore_spacing_and_quotes():
    texts = "Pay “1,000” by\n  May, please. Cafe\u0301", 'Pay "1,500" by May. Café'
    assert quoted(*texts, WordDiff(*texts).differences) == [("1,000", "1,500"), (", please", "")]


def test_a_phrase_that_changed_its_place_is_reordered_and_a_chance_word_is_not():
    texts = (
        "If the bicycle of the shop is stolen, the customer calls one of us.",
        "The customer calls at once if the bicycle of the shop is stolen.",
    )
    assert quoted(*texts, WordDiff(*texts).reordered()) == [
        ("the customer calls", "The customer calls")
    ]
    assert WordDiff("Ann pays Bob.", "Bob pays Ann.").reordered() == []
    assert WordDiff("TERMS OF HIRE", "Terms of hire").reordered() == []


@given(TEXTS, TEXTS)
def test_the_differences_turn_one_text_into_the_other(left, right):
    differences, edited = WordDiff(left, right).differences, left
    for (start, end), new in reversed(differences):
        edited = edited[:start] + right[slice(*new)] + edited[end:]
    assert "".join(edited.split()) == "".join(right.split())
    assert are_typed_alike(left, right) == (not differences)
