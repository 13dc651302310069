"""Tables that run on to another page, where they repeat their heading and may cut a row."""

import math
from collections.abc import Callable
from itertools import groupby, takewhile

from .lines import Line, are_level

# The lines of one cell start within this many points of each other.
_ALIGNED = 2
# A page ends in a table if one of this many last rows of text has cells.
_LAST_ROWS = 8


def mend_tables(lines: list[Line]) -> list[Line]:
    """Return the lines as if no page ended within a table."""
    mended: list[Line] = []
    headings: set[tuple[str, ...]] = set()
    rows_since_cells = _LAST_ROWS
    for _, page in groupby(lines, lambda line: line.page):
        rows = [list(row) for _, row in groupby(page, lambda line: round(line.baseline))]
        if rows_since_cells < _LAST_ROWS and _cells(rows[0]) in headings:
            rows.pop(0)
        for row in rows:
            if len(row) > 1 and rows_since_cells > 0:
                headings.add(_cells(row))
            rows_since_cells = 0 if len(row) > 1 else rows_since_cells + 1
        rest = [line for row in rows for line in row]
        edge = -math.inf
        while rest and rest[0].left > edge and (end := _end_of_cut_cell(mended, rest)):
            edge = rest[0].right
            cell = list(takewhile(_is_aligned_with(rest[0]), rest))
            last = mended[end - 1]
            shift = last.baseline + last.size - cell[0].baseline
            mended[end:end] = [
                x._replace(page=last.page, baseline=x.baseline + shift) for x in cell
            ]
            del rest[: len(cell)]
        mended += rest
    return mended


def _cells(row: list[Line]) -> tuple[str, ...]:
    return tuple(line.text for line in row)


def _is_aligned_with(line: Line) -> Callable[[Line], bool]:
    return lambda other: abs(other.left - line.left) < _ALIGNED


def _end_of_cut_cell(before: list[Line], page: list[Line]) -> int | None:
    """Return where a page's first line belongs, if it goes on with a cell that has others beside it."""
    line = page[0]
    to_the_right = sum(1 for _ in takewhile(lambda x: x.left > line.right, reversed(before)))
    end = len(before) - to_the_right
    if not (to_the_right and end and _is_aligned_with(line)(before[end - 1])):
        return None
    last = before[end - 1]
    # The wide spaces of justified text may have cut the cell's last line into several.
    end = next((k for k in range(end, len(before)) if before[k].baseline < last.baseline), end)
    # A column of the page also has text to its right, but that starts at the page's top.
    on_its_page = takewhile(lambda part: part.page == last.page, reversed(before[:end]))
    top = min(part.baseline for part in on_its_page)
    is_in_row = top + _ALIGNED < before[end].baseline <= last.baseline + _ALIGNED
    starts_row = sum(are_level(line, other) for other in page) > 1
    is_inner_cell = last.left > min(part.left for part in before[-_LAST_ROWS * 4 :]) + _ALIGNED
    goes_on = line.text[:1].islower() or (
        is_inner_cell and not starts_row and last.text[-1:] != "."
    )
    return end if is_in_row and goes_on else None
