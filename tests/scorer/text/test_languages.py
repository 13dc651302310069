"""How the languages other than English are read. The cases are model-labelled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.scorer.classes import WordClasses
from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.text.lexicon import Lexicon

LEXICONS = {lang: Lexicon(rules_for(lang)) for lang in "de es fr it nl pl pt ru sv".split()}


@pytest.mark.parametrize(
    "lang, text, other",
    [
        ("de", "zweihunderteinundzwanzig Euro", "221 €"),
        ("de", "1.500,50 kg", "1 500,5 Kilogramm"),
        ("de", "am 3. April 2025", "am 03.04.2025"),
        ("de", "die Straße", "DIE STRASSE"),
        ("de", "eine Million", "1.000.000"),
        ("es", "treinta y un días", "31 días"),
        ("es", "mil doscientos euros", "1.200 €"),
        ("es", "el cinco por ciento", "el 5%"),
        ("fr", "quatre-vingt-dix-sept", "97"),
        ("fr", "soixante et onze", "71"),
        ("fr", "mille deux cents", "1\u202f200"),
        ("fr", "Je n’ai pas l'œuf", "j'ai pas l'oeuf"),
        ("it", "duemila euro", "2.000 euro"),
        ("it", "ventitré, perché", "23 perchè"),
        ("nl", "tweeëntwintig ideeën", "22 ideeen"),
        ("pl", "dwadzieścia pięć tysięcy", "25 000"),
        ("pt", "cento e vinte e um", "121"),
        ("pt", "dois mil e quinhentos", "2.500"),
        ("ru", "ёлка, пять килограммов", "елка 5кг"),
        ("sv", "två tusen", "2 000"),
    ],
)
def test_spellings_of_one_thing(lang, text, other):
    assert LEXICONS[lang].words(text) == LEXICONS[lang].words(other)


@pytest.mark.parametrize(
    "lang, text, words",
    [
        ("de", "schön, schon", "schön schon"),
        ("de", "1,500 und 1.500", "1.5 und 1500"),
        ("es", "año, ano", "año ano"),
        ("es", "entre treinta y cuarenta", "entre 30 y 40"),
        ("es", "en 2020 300 casos", "en 2020 300 casos"),
        ("fr", "il ne marche plus", "il marche ne plus"),
        ("fr", "il n'est pas là", "il est pas là"),
        ("nl", "één, een", "1 een"),
        ("pl", "5 w domu", "5 w domu"),
    ],
)
def test_what_stays_apart(lang, text, words):
    assert LEXICONS[lang].words(text) == words.split()


@pytest.mark.parametrize("lang", list(LEXICONS)[:-1])
def test_listed_words_are_spelt_as_they_are_read(lang):
    rules = rules_for(lang)
    listed = WordClasses(rules, {"function": sorted(rules.function_words)}).listed_words()
    letters = set(rules.letters)
    assert [word for word in [*listed, *rules.numbers] if letters & set(word)] == []


@pytest.mark.parametrize(
    "lang, unit, modal",
    [("de", "wochen", "muss"), ("es", "semanas", "debe"), ("ru", "недель", "должен")],
)
def test_units_and_modals_have_the_senses_of_the_english_ones(lang, unit, modal):
    own, english = WordClasses(rules_for(lang), {}), WordClasses(rules_for("en"), {})
    assert own.of(unit).sense == english.of("weeks").sense != english.of("days").sense
    assert own.of(modal).sense == english.of("must").sense > 0


PARTS = "ne pas quatre vingt et un y e mil cent 1 000 500,5 14. März l' ß ё % € / - tys".split()


@given(st.sampled_from(list(LEXICONS)), st.lists(st.sampled_from(PARTS), max_size=12))
def test_placed_words_are_the_same_words(lang, parts):
    text, lexicon = " ".join(parts), LEXICONS[lang]
    assert [word.text for word in lexicon.placed_words(text)] == lexicon.words(text)


@pytest.mark.parametrize("lang", ["en", *list(LEXICONS)[:-1]])
def test_the_policys_lists_are_spelt_as_they_are_read(lang):
    rules = rules_for(lang)
    lexicon = Lexicon(rules)
    classes = [rules.question_words, rules.quantifiers, rules.conditions, rules.colours]
    classes += [rules.addressees, rules.fillers, rules.tenses, rules.irregular_pasts]
    classes += [rules.limiters, rules.inner_courtesies, rules.value_prepositions]
    listed = [*" ".join(map(" ".join, classes)).split(), *rules.courtesies]
    assert [words for words in listed if lexicon.words(words) != words.split()] == []
    assert len(rules.tenses) == 3
