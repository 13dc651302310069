"""Footnotes and endnotes, which are taken out of the text that they interrupt."""

import re

from ..notation import anchor
from .lines import SMALLER, Line, usual_size

_LABEL = re.compile(r"\s*(\d{1,3}|[ivxl]{1,7}(?![a-z])|[*†‡]{1,3})[.)]?\s*")


def split_notes(lines: list[Line]) -> tuple[list[Line], list[list[Line]]]:
    """Return the text with an anchor for each note's mark, and the notes in the order of those.

    A note starts with a label that stands raised in the text before it. Either the note is in small
    print, or its label is raised too.
    """
    size = usual_size([line for line in lines if any(p == "raised" for _, p in line.pieces[1:])])
    body: list[Line] = []
    marks: dict[str, tuple[int, int]] = {}  # the line and the piece that last had each label
    notes: dict[tuple[int, int], list[Line]] = {}
    note: list[Line] = []
    unfinished: list[Line] = []
    page_start = 0
    for line in lines:
        opening, position = line.pieces[0]
        label = _LABEL.match(opening)
        if label and label[1] in marks and (position == "raised" or line.size < SMALLER * size):
            note = notes[marks.pop(label[1])] = [_with_piece(line, 0, opening[label.end() :])]
        elif note and _continues(note[-1], line, size):
            note.append(line)
        elif unfinished and _resumes(unfinished[-1], line, size):
            note, unfinished = unfinished, []
            note.append(line)
        else:
            unfinished = (
                note if note and not note[-1].text.endswith((".", "!", "?")) else unfinished
            )
            note = []
            page_start = page_start if body and body[-1].page == line.page else len(body)
            for k, (text, position) in enumerate(line.pieces):
                rival = marks.get(text.strip())
                # Of two marks on one page, one that follows a digit is an exponent.
                is_exponent = k and line.pieces[k - 1][0][-1:].isdigit()
                if position == "raised" and not (is_exponent and rival and rival[0] >= page_start):
                    marks[text.strip()] = len(body), k
            body.append(line)
    for (i, k), note in notes.items():
        body[i] = _with_piece(body[i], k, anchor(" ".join(line.text for line in note)))
    return body, [notes[mark] for mark in sorted(notes)]


def _with_piece(line: Line, k: int, text: str) -> Line:
    return line._replace(pieces=(*line.pieces[:k], (text, "level"), *line.pieces[k + 1 :]))


def _resumes(last: Line, line: Line, size: float) -> bool:
    """A long footnote goes on at the foot of the next page."""
    return line.page == last.page + 1 and line.size == last.size < SMALLER * size


def _continues(last: Line, line: Line, size: float) -> bool:
    """A label that stands on a line of its own has another size than its note."""
    is_below = line.page == last.page and line.baseline > last.baseline - line.size
    if not last.text:
        return is_below
    return line.size == last.size and (is_below or line.size < SMALLER * size)
