"""Streaming the sheets of a workbook through openpyxl's parser.

openpyxl's full mode takes far more memory than the table. Its read-only mode passes over links,
merged cells and hidden rows, and gives either values or formulas. The parser under both has it all.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, BinaryIO

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.text import Text
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser
from openpyxl.worksheet.formula import ArrayFormula, DataTableFormula
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from .cells import Formula, NoText, RichCell, is_empty
from .excel_cells import LOCAL_FORMATS, ExcelCell, Look, formatted_number, unescape
from .table import HIDDEN, Record, Table

# The cell of a formula that was calculated as "".
EMPTY_RESULT = RichCell(None)
_LINK_FORMULA = re.compile(r'=HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.IGNORECASE)
# Libraries set this on a workbook whose formulas they did not calculate. Excel clears it.
_NOT_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
# Such a formula is spelt alike in every row, whatever its value.
_OF_ITS_ROW = re.compile(r"\[#This Row\]|\[@|\bROW\(\s*\)", re.IGNORECASE)
_PLAIN = Look()


class _Unknown(Formula, NoText):
    """A formula whose spelling says nothing of its value."""


class WorkbookReader(ExcelReader):
    """A workbook whose strings and styles are loaded, and whose sheets are not."""

    def __init__(self, file: BinaryIO) -> None:
        super().__init__(file, read_only=True, keep_links=False)
        self.read()
        self.parts = {sheet.name: link.target for sheet, link in self.parser.find_sheets()}
        settings = self.archive.read(self.parser.workbook_part_name)
        self.is_calculated = not _NOT_CALCULATED.search(settings)
        sheets = self.wb.worksheets
        self.visible = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
        self.hidden = [sheet.title for sheet in sheets if sheet.sheet_state != "visible"]

    def read_strings(self) -> None:
        """Keep the escapes. openpyxl deletes each x005F_, so that a text can pass for an escape."""
        if (part := self.package.find(SHARED_STRINGS)) is None:
            return
        with self.archive.open(part.PartName.lstrip("/")) as source:
            for _, element in iterparse(source):
                if element.tag == f"{{{SHEET_MAIN_NS}}}si":
                    self.shared_strings.append(Text.from_tree(element).content)
                    element.clear()


class SheetReader(WorkSheetParser):
    """One pass over a sheet: first `records`, and then `complete`."""

    def __init__(self, book: WorkbookReader, name: str) -> None:
        super().__init__(None, book.shared_strings, data_only=True, epoch=book.wb.epoch)
        self._book, self._name = book, name
        self._looks: dict[int, Look] = {}
        self._hidden_lines: set[int] = set()

    def records(self) -> Iterator[Record]:
        """Yield the rows with their numbers."""
        with self._book.archive.open(self._book.parts[self._name]) as self.source:
            for number, parsed in self.parse():
                if _is_hidden(self.row_dimensions.pop(str(number), {}), "ht"):
                    self._hidden_lines.add(number)
                cells = {column: cell for column, cell in parsed if cell is not None}
                yield number, [cells.get(column + 1) for column in range(max(cells, default=0))]

    def parse_cell(self, element: Any) -> tuple[int, Any]:
        """Return a cell's column, counted from 1, and the cell as a table holds it."""
        parsed = super().parse_cell(element)
        value, kind, link = parsed["value"], parsed["data_type"], None
        if value is None and kind == "str":
            return parsed["column"], EMPTY_RESULT
        if isinstance(value, str):
            value = NoText(value) if kind == "e" else unescape(value)
        if element.find(FORMULA_TAG) is not None:
            formula = unescape(_as_typed(self.parse_formula(element)))
            link = match[1] if (match := _LINK_FORMULA.match(formula)) else None
            # A formula that was never calculated has no value, or the 0 that XlsxWriter puts in
            # its place, so its text is all that there is.
            if value is None or (value == 0 and not self._book.is_calculated):
                value = _Unknown(formula) if _OF_ITS_ROW.search(formula) else Formula(formula)
        look = self._look(parsed["style_id"] or 0)
        if value is None or (look is _PLAIN and link is None):
            return parsed["column"], value
        is_number = type(value) in (int, float)
        cell = (
            formatted_number(value, look, self.epoch)
            if is_number
            else ExcelCell(value, value, look)
        )
        cell.link = link
        return parsed["column"], cell

    def _look(self, style_id: int) -> Look:
        if style_id not in self._looks:
            cell = ReadOnlyCell(self._book.wb[self._name], 1, 1, None, style_id=style_id)
            style = cell.style_array
            look = Look(
                LOCAL_FORMATS.get(style.numFmtId, cell.number_format),
                cell.font if style.fontId else None,
                cell.fill if style.fillId else None,
                cell.alignment if style.alignmentId else None,
            )
            self._looks[style_id] = _PLAIN if look == _PLAIN else look
        return self._looks[style_id]

    def complete(self, table: Table) -> None:
        """Give the table of these records what the sheet says of whole rows, columns and ranges.

        This comes after the header is found, as a merged title would be as wide as the table.
        """
        table.sheet = self._name
        table.hidden_rows = {
            row for row, line in enumerate(table.lines) if line in self._hidden_lines
        }
        for columns in self.column_dimensions.values():
            if _is_hidden(columns, "width"):
                end = min(int(columns["max"]), len(table.columns))
                table.details |= dict.fromkeys(range(int(columns["min"]) - 1, end), HIDDEN)
        for reference, address in self._links():
            for cells, column in _covered(table, reference):
                cell = cells[column]
                if not is_empty(cell):
                    plain = not isinstance(cell, ExcelCell)
                    cells[column] = cell = ExcelCell(cell, cell, _PLAIN) if plain else cell
                    cell.link = address
        rows = dict(zip(table.lines, table.rows))
        for merged in self.merged_cells.mergeCell if self.merged_cells else ():
            if merged.min_row in rows and merged.min_col <= len(table.columns):
                for cells, column in _covered(table, merged.ref):
                    cells[column] = rows[merged.min_row][merged.min_col - 1]

    def _links(self) -> Iterator[tuple[str, str]]:
        """Yield each link's range, such as A2:A4, and its address."""
        archive, part = self._book.archive, get_rels_path(self._book.parts[self._name])
        relations = get_dependents(archive, part) if part in archive.namelist() else ()
        targets = {relation.id: relation.target for relation in relations}
        for link in self.hyperlinks.hyperlink:
            # A link with no target leads to a place in this workbook, which the output lacks.
            if target := targets.get(link.id):
                # Excel keeps what follows a # apart.
                yield link.ref, f"{target}#{link.location}" if link.location else target


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    """Whether a row or column is hidden, or has a height or width of nothing."""
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


def _covered(table: Table, reference: str) -> Iterator[tuple[list[Any], int]]:
    """Yield the row and the column's position of each of the table's cells in a range."""
    left, top, right, bottom = range_boundaries(reference)
    for cells in table.rows[bisect_left(table.lines, top) : bisect_right(table.lines, bottom)]:
        for column in range(left - 1, min(right, len(cells))):
            yield cells, column


def _as_typed(formula: Any) -> str:
    if isinstance(formula, ArrayFormula):
        return formula.text
    if isinstance(formula, DataTableFormula):
        return f"=TABLE({formula.r1 or ''},{formula.r2 or ''})"
    return formula
