"""A language's spellings of each unit and currency, and the words that they are read as."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from .cldr import Cldr
from .measures import (
    CURRENCIES,
    MEASURES,
    PREFIX_SYMBOLS,
    PREFIXED,
    PREFIXES,
    UNUSUAL,
    WORDLIKE,
    Measure,
)
from .rules import Rules

JOINER = "_"  # between the words of a name that is read as one: "business_days"
EITHER_POUND = "either-pound"  # the key of a name that is both a weight and a currency
# Any other Latin letter after a number is more often part of a code, as in "3D" and "seat 14A".
_LETTERS = "gmlshwvtj"


class Unit(NamedTuple):
    """key, dimension, size: as in `Measure`. number: the same in every language.

    word, singular: what it is read as, and that after the number 1 or after "per".
    """

    key: str
    word: str
    singular: str
    number: int
    dimension: str
    size: Decimal
    is_currency: bool


class UnitSpellings:
    """by_key: each unit. spellings: what may follow a number, with the key of its unit.

    cased: the spellings whose letter case matters. All others are in lower case.
    dotted: the abbreviations that are written with a point, which then ends no sentence.
    names: each unit's spellings that are words and no symbols, by its key.
    ladders: for each dimension, the units that a value may be converted to.
    """

    def __init__(self, rules: Rules, cldr: Cldr) -> None:
        self._rules, self._cldr = rules, cldr
        measures = [*MEASURES, *CURRENCIES]
        self.names = {measure.key: self._names(measure) for measure in measures}
        symbols = {measure.key: self._symbols(measure) for measure in measures}
        self._add_prefixed(symbols)
        either = self._set_pounds_apart()
        self.by_key = {
            measure.key: self._unit(measure, number) for number, measure in enumerate(measures)
        }
        if either:
            self.names[EITHER_POUND] = either
            pound = self.by_key["pound"]
            one = rules.spelt(cldr.singular("mass-pound"))
            self.by_key[EITHER_POUND] = Unit(
                EITHER_POUND, either[0], one, pound.number, "", Decimal(0), is_currency=False
            )

        self.spellings, self.cased = _by_case(symbols)
        self.spellings |= {name: key for key, own in reversed(self.names.items()) for name in own}
        parts = (part for own in symbols.values() for symbol in own for part in symbol.split())
        self.dotted = {rules.spelt(part[:-1]) for part in parts if part.endswith(".")}
        self.ladders: dict[str, list[Unit]] = defaultdict(list)
        for unit in self.by_key.values():
            if unit.dimension and unit.key not in UNUSUAL:
                self.ladders[unit.dimension].append(unit)

    def _listed(self, key: str) -> tuple[list[str], list[str]]:
        """Return the names and the symbols that the language's rules add to CLDR's."""
        names, _, symbols = self._rules.units.get(key, "").partition(":")
        return [name.replace(JOINER, " ") for name in names.split()], [
            own.replace(JOINER, " ") for own in symbols.split()
        ]

    def _names(self, measure: Measure) -> list[str]:
        if measure.category == "currency":
            names = self._cldr.currency_names(measure.key)
        else:
            name = f"{measure.category}-{measure.key}"
            # A locale with no name for a unit has its symbol there. "Day" and "uur" are both.
            symbols = {
                own for own in self._cldr.unit(name, "short") if len(own) < 3 or not own.islower()
            }
            names = [own for own in self._cldr.unit(name, "long") if own not in symbols]
        return list(dict.fromkeys(map(self._rules.spelt, [*names, *self._listed(measure.key)[0]])))

    def _symbols(self, measure: Measure) -> list[str]:
        if measure.key.isupper():
            found = [measure.key, *self._cldr.currency_symbols(measure.key)]
        elif measure.key in ("fortnight", "decade", "century"):  # "dec" is rather a month
            found = []
        else:
            found = self._cldr.unit(f"{measure.category}-{measure.key}", "short")
        return [*measure.symbols, *found, *self._listed(measure.key)[1]]

    def _add_prefixed(self, symbols: dict[str, list[str]]) -> None:
        """Spell "millivolts" and "mV" from "volts" and "V", as CLDR lists only some of these."""
        own_prefixes = self._rules.unit_prefixes or [*zip(PREFIXES, PREFIX_SYMBOLS)]
        for _, key, (base, *_), *_ in PREFIXED:
            own_bases = [symbol for symbol in symbols[key] if not symbol.isascii()]
            for prefix, symbol, (own_name, own_symbol) in zip(
                PREFIXES, PREFIX_SYMBOLS, own_prefixes
            ):
                symbols[prefix + key] += [symbol + base, *(own_symbol + own for own in own_bases)]
                self.names[prefix + key] += [own_name + name for name in self.names[key]]

    def _set_pounds_apart(self) -> list[str]:
        """Take from the weight the names that the British currency shares, and return them."""
        names = self.names["pound"]
        if set(names).isdisjoint(" ".join(self.names["GBP"]).split()):
            return []
        self.names["pound"] = []
        return names

    def _unit(self, measure: Measure, number: int) -> Unit:
        category, key, symbols, dimension, size = measure
        word = self._word(key, symbols)
        one = self._rules.spelt(self._cldr.singular(f"{category}-{key}"))
        singular = one if one in self.names[key] and one.isalpha() and word.isalpha() else word
        return Unit(key, word, singular, number, dimension, size, category == "currency")

    def _word(self, key: str, symbols: Sequence[str]) -> str:
        """Choose what a unit is read as: a name of one word, any other, a symbol or its key."""
        names = self.names[key]
        for name in names:
            if " " not in name and "-" not in name:
                return name
        if names:
            return names[0].replace(" ", JOINER).replace("-", JOINER)
        is_plain = symbols and symbols[0].islower() and symbols[0].isalpha()
        return symbols[0] if is_plain else key.lower().replace("-", JOINER)

    def relatives(self) -> Iterable[tuple[str, Unit]]:
        """Yield each word that has the sense of a unit, whether or not a number precedes it."""
        international = {symbol for measure in MEASURES for symbol in measure.symbols}
        for spelling, key in self.spellings.items():
            is_short = spelling.isalpha() and len(spelling) <= 2 and spelling not in self.names[key]
            if not is_short or (
                len(spelling) == 2 and (spelling in international or not spelling.isascii())
            ):
                yield spelling, self.by_key[key]
        for key, words in self._rules.rates.items():
            yield from ((word, self.by_key[key]) for word in words.split())
        yield from ((unit.word, unit) for unit in self.by_key.values())


def _by_case(symbols: dict[str, list[str]]) -> tuple[dict[str, str], frozenset[str]]:
    """Return each symbol with its unit's key, and those of them that must keep their case.

    A symbol keeps its case if another unit's differs from it in nothing else, as "mW" and "MW" do.
    """
    alike: dict[str, dict[str, str]] = defaultdict(dict)
    for key, own in symbols.items():
        for symbol in (symbol.rstrip(".") for symbol in own):
            is_letter = len(symbol) == 1 and symbol.isascii() and symbol.isalpha()
            if not is_letter or symbol.lower() in _LETTERS:
                alike[symbol.lower()].setdefault(symbol, key)
    spellings: dict[str, str] = {}
    for lower, keys in alike.items():
        if len(lower) == 1 and lower in keys:
            spellings[lower] = keys[lower]
        elif len(set(keys.values())) > 1 or not WORDLIKE.isdisjoint(keys):
            spellings |= keys
        else:
            spellings[lower] = next(iter(keys.values()))
    return spellings, frozenset(symbol for symbol in spellings if symbol != symbol.lower())
