"""Files as people save them give the clean file's rows, or a message that settles it."""

import json
from datetime import timedelta
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sts.errors import InputError
from spacy_sts.tables.inputs import read_pairs, read_texts
from spacy_sts.tables.reading import Dialect
from spacy_sts.tables.table import Table
from spacy_sts.tables.writing import write_table

CLEAN = 'text1,text2,n\nNA,null,3.5\n"a, b",café,1\n'
ROWS = (["NA", "a, b"], ["null", "café"], [3.5, 1])


def read(tmp_path, content, name="f.csv", **dialect):
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_pairs(tmp_path / name, None, None, Dialect(**dialect))


@pytest.mark.parametrize(
    "content, name",
    [
        (CLEAN, "f.csv"),
        ("\ufeff" + CLEAN.replace("\n", "\r\n"), "f.CSV"),
        (CLEAN.replace("\n", "\r"), "f.csv"),
        ("Text 1;TEXT_2;N\nNA;null;3,5\na, b;café;1", "f.csv"),
        ("sep=;\ntext1;text2;n\nNA;null;3,5\na, b;café;1", "f.csv"),
        ('Export, "March\n,,\n\n' + CLEAN.replace("\n", "\n\n , ,\n"), "f.csv"),
        (CLEAN.replace("\n", ",,\n"), "f.csv"),
        ('text1, text2, n\nNA, null, 3.5\n"a, b", "café", 1\n', "f.csv"),
        ("text1\ttext2\tn\nNA\tnull\t3.5\na, b\tcafé\t1\n", "f.txt"),
        ('"text1"\t"text2"\t"n"\n"NA"\t"null"\t3.5\n"a, b"\t"café"\t1\n', "f.tsv"),
        ('text1\ttext2\tn\nNA\tnull\t3.5\n"a, b"\tcafé\t1\n', "f.tsv"),
        (
            '{"text1":"NA","text2":"null","n":3.5}\n\n{"n":"1","text2":"café","text1":"a, b"}',
            "f.jsonl",
        ),
    ],
)
def test_variants_equal_the_clean_file(tmp_path, content, name):
    table, left, right = read(tmp_path, content, name)
    assert (left, right, table.numbers("n")) == ROWS and len(table.columns) == 3


@pytest.mark.parametrize(
    "rows, left",
    [
        ('"Stop, he said\tx\nA 5" nail\ty', ['"Stop, he said', 'A 5" nail']),
        ('"Yes" she said\tx', ['"Yes" she said']),
        ('"Hello"\tx', ['"Hello"']),
        ('"two\nlines ""here"""\tx', ['two\nlines "here"']),
    ],
)
def test_quotes_in_a_tsv(tmp_path, rows, left):
    assert read(tmp_path, f"text1\ttext2\n{rows}\n", "f.tsv").left == left


@pytest.mark.parametrize(
    "content, name, message, remedy",
    [
        (CLEAN.encode("cp1252"), "f.csv", "Line 3 .*--encoding", {"encoding": "cp1252"}),
        (CLEAN.encode("utf-16"), "f.csv", "--encoding utf-16", {"encoding": "utf-16"}),
        ("a,b\nc,d\n", "f.csv", "--left and --right.*--no-header", {"header": False}),
        ('text1,text2\n"a,b\nc,d\n', "f.csv", "Line 2 .*--no-quotes", {"quotes": False}),
        ('text1\ttext2\na\t"b\nc\td"\n', "f.tsv", "Line 2 .*--no-quotes", {"quotes": False}),
        ("text1,text2,n\na,b,3,5\n", "f.csv", "Line 2 .* 4 cells", None),
        ("text1,text2,Text2 ,text2\na,b,c,d\n", "f.csv", "Rename", None),
        ('{"text1": "a", "text2": "b"}\n[1]', "f.jsonl", "Line 2", None),
        ('{"text1": "\\ud83d", "text2": "b"}', "f.jsonl", "surrogate", None),
        ('{"text1": {"0": "a"}, "text2": {"0": "b"}}', "f.json", "Line 1 .*lines=True", None),
        ("text1,text2\na\0b,c\n", "f.csv", "Line 2 .*NUL.*delete", None),
        ("\n\n", "f.csv", "empty", None),
        (CLEAN, "f.xlsx", "Save it again", None),
        (CLEAN, "f.xls", "as .csv", None),
    ],
)
def test_what_is_ambiguous_or_broken_is_explained(tmp_path, content, name, message, remedy):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content, name)
    if remedy:
        assert len(read(tmp_path, content, name, **remedy).left) == 2


