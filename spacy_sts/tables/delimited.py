"""Delimited text: which character separates the cells, and whether quotes are syntax or text."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product
from operator import itemgetter
from typing import Any, NamedTuple

from ..errors import InputError
from .formulas import may_hold_marks, without_mark
from .layout import (
    SAMPLE_ROWS,
    find_header,
    lay_out,
    no_header_error,
    non_empty,
    usual_width,
    width,
)
from .table import MAX_BYTES, MAX_ROWS, Record, RequiredColumns, Table, check_row_count

DELIMITERS = ("\t", ",", ";", "|")
_ONE_COLUMN = "\x1f"  # a separator that does not occur
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SAMPLE_CHARACTERS = 1_000_000  # the header is looked for in these
# Without a header, a separator must give this share of the rows one width. A few may be short.
_EVEN_SHARE = 0.9


class _Syntax(NamedTuple):
    delimiter: str
    quotes: bool = True  # whether " encloses cells
    spaced: bool = False  # whether a space follows each delimiter, as in `a, b, c`


class _Header(NamedTuple):
    delimiter: str
    title_rows: int
    line: int
    names: list[str]


def read_delimited(
    text: str,
    source: str,
    required: RequiredColumns,
    *,
    delimiter: str | None,
    quotes: bool | None,
    header: bool,
) -> Table:
    """Read CSV, TSV and the like. A None leaves that choice to the file."""
    if not header:
        syntax = _Syntax(delimiter or _even_delimiter(text, source))
        return lay_out(source, _parse(text, source, syntax, quotes, None), None, "line or row")

    found = _locate_header(text[:_SAMPLE_CHARACTERS], source, required, delimiter)
    syntax = _Syntax(_ONE_COLUMN)
    if len(found.names) > 1:
        spaced = all(name.startswith(" ") for name in found.names[1:])
        syntax = _Syntax(found.delimiter, spaced=spaced)
    # The title gives way to empty lines, which keeps the line numbers.
    title_length = sum(map(len, islice(_lines(text), found.line - 1)))
    body = "\n" * (found.line - 1) + text[title_length:]
    table = lay_out(source, _parse(body, source, syntax, quotes, 0), 0, "line or row")
    table.title_rows = found.title_rows
    return table


def _lines(text: str) -> Iterator[str]:
    """Yield lines with their endings. StringIO would copy the text, at four bytes a letter."""
    return map(itemgetter(0), _LINE.finditer(text))


def _reader(text: str, syntax: _Syntax, *, strict: bool) -> Any:
    csv.field_size_limit(MAX_BYTES)
    return csv.reader(
        _lines(text),
        delimiter=syntax.delimiter,
        quoting=csv.QUOTE_MINIMAL if syntax.quotes else csv.QUOTE_NONE,
        strict=strict,
        skipinitialspace=syntax.spaced,
    )


def _records(text: str, source: str, syntax: _Syntax, *, strict: bool) -> Iterator[Record]:
    reader = _reader(text, syntax, strict=strict)
    line = row = 1
    is_marked = may_hold_marks(text)
    try:
        for cells in reader:
            yield line, list(map(without_mark, cells)) if is_marked else cells
            line, row = reader.line_num + 1, row + 1
    except csv.Error as error:
        in_spreadsheet = f" (row {row} in a spreadsheet)" if row != line else ""
        raise InputError(
            f'Line {line}{in_spreadsheet} of {source} has a " that does not close its cell '
            f'properly ({error}). Double each " inside a quoted cell, or pass --no-quotes if '
            "quotes are plain text."
        ) from None


def _sample(text: str, source: str, syntax: _Syntax) -> list[Record]:
    """Return the first rows that are not empty, whatever is wrong with their quotes."""
    return list(islice(non_empty(_records(text, source, syntax, strict=False)), SAMPLE_ROWS))


def _locate_header(
    text: str, source: str, required: RequiredColumns, delimiter: str | None
) -> _Header:
    """Find the header under each possible delimiter, and return the one with the most columns."""
    candidates = [delimiter] if delimiter else DELIMITERS
    for quotes in (True, False):  # a title may hold a stray quote
        headers: dict[str, _Header] = {}
        for candidate, spaced in product(candidates, (False, True)):
            sample = _sample(text, source, _Syntax(candidate, quotes, spaced))
            if (position := find_header(sample, required)) is not None:
                headers.setdefault(candidate, _Header(candidate, position, *sample[position]))
        if headers:
            return max(headers.values(), key=lambda header: len(header.names))

    samples = [_sample(text, source, _Syntax(candidate)) for candidate in candidates]
    widest = max(samples, key=usual_width)
    if delimiter and usual_width(widest) == 1:
        raise InputError(
            f"The rows of {source} are not separated by {delimiter!r}. "
            "Give its own separator with --delimiter, or leave the choice to the file."
        )
    raise no_header_error(source, widest, required)


def _even_delimiter(text: str, source: str) -> str:
    """With no header to go by, return the one separator that cuts the rows evenly."""

    def is_even(delimiter: str) -> bool:
        sample = _sample(text, source, _Syntax(delimiter, quotes=delimiter != "\t"))
        widths = [len(cells) for _, cells in sample] or [0]
        return widths[0] > 1 and widths.count(widths[0]) >= _EVEN_SHARE * len(widths)

    found = list(filter(is_even, DELIMITERS))
    if len(found) > 1 and "\t" not in found:  # texts often hold commas, and seldom tabs
        raise InputError(
            f"The cells of {source} could be separated by {' or '.join(map(repr, found))}. "
            "Say which with --delimiter."
        )
    return found[0] if found else _ONE_COLUMN


def _parse(
    text: str, source: str, syntax: _Syntax, quotes: bool | None, header: int | None
) -> list[Record]:
    """Return the records that are not empty. header: its position among them."""

    def parse(quotes: bool) -> list[Record]:
        return list(non_empty(_records(text, source, syntax._replace(quotes=quotes), strict=True)))

    header_rows = 0 if header is None else 1
    _check_size(text, source, syntax._replace(quotes=quotes is not False), header_rows)
    # Spreadsheets quote the cells of a TSV as they do a CSV's. Most other programs never quote.
    undecided = quotes is None and syntax.delimiter == "\t" and '"' in text
    records = parse(False if undecided else quotes is not False)
    if undecided and records:
        quoted = None
        with suppress(InputError):  # quotes that do not pair up are plain text
            quoted = parse(True)
        if quoted and _quotes_are_syntax(source, records, quoted, header):
            records = quoted
    if not records:
        raise InputError(f"{source} holds no rows. Give a file with at least one.")
    check_row_count(len(records) - header_rows, source)
    return records


def _check_size(text: str, source: str, syntax: _Syntax, header_rows: int) -> None:
    """Refuse too many rows before any is kept. No Python code runs for a row, so this is quick."""
    if max(text.count("\n"), text.count("\r")) < MAX_ROWS:
        return
    contents = map(str.strip, map("".join, _reader(text, syntax, strict=False)))
    first_rows = islice(filter(None, contents), header_rows + MAX_ROWS + 1)
    check_row_count(sum(map(bool, first_rows)) - header_rows, source)


def _quotes_are_syntax(
    source: str, literal: list[Record], quoted: list[Record], header: int | None
) -> bool:
    """Choose between two readings of a TSV: with quotes as plain text, and as in a CSV."""
    first = literal[0][1]
    if any(len(cells) < width(first) or width(cells) > len(first) for _, cells in literal):
        return True  # only the quotes make the rows even
    if len(literal) != len(quoted):
        raise InputError(
            f'Line {_first_joined_line(literal, quoted)} of {source} has a " that may open a cell '
            "of several lines, or be plain text. Pass --quotes or --no-quotes."
        )
    unquoted = [
        (row, cell)
        for row, ((_, cells), (_, raw_cells)) in enumerate(zip(quoted, literal))
        for cell, raw_cell in zip(cells, raw_cells)
        if cell != raw_cell
    ]
    # A program quotes every text, the header too, or only the cells that need it.
    quotes_all = any(row == header for row, _ in unquoted)
    return quotes_all or all(any(mark in cell for mark in '",;\t') for _, cell in unquoted)


def _first_joined_line(literal: list[Record], quoted: list[Record]) -> int:
    """Return the line from which the two readings of a TSV have different rows."""
    for (line, cells), (_, raw_cells) in zip(quoted, literal):
        if len(cells) != len(raw_cells) or any("\n" in cell or "\r" in cell for cell in cells):
            return line
    return literal[-1][0]
