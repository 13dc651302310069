"""Reading a number from atoms: digits, fractions, powers of ten, number words and magnitudes.

Each reader looks at the atoms from some position on, and returns an `Amount` or None.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ..languages.notation import Notation
from ..languages.rules import Rules
from .atoms import CLOSE, DOUBT, OPEN

# Longer runs of digits are codes, and are left as they are.
_NUMERAL = re.compile(r"-?(?=[\d.,]{1,21}(?![\d.,]))\d+(?:[.,]\d+)?(?:e[-+]?\d\d?)?")
_FIRST_GROUP = re.compile(r"-?[1-9]\d{0,2}")
_GROUP = re.compile(r"\d{3}(?:[.,]\d{1,9}|[.,]\d{3}\?)?")  # of thousands
_MONEY_MAGNITUDES = {"m": 10**6, "mm": 10**6, "b": 10**9}
_FRACTIONS = {(1, 2), (1, 4), (3, 4), (1, 8), (3, 8), (5, 8), (7, 8)}  # others may well be dates
HALF = Decimal("0.5")


class Amount(NamedTuple):
    """A number, and the position after its last atom."""

    value: Decimal
    stop: int


def spelt(value: Decimal) -> str:
    """Write a number with no needless zeros, and with an exponent only if it is extreme."""
    plain = abs(value.adjusted()) <= 20
    return format(value.normalize(), "f" if plain else "e")


class NumberReader:
    """Reads the numbers of one language."""

    def __init__(self, rules: Rules, notation: Notation) -> None:
        self._rules, self._notation, self._small = rules, notation, rules.connectives
        self._longest = max((name.count(" ") + 1 for name in rules.numbers), default=1)
        self._groups_with_spaces = notation.cldr.decimal_mark == ","

    def is_number(self, atom: str) -> bool:
        """Whether an atom is a numeral or a number word."""
        return atom.removesuffix(DOUBT)[-1:].isdigit() or atom in self._rules.numbers

    def read(self, atoms: Sequence[str], i: int, is_money: bool = False) -> Amount | None:
        """Read a whole number, from "two" to "2.5 million"."""
        if self._rules.bare_magnitudes and self._notation.magnitudes.get(atoms[i]) in (100, 1000):
            return self.multiplied(atoms, Amount(Decimal(1), i), is_money)
        found = self._digits(atoms, i) or self._words(atoms, i)
        if found is None:
            return None
        amount = self.multiplied(atoms, found, is_money)
        # Contracts repeat a number in brackets: "thirty (30) days".
        if atoms[amount.stop] == OPEN and atoms[i].isalpha():
            again = self._digits(atoms, amount.stop + 1)
            if again and again.value == amount.value and atoms[again.stop] == CLOSE:
                return Amount(amount.value, again.stop + 1)
        return amount

    def _digits(self, atoms: Sequence[str], i: int) -> Amount | None:
        """Read a numeral, with a fraction, a power of ten or groups of thousands after it."""
        if not _NUMERAL.fullmatch(atoms[i]):
            return None
        if atoms[i + 1] == "/":
            return fraction(atoms, i) or Amount(_value(atoms[i]), i + 1)
        if power := _power(atoms, i):
            return power
        value, stop = _value(atoms[i]), i + 1
        if atoms[stop] in ("*", "x") and (power := _power(atoms, stop + 1)):
            return Amount(value * power.value, power.stop)
        if atoms[stop + 1] == "/" and (part := fraction(atoms, stop)):
            return Amount(value + part.value.copy_sign(value), part.stop)
        while stop < i + 5 and self._is_group(atoms, i, stop):
            group = _value(atoms[stop].removesuffix(DOUBT))
            value, stop = value * 1000 + group.copy_sign(value), stop + 1
        return Amount(value, stop)

    def _is_group(self, atoms: Sequence[str], first: int, i: int) -> bool:
        """Whether atom i is three more digits of the numeral that begins at `first`."""
        if atoms[i] == "000" or not self._groups_with_spaces:
            return atoms[i] == "000"
        is_open = atoms[i - 1].lstrip("-").isdigit() and _FIRST_GROUP.fullmatch(atoms[first])
        return bool(is_open and _GROUP.fullmatch(atoms[i]))

    def _listed(self, atoms: Sequence[str], i: int) -> tuple[int, int]:
        """Return the value and the end of the longest listed number at i, or 0 and i."""
        for stop in range(i + self._longest, i, -1):
            if (name := " ".join(atoms[i:stop])) in self._rules.numbers:
                return int(self._rules.numbers[name]), stop
        return 0, i

    def _words(self, atoms: Sequence[str], i: int) -> Amount | None:
        """Read number words that add up, such as "twenty five", and "point five" after them."""
        numbers = self._rules.numbers
        if atoms[i] not in numbers:
            return None
        value, stop = self._listed(atoms, i)
        # Each word fills the zeros of the one before it.
        place = 100 if value % 100 == 0 else 10 if value % 10 == 0 else 1
        while value >= 20 and 0 < (more := self._listed(atoms, stop))[0] < place:
            value, stop = value + more[0], more[1]
            place = 10 if value % 10 == 0 and value % 100 >= 20 else 1
        decimals = ""
        while atoms[stop] in self._small.point and len(decimals) < 4:
            digit = numbers.get(atoms[stop + 1 + len(decimals)], 10)
            if digit >= 10:
                break
            decimals += str(int(digit))
        return Amount(Decimal(f"{value}.{decimals}"), stop + len(decimals) + bool(decimals))

    def after_half(self, atoms: Sequence[str], i: int) -> int:
        """Return the position after "and a half" at i, or i if it does not stand there."""
        small = self._small
        if atoms[i] not in small.plus:
            return i
        half = i + 1 + (atoms[i + 1] in small.a)
        return half + 1 if atoms[half] in small.half else i

    def multiplied(self, atoms: Sequence[str], amount: Amount, is_money: bool) -> Amount:
        """Go on through magnitudes: "two" "hundred and five thousand"."""
        magnitudes = self._notation.magnitudes
        current, stop = amount
        if (end := self.after_half(atoms, stop)) > stop:
            current, stop = current + HALF, end
        if factor := self._short_magnitude(atoms, stop, is_money):
            return Amount(current * int(factor), stop + 1)
        total, last = Decimal(0), 0
        while atoms[stop] in magnitudes and current < 10**6:
            factor = int(magnitudes[atoms[stop]])
            if last and factor >= last:
                if factor == last or last > 10**5:
                    break
                total, current = Decimal(0), total + current  # "tres mil millones", "2 lakh crore"
            current, stop = current * factor, stop + 1
            if factor >= 1000:
                total, current, last = total + current, Decimal(0), factor
            rest = self._words(atoms, stop + (atoms[stop] in self._small.and_))
            # In "one hundred and two hundred", a second number begins.
            if rest and rest.value < factor and magnitudes.get(atoms[rest.stop]) != factor:
                current, stop = current + rest.value, rest.stop
            elif current == 0 and magnitudes.get(atoms[stop], 0) <= factor:
                break
        if last == 1000 and (factor := self._notation.short_magnitudes.get(atoms[stop], 0)) > last:
            return Amount((total + current) * int(factor), stop + 1)  # "25 mil M"
        return Amount(total + current, stop)

    def _short_magnitude(self, atoms: Sequence[str], i: int, is_money: bool) -> float:
        """Return the factor of an abbreviation such as "bn" at i, or 0."""
        if is_money and atoms[i] in _MONEY_MAGNITUDES:
            return _MONEY_MAGNITUDES[atoms[i]]
        factor = self._notation.short_magnitudes.get(atoms[i], 0)
        is_label = factor and len(atoms[i]) == 1 and atoms[i - 2] in self._rules.labels  # "flat 2B"
        return 0 if is_label else factor


def fraction(atoms: Sequence[str], i: int) -> Amount | None:
    """Read a half, or some quarters or eighths, if atom i + 1 is a slash."""
    top, bottom = atoms[i].removeprefix("-"), atoms[i + 2]
    is_simple = len(top) == len(bottom) == 1 and (top + bottom).isdecimal()
    if not is_simple or (int(top), int(bottom)) not in _FRACTIONS:
        return None
    is_date = "/" in (atoms[i - 1], atoms[i + 3])
    return None if is_date else Amount(Decimal(atoms[i]) / Decimal(bottom), i + 3)


def _value(numeral: str) -> Decimal:
    return Decimal(numeral.replace(",", "."))


def _power(atoms: Sequence[str], i: int) -> Amount | None:
    if atoms[i] == "10" and atoms[i + 1] == "^" and re.fullmatch(r"-?\d\d?", atoms[i + 2]):
        return Amount(Decimal(1).scaleb(int(atoms[i + 2])), i + 3)
    return None
