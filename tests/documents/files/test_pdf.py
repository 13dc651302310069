"""PDF files, as LibreOffice and Chromium write them."""

import csv
import io
import sys
from pathlib import Path

import pytest
from word_files import paragraph, save, table

SAMPLES = Path(__file__).parent / "samples"
TEMPLATE = '<div style="font:9px sans-serif;margin:0 3em">{}</div>'
PIXEL = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw=="
CLAUSES = [
    f"{n}. The third-party contractor acknowledges the responsibilities concerning building {n}, "
    "including maintenance, decontamination and administration. It notifies the representatives "
    f"of the landlord within {n + 10} days after any unintentional interruption."
    for n in range(1, 31)
]


@pytest.fixture
def printed(browser, tmp_path):
    """Prints HTML to a PDF in the scratch folder, with a running head and page numbers."""

    def write(name, html, style="", head="Acme Ltd"):
        page = browser.new_page()
        page.set_content(f'<div style="font:11pt serif;{style}">{html}</div>')
        count = '<span class="pageNumber"></span> / <span class="totalPages"></span>'
        page.pdf(
            path=tmp_path / name,
            format="A5",
            margin=dict.fromkeys(("top", "bottom", "left", "right"), "2cm"),
            display_header_footer=True,
            header_template=TEMPLATE.format(head),
            footer_template=TEMPLATE.format(count),
        )
        page.close()
        return name

    return write


def html(paragraphs):
    """With the places where a word may be hyphenated."""
    text = "".join(f"<p>{text}</p>" for text in paragraphs)
    return text.replace("ion", "&shy;ion").replace("nt", "n&shy;t").replace("ns", "n&shy;s")


def rows(ran):
    return list(csv.DictReader(io.StringIO(ran.out)))


def differences(ran):
    return [row for row in rows(ran) if (row["status"], row["moved"]) != ("same", "no")]


def test_one_document_saved_as_word_and_as_pdf_is_the_same(command):
    """It has automatic numbers, bullets, a table, notes, hyphenation, symbols and running heads."""
    ran = command("compare", SAMPLES / "waiver.docx", SAMPLES / "waiver.pdf")
    assert len(rows(ran)) > 35 and differences(ran) == []
    assert "differ" not in ran.err and "punctuation" not in ran.err


def test_another_layout_is_no_change_and_a_change_is_cited_by_page(command, printed):
    edited = [clause.replace("35 days", "53 days") for clause in CLAUSES]
    printed("a.pdf", html(CLAUSES), "text-align:justify")
    printed("b.pdf", html(edited), "font:9pt sans-serif;columns:2")
    ran = command("compare", "a.pdf", "b.pdf")
    (row,) = differences(ran)
    assert (row["conflicts"], row["right_clause"]) == ("number: 35 -> 53", "25")
    assert int(row["left_page"]) >= int(row["right_page"]) > 1
    assert "differ" not in ran.err and "punctuation" not in ran.err

    Path("a.txt").write_text("\n\n".join(CLAUSES))
    assert differences(command("compare", "a.txt", "a.pdf")) == []


def test_a_table_that_runs_over_pages(command, printed):
    cells = [
        (f"Item {n}", "a long description of the goods " * 4, f"{n}0 euros") for n in range(25)
    ]
    body = "".join("<tr valign=top><td>" + "<td>".join(row) for row in cells)
    printed(
        "a.pdf", f"<table cellpadding=9><thead><tr><td>Item<td>Goods<td>Fee</thead>{body}</table>"
    )
    save("a.docx", table(("Item", "Goods", "Fee"), *cells))
    assert differences(command("compare", "a.docx", "a.pdf")) == []


def test_a_footnote_leaves_the_text_and_a_power_stays(command, printed):
    note = '<p style="font-size:8pt">1 Not in May.</p>'
    printed("a.pdf", f"<p>Pay the fee.<sup>1</sup> The limit is 10<sup>6</sup> cells.</p>{note}")
    assert [row["left"] for row in rows(command("compare", "a.pdf", "a.pdf"))] == [
        "Pay the fee [note: Not in May].",
        "The limit is 10⁶ cells.",
        "Note 1: Not in May.",
    ]


def test_a_square_metre_cites_no_note(command, printed):
    small = '<p style="font-size:8pt">2 rooms are furnished.</p>'
    printed("a.pdf", f"<p>The flat has 40 m<sup>2</sup> in all.</p>{small}<p>It is quiet.</p>")
    found = [row["left"] for row in rows(command("compare", "a.pdf", "a.pdf"))]
    assert found == ["The flat has 40 m² in all.", "2 rooms are furnished.", "It is quiet."]


def test_other_running_heads_and_links_are_reported(command, printed):
    for name, head in (("a", "Draft 1"), ("b", "Draft 2")):
        printed(
            f"{name}.pdf", html(CLAUSES) + f'<a href="https://{name}.example">Pay</a>', head=head
        )
    ran = command("compare", "a.pdf", "b.pdf")
    assert [row["conflicts"] for row in differences(ran)] == ["not compared: targets of links"]
    assert "running heads differ" in ran.err


def test_what_was_typed_into_a_form_is_compared(command):
    for name, days in (("a.pdf", 30), ("b.pdf", 90)):
        text = "BT /F 12 Tf 72 700 Td (Notice is due within) Tj ET"
        objects = [
            "<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[5 0 R]>>>>",
            "<</Type/Pages/Kids[3 0 R]/Count 1>>",
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Annots[5 0 R]"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(text)}>>stream\n{text}\nendstream",
            f"<</Type/Annot/Subtype/Widget/FT/Tx/T(Notice)/V({days} days)/Rect[200 690 300 710]>>",
        ]
        body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
        Path(name).write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF")
    (row,) = differences(command("compare", "a.pdf", "b.pdf"))
    assert (row["conflicts"], row["right_page"]) == ("number: 30 -> 90", "1")


def test_a_scan_is_refused_and_a_scanned_page_is_named(command, printed):
    scan = f'<img src="{PIXEL}" width=300 height=400 style="display:block;break-before:page">'
    save("a.docx", paragraph("Terms"))
    command(
        "compare",
        printed("scan.pdf", scan * 2),
        "a.docx",
        fails="no text, so it is probably a scan",
    )
    ran = command("compare", printed("part.pdf", f"<p>Terms</p>{scan}"), "a.docx")
    assert "which may be scans: 2." in ran.err


def test_a_damaged_file_and_a_missing_extra_are_named(command, monkeypatch):
    Path("a.pdf").write_bytes((SAMPLES / "waiver.pdf").read_bytes()[:200])
    command("compare", "a.pdf", "a.pdf", fails="is not a PDF, or is damaged")
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    command("compare", "a.pdf", "a.pdf", fails="spacy-sts[pdf]")
