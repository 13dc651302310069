"""The explanation's page, in a real browser."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

PIECES = [
    "can't",
    "$5",
    "-3",
    "\u200b",
    "e\u0301",
    "ﬁ",
    "10kg",
    "2024-01-02",
    "<b>",
    "中",
    ". ",
    "\n",
]
ODD_TEXTS = st.lists(st.sampled_from([*PIECES, " ", "not ", "Rain "]), max_size=40).map("".join)
MARKUP = "A dog <script>document.title=1</script> bites &amp; <img/src=x> </svg>"
PARAGRAPH = (
    "The council met on Monday to discuss the new bridge over the river. Most members agreed that "
    "the old crossing is unsafe for heavy lorries. The work will take 18 months, and the road must "
    "stay open throughout. Local shops fear that visitors will go elsewhere while it lasts. "
) * 2


def test_a_short_pair_is_a_picture_and_users_text_stays_text(command, tmp_path, sts, visit):
    other = "A puppy does not \"bite'."
    command("explain", MARKUP, other, "-o", "page.html")
    explanation = sts(MARKUP)._.sts_explain(sts(other))
    assert explanation._repr_html_() in (tmp_path / "page.html").read_text("utf8")
    page = visit("page.html")
    assert page.title() == "Why these texts match"
    tokens = explanation["tokens"]
    assert page.locator("svg text title").all_text_contents() == tokens["left"] + tokens["right"]
    assert page.locator("svg path").count() == len(explanation["links"]) > 1
    assert f"{explanation['score']:.2f} of 5" in page.inner_text("figcaption")
    frame = page.locator("svg").bounding_box()
    for word in page.locator("svg text").all():
        box = word.bounding_box()
        assert frame["x"] <= box["x"] < box["x"] + box["width"] <= frame["x"] + frame["width"]


@pytest.mark.parametrize("opening", ["", PARAGRAPH], ids=["picture", "running text"])
def test_the_caption_gives_the_relation_if_a_judge_has(sts, tmp_path, visit, opening):
    pair = f"{opening}The shop is open.", f"{opening}The shop is not open."
    fast = spacy.blank("en")
    fast.add_pipe("sts", config={"fast": True})
    for name, nlp in (("page.html", sts), ("fast.html", fast)):
        (tmp_path / name).write_text(nlp(pair[0])._.sts_explain(pair[1])._repr_html_(), "utf-8-sig")
    assert "contradicts: the texts cannot both hold" in visit("page.html").inner_text("figcaption")
    assert "contradicts" not in visit("fast.html").inner_text("figcaption")


def test_paragraphs_are_running_text_that_fits_a_screen(command, visit):
    left = PARAGRAPH + MARKUP
    right = PARAGRAPH.replace("18 months", "24 months", 1).replace("shops", "stores").strip()
    command("explain", left, right, "-o", "page.html")
    page = visit("page.html")
    assert page.locator("svg").count() == 0
    assert page.locator(".sts-text").all_text_contents() == [left, right]
    assert {"18", "24"} <= set(page.locator(".sts-text mark").all_text_contents())
    assert "stores" in page.locator(".sts-text i").first.get_attribute("title")
    assert "bites" in "".join(page.locator(".sts-text u").all_text_contents())
    assert page.locator("figure").bounding_box()["height"] < 700


@given(ODD_TEXTS, ODD_TEXTS)
def test_any_text_is_shown_as_text(sts, left, right):
    a, b = sts(left), sts(right)
    for shown in (a._.sts_explain(b), a._.sts_passages(b)):
        html = shown._repr_html_()
        assert html.count("<b>") == html.count("</b>")


def test_a_second_sentence_decides_the_view(sts):
    def is_picture(text):
        return "<svg" in sts(text)._.sts_explain(sts("It rains."))._repr_html_()

    assert is_picture("Mr. Hill met Dr. Lee.") and is_picture("")
    assert not is_picture("The meeting is over. Everyone has left.")
    assert not is_picture("rain and " * 30)
