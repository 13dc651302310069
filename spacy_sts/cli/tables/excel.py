"""Excel workbooks."""

import re
import zlib
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from itertools import zip_longest
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.utils import get_column_letter

from ...errors import InputError
from .layout import filled, find_header, lay_out, no_header_found, width
from .table import NoValue, Record, Table, Wanted, as_text

_MAX_ROWS, _MAX_CHARACTERS = 1_048_576, 32_767
# XML cannot hold control characters, so Excel writes them as _x000B_, and escapes that form too.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_", re.IGNORECASE)
_DAMAGED = (BadZipFile, zlib.error, EOFError, LookupError, SyntaxError, TypeError, ValueError)


def _records(values: Any, formulas: Any) -> Iterator[Record]:
    # The stored dimensions are often wrong, and would cut rows off.
    values.reset_dimensions()
    formulas.reset_dimensions()
    for line, rows in enumerate(zip(values.values, formulas.values), start=1):
        # A formula that was never calculated has no value, so its text is all that there is.
        cells = [formula if value is None else value for value, formula in zip_longest(*rows)]
        yield line, [_text(cell) if isinstance(cell, str) else cell for cell in cells]


def _text(text: str) -> str:
    if text in ERROR_CODES:
        return NoValue(text)
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)


def read_excel(path: Path, wanted: Wanted, *, sheet: str | None, header: bool) -> Table:
    try:
        with (
            closing(openpyxl.load_workbook(path, read_only=True, data_only=True)) as values,
            closing(openpyxl.load_workbook(path, read_only=True)) as formulas,
        ):
            names = [s.title for s in values.worksheets]
            sheets = {
                name: list(filled(_records(values[name], formulas[name])))
                for name in names
                if sheet is None or name.casefold() == sheet.casefold()
            }
    except (*_DAMAGED, NotImplementedError, RuntimeError, OSError) as error:
        raise InputError(
            f"{path} is cut short or not an Excel workbook ({error}). Save it again as .xlsx."
        ) from None
    if not sheets:
        raise InputError(f"{path} has no sheet '{sheet}'. Give --sheet one of: {', '.join(names)}.")
    sheets = {name: records for name, records in sheets.items() if records}
    if not sheets:
        raise InputError(f"{path} holds no rows. Give a file with at least one.")
    headers = {name: find_header(sheets[name], wanted) if header else None for name in sheets}
    fitting = [name for name in sheets if not header or headers[name] is not None]
    if not fitting:
        raise no_header_found(str(path), max(sheets.values(), key=len), wanted)
    if len(fitting) > 1:
        raise InputError(
            f"Several sheets of {path} fit. Give --sheet one of: {', '.join(fitting)}."
        )
    records, at = sheets[fitting[0]], headers[fitting[0]]
    if at is not None:  # a cell to the right of the header is a column without a name
        records[at][1].extend([None] * max(width(cells) for _, cells in records))
    return lay_out(str(path), records, at)


def write_excel(table: Table, file: BinaryIO) -> None:
    too_long = any(len(as_text(cell)) > _MAX_CHARACTERS for row in table.rows for cell in row)
    if too_long or len(table.rows) >= _MAX_ROWS:
        raise InputError(
            f"An Excel sheet holds {_MAX_ROWS:,} rows, and a cell {_MAX_CHARACTERS:,} characters. "
            "This table has more, so write it as .csv or .jsonl."
        )
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for i, cells in enumerate(zip(table.columns, *table.rows[:1000]), start=1):
        longest = max(len(as_text(cell)) for cell in cells)
        sheet.column_dimensions[get_column_letter(i)].width = min(max(longest + 2, 9), 70)

    def as_cell(value: Any) -> Any:
        # Excel keeps 15 digits, so a longer id stays whole only as text.
        exact = isinstance(value, int) and abs(value) < 10**15
        if exact or isinstance(value, float | date | time | timedelta):
            return value
        text = as_text(value)
        if not text:
            return None
        cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda m: f"_x{ord(m[0]):04X}_", text))
        cell.data_type = "s"  # not a formula, whatever it starts with
        return cell

    for row in [table.columns, *table.rows]:
        sheet.append([as_cell(value) for value in row])
    book.save(file)
