"""Writing a table as an Excel workbook, in which a text is never a formula."""

import io
import math
import tempfile
from contextlib import suppress
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any, BinaryIO

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import get_column_letter

from ..errors import InputError
from .cells import as_text, value_of
from .excel_cells import ExcelCell, escape
from .table import HIDDEN, Table

# Excel's own limits.
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS, _MAX_DIGITS = 1_048_576, 16_384, 32_767, 15
# A column is as wide as its first texts, from Excel's default up to a third of a screen.
_MEASURED_ROWS, _NARROWEST, _WIDEST = 1000, 9, 70
_FIRST_ROW = 2  # of the data, as the sheet counts


def write_excel(table: Table, file: BinaryIO) -> None:
    """Write one sheet. What came from a workbook keeps its look and its links, or stays hidden."""
    _check_limits(table)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(table.sheet)
    sheet.freeze_panes = "A2"
    for number, cells in enumerate(zip(table.columns, *table.rows[:_MEASURED_ROWS]), start=1):
        padded = max(len(as_text(cell)) for cell in cells) + 2
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = min(max(padded, _NARROWEST), _WIDEST)
        column.hidden = table.details.get(number - 1) is HIDDEN
    for position in table.hidden_rows:
        sheet.row_dimensions[position + _FIRST_ROW].hidden = True
    # In memory first: a zip file that a full disk cuts short fails again when it is collected.
    packed = io.BytesIO()
    try:
        for row in [[*table.header, *table.columns[len(table.header) :]], *table.rows]:
            sheet.append([_as_cell(sheet, cell) for cell in row])
        sheet.close()
    except BaseException as error:
        _abandon(sheet)
        # With lxml installed, openpyxl's failure to write is no OSError.
        if isinstance(error, OSError) or type(error).__name__ == "SerialisationError":
            raise InputError(
                f"The workbook could not be put together in {tempfile.gettempdir()} ({error}). "
                "Free some space on that disk, or set TMPDIR to a folder on another."
            ) from None
        raise
    book.save(packed)
    file.write(packed.getbuffer())


def _abandon(sheet: Any) -> None:
    """End a sheet's nested generators, each of which would print a traceback if collected open."""
    for _ in ("rows", "sheet"):
        with suppress(Exception):
            sheet.close()


def _check_limits(table: Table) -> None:
    remedy = "Write the table as .csv or .jsonl."
    if len(table.rows) + 1 > _MAX_ROWS or len(table.columns) > _MAX_COLUMNS:
        raise InputError(
            f"An Excel sheet holds {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns. {remedy}"
        )
    for number, row in enumerate([table.columns, *table.rows], start=1):
        if any(_is_too_long(as_text(cell)) for cell in row):
            raise InputError(
                f"An Excel cell holds {_MAX_CHARACTERS:,} characters, and one in row {number:,} of "
                f"the output has more. {remedy}"
            )


def _is_too_long(text: str) -> bool:
    """Excel counts in units of UTF-16, so an emoji is two characters."""
    return 2 * len(text) > _MAX_CHARACTERS and len(text.encode("utf-16-le")) > 2 * _MAX_CHARACTERS


def _as_cell(sheet: Any, cell: Any) -> Any:
    value = cell.stored if isinstance(cell, ExcelCell) else value_of(cell)
    if _is_native(value):
        written = WriteOnlyCell(sheet, value)
    elif text := as_text(value):
        escaped = escape(text)
        # Escapes do not count toward the limit, but openpyxl cuts any plain string at it.
        is_long = len(escaped) > _MAX_CHARACTERS
        written = WriteOnlyCell(sheet, CellRichText([escaped]) if is_long else escaped)
        written.data_type = "s"  # not a formula, whatever it starts with
    else:
        return None
    if isinstance(cell, ExcelCell):
        for name, style in zip(cell.look._fields, cell.look):
            if style is not None:
                setattr(written, name, style)
        if cell.link:
            written.hyperlink = cell.link
    return written


def _is_native(value: Any) -> bool:
    """Whether Excel has a type that holds the value whole. A long id stays whole only as text."""
    if isinstance(value, int):
        return abs(value) < 10**_MAX_DIGITS
    if isinstance(value, Decimal):
        return Decimal(f"{value:.{_MAX_DIGITS}g}") == value
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, date) and value.year < 1900:  # where Excel's calendar starts
        return False
    return isinstance(value, date | time | timedelta) and getattr(value, "tzinfo", None) is None
