"""Reading dates and times of day.

the 14th of March 2025, 14.03.25    march 14 2025
9 p.m., 21:00, 21h00                21:00
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from ..languages.notation import Notation
from ..languages.rules import Rules
from .accents import unaccented
from .atoms import BOUNDARY
from .numbers import fraction
from .phrases import Phrases, Reading
from .quantities import QuantityReader

_CLOCK = re.compile(r"(\d\d?)([:.])([0-5]\d)(:[0-5]\d)?")
_MINUTES = re.compile(r"[0-5]\d")
_DAY_AND_MONTH = re.compile(r"(\d\d?)\.(\d\d?)")
_YEAR = re.compile(r"[12]\d{3}")
_FIRST_HOUR_OF_EVENING = 6  # "11 at night" is before midnight, and "2 at night" after it


class DateReader:
    """Reads a month with its day or its year, as the words month, day and year in that order."""

    def __init__(self, rules: Rules, notation: Notation, quantities: QuantityReader) -> None:
        self._rules, self._notation, self._quantities = rules, notation, quantities
        self._small = rules.connectives
        spellings = {**notation.short_months, **notation.months}
        self.months = {unaccented(name): n for name, n in spellings.items()} | spellings
        endings = "|".join(rules.ordinal_endings) or "(?!)"
        self.ordinal = re.compile(rf"(\d{{1,4}})(?:{endings})")
        self.starters = set(spellings)
        self._fillers = {*self._small.of, *([BOUNDARY, "°"] if notation.cldr.day_first else [])}

    def read(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read the date at atom i. It may begin with the "the" before that."""
        months = self.months
        if atoms[i] in months and (
            found := self._after_ordinal(atoms, i) or self._from_month(atoms, i)
        ):
            return found
        if atoms[i + 1] in months or atoms[i + 2] in months or atoms[i + 3] in months:
            return self._from_day(atoms, i)
        return self._in_digits(atoms, i) if atoms[i + 1] == "/" or "." in atoms[i] else None

    def _month(self, atoms: Sequence[str], i: int) -> Reading:
        return Reading(self._notation.month_names[self.months[atoms[i]]], i, i + 1)

    def _after_ordinal(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read "the first of March", whose month is atom i."""
        has_of = atoms[i - 1] in self._small.of
        is_day = atoms[i - 1 - has_of] in self._rules.ordinals
        if is_day and (has_of or self._notation.cldr.day_first):
            return self._from_day(atoms, i - 1 - has_of)
        return None

    def _from_month(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read "March 14", "March 14, 2025" and "March 2025"."""
        month, notation = self._month(atoms, i), self._notation
        start = i + 1 + (atoms[i + 1] in self._small.the)
        # "You may first ask" has no date, nor has the Spanish "el mar 3 veces".
        is_word = atoms[start] in self._rules.ordinals and len(atoms[i]) <= 3
        is_word = is_word or (notation.cldr.day_first and atoms[i] not in notation.months)
        if not is_word and (day := self._day(atoms, start)):
            return [month, day._replace(first=i + 1), *self._year(atoms, day.stop)]
        year = self._year(atoms, i + 1)
        return [month, *year] if year and (atoms[i + 1] != BOUNDARY or not is_word) else None

    def _from_day(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read "14 March", "the 14th of March" and "14. März", with any year."""
        if not (day := self._day(atoms, i)):
            return None
        at = day.stop
        while atoms[at] in self._fillers and at < day.stop + 2:
            at += 1
        if atoms[at] not in self.months:
            return None
        year = self._year(atoms, at + 1)
        if not year and self._is_small_word(atoms[at]) and atoms[at + 1] not in ("", BOUNDARY):
            return None
        first = i - (atoms[i - 1] in self._small.the)
        return [self._month(atoms, at), day._replace(first=first), *year]

    def _is_small_word(self, atom: str) -> bool:
        return atom in self._notation.small_words or atom in self._rules.numbers

    def _in_digits(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read a day and month with no year, where the words around show them to be a date."""
        cldr = self._notation.cldr
        if cldr.dates_have_points and (match := _DAY_AND_MONTH.fullmatch(atoms[i])):
            (day, month), stop = match.groups(), i + 1
        elif atoms[i + 1] == "/" and "/" not in (atoms[i - 1], atoms[i + 3]):
            (day, month), stop = (atoms[i], atoms[i + 2]), i + 3
        else:
            return None
        if not (day.isdecimal() and month.isdecimal() and len(day) <= 2 and len(month) <= 2):
            return None
        is_padded = len(day) == 2 and day[0] == "0"
        may_be_decimal = stop == i + 1 and len(month) == 1 and atoms[stop] != BOUNDARY  # "bis 2.5"
        is_announced = atoms[i - 1] in self._small.on and not may_be_decimal
        if not (is_padded or is_announced) or fraction(atoms, i):
            return None
        if not cldr.day_first and int(day) <= 12:
            if int(month) <= 12:
                return None  # its order is unclear
            day, month = month, day
        name = self._notation.month_names.get(int(month))
        if name is None or not 1 <= int(day) <= 31 or self._is_measured(atoms, stop):
            return None
        return [Reading(name, i, stop), Reading(str(int(day)), i, stop)]

    def _is_measured(self, atoms: Sequence[str], i: int) -> bool:
        """Whether atom i shows that the number before it is a quantity or a time."""
        notation, atom = self._notation, atoms[i]
        if atom in notation.magnitudes or atom in notation.short_magnitudes:
            return True
        is_unit = atom not in notation.small_words and self._quantities.spellings.at(atoms, i)
        return bool(is_unit) or atom in self._small.oclock

    def _day(self, atoms: Sequence[str], i: int) -> Reading | None:
        """Read a day of the month: 14, 14th, fourteenth or twenty-first."""
        rules, atom, stop = self._rules, atoms[i], i + 1
        if rules.numbers.get(atom) in (20, 30) and rules.ordinals.get(atoms[i + 1], 10) < 10:
            day, stop = rules.numbers[atom] + rules.ordinals[atoms[i + 1]], i + 2
        elif rank := self.ordinal.fullmatch(atom):
            day = int(rank[1])
        elif atom.isdecimal() and len(atom) < 3:
            day = int(atom)
        else:
            day = rules.ordinals.get(atom, 0)
        return Reading(str(int(day)), i, stop) if 1 <= day <= 31 else None

    def _year(self, atoms: Sequence[str], i: int) -> list[Reading]:
        """Read the year of a date, with the small words around it: "de 2025", "2025 r."."""
        at = i + (atoms[i] == BOUNDARY)
        at += atoms[at] in self._small.of
        if not _YEAR.fullmatch(atoms[at]):
            return []
        if atoms[at + 1] in self._small.year:
            return [Reading(atoms[at], at, at + 2)]
        is_amount = at > i and self._is_measured(atoms, at + 1)  # "on March 3, 1000 g were lost"
        return [] if is_amount else [Reading(atoms[at], at, at + 1)]


class TimeReader:
    """Reads a time of day on the 24-hour clock. One with no "pm" is taken as it stands.

    split: gives the atoms of a spelling.
    """

    def __init__(
        self,
        rules: Rules,
        notation: Notation,
        quantities: QuantityReader,
        split: Callable[[str], Sequence[str]],
    ) -> None:
        self._rules, self._notation, self._quantities = rules, notation, quantities
        self._small, self._split = rules.connectives, split

    @cached_property
    def periods(self) -> Phrases[str]:
        """What may follow an hour. The German word "am" is no such thing."""
        listed = [("am", "am"), ("pm", "pm"), *self._notation.cldr.day_periods()]
        kept = [
            (name, period)
            for name, period in listed
            if period not in ("noon", "midnight")
            and " ".join(self._split(name)) not in self._rules.prepositions
        ]
        return Phrases(kept, self._split)

    def read(self, atoms: Sequence[str], i: int) -> list[Reading] | None:
        """Read the time at atom i."""
        atom, small = atoms[i], self._small
        if clock := _CLOCK.fullmatch(atom):
            hour, minutes = int(clock[1]), f"{clock[3]}{clock[4] or ''}".removesuffix(":00")
        elif atom in self._rules.numbers or (len(atom) <= 2 and atom.isdecimal()):
            hour, minutes = int(self._rules.numbers.get(atom, atom)), ""
        else:
            return None
        if hour > 24:
            return None
        stop, is_time = i + 1, clock is not None and clock[2] == ":"
        # Where the comma is the decimal mark, "14.30" needs only a hint to be a time.
        has_point = clock is not None and self._notation.cldr.decimal_mark != "."
        if atoms[stop] in small.oclock or atoms[stop] in small.hours:
            is_time = (
                is_time or has_point or atoms[stop] in small.oclock or self._is_announced(atoms, i)
            )
            stop += 1
            if not minutes and (end := self._after_minutes(atoms, stop, is_time)) > stop:
                minutes, stop, is_time = atoms[stop], end, True
        elif has_point and self._is_announced(atoms, i):
            is_time = is_time or not self._unit(atoms, stop)
        if (found := self.periods.at(atoms, stop)) and hour <= 12:
            period, end = found
            is_hinted = self._is_announced(atoms, i) and not self._unit(atoms, stop)
            if is_time or is_hinted or period in ("am", "pm"):
                hour, stop, is_time = _on_the_full_clock(hour, period), end, True
        elif found and is_time:
            stop = found[1]
        return [Reading(f"{hour:02}:{minutes or '00'}", i, stop)] if is_time else None

    def _unit(self, atoms: Sequence[str], i: int) -> str:
        """Return the key of the unit at atom i, or an empty string."""
        found = self._quantities.spellings.at(atoms, i)
        return found[0].key if found and atoms[i] not in self._notation.small_words else ""

    def _is_announced(self, atoms: Sequence[str], i: int) -> bool:
        """Whether "at" stands before an hour, or between it and another, as in "de 9h à 17h"."""
        small, two_words = self._small, f"{atoms[i - 2]}_{atoms[i - 1]}"
        if two_words in small.at or (atoms[i - 1] in small.at and two_words not in small.ago):
            return True
        is_range = atoms[i + 2] in small.at and atoms[i + 3][:1].isdigit()
        return is_range and atoms[i + 4] == atoms[i + 1]

    def _after_minutes(self, atoms: Sequence[str], i: int, is_time: bool) -> int:
        """Return the position after the minutes of "14 h 30", or i. "2 h 30 min" is a duration."""
        if not _MINUTES.fullmatch(atoms[i]):
            return i
        unit = self._unit(atoms, i + 1)
        if unit == "minute" and is_time:
            return i + 2
        return i if unit else i + 1


def _on_the_full_clock(hour: int, period: str) -> int:
    if period == "night":
        return hour + 12 if _FIRST_HOUR_OF_EVENING <= hour < 12 else hour % 12
    return hour % 12 + 12 * (period not in ("am", "morning"))
