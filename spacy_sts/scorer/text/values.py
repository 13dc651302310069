"""Reading a value once, however it is spelt: numbers, units, times and dates.

Each reader looks at the atoms from some position on, and returns the position after the last that it
used. Values come out as words in one spelling:

    two hundred dollars, $200.00    200 dollars
    9 p.m., 21:00                   21:00
    the 14th of March, Mar. 14      march 14
"""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ..languages.rules import Rules
from .chunks import BOUNDARY, PREFIX

# Longer runs of digits are codes, and are left as they are.
_NUMERAL = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?(?:e[-+]?\d\d?)?")
_CLOCK = re.compile(r"(\d\d?)[:.]([0-5]\d)(:[0-5]\d)?")
# "Python 3.10" is not 3.1, whereas "2.50" is 2.5.
_VERSION = re.compile(r"[1-9]\d?\.[1-3]0")
_CURRENCIES = frozenset([*"$€£¥₹", *(sign + PREFIX for sign in "$€£¥₹"), "usd", "eur", "gbp"])
_SHORT_MAGNITUDES = {"k": 1e3, "M": 1e6}
_MONEY_MAGNITUDES = {"m": 1e6, "mm": 1e6, "b": 1e9}
_FRACTIONS = {(1, 2), (1, 4), (3, 4), (1, 8), (3, 8), (5, 8), (7, 8)}  # others may well be dates
_GROUP = re.compile(r"\d{3}(?:\.\d{1,20})?")  # of thousands
_PARTICLE_REACH = 5  # words between the two parts of a negation: "ne le lui a donc pas"
_SIGNS = frozenset(["/", "*", ">", "x", "no."])  # what these mean depends on their neighbours


class Reading(NamedTuple):
    """A word, and the atoms that it stands for."""

    word: str
    first: int
    stop: int


class Amount(NamedTuple):
    value: Decimal
    stop: int


def _spelt(value: Decimal) -> str:
    """Write a number with no needless zeros, and with an exponent only if it is extreme."""
    plain = abs(value.adjusted()) <= 20
    return format(value.normalize(), "f" if plain else "e")


def _closes_quotation(mark: str, text: str) -> bool:
    """Whether a text has a quotation that only a mark after a digit can close."""
    marks = '"“”' if mark == '"' else "'‘’"
    opened = re.findall(rf"(?<![\w.,!?])[{marks}](?=\S)", text)
    return len(opened) > len(re.findall(rf"(?<=[^\s\d])[{marks}](?!\w)", text))


