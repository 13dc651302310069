"""A workbook's cells: their look, and how Excel spells characters that XML cannot hold."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from .cells import RichCell

# Excel writes a control character as _x000B_, and escapes a text that has that form too.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)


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
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)
