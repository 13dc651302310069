"""`spacy-sts compare`, on files as people save them."""

import csv
import io
import sys
from pathlib import Path

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from word_files import levels, numbered, paragraph, save, tag

from spacy_sts.documents.files import document as documents

ASSETS = Path(__file__).parents[2] / "assets"
OLD, NEW = ASSETS / "terms-2024.md", ASSETS / "terms-2025.md"
SAMPLES = Path(__file__).parents[1] / "documents/files/samples"
W = nsdecls("w")


def rows(ran):
    return list(csv.DictReader(io.StringIO(ran.out)))


def test_the_table_has_places_and_conflicts(command):
    ran = command("compare", OLD, NEW)
    found = [
        (row["status"], row["left_line"], row["right_line"], row["conflicts"])
        for row in rows(ran)
        if row["status"] != "same"
    ]
    assert found == [
        ("changed", "6", "5", "unit: days -> months"),
        ("changed", "8", "7", "modal: must -> may"),
        ("dropped", "10", "", ""),
        ("changed", "12", "9", "negation: (none) -> not"),
        ("changed", "17", "13", ""),
        ("added", "", "13", ""),
    ]
    assert all((row["score"] == "") == ("" in (row["left"], row["right"])) for row in rows(ran))
    assert "4 changed (3 with a changed fact), 1 dropped, 1 added and 9 the same" in ran.err


def test_a_replaced_word_is_no_changed_fact(command):
    Path("a.txt").write_text("The shop lends a helmet.")
    Path("b.txt").write_text("The shop lends a basket.")
    (row,) = rows(command("compare", "a.txt", "b.txt"))
    assert (row["status"], row["conflicts"]) == ("changed", "")


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_encodings_and_line_endings_change_nothing(command, encoding, ending):
    for name, source in (("a.txt", OLD), ("b.txt", NEW)):
        Path(name).write_bytes(source.read_text("utf8").replace("\n", ending).encode(encoding))
    options = ["--encoding", encoding] if encoding == "utf-16" else []
    assert command("compare", "a.txt", "b.txt", *options) == command("compare", OLD, NEW)


def test_all_the_text_of_a_word_file_is_read(command):
    document = docx.Document()
    document.add_heading("Terms")
    document.add_paragraph("")
    paragraph = document.add_paragraph("Rent is due within ")._p
    sign = "<w:sym w:font='Symbol' w:char='F0A3'/>"
    for change in (
        f"<w:del {W}><w:r><w:delText>ten days.</w:delText></w:r></w:del>",
        f"<w:moveFrom {W}><w:r><w:t>Moved away.</w:t></w:r></w:moveFrom>",
        f"<w:ins {W}><w:r><w:t>two weeks.</w:t></w:r></w:ins>",
        f"<w:r {W}><w:pict><w:txbxContent><w:p><w:r><w:t>Box </w:t>{sign}</w:r></w:p>"
        "</w:txbxContent></w:pict></w:r>",
    ):
        paragraph.append(parse_xml(change))
    control = "<w:sdtContent><w:p><w:r><w:t>In a control.</w:t></w:r></w:p></w:sdtContent>"
    paragraph.addnext(parse_xml(f"<w:sdt {W}>{control}</w:sdt>"))
    for cell, text in zip(document.add_table(2, 3).rows[0].cells, ("Deposit", "", "500 euros")):
        cell.text = text
    document.sections[0].footer.paragraphs[0].text = "Draft"
    footnote = "<w:footnote><w:p><w:r><w:t>In a note.</w:t></w:r></w:p></w:footnote>"
    notes = f"<w:footnotes {W}>{footnote}</w:footnotes>".encode()
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    document.save("new.DOCX")
    Path("old.md").write_text("# Terms\n\nRent is due within\ntwo weeks.\n")

    ran = command("compare", "old.md", "new.DOCX")
    assert [(r["status"], r["left_line"], r["right_paragraph"], r["right"]) for r in rows(ran)] == [
        ("same", "1", "1", "Terms"),
        ("same", "3", "2", "Rent is due within two weeks."),
        ("added", "", "3", "Box ≤"),
        ("added", "", "4", "In a control."),
        ("added", "", "5", "Deposit | | 500 euros"),
        ("added", "", "6", "In a note."),
        ("added", "", "7", "Draft"),
    ]
    assert "new.DOCX has tracked changes" in ran.err


