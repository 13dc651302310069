"""A workbook's cells: their look, their dates, and how Excel spells what XML cannot hold."""

import re
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any, NamedTuple

from openpyxl.styles.numbers import is_date_format, is_timedelta_format
from openpyxl.utils.datetime import WINDOWS_EPOCH, from_excel

from .cells import RichCell

# Any UTF-16 unit may be written as _x000B_. A control character must be, and so must the first
# underscore of a text that would have that form.
_CONTROL = r"\x00-\x08\x0b-\x1f\ufffe\uffff"
_NEEDS_ESCAPE = re.compile(rf"[{_CONTROL}]|_(?=x[0-9A-Fa-f]{{4}}[_{_CONTROL}])")
_ESCAPED = re.compile(r"_x([0-9A-Fa-f]{4})_")

# A workbook gives the built-in formats of East Asian and Thai dates by number alone, and openpyxl
# lacks them. Their look depends on the reader's language, so these stand in.
LOCAL_FORMATS = {
    **dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 75), 81], "yyyy-mm-dd"),
    **dict.fromkeys([32, 33, 75, 76, 78, 80], "h:mm:ss"),
    77: "yyyy-mm-dd h:mm",
    79: "[h]:mm:ss",
    # A time of day in Chinese, and a date in Japanese and Korean.
    **dict.fromkeys([34, 35, 55, 56], "[<1]h:mm:ss;yyyy-mm-dd"),
}
# In a number format: quoted text, a colour or locale in brackets, and an escaped character.
_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')
# The formats of postcodes and part numbers, such as 00000 or 000-0000.
_ZERO_PADDED = re.compile(r"0(?:[- ]?0)+")
_FALSE_LEAP_DAY = 60  # Excel's calendar has a 29 February 1900


class Look(NamedTuple):
    """How a cell is shown. The last three are openpyxl's styles, or None for the default."""

    number_format: str = "General"
    font: Any = None
    fill: Any = None
    alignment: Any = None


@dataclass(slots=True)
class ExcelCell(RichCell):
    """A cell with a look or a link. `value` is for other formats: "00501" where 501 is stored."""

    stored: Any
    look: Look
    link: str | None = None


def escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape(text: str) -> str:
    """Return a cell's text. Half of a surrogate pair becomes U+FFFD, which is how Excel shows it."""
    if "_x" not in text:
        return text
    units = _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def formatted_number(number: float, look: Look, epoch: datetime) -> ExcelCell:
    """Return the cell of a number, which its format may make a date or a code with leading zeros.

    Other numbers keep their exact value, which a format such as 0% would round.
    """
    if is_date_format(look.number_format):
        moment = _as_moment(number, look.number_format, epoch)
        if moment is None:  # under that format, Excel would show #### and pandas an error
            return ExcelCell(number, number, look._replace(number_format="General"))
        return ExcelCell(moment, moment, look)
    pattern = look.number_format.replace("\\", "").replace('"', "")
    if type(number) is int and number >= 0 and _ZERO_PADDED.fullmatch(pattern):
        return ExcelCell(_fill_digits(pattern, str(number)), number, look)
    return ExcelCell(number, number, look)


def _as_moment(days: float, number_format: str, epoch: datetime) -> Any:
    """Return the date, time or duration that a number stands for, or None if it is none."""
    sections = _FORMAT_LITERALS.sub("", number_format).lower().split(";")
    letters = set(sections[-1] if number_format.startswith("[<1]") and days >= 1 else sections[0])
    shows_time, shows_day = letters & set("hs"), letters & set("dy")
    is_sum_of_times = shows_time and not shows_day and 1 <= days <= _FALSE_LEAP_DAY
    try:
        if is_timedelta_format(number_format) or is_sum_of_times:
            return from_excel(days, timedelta=True)
        if days < (0 if shows_time else 1) or (epoch, int(days)) == (
            WINDOWS_EPOCH,
            _FALSE_LEAP_DAY,
        ):
            return None
        moment = from_excel(days, epoch)
    except (OverflowError, ValueError):  # after the year 9999
        return None
    is_day = isinstance(moment, datetime) and moment.time() == time() and not shows_time
    return moment.date() if is_day else moment


def _fill_digits(pattern: str, digits: str) -> str:
    """Write digits over a pattern's zeros, from the right: 000-000 and 1234 give 001-234."""
    places = pattern.count("0")
    padded = digits.zfill(places)
    return padded[:-places] + pattern.replace("0", "{}").format(*padded[-places:])