class ValueReader:
    """units: each abbreviation and name of a unit, with the name that it is read as."""

    def __init__(self, rules: Rules, units: Mapping[str, str]) -> None:
        self._rules, self._units = rules, units
        self._role = rules.connectives.get
        self._month_names = {n: name for name, n in reversed(list(rules.months.items()))}
        self._ordinal_names = {n: name for name, n in rules.ordinals.items()}
        endings = "|".join(rules.ordinal_endings) or "(?!)"
        self._ordinal = re.compile(rf"(\d{{1,4}})(?:{endings})")
        cased = [unit for unit in units if unit != unit.lower()]
        self.starters = {*rules.numbers, *rules.magnitudes, *rules.months, *cased, "M"}
        self.starters |= {*_CURRENCIES, *_SIGNS, "'", '"', BOUNDARY, *rules.negation_particles}
        self._longest_number = max((len(name.split()) for name in rules.numbers), default=1)
        self.starters |= {word for word, role in rules.connectives.items() if role == "minus"}

    def starts_value(self, atom: str) -> bool:
        """Whether `read` must be called at this atom. Any other stands for itself."""
        return atom in self.starters or atom.lstrip("-")[:1].isdigit()

    def read(self, atoms: Sequence[str], i: int, text: str) -> tuple[int, int, list[Reading]]:
        """Read the value at atom i. Returns the range of atoms that it takes up, and its words.

        atoms: those of `text`, and then some empty strings, so that a reader may look ahead.
        The range may begin a little before i, as in "a million".
        """
        found = self._date(atoms, i) or self._time(atoms, i) or self._quantity(atoms, i, text)
        if found:
            return min(r.first for r in found), max(r.stop for r in found), found
        word = self._lone_word(atoms, i, text)
        return i, i + 1, [Reading(word, i, i + 1)] if word else []

    def _lone_word(self, atoms: Sequence[str], i: int, text: str) -> str:
        """Return what an atom means outside a value: an empty string if it is punctuation."""
        atom = atoms[i]
        if atom in _SIGNS:
            return self._sign(atom, atoms[i - 1], atoms[i + 1], text)
        if atom in ("'", '"', BOUNDARY):
            return ""
        if atom in self._rules.negation_particles:
            following = set(atoms[i + 1 : i + 1 + _PARTICLE_REACH]) - {atom}
            return atom if following.isdisjoint(self._rules.negation) else ""
        if (rank := self._ordinal.fullmatch(atom)) and int(rank[1]) in self._ordinal_names:
            return self._ordinal_names[int(rank[1])]
        return atom.removesuffix(PREFIX).lower() if atom in self.starters else atom

    def _sign(self, sign: str, before: str, after: str, text: str) -> str:
        if sign == "no.":
            return "number" if after[:1].isdigit() else "no"
        if sign == "x":
            return "*" if before[-1:].isdigit() and after[:1].isdigit() else "x"
        if sign == "/":
            are_operands = all(len(a) == 1 or a[-1:].isdigit() for a in (before, after))
            return "/" if are_operands else ""
        # At the start of a line, * is a bullet and > quotes a mail.
        return "" if re.search(rf"(?m)^[ \t]*\{sign}[ >]*[^\W\d]", text) else sign

    def _day(self, atoms: Sequence[str], i: int) -> Amount | None:
        """Read a day of the month: 14, 14th, fourteenth or twenty-first."""
        ordinals, atom = self._rules.ordinals, atoms[i]
        if self._rules.numbers.get(atom) in (20, 30) and ordinals.get(atoms[i + 1], 10) < 10:
            day, stop = self._rules.numbers[atom] + ordinals[atoms[i + 1]], i + 2
        elif rank := self._ordinal.fullmatch(atom):
            day, stop = int(rank[1]), i + 1
        else:
            day, stop = (
                int(atom) if atom.isdigit() and len(atom) < 3 else ordinals.get(atom, 0),
                i + 1,
            )
        return Amount(Decimal(int(day)), stop) if 1 <= day <= 31 else None

    def _date(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read a month with its day, or before its year. The year is then read as any number."""
        months = self._rules.months
        if atoms[i] in months:
            month = Reading(self._month_names[months[atoms[i]]], i, i + 1)
            start = i + 1 + (self._role(atoms[i + 1]) == "the")
            # "You may first ask" has no date.
            in_words = atoms[start] in self._rules.ordinals and len(atoms[i]) <= 3
            if not in_words and (day := self._day(atoms, start)):
                return [month, Reading(str(day.value), i + 1, day.stop)]
            return [month] if atoms[i + 1].isdigit() else None
        if not (atoms[i + 1] in months or atoms[i + 2] in months or atoms[i + 3] in months):
            return None
        if not (day := self._day(atoms, i)):
            return None
        has_point = self._rules.day_first and atoms[day.stop] == BOUNDARY  # "14. März"
        at = day.stop + (has_point or self._role(atoms[day.stop]) == "of")
        if atoms[at] not in months:
            return None
        first = i - (self._role(atoms[i - 1]) == "the")
        month = Reading(self._month_names[months[atoms[at]]], at, at + 1)
        return [month, Reading(str(day.value), first, day.stop)]

    def _time(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read a time of day on the 24-hour clock. One with no "pm" is taken as it stands."""
        atom, half = atoms[i], self._role(atoms[i + 1])
        has_half = half in ("am", "pm", "o'clock")
        if not has_half and ":" not in atom:
            return None
        if clock := _CLOCK.fullmatch(atom):
            hour, rest = int(clock[1]), f"{clock[2]}{clock[3] or ''}".removesuffix(":00")
        elif atom in self._rules.numbers or (atom.isdigit() and len(atom) <= 2):
            hour, rest = int(self._rules.numbers.get(atom, atom)), "00"
        else:
            return None
        if half in ("am", "pm") and hour <= 12:
            hour = hour % 12 + 12 * (half == "pm")
        return [Reading(f"{hour:02}:{rest}", i, i + 1 + has_half)] if hour <= 24 else None

    def _quantity(self, atoms: Sequence[str], i: int, text: str) -> list[Reading] | None:
        """Read a number with its sign, and the currency before it or the unit after it."""
        first, currency = i, None
        is_negative = self._role(atoms[i]) == "minus" and not self._is_number(atoms[i - 1])
        i += is_negative
        if atoms[i] in _CURRENCIES:
            currency, i = i, i + 1
        if ordinal := self._compound_ordinal(atoms, i):
            return [Reading(ordinal, i, i + 2)] if i == first else None
        if atoms[i] in self._rules.magnitudes and self._role(atoms[i - 1]) == "a":
            is_half = self._role(atoms[i - 2]) == "half"
            amount = self._multiplied(atoms, Amount(Decimal("0.5" if is_half else 1), i), False)
            first = i - 1 - is_half
        elif self._rules.bare_magnitudes and self._rules.magnitudes.get(atoms[i]) in (100, 1000):
            amount = self._multiplied(atoms, Amount(Decimal(1), i), False)
        elif found := self._digits(atoms, i) or self._small_number(atoms, i):
            amount = self._multiplied(atoms, found, currency is not None)
        else:
            return None
        if currency is not None:
            sign = atoms[currency].removesuffix(PREFIX)
            units = [Reading(self._units.get(sign, sign), currency, currency + 1)]
        else:
            units = self._unit(atoms, amount.stop, text)
        number = _spelt(-amount.value if is_negative else amount.value)
        if amount.stop == i + 1 and not units and not is_negative and self._is_label(atoms[i]):
            number = atoms[i]
        start = i if currency is not None and not is_negative else first
        return [Reading(number, start, amount.stop), *units]

    def _is_number(self, atom: str) -> bool:
        return atom[-1:].isdigit() or atom in self._rules.numbers

    @staticmethod
    def _is_label(numeral: str) -> bool:
        """Whether its zeros matter, as in the postcode 00501 and the version 3.10."""
        is_padded = numeral.isdigit() and numeral[0] == "0" and len(numeral) > 2
        return is_padded or _VERSION.fullmatch(numeral) is not None

    def _compound_ordinal(self, atoms: Sequence[str], i: int) -> str | None:
        """Read "twenty-first" as "21st". "Thirty second" is more often a length of time."""
        tens, rank = (
            self._rules.numbers.get(atoms[i], 0),
            self._rules.ordinals.get(atoms[i + 1], 10),
        )
        if tens < 20 or rank >= 10 or (atoms[i + 1] in self._units and tens != 20):
            return None
        endings = self._rules.ordinal_endings
        return f"{int(tens + rank)}{endings[min(int(rank), len(endings)) - 1]}" if endings else None

    def _digits(self, atoms: Sequence[str], i: int) -> Amount | None:
        """Read a numeral, with a fraction, a power of ten or groups of zeros after it."""
        if not _NUMERAL.fullmatch(atoms[i]):
            return None
        if atoms[i + 1] == "/":
            return self._fraction(atoms, i) or Amount(Decimal(atoms[i]), i + 1)
        if power := self._power(atoms, i):
            return power
        value, stop = Decimal(atoms[i]), i + 1
        if atoms[stop] in ("*", "x") and (power := self._power(atoms, stop + 1)):
            return Amount(value * power.value, power.stop)
        if atoms[stop + 1] == "/" and (fraction := self._fraction(atoms, stop)):
            return Amount(value + fraction.value.copy_sign(value), fraction.stop)
        while stop < i + 5 and self._is_group(atoms, i, stop):
            value, stop = value * 1000 + Decimal(atoms[stop]).copy_sign(value), stop + 1
        return Amount(value, stop)

    def _is_group(self, atoms: Sequence[str], first: int, i: int) -> bool:
        """Whether atom i is three more digits of the numeral that begins at `first`."""
        if atoms[i] == "000" or not self._rules.spaced_thousands:
            return atoms[i] == "000"
        is_open = re.fullmatch(r"-?[1-9]\d{0,2}", atoms[first]) and "." not in atoms[i - 1]
        return bool(is_open and _GROUP.fullmatch(atoms[i]))

    @staticmethod
    def _fraction(atoms: Sequence[str], i: int) -> Amount | None:
        top, bottom = atoms[i].removeprefix("-"), atoms[i + 2]
        is_simple = len(top) == len(bottom) == 1 and (top + bottom).isdigit()
        if (
            not is_simple
            or (int(top), int(bottom)) not in _FRACTIONS
            or "/" in (atoms[i - 1], atoms[i + 3])
        ):
            return None
        return Amount(Decimal(atoms[i]) / Decimal(bottom), i + 3)

    @staticmethod
    def _power(atoms: Sequence[str], i: int) -> Amount | None:
        if atoms[i] == "10" and atoms[i + 1] == "^" and re.fullmatch(r"-?\d\d?", atoms[i + 2]):
            return Amount(Decimal(1).scaleb(int(atoms[i + 2])), i + 3)
        return None

    def _number_word(self, atoms: Sequence[str], i: int) -> tuple[int, int]:
        """Return the value and the end of the longest listed number at i, or 0 and i."""
        for stop in range(i + self._longest_number, i, -1):
            if (name := " ".join(atoms[i:stop])) in self._rules.numbers:
                return int(self._rules.numbers[name]), stop
        return 0, i

    def _small_number(self, atoms: Sequence[str], i: int) -> Amount | None:
        """Read number words that add up, such as "twenty five", and "point five" after them."""
        numbers = self._rules.numbers
        if atoms[i] not in numbers:
            return None
        value, stop = self._number_word(atoms, i)
        # Each word fills the zeros of the one before it.
        place = 100 if value % 100 == 0 else 10 if value % 10 == 0 else 1
        while value >= 20 and 0 < (more := self._number_word(atoms, stop))[0] < place:
            value, stop = value + more[0], more[1]
            place = 10 if value % 10 == 0 and value % 100 >= 20 else 1
        decimals = ""
        while self._role(atoms[stop]) == "point" and len(decimals) < 4:
            digit = numbers.get(atoms[stop + 1 + len(decimals)], 10)
            if digit >= 10:
                break
            decimals += str(int(digit))
        return Amount(Decimal(f"{value}.{decimals}"), stop + len(decimals) + bool(decimals))

    def _multiplied(self, atoms: Sequence[str], amount: Amount, is_money: bool) -> Amount:
        """Go on through magnitudes: "two" "hundred and five thousand"."""
        magnitudes = self._rules.magnitudes
        current, stop = amount
        if [self._role(atom) for atom in atoms[stop : stop + 3]] == ["and", "a", "half"]:
            current, stop = current + Decimal("0.5"), stop + 3
        short = _SHORT_MAGNITUDES.get(atoms[stop]) or (
            is_money and _MONEY_MAGNITUDES.get(atoms[stop])
        )
        if short:
            return Amount(current * int(short), stop + 1)
        total, largest = Decimal(0), float("inf")
        while atoms[stop] in magnitudes and magnitudes[atoms[stop]] < largest and current < 10**6:
            factor, stop = int(magnitudes[atoms[stop]]), stop + 1
            current *= factor
            if factor >= 1000:
                total, current, largest = total + current, Decimal(0), factor
            rest = self._small_number(atoms, stop + (self._role(atoms[stop]) == "and"))
            # In "one hundred and two hundred", a second number begins.
            if rest and rest.value < factor and magnitudes.get(atoms[rest.stop]) != factor:
                current, stop = current + rest.value, rest.stop
            elif current == 0:
                break
        return Amount(total + current, stop)

    def _unit(self, atoms: Sequence[str], i: int, text: str) -> list[Reading]:
        """Read the unit after a number, and what it is divided by, as in mg/kg."""
        units = []
        atom = atoms[i]
        if atom in self._units and not (atom in ("'", '"') and _closes_quotation(atom, text)):
            units.append(Reading(self._units[atom], i, i + 1))
            i += 1
        if units and (phrase := self._rules.phrases.get(f"{units[0].word} {atoms[i]}")):
            units.append(Reading(phrase.split()[-1], i, i + 1))  # the C of "20 °C"
        elif units and atoms[i] == "/" and atoms[i + 1] in self._units:
            per = next((w for w, role in self._rules.connectives.items() if role == "per"), "/")
            units += [Reading(per, i, i + 1), Reading(self._units[atoms[i + 1]], i + 1, i + 2)]
        return units
