"""From characters to words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.text.lexicon import Lexicon

ENGLISH = Lexicon(rules_for("en"), {"web site": "website", "login": "log in"})

READINGS = {
    "Café, Øre & ﬁsh!": "cafe ore and fish",
    "DON’T won't DIDNT cannot": "do not will not did not can not",
    "pass\u00adword Acme™": "password acme",
    "The U.K. web-site's login": "the uk website 's log in",
    "Twelve, 1,200 and .5": "12 1200 and 0.5",
    "-$50, $-50 and –3.50": "-50 dollars -50 dollars and -3.5",
    "two hundred and five thousand": "205000",
    "$1.5M or 2 billion": "1500000 dollars or 2000000000",
    "1½ cups, 1-2 cups": "1.5 cups 1 2 cups",
    "10⁶ and 1e-5": "1000000 and 0.00001",
    "5 mW or 5MW": "5 milliwatts or 5 megawatts",
    "9 p.m. and 09:00": "21:00 and 09:00",
    "2024-03-14, the 14th of March": "march 14 2024 march 14",
    "03/04/2024": "3 4 2024",
    "x != y, a<=b": "x ≠ y a ≤ b",
    "C++ C# A- XQV-7": "c++ c# a- xqv7",
    "rm -R https://www.Example.com/aB.": "rm -R example.com/aB",
    "zip 00501, Python 3.10": "zip 00501 python 3.10",
    "мой ข้าว 猫猫": "мой ข้าว 猫 猫",
    ":-(": "🙁",
    "...": "...",
}


@pytest.mark.parametrize("text", READINGS)
def test_reading(text):
    assert " ".join(ENGLISH.words(text)) == READINGS[text]


def test_another_languages_marks_and_accents():
    assert Lexicon(rules_for("de")).words("Schön: 1.200,50") == ["schön", "1200.5"]


PARTS = (
    "a The not n't 5 .5 - $ % / : 00 twenty million pm May 3rd mg web site login é ² ' \" , . x *"
)
texts = st.one_of(
    st.lists(st.sampled_from([*PARTS.split(), " ", " ", " ", "\n"]), max_size=14).map("".join),
    st.lists(st.sampled_from(PARTS.split()), max_size=8).map(" ".join),
    st.text(max_size=12),
)


@settings(max_examples=600)
@given(texts)
def test_placed_words_are_the_same_words_within_the_text(text):
    placed = ENGLISH.placed_words(text)
    assert [word.text for word in placed] == ENGLISH.words(text)
    assert all(word.text and 0 <= word.start < word.end <= len(text) for word in placed)
    assert bool(placed) == bool(text.strip())


@given(st.lists(texts, max_size=5))
def test_a_batch_is_read_as_each_text_alone(many):
    terms = ENGLISH.split(many)
    for text, start, end in zip(many, terms.offsets, terms.offsets[1:]):
        assert [terms.strings[word] for word in terms.ids[start:end]] == ENGLISH.words(text)


def test_a_value_keeps_the_place_of_all_its_characters():
    text = "Pay two hundred dollars or $5."
    assert [text[start:end] for _, start, end in ENGLISH.placed_words(text)] == [
        *("Pay", "two hundred", "dollars", "or", "5", "$")
    ]
