"""Gathering passages into the rows of a page, which hold about a paragraph each."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..documents.changes import Change, Excerpt
from ..documents.wording import SIDES

Row = list[Change]

# A row ends at the first passage after this many characters, so that its sides stay level.
ROW_LENGTH = 500


def excerpts(changes: Sequence[Change], side: str) -> list[Excerpt]:
    """Return what the passages have on one side."""
    return [excerpt for change in changes if (excerpt := getattr(change, side))]


def length(changes: Sequence[Change]) -> int:
    """Count the characters of the longer side."""
    return max(sum(len(excerpt.text) for excerpt in excerpts(changes, side)) for side in SIDES)


def continues(change: Change, following: Change) -> bool:
    """Whether neither passage has moved, or both have moved as one block."""
    if not (change.moved and following.moved and change.left and following.left):
        return change.moved == following.moved
    return following.left.sentences.start == change.left.sentences.stop


def gather_rows(changes: Sequence[Change]) -> list[Row]:
    """Gather passages up to the end of a paragraph, of a moved block, or of a row's length."""
    rows: list[Row] = []
    for change in changes:
        row = rows[-1] if rows else []
        if not row or _ends_before(row, change):
            rows.append([])
        rows[-1].append(change)
    return rows


def _ends_before(row: Row, change: Change) -> bool:
    if length(row) > ROW_LENGTH or not continues(row[-1], change):
        return True
    # A side that the row has nothing on yet needs no new row, so added text can face dropped text.
    opens = [e.opens_paragraph for s in SIDES if excerpts(row, s) for e in excerpts([change], s)]
    # Unchanged text runs on over a line break that only one version has.
    return all(opens) if row[-1].status == change.status == "same" else any(opens)


def find_departures(rows: list[Row]) -> dict[int, list[list[Row]]]:
    """Return the moved blocks, each under the number of the row before which it used to stand."""
    blocks: list[list[Row]] = []
    for previous, row in pairwise([[], *rows]):
        if row[0].moved:
            if not (previous and continues(previous[-1], row[0])):
                blocks.append([])
            blocks[-1].append(row)

    def origin(row: Row) -> int:
        return excerpts(row, "left")[0].sentences[0]

    stayed = [
        number
        for number, row in enumerate(rows)
        if any(change.left and change.right and not change.moved for change in row)
    ]
    origins = [origin(rows[number]) for number in stayed]
    departures = defaultdict(list)
    for block in sorted(blocks, key=lambda block: origin(block[0])):
        place = bisect(origins, origin(block[0]))
        departures[stayed[place - 1] + 1 if place else 0].append(block)
    return departures
