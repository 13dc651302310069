"""JSON Lines: one object a line, whose keys are the columns."""

import json
from collections.abc import Iterable
from typing import Any, TextIO

from ..errors import InputError
from .cells import ABSENT, as_text, value_of
from .layout import no_header_error, non_empty
from .table import RequiredColumns, Table, name_key

_Object = dict[str, Any]
# What we write for the numbers that JSON lacks. The texts are those of a CSV file.
_NOT_FINITE = {"NaN": None, "Infinity": "inf", "-Infinity": "-inf"}


def read_jsonl(lines: Iterable[tuple[int, str]], source: str, required: RequiredColumns) -> Table:
    """Read numbered lines, none of them blank."""
    objects = {number: _parse(line, number, source) for number, line in lines}
    spellings = _spellings(objects.values())
    columns = list(dict.fromkeys(spellings.values()))
    if not required.match(columns):
        raise no_header_error(source, [(1, columns)], required)

    def cells_of(record: _Object) -> list[Any]:
        by_column = {spellings[key]: cell for key, cell in record.items()}
        return [by_column.get(column, ABSENT) for column in columns]

    records = dict(non_empty((number, cells_of(record)) for number, record in objects.items()))
    return Table(source, columns, list(records.values()), list(records))


def _parse(line: str, number: int, source: str) -> _Object:
    try:
        record = json.loads(line)
        if "\\ud" in line.lower():
            json.dumps(record, ensure_ascii=False).encode()
    except UnicodeEncodeError:
        raise InputError(
            f"Line {number} of {source} holds half of a surrogate pair, as when an emoji is cut "
            "in two. Remove that \\ud... escape."
        ) from None
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError(
            f"Line {number} of {source} is not a JSON object. "
            'Write one whole object on each line, such as {"text": "..."}. '
            'In pandas, that is to_json(orient="records", lines=True).'
        )
    return record


def _spellings(objects: Iterable[_Object]) -> dict[str, str]:
    """Map each key to its column: "Text" and "text" are one column, spelt as it first was.

    If some record has both spellings, every key is a column of its own.
    """
    layouts = dict.fromkeys(tuple(record) for record in objects)
    keys = dict.fromkeys(key for layout in layouts for key in layout)
    if any(len(set(map(name_key, layout))) < len(layout) for layout in layouts):
        return {key: key for key in keys}
    first: dict[str, str] = {}
    return {key: first.setdefault(name_key(key), key) for key in keys}


def write_jsonl(table: Table, file: TextIO) -> None:
    """Write one object a row."""
    for row in table.rows:
        cells = zip(table.columns, row)
        record = {key: value_of(cell) for key, cell in cells if cell is not ABSENT}
        file.write(_strict_json(record) + "\n")


def _strict_json(record: _Object) -> str:
    """Serialize a record without the numbers that JSON lacks, at any depth."""
    try:
        return json.dumps(record, ensure_ascii=False, default=as_text, allow_nan=False)
    except ValueError:
        finite = json.loads(json.dumps(record, default=as_text), parse_constant=_NOT_FINITE.get)
        return json.dumps(finite, ensure_ascii=False)
