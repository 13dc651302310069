"""Word files are read as a reader sees them."""

import zipfile
from pathlib import Path

import pytest
from word_files import field, levels, numbered, paragraph, run, save, table, tag, word_file

from spacy_sts.documents.files.document import unlike_parts
from spacy_sts.documents.files.word import package
from spacy_sts.documents.files.word.reading import read_word

RAISED, LOWERED = (tag("vertAlign", val=place) for place in ("superscript", "subscript"))
HIDDEN = tag("vanish")


@pytest.fixture
def read(tmp_path):
    return lambda body, **parts: read_word(save(tmp_path / "a.docx", body, **parts))


@pytest.fixture
def texts(read):
    return lambda body, **parts: read(body, **parts).text.split("\n\n")


def math(name, properties="", **arguments):
    """An argument is plain text, or more math."""
    inside = "".join(
        tag(f"m:{key}", text if text.startswith("<") else tag("m:r", tag("m:t", text)))
        for key, text in arguments.items()
    )
    return tag(f"m:{name}", tag(f"m:{name}Pr", properties) + inside)


def drawing(content):
    return tag("r", tag("drawing", content))


def alternatives(needs, choice, fallback):
    choice = f'<mc:Choice Requires="{needs}">{choice}</mc:Choice>'
    return tag("r", tag("mc:AlternateContent", choice + tag("mc:Fallback", fallback)))


def symbol(font, code):
    return tag("r", tag("sym", font=font, char=code))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (["10", run("-", RAISED), run("3", RAISED), " m"], "10⁻³ m"),
        (["2", run("n+1", RAISED)], "2^(n+1)"),
        (["10", run("6", tag("position", val=8))], "10⁶"),
        (["the 1", run("st", RAISED), " of May"], "the 1st of May"),
        (["log", run("2", LOWERED), " 8"], "log_2 8"),
        (["is ", run("not ", tag("strike")), "due"], "is [struck out: not] due"),
        (["is ", run("not ", tag("vanish", val=0)), "due"], "is not due"),
        (["5 ", run("m", tag("rFonts", ascii="Symbol")), "g"], "5 μg"),
        ([run("Term", tag("caps"))], "TERM"),
        ([symbol("Symbol", "F0A3"), symbol("Symbol", "F0B3"), symbol("Symbol", "00B1")], "≤≥±"),
        ([symbol("Wingdings", "F0FE"), symbol("Wingdings 2", "00A3")], "☑☐"),
        ([symbol("Wingdings", "F021")], "[Wingdings 33]"),
        ([field('SYMBOL 163 \\f "Symbol" \\s 12')], "≤"),
        ([field("MACROBUTTON NoMacro Type the fee")], "Type the fee"),
        (["Fee", field('XE "fees"')], "Fee"),
        (["see ", field("PAGEREF _Toc1 \\h", "7")], "see [page number]"),
        (
            [field('HYPERLINK "https://example.com" \\l "pay"', "Pay")],
            "Pay (https://example.com#pay)",
        ),
        ([field('HYPERLINK "mailto:a@example.com"', "a@example.com")], "a@example.com"),
        (
            [tag("fldSimple", run("Pay"), instr="HYPERLINK https://a.example")],
            "Pay (https://a.example)",
        ),
        ([tag("hyperlink", run("Fees"), anchor="_Toc12")], "Fees"),
        ([tag("hyperlink", run("Fees"), anchor="annex")], "Fees (#annex)"),
        ([field("FORMCHECKBOX", form=tag("ffData", tag("checkBox", tag("default", val=1))))], "☒"),
        ([field("FORMTEXT", "90 days", form=tag("ffData", tag("textInput")))], "90 days"),
        ([tag("sdt", tag("sdtPr", tag("w14:checkbox", tag("w14:checked", val=1))))], "☒"),
        ([alternatives("unknown", tag("t", "new"), tag("t", "old"))], "old"),
        (["co", tag("r", tag("softHyphen")), "op", tag("r", tag("noBreakHyphen")), "x"], "coop-x"),
        ([tag("r", tag("ruby", tag("rt", run("kan")) + tag("rubyBase", run("漢"))))], "漢 (kan)"),
        ([tag("smartTag", tag("customXml", tag("dir", run("Paris"))))], "Paris"),
    ],
)
def test_what_a_paragraph_shows(texts, content, expected):
    assert texts(paragraph(*content)) == [expected]


