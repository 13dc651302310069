"""A table in memory, and finding its columns by name."""

import json
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...errors import InputError

MAX_ROWS = 5_000_000
MAX_BYTES = 2_000_000_000

_ANSWERS = {"yes": "1", "y": "1", "true": "1", "no": "0", "n": "0", "false": "0"}


class _Absent:
    """The cell of a JSONL record that lacks the key. Unlike null, it is not written back."""


ABSENT = _Absent()


class NoValue(str):
    """A spreadsheet's error, such as #N/A. It passes through, and counts as a missing text."""


Record = tuple[int, list[Any]]  # the line or row of the file where it starts, and its cells


def as_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None or cell is ABSENT:
        return ""
    if isinstance(cell, dict | list | bool):
        return json.dumps(cell, ensure_ascii=False)
    return str(cell)


def is_empty(cell: Any) -> bool:
    return not as_text(cell).strip()


def plain(name: Any) -> str:
    """A column's name without letter case, spaces, underscores or hyphens."""
    return re.sub(r"[\s_\-\ufeff]+", "", as_text(name)).casefold()


def check_row_count(count: int, source: str) -> None:
    if count > MAX_ROWS:
        raise InputError(f"{source} has over {MAX_ROWS:,} rows, the limit. Split the file.")


class Wanted(NamedTuple):
    """The columns that a command needs. They also tell the header from a title above it."""

    choices: Sequence[Sequence[str]]  # sets of names, any of which will do; the best first
    flags: str  # the options that name them
    given: Sequence[str] = ()  # the names that the user gave; the rest are guesses

    def match(self, header: Sequence[Any]) -> Sequence[str] | None:
        names = {plain(cell) for cell in header}
        return next((c for c in self.choices if all(plain(name) in names for name in c)), None)


@dataclass
class Table:
    source: str
    columns: list[str]
    rows: list[list[Any]]
    lines: list[int]
    title_rows: int = 0

    def position(self, name: str) -> int:
        """By exact name, else by plain name, else by number from 1."""
        found = [i for i, column in enumerate(self.columns) if column == name]
        found = found or [
            i for i, column in enumerate(self.columns) if plain(column) == plain(name)
        ]
        if len(found) > 1:
            raise InputError(f"{self.source} has {len(found)} columns called '{name}'. Rename one.")
        if found:
            return found[0]
        if name.isdecimal() and 1 <= int(name) <= len(self.columns):
            return int(name) - 1
        raise InputError(
            f"{self.source} has no column '{name}'. Choose from: {', '.join(self.columns)}."
        )

    def texts(self, name: str) -> list[str]:
        i = self.position(name)
        return ["" if isinstance(row[i], NoValue) else as_text(row[i]) for row in self.rows]

    def numbers(self, name: str) -> list[float]:
        """NaN for an empty cell. A decimal comma counts as a point, yes as 1 and no as 0."""
        numbers = []
        answered = graded = None  # the first line of each kind
        for line, text in zip(self.lines, self.texts(name)):
            word = text.strip().lower()
            try:
                digits = _ANSWERS.get(word, text)
                number = float(digits.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
            except ValueError:
                number = math.nan
            if word and not math.isfinite(number):
                raise InputError(
                    f"Line {line} of {self.source} has '{text[:40]}' in the column '{name}'. "
                    "Leave it empty, or label every row in one way: yes or no, or a number."
                )
            numbers.append(number)
            if word in _ANSWERS:
                answered = answered or line
            elif word and number not in (0, 1):
                graded = graded or line
        if answered and graded:
            raise InputError(
                f"The column '{name}' of {self.source} has yes or no on line {answered}, and a "
                f"number on line {graded}. Use one kind, and leave an unsure row empty."
            )
        return numbers

    def columns_with(self, names: Iterable[str]) -> list[str]:
        """A new column whose name is taken gets `sts_` before it."""
        columns = list(self.columns)
        for name in names:
            while plain(name) in map(plain, columns):
                name = f"sts_{name}"
            columns.append(name)
        return columns

    def extended(self, added: Mapping[str, Sequence[Any]]) -> "Table":
        rows = [[*row, *cells] for row, *cells in zip(self.rows, *added.values(), strict=True)]
        return Table(self.source, self.columns_with(added), rows, self.lines)
