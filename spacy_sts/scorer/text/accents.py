"""Restoring the accents that a writer has left out, where there is no doubt about them."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from ..languages.rules import Rules

_ACCENTS = re.compile("[\u0300-\u036f]")
_LATIN_ACCENTS = re.compile("[A-Za-z][\u0300-\u036f]")
_BEYOND_DOUBT = 25  # times as common as the plain spelling, for an accent that marks a tense


def unaccented(text: str) -> str:
    """Return a text as it is typed on a keyboard that has no accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).replace("ł", "l").replace("Ł", "L")


def typings(text: str, digraphs: Mapping[str, str]) -> list[str]:
    """Return the ways to type a text without accents: "fur" and "fuer" for "für"."""
    spelt_out = text
    for letter, digraph in digraphs.items():
        spelt_out = spelt_out.replace(letter, digraph)
    return [unaccented(text)] if spelt_out == text else [unaccented(text), spelt_out]


def count_accents(text: str) -> int:
    """Count the accents on Latin letters. Another alphabet's marks make letters of their own."""
    return len(_LATIN_ACCENTS.findall(unicodedata.normalize("NFD", text))) + text.count("ł")


class Accents:
    """accented: gives a table's words that are not plain ASCII.

    frequency: gives how common a word is, on any linear scale, or 0 if the table lacks it.
    """

    def __init__(
        self, rules: Rules, accented: Callable[[], Iterable[str]], frequency: Callable[[str], float]
    ) -> None:
        self._rules, self._accented, self._frequency = rules, accented, frequency

    @cached_property
    def _by_typing(self) -> dict[str, str]:
        """The accented words by each way to type them. `accented` puts the commonest last."""
        words = list(self._accented())
        ways = typings("\n".join(words), self._rules.digraphs)
        return {plain: word for own in ways for plain, word in zip(own.split("\n"), words)}

    def restored(self, word: str) -> str:
        """Return a word with its accents, unless it is also a likely word without them."""
        rules, meant = self._rules, self._by_typing.get(word)
        if meant is None or word in rules.unaccented_words:
            return word
        odds = rules.accent_odds
        if len(word) > len(meant):  # "ue" for "ü"
            odds = 1
        elif meant.endswith(tuple(rules.accented_endings)) and meant[:-2] == word[:-2]:
            odds = _BEYOND_DOUBT
        return meant if self._frequency(meant) >= odds * self._frequency(word) else word
