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
from openpyxl.utils import get_column_letter

from ..errors import InputError
from .cells import as_text, value_of
from .excel_cells import ExcelCell, escape
from .table import Table

# Excel's own limits.
_MAX_ROWS, _MAX_COLUMNS, _MAX_CHARACTERS, _MAX_DIGITS = 1_048_576, 16_384, 32_767, 15
# A column is as wide as its first texts, from Excel's default up to a third of a screen.
_MEASURED_ROWS, _NARROWEST, _WIDEST = 1000, 9, 70


def write_excel(table: Table, file: BinaryIO) -> None:
    """Write one sheet. Cells that came from a workbook keep their look and their links."""
    _check_limits(table)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.freeze_panes = "A2"
    for number, cells in enumerate(zip(table.columns, *table.rows[:_MEASURED_ROWS]), start=1):
        padded = max(len(as_text(cell)) for cell in cells) + 2
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = min(max(padded, _NARROWEST), _WIDEST)
    # In memory first: a zip file that a full disk cuts short fails again when it is collected.
    packed = io.BytesIO()
    try:
        for row in [table.columns, *table.rows]:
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
    rows = [table.columns, *table.rows]
    too_long = any(len(as_text(cell)) > _MAX_CHARACTERS for row in rows for cell in row)
    if too_long or len(rows) > _MAX_ROWS or len(table.columns) > _MAX_COLUMNS:
        raise InputError(
            f"An Excel sheet holds {_MAX_ROWS:,} rows and {_MAX_COLUMNS:,} columns, and a cell "
            f"{_MAX_CHARACTERS:,} characters. This table has more, so write it as .csv or .jsonl."
        )


def _as_cell(sheet: Any, cell: Any) -> Any:
    value = cell.stored if isinstance(cell, ExcelCell) else value_of(cell)
    if _is_native(value):
        written = WriteOnlyCell(sheet, value)
    elif text := as_text(value):
        written = WriteOnlyCell(sheet, escape(text))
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
        return len(value.as_tuple().digits) <= _MAX_DIGITS
    if isinstance(value, float):
        return math.isfinite(value)
    if isinstance(value, date) and value.year < 1900:  # where Excel's calendar starts
        return False
    return isinstance(value, date | time | timedelta) and getattr(value, "tzinfo", None) is None
