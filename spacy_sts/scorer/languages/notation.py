"""How a language writes values: what CLDR has, and what the language's rules add to that."""

from collections.abc import Iterable
from functools import lru_cache

from .cldr import Cldr
from .rules import FRIENDLY_SIGNS, Rules
from .units import EITHER_POUND, JOINER, UnitSpellings

_CASED_MAGNITUDES = ("M", "B", "T", "mM")  # "5M" is five million, and "5m" five metres
_RELATIVE_DAYS = 7  # the values of "yesterday" and the like begin past those of the weekdays


class Notation:
    """All spellings are in lower case, but for the short magnitudes and units whose case matters.

    months, short_months, days, magnitudes, short_magnitudes: each spelling with its number.
    month_names: the word that each month is read as, by its number.
    small_words: the language's function words, which are seldom the symbols that they look like.
    stand_ins: for a word that a table may lack, those whose vectors sum to its own.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules, self.cldr = rules, Cldr(rules.locales)
        self.units = UnitSpellings(rules, self.cldr)
        self.months = self._words(self.cldr.months("wide")) | dict(rules.months)
        self.short_months = self._words(self.cldr.months("abbreviated"))
        self.month_names = {number: name for name, number in reversed(self.months.items())}
        self.days = self._words(self.cldr.weekdays()) | dict(rules.weekdays)
        for number, day in enumerate(rules.relative_days, _RELATIVE_DAYS):
            self.days |= dict.fromkeys(day.split("/"), number)

        self.magnitudes = self._words(self.cldr.magnitudes("long")) | dict(rules.magnitudes)
        short = [*self.cldr.magnitudes("short"), *rules.short_magnitudes.items()]
        self.short_magnitudes = {"k": 1000, "M": 10**6} | {
            name if name in _CASED_MAGNITUDES else rules.spelt(name): factor
            for name, factor in reversed(short)
            if name not in self.magnitudes and name not in ("m", "G")
        }
        self.cased = {*self.units.cased, *(s for s in self.short_magnitudes if not s.islower())}
        self.small_words = {*rules.function_words, *rules.prepositions, *rules.determiner}
        self.small_words.update(rules.wordlike_symbols)
        self.stand_ins = self._stand_ins()

    def _words(self, numbered: Iterable[tuple[str, int]]) -> dict[str, float]:
        """Keep the names that are one word, with the first number of each."""
        words: dict[str, float] = {}
        for name, number in numbered:
            if name.isalpha() and len(name) > 1:
                words.setdefault(self._rules.spelt(name), number)
        return words

    def _stand_ins(self) -> dict[str, list[str]]:
        units = self.units.by_key
        found = {
            unit.word: unit.word.split(JOINER) for unit in units.values() if JOINER in unit.word
        }
        if EITHER_POUND in units and units["GBP"].word in found:
            found[units["GBP"].word] = [units[EITHER_POUND].word]
        smile, *others = FRIENDLY_SIGNS
        return found | {sign: [smile] for sign in others}


@lru_cache(maxsize=32)
def notation_of(rules: Rules) -> Notation:
    """Return a language's notation, for which its CLDR data is loaded on first use."""
    return Notation(rules)
