"""Reading digits with marks between them: one number, several numbers, or a date."""

import re

from ..languages.cldr import Cldr
from ..languages.notation import Notation
from .atoms import DOUBT, Atom

# Groups of thousands, and then any decimals. India groups digits by twos before the last three.
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'])(?:\d{2,3}\2)*\d{3})(?:(?!\2)[.,](\d+))?")
_ONE_MARK = re.compile(r"(\d*)([.,])(\d+)")
_LAST_YEAR_AHEAD = 49  # a year of two digits is from 1950 to 2049


def numeral_atoms(text: str, cldr: Cldr) -> list[Atom]:
    """Read digits with points or commas: one number, or several as in 10.0.0.1 and 1,2,3."""
    number = _with_one_mark(text, cldr) or _grouped(text, cldr)
    if number:
        return [Atom(number, 0, len(text))]
    is_list = "," in text and cldr.decimal_mark == "." and text.count(".") <= text.count(",") + 1
    parts = re.finditer(r"\d+(?:\.\d+)?" if is_list else r"\d+", text)
    return [Atom(part[0], *part.span()) for part in parts]


def _with_one_mark(text: str, cldr: Cldr) -> str | None:
    """Return a numeral in one spelling, or with its `DOUBT` if the mark alone does not settle it."""
    if not (match := _ONE_MARK.fullmatch(text)):
        return None
    whole, mark, rest = match.groups()
    if _GROUPED.fullmatch(text):
        regions_differ = cldr.decimal_mark in cldr.group_marks
        is_grouped = mark == cldr.group_marks[0] and (not regions_differ or rest.endswith("0"))
        return whole + rest if is_grouped else text + DOUBT
    if mark == ".":  # its zeros may matter, as in a version or a date
        return f"{whole or 0}.{rest}"
    if mark == cldr.decimal_mark or whole == "0":
        # A short one keeps its comma, so that it is not taken for a time or a date: 14.30, 5.10.
        return text if len(text) <= len("14,30") else f"{whole}.{rest}"
    return text + DOUBT if len(rest) <= 2 else None


def _grouped(text: str, cldr: Cldr) -> str | None:
    """Return a number whose marks leave no doubt, as those of 1,234,567 and 1.234,5 do."""
    if not (match := _GROUPED.fullmatch(text)):
        return None
    whole, mark, decimals = match.groups()
    if mark == "." == cldr.decimal_mark and not decimals:
        return None  # an address, as in 192.168.100.200
    number = whole.replace(mark, "")
    return f"{number}.{decimals}" if decimals else number


def date_atoms(text: str, notation: Notation) -> list[Atom] | None:
    """Read a date as month, day and year, or as three numbers if their order is unclear."""
    first, second, third = (Atom(m[0], *m.span()) for m in re.finditer(r"\d+|[A-Za-z]{3}", text))
    is_short = len(first.text) < 4 and len(third.text) == 2
    if is_short:
        century = "20" if int(third.text) <= _LAST_YEAR_AHEAD else "19"
        third = third._replace(text=century + third.text)
    if second.text.isalpha():  # 14-Mar-25
        is_month = second.text.lower() in notation.short_months
        return [first, second._replace(text=second.text.lower()), third] if is_month else None

    day_first = notation.cldr.day_first
    if len(first.text) == 4:
        year, month, day = first, second, third
    elif int(first.text) > 12 or (day_first and int(second.text) <= 12):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    if is_short and not _is_short_date(text, notation.cldr, is_day_first=day is first):
        return None
    name = notation.month_names.get(int(month.text))
    is_valid = name is not None and 1 <= int(day.text) <= 31
    is_unclear = month is first and int(month.text) != int(day.text) <= 12
    if is_valid and not is_unclear:
        return [month._replace(text=str(name)), day, year]
    return [first, second, third] if is_valid or not is_short else None


def _is_short_date(text: str, cldr: Cldr, is_day_first: bool) -> bool:
    """Tell a date with a year of two digits from a version or a formula: 1.2.10, 20-10-10."""
    if "/" in text:
        return True
    if "." in text:
        return cldr.day_first and is_day_first and len(text) >= len("1.02.10")
    return is_day_first == cldr.day_first
