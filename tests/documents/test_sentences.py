"""Cutting documents into sentences, as people lay them out."""

import random
import textwrap

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.documents import sentences as module
from spacy_sts.documents.sentences import Sentences

NLP = spacy.blank("en")
PROSE = [
    "The Landlord lets the Premises to the Tenant for the Term at the Rent set out in section 3.",
    '"Premises" means the ground floor of Rose Cottage, Mill Lane, as Mr. Hill showed it to Ann Lee.',
    "(A plan is attached.)",
    "Notice must be given thirty (30) days ahead, and (a) in writing or (b) in person at Hill House.",
]


def cut(text, content=False):
    found = Sentences(NLP(text) if isinstance(text, str) else text)
    runs = [range(i, i + 1) for i in range(len(found))]
    return [
        " ".join((found.content(r) if content else found.excerpt(r).text).split()) for r in runs
    ]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_wrapping_at_any_width_changes_nothing(ending):
    for width in range(25, 120):
        assert cut(ending.join(textwrap.wrap(" ".join(PROSE), width)), content=True) == PROSE, width


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Payment\n\nRent is due.", ["Payment", "Rent is due."]),
        ("Payment\nRent is due.\nPets\nNo dogs.", ["Payment", "Rent is due.", "Pets", "No dogs."]),
        ("## Payment\nrent is due.", ["Payment", "rent is due."]),
        ("Payment\n=======\nRent is due.", ["Payment", "Rent is due."]),
        (
            "1. PAYMENT\n\n1.1 Rent is due.\n1.2 It is low.",
            ["PAYMENT", "Rent is due.", "It is low."],
        ),
        ("Section 4. Rent is due.", ["Rent is due."]),
        ("You may:\n(a) stay; or\n(b) leave.", ["You may:", "stay; or", "leave."]),
        ("A. Stay here.\nB. Leave now.", ["Stay here.", "Leave now."]),
        ("1. Rent is due. 2. Pets are welcome.", ["Rent is due.", "Pets are welcome."]),
        ("2. Go.\n3. See Art. 4. It applies.", ["Go.", "See Art. 4.", "It applies."]),
        ("1. Go.\n2. Days of notice: 3. Pay now.", ["Go.", "Days of notice: 3.", "Pay now."]),
        ("1. Go.\n\nHow many? 2. That is all.", ["Go.", "How many?", "2.", "That is all."]),
        ("Bring:\n- a tent\n- a **warm** coat", ["Bring:", "a tent", "a warm coat"]),
        ("> Rent is\n> due today.", ["Rent is due today."]),
        ("*  Rent is    *\n*  due today. *", ["Rent is due today."]),
        ("| tent | 5 |\n| coat | 7 |", ["| tent | 5 |", "| coat | 7 |"]),
        ("```\n# x = 1\ny = 2\n```", ["```", "# x = 1", "y = 2", "```"]),
    ],
)
def test_headings_and_items_stand_alone_and_their_markers_are_no_content(text, expected):
    assert cut(text, content=True) == expected


def test_a_centred_title_and_unwrapped_lines_stand_alone():
    title = ["AGREEMENT FOR THE LETTING OF A HOUSE", "Second Version"]
    lines = [*(line.center(70) for line in title), "", *textwrap.wrap(" ".join(PROSE), 70)]
    assert cut("\n".join(lines)) == title + PROSE
    lines = [
        "Storm closes three schools in the north",
        "Oil falls.",
        "it rains.",
        "Banks merge",
    ] * 3
    assert cut("\n".join(lines)) == lines


@pytest.mark.parametrize(
    "text",
    [
        "1.5 GB is the limit.",
        "2.5 Million people came.",
        "J. Smith signs.",
        "14. März 2025 ist der letzte Tag.",
        "3. Quartal ist die Frist.",
        "14.03. ist die Frist.",
        "(30) days are the limit.",
        "500. That is the fee.",
        "> 5 mg is too much.",
        "-5 degrees is the limit.",
        "How many? 30. That is all.",
        "It costs 2 * 3 * 4 euros.",
    ],
)
def test_a_value_that_looks_like_a_marker_is_content(text):
    assert " ".join(cut(text, content=True)) == text


def test_a_date_or_an_amount_is_content_among_numbered_clauses_too():
    lines = ["1. Go.", "2. Mai ist frei.", "2.1 Million is the cap.", "2.2 Stay.", "3. Leave."]
    assert cut("\n\n".join(lines), content=True) == ["Go.", *lines[1:3], "Stay.", "Leave."]


def test_each_sentence_is_cited_by_its_clause():
    clauses = {
        "Terms": "",
        "1. Rent": "1",
        "1.1 You pay:": "1.1",
        "(h) the rent;": "1.1(h)",
        "(i) the water, which is:": "1.1(i)",
        "That is all.": "1.1",
        "1.2 You may:": "1.2",
        "(a) stay:": "1.2(a)",
        "(i) inside;": "1.2(a)(i)",
        "(ii) outside;": "1.2(a)(ii)",
        "(b) leave.": "1.2(b)",
        "2. Pets": "2",
        "Appendix": "",
        "Article IV. Keys": "Article IV",
        "1. Keep them.": "Article IV(1)",
    }
    found = Sentences(NLP("\n\n".join(clauses)))
    excerpts = [found.excerpt(range(i, i + 1)) for i in range(len(found))]
    assert {excerpt.text: excerpt.clause for excerpt in excerpts} == clauses


def test_a_docs_own_boundaries_hold_and_no_doc_is_changed():
    doc = NLP("One here. Two there\n\nand three")
    before = doc.to_bytes()
    assert cut(doc) == ["One here.", "Two there", "and three"]
    assert cut(doc[3:5]) == ["Two there"]
    assert doc.to_bytes() == before
    for token in doc:
        token.is_sent_start = token.text in ("One", "there")
    assert cut(doc) == ["One here. Two", "there and three"]
    assert cut(doc[1:5]) == ["here. Two", "there"]


def test_a_text_without_full_stops_is_cut_in_the_same_places_after_an_insertion():
    words = random.Random(0).choices([f"word{i}" for i in range(500)], k=5000)
    old, new = cut(" ".join(words)), cut(" ".join(["well", "then", *words]))
    assert max(len(piece.split()) for piece in old) <= 300
    assert len(set(old) - set(new)) <= 2


@given(st.lists(st.sampled_from([*'aB.?"(*#>-|\n\r \t\f\xa0', "1.", "Word", "\n\n", "```", "==="])))
def test_every_visible_token_is_in_exactly_one_sentence(pieces):
    doc = NLP("".join(pieces))
    found = Sentences(doc)
    excerpts = [found.excerpt(range(i, i + 1)) for i in range(len(found))]
    spans = [doc.char_span(e.start, e.start + len(e.text)) for e in excerpts]
    assert [t.i for s in spans for t in s if not t.is_space] == [t.i for t in doc if not t.is_space]
    assert all(len(found.content(range(i, i + 1))) == len(s.text) for i, s in enumerate(spans))


def test_too_many_sentences_are_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_SENTENCES", 2)
    with pytest.raises(ValueError, match="has 3 sentences, and the limit is 2"):
        cut("One here. Two here. Three here.")