@pytest.mark.parametrize(
    ("equation", "expected"),
    [
        (tag("m:r", tag("m:t", "1")) + math("f", num="1", den="2"), "1 1/2"),
        (math("f", num="a+b", den=math("rad", deg="3", e="x")), "(a+b)/(³√x)"),
        (math("sSup", e="x", sup="2"), "x²"),
        (math("sSup", e="x", sup="a"), "x^a"),
        (math("sSubSup", e="x", sub="i", sup="n-1"), "x_i^(n-1)"),
        (math("nary", tag("m:chr", val="∑"), sub="i=1", sup="n", e="i"), "∑_(i=1)^n i"),
        (math("nary", sub="0", sup="1", e="x"), "∫_0¹ x"),
        (math("d", tag("m:begChr", val="|") + tag("m:endChr", val="|"), e="x"), "|x|"),
        (math("func", fName="sin", e="x"), "sin x"),
        (math("acc", e="x"), "hat(x)"),
        (math("f", num="n!", den="2"), "(n factorial)/2"),
        (math("bar", tag("m:pos", val="top"), e="x"), "overline(x)"),
        (tag("m:m", tag("m:mr", tag("m:e", tag("m:t", "1")) * 2) * 2), "[1 & 1 | 1 & 1]"),
    ],
)
def test_an_equation_keeps_its_structure(texts, equation, expected):
    assert texts(paragraph(tag("m:oMath", equation))) == [expected]


def test_styles_hide_and_raise_text_and_two_that_hide_it_show_it(texts):
    styles = (
        tag("style", tag("rPr", HIDDEN), styleId="Secret")
        + tag("style", tag("basedOn", val="Secret"), styleId="Child")
        + tag("style", tag("rPr", RAISED) + tag("basedOn", val="Power"), styleId="Power")
    )
    secret, power = run("not ", tag("rStyle", val="Child")), run("2", tag("rStyle", val="Power"))
    assert texts(paragraph("is ", secret, "4 m", power), styles=styles) == ["is 4 m²"]
    hidden = paragraph("Gone. ", secret, properties=tag("pStyle", val="Secret"))
    assert texts(hidden + paragraph("here"), styles=styles) == ["not here"]


def test_tracked_changes_are_accepted_in_paragraphs_rows_and_numbers(read):
    removed = tag("rPr", tag("del"))
    body = numbered("One") + numbered([tag("del", run("Two"))]).replace(
        "</w:pPr>", f"{removed}</w:pPr>"
    )
    body += numbered([tag("ins", run("Three"))])
    body += table(["Gone"], ["Kept"]).replace("<w:tr>", "<w:tr>" + tag("trPr", tag("del")), 1)
    document = read(body, numbering=levels(("decimal", "%1.")))
    assert document.text.split("\n\n") == ["1. One", "2. Three", "Kept"]
    assert "tracked changes" in document.remarks[0]


def test_a_field_may_span_paragraphs(texts):
    opening, closing = field("TOC", "@").split(run("@"))
    assert texts(paragraph(opening, "One") + paragraph("Two", closing) + paragraph("Three")) == [
        "One",
        "Two",
        "Three",
    ]


def test_every_column_of_a_row_has_a_cell(texts):
    body = table(
        [("Prices", tag("gridSpan", val=3))],
        [("Tent", tag("vMerge", val="restart")), "", "5"],
        [("unseen", tag("vMerge")), ("7", tag("gridSpan", val=2))],
    ) + table(["9"]).replace("<w:tr>", "<w:tr>" + tag("trPr", tag("gridBefore", val=2)))
    assert texts(body) == [
        "Prices",
        "Tent | | 5",
        "[merged with above] | 7 | [merged with left]",
        "| | 9",
    ]


def test_automatic_numbers(texts):
    numbering = levels(
        ("upperRoman", "Article %1"),
        ("decimal", "%1.%2", tag("isLgl")),
        ("lowerLetter", "(%3)", tag("lvlRestart", val=1)),
        ("bullet", "\uf0b7"),
    )
    restart = tag("lvlOverride", tag("startOverride", val=9), ilvl=0)
    numbering += tag("num", tag("abstractNumId", val=1) + restart, numId=2)
    steps = [(0, 1), (1, 1), (2, 1), (1, 1), (2, 1), (3, 1), (0, 1), (2, 1), (0, 2), (0, 2), (0, 0)]
    found = texts("".join(numbered("x", *step) for step in steps), numbering=numbering)
    assert "|".join(text[:-1].strip() for text in found) == (
        "Article I|1.1|(a)|1.2|(b)|•|Article II|(a)|Article IX|Article X|"
    )


def test_a_style_numbers_its_paragraphs(texts):
    numbering = levels(("decimal", "%1."), ("decimal", "%1.%2", tag("pStyle", val="Sub")))
    styles = tag("style", tag("pPr", tag("numPr", tag("numId", val=1))), styleId="Top")
    styles += tag("style", tag("basedOn", val="Top"), styleId="Sub")
    body = "".join(paragraph("x", properties=tag("pStyle", val=s)) for s in ("Top", "Sub", "Sub"))
    assert texts(body, numbering=numbering, styles=styles) == ["1. x", "1.1 x", "1.2 x"]


