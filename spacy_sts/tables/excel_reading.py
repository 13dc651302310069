"""Reading the sheet of an Excel workbook that has the required columns."""

import warnings
import zlib
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from ..errors import InputError
from .cells import is_empty
from .excel_sheets import EMPTY_RESULT, SheetReader, WorkbookReader
from .layout import SAMPLE_ROWS, find_header, lay_out, no_header_error, non_empty, width
from .table import MAX_BYTES, Record, RequiredColumns, Table

# What zipfile, the XML parser and openpyxl raise for a file that is not what they expect.
_DAMAGED = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError),
    *(AttributeError, LookupError, SyntaxError, TypeError, ValueError),
)
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # the container of .xls, and of an encrypted .xlsx
_STRICT_NAMESPACE = b"http://purl.oclc.org/ooxml/"


def read_excel(path: Path, required: RequiredColumns, *, sheet: str | None, header: bool) -> Table:
    """Read the named sheet, or else the one visible sheet that has the required columns."""
    try:
        with open(path, "rb") as file, warnings.catch_warnings():
            # They are about parts that would be lost on saving the workbook, which we never do.
            warnings.filterwarnings("ignore", module="openpyxl")
            _check_container(file, path)
            book = WorkbookReader(file)
            name, position = _choose_sheet(book, path, required, sheet, header)
            reader = SheetReader(book, name)
            records = _rectangular(_table_records(reader.records(), position))
            table = lay_out(str(path), records, position, "row")
            table.header = [] if position is None else records[position][1][: len(table.columns)]
            reader.complete(table)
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
    book: WorkbookReader, path: Path, required: RequiredColumns, sheet: str | None, header: bool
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
        name: _rectangular(list(islice(non_empty(SheetReader(book, name).records()), SAMPLE_ROWS)))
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
        elif EMPTY_RESULT in record[1] and (header is None or len(kept) > header):
            blank.append(record)
    return kept


def _rectangular(records: list[Record]) -> list[Record]:
    """Give all records one length. A cell to the right of the header is a column with no name."""
    length = max((width(cells) for _, cells in records), default=0)
    for _, cells in records:
        del cells[length:]
        cells.extend([None] * (length - len(cells)))
    return records
