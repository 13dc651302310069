"""Delimited text: which character separates the cells, and whether quotes are syntax or text."""

import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice

from ...errors import InputError
from .layout import (
    MAX_TITLE_ROWS,
    filled,
    find_header,
    lay_out,
    no_header_found,
    usual_width,
    width,
)
from .table import MAX_BYTES, MAX_ROWS, Record, Table, Wanted, check_row_count

DELIMITERS = ("\t", ",", ";", "|")
_ONE_COLUMN = "\x1f"  # a separator that does not occur
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def _lines(text: str) -> Iterator[str]:
    """With their endings. StringIO would copy the text, at four bytes a letter."""
    return (line[0] for line in _LINE.finditer(text))


def _records(
    text: str,
    delimiter: str,
    quotes: bool,
    source: str,
    *,
    strict: bool = True,
    spaced: bool = False,
) -> Iterator[Record]:
    csv.field_size_limit(MAX_BYTES)
    reader = csv.reader(
        _lines(text),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        strict=strict,
        skipinitialspace=spaced,
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'Line {line} of {source} has a " that does not close its cell properly ({error}). '
            'Double each " inside a quoted cell, or pass --no-quotes if quotes are plain text.'
        ) from None


def read_delimited(
    text: str,
    source: str,
    wanted: Wanted,
    *,
    delimiter: str | None,
    quotes: bool | None,
    header: bool,
) -> Table:
    if not header:
        return _read(text, source, delimiter or _even_delimiter(text, source), quotes, None)
    start, candidates = text[:1_000_000], [delimiter] if delimiter else DELIMITERS

    def first_rows(d: str, quoted: bool = True, spaced: bool = False) -> list[Record]:
        rows = _records(start, d, quoted, source, strict=False, spaced=spaced)
        return list(islice(filled(rows), MAX_TITLE_ROWS + 1))

    for quoted in (True, False):  # a title may hold a stray quote
        headers: dict[str, tuple[int, int, list[str]]] = {}
        for d in candidates:
            for spaced in (False, True):
                top = first_rows(d, quoted, spaced)
                if (at := find_header(top, wanted)) is not None:
                    headers.setdefault(d, (at, *top[at]))
        if headers:
            break
    else:
        top = max(map(first_rows, candidates), key=usual_width)
        if delimiter and usual_width(top) == 1:
            raise InputError(
                f"The rows of {source} are not separated by {delimiter!r}. "
                "Give its own separator with --delimiter, or leave the choice to the file."
            )
        raise no_header_found(source, top, wanted)

    chosen = max(headers, key=lambda d: len(headers[d][2]))
    title_rows, line, names = headers[chosen]
    spaced = len(names) > 1 and all(name.startswith(" ") for name in names[1:])
    # The title gives way to empty lines, which keeps the line numbers.
    body = "\n" * (line - 1) + text[sum(map(len, islice(_lines(text), line - 1))) :]
    table = _read(body, source, chosen if len(names) > 1 else _ONE_COLUMN, quotes, 0, spaced)
    table.title_rows = title_rows
    return table


def _even_delimiter(text: str, source: str) -> str:
    """With no header to go by: the one separator that cuts the rows evenly."""

    def even(delimiter: str) -> bool:
        rows = filled(_records(text, delimiter, delimiter != "\t", source, strict=False))
        widths = [len(cells) for _, cells in islice(rows, 200)]
        return bool(widths) and widths[0] > 1 and widths.count(widths[0]) >= 0.9 * len(widths)

    found = [delimiter for delimiter in DELIMITERS if even(delimiter)]
    if len(found) > 1 and "\t" not in found:
        raise InputError(
            f"The cells of {source} could be separated by {' or '.join(map(repr, found))}. "
            "Say which with --delimiter."
        )
    return found[0] if found else _ONE_COLUMN


def _read(
    text: str,
    source: str,
    delimiter: str,
    quotes: bool | None,
    header: int | None,
    spaced: bool = False,
) -> Table:
    def parse(quoted: bool) -> list[Record]:
        rows = partial(_records, text, delimiter, quoted, source, spaced=spaced)
        if max(text.count("\n"), text.count("\r")) >= MAX_ROWS:  # count before any row is kept
            check_row_count(sum(bool("".join(cells).strip()) for _, cells in rows()), source)
        records = list(filled(rows()))
        if not records:
            raise InputError(f"{source} holds no rows. Give a file with at least one.")
        return records

    if quotes is not None or delimiter != "\t" or '"' not in text:
        return lay_out(source, parse(quotes is not False), header)

    # Spreadsheets quote the cells of a TSV as they do a CSV's. Most other programs never quote.
    literal = parse(False)
    try:
        quoted = parse(True)
    except InputError:
        return lay_out(source, literal, header)
    count = len(literal[0][1])
    if any(len(cells) < width(literal[0][1]) or width(cells) > count for _, cells in literal):
        return lay_out(source, quoted, header)
    if len(literal) != len(quoted):
        line = next((a[0] for a, b in zip(quoted, literal) if len(a[1]) != len(b[1])), None)
        line = line or next(
            at for at, cells in quoted if any("\n" in c or "\r" in c for c in cells)
        )
        raise InputError(
            f'Line {line} of {source} has a " that may open a cell of several lines, or be plain '
            "text. Pass --quotes or --no-quotes."
        )
    changed = [
        (row, cell)
        for row, ((_, cells), (_, raw)) in enumerate(zip(quoted, literal))
        for cell, before in zip(cells, raw)
        if cell != before
    ]
    # A program quotes every text, the header too, or only the cells that need it.
    by_program = any(row == header for row, _ in changed) or all(
        any(mark in cell for mark in '",;\t') for _, cell in changed
    )
    return lay_out(source, quoted if by_program else literal, header)
