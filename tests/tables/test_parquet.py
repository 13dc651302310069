"""Parquet files are read and written, and a column that passes through keeps its type."""

import sys
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from spacy_sts.tables.inputs import read_texts
from spacy_sts.tables.reading import Dialect
from spacy_sts.tables.table import Table
from spacy_sts.tables.writing import write_table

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
    command("dedupe", "cut.parquet", fails="cut short or not a Parquet file")
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    command("dedupe", "f.parquet", fails="spacy-sts[parquet]")
    command("dedupe", "absent.csv", "-o", "out.parquet", fails="spacy-sts[parquet]")


@pytest.mark.parametrize("dtype", ["Int64", "UInt64"])
def test_pandas_reads_long_ids_with_gaps_exactly(command, dtype):
    frame = pd.DataFrame({"text": ["A cat.", "A cat."], "id": pd.array([2**60 + 1, None], dtype)})
    frame.to_parquet("f.parquet")
    command("dedupe", "f.parquet", "-o", "out.parquet")
    pd.testing.assert_frame_equal(pd.read_parquet("out.parquet")[["text", "id"]], frame)
