"""Reading the sheet of an Excel workbook that has the required columns.

openpyxl's read-only mode streams a sheet, where its full mode would take far more memory than the
table. That mode passes over merged cells and links, so those are taken from the sheet's XML.
"""

import io
import re
import warnings
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime, time
from itertools import islice, repeat, zip_longest
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import BadZipFile, ZipFile

import openpyxl
from openpyxl.cell.cell import ERROR_CODES
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from ..errors import InputError
from .cells import ErrorCode, RichCell, is_empty
from .excel_cells import ExcelCell, Look, unescape
from .layout import SAMPLE_ROWS, find_header, lay_out, no_header_error, non_empty, width
from .table import MAX_BYTES, Record, RequiredColumns, Table

# What zipfile, the XML parser and openpyxl raise for a file that is not what they expect.
_DAMAGED = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
    *(AttributeError, LookupError, SyntaxError, TypeError, ValueError),
)
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # the container of .xls, and of an encrypted .xlsx
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/"
_FORMULA_TAG = re.compile(rb"<(?:\w+:)?f[\s/>]")
_LINK_FORMULA = re.compile(r'=HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.IGNORECASE)
# In a number format: quoted text, a colour or locale in brackets, and an escaped character.
_FORMAT_LITERALS = re.compile(r'"[^"]*"|\[[^\]]*\]|\\.')
# The formats of postcodes and part numbers, such as 00000 or 000-0000.
_ZERO_PADDED = re.compile(r"0(?:[- ]?0)+")
# The cell of a formula that was calculated as "".
_EMPTY_RESULT = RichCell(None)
# Libraries set this on a workbook whose formulas they did not calculate. Excel clears it.
_NOT_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def read_excel(path: Path, required: RequiredColumns, *, sheet: str | None, header: bool) -> Table:
    """Read the named sheet, or else the one visible sheet that has the required columns."""
    try:
        with open(path, "rb") as file, warnings.catch_warnings():
            # They are about parts that would be lost on saving the workbook, which we never do.
            warnings.filterwarnings("ignore", module="openpyxl")
            _check_container(file, path)
            with closing(_Workbook(file)) as book:
                name, position = _choose_sheet(book, path, required, sheet, header)
                records = _rectangular(_table_records(book.records(name), position))
                table = lay_out(str(path), records, position, "row")
                book.apply_ranges(name, table)
                return table
    except InputError:
        raise
    except _DAMAGED as error:
        raise InputError(
            f"{path} is cut short or not an Excel workbook ({error}). Save it again as .xlsx."
        ) from None


def _check_container(file: BinaryIO, path: Path) -> None:
    """Refuse the kinds of workbook that openpyxl would report as damaged or as empty."""
    remedy = 'In Excel, choose Save As and the type "Excel Workbook (.xlsx)"'
    if file.read(len(_OLE_SIGNATURE)) == _OLE_SIGNATURE:
        raise InputError(
            f"{path} has a password, or is in the old .xls format. {remedy}, with no password."
        )
    with ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
            raise InputError(f"{path} unpacks to over {MAX_BYTES:,} bytes, the limit. Split it.")
        parts = {"_rels/.rels", "xl/_rels/workbook.xml.rels"}.intersection(archive.namelist())
        if any(_STRICT_NAMESPACE in archive.read(part) for part in parts):
            raise InputError(f"{path} is in Strict Open XML, which cannot be read. {remedy}.")


def _choose_sheet(
    book: "_Workbook", path: Path, required: RequiredColumns, sheet: str | None, header: bool
) -> tuple[str, int | None]:
    """Return the sheet's name, and the position of its header among the rows that are not empty."""
    names = book.visible + book.hidden
    candidates = book.visible
    if sheet is not None:
        candidates = [name for name in names if name.casefold() == sheet.casefold()]
        if not candidates:
            raise InputError(
                f"{path} has no sheet '{sheet}'. Give --sheet one of: {', '.join(names)}."
            )
    samples = {
        name: _rectangular(list(islice(non_empty(book.records(name)), SAMPLE_ROWS)))
        for name in candidates
    }
    samples = {name: sample for name, sample in samples.items() if sample}
    headers = {name: find_header(samples[name], required) if header else None for name in samples}
    fitting = [name for name in samples if not header or headers[name] is not None]
    if len(fitting) > 1:
        raise InputError(
            f"Several sheets of {path} fit. Give --sheet one of: {', '.join(fitting)}."
        )
    if fitting:
        return fitting[0], headers[fitting[0]]

    message = f"{path} holds no rows. Give a file with at least one."
    if samples:
        message = str(no_header_error(str(path), max(samples.values(), key=len), required, "row"))
    if book.hidden and sheet is None:
        message += f" A hidden sheet is read only if --sheet names it: {', '.join(book.hidden)}."
    raise InputError(message)


def _table_records(records: Iterable[Record], header: int | None) -> list[Record]:
    """Leave out the empty rows, except those amid the data whose formulas gave "".

    Such a row is a record with its texts missing. Below the data, it is a formula that was filled
    down further than needed.
    """
    kept: list[Record] = []
    blank: list[Record] = []
    for record in records:
        if not all(map(is_empty, record[1])):
            kept += [*blank, record]
            blank = []
        elif _EMPTY_RESULT in record[1] and (header is None or len(kept) > header):
            blank.append(record)
    return kept


def _rectangular(records: list[Record]) -> list[Record]:
    """Give all records one length. A cell to the right of the header is a column with no name."""
    length = max((width(cells) for _, cells in records), default=0)
    for _, cells in records:
        del cells[length:]
        cells.extend([None] * (length - len(cells)))
    return records


class _Workbook:
    """A workbook that is open for streaming its sheets."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        reader = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
        reader.read()
        self._archive, self._values = reader.archive, reader.wb
        self._parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        self._formulas: Any = None
        settings = self._archive.read(reader.parser.workbook_part_name)
        self._calculated = not _NOT_CALCULATED.search(settings)
        self._looks: dict[tuple[int, ...], Look] = {}
        sheets = self._values.worksheets
        self.visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
        self.hidden = [sheet.title for sheet in sheets if sheet.sheet_state != "visible"]

    def close(self) -> None:
        self._values.close()

    def records(self, name: str) -> Iterator[Record]:
        """Yield a sheet's rows with their numbers."""
        sheet = self._values[name]
        sheet.reset_dimensions()  # the stored ones are often wrong, and would cut rows off
        rows = (
            [self._cell(cell, formula) for cell, formula in zip_longest(cells, formulas)]
            for cells, formulas in zip(sheet.rows, self._formula_rows(name))
        )
        return enumerate(rows, start=1)

    def _formula_rows(self, name: str) -> Iterator[tuple[Any, ...]]:
        """openpyxl gives either values or formulas, so a sheet that has formulas is read twice."""
        if not _FORMULA_TAG.search(self._archive.read(self._parts[name])):
            return repeat(())
        if self._formulas is None:
            self._formulas = openpyxl.load_workbook(self._file, read_only=True, keep_links=False)
        self._formulas[name].reset_dimensions()
        return self._formulas[name].values

    def _cell(self, cell: Any, formula: Any) -> Any:
        """Convert one of openpyxl's cells. formula: what was typed in it, if it has one."""
        stored = cell.value
        if stored is None and cell.data_type == "str":
            return _EMPTY_RESULT
        # A formula that was never calculated has no value, or the 0 that XlsxWriter puts in its
        # place, so its text is all that there is.
        if stored is None or (stored == 0 and not self._calculated and _is_formula(formula)):
            stored = _as_typed(formula)
        if stored is None:
            return None
        if isinstance(stored, str):
            is_error = cell.data_type == "e" or stored in ERROR_CODES
            stored = ErrorCode(stored) if is_error else unescape(stored)
        link = None
        if isinstance(formula, str) and formula != cell.value:
            link = match[1] if (match := _LINK_FORMULA.match(formula)) else None
        if not cell.has_style and link is None:
            return stored
        look = self._look(cell)
        return ExcelCell(_shown_value(stored, look.number_format), stored, look, link)

    def _look(self, cell: Any) -> Look:
        style = cell.style_array
        key = tuple(style)
        if key not in self._looks:
            self._looks[key] = Look(
                cell.number_format,
                cell.font if style.fontId else None,
                cell.fill if style.fillId else None,
                cell.alignment if style.alignmentId else None,
            )
        return self._looks[key]

    def apply_ranges(self, name: str, table: Table) -> None:
        """Give the table's cells their links, and a merged cell's value to all that it covers.

        This comes after the header is found, as a merged title would be as wide as the table.
        """
        links, merged = self._ranges(name)
        for reference, target in links:
            for cells, column in _covered(table, reference):
                cell = cells[column]
                if not is_empty(cell):
                    plain = not isinstance(cell, ExcelCell)
                    cells[column] = cell = ExcelCell(cell, cell, Look()) if plain else cell
                    cell.link = target
        rows = dict(zip(table.lines, table.rows))
        for reference in merged:
            left, top, _, _ = range_boundaries(reference)
            if top in rows and left <= len(table.columns):
                for cells, column in _covered(table, reference):
                    cells[column] = rows[top][left - 1]

    def _ranges(self, name: str) -> tuple[list[tuple[str, str]], list[str]]:
        """Return each link's range and address, and the merged ranges. A range is like A2:A4."""
        part = self._parts[name]
        content = self._archive.read(part)
        links: list[tuple[str, str]] = []
        merged: list[str] = []
        if b"mergeCell" not in content and b"hyperlink" not in content:
            return links, merged
        targets = {}
        if get_rels_path(part) in self._archive.namelist():
            relations = get_dependents(self._archive, get_rels_path(part))
            targets = {relation.id: relation.target for relation in relations}
        for _, element in iterparse(io.BytesIO(content)):
            if element.tag == f"{{{SHEET_MAIN_NS}}}mergeCell":
                merged.append(element.get("ref"))
            # A link with no target leads to a place in this workbook, which the output lacks.
            elif element.tag == f"{{{SHEET_MAIN_NS}}}hyperlink" and (
                target := targets.get(element.get(f"{{{REL_NS}}}id"))
            ):
                anchor = element.get("location")  # Excel keeps what follows a # apart
                links.append((element.get("ref"), f"{target}#{anchor}" if anchor else target))
            element.clear()
        return links, merged


def _covered(table: Table, reference: str) -> Iterator[tuple[list[Any], int]]:
    """Yield the row and the column's position of each of the table's cells in a range."""
    left, top, right, bottom = range_boundaries(reference)
    for cells in table.rows[bisect_left(table.lines, top) : bisect_right(table.lines, bottom)]:
        for column in range(left - 1, min(right, len(cells))):
            yield cells, column


def _is_formula(content: Any) -> bool:
    return isinstance(content, str | ArrayFormula)  # a cell whose value is a number holds no text


def _as_typed(formula: Any) -> str | None:
    if isinstance(formula, ArrayFormula):
        return formula.text
    if isinstance(formula, DataTableFormula):
        return f"=TABLE({formula.r1 or ''},{formula.r2 or ''})"
    return formula


def _shown_value(stored: Any, number_format: str) -> Any:
    """Return what a cell is outside Excel: a date without a time, and a code with its zeros.

    Other numbers keep their exact value, which a format such as 0% would round.
    """
    if isinstance(stored, datetime) and stored.time() == time():
        shows_time = "h" in _FORMAT_LITERALS.sub("", number_format).lower()
        return stored if shows_time else stored.date()
    if type(stored) is int and stored >= 0:
        pattern = number_format.replace("\\", "").replace('"', "")
        if _ZERO_PADDED.fullmatch(pattern):
            return _fill_digits(pattern, str(stored))
    return stored


def _fill_digits(pattern: str, digits: str) -> str:
    """Write digits over a pattern's zeros, from the right: 000-000 and 1234 give 001-234."""
    places = pattern.count("0")
    padded = digits.zfill(places)
    return padded[:-places] + pattern.replace("0", "{}").format(*padded[-places:])
