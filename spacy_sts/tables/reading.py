"""Opening a table, in the format that its name gives."""

import re
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from .delimited import read_delimited
from .jsonl import read_jsonl
from .parquet import read_parquet
from .table import LINE_BREAK, MAX_BYTES, MAX_ROWS, RequiredColumns, Table, check_row_count

EXCEL = (".xlsx", ".xlsm")
JSONL = (".jsonl", ".ndjson", ".json")
PARQUET = ".parquet"
_PLAIN_TEXT = (".txt", ".text")
_UNSUPPORTED = (".xls", ".xlsb", ".ods", ".numbers", ".gz", ".zip", ".pdf", ".docx")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}
# What one of a command's two files can have to itself.
OWN_FIELDS = ("encoding", "delimiter", "sheet")
# Excel takes this first line for the separator. A program that took it for a row has padded it.
_SEP_LINE = re.compile(r'("?)sep=([^"\r\n])\1[,;\t ]*(?=[\r\n])', re.IGNORECASE)
_LINE_CONTENT = re.compile(r"\S[^\r\n]*")  # matches once in each line that is not blank


class Dialect(NamedTuple):
    """What a user may say about a file. None leaves it to the file."""

    encoding: str = "utf-8"
    delimiter: str | None = None
    quotes: bool | None = None
    header: bool = True
    sheet: str | None = None
    prefix: str = ""  # of the options for this file alone, as in --left-encoding


def read_table(
    path: Path, required: RequiredColumns, dialect: Dialect, *, lines: bool = False
) -> Table:
    """Read a table that has the required columns. The path `-` is standard input.

    With `lines`, a .txt file that is not separated by tabs is one text a line.
    """
    try:
        return _read_file(path, required, dialect, lines)
    except InputError as error:
        # The shared option would mend this file, and could misread the other.
        own_options = re.sub(f"--(?={'|'.join(OWN_FIELDS)})", f"--{dialect.prefix}", str(error))
        raise InputError(own_options) from None


def _read_file(path: Path, required: RequiredColumns, dialect: Dialect, lines: bool) -> Table:
    suffix = path.suffix.lower()
    if str(path) == "-":
        source, data = "standard input", sys.stdin.buffer.read(MAX_BYTES + 1)
        _check_bytes(len(data), source)
    else:
        if path.is_dir():
            raise InputError(
                f"{path} is a folder. Give one file, or join its parts into one first."
            )
        if not path.exists():
            raise InputError(f"There is no file {path}. Give the path of a table.")
        _check_bytes(path.stat().st_size, str(path))
        if suffix in _UNSUPPORTED:
            raise InputError(
                f"{suffix} files cannot be read. Save {path} as .csv, .xlsx, .jsonl or .parquet."
            )
        if suffix in EXCEL:
            from .excel_reading import read_excel  # openpyxl takes a while to import

            return read_excel(path, required, sheet=dialect.sheet, header=dialect.header)
        if suffix == PARQUET:
            return read_parquet(path, required, header=dialect.header)
        source, data = str(path), path.read_bytes()
    text = decode(data, source, dialect.encoding)
    del data  # as large as the text
    return _read_text(text, source, suffix, required, dialect, lines)


def _check_bytes(size: int, source: str) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{source} is over {MAX_BYTES:,} bytes, the limit. Split the file.")


def decode(data: bytes, source: str, encoding: str) -> str:
    """Return a file's text without its byte-order mark. source: the file's name, for messages."""
    remedy = "Name its encoding, as in --encoding cp1252 or --encoding utf-16, or save it as UTF-8."
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding called '{encoding}'. {remedy}") from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode(encoding, errors="replace")
        line = len(LINE_BREAK.findall(before)) + 1
        raise InputError(f"Line {line} of {source} is not {encoding} text. {remedy}") from None
    if "\0" in text:
        line = len(LINE_BREAK.findall(text, 0, text.index("\0"))) + 1
        raise InputError(
            f"Line {line} of {source} holds a NUL. If the file is {encoding} text, delete that "
            f"character. Otherwise: {remedy}"
        )
    return text.removeprefix("\ufeff")


def _read_text(
    text: str, source: str, suffix: str, required: RequiredColumns, dialect: Dialect, lines: bool
) -> Table:
    """Read a decoded file as JSONL, as one text a line, or as delimited cells."""
    if not text or text.isspace():
        raise InputError(f"{source} is empty. Give a file with at least one row.")
    if suffix in JSONL or (not suffix and re.match(r'\s*\{"', text)):
        return read_jsonl(_numbered_lines(text, source), source, required)
    delimiter = _delimiter(dialect.delimiter)
    sep_line = _SEP_LINE.match(text) if delimiter != "none" else None
    if sep_line:
        delimiter, text = delimiter or sep_line[2], text[sep_line.end() :]
    if delimiter == "none" or (lines and not delimiter and suffix in _PLAIN_TEXT):
        texts = dict(_numbered_lines(text, source))
        with_tabs = sum("\t" in line.strip() for line in texts.values())
        if delimiter == "none" or with_tabs <= len(texts) / 2:
            return Table(source, ["text"], [[line] for line in texts.values()], list(texts))
    table = read_delimited(
        text, source, required, delimiter=delimiter, quotes=dialect.quotes, header=dialect.header
    )
    table.sep_lines = 1 if sep_line else 0
    return table


def _delimiter(given: str | None) -> str | None:
    if given is None:
        return None
    delimiter = _DELIMITER_NAMES.get(given.lower(), given.lower())
    if delimiter != "none" and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise InputError(f"--delimiter is '{given}'. Give one character, 'tab' or 'none'.")
    return delimiter


def _numbered_lines(text: str, source: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank. Too many are refused before any is kept."""
    check_row_count(sum(map(bool, islice(_LINE_CONTENT.finditer(text), MAX_ROWS + 1))), source)
    numbered = enumerate(LINE_BREAK.split(text), start=1)
    return ((number, line) for number, line in numbered if line.strip())
