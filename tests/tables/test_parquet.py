"""Parquet files are read and written, and a column that passes through keeps its type."""

import csv
import io
import subprocess
import sys
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_sts.tables.inputs import read_texts
from spacy_sts.tables.reading import Dialect
from spacy_sts.tables.table import Table
from spacy_sts.tables.writing import write_table

FILES = Path(__file__).with_name("files")
TYPED = pa.table(
    {
        "text": pa.array(["A cat sits.", None, "A cat sits."], pa.large_string()),
        "id": pa.array([2**63 + 1, None, 3], pa.uint64()),
        "share": pa.array([0.1, 0.2, None], pa.float32()),
        "price": pa.array([Decimal("1.50"), None, Decimal("2.00")], pa.decimal128(5, 2)),
        "seen": pa.array([1_700_000_000_123_456_789, 0, None], pa.timestamp("ns", "UTC")),
        "tags": pa.array([["a"], [], None]),
        "team": pa.array(["x", "y", "x"]).dictionary_encode(),
        "blob": pa.array([b"\xff", b"", None]),
    }
)


def test_columns_pass_through_with_their_types(command):
    pq.write_table(TYPED, "f.parquet")
    ran = command("dedupe", "f.parquet", "-o", "out.parquet")
    written = pq.read_table("out.parquet")
    assert written.select(TYPED.column_names).equals(pq.read_table("f.parquet"))
    assert written["score"].to_pylist() == [5.0, None, 5.0]
    assert written["kept_row"].to_pylist() == [1, 2, 1] and "row 2 of f.parquet" in ran.err


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "xlsx"])
def test_any_type_can_be_written_in_another_format(tmp_path, suffix):
    pq.write_table(TYPED, tmp_path / "f.parquet")
    table, texts = read_texts(tmp_path / "f.parquet", None, "--text", Dialect())
    write_table(table, tmp_path / f"out.{suffix}")
    written, same = read_texts(tmp_path / f"out.{suffix}", None, "--text", Dialect())
    assert same == texts and written.texts("id") == [str(2**63 + 1), "", "3"]


def test_a_data_frame_comes_back_with_its_scores(command):
    frame = pd.DataFrame({"text1": ["A cat.", float("nan")], "text2": ["A cat.", "nan"]})
    frame.to_parquet("f.parquet")
    command("score", "f.parquet", "-o", "out.parquet")
    expected = frame.assign(score=[5.0, None])
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet"), expected)


def test_a_column_of_mixed_types_is_written_as_text(tmp_path):
    table = Table("", ["mixed", "big", "empty"], [[1, 2**70, {}], ["a", None, {}]], [])
    write_table(table, tmp_path / "f.parquet")
    assert pq.read_table(tmp_path / "f.parquet").to_pydict() == {
        "mixed": ["1", "a"],
        "big": [str(2**70), None],
        "empty": ["{}", "{}"],
    }


def test_mistakes_get_a_message(command, monkeypatch):
    pq.write_table(TYPED, "f.parquet")
    command("score", "f.parquet", fails="has the columns text, id")
    Path("cut.parquet").write_bytes(Path("f.parquet").read_bytes()[:-20])
    command("dedupe", "cut.parquet", fails="damaged or not a Parquet file")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    command("dedupe", "f.parquet", fails="spacy-sts[parquet]")
    command("dedupe", "absent.csv", "-o", "out.parquet", fails="spacy-sts[parquet]")


@pytest.mark.parametrize("dtype", ["Int64", "UInt64"])
def test_pandas_reads_long_ids_with_gaps_exactly(command, dtype):
    frame = pd.DataFrame({"text": ["A cat.", "A cat."], "id": pd.array([2**60 + 1, None], dtype)})
    frame.to_parquet("f.parquet")
    command("dedupe", "f.parquet", "-o", "out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet")[["text", "id"]], frame)


