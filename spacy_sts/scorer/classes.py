"""What a word is by its spelling and its language's rules alone: a number, a unit, a code."""

import math
import re
from collections.abc import Mapping, Sequence
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Postfix

from . import words as kind
from .languages.notation import Notation, notation_of
from .languages.rules import Rules
from .text.atoms import DOUBT
from .text.values import ROMAN
from .wordpiece import fold

_NUMBER = re.compile(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?")
_DOUBTFUL = re.compile(rf"-?\d+[.,]\d+{re.escape(DOUBT)}")
_TIME = re.compile(r"(\d\d):(\d\d)(?::\d\d)?")
_CODE = re.compile(r"(?=.*[a-z])(?=.*[-+#\d]).*|.+\...+", re.IGNORECASE | re.ASCII)
_OPERATORS = [*"+*/^:()<>=≤≥≠≈±¬→←", "==", "&&", "||", *("*" * n for n in range(2, 11))]
_FIRST_UNIT = 100  # the senses of units begin past those of modals and pronouns
_BOXES = "☐☑☒✓✗"
_FIRST_DAY = 20  # the values of the days begin past those of the months


class WordClass(NamedTuple):
    """One word's part of `Words`."""

    flags: int = 0
    sense: int = 0
    listing: int = 0
    value: float = math.nan


_ORDINARY = WordClass()


def prefix_key(first: str, second: str) -> int:
    """Pack two short prefixes into one number, less any ending that they share."""
    shared = Postfix.similarity(first, second)
    key = 0
    for prefix in (first, second):
        key *= 32
        for letter in prefix[: len(prefix) - shared]:
            key = key * 32 + ord(letter) % 31 + 1
    return key


class WordClasses:
    """stored: the lists of `words.STORED_CLASSES` that a table has kept."""

    def __init__(self, rules: Rules, stored: Mapping[str, Sequence[str]]) -> None:
        self._known: dict[str, WordClass] = {}
        self._ordinal = re.compile(rf"(\d+)(?:{'|'.join(rules.ordinal_endings) or '(?!)'})")
        lists = [stored.get(name, ()) for name in kind.STORED_CLASSES]
        lists += [getattr(rules, name) for name in kind.LISTED_CLASSES]
        # A table of format 1 lists its words without their accents.
        self._is_folded = all(fold(word) == word for words in stored.values() for word in words)
        for bit, words in enumerate(lists):
            self._add(words, 1 << bit)
        self._add(_OPERATORS, kind.OPERATOR)
        self._add(_BOXES, kind.CODE)
        self._notation = notation_of(rules)
        self._add_values(rules, self._notation)
        self._add_senses(rules, self._notation)

        opposites = [
            pair
            for line in rules.opposites
            for these, those in permutations(line.split("/"), 2)
            for pair in product(these.split(), those.split())
        ]
        idle = [tuple(phrase.split()) for phrase in rules.idle_negations]
        listed = dict.fromkeys(word for pair in [*opposites, *idle] for word in pair)
        for listing, word in enumerate(listed, 1):
            self._add([word], 0, listing=listing)
        self.opposites = self._pair_matrix(opposites, len(listed))
        self.idle_negations = self._pair_matrix(idle, len(listed))
        prefixes = [pair.split("/") for pair in rules.opposite_prefixes]
        keys = [prefix_key(*order) for pair in prefixes for order in permutations(pair)]
        self.opposite_prefixes = np.array(sorted(keys), np.int64)

    def _add(self, words: Sequence[str], flags: int, **fields: float) -> None:
        for word in words:
            known = self._known.get(word, _ORDINARY)
            self._known[word] = known._replace(flags=known.flags | flags, **fields)  # type: ignore[arg-type]

    def _add_values(self, rules: Rules, notation: Notation) -> None:
        self._add([chr(code) for code in range(ord("a"), ord("z") + 1)], kind.LETTER)
        self._add(
            [letter for letter in rules.latin if letter not in rules.prepositions], kind.LETTER
        )
        for value, numeral in enumerate(ROMAN, 1):
            self._add([numeral], kind.CODE if len(numeral) > 1 else 0, value=value)
        days = {name: _FIRST_DAY + number for name, number in notation.days.items()}
        # Other languages have too many words that are spelt like a month's abbreviation.
        short_months = {} if notation.cldr.day_first else notation.short_months
        for flag, values in (
            (kind.QUANTITY, {**notation.magnitudes, **rules.ordinals, **rules.quantities}),
            (kind.DATE, {**short_months, **notation.months, **days}),
            (kind.TIME, rules.times),
        ):
            for word, number in values.items():
                self._add([word], flag, value=number)

    def _add_senses(self, rules: Rules, notation: Notation) -> None:
        modals = [line.split() for line in rules.modals] or [[]] * kind.FUTURE
        pronouns = [forms.split("/") for forms in rules.pronouns]
        groups = [(kind.MODAL, modals), (kind.PRONOUN, pronouns)]
        senses = ((flag, words) for flag, lines in groups for words in lines)
        for sense, (flag, words) in enumerate(senses, kind.DUTY):
            self._add(words, flag, sense=sense)
        for word, unit in notation.units.relatives():
            if word not in notation.small_words:
                self._add([word], kind.UNIT, sense=_FIRST_UNIT + unit.number)

    def _pair_matrix(self, pairs: Sequence[Sequence[str]], count: int) -> np.ndarray:
        matrix = np.zeros((count + 1, count + 1), bool)
        for first, second in pairs:
            matrix[self._known[first].listing, self._known[second].listing] = True
        return matrix

    def listed_words(self) -> list[str]:
        """Return the words that have a class, or stand in one of the rules' pairs."""
        return list(self._known)

    def stand_ins(self, word: str) -> list[str]:
        """Return the words whose vectors sum to that of a word which the reading makes up."""
        if _DOUBTFUL.fullmatch(word):
            return re.findall(r"\d+", word)
        return self._notation.stand_ins.get(word, [])

    def of(self, word: str) -> WordClass:
        """Return the class of one word."""
        known = self._known.get(word, _ORDINARY)
        if word.isalpha():
            is_final = word.isascii() or known.flags or not self._is_folded
            return known if is_final else self._known.get(fold(word), known)
        if _NUMBER.fullmatch(word):
            return known._replace(flags=known.flags | kind.NUMBER, value=float(word[:30]))
        if _DOUBTFUL.fullmatch(word):
            return WordClass(kind.NUMBER)
        if time := _TIME.fullmatch(word):
            return WordClass(kind.TIME, value=int(time[1]) + int(time[2]) / 100)
        if ordinal := self._ordinal.fullmatch(word):
            return WordClass(kind.QUANTITY, value=float(ordinal[1][:30]))
        return WordClass(kind.CODE) if not known.flags and _CODE.fullmatch(word[:200]) else known
