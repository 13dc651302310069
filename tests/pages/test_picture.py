"""The explanation's page, in a real browser."""

import shutil

from playwright.sync_api import sync_playwright

HOSTILE = "A dog <script>document.title=1</script> bites &amp; <img/src=x> </svg> \"'"


def test_the_page_shows_links_and_users_text_stays_text(command, tmp_path, sts):
    other = "A puppy does not bite."
    command("explain", HOSTILE, other, "-o", "page.html")
    explanation = sts(HOSTILE)._.sts_explain(sts(other))
    assert explanation._repr_html_() in (tmp_path / "page.html").read_text("utf8")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, requests = browser.new_page(), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        assert len(requests) == 1 and page.title() == "Why these texts match"
        assert page.locator("script, img").count() == 0
        tokens = explanation["tokens"]
        assert (
            page.locator("svg text title").all_text_contents() == tokens["left"] + tokens["right"]
        )
        assert page.locator("svg path").count() == len(explanation["links"]) > 1
        assert f"{explanation['score']:.2f} of 5" in page.inner_text("figcaption")
        frame = page.locator("svg").bounding_box()
        for word in page.locator("svg text").all():
            box = word.bounding_box()
            assert frame["x"] <= box["x"] < box["x"] + box["width"] <= frame["x"] + frame["width"]
        browser.close()
