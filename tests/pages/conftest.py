import pytest
from browsers import browser as browser


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a file of the scratch folder, which must load nothing else and hold nothing active."""

    def open_page(name, **options):
        page, requests = browser.new_page(**options), []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((tmp_path / name).as_uri())
        assert len(requests) == 1 and page.locator("script, img").count() == 0
        return page

    return open_page
