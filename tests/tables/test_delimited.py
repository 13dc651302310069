"""CSV files to and from spreadsheets."""

import csv
import io
from pathlib import Path

import pytest

from spacy_sts.tables.inputs import read_texts
from spacy_sts.tables.reading import Dialect
from spacy_sts.tables.table import Table
from spacy_sts.tables.writing import write_table

FILES = Path(__file__).with_name("files")
FORMULAS = [
    "=1+1",
    "+44 20 7946",
    "- a point",
    "@SUM(A1)",
    "\t=A1",
    "- -A1",
    "===",
    "＝A1",
    "-5\n+A1",
]
MARKED = ["'=1+1", "''-a"]
HARMLESS = ["-5", "-3,5", "+1e5", "-15%", "-", "=", "---", "a=b", "'tis", "'-5"]


def rows(text, **options):
    return list(csv.reader(io.StringIO(text, newline=""), **options))


@pytest.mark.parametrize("name, delimiter", [("f.csv", ","), ("f.tsv", "\t"), ("f.txt", "\t")])
def test_a_text_is_no_formula_and_is_read_as_it_was(tmp_path, name, delimiter):
    texts = FORMULAS + MARKED + HARMLESS
    write_table(
        Table("", ["n", "=a"], [[-1.5, text] for text in texts], []), file := tmp_path / name
    )
    written = [f"'{text}" for text in FORMULAS + MARKED] + HARMLESS
    expected = [["n", "'=a"], *(["-1.5", text] for text in written)]
    assert rows(file.read_text("utf8"), delimiter=delimiter) == expected
    assert read_texts(file, ["=a"], "--text", Dialect())[1] == texts


def test_programs_get_the_text_itself(command):
    Path("f.csv").write_text("text1,text2\n=1+1,b\n")
    run = "score", "f.csv", "--method", "ji"
    ran = command(*run)
    command(*run, "-o", "raw.csv", "--raw")
    command(*run, "-o", "safe.csv")
    written = ran.out, Path("raw.csv").read_text(), Path("safe.csv").read_text()
    assert [rows(text)[1][0] for text in written] == ["=1+1", "=1+1", "'=1+1"] and not ran.err


def test_a_review_makes_the_round_trip(command):
    Path("f.csv").write_text("text\n@ann my card is lost\n@ann My card is lost.\n")
    command("dedupe", "f.csv", "--review", "review.csv")
    assert rows(Path("review.csv").read_text())[1][0] == "'@ann my card is lost"
    assert rows(command("score", "review.csv").out)[1][0] == "@ann my card is lost"


def test_excels_sep_line_is_no_row(command):
    ran = command("dedupe", FILES / "sep-one.csv")
    assert [row[0] for row in rows(ran.out)] == ["text", "a cat, black", "a cat"]
    assert "title" not in ran.err
    ran = command("score", FILES / "sep-noheader.csv", "--no-header", "--method", "ji")
    assert [row[:2] for row in rows(ran.out)[1:]] == [["a cat", "a dog"], ["a hen", "a fox"]]


@pytest.mark.parametrize("first", ["sep=~\n", "\ufeffSEP=~\r\n", '"sep=~"\n', "sep=~,,\r"])
def test_the_sep_line_names_the_separator(tmp_path, first):
    (file := tmp_path / "f.csv").write_text(f"{first}id~text\n1~a, b; c\n", "utf8", newline="")
    table, texts = read_texts(file, None, "--text", Dialect())
    assert (texts, table.title_rows) == (["a, b; c"], 0)
    assert table.place(0).startswith("line 3 (row 2 in a spreadsheet)")


def test_a_cell_that_says_text_is_no_header(command):
    command(
        "dedupe",
        FILES / "type-text.csv",
        fails="'id', 'type', 'content'. Name the columns with --text",
    )