@pytest.mark.parametrize("old", sorted(SAMPLES.glob("*-a.docx")), ids=lambda path: path.stem)
def test_word_files_differ_where_a_reader_sees_a_difference(command, old):
    found = rows(command("compare", old, old.with_name(old.name.replace("-a.", "-b."))))
    looks_the_same = old.stem in ("nested-field-a", "del-paragraph-mark-a")
    assert all(row["status"] == "same" for row in found) == looks_the_same


def test_automatic_numbers_cite_a_passage_and_are_no_change(command):
    numbering = levels(("decimal", "Part %1 -"), ("lowerLetter", "%2."))
    old = [("Rent", 0), ("the tenant pays in 5 days;", 1), ("pets are welcome.", 1)]
    new = [("Keys", 0), ("Rent", 0), ("the tenant pays in 9 days;", 1), old[2]]
    for name, items in (("a.docx", old), ("b.docx", new)):
        save(name, "".join(numbered(*item) for item in items), numbering=numbering)
    found = rows(command("compare", "a.docx", "b.docx"))
    assert [row["status"] for row in found] == ["added", "same", "changed", "same"]
    cited = [found[2][column] for column in ("left_clause", "right_clause", "conflicts")]
    assert cited == ["Part 1(a)", "Part 2(a)", "number: 5 -> 9"]


def test_another_picture_is_reported_in_the_table_and_on_the_page(command):
    body = paragraph("The plan:", tag("r", tag("drawing", '<a:blip r:embed="image_png"/>')))
    save("a.docx", body, image_png=b"old")
    save("b.docx", body, image_png=b"new")
    ran = command("compare", "a.docx", "b.docx")
    assert [(row["status"], row["conflicts"]) for row in rows(ran)] == [
        ("same", ""),
        ("changed", "not compared: pictures or drawings"),
    ]
    command("compare", "a.docx", "b.docx", "-o", "page.html")
    remark = "The pictures or drawings differ, and are not compared. See paragraph 1"
    assert remark in ran.err and remark in Path("page.html").read_text("utf8")


def test_an_empty_file_is_compared_and_noted(command):
    Path("empty.txt").touch()
    ran = command("compare", "empty.txt", NEW)
    assert {row["status"] for row in rows(ran)} == {"added"} and "holds no text" in ran.err
    assert "0 passages" in command("compare", "empty.txt", "empty.txt", "-o", "page.html").err


def test_a_model_and_a_pipeline_of_ones_own(command, sts):
    sts.get_pipe("sts").to_disk("model")
    sts.to_disk("pipeline")
    expected = command("compare", OLD, NEW)
    assert command("compare", OLD, NEW, "--model", "model") == expected
    assert command("compare", OLD, NEW, "--pipeline", "pipeline") == expected


def test_bad_input_is_named_and_nothing_is_lost(command, monkeypatch):
    for name in ("a.odt", "a.docx", "a.txt"):
        Path(name).write_bytes(b"caf\xe9")
    command("compare", "missing.txt", NEW, fails="There is no file missing.txt")
    command("compare", "a.odt", NEW, fails="as .docx, .pdf or text")
    command("compare", "a.docx", NEW, fails="is not a Word file")
    command("compare", "a.txt", NEW, fails="--encoding")
    command("compare", OLD, NEW, "-o", "out.pdf", fails=".html")
    command("compare", "a.txt", NEW, "--encoding", "cp1252", "-o", "a.txt", fails="a.txt")
    assert Path("a.txt").read_bytes() == b"caf\xe9"
    monkeypatch.setitem(sys.modules, "docx.package", None)
    command("compare", "a.docx", NEW, fails="spacy-sts[docx]")
    monkeypatch.setattr(documents, "MAX_CHARACTERS", 300)
    command("compare", OLD, NEW, fails="over 300 characters")
