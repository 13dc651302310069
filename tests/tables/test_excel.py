"""Workbooks are read as Excel shows them, and what passes through keeps its look."""

import csv
import io
import re
from datetime import date, datetime, time
from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font
from openpyxl.utils.datetime import MAC_EPOCH

from spacy_sts.errors import InputError
from spacy_sts.tables.excel_cells import escape, unescape
from spacy_sts.tables.inputs import read_texts
from spacy_sts.tables.reading import Dialect
from spacy_sts.tables.table import Table
from spacy_sts.tables.writing import write_table

FILES = Path(__file__).with_name("files")


def rows(ran):
    return list(csv.DictReader(io.StringIO(ran.out)))


def workbook(*content):
    book = openpyxl.Workbook()
    for row in content:
        book.active.append(row)
    return book


def save(book, file, edits=None):
    """Save a workbook, with patterns in its XML replaced by what another program would write."""
    book.save(packed := io.BytesIO())
    with ZipFile(packed) as source, ZipFile(file, "w") as target:
        for name in source.namelist():
            content = source.read(name).decode()
            for pattern, replacement in (edits or {}).items():
                content = re.sub(pattern, replacement, content)
            target.writestr(name, content)
    return file


def read(file, **dialect):
    return read_texts(file, None, "--text", Dialect(**dialect))


def test_a_formula_calculated_as_empty_is_an_empty_cell(command):
    ran = command("score", FILES / "blank-formula.xlsx")
    blank, whole = rows(ran)
    assert set(blank.values()) == {""} and float(whole["score"]) > 4
    assert "empty score: row 2 of" in ran.err


def test_empty_formulas_above_and_below_the_table_are_no_rows(tmp_path):
    empty = ['=""']
    book = workbook(empty, ["text"], empty, ["a"], [], [" "], empty, ["b"], empty, empty)
    table, texts = read(save(book, tmp_path / "f.xlsx", {r'( r="A\d+")><f>': r'\1 t="str"><f>'}))
    assert texts == ["", "a", "", "b"] and table.lines == [3, 4, 7, 8]
    for suffix in ("csv", "jsonl", "xlsx", "parquet"):
        write_table(table.extended({"n": range(4)}), tmp_path / f"out.{suffix}")
        assert read(tmp_path / f"out.{suffix}")[1] == texts


@pytest.mark.parametrize(
    "value, calculated, expected",
    [("", False, "=1-1"), ("0", False, "=1-1"), ("0", True, "0"), ("7", False, "7")],
    ids=["openpyxl", "XlsxWriter", "Excel", "a value given to XlsxWriter"],
)
def test_a_formula_is_its_value_if_it_was_calculated(tmp_path, value, calculated, expected):
    edits = {"<v ?/>|<v></v>": f"<v>{value}</v>"}
    if calculated:
        edits[' fullCalcOnLoad="1"'] = ""
    file = save(workbook(["text"], ["=1-1"], [0]), tmp_path / "f.xlsx", edits)
    assert read(file)[1] == [expected, "0"]


def test_an_array_formula_is_read_as_typed(command):
    (row,) = rows(command("dedupe", FILES / "array-formula.xlsx"))
    assert row["x"] == "=SUM(C1:C2*D1:D2)"


def test_a_merged_cell_holds_for_all_its_rows(command):
    found = rows(command("dedupe", FILES / "merged.xlsx", "--within", "product"))
    assert [row["product"] for row in found] == ["shop"] * 3 + ["app"] * 2
    assert [row["kept_row"] for row in found] == list("12145")


def test_a_merged_title_is_still_a_title(tmp_path):
    book = workbook(["Report"], ["id", "text"], [1, "a"])
    book.active.merge_cells("A1:B1")
    table, texts = read(save(book, tmp_path / "f.xlsx"))
    assert (table.title_rows, texts) == (1, ["a"])


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_read_only_by_name(tmp_path, state):
    book = workbook(["text"], ["shown"])
    old = book.create_sheet("Old")
    old["A1"], old["A2"], old.sheet_state = "text", "hidden", state
    file = save(book, tmp_path / "f.xlsx")
    assert read(file)[1] == ["shown"] and read(file, sheet="old")[1] == ["hidden"]
    book.active["A1"] = "notes"
    with pytest.raises(InputError, match="only if --sheet names it: Old"):
        read(save(book, file))