def test_an_anchor_names_its_note_whatever_its_id(texts):
    notes = tag("endnote", paragraph("Not in May."), id=7) + tag("endnote", paragraph("Net."), id=3)
    first, second = (tag("r", tag("endnoteReference", id=key)) for key in (3, 7))
    assert texts(paragraph("Pay.", first, " Stay.", second), endnotes=notes) == [
        "Pay [note: Net]. Stay [note: Not in May].",
        "Note 1: Net.",
        "Note 2: Not in May.",
    ]


def test_embedded_files_charts_and_text_boxes(texts):
    box = tag("txbxContent", paragraph("Boxed"))
    body = paragraph(alternatives("wps", tag("drawing", box), tag("pict", box)))
    body += paragraph(drawing('<c:chart r:id="chart"/>'))
    parts = {
        "aFChunk_html": b"<style>p{}</style><p>5 m<sup>2</sup><table><tr><td>a<td>b</table>",
        "aFChunk_txt": "Café\nau lait".encode("utf-16"),
        "aFChunk_mht": b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\na=3Db",
        "aFChunk_docx": word_file(paragraph("Inner")),
    }
    body += "".join(f'<w:altChunk r:id="{key}"/>' for key in parts)
    chart = tag("c:ser", tag("c:tx", tag("c:v", "Sales")) + tag("c:pt", tag("c:v", "40")))
    expected = ["Boxed", "Sales | 40", "5 m²", "a | b", "Café", "au lait", "a=b", "Inner"]
    assert texts(body, chart=chart, **parts) == expected


def test_only_headers_that_are_shown_are_read_and_each_once(texts):
    kinds = {"header_a": "default", "header_b": "first", "header_c": "default"}
    references = "".join(
        f'<w:headerReference w:type="{t}" r:id="{key}"/>' for key, t in kinds.items()
    )
    headers = {key: paragraph(kind) for key, kind in kinds.items()}
    assert texts(tag("sectPr", references), **headers) == ["default"]
    assert texts(tag("sectPr", references + tag("titlePg")), **headers) == ["default", "first"]


def test_parts_that_are_not_compared_are_reported_when_they_differ(read):
    def document(image=b"1", sheet=b"1", comment="Ok", hidden="x", style="", cut=2):
        words = run("Terms"[:cut], style) + run("Terms"[cut:], style) + run(hidden, HIDDEN)
        picture = drawing('<a:blip r:embed="image_png"/>')
        embedded = tag("r", tag("object", '<v:OLEObject r:id="oleObject_bin"/>'))
        body = paragraph("Title") + paragraph(words, picture, embedded)
        return read(
            body, image_png=image, oleObject_bin=sheet, comments=tag("comment", paragraph(comment))
        )

    def unlike(**changes):
        return unlike_parts(document(), document(**changes))

    assert unlike() == unlike(cut=4) == []
    assert unlike(image=b"2") == [("pictures or drawings", [2], [2])]
    assert unlike(sheet=b"2") == [("embedded objects", [2], [2])]
    assert unlike(comment="No") == [("comments", [], [])]
    assert unlike(hidden="y") == [("hidden texts", [2], [2])]
    assert unlike(style=tag("color", val="FFFFFF")) == [("formats of unchanged text", [2], [2])]


def test_a_strict_file_is_read(tmp_path):
    source = zipfile.ZipFile(save(tmp_path / "a.docx", paragraph("10", run("6", RAISED))))
    with zipfile.ZipFile(tmp_path / "strict.docx", "w") as strict:
        for name in source.namelist():
            xml = source.read(name).decode()
            for family in ("wordprocessingml", "officeDocument"):
                xml = xml.replace(
                    f"schemas.openxmlformats.org/{family}/2006", f"purl.oclc.org/ooxml/{family}"
                )
            strict.writestr(name, xml)
    assert read_word(tmp_path / "strict.docx").text == "10⁶"


def test_damaged_and_oversized_files_are_refused(read, monkeypatch):
    for body in ("<w:p>", '<w:altChunk r:id="missing"/>', "<w:sdt>" * 5000 + "</w:sdt>" * 5000):
        with pytest.raises(ValueError, match="is damaged"):
            read(body)
    with pytest.raises(ValueError, match="not a Word file"):
        read_word(Path(__file__).parents[2] / "tables/files/merged.xlsx")
    monkeypatch.setattr(package, "MAX_XML_BYTES", 100)
    with pytest.raises(ValueError, match="unpacks to over 100 bytes"):
        read(paragraph("Terms"))