def scored(command, file, column):
    ran = command("score", file, "--method", "ji")
    return [row[column] for row in csv.DictReader(io.StringIO(ran.out))]


def test_a_period_stays_a_period(command):
    assert scored(command, FILES / "pandas.parquet", "p") == ["2024-01", "2024-02"]
    command("score", FILES / "pandas.parquet", "--method", "ji", "-o", "out.parquet")
    written = pd.read_parquet("out.parquet").drop(columns="score")
    pd.testing.assert_frame_equal(written, pd.read_parquet(FILES / "pandas.parquet"))


def test_a_period_in_a_process_where_pandas_has_not_registered_its_type(tmp_path):
    script = f"""
from pathlib import Path
from spacy_sts.tables import reading, table, writing
required = table.RequiredColumns([("p",)], "")
found = reading.read_table(Path({str(FILES / "pandas.parquet")!r}), required, reading.Dialect())
writing.write_table(found.take([1, None]), Path("out.parquet"))
print(*found.texts("p"))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.split() == ["2024-01", "2024-02"]
    assert pd.read_parquet(tmp_path / "out.parquet")["p"].tolist() == [pd.Period("2024-02"), pd.NaT]


def test_views_of_strings(command):
    assert scored(command, FILES / "view.parquet", "text1") == ["a cat", "b"]
    command("score", FILES / "view.parquet", "--method", "ji", "-o", "out.parquet")
    assert (
        pq.read_table("out.parquet").drop(["score"]).equals(pq.read_table(FILES / "view.parquet"))
    )


def of_pandas(values):
    return pa.Table.from_pandas(pd.DataFrame({"x": values}))["x"]


# A column with a value and a gap, and the value as a CSV file holds it.
TYPES = [
    (pa.array([Decimal("1e-8"), None], pa.decimal128(20, 8)), "0.00000001"),
    (pa.array([Decimal("1" * 50), None], pa.decimal256(50, 0)), "1" * 50),
    (pa.array([0.1, None], pa.float32()), "0.1"),
    (pa.array([np.float16(0.1), None], pa.float16()), "0.1"),
    (pa.array([-5, None], pa.int8()), "-5"),
    (pa.array([True, None]), "true"),
    (pa.array(["a", None], pa.string_view()), "a"),
    (pa.array([b"a", None], pa.binary_view()), "a"),
    (pa.array([b"ab", None], pa.binary(2)), "ab"),
    (pa.array([["a"], None], pa.list_(pa.string_view())), '["a"]'),
    (pa.array([{"a": 1}, None], pa.struct({"a": pa.int8()})), '{"a": 1}'),
    (pa.array([[("a", 1)], None], pa.map_(pa.string(), pa.int8())), '[["a", 1]]'),
    (pa.array([1, None], pa.time64("ns")), "00:00:00.000000001"),
    (pa.array([1, None], pa.timestamp("ns")), "1970-01-01 00:00:00.000000001"),
    (pa.array([0, None], pa.timestamp("ms", "+02:00")), "1970-01-01 02:00:00+02:00"),
    (pa.array([3_000_000, None], pa.date32()), "10183-09-21"),
    (pa.array([93_600, None], pa.duration("s")), "26:00:00"),
    (pa.array([[1, 2], None], pa.large_list(pa.int8())), "[1, 2]"),
    (pa.nulls(2), ""),
    (of_pandas(pd.PeriodIndex(["2024Q1", None], freq="Q")), "2024Q1"),
    (of_pandas(pd.IntervalIndex([pd.Interval(0.0, 5.0), None])), "(0.0, 5.0]"),
]


@pytest.mark.parametrize("column, text", TYPES, ids=[str(column.type) for column, _ in TYPES])
def test_a_column_comes_out_as_it_went_in(tmp_path, column, text):
    fields = [pa.field("text", pa.string(), False, {"note": "mine"}), pa.field("x", column.type)]
    pq.write_table(pa.table([["a", "b"], column], schema=pa.schema(fields)), tmp_path / "f.parquet")
    given = pq.read_table(tmp_path / "f.parquet")
    table, _ = read_texts(tmp_path / "f.parquet", None, "--text", Dialect())
    assert table.texts("x") == [text, ""]
    write_table(table, out := tmp_path / "out.parquet")
    assert pq.read_table(out).equals(given)
    assert pq.read_schema(out).field("text").metadata == {b"note": b"mine"}
    write_table(table.take([None, 0, 0]), out)  # as `match` does
    first = given["x"].slice(0, 1)
    assert pq.read_table(out)["x"].equals(
        pa.chunked_array(given["x"].slice(1).chunks + 2 * first.chunks)
    )
    for suffix in ("csv", "jsonl", "xlsx"):
        write_table(table, tmp_path / f"out.{suffix}")


def test_sparks_timestamps_keep_their_range_and_their_precision(tmp_path):
    far, fine = pa.array([datetime(9999, 12, 31)]), pa.array([1], pa.timestamp("ns"))
    given = pa.table({"text": ["a"], "far": far, "fine": fine})
    pq.write_table(given, tmp_path / "f.parquet", use_deprecated_int96_timestamps=True)
    table, _ = read_texts(tmp_path / "f.parquet", None, "--text", Dialect())
    write_table(table, tmp_path / "out.parquet")
    assert pq.read_table(tmp_path / "out.parquet").equals(given)


@pytest.mark.parametrize("index", [pd.Index([7, 3], name="id"), pd.RangeIndex(1, 3, name="id")])
def test_pandas_gets_its_dtypes_back_and_its_index_as_a_column(command, index):
    frame = pd.DataFrame(
        {"text1": ["a", "b"], "text2": ["c", "d"], "n": [1, 2], "on": [True, None]}
    )
    frame = frame.astype({"text1": "string", "n": "Int8", "on": "boolean"})
    frame.set_index(index).to_parquet("f.parquet")
    command("score", "f.parquet", "--method", "ji", "-o", "out.parquet")
    pd.testing.assert_frame_equal(
        pd.read_parquet("out.parquet"), frame.assign(id=list(index), score=0.0)
    )


def test_within_takes_a_number_or_a_day_however_it_is_stored(command):
    texts = ["A cat sits.", "A dog barks.", "It rains."]
    days = pd.to_datetime(["2024-03-04"] * 3)
    pd.DataFrame({"text": texts, "shop": [1, 2, None], "day": days}).to_parquet("left.parquet")
    Path("right.csv").write_text(
        "text,shop,day\nA cat sits.,1,2024-03-04\nA dog barks.,20,2024-03-04\n"
    )
    ran = command("match", "left.parquet", "right.csv", "--within", "shop", "--within", "day")
    assert [row["match_row"] for row in csv.DictReader(io.StringIO(ran.out))] == ["1", "", ""]


def test_a_column_of_booleans_stays_one_beside_an_unmatched_row(command):
    Path("left.csv").write_text("text\nA cat sits.\nOil prices fell.\n")
    pd.DataFrame({"text": ["A cat sits."], "open": [True]}).to_parquet("right.parquet")
    command("match", "left.csv", "right.parquet", "-o", "out.parquet")
    column = pd.read_parquet("out.parquet")["match_open"]
    assert column.dtype == "boolean" and column.tolist() == [True, pd.NA]


def test_a_files_metadata_is_kept_unless_it_describes_the_schema(command):
    metadata = {b"geo": b"{}", b"org.apache.spark.sql.parquet.row.metadata": b"{}"}
    pq.write_table(pa.table({"text": ["A cat sits."]}, metadata=metadata), "f.parquet")
    command("dedupe", "f.parquet", "-o", "out.parquet")
    assert pq.read_schema("out.parquet").metadata.keys() & metadata.keys() == {b"geo"}
