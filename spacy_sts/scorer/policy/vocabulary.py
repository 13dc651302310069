"""The word lists of a language that the policy reads, in the form in which it looks words up."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ..languages import rules_for
from ..multilingual.table import MIXED, MultilingualTable
from ..table import WordTable

PAST, PRESENT, FUTURE = range(3)
_KNOWN_LANGUAGES = ("de", "es", "fr", "it", "nl", "pl", "pt")  # in the Latin alphabet


def _numbered(groups: Sequence[str]) -> dict[str, int]:
    """Give each word the number of its group."""
    return {word: number for number, group in enumerate(groups) for word in group.split()}


def _by_phrase(senses: Mapping[str, str]) -> dict[tuple[str, ...], str]:
    """Give each phrase, as its words, the sense under which it is listed."""
    return {tuple(p.split("_")): sense for sense, own in senses.items() for p in own.split()}


class ListedTerm(NamedTuple):
    """One of `Rules.distinct_terms`. Those of one field with other senses name different things."""

    words: list[str]
    field: int
    sense: int


def _by_first_word(fields: Sequence[str]) -> dict[str, list[ListedTerm]]:
    terms: dict[str, list[ListedTerm]] = {}
    for field, senses in enumerate(fields):
        for sense, phrases in enumerate(senses.split("/")):
            for words in (phrase.split("_") for phrase in phrases.split()):
                terms.setdefault(words[0], []).append(ListedTerm(words, field, sense))
    return terms


class PolicyWords:
    """`languages.rules` describes the lists."""

    def __init__(self, lang: str) -> None:
        rules = rules_for(lang)
        self.is_latin = lang in ("en", *_KNOWN_LANGUAGES)
        self.question_words = _numbered(rules.question_words)
        self.quantifiers = _numbered(rules.quantifiers)
        self.colours = _numbered(rules.colours)
        self.terms = _by_first_word(rules.distinct_terms)
        self.two_way_verbs = frozenset(rules.two_way_verbs)
        self.auxiliaries = _numbered(rules.tenses)
        self.tense_phrases = {
            phrase: tense
            for tense, phrases in enumerate(rules.tense_phrases)
            for phrase in filter(None, phrases.split("/"))
        }
        self.tense_markers = frozenset(" ".join(self.tense_phrases).split())
        self.waivable_duties = frozenset(rules.waivable_duties)
        self.value_prepositions = _numbered(rules.value_prepositions)
        self.range_words = frozenset(rules.range_words)
        self.denying_quantifiers = frozenset(rules.denying_quantifiers)
        self.bounds, self.trailing_bounds = (
            _by_phrase(rules.bounds),
            _by_phrase(rules.trailing_bounds),
        )
        self.limiters = frozenset(rules.limiters)
        self.conditions = frozenset(rules.conditions)
        self.fillers = frozenset(rules.fillers)
        self.addressees = frozenset(rules.addressees)
        self.courtesies = frozenset(tuple(phrase.split()) for phrase in rules.courtesies)
        self.courtesy_words = self.addressees.union(*self.courtesies)
        self.longest_courtesy = max(map(len, self.courtesies), default=0)
        self.inner_courtesies = frozenset(rules.inner_courtesies)
        self.capitalises_nouns = rules.capitalises_nouns
        self.asks_by_tone, self.has_cases = rules.asks_by_tone, rules.has_cases
        self.past_endings = tuple(rules.past_endings)
        self.degree_endings = tuple(rules.degree_endings)
        self._irregular_pasts = frozenset(rules.irregular_pasts)

    def is_past_form(self, word: str) -> bool:
        return word in self._irregular_pasts or word.endswith(self.past_endings)

    def courtesy_end(self, words: Sequence[str], start: int) -> int:
        """Return where the courtesies that begin at a position end, which may be there."""
        end = start
        while end < len(words) and words[end] in self.courtesy_words:
            sizes = range(min(self.longest_courtesy, len(words) - end), 0, -1)
            size = next((n for n in sizes if tuple(words[end : end + n]) in self.courtesies), 0)
            if not size and not (end > start and words[end] in self.addressees):
                break
            end += size or 1
        return end


policy_words = cache(PolicyWords)


@cache
def _function_words(lang: str) -> set[str]:
    return rules_for(lang).function_words


def count_foreign(words: Sequence[str], lang: str) -> int:
    """Return the most of these words that are function words of some one other language."""
    others = (_function_words(other) for other in _KNOWN_LANGUAGES if other != lang)
    return max(len(function_words.intersection(words)) for function_words in others)


def language_of(table: WordTable, text: str) -> str:
    """Return the language in which a table reads a text."""
    lang = table.meta["lang"]
    return (
        table.language_of(text) if isinstance(table, MultilingualTable) and lang == MIXED else lang
    )


def bare(word: str) -> str:
    """Drop the language that a table of several writes after a word."""
    return word.partition(" ")[0]


def may_be_idle(table: WordTable, words: Sequence[str]) -> np.ndarray:
    """Return whether each word can be a part of a courtesy, in any language that a table reads."""
    if not isinstance(table, MultilingualTable) or table.meta["lang"] != MIXED:
        known = policy_words(table.meta["lang"]).courtesy_words
        return np.fromiter(map(known.__contains__, words), bool, len(words))
    known = frozenset().union(*(policy_words(lang).courtesy_words for lang in table.languages))
    return np.array([bare(word) in known for word in words], bool)
