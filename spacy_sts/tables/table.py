"""A table in memory: finding its columns by name, and its rows in the file that it came from."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from ..errors import InputError
from .cells import as_compared, as_text

MAX_ROWS = 5_000_000
MAX_BYTES = 2_000_000_000
# Not splitlines(), which also cuts at characters that texts may hold.
LINE_BREAK = re.compile(r"\r\n?|\n")

HIDDEN = object()  # the detail of a column that its workbook hides

_YES_AND_NO = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
_PLACES_LISTED = 5

Record = tuple[int, list[Any]]  # the line or row of the file where it starts, and its cells
# What the user sees beside a record: the line in an editor, the row in a spreadsheet, or either.
Numbering = Literal["line", "row", "line or row"]


def name_key(name: Any) -> str:
    """Return a column's name without letter case, spaces, underscores or hyphens."""
    return re.sub(r"[\s_\-\ufeff]+", "", as_text(name)).casefold()


def check_row_count(count: int, source: str) -> None:
    if count > MAX_ROWS:
        raise InputError(f"{source} has over {MAX_ROWS:,} rows, the limit. Split the file.")


def sentence_case(text: str) -> str:
    """Capitalize the first letter alone. str.capitalize would change a file's name."""
    return text[:1].upper() + text[1:]


class RequiredColumns(NamedTuple):
    """The columns that a command needs. They also tell the header from a title above it."""

    choices: Sequence[Sequence[str]]  # sets of names, any of which will do; the best first
    flags: str  # the options that name them
    given: Sequence[str] = ()  # the names that the user gave; the rest are guesses

    def match(self, header: Sequence[Any]) -> Sequence[str] | None:
        """Return the first choice whose names are all in the header."""
        keys = set(map(name_key, header))
        return next((names for names in self.choices if keys >= set(map(name_key, names))), None)


