"""Footnotes and endnotes, which are taken out of the text that they interrupt."""

import re
from itertools import pairwise, takewhile
from typing import NamedTuple

from ..notation import anchor
from .lines import SMALLER, Line, usual_size

_LABEL = re.compile(r"\s*(\d{1,3}(?![.,]?\d)|[ivxl]{1,7}(?![a-z])|[*†‡]{1,3})[.)]?\s*")
# Footnotes in the size of the text stand apart from it by this many times that size.
_APART = 4


class _NoteMark(NamedTuple):
    """Where a raised label stands in the text."""

    line: int
    piece: int
    page: int


def split_notes(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """Return the text with an anchor for each note's mark, and the notes in the order of those.

    A note starts with a label that stands raised in the text before it.
    """
    size = usual_size([line for line in lines if any(p == "raised" for _, p in line.pieces[1:])])
    feet = {line for column in _columns(lines) for line in _foot(column, size)}
    body: list[Line] = []
    marks: dict[str, _NoteMark] = {}  # those that have no note yet, by their labels
    notes: dict[_NoteMark, list[Line]] = {}
    note: list[Line] = []  # the last one
    in_note = False
    for line in lines:
        opening, position = line.pieces[0]
        label = _LABEL.match(opening)
        mark = marks.get(label[1]) if label else None
        is_footnote = mark and mark.page == line.page and line in feet
        is_endnote = mark and label and label[1].isalpha() and line.size < SMALLER * size
        if label and mark and (position == "raised" or is_footnote or is_endnote):
            note = notes[marks.pop(label[1])] = [_with_piece(line, 0, opening[label.end() :])]
            in_note = True
        elif note and (_continues if in_note else _resumes)(note[-1], line, size):
            note.append(line)
            in_note = True
        else:
            _add_marks(marks, line, len(body))
            body.append(line)
            in_note = False
    for mark, note in notes.items():
        text = " ".join(line.text for line in note)
        body[mark.line] = _with_piece(body[mark.line], mark.piece, anchor(text))
    return body, [notes[mark] for mark in sorted(notes)]


def _columns(lines: list[Line]) -> list[list[Line]]:
    """Group lines by page, and by column where the text goes back to the page's top."""
    columns: list[list[Line]] = []
    for line in lines:
        first = columns[-1][0] if columns else None
        if first and first.page == line.page and line.baseline > first.baseline + line.size:
            columns[-1].append(line)
        else:
            columns.append([line])
    return columns


def _foot(column: list[Line], size: float) -> list[Line]:
    """Return a column's last lines: its small print, or else those after a wide gap."""
    small = list(takewhile(lambda line: line.size < SMALLER * size, reversed(column)))
    steps = enumerate((b.baseline - a.baseline for a, b in pairwise(column)), 1)
    gaps = [k for k, step in steps if step > _APART * size]
    return small or (column[gaps[-1] :] if gaps else [])


def _add_marks(marks: dict[str, _NoteMark], line: Line, number: int) -> None:
    """Of two equal marks on one page, one that follows a digit is an exponent."""
    for k, (text, position) in enumerate(line.pieces):
        rival = marks.get(text.strip())
        follows_digit = k > 0 and line.pieces[k - 1][0][-1:].isdigit()
        if position == "raised" and not (follows_digit and rival and rival.page == line.page):
            marks[text.strip()] = _NoteMark(number, k, line.page)


def _with_piece(line: Line, k: int, text: str) -> Line:
    return line._replace(pieces=(*line.pieces[:k], (text, "level"), *line.pieces[k + 1 :]))


def _resumes(last: Line, line: Line, size: float) -> bool:
    """A long footnote goes on at the foot of the next page."""
    is_cut = line.page == last.page + 1 and not last.text.endswith((".", "!", "?"))
    return is_cut and line.size == last.size < SMALLER * size


def _continues(last: Line, line: Line, size: float) -> bool:
    """A label that stands on a line of its own has another size than its note."""
    is_below = line.page == last.page and line.baseline > last.baseline - line.size
    if not last.text:
        return is_below
    return line.size == last.size and (is_below or line.size < SMALLER * size)
