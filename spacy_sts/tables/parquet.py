"""Parquet files, through pyarrow. A column that passes through keeps its Arrow type."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from ..errors import InputError, import_extra
from .cells import RichCell, as_text, value_of
from .table import MAX_BYTES, RequiredColumns, Table, check_row_count

# Others may describe the whole schema, as Spark's does, and would hide the columns that we add.
_KEPT_METADATA = (b"geo", b"PANDAS_ATTRS")


class _ArrowColumn(NamedTuple):
    """A column as it was read."""

    field: Any  # its type and metadata
    array: Any
    for_pandas: dict[str, Any] | None  # what pandas noted of it, such as the dtype Int64
    of_file: dict[bytes, bytes]  # those of its file's metadata that are `_KEPT_METADATA`


@dataclass(slots=True)
class _ArrowCell(RichCell):
    """A cell that Python's value cannot restore, such as a time in nanoseconds."""

    row: int  # in its column's array


def import_pyarrow() -> ModuleType:
    import_extra("pyarrow.parquet", "parquet")
    return import_extra("pyarrow", "parquet")


def read_parquet(path: Path, required: RequiredColumns, *, header: bool) -> Table:
    """Read every row. Without `header`, the columns go by number, but keep their names."""
    arrow = import_pyarrow()
    try:
        with open(path, "rb") as raw:
            file = arrow.parquet.ParquetFile(raw)
            _check_size(file.metadata, path)
            content = file.read(use_threads=False)
            if any(column.physical_type == "INT96" for column in file.schema):
                content = _with_distant_times(arrow, content, raw)
        content = _with_range_index(arrow, content)
        names = content.column_names
        if header and not required.match(names):
            raise InputError(
                f"{path} has the columns {', '.join(names)}. Choose from those with {required.flags}."
            )
        content.validate(full=True)  # such as that strings are UTF-8
        noted = (content.schema.pandas_metadata or {}).get("columns", [])
        for_pandas = {entry.get("field_name"): entry for entry in noted}
        metadata = (content.schema.metadata or {}).items()
        of_file = {key: value for key, value in metadata if key in _KEPT_METADATA}
        columns = [
            _ArrowColumn(field, array, for_pandas.get(field.name), of_file)
            for field, array in zip(content.schema, content.columns)
        ]
        rows = [list(cells) for cells in zip(*(_cells(arrow, column) for column in columns))]
    except InputError:
        raise
    except (arrow.ArrowException, OSError, ValueError, OverflowError) as error:
        raise InputError(
            f"{path} is damaged or not a Parquet file ({error}). Write it again."
        ) from None
    lines = list(range(1, len(rows) + 1))
    return Table(str(path), names, rows, lines, numbering="row", details=dict(enumerate(columns)))


def _check_size(metadata: Any, path: Path) -> None:
    check_row_count(metadata.num_rows, str(path))
    groups = map(metadata.row_group, range(metadata.num_row_groups))
    if sum(group.total_byte_size for group in groups) > MAX_BYTES:
        raise InputError(f"{path} unpacks to over {MAX_BYTES:,} bytes, the limit. Split the file.")


def _with_distant_times(arrow: ModuleType, content: Any, raw: BinaryIO) -> Any:
    """Take Spark's timestamps in microseconds where nanoseconds overflow, as for 9999-12-31."""
    coarse = arrow.parquet.ParquetFile(raw, coerce_int96_timestamp_unit="us").read(
        use_threads=False
    )
    for i, (field, array) in enumerate(zip(coarse.schema, coarse.columns)):
        try:
            array.cast(content.field(i).type)
        except arrow.ArrowInvalid:
            content = content.set_column(i, field, array)
    return content


def _with_range_index(arrow: ModuleType, content: Any) -> Any:
    """Add the column of an index such as the ids 1 to N, which pandas stores as its bounds alone."""
    for index in (content.schema.pandas_metadata or {}).get("index_columns", []):
        if isinstance(index, dict) and index["kind"] == "range":
            values = range(index["start"], index["stop"], index["step"])
            is_default = index["name"] is None and values == range(len(content))
            if len(values) == len(content) and not is_default:
                name = str(index["name"])
                if index["name"] is None or name in content.column_names:
                    name = "__index_level_0__"  # as pandas calls such an index
                content = content.append_column(name, arrow.array(values, arrow.int64()))
    return content


def _is_plain(arrow: ModuleType, field: Any) -> bool:
    """Whether Python's values say all that there is to a column's cells."""
    plain = (arrow.string(), arrow.large_string(), arrow.int64(), arrow.bool_())
    return field.type in plain and not field.metadata


def _cells(arrow: ModuleType, column: _ArrowColumn) -> list[Any]:
    if _is_plain(arrow, column.field):
        return column.array.to_pylist()
    return [_ArrowCell(value, row) for row, value in enumerate(_values(arrow, column))]


