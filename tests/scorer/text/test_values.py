"""Values as people type them. The cases are model-labelled.

Each line of `values.tsv` has a language, and then texts that are all one value (=) or all differ (≠).
"""

from itertools import combinations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sts.scorer import words as flag
from spacy_sts.scorer.classes import WordClasses
from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.text.lexicon import Lexicon

LINES = [
    line.split("\t")
    for line in Path(__file__).with_name("values.tsv").read_text(encoding="utf-8").splitlines()
]
LEXICONS = {lang: Lexicon(rules_for(lang)) for lang in "en de es fr it nl pl pt ru".split()}
CLASSES = {lang: WordClasses(rules_for(lang), {}) for lang in LEXICONS}
FACT = flag.NUMBER | flag.UNIT | flag.DATE | flag.TIME | flag.CODE | flag.OPERATOR


def cases(sign):
    return [pytest.param(lang, texts, id=texts[0]) for lang, own, *texts in LINES if own == sign]


@pytest.mark.parametrize("lang, texts", cases("="))
def test_spellings_of_one_value_are_the_same_words(lang, texts):
    assert len(readings := {" ".join(LEXICONS[lang].words(text)) for text in texts}) == 1, readings


@pytest.mark.parametrize("lang, texts", cases("≠"))
def test_other_values_differ_in_a_word_that_states_a_fact(lang, texts):
    for one, other in combinations(map(LEXICONS[lang].words, texts), 2):
        assert one != other
        changed = set(one) ^ set(other) or {x for x, y in zip(one, other) if x != y}
        assert any(CLASSES[lang].of(word).flags & FACT for word in changed), (one, other)


@pytest.mark.parametrize(
    "lang, text, words",
    [
        ("en", "the 1980s, in her 60s", "the 1980 s in her 60 s"),
        ("en", "three meals a day", "3 meals a day"),
        ("en", "5 in total, 2 t-shirts", "5 in total 2 t shirts"),
        ("en", "It took 2 hours. 30 minutes later", "it took 2 hours 30 minutes later"),
        ("en", "the type I want", "the type i want"),
        ("en", "in the film (2019), (1) first", "in the film 2019 1 first"),
        ("en", "items 1,2 and 3", "items 1 2 and 3"),
        ("en", "if a < b and c > d", "if a < b and c > d"),
        ("en", "a 3.5 GPA", "a 3.5 gpa"),
        ("en", "ping 192.168.100.200", "ping 192 168 100 200"),
        ("de", "um 9:00 am Montag", "um 09:00 am montag"),
        ("de", "bis 5.10 €", "bis 5.1 euro"),
        ("es", "5€-10€", "5 euros 10 euros"),
        ("fr", "ça marche plus vite, il gagne plus", "ça marche plus vite il gagne plus"),
        ("fr", "je veux plus de café", "je veux plus de café"),
        ("fr", "une personne", "une personne"),
        ("pl", "typ i rozmiar", "typ i rozmiar"),
        ("ru", "2 дня", "2 дней"),
    ],
)
def test_what_only_looks_like_another_value(lang, text, words):
    assert LEXICONS[lang].words(text) == words.split()


PARTS = sorted({part for _, _, *texts in LINES for text in texts for part in text.split()})


@settings(max_examples=500)
@given(
    st.sampled_from(list(LEXICONS)), st.lists(st.sampled_from(PARTS)), st.sampled_from(["", " "])
)
def test_any_mix_of_values_is_read_and_placed(lang, parts, space):
    text, lexicon = space.join(parts), LEXICONS[lang]
    placed = lexicon.placed_words(text)
    assert [word.text for word in placed] == lexicon.words(text)
    assert all(word.text and 0 <= word.start < word.end <= len(text) for word in placed)
