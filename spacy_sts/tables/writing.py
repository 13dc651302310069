"""Writing a table, to standard output or to a file that appears whole or not at all."""

import csv
import io
import sys
from collections import Counter
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError
from ..storage.files import check_writable, whole_file
from .cells import as_text
from .formulas import mark_as_text
from .jsonl import write_jsonl
from .parquet import import_pyarrow, write_parquet
from .reading import JSONL, PARQUET, Dialect, read_table
from .table import RequiredColumns, Table

_DELIMITERS = {".csv": ",", "": ",", ".tsv": "\t", ".txt": "\t"}
_SUFFIXES = (*_DELIMITERS, ".jsonl", ".ndjson", ".xlsx", PARQUET)


def check_output(path: Path | None, *in_use: Path | None) -> None:
    """Refuse an output that has no known format, or would destroy a file in use. Call it early."""
    if path is None:
        return
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"{path} names no format. End it in .csv, .tsv, .jsonl, .xlsx or .parquet."
        )
    check_writable(path, *in_use)
    if path.suffix.lower() == PARQUET:
        import_pyarrow()


def check_review(review: Path | None, *in_use: Path | None) -> None:
    """Refuse a `--review` file that would replace a file in use, or labels that were filled in."""
    check_output(review, *in_use)
    if review and review.is_file() and review.stat().st_size and _may_hold_labels(review):
        raise InputError(f"--review would overwrite the labels in {review}. Give it a new name.")


def _may_hold_labels(review: Path) -> bool:
    try:  # Latin-1 reads any bytes, and a label's letters do not matter here
        table = read_table(review, RequiredColumns([("label",)], ""), Dialect("latin-1"))
        return any(map(str.strip, table.texts("label")))
    except InputError:  # no review file of ours, or one whose columns were renamed
        return True


def write_table(table: Table, path: Path | None, *, raw: bool = False) -> None:
    """Write a table in the format that the path's ending names, or as CSV to standard output.

    raw: leave a text such as =1+1 as it is in a CSV file, as it always is on standard output.
    """
    suffix = path.suffix.lower() if path else ".csv"
    if suffix in (*JSONL, PARQUET):
        _check_distinct_names(table, suffix)
    if path is None:
        _write_text(table, sys.stdout.buffer, suffix, raw=True)
    else:
        with whole_file(path) as file:
            if suffix == ".xlsx":
                from .excel_writing import write_excel  # openpyxl takes a while to import

                write_excel(table, file)
            elif suffix == PARQUET:
                write_parquet(table, file)
            else:
                # A name with no ending, such as /dev/stdout, is for programs too.
                _write_text(table, file, suffix, raw=raw or not suffix)


def _check_distinct_names(table: Table, suffix: str) -> None:
    repeated = [name for name, count in Counter(table.columns).items() if count > 1]
    if repeated:
        raise InputError(
            f"A {suffix} file cannot hold two columns called '{repeated[0]}'. "
            "Rename one, or write .csv."
        )


def _write_text(table: Table, file: BinaryIO, suffix: str, *, raw: bool) -> None:
    text = io.TextIOWrapper(file, "utf8", newline="")
    if suffix in JSONL:
        write_jsonl(table, text)
    else:
        writer = csv.writer(text, delimiter=_DELIMITERS.get(suffix, ","))
        for row in [table.columns, *table.rows]:
            cells = map(as_text, row)
            writer.writerow(cells if raw else map(mark_as_text, cells))
    text.detach().flush()  # or else the wrapper would close the file
