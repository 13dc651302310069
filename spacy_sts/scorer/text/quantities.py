"""Reading a number together with its sign, its currency or its unit.

A value whose unit has an exact size is converted to the unit in which it is shortest to write, so
that all of its spellings are read as the same words:

    1000 g, 1 kg                     1 kilogram
    a fortnight, 14 days             2 weeks
    ($1,500.00), minus 1500 USD      -1500 dollars
"""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..languages.measures import LEAST
from ..languages.notation import Notation
from ..languages.rules import Rules
from ..languages.units import EITHER_POUND, Unit
from .accents import unaccented
from .atoms import BOUNDARY, CLOSE, DOUBT, MINUS, OPEN, PREFIX
from .numbers import HALF, Amount, NumberReader, spelt
from .phrases import Phrases, Reading

# "Python 3.10" is not 3.1, whereas "2.50" is 2.5. Nor is the postcode 00501 the number 501.
_LABEL = re.compile(r"[1-9]\d?\.[1-3]0|0\d{2,}|0\d\.\d+")
_DECADE = re.compile(r"(?:1\d|20)\d0")
_YEAR = re.compile(r"(?:19|20)\d\d")
_WITH_CENTS = re.compile(r"\d{3,}\.\d\d")
_TEMPERATURES = ("celsius", "fahrenheit")
# The units that an article counts, as in "a week". "A second" and "a foot" are mostly no values.
_COUNTED = "minute hour week fortnight month year kilogram liter kilometer mile".split()
_CENT = Decimal("0.01")
_LONGEST_LIST = 3  # of numbers that share one unit: "20 x 30 x 100 cm"
_CUE_REACH = 4  # words before a number that may tell what its "pounds" are


class Measured(NamedTuple):
    """A unit, and the range of its atoms."""

    unit: Unit
    first: int
    stop: int


@lru_cache(maxsize=2)
def _has_open_quotation(mark: str, text: str) -> bool:
    """Whether a text has a quotation that only a mark after a digit can close."""
    marks = '"“”' if mark == '"' else "'‘’"
    opened = re.findall(rf"(?<![\w.,!?])[{marks}](?=\S)", text)
    return len(opened) > len(re.findall(rf"(?<=[^\s\d])[{marks}](?!\w)", text))


