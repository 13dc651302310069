"""Choosing the words of a language that get a vector of their own."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from ...scorer.classes import WordClasses
from ...scorer.languages.rules import Rules
from ...scorer.multilingual.forms import unaccented
from .words import WordList

_LEMMAS = 20_000  # the teacher is asked about so many
_FREQUENT_FORMS = 3_500  # these may move away from their lemma, as the forms of "to be" must


class Units(NamedTuple):
    """The lemmas, and after them the frequent forms. Each array has a row for each unit."""

    spellings: list[str]
    asked: dict[int, str]  # those that go to the teacher, a lemma with its usual capital
    lemmas: np.ndarray  # the unit of its lemma
    frequencies: np.ndarray  # of all the forms of its lemma
    is_fixed: np.ndarray  # the rules name it, so it keeps its row
    of_form: dict[str, int]
    form_frequencies: dict[str, float]  # also of the forms that have no unit


def plain(word: str, rules: Rules) -> str:
    """Return a dictionary's word as the scorer reads it."""
    return word.lower().translate(str.maketrans(dict(rules.letters)))


def _forms(words: WordList, rules: Rules, named: Collection[str]) -> dict[str, tuple[str, float]]:
    """Return each form's lemma and frequency, less those that only lack a commoner one's accents."""
    forms: dict[str, tuple[str, float]] = {}
    seen = set()
    for typed, lemma in words.lemmas.items():
        form = plain(typed, rules)
        is_slip = typed not in words.listed and form not in named and unaccented(form) in seen
        if form not in forms and not is_slip:
            forms[form] = lemma, words.frequencies[typed]
            seen.add(unaccented(form))
    return forms


def choose_units(words: WordList, rules: Rules, headwords: Collection[str]) -> Units:
    """headwords: those that Wiktionary translates."""
    named = WordClasses(rules, {"function": sorted(rules.function_words)}).listed_words()
    named = [word for word in named if word.isalpha() and not (rules.latin and word.isascii())]
    forms = _forms(words, rules, set(named))
    forms |= {word: (word, 1e-8) for word in [*named, *sorted(headwords)] if word not in forms}
    asked = set(words.common_lemmas(_LEMMAS))
    # "Hermana" is a word of its own, whatever the lemmatizer says. So is each function word.
    independent = {*headwords, *rules.function_words}
    names, lemma_of, totals = dict[str, str](), {}, Counter[str]()
    for form, (lemma, frequency) in forms.items():
        if form in independent and form != plain(lemma, rules):
            asked |= {form} if lemma in asked else set()
            lemma = form
        lemma_of[form] = key = plain(lemma, rules)
        if lemma in asked:
            names.setdefault(key, lemma)
        totals[key] += frequency  # type: ignore[assignment]
    for word in named:
        names.setdefault(lemma_of[word], lemma_of[word])

    lemmas = [lemma for lemma in totals if lemma in names or lemma in headwords]
    index = {lemma: i for i, lemma in enumerate(lemmas)}
    commonest = list(forms)[:_FREQUENT_FORMS]
    frequent = [form for form in commonest if form != lemma_of[form] and lemma_of[form] in index]
    of_form = {form: index[lemma] for form, lemma in lemma_of.items() if lemma in index}
    of_form |= {form: len(lemmas) + i for i, form in enumerate(frequent)}
    parents = np.array([*range(len(lemmas)), *(index[lemma_of[form]] for form in frequent)])
    is_fixed = np.zeros(len(parents), bool)
    is_fixed[[of_form[word] for word in named]] = True
    return Units(
        [*lemmas, *frequent],
        {index[key]: name for key, name in names.items()} | {of_form[f]: f for f in frequent},
        parents,
        np.array([totals[lemma] for lemma in lemmas])[parents],
        is_fixed,
        of_form,
        {form: frequency for form, (_, frequency) in forms.items()},
    )