def test_excel_with_a_title_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Pairs")
    for row in (["Report"], [], ["Text1", "Text2"], ["=1+", 7], [], ["only one", "#N/A"]):
        sheet.append(row)
    book.save(file := tmp_path / "f.xlsx")
    assert read_pairs(file, None, None, Dialect())[1:] == (["=1+", "only one"], ["7", ""])
    book.copy_worksheet(sheet)
    book.save(file)
    with pytest.raises(InputError, match="--sheet one of: Pairs"):
        read_pairs(file, None, None, Dialect())
    assert len(read_pairs(file, None, None, Dialect(sheet="pairs")).left) == 2


@pytest.mark.parametrize(
    "content, name",
    [
        ('Hi, "you"; all\r\n\r\nNA\r\n', "f.txt"),
        ('Text\n"Hi, ""you""; all"\nNA\n', "f.csv"),
        ('text\nHi, "you"; all\nNA\n', "f.csv"),
        ('Question\nid;question\n1;"Hi, ""you""; all"\n2;NA\n', "f.csv"),
    ],
)
def test_single_texts(tmp_path, content, name):
    (tmp_path / name).write_text(content, newline="")
    assert read_texts(tmp_path / name, None, "--text", Dialect())[1] == ['Hi, "you"; all', "NA"]


@pytest.mark.parametrize("name", ["f.csv", "f.xlsx"])
@pytest.mark.parametrize("columns", [None, ["detials"]])
def test_a_missing_column_shows_the_header_and_not_the_title(tmp_path, name, columns):
    content = [["Export, March, all, final"], ["by", "Ann"], ["ID", "Summary", "Details"]]
    content += [["1", "a, b, c, d, e", "f"], ["2", "g", "h"], ["3", "i", ""], ["4", "j", "k"]]
    (tmp_path / "f.csv").write_text("\n".join(map(";".join, content)))
    write_table(Table("", content[0], content[1:], []), tmp_path / "f.xlsx")
    with pytest.raises(InputError, match="seems to be: 'ID', 'Summary', 'Details'"):
        read_texts(tmp_path / name, columns, "--text", Dialect())


def test_yes_and_no_do_not_mix_with_grades(tmp_path):
    content = "text1,text2,n\na,b,Yes\na,b,0\na,b,\na,b,{}"
    assert read(tmp_path, content.format("no")).table.numbers("n")[:2] == [1, 0]
    with pytest.raises(InputError, match="yes or no on line 2 .*, and a number on line 5"):
        read(tmp_path, content.format("3")).table.numbers("n")


@pytest.mark.parametrize(
    "labels, expected",
    [
        (["3,125", "5"], [3.125, 5]),
        (["1,250", "100", "7,5"], [1.25, 100, 7.5]),
        (["1,000", "950"], "thousands or decimals"),
        (["1,000", "2.5"], "thousands or decimals"),
        (["1_0", "5"], "has '1_0'"),
    ],
)
def test_a_label_is_not_misread(tmp_path, labels, expected):
    table = read(tmp_path, "text1;text2;n\n" + "".join(f"a;b;{n}\n" for n in labels)).table
    if isinstance(expected, str):
        with pytest.raises(InputError, match=f"Line 2 .*{expected}"):
            table.numbers("n")
    else:
        assert table.numbers("n") == expected


def test_a_cell_of_data_is_not_taken_for_the_header(tmp_path):
    (tmp_path / "f.csv").write_text(
        "id,type,summary\n1,Bug,crash\n2,Question,how to pay\n3,Bug,jam\n"
    )
    with pytest.raises(InputError, match="--text"):
        read_texts(tmp_path / "f.csv", None, "--text", Dialect())


def test_jsonl_keys_in_any_letter_case(tmp_path):
    content = '{"Text1": "a", "text2": "b"}\n{"text1": "c", "TEXT2": "d"}'
    assert read(tmp_path, content, "f.jsonl")[1:] == (["a", "c"], ["b", "d"])


