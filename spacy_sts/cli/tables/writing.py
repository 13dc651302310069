"""Writing a table, to standard output or to a file that appears whole or not at all."""

import csv
import io
import json
import sys
from collections import Counter
from pathlib import Path
from typing import BinaryIO

from ...errors import InputError
from ...storage.files import check_writable, whole_file
from .reading import JSONL
from .table import ABSENT, Table, as_text

_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".xlsx", ".txt", "")


def check_output(path: Path | None, *inputs: Path) -> None:
    """Call before long work."""
    if path is None:
        return
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(f"{path} names no format. End it in .csv, .tsv, .jsonl or .xlsx.")
    if path.suffix.lower() == ".xlsx" and path.resolve() in map(Path.resolve, inputs):
        raise InputError(
            f"Writing over {path} would lose its other sheets and its formats. Choose a new name."
        )
    check_writable(path)


def write_table(table: Table, path: Path | None) -> None:
    if path is None:
        _write_text(table, sys.stdout.buffer, ".csv")
        return
    with whole_file(path) as file:
        if path.suffix.lower() == ".xlsx":
            from .excel import write_excel

            write_excel(table, file)
        else:
            _write_text(table, file, path.suffix.lower())


def _write_text(table: Table, file: BinaryIO, suffix: str) -> None:
    repeated = [name for name, count in Counter(table.columns).items() if count > 1]
    if suffix in JSONL and repeated:
        raise InputError(
            f"JSONL cannot hold two columns called '{repeated[0]}'. Rename one, or write .csv."
        )
    text = io.TextIOWrapper(file, "utf8", newline="")
    if suffix in JSONL:
        for row in table.rows:
            record = {key: cell for key, cell in zip(table.columns, row) if cell is not ABSENT}
            text.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")
    else:
        writer = csv.writer(text, delimiter="\t" if suffix in (".tsv", ".txt") else ",")
        writer.writerow(table.columns)
        writer.writerows(map(as_text, row) for row in table.rows)
    text.flush()
    text.detach()
