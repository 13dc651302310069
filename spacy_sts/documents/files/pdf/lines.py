"""A page's lines, from its characters in the order in which they were written.

Programs write a page in reading order: column by column, and cell by cell.
"""

import ctypes
import math
import re
import statistics
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile
from typing import Any, NamedTuple

from ..notation import in_font, lowered, raised

# Distances are shares of the font's size. A character that is further from the baseline than this
# starts a line, and a smaller one that is further than that is an index.
_NEW_LINE, _INDEX = 0.75, 0.07
SMALLER = 0.92
# A gap of this width is a space, or the border of a cell.
_SPACE, _CELL_GAP = 0.14, 0.9
_SYMBOL_FONT = re.compile(r"symbol|wingdings|webdings", re.IGNORECASE)
_SPELLINGS = {"raised": raised, "lowered": lowered}


class Line(NamedTuple):
    """Positions are in points, along the writing and down from the top of the page."""

    pieces: tuple[tuple[str, str], ...]  # its text in stretches: "level", "raised" or "lowered"
    page: int  # from 0
    left: float
    right: float
    baseline: float
    size: float
    first_word: float  # the width of that word
    is_slanted: bool  # as a watermark is

    @property
    def text(self) -> str:
        spelled = (_SPELLINGS.get(position, str)(text) for text, position in self.pieces)
        return " ".join("".join(spelled).split())


class _Character(NamedTuple):
    text: str
    left: float
    right: float
    baseline: float
    size: float
    angle: int
    after_space: bool


def read_lines(pdfium: Any, page: Any, number: int) -> list[Line]:
    """Return a page's lines. A wide gap, as between cells, ends one too.

    pdfium: the module `pypdfium2.raw`.
    """
    rows: list[list[_Character]] = []
    largest = None
    for character in _characters(pdfium, page):
        if largest is None or not _goes_on(largest, rows[-1][-1], character):
            rows.append([])
            largest = character
        rows[-1].append(character)
        largest = character if character.size > largest.size else largest
    return [_line(row, number) for row in rows]


def _goes_on(largest: _Character, last: _Character, character: _Character) -> bool:
    size = max(largest.size, character.size)
    goes_back = character.left < last.left - size
    is_level = (
        abs(largest.baseline - character.baseline) < (_INDEX if goes_back else _NEW_LINE) * size
    )
    is_near = character.left - last.right < _CELL_GAP * size
    return is_level and is_near and last.angle == character.angle


def _characters(pdfium: Any, page: Any) -> Iterator[_Character]:
    textpage = page.get_textpage()
    handle, matrix, box = textpage.raw, pdfium.FS_MATRIX(), pdfium.FS_RECTF()
    x, y, font = ctypes.c_double(), ctypes.c_double(), ctypes.create_string_buffer(128)
    west, south, east, north = page.get_bbox()
    after_space = False
    for i in range(textpage.count_chars()):
        is_hyphen = pdfium.FPDFText_IsHyphen(handle, i)
        text = "-" if is_hyphen else chr(pdfium.FPDFText_GetUnicode(handle, i))
        if text.isspace():
            # PDFium makes up spaces and line breaks too, some of them within a word.
            after_space = after_space or not pdfium.FPDFText_IsGenerated(handle, i)
            continue
        if not text.isprintable():
            pdfium.FPDFText_GetFontInfo(handle, i, font, len(font), None)
            name = _SYMBOL_FONT.search(font.value.decode("latin1"))
            text = in_font(text, name[0]) if name else text.replace("\xad", "-")
        pdfium.FPDFText_GetMatrix(handle, i, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, i, x, y)
        pdfium.FPDFText_GetLooseCharBox(handle, i, box)
        size = pdfium.FPDFText_GetFontSize(handle, i) * math.hypot(matrix.c, matrix.d)
        angle = math.atan2(matrix.b, matrix.a)
        cos, sin = math.cos(angle), math.sin(angle)
        left = x.value * cos + y.value * sin
        width = (box.right - box.left) * abs(cos) + (box.top - box.bottom) * abs(sin)
        top = max(north * cos, south * cos) - min(west * sin, east * sin)
        baseline = top - (y.value * cos - x.value * sin)
        degrees = round(math.degrees(angle))
        yield _Character(text, left, left + width, baseline, abs(size), degrees, after_space)
        after_space = False
    textpage.close()


def _line(row: list[_Character], page: int) -> Line:
    # An index may be longer than its line's other text, as in 10²³⁴.
    sizes = Counter(round(character.size, 1) for character in row)
    size = max(sizes, key=lambda size: sizes[size] * size**4)
    baseline = statistics.median(c.baseline for c in row if round(c.size, 1) == size)

    def position(character: _Character) -> str:
        shift = character.baseline - baseline
        if character.size > SMALLER * size or abs(shift) < _INDEX * size:
            return "level"
        return "lowered" if shift > 0 else "raised"

    # Spaced-out letters are still one word.
    gaps = [b.left - a.right for a, b in pairwise(row)]
    tracking = min(max(0, statistics.median_low(gaps or [0])), _SPACE * size)
    if gaps and row[-1].text == "-":  # justified text may push the hyphen away from its word
        gaps[-1] = 0
    spaced = row[:1] + [
        c._replace(text=f" {c.text}") if c.after_space or gap > tracking + _SPACE * size else c
        for c, gap in zip(row[1:], gaps)
    ]
    first_word = row[:1] + list(takewhile(lambda c: c.text[0] not in " -", spaced[1:]))
    return Line(
        tuple((_joined(run), place) for place, run in groupby(spaced, position)),
        page,
        left=min(character.left for character in row),
        right=max(character.right for character in row),
        baseline=baseline,
        size=size,
        first_word=first_word[-1].right - row[0].left,
        is_slanted=10 < row[0].angle % 90 < 80,
    )


def _joined(characters: Iterator[_Character]) -> str:
    """PDFium gives a character beyond the first 65,536 as two halves."""
    halves = "".join(character.text for character in characters).encode("utf-16", "surrogatepass")
    return halves.decode("utf-16", "replace")


def are_level(a: Line, b: Line) -> bool:
    return a.page == b.page and abs(a.baseline - b.baseline) < _SPACE * a.size


def usual_size(lines: list[Line]) -> float:
    """Return the size of most of the text."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)