tails = st.text('ab=",;\t\n\r _x0001_\x01é', max_size=8)
cells = st.builds("{}a{}".format, st.text("'=-+@ \t", max_size=3), tails)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".xlsx"])
@given(rows=st.lists(st.lists(cells, min_size=2, max_size=2), min_size=1, max_size=4))
def test_what_we_write_we_read(tmp_path, suffix, rows):
    write_table(Table("", ["text1", "text2"], rows, []), file := tmp_path / f"f{suffix}")
    assert read_pairs(file, None, None, Dialect(quotes=True)).table.rows == rows


def test_a_text_that_starts_with_an_equals_sign_stays_text(tmp_path):
    write_table(Table("", ["=a", "b"], [["=1+1", 2.5]], []), tmp_path / "f.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "f.xlsx").active
    assert [cell.data_type for row in sheet for cell in row] == ["s", "s", "s", "n"]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (file := tmp_path / "f.xlsx").write_text("old")
    with pytest.raises(InputError, match="as .csv"):
        write_table(Table("", ["a"], [["x" * 40_000]], []), file)
    assert [(f.name, f.read_text()) for f in tmp_path.iterdir()] == [("f.xlsx", "old")]


def test_jsonl_keeps_types_and_absent_keys(tmp_path):
    records = [{"text1": "a", "text2": None, "tags": [1]}, {"text1": "b", "id": 3}]
    write_table(
        read(tmp_path, "\n".join(map(json.dumps, records)), "f.jsonl").table, tmp_path / "g.jsonl"
    )
    assert list(map(json.loads, (tmp_path / "g.jsonl").read_text().splitlines())) == records


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".jsonl", ".xlsx"])
@settings(max_examples=200)
@given(
    st.floats(0, 1),
    st.integers(0, 9),
    st.binary(max_size=2) | st.sampled_from([b'"', b"\n", b"\t", b'"\n"']),
)
def test_fuzzed_files_are_read_or_refused(tmp_path, suffix, where, removed, added):
    if not (file := tmp_path / f"whole{suffix}").exists():
        write_table(read(tmp_path, CLEAN).table, file)
    data = file.read_bytes()
    at = int(where * len(data))
    try:
        table = read(tmp_path, data[:at] + added + data[at + removed :], f"f{suffix}").table
    except InputError as error:
        assert f"f{suffix}" in str(error)
    else:
        assert all(len(row) == len(table.columns) for row in table.rows)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_the_limit_counts_rows_and_not_lines(tmp_path, monkeypatch, end):
    for module in ("table", "delimited"):
        monkeypatch.setattr(f"spacy_sts.tables.{module}.MAX_ROWS", 3)
    lines = ["text1,text2", "", 'a,"b', "", 'c"', "d,e", "x,y"]
    assert read(tmp_path, end.join(lines)).left == ["a", "d", "x"]
    with pytest.raises(InputError, match="over 3 rows"):
        read(tmp_path, end.join([*lines, "f,g"]))


def test_jsonl_holds_no_number_that_json_lacks(tmp_path):
    table = Table("", ["a", "b"], [[float("inf"), {"é": [float("nan"), float("-inf"), 1.5]}]], [])
    write_table(table, tmp_path / "f.jsonl")
    written = (tmp_path / "f.jsonl").read_text("utf8")
    assert written == '{"a": "inf", "b": {"é": [null, "-inf", 1.5]}}\n'


def test_a_duration_is_written_in_hours():
    rows = [[timedelta(hours=26)], [timedelta(minutes=-90)], [timedelta(seconds=1.5)]]
    texts = Table("", ["took"], rows, []).texts("took")
    assert texts == ["26:00:00", "-1:30:00", "0:00:01.500000"]


def test_rows_whose_text_is_nan_are_not_merged(command):
    ran = command("dedupe", Path(__file__).with_name("files") / "nan.jsonl")
    assert "3 to keep" in ran.err and "lines 2 and 3 of" in ran.err


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet", ".xlsx"])
def test_a_spreadsheets_error_is_a_missing_text_in_every_format(command, suffix):
    write_table(Table("", ["text"], [["#N/A"], ["#N/A"], ["Hello"]], []), Path(f"f{suffix}"))
    ran = command("dedupe", f"f{suffix}")
    assert ran.out.count("#N/A") == 2 and ",no," not in ran.out and "2 rows with no text" in ran.err


def test_a_folder_is_called_a_folder(command):
    Path("parts.parquet").mkdir()
    command("dedupe", "parts.parquet", fails="is a folder")