class QuantityReader:
    """split: gives the atoms of a spelling."""

    def __init__(
        self,
        rules: Rules,
        notation: Notation,
        numbers: NumberReader,
        split: Callable[[str], Sequence[str]],
    ) -> None:
        self._rules, self._notation, self._numbers, self._split = rules, notation, numbers, split
        self._small, self._units = rules.connectives, notation.units.by_key
        names = notation.units.names
        self._currencies = {
            spelling + mark: self._units[key]
            for spelling, key in notation.units.spellings.items()
            if key.isupper() and spelling not in names[key]
            for mark in ("", PREFIX)
        }
        self._currency_words = {unit.word for unit in self._units.values() if unit.is_currency}
        self._counted = (
            {name for key in _COUNTED for name in names[key]} if self._small.half else set()
        )
        self.starters = {*self._currencies, *self._counted, *self._small.minus, MINUS, OPEN}
        self._converted = lru_cache(4096)(self._convert)

    @cached_property
    def spellings(self) -> Phrases[Unit]:
        """Those of the units, also as they are typed without accents."""
        listed = [(own, self._units[key]) for own, key in self._notation.units.spellings.items()]
        plain = [(unaccented(own), unit) for own, unit in listed if not own.isascii()]
        return Phrases([*listed, *(pair for pair in plain if pair[0].isascii())], self._split)

    def read(self, atoms: list[str], i: int, text: str) -> list[Reading] | None:
        """Read the quantity at atom i. It may begin a little earlier, as in "a million"."""
        atom = atoms[i]
        if atom == OPEN:
            return self._in_brackets(atoms, i, text)
        if atom in self._currencies and atoms[i + 1] == OPEN:
            return self._before_brackets(atoms, i, text)
        if atom == MINUS or (atom in self._small.minus and not self._is_value(atoms[i - 1])):
            return _negated(self._signless(atoms, i + 1, text), i)
        if atom in self._counted or atom in self._notation.magnitudes:
            return self._after_article(atoms, i, text) or self._signless(atoms, i, text)
        return self._signless(atoms, i, text)

    def _is_value(self, atom: str) -> bool:
        """Whether an atom may end a quantity."""
        notation = self._notation
        is_unit = atom in notation.units.spellings and atom not in notation.small_words
        is_magnitude = atom in notation.magnitudes or atom in notation.short_magnitudes
        return is_unit or is_magnitude or self._numbers.is_number(atom)

    def _in_brackets(self, atoms: list[str], i: int, text: str) -> list[Reading] | None:
        """Read the brackets of accounting as a minus, unlike those of "€460 ($500)"."""
        if self._is_value(atoms[i - 1]) or not (found := self._signless(atoms, i + 1, text)):
            return None
        stop = max(reading.stop for reading in found)
        if atoms[stop] != CLOSE or self._numbers.is_number(atoms[stop + 1]):
            return None
        is_money = found[-1].word in self._currency_words
        # A bare number in brackets is mostly a year, a count or an item of a list.
        is_stated = atoms[i - 1] in self._small.is_ and (len(found) > 1 or len(found[0].word) > 1)
        is_figure = len(found) == 1 and _WITH_CENTS.fullmatch(atoms[i + 1])
        if not (is_money or is_stated or is_figure) or not (negated := _negated(found, i)):
            return None
        return [*negated[:-1], negated[-1]._replace(stop=stop + 1)]

    def _before_brackets(self, atoms: list[str], i: int, text: str) -> list[Reading] | None:
        """Read "$(500)", whose currency is atom i."""
        amount = self._number(atoms, i + 2, text, is_money=True)
        if amount is None or atoms[amount.stop] != CLOSE:
            return None
        number = Reading(spelt(-amount.value), i + 1, amount.stop + 1)
        return [number, Reading(self._currencies[atoms[i]].word, i, i + 1)]

    def _after_article(self, atoms: list[str], i: int, text: str) -> list[Reading] | None:
        """Read "a million", "a week" and "half an hour", whose last word is atom i."""
        small = self._small
        before = atoms[i - 2], atoms[i - 1]
        if before[1] in small.half:
            value, first = HALF, i - 1 - (before[0] in small.a)
        elif before[1] in small.a:
            value, first = (HALF, i - 2) if before[0] in small.half else (Decimal(1), i - 1)
        else:
            return None
        # In "three meals a day", the article means "per".
        may_be_rate = atoms[i] in self._counted and value == 1 and before[1] in small.per
        if may_be_rate and before[0] not in small.counting and atoms[i + 1] not in small.counting:
            return None
        amount = self._numbers.multiplied(atoms, Amount(value, i), is_money=False)
        return self._with_unit(atoms, first, amount, text)

    def _signless(self, atoms: list[str], i: int, text: str) -> list[Reading] | None:
        """Read a number with the currency before it or the unit after it."""
        currency = self._currencies.get(atoms[i])
        start = i + (currency is not None)
        amount = self._number(atoms, start, text, is_money=currency is not None)
        if amount is None:
            return self._doubtful(atoms, i, start, text) if atoms[start].endswith(DOUBT) else None
        if currency is None:
            return self._with_unit(atoms, start, amount, text)
        # "$5 CAD" names its dollar after the number, and "$5 dollars" names it twice.
        again = self._unit(atoms, amount.stop, text)
        is_named = (
            again and again.unit.is_currency and not self._numbers.is_number(atoms[again.stop])
        )
        if again and is_named and (again.unit == currency or atoms[i][0] == "$"):
            return self._words(atoms, [Reading("", i, amount.stop)], [amount.value], again, text)
        number = Reading(spelt(amount.value), start, amount.stop)
        return [number, Reading(currency.word, i, start), *self._rate(atoms, amount.stop)]

    def _number(self, atoms: list[str], i: int, text: str, is_money: bool = False) -> Amount | None:
        if atoms[i].endswith(DOUBT):
            atoms[i] = self._settled(atoms, i, text, is_money)
        return self._numbers.read(atoms, i, is_money)

    def _settled(self, atoms: list[str], i: int, text: str, is_money: bool) -> str:
        """Return a numeral such as "1,125" without its doubt, if what it counts shows its value."""
        cldr = self._notation.cldr
        whole, mark, rest = re.split("([.,])", atoms[i].removesuffix(DOUBT))
        found = self._unit(atoms, i + 1, text)
        is_money = is_money or (found is not None and found.unit.is_currency)
        if len(rest) != 3:  # "12,50 €" in English
            return f"{whole}.{rest}" if is_money else atoms[i]
        if mark == cldr.group_marks[0]:  # but some regions write "1.125 mg" for a little over one
            is_dose = found is not None and found.unit.dimension in ("mass", "volume")
            return atoms[i] if is_dose else whole + rest
        if mark != cldr.decimal_mark or mark in cldr.group_marks:
            # Nobody writes these with three decimals: "12.500 €", "10.000 people".
            is_round = rest.endswith("0") if is_money else rest == "000" and found is None
            return whole + rest if is_round and abs(int(whole)) >= 10 else atoms[i]
        is_scaled = self._numbers.multiplied(atoms, Amount(Decimal(1), i + 1), is_money).value > 1
        return (
            f"{whole}.{rest}" if is_scaled or not is_money else atoms[i]
        )  # a price has two decimals

    def _doubtful(self, atoms: list[str], first: int, i: int, text: str) -> list[Reading]:
        """Return the words of a numeral that keeps its doubt, and so equals neither of its values."""
        number = Reading(atoms[i], i, i + 1)
        if first < i:
            return [number, Reading(self._currencies[atoms[first]].word, first, i)]
        if found := self._unit(atoms, i + 1, text):
            return [number, *self._name(found), *self._rate(atoms, found.stop)]
        parts = atoms[i].removesuffix(DOUBT).split(",")
        is_list = len(parts) == 2 and len(parts[1]) != 3  # "items 1,2" in English
        return [number._replace(word=part) for part in parts] if is_list else [number]

    def _with_unit(self, atoms: list[str], first: int, amount: Amount, text: str) -> list[Reading]:
        """Return the words of an amount that begins at `first`, and of any unit after it."""
        if self._is_year(atoms, first, amount.stop):
            return [Reading(atoms[first], first, amount.stop + 1)]
        places, values = [Reading("", first, amount.stop)], [amount.value]
        if found := self._unit(atoms, amount.stop, text):
            return self._words(atoms, places, values, found, text)
        if shared := self._sharing_a_unit(atoms, places, values, text):
            return shared
        is_label = amount.stop == first + 1 and _LABEL.fullmatch(atoms[first])
        return [Reading(atoms[first] if is_label else spelt(amount.value), first, amount.stop)]

    def _is_year(self, atoms: list[str], first: int, stop: int) -> bool:
        """Whether a year has the word for it after it, as in Polish and Russian."""
        if atoms[stop] not in self._small.year or not _YEAR.fullmatch(atoms[first]):
            return False
        may_be_grams = self._notation.units.spellings.get(atoms[stop]) == "gram"
        is_round = atoms[first].endswith(("00", "50"))
        return not (may_be_grams and is_round) or atoms[first - 1] in self._rules.prepositions

    def _sharing_a_unit(
        self, atoms: list[str], places: list[Reading], values: list[Decimal], text: str
    ) -> list[Reading] | None:
        """Read on through a range such as "7 to 14 days", whose numbers must be converted together."""
        while len(values) < _LONGEST_LIST:
            stop = places[-1].stop
            is_joined = atoms[stop] in self._small.range_ or atoms[stop] in ("x", "*")
            start = stop + is_joined
            if not self._numbers.is_number(atoms[start]):
                return None
            amount = self._number(atoms, start, text)
            if amount is None or not (is_joined or amount.value > values[-1]):
                return None
            if is_joined:
                places = [*places, Reading("*" if atoms[stop] == "x" else atoms[stop], stop, start)]
            places, values = [*places, Reading("", start, amount.stop)], [*values, amount.value]
            found = self._unit(atoms, amount.stop, text)
            if found and not self._is_year(atoms, start, amount.stop):
                return (
                    self._words(atoms, places, values, found, text)
                    if found.unit.dimension
                    else None
                )
        return None

    def _words(
        self,
        atoms: list[str],
        places: list[Reading],
        values: list[Decimal],
        found: Measured,
        text: str,
    ) -> list[Reading]:
        """Convert values and return their words. places: has an empty word for each value."""
        if len(values) == 1:
            value, found = self._with_smaller_units(atoms, values[0], found, text)
            values = [value]
        key, is_rate, per = found.unit.key.partition("-per-")
        if is_rate and key in self._units and per in self._units:  # "mph"
            found, rate = found._replace(unit=self._units[key]), self._per(per, *found[1:])
        else:
            rate = self._rate(atoms, found.stop)
        numerals, unit = self._converted(tuple(values), found.unit)
        spelling = iter(numerals)
        numbers = [place._replace(word=place.word or next(spelling)) for place in places]
        if numerals[-1] == "1":
            unit = unit._replace(word=unit.singular)
        return [*numbers, *self._name(found._replace(unit=unit)), *rate]

    def _with_smaller_units(
        self, atoms: list[str], value: Decimal, found: Measured, text: str
    ) -> tuple[Decimal, Measured]:
        """Add what follows a unit in "1 hour 30 minutes" or "an hour and a half"."""
        unit, first, stop = found
        if (end := self._numbers.after_half(atoms, stop)) > stop:
            return value + HALF, Measured(unit, first, end)
        while unit.dimension or unit.is_currency:
            start = stop + (atoms[stop] in self._small.plus)
            more = self._numbers.is_number(atoms[start]) and self._numbers.read(atoms, start)
            if not more or not (smaller := self._unit(atoms, more.stop, text, is_expected=True)):
                break
            if unit.is_currency and smaller.unit.key == "cent" != unit.key and more.value < 100:
                return value + more.value * _CENT, Measured(unit, first, smaller.stop)
            is_smaller = smaller.unit.dimension == unit.dimension and smaller.unit.size < unit.size
            if not is_smaller or not 0 <= more.value * smaller.unit.size < unit.size:
                break
            value = value * unit.size / smaller.unit.size + more.value.copy_sign(value)
            unit, stop = smaller.unit, smaller.stop
        return value, Measured(unit, first, stop)

    def _convert(self, values: tuple[Decimal, ...], unit: Unit) -> tuple[list[str], Unit]:
        """Return the numerals of values in the unit of their dimension that makes them shortest."""

        def numerals(other: Unit) -> list[str]:
            return [spelt(value * unit.size / other.size) for value in values]

        def length(other: Unit) -> tuple[bool, int, bool, Decimal]:
            own = numerals(other)
            has_exponent = any("e" in numeral for numeral in own)
            is_too_small = abs(values[-1]) * unit.size < LEAST.get(other.key, 0) * other.size
            return (
                has_exponent or is_too_small,
                sum(map(len, own)),
                own[0].lstrip("-").startswith("0."),
                -other.size,
            )

        if not unit.dimension or not any(values):
            return list(map(spelt, values)), unit
        best = min(self._notation.units.ladders[unit.dimension], key=length)
        return numerals(best), best

    def _unit(
        self, atoms: list[str], i: int, text: str, is_expected: bool = False
    ) -> Measured | None:
        """Read the unit at atom i, which follows a number."""
        notation, atom = self._notation, atoms[i]
        if atom in self._small.of and self._is_magnitude(atoms[i - 1]):  # "2 millones de euros"
            found = self.spellings.at(atoms, i + 1)
            return found and Measured(found[0], i, found[1])
        if not (found := self.spellings.at(atoms, i)):
            return None
        unit, stop = found
        if stop == i + 1 and atom in notation.small_words:
            # "5 in" is a length only where no sentence can go on.
            is_unit = is_expected or atoms[stop] in ("", BOUNDARY, CLOSE, "x", "*", "/")
            return Measured(unit, i, stop) if is_unit else None
        if atom in ("'", '"') and _has_open_quotation(atom, text):
            return None
        if atom == "s" and (
            _DECADE.fullmatch(atoms[i - 1]) or atoms[i - 2] in self._rules.determiner
        ):
            return None  # "the 1980s", "in her 60s"
        if unit.key == EITHER_POUND:
            unit = self._pound(atoms, i)
        return Measured(unit, i, stop)

    def _is_magnitude(self, atom: str) -> bool:
        return atom in self._notation.magnitudes or atom in self._notation.short_magnitudes

    def _pound(self, atoms: list[str], i: int) -> Unit:
        """Tell the weight from the currency by the nearest word that shows it."""
        for k in (i + 1, *range(i - 2, max(i - 2 - _CUE_REACH, -1), -1)):
            if atoms[k] in self._small.weighing:
                return self._units["pound"]
            if atoms[k] in self._small.paying:
                return self._units["GBP"]
        return self._units[EITHER_POUND]

    def _name(self, found: Measured) -> list[Reading]:
        """Return the words of a unit. "20 °C" has two, so that it is like "20 degrees"."""
        unit, first, stop = found
        words = (
            [self._units["degree"].word, unit.word] if unit.key in _TEMPERATURES else [unit.word]
        )
        return [Reading(word, first, stop) for word in words]

    def _rate(self, atoms: list[str], i: int) -> list[Reading]:
        """Read what a unit is divided by, as in "mg/kg" and "$5 a month"."""
        is_rate = atoms[i] == "/" or atoms[i] in self._small.per
        found = self.spellings.at(atoms, i + 1) if is_rate else None
        if found is None or atoms[i + 1] in self._notation.small_words or found[0].is_currency:
            return []
        return self._per("pound" if found[0].key == EITHER_POUND else found[0].key, i, found[1])

    def _per(self, key: str, first: int, stop: int) -> list[Reading]:
        word = next(iter(self._small.per), "/")
        last = min(first + 1, stop - 1)
        return [Reading(word, first, first + 1), Reading(self._units[key].singular, last, stop)]


def _negated(readings: list[Reading] | None, first: int) -> list[Reading] | None:
    """Return a quantity with a minus that stands at `first`. None if it has a sign already."""
    if not readings or readings[0].word.startswith("-"):
        return None
    word, _, stop = readings[0]
    return [Reading(f"-{word}", first, stop), *readings[1:]]
