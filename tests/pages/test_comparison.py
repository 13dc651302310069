"""The page of `compare`, in a real browser."""

import re
from pathlib import Path

import pytest

ASSETS = Path(__file__).parents[2] / "assets"
OLD, NEW = ASSETS / "terms-2024.md", ASSETS / "terms-2025.md"
COLOURS = """element => {
    let behind = element;
    while (getComputedStyle(behind).backgroundColor == "rgba(0, 0, 0, 0)")
        behind = behind.parentElement;
    return [getComputedStyle(element).color, getComputedStyle(behind).backgroundColor];
}"""
SHAPE = """element => {
    const style = getComputedStyle(element);
    return style.textDecorationLine + style.textDecorationStyle + style.borderStyle;
}"""


@pytest.fixture(autouse=True)
def written(command):
    command("compare", OLD, NEW, "-o", "page.html")


def words(page, side):
    return " ".join(page.locator(f".sts-{side} > div").all_text_contents()).split()


def luminance(colour):
    """As WCAG 2 defines it."""
    channels = [int(value) / 255 for value in re.findall(r"\d+", colour)[:3]]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_both_texts_are_whole_and_side_by_side_under_the_changed_facts(visit):
    page = visit("page.html")
    assert words(page, "left") == OLD.read_text("utf8").split()
    assert words(page, "right") == NEW.read_text("utf8").split()
    assert page.locator("ol mark").all_text_contents() == ["days", "months", "must", "may", "not"]
    assert page.locator(".sts-right mark").all_text_contents() == ["months", "may", "not"]
    assert "informs" in " ".join(page.locator(".sts-right ins").all_text_contents())
    left, right = (page.locator(f".sts-has-fact .sts-{s}").first for s in ("left", "right"))
    left, right, facts = (part.bounding_box() for part in (left, right, page.locator("ol").first))
    assert facts["y"] < left["y"] == right["y"] and left["x"] + left["width"] < right["x"]


def test_the_summary_is_in_the_order_of_what_must_not_be_missed(command, visit):
    same = "Dogs are welcome in the garden. Smoke alarms are tested in spring."
    Path("a.txt").write_text(
        f"1. The caretaker replaces lost keys.\n2. {same}\n3. The deposit is returned within 30 days."
    )
    Path("b.txt").write_text(
        f"1. Lost keys are replaced by the caretaker. The hall is green.\n2. {same} Guests must leave "
        "by 1 May 2026, unless they pay 40 euros.\n3. The deposit is returned within 60 days."
    )
    command("compare", "a.txt", "b.txt", "-o", "page.html")
    groups = visit("page.html").locator(".sts-group")
    assert [group.locator(".sts-what").all_text_contents() for group in groups.all()] == [
        ["Number: 30 → 60"],
        [
            "Added duty: must · Added date: 1 May 2026 · "
            "Added condition: unless · Added amount: 40 euros"
        ],
        ["Added"],
        [""],
    ]
    assert [group.locator("li").is_visible() for group in groups.all()] == [True, True, True, False]
    assert groups.first.locator("a").inner_text() == "clause 3, line 3"


def test_a_long_summary_has_links_and_fits_a_phone(command, visit):
    Path("a.txt").write_text("\n\n".join(f"Room {n} costs {n + 100} euros." for n in range(20)))
    Path("b.txt").write_text("\n\n".join(f"Room {n} costs {n + 500} euros." for n in range(20)))
    command("compare", "a.txt", "b.txt", "-o", "page.html")
    page = visit("page.html", viewport={"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("nav a").first.inner_text() == "Contradictions and changed values (20)"
    page.get_by_role("link", name="Both texts in full").click()
    assert page.locator(".sts-has-fact").first.bounding_box()["y"] < 640


def test_the_keyboard_reaches_a_fact_and_opens_a_fold(visit):
    page = visit("page.html")
    folded = page.get_by_text("A helmet and a lock").last
    assert not folded.is_visible()
    for key in ["Tab"] * (page.locator("a:visible, .sts-group").count() + 1) + ["Enter"]:
        page.keyboard.press(key)
    assert folded.is_visible()
    page.locator("summary").first.focus()
    for key in ["Tab"] * 3 + ["Enter"]:
        page.keyboard.press(key)
    assert "not refundable" in page.inner_text(":target")


@pytest.mark.parametrize(
    ("scheme", "media"), [("light", "screen"), ("dark", "screen"), ("dark", "print")]
)
def test_contrast_and_marks_that_need_no_colour(visit, scheme, media):
    page = visit("page.html")
    page.emulate_media(color_scheme=scheme, media=media)
    for selector in ("h1", "a", "summary", ".sts-place", ".sts-row del", ".sts-row ins", "mark"):
        ink, paper = map(luminance, page.locator(selector).first.evaluate(COLOURS))
        assert (max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 4.5, selector
        if selector == "h1":
            assert (paper < ink) == (scheme == "dark" and media == "screen")
    shapes = {page.locator(tag).last.evaluate(SHAPE) for tag in ("p", "del", "ins", "i", "mark")}
    assert len(shapes) == 5


def test_on_a_phone_users_text_stays_text_and_on_the_screen(command, visit):
    old = "Say <script>document.title=1</script> &amp; <img/src=x> in 30 days.\n\n" + "x" * 300
    new = old.replace("30 days", "60 days </style></div>") + '\n\n"><img src=x>'
    Path("a&amp;.txt").write_text(old)
    Path("b.txt").write_text(new)
    command("compare", "a&amp;.txt", "b.txt", "-o", "page.html")
    page = visit("page.html", viewport={"width": 360, "height": 640})
    assert page.title() == page.inner_text("h1") == "a&amp;.txt compared with b.txt"
    assert (words(page, "left"), words(page, "right")) == (old.split(), new.split())
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    left, right = (page.locator(f".sts-{s}").first.bounding_box() for s in ("left", "right"))
    assert left["x"] == right["x"] and left["y"] < right["y"]


def test_a_new_capital_is_shown_and_new_clause_numbers_are_folded(command, visit):
    Path("b.md").write_text(
        re.sub(r"(\d)\. ", r"(\1) ", OLD.read_text().replace("customer may", "Customer may"))
    )
    ran = command("compare", OLD, "b.md", "-o", "page.html")
    assert "14 the same (1 with other punctuation, case or spelling)" in ran.err
    page = visit("page.html")
    assert page.locator(".sts-row ins:visible").all_text_contents() == ["(", ")", "Customer"]
    assert page.inner_text("summary").endswith("with other numbering or markup")


def test_a_moved_block_is_named_at_both_places(command, visit):
    first, second, *rest = OLD.read_text("utf8").split("\n\n")
    Path("moved.md").write_text("\n\n".join([first, *rest, second]))
    command("compare", OLD, "moved.md", "-o", "page.html")
    page = visit("page.html")
    page.get_by_role("link", name="moved to lines").click()
    assert page.inner_text(":target").startswith("Moved here from line 3")
    assert words(page, "right") == Path("moved.md").read_text().split()


def test_a_notebook_shows_the_same_view(sts, tmp_path, visit):
    passages = sts(OLD.read_text("utf8"))._.sts_passages(sts(NEW.read_text("utf8")))
    (tmp_path / "cell.html").write_text(passages._repr_html_(), "utf-8-sig")
    cell, page = visit("cell.html"), visit("page.html")
    for part in ("ol", ".sts-labels", "summary", ".sts-right > div"):
        assert cell.locator(part).all_text_contents() == page.locator(part).all_text_contents()
    assert ">months</mark>" in passages[4]._repr_html_()
