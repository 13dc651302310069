"""Running heads, page numbers and watermarks, which belong to the page and not to the text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from .lines import SMALLER, Line, usual_size

# A margin has up to this many lines, within this share of the page's height from its edge.
_MOST_LINES, _MARGIN = 8, 0.15
# No page can repeat the margin of a single one. There, small print this many points from the edge
# is taken for it. The other document's running heads are looked for within an inch.
_EDGE, _INCH = 54, 72
# A margin stands apart from the text by this many times the size of its font.
_APART = 1.7
_NUMBER = re.compile(r"(?<!\d)\d{1,6}(?!\d)")
_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?:[Pp]age|p\.|Seite) )?(\d{1,4}|[ivx]{1,5})(?: ?(?:/|of|von) ?\d+)?[-–—)\] ]*"
)
_LETTERS = re.compile(r"[^\W\d_]+")


class Page(NamedTuple):
    lines: list[Line]
    height: float


def split_margins(pages: Sequence[Page], known: Sequence[str]) -> tuple[list[Line], list[str]]:
    """Return the lines of the text, and the distinct running heads without their page numbers.

    known: the running heads of the other document, which a single page could not show to be such.
    """
    size = usual_size([line for page in pages for line in page.lines])
    edges = [edge for page in pages for edge in _edges(page)]
    repeated = _repeated({line for edge in edges for line in edge[:_MOST_LINES]}, size)
    known_words = list(map(_words, known))

    def is_running(line: Line) -> bool:
        height = pages[line.page].height
        distance = min(line.baseline, height - line.baseline)
        return distance < _MARGIN * height and (
            line in repeated
            or _is_page_number(line, len(pages))
            or (distance < _EDGE and line.size < SMALLER * size and len(pages) == 1)
            or (distance < _INCH and any(_words(line.text) in head for head in known_words))
        )

    running = {line for page in pages for line in page.lines if line.is_slanted}
    for edge in edges:
        count = len(list(takewhile(is_running, edge[:_MOST_LINES])))
        while 0 < count < len(edge) and not _are_apart(edge[count - 1], edge[count]):
            count -= 1
        running.update(edge[:count])
    # On a full page, the text may come close to what stands apart on the others.
    heights = {round(line.baseline) for line in running}
    running.update(line for line in repeated if round(line.baseline) in heights)

    lines = [line for page in pages for line in page.lines]
    heads = {_without_page_numbers(repeated.get(line, line.text), len(pages)) for line in running}
    return [line for line in lines if line not in running], sorted(heads)


def _words(text: str) -> str:
    """Return the words without any numbers, and with a space on each side."""
    return f" {' '.join(_LETTERS.findall(text.casefold()))} "


def _edges(page: Page) -> tuple[list[Line], list[Line]]:
    """Return a page's lines from its top down, and from its bottom up."""
    lines = sorted((line for line in page.lines if not line.is_slanted), key=lambda x: x.baseline)
    return lines, lines[::-1]


def _are_apart(a: Line, b: Line) -> bool:
    return abs(a.baseline - b.baseline) > _APART * min(a.size, b.size)


def _repeated(lines: set[Line], size: float) -> dict[Line, str]:
    """Find the lines at a height where most say what another page says there.

    Returns the text of each, with "#" for a number that counts the pages.
    """
    heights = defaultdict(list)
    for line in lines:
        heights[round(line.baseline), line.size].append(line)
    found: dict[Line, str] = {}
    for level in heights.values():
        counts = Counter(form for line in level for form in set(_forms(line, size)))
        commonest = {line: max(_forms(line, size), key=counts.__getitem__) for line in level}
        if 2 * sum(counts[form] > 1 for form in commonest.values()) > len(level):
            found |= {key: text for key, (text, _) in commonest.items()}
    return found


def _forms(line: Line, size: float) -> Iterator[tuple[str, int | None]]:
    """Yield a line's text, and that text with each number as its distance from the page's own."""
    text = line.text
    yield text, None
    # A large "Article 2" that follows "Article 1" is a heading.
    if SMALLER * line.size <= size:
        for number in _NUMBER.finditer(text):
            yield f"{text[: number.start()]}#{text[number.end() :]}", int(number[0]) - line.page


def _is_page_number(line: Line, page_count: int) -> bool:
    """A year or an amount on a line of its own is no page number."""
    match = _PAGE_NUMBER.fullmatch(line.text)
    return bool(match and (match[1].isalpha() or int(match[1]) <= page_count))


def _without_page_numbers(head: str, page_count: int) -> str:
    if _PAGE_NUMBER.fullmatch(head):
        return re.sub(r"\d+|\b[ivx]+\b", "#", head)
    return re.sub(rf"(#\D{{1,8}}){page_count}\b", r"\1#", head)
