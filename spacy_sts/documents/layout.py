"""What the lines of a plain or Markdown text say about its structure.

A line break may end a heading or a list item, or it may only wrap a sentence. Bullets, clause
numbers and Markdown's signs are markers: they are no part of what a sentence says, so that a
renumbered clause is still the same clause.
"""

import re
import statistics
from collections.abc import Callable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from .markers import BULLET, Markers, Outline, ends_item, inline_numbers

_LINE = re.compile(r"([^\r\n\u2028\u2029]*)(?:\r\n|[\r\n\u2028\u2029]|\Z)")
# Not before a digit, where > is "more than".
_QUOTE = re.compile(r"\s*(?:>(?!\s*\d)\s*)*")
_FRAMED = re.compile(r"(\s*\*\s+)(.*)\*")  # a line of a notice in a box of asterisks
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_FENCE = ("```", "~~~")
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=[^\s*])[^*]{0,300}?[^\s*](\1)(?![\w*])")

# Editors that wrap by eye or in proportional fonts leave lines this much short of the margin.
_FULL_LINE = 0.8
# Wrapped prose has a plain wrap on most lines. A list with a stray lower-case line is not wrapped.
_LEAST_WRAPS = 0.1
# Nor is a text in which over a tenth of the lines run half as far again as the margin.
_OVERLONG, _MOST_OVERLONG = 1.5, 0.1
# A line that is indented by this share of the margin, unlike the next, is a centred title.
_CENTRED = 0.2
# A line longer than this is a whole paragraph.
_WIDEST_WRAP = 200
_LONGEST_HEADING = 60


class Layout(NamedTuple):
    content: str  # the text with spaces in place of its markers, so that offsets hold for both
    breaks: list[int]  # where each paragraph, heading and list item starts
    clauses: list[str]  # the clause that each of those is in, such as "4.2(a)"


class _TextLine(NamedTuple):
    start: int  # of the line
    indent: int  # the length of its leading spaces and quote signs
    text: str  # what follows them, without trailing spaces
    end: int  # of the line, after any frame

    @property
    def width(self) -> int:
        return self.indent + len(self.text)


_BLANK = _TextLine(0, 0, "", 0)


def read_layout(
    text: str, is_stop_word: Callable[[str], bool], labels: Mapping[int, int]
) -> Layout:
    """Find the line breaks that end a sentence, and blank out the markers.

    labels: the length of the marker on each line that is known to have one.
    """
    lines = list(_lines(text))
    margin = _margin(lines, is_stop_word)
    finder, outline = Markers(text), Outline()
    breaks, clauses, markers = [], [], []
    previous, after_item, in_code = _BLANK, False, False
    for number, line in enumerate(lines):
        start = line.start + line.indent
        if in_code or line.text.startswith(_FENCE):
            in_code ^= line.text.startswith(_FENCE)
            breaks.append(line.start)
            clauses.append("")
            previous = _BLANK
            continue
        markers += [(line.start, start), (start + len(line.text), line.end)]
        if previous.text and _UNDERLINE.fullmatch(line.text):
            markers.append((start, start + len(line.text)))
            previous = _BLANK
            continue
        marker = labels.get(number) or finder.length(line.text)
        if marker:
            opens = _opens_item(previous, line, margin, after_item)
        else:
            opens = not _is_wrap(previous, line, margin, is_stop_word)
        if opens and line.text:
            breaks.append(line.start)
            clauses.append(outline.enter(line.text[:marker], _is_heading(line, margin)))
            markers.append((start, start + marker))
        previous, after_item = line, opens and marker > 0
    for start, end in pairwise([*breaks, len(text)]):
        markers += [(start + a, start + b) for a, b in inline_numbers(text[start:end])]
    for match in _EMPHASIS.finditer(text):
        markers += [match.span(1), match.span(2)]
    return Layout(_blank_out(text, markers), breaks, clauses)


def _lines(text: str) -> Iterator[_TextLine]:
    for match in _LINE.finditer(text):
        line = match[1].rstrip()
        if line.endswith(" *") and (framed := _FRAMED.fullmatch(line)):
            indent, words = len(framed[1]), framed[2].rstrip()
        else:
            words = _QUOTE.sub("", line, count=1)
            indent = len(line) - len(words)
        yield _TextLine(match.start(), indent, words, match.start() + len(line))


def _plainly_wraps(
    line: _TextLine, following: _TextLine, is_stop_word: Callable[[str], bool]
) -> bool:
    """Whether the words on the two sides of a line break show that a sentence goes on."""
    last_word = line.text.rsplit(maxsplit=1)[-1]
    return (
        following.text[0].islower()
        or last_word.endswith(",")
        or (last_word.islower() and is_stop_word(last_word))
    )


def _margin(lines: list[_TextLine], is_stop_word: Callable[[str], bool]) -> float | None:
    """The usual width of a wrapped line, or None if the text is not hard-wrapped."""
    adjacent = [(a, b) for a, b in pairwise(lines) if a.text and b.text]
    widths = [
        line.width
        for line, following in adjacent
        if line.width <= _WIDEST_WRAP
        and not line.text.endswith(".")
        and _plainly_wraps(line, following, is_stop_word)
    ]
    if len(widths) <= _LEAST_WRAPS * len(adjacent):
        return None
    margin = statistics.median(widths)
    overlong = sum(line.width > _OVERLONG * margin for line, _ in adjacent)
    return margin if overlong <= _MOST_OVERLONG * len(adjacent) else None


def _is_full(line: _TextLine, following: _TextLine, margin: float | None) -> bool:
    """Whether the next word would not have fitted on this line."""
    if margin is None or line.width > _WIDEST_WRAP:
        return False
    is_centred = line.indent > _CENTRED * margin and line.indent != following.indent
    needed = line.width + 1 + len(following.text.split(maxsplit=1)[0])
    return needed >= _FULL_LINE * margin and not is_centred


def _is_heading(line: _TextLine, margin: float | None) -> bool:
    is_short = len(line.text) < min(_LONGEST_HEADING, _FULL_LINE * (margin or _WIDEST_WRAP))
    return is_short and line.text[-1].isalnum() and "|" not in line.text


def _is_wrap(
    line: _TextLine, following: _TextLine, margin: float | None, is_stop_word: Callable[[str], bool]
) -> bool:
    if not line.text or not following.text:
        return False
    if line.text.startswith(("#", "|")) or following.text.startswith("|"):
        return False
    return _plainly_wraps(line, following, is_stop_word) or _is_full(line, following, margin)


def _opens_item(
    previous: _TextLine, line: _TextLine, margin: float | None, after_item: bool
) -> bool:
    """Whether a line that starts like an item is one, and not as in "see section | 3. If you"."""
    if not previous.text or after_item or BULLET.match(line.text):
        return True
    return ends_item(previous.text) or not _is_full(previous, line, margin)


def _blank_out(text: str, ranges: list[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in sorted(ranges):
        if end > max(start, done):
            start = max(start, done)
            pieces += [text[done:start], " " * (end - start)]
            done = end
    return "".join(pieces) + text[done:]