def _values(arrow: ModuleType, column: _ArrowColumn) -> list[Any]:
    """Return a column's values as other formats hold them."""
    kind, array = column.field.type, column.array
    extension, settings = _extension(arrow, column.field)
    if extension in ("pandas.period", "pandas.interval"):
        stored = [
            value
            for chunk in array.chunks
            for value in getattr(chunk, "storage", chunk).to_pylist()
        ]
        return _as_pandas_shows(stored, extension, json.loads(settings))
    if kind in (arrow.float16(), arrow.float32()):  # 0.1, and not 0.10000000149011612
        return [float(digits) for digits in np.asarray(array).astype(str)]
    if kind != arrow.time64("ns"):
        with suppress(ValueError, OverflowError):
            return array.to_pylist()
    return array.cast(arrow.string()).to_pylist()  # Python has no nanoseconds, nor a year 10000


def _extension(arrow: ModuleType, field: Any) -> tuple[str, bytes]:
    """Return the name and the settings of an extension type, whether or not it is registered."""
    if isinstance(field.type, arrow.ExtensionType):
        return field.type.extension_name, field.type.__arrow_ext_serialize__()
    metadata = field.metadata or {}
    name = metadata.get(b"ARROW:extension:name", b"").decode()
    return name, metadata.get(b"ARROW:extension:metadata", b"")


def _as_pandas_shows(stored: list[Any], extension: str, settings: dict[str, str]) -> list[Any]:
    """Return periods such as 2024-01, or intervals such as (0, 5]."""
    pandas = import_extra("pandas", "parquet")

    def shown(value: Any) -> str:
        if extension == "pandas.period":
            return str(pandas.Period(ordinal=value, freq=settings["freq"]))
        return str(pandas.Interval(value["left"], value["right"], settings["closed"]))

    return [None if value is None else shown(value) for value in stored]


def write_parquet(table: Table, file: BinaryIO) -> None:
    arrow = import_pyarrow()
    columns = []
    for i, name in enumerate(table.columns):
        cells, source = [row[i] for row in table.rows], table.details.get(i)
        if isinstance(source, _ArrowColumn):
            array = _taken(arrow, source, cells)
            field = source.field.with_nullable(source.field.nullable or array.null_count > 0)
            columns.append(source._replace(field=field.with_name(name), array=array))
        else:
            array = _inferred(arrow, cells)
            columns.append(_ArrowColumn(arrow.field(name, array.type), array, None, {}))
    metadata = columns[0].of_file | _pandas_metadata(arrow, columns)
    schema = arrow.schema([column.field for column in columns], metadata or None)
    arrow.parquet.write_table(
        arrow.table([column.array for column in columns], schema=schema), file
    )


def _taken(arrow: ModuleType, source: _ArrowColumn, cells: list[Any]) -> Any:
    """Return cells of a column, in any order and with gaps, in the type that they came with."""
    if _is_plain(arrow, source.field):
        return arrow.array(cells, source.field.type)
    rows = [None if cell is None else cell.row for cell in cells]
    if rows == list(range(len(source.array))):
        return source.array
    try:
        return source.array.take(arrow.array(rows, arrow.int64()))
    except arrow.ArrowNotImplementedError:  # as for views of strings
        values = source.array.to_pylist()
        return arrow.array(
            [None if row is None else values[row] for row in rows], source.field.type
        )


def _inferred(arrow: ModuleType, cells: list[Any]) -> Any:
    """Return a column in the type that all its values share, or else as text."""
    values = list(map(value_of, cells))
    kinds = {type(value) for value in values if value is not None}
    # Arrow would quietly cast some mixtures, such as times to dates.
    if len(kinds) <= 1 or kinds == {int, float}:
        with suppress(arrow.ArrowException, OverflowError):
            array = arrow.array(values)
            # Parquet cannot hold all that Arrow can, such as an object with no keys.
            arrow.parquet.write_table(arrow.table({"": array[:0]}), arrow.BufferOutputStream())
            return array
    return arrow.array([None if value is None else as_text(value) for value in values])


def _pandas_metadata(arrow: ModuleType, columns: list[_ArrowColumn]) -> dict[bytes, bytes]:
    """Tell pandas the dtypes. It would read integers with gaps as floats, and round long ids."""
    entries = []
    for field, array, entry, _ in columns:
        kind = str(field.type)
        had_gaps = entry is not None and entry["numpy_type"] == "object"
        needs_mask = arrow.types.is_integer(field.type) or (kind == "bool" and not had_gaps)
        has_gaps = needs_mask and array.null_count and not field.metadata
        if has_gaps and (entry is None or entry["numpy_type"] in (kind, "object")):
            nullable = "boolean" if kind == "bool" else kind.replace("u", "U").replace("int", "Int")
            entry = {"pandas_type": kind, "numpy_type": nullable, "metadata": None}
        if entry:
            entries.append(entry | {"name": field.name, "field_name": field.name})
    for_pandas = {"index_columns": [], "column_indexes": [], "columns": entries}
    return {b"pandas": json.dumps(for_pandas).encode()} if entries else {}
