"""Opening a table, in the format that its name gives."""

import json
import re
import sys
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError
from .delimited import read_delimited
from .layout import filled, no_header_found
from .table import ABSENT, MAX_BYTES, Record, Table, Wanted, check_row_count, plain

EXCEL = (".xlsx", ".xlsm")
JSONL = (".jsonl", ".ndjson", ".json")
_UNSUPPORTED = (".xls", ".ods", ".numbers", ".parquet", ".gz", ".zip", ".pdf", ".docx")
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}


class Dialect(NamedTuple):
    """What a user may say about a file. None leaves it to the file."""

    encoding: str = "utf-8"
    delimiter: str | None = None
    quotes: bool | None = None
    header: bool = True
    sheet: str | None = None


def read_table(path: Path, wanted: Wanted, dialect: Dialect, *, lines: bool = False) -> Table:
    """Read a table that has the wanted columns. The path `-` is standard input.

    With `lines`, a .txt file that is not separated by tabs is one text a line.
    """
    piped = str(path) == "-"
    source, suffix = "standard input" if piped else str(path), path.suffix.lower()
    if not piped and (not path.exists() or path.is_dir()):
        raise InputError(f"There is no file {path}. Give the path of a table.")
    if not piped and path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES:,} bytes, the limit. Split the file.")
    if suffix in _UNSUPPORTED:
        raise InputError(f"{suffix} files cannot be read. Save {path} as .csv, .xlsx or .jsonl.")
    if suffix in EXCEL:
        from .excel import read_excel

        return read_excel(path, wanted, sheet=dialect.sheet, header=dialect.header)

    text = _decode(
        sys.stdin.buffer.read() if piped else path.read_bytes(), source, dialect.encoding
    )
    if not text.strip():
        raise InputError(f"{source} is empty. Give a file with at least one row.")
    if suffix in JSONL or (not suffix and text.lstrip().startswith('{"')):
        return _read_jsonl(text, source, wanted)
    delimiter = _delimiter(dialect.delimiter)
    if delimiter == "none" or (lines and not delimiter and suffix in (".txt", ".text")):
        records = _lines(text, source)
        if delimiter or sum("\t" in cells[0].strip() for _, cells in records) <= len(records) / 2:
            return Table(source, ["text"], [c for _, c in records], [n for n, _ in records])
    return read_delimited(
        text, source, wanted, delimiter=delimiter, quotes=dialect.quotes, header=dialect.header
    )


def _delimiter(given: str | None) -> str | None:
    if given is None:
        return None
    delimiter = _DELIMITER_NAMES.get(given.lower(), given.lower())
    if delimiter != "none" and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise InputError(f"--delimiter is '{given}'. Give one character, 'tab' or 'none'.")
    return delimiter


def _decode(data: bytes, source: str, encoding: str) -> str:
    remedy = "Name its encoding, as in --encoding cp1252 or --encoding utf-16, or save it as UTF-8."
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"There is no encoding called '{encoding}'. {remedy}") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} of {source} is not {encoding} text. {remedy}") from None
    if "\0" in text:
        raise InputError(f"{source} holds a NUL, so it is not {encoding} text. {remedy}")
    return text.removeprefix("\ufeff")


def _lines(text: str, source: str) -> list[Record]:
    # Not splitlines(), which also cuts at characters that texts may hold.
    records = list(filled(enumerate(([line] for line in re.split(r"\r\n?|\n", text)), start=1)))
    check_row_count(len(records), source)
    return records


def _read_jsonl(text: str, source: str, wanted: Wanted) -> Table:
    objects = []
    for line, (content,) in _lines(text, source):
        try:
            record = json.loads(content)
            if "\\ud" in content.lower():
                json.dumps(record, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise InputError(
                f"Line {line} of {source} holds half of a surrogate pair, as when an emoji is cut "
                "in two. Remove that \\ud... escape."
            ) from None
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(
                f"Line {line} of {source} is not a JSON object. "
                'Write one whole object on each line, such as {"text": "..."}.'
            )
        objects.append((line, record))
    # A key is spelt as it first was, unless one record has two spellings: then they are two columns.
    if all(len(set(map(plain, keys))) == len(keys) for keys in {tuple(r) for _, r in objects}):
        keys, first = {key: None for _, record in objects for key in record}, dict[str, str]()
        spelt = {key: first.setdefault(plain(key), key) for key in keys}
        objects = [(n, {spelt[key]: cell for key, cell in record.items()}) for n, record in objects]
    columns = list({key: None for _, record in objects for key in record})
    if not wanted.match(columns):
        raise no_header_found(source, [(1, columns)], wanted)
    records = list(filled((n, [record.get(c, ABSENT) for c in columns]) for n, record in objects))
    return Table(source, columns, [cells for _, cells in records], [n for n, _ in records])
