"""The cells of a table, and reading any of them as text.

A cell is a plain Python value, or one of the classes here where its format needs more.
"""

import json
import math
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any


class _Absent:
    """The cell of a JSONL record that lacks the key. Unlike null, it is not written back."""


ABSENT = _Absent()


class NoText(str):
    """A cell that passes through, and counts as a missing text, such as a spreadsheet's error."""


class Formula(str):
    """A workbook's formula that was never calculated, as it was typed."""


# A spreadsheet's errors are written in this way in every format that it exports.
_ERROR_CODES = frozenset(
    "#N/A #VALUE! #REF! #DIV/0! #NAME? #NUM! #NULL! #SPILL! #CALC! #GETTING_DATA".split()
)


@dataclass(slots=True)
class RichCell:
    """A value with details, such as its look, that only the format it came from can write."""

    value: Any


def value_of(cell: Any) -> Any:
    """Return a cell's plain value, or None if it is missing."""
    value = cell.value if isinstance(cell, RichCell) else cell
    # pandas writes NaN for a missing value, in a column of texts too.
    if value is ABSENT or (isinstance(value, float) and math.isnan(value)):
        return None
    return value


def as_text(cell: Any) -> str:
    """Return a cell as a CSV file would hold it."""
    if isinstance(cell, str):
        return cell
    value = value_of(cell)
    if value is None:
        return ""
    if isinstance(value, dict | list | bool):
        return json.dumps(value, ensure_ascii=False, default=as_text)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, Decimal):
        return f"{value:f}"  # and never 0E-8
    if isinstance(value, timedelta):
        return _duration(value)
    return value if isinstance(value, str) else str(value)


def _duration(value: timedelta) -> str:
    """Return 26:00:00, as a spreadsheet does, and not Python's `1 day, 2:00:00`."""
    if type(value) is not timedelta:  # pandas' own class, which keeps nanoseconds
        return str(value)
    hours, rest = divmod(abs(value), timedelta(hours=1))
    sign = "-" if value < timedelta() else ""
    return f"{sign}{hours}:{str(rest).removeprefix('0:')}"


def as_compared(cell: Any) -> str:
    """Return a cell's text, or "" if it stands for a missing one."""
    text = as_text(cell)
    return "" if isinstance(text, NoText) or text in _ERROR_CODES else text


def is_empty(cell: Any) -> bool:
    return not as_text(cell).strip()