def test_other_kinds_of_workbook_are_named(tmp_path):
    strict = {
        "schemas.openxmlformats.org/officeDocument/2006": "purl.oclc.org/ooxml/officeDocument",
        "schemas.openxmlformats.org/spreadsheetml/2006": "purl.oclc.org/ooxml/spreadsheetml",
    }
    file = save(workbook(["text"], ["a"]), tmp_path / "f.xlsx", strict)
    with pytest.raises(InputError, match="Strict Open XML.*Save As"):
        read(file)
    file.write_bytes(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600))
    with pytest.raises(InputError, match="has a password"):
        read(file)


def test_codes_shares_and_dates_look_as_they_did(command):
    command("dedupe", FILES / "formats.xlsx", "-o", "out.xlsx")
    written = openpyxl.load_workbook("out.xlsx").active[2][:3]
    assert [(cell.value, cell.number_format) for cell in written] == [
        (501, "00000"),
        (0.15, "0%"),
        (datetime(2024, 3, 4), "yyyy-mm-dd"),
    ]
    (row,) = rows(command("dedupe", FILES / "formats.xlsx"))
    assert (row["zip"], row["share"], row["opened"]) == ("00501", "0.15", "2024-03-04")


def test_links_and_fonts_follow_their_rows_through_a_match(command):
    workbook(["text"], ["A dog barks."], ["Rain fell."], ["A dog is barking."]).save("left.xlsx")
    right = workbook(
        ["text", "page", "seen"],
        ["Rain fell.", "weather", datetime(2024, 3, 4, 9, 30)],
        ["A dog barks.", "pets", date(2024, 3, 5)],
    )
    right.active["B2"].hyperlink = "https://example.com/rain"
    right.active["B3"].hyperlink = "https://example.com/dogs"
    right.active["B3"].font = Font(bold=True)
    right.save("right.xlsx")
    command("match", "left.xlsx", "right.xlsx", "-o", "out.xlsx")
    sheet = openpyxl.load_workbook("out.xlsx").active
    dogs, rain = ("https://example.com/dogs", True), ("https://example.com/rain", False)
    assert [(cell.hyperlink.target, cell.font.b) for cell in sheet["D"][1:]] == [dogs, rain, dogs]
    seen = [row["match_seen"] for row in rows(command("match", "left.xlsx", "right.xlsx"))]
    assert seen[:2] == ["2024-03-05", "2024-03-04 09:30:00"]


def extras(command, name):
    return [row["extra"] for row in rows(command("score", FILES / name, "--method", "ji"))]


def test_each_type_of_cell_is_read_as_excel_means_it(command):
    found = extras(command, "types.xlsx")
    assert found[:4] == ["2024-03-04", "2024-03-04 12:00:00", "12:00:00", "26:00:00"]
    # Under a date format: before the calendar, after it, its false leap day, and its day 0.
    assert found[14:20] == ["-1", "3000000", "20240304", "60", "0", "24:00:00"]
    assert found[24:30] == ["#N/A", "a_x000D_b", "a_x0041_b", "max005F_1", "a\vb", "l1\r\nl2"]


def test_each_type_of_cell_comes_back_from_a_workbook_that_we_wrote(command):
    command("score", FILES / "types.xlsx", "--method", "ji", "-o", "out.xlsx")
    assert extras(command, Path("out.xlsx").absolute()) == extras(command, "types.xlsx")
    assert openpyxl.load_workbook("out.xlsx").active["C18"].value == 20240304


def test_east_asian_dates(command):
    assert extras(command, "builtin-east-asian-date.xlsx") == ["2024-03-04"] * 4
    command("score", FILES / "builtin-east-asian-date.xlsx", "--method", "ji", "-o", "out.xlsx")
    written = openpyxl.load_workbook("out.xlsx").active["C"][1:]
    assert [cell.value for cell in written] == [datetime(2024, 3, 4)] * 4


@pytest.mark.parametrize(
    "format_id, number, expected",
    [
        (32, 0.5, "12:00:00"),
        (55, 0.5, "12:00:00"),
        (55, 45355, "2024-03-04"),
        (71, 45355, "2024-03-04"),
        (77, 45355, "2024-03-04 00:00:00"),
        (79, 1.5, "36:00:00"),
        (59, 45355, "45355"),
    ],
)
def test_formats_that_a_workbook_gives_by_number(tmp_path, format_id, number, expected):
    book = workbook(["text"], [number])
    book.active["A2"].number_format = "0.00"
    file = save(book, tmp_path / "f.xlsx", {'numFmtId="2"': f'numFmtId="{format_id}"'})
    table, texts = read(file)
    write_table(table, tmp_path / "out.xlsx")
    assert texts == read(tmp_path / "out.xlsx")[1] == [expected]