@dataclass
class Table:
    """Rows of cells under named columns. Read a cell through `texts`, `numbers` or `as_text`."""

    source: str  # the file's name, for messages
    columns: list[str]
    rows: list[list[Any]]
    lines: list[int]  # where each row starts in the file, from 1
    title_rows: int = 0  # how many rows above the header were left out
    numbering: Numbering = "line"
    sep_lines: int = 0  # 1 if the file starts with Excel's sep= line, which is no row to Excel
    # The rest is what only the format that the table came from can write.
    sheet: str | None = None
    header: list[Any] = field(default_factory=list)  # the cells that name the first columns
    hidden_rows: set[int] = field(default_factory=set)  # positions in `rows`
    details: dict[int, Any] = field(default_factory=dict)  # by the position of a column

    def find(self, names: Iterable[str]) -> str | None:
        """Return the first of these names that a column has."""
        keys = set(map(name_key, self.columns))
        return next((name for name in names if name_key(name) in keys), None)

    def position(self, name: str) -> int:
        """Find a column by its exact name, else by `name_key`, else by its number from 1."""
        found = [i for i, column in enumerate(self.columns) if column == name]
        if not found:
            key = name_key(name)
            found = [i for i, column in enumerate(self.columns) if name_key(column) == key]
        if len(found) > 1:
            raise InputError(f"{self.source} has {len(found)} columns called '{name}'. Rename one.")
        if found:
            return found[0]
        if name.isdecimal() and 1 <= int(name) <= len(self.columns):
            return int(name) - 1
        raise InputError(
            f"{self.source} has no column '{name}'. Choose from: {', '.join(self.columns)}."
        )

    def place(self, row: int) -> str:
        """Say where `rows[row]` is, as the user sees it: "line 7 of tickets.csv"."""
        return self.places([row])

    def places(self, rows: Sequence[int]) -> str:
        """Say where some rows are, given in rising order: "lines 3, 4 and 9 of tickets.csv"."""
        listed, more = rows[:_PLACES_LISTED], len(rows) - _PLACES_LISTED
        lines = [self.lines[row] for row in listed]
        said = _numbered("row" if self.numbering == "row" else "line", lines, more)
        if self.numbering == "line or row":
            in_spreadsheet = self._spreadsheet_rows(listed)
            if in_spreadsheet != lines:
                said += f" ({_numbered('row', in_spreadsheet, more)} in a spreadsheet)"
        return f"{said} of {self.source}"

    def _spreadsheet_rows(self, rows: Sequence[int]) -> list[int]:
        """A cell with line breaks takes several lines of a CSV file, and one row of a sheet."""
        numbers, breaks, counted = [], self.sep_lines + _line_breaks([self.columns]), 0
        for row in rows:
            breaks += _line_breaks(self.rows[counted:row])
            numbers.append(self.lines[row] - breaks)
            counted = row
        return numbers

    def texts(self, name: str) -> list[str]:
        """Return a column as strings, with "" for a missing value."""
        column = self.position(name)
        return [as_compared(row[column]) for row in self.rows]

    def numbers(self, name: str) -> list[float]:
        """Return a column of labels: NaN for an empty cell, 1 for yes and 0 for no."""
        words = [text.strip().lower() for text in self.texts(name)]
        numbers = [_as_number(word) for word in words]
        for row, (word, number) in enumerate(zip(words, numbers)):
            if word and not math.isfinite(number):
                raise InputError(
                    f"{sentence_case(self.place(row))} has '{self.texts(name)[row][:40]}' in the "
                    f"column '{name}'. Leave it empty, or label every row in one way: yes or no, "
                    "or a number."
                )
        answered = [row for row, word in enumerate(words) if word in _YES_AND_NO]
        graded = [row for row, word in enumerate(words) if word and numbers[row] not in (0, 1)]
        if answered and graded:
            raise InputError(
                f"The column '{name}' has yes or no on {self.place(answered[0])}, and a number on "
                f"{self.place(graded[0])}. Use one kind, and leave an unsure row empty."
            )
        if (odd := _doubtful_comma(words, numbers)) is not None:
            raise InputError(
                f"{sentence_case(self.place(odd))} has '{words[odd]}' in the column '{name}', "
                "where the comma may mark thousands or decimals. Write the labels without commas."
            )
        return numbers

    def columns_with(self, names: Iterable[str]) -> list[str]:
        """Return the columns followed by new ones. A name that is taken gets `sts_` before it."""
        columns = list(self.columns)
        for name in names:
            while name_key(name) in map(name_key, columns):
                name = f"sts_{name}"
            columns.append(name)
        return columns

    def extended(self, added: Mapping[str, Sequence[Any]]) -> "Table":
        """Return a copy with more columns, each given as one cell for every row."""
        rows = [[*row, *cells] for row, *cells in zip(self.rows, *added.values(), strict=True)]
        return replace(self, columns=self.columns_with(added), rows=rows)

    def take(self, rows: Sequence[int | None]) -> "Table":
        """Return these rows, which may repeat. A None gives a row of empty cells."""
        empty = [None] * len(self.columns)
        return replace(
            self,
            rows=[empty if row is None else self.rows[row] for row in rows],
            lines=[0 if row is None else self.lines[row] for row in rows],
            hidden_rows={i for i, row in enumerate(rows) if row in self.hidden_rows},
        )

    def beside(self, other: "Table", prefix: str) -> "Table":
        """Return a copy with the columns of a table of as many rows. What either hid stays hidden."""
        shifted = {len(self.columns) + i: detail for i, detail in other.details.items()}
        return replace(
            self,
            columns=self.columns_with(prefix + name for name in other.columns),
            rows=[own + cells for own, cells in zip(self.rows, other.rows, strict=True)],
            hidden_rows=self.hidden_rows | other.hidden_rows,
            details=self.details | shifted,
        )


def _as_number(word: str) -> float:
    """Read a label, whose decimal point may be a comma. NaN if it is no number."""
    if word in _YES_AND_NO:
        return _YES_AND_NO[word]
    if "_" in word:  # Python would read 1_0 as ten
        return math.nan
    try:
        return float(word.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return math.nan


def _doubtful_comma(words: Sequence[str], numbers: Sequence[float]) -> int | None:
    """Return the first row like "1,000", if the column suggests that its comma is not decimal."""
    with_comma = [row for row, word in enumerate(words) if "," in word]
    if not with_comma or not all(_THOUSANDS.fullmatch(words[row]) for row in with_comma):
        return None
    others = ((word, number) for word, number in zip(words, numbers) if "," not in word)
    doubtful = any("." in word or abs(number) >= 100 for word, number in others)
    return with_comma[0] if doubtful else None


def _line_breaks(rows: Iterable[Sequence[Any]]) -> int:
    return sum(len(LINE_BREAK.findall(" ".join(map(as_text, row)))) for row in rows)


def _numbered(noun: str, numbers: Sequence[int], more: int) -> str:
    *first, last = [*map(str, numbers), *([f"{more:,} more"] if more > 0 else [])]
    return f"{noun}s {', '.join(first)} and {last}" if first else f"{noun} {last}"
