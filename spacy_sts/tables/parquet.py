"""Parquet files, through pyarrow. A column that passes through keeps its Arrow type."""

import json
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO

from ..errors import InputError, import_extra
from .cells import RichCell, as_text, value_of
from .table import MAX_BYTES, RequiredColumns, Table, check_row_count


@dataclass(slots=True)
class _ArrowCell(RichCell):
    """A cell whose type, such as int32 or a timestamp in nanoseconds, Python's value would lose."""

    column: Any  # the pyarrow.ChunkedArray that holds it
    row: int


def import_pyarrow() -> ModuleType:
    import_extra("pyarrow.parquet", "parquet")
    return import_extra("pyarrow", "parquet")


def read_parquet(path: Path, required: RequiredColumns, *, header: bool) -> Table:
    """Read every row. Without `header`, the columns go by number, but keep their names."""
    arrow = import_pyarrow()
    try:
        with open(path, "rb") as raw, arrow.parquet.ParquetFile(raw) as file:
            _check_size(file.metadata, path)
            names = file.schema_arrow.names
            if header and not required.match(names):
                raise InputError(
                    f"{path} has the columns {', '.join(names)}. "
                    f"Choose from those with {required.flags}."
                )
            content = file.read(use_threads=False)
            content.validate(full=True)  # such as that strings are UTF-8
            columns = [_cells(arrow, column) for column in content.columns]
    except InputError:
        raise
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(
            f"{path} is cut short or not a Parquet file ({error}). Write it again."
        ) from None
    rows = [list(cells) for cells in zip(*columns)]
    return Table(str(path), names, rows, list(range(1, len(rows) + 1)), numbering="row")


def _check_size(metadata: Any, path: Path) -> None:
    check_row_count(metadata.num_rows, str(path))
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    if sum(group.total_byte_size for group in groups) > MAX_BYTES:
        raise InputError(f"{path} unpacks to over {MAX_BYTES:,} bytes, the limit. Split the file.")


def _cells(arrow: ModuleType, column: Any) -> list[Any]:
    inferred_types = (arrow.string(), arrow.int64(), arrow.bool_())
    if column.type in inferred_types and column.null_count == 0:
        return column.to_pylist()
    try:
        values = column.to_pylist()
    except (ValueError, OverflowError):  # Python's times have no nanoseconds, nor a year 10000
        values = column.cast(arrow.string()).to_pylist()
    return [_ArrowCell(value, column, row) for row, value in enumerate(values)]


def write_parquet(table: Table, file: BinaryIO) -> None:
    arrow = import_pyarrow()
    columns = [_array(arrow, [row[i] for row in table.rows]) for i in range(len(table.columns))]
    content = arrow.table(columns, names=table.columns)
    arrow.parquet.write_table(_with_nullable_integers(arrow, content), file)


def _with_nullable_integers(arrow: ModuleType, content: Any) -> Any:
    """Mark integer columns with gaps for pandas, which would read floats and round long ids."""
    columns = [
        {
            "name": name,
            "field_name": name,
            "pandas_type": str(column.type),
            "numpy_type": str(column.type).replace("u", "U").replace("int", "Int"),
            "metadata": None,
        }
        for name, column in zip(content.column_names, content.columns)
        if arrow.types.is_integer(column.type) and column.null_count
    ]
    if not columns:
        return content
    for_pandas = {"index_columns": [], "column_indexes": [], "columns": columns}
    return content.replace_schema_metadata({"pandas": json.dumps(for_pandas)})


def _array(arrow: ModuleType, cells: list[Any]) -> Any:
    """Return a column in the type that it came with, or that all its values share, or as text."""
    present = [cell for cell in cells if cell is not None]
    if present and all(
        isinstance(cell, _ArrowCell) and cell.column is present[0].column for cell in present
    ):
        rows = [None if cell is None else cell.row for cell in cells]
        return present[0].column.take(arrow.array(rows, arrow.int64()))
    values = list(map(value_of, cells))
    kinds = {type(value) for value in values if value is not None}
    # Arrow would quietly cast some mixtures, such as times to dates.
    if len(kinds) <= 1 or kinds == {int, float}:
        try:
            array = arrow.array(values)
            # Parquet cannot hold all that Arrow can, such as an object with no keys.
            arrow.parquet.write_table(arrow.table({"": array[:0]}), arrow.BufferOutputStream())
            return array
        except (arrow.ArrowException, OverflowError):
            pass
    return arrow.array([None if value is None else as_text(value) for value in values])
