"""`ignore`: dropping signatures and other boilerplate from texts before they are compared.

Mail programs and web pages write characters that look like the ones on a keyboard, or like
nothing at all. A pattern that the user typed must match those texts too.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import InputError

# Unicode's spaces (category Zs), curly quotes and the hyphens that word processors put in.
_LOOK_ALIKES = str.maketrans(
    dict.fromkeys([0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " ")
    | dict.fromkeys([0x2018, 0x2019], "'")
    | dict.fromkeys([0x201C, 0x201D], '"')
    | dict.fromkeys([0x2010, 0x2011], "-")
)
# The soft hyphen, zero-width spaces and joiners, marks of direction, and the byte-order mark.
_INVISIBLE = frozenset("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff")


class IgnorePattern(NamedTuple):
    exact: re.Pattern[str]
    keyboard: re.Pattern[str]  # with keyboard characters in place of their look-alikes


def compile_patterns(ignore: Sequence[str] | None) -> list[IgnorePattern]:
    """Compile regular expressions, in which ^ and $ match at each line."""
    patterns = []
    for source in ignore or ():
        try:
            exact = re.compile(source, re.MULTILINE)
        except re.error as error:
            raise InputError(
                f"The pattern to ignore, {source!r}, is not a regular expression ({error}). "
                "Put a backslash before each ( [ * + ? that is plain text."
            ) from None
        try:
            keyboard = re.compile(source.translate(_LOOK_ALIKES), re.MULTILINE)
        except re.error:  # a look-alike ends a range of characters, so it is meant exactly
            keyboard = exact
        patterns.append(IgnorePattern(exact, keyboard))
    return patterns


def drop_matches(texts: Sequence[str], patterns: Sequence[IgnorePattern]) -> list[str]:
    """Return the texts with a space in place of each match, and without outer spaces."""
    cleaned = [text.replace("\r\n", "\n").replace("\r", "\n") for text in texts]
    for pattern in patterns:
        cleaned = [_without(text, pattern) for text in cleaned]
    return [text.strip() for text in cleaned]


def compared(texts: Sequence[str], patterns: Sequence[IgnorePattern]) -> list[str]:
    """Return what is compared of each text: with no patterns, the text as it is."""
    return drop_matches(texts, patterns) if patterns else list(texts)


def _without(text: str, pattern: IgnorePattern) -> str:
    spans = {match.span() for match in pattern.exact.finditer(text) if match[0]}
    spans.update(_keyboard_matches(text, pattern.keyboard))
    pieces, position = [], 0
    for start, end in sorted(spans):
        if start >= position:  # or else it overlaps the match before it
            pieces.append(text[position:start])
        position = max(position, end)
    return " ".join([*pieces, text[position:]])


def _keyboard_matches(text: str, pattern: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """Match the text as someone would retype it, and yield the matches' spans in the original."""
    visible: Sequence[int] = range(len(text))
    if not _INVISIBLE.isdisjoint(text):
        visible = [i for i, character in enumerate(text) if character not in _INVISIBLE]
        text = "".join(text[i] for i in visible)
    for match in pattern.finditer(text.translate(_LOOK_ALIKES)):
        if match[0]:
            yield visible[match.start()], visible[match.end() - 1] + 1