def test_the_calendar_of_old_macs(tmp_path):
    book = workbook(["text"], [date(1904, 3, 1)], [date(2024, 3, 4)], [time(9, 30)])
    book.epoch = MAC_EPOCH
    table, texts = read(save(book, tmp_path / "f.xlsx"))
    write_table(table, tmp_path / "out.xlsx")
    assert texts == read(tmp_path / "out.xlsx")[1] == ["1904-03-01", "2024-03-04", "09:30:00"]


def test_escapes_are_read(command):
    assert extras(command, "escapes.xlsx") == ["smile 😀 a b"]
    assert unescape("cut _xD83D_") == "cut \ufffd"


@given(st.lists(st.sampled_from(["_", "x0041", "_x005F", "_x000d", "\r", "\0", "😀"])).map("".join))
def test_any_text_survives_its_escapes(text):
    assert unescape(escape(text)) == text


def test_a_long_cell_with_carriage_returns_is_whole(command):
    command("score", FILES / "cr-limit.csv", "--method", "ji", "-o", "out.xlsx")
    (text,) = extras(command, Path("out.xlsx").absolute())
    assert text == "line one\r\n" * 3000 + "END" == extras(command, "cr-limit.csv")[0]


@pytest.mark.parametrize(
    "longest", [" " + "a" * 32_765 + "\r", "a" + "😀" * 16_383], ids=["CR", "emoji"]
)
def test_the_limit_on_a_cell_is_excels(tmp_path, longest):
    write_table(Table("", ["text"], [[longest]], []), file := tmp_path / "f.xlsx")
    assert read(file)[1] == [longest]
    with pytest.raises(InputError, match="32,767 characters, and one in row 2"):
        write_table(Table("", ["text"], [[longest + "a"]], []), file)


def hidden(file):
    sheet = openpyxl.load_workbook(file).active
    groups = sheet.row_dimensions, sheet.column_dimensions
    return sheet.title, [key for group in groups for key, one in group.items() if one.hidden]


def test_what_is_hidden_stays_hidden(command):
    ran = command("score", FILES / "hidden-rows.xlsx", "--method", "ji", "-o", "out.xlsx")
    assert hidden("out.xlsx") == hidden(FILES / "hidden-rows.xlsx")
    assert hidden("out.xlsx")[1] == [3, "D"] and "1 row, the column 'salary'" in ran.err


def test_what_either_side_hides_stays_hidden_through_a_match(command):
    left = workbook(["Report"], ["text", "a", "b"], ["Rain fell."], [], ["A cat."], ["A dog."])
    left.active.title = "März"
    left.active.row_dimensions[5].hidden = True
    left.active.column_dimensions.group("B", "Z", hidden=True)
    left.save("left.xlsx")
    right = workbook(["text", "cost"], ["A dog.", 1], ["A cat.", 2], ["Rain fell.", 3])
    right.active.row_dimensions[2].height = 7
    right.active.column_dimensions["B"].hidden = True
    save(right, "right.xlsx", {'ht="7"': 'ht="0"'})
    command("match", "left.xlsx", "right.xlsx", "-o", "out.xlsx")
    assert hidden("out.xlsx") == ("März", [3, 4, "B", "C", "F"])


@pytest.mark.parametrize("formula", ["=T[[#This Row],[raw]]", "=[@raw]", '=INDIRECT("A"&ROW())'])
def test_a_formula_that_is_alike_in_every_row_merges_no_rows(command, formula):
    workbook(["raw", "text"], ["Where is it?", formula], ["Refund me.", formula]).save("f.xlsx")
    ran = command("dedupe", "f.xlsx")
    assert [(row["text"], row["keep"]) for row in rows(ran)] == [(formula, "yes")] * 2
    assert "never calculated in 2 rows" in ran.err


def test_the_header_keeps_its_look_and_its_type(command):
    book = workbook(["text", 2024], ["Hello", 1])
    book.active["A1"].font = Font(bold=True)
    book.save("f.xlsx")
    command("dedupe", "f.xlsx", "-o", "out.xlsx")
    header = openpyxl.load_workbook("out.xlsx").active[1]
    assert [cell.value for cell in header[:3]] == ["text", 2024, "group"] and header[0].font.bold
