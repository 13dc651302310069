"""The pieces that a chunk is split into, and the marks among them that only `values` reads."""

from typing import NamedTuple

PREFIX = "…"  # follows a currency sign that stands right before its number
DOUBT = "?"  # follows a numeral whose one mark may be a decimal point or not: "1,125?"
BOUNDARY = ","  # punctuation after a value, which the next word then cannot continue
MINUS = "-"  # before a currency: "-$5"
SUBSCRIPT = "_"  # before a bracket: "x_(i+1)"
OPEN, CLOSE = "()"


class Atom(NamedTuple):
    text: str
    start: int
    end: int
