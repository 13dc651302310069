"""Bullets and clause numbers: telling them from values, and citing a place by them."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from babel.dates import get_month_names

BULLET = re.compile(r"(?:#{1,6}|[-*+•◦▪‣·])\s+(?=\S)")
_NUMBERING = re.compile(
    r"""(?: (?:Section|Article|Clause|Chapter|Note|§)\s?[\dIVX]+(?:\.\d+)*[.:]
          | (?P<count>\d{1,3}(?:\.\d{1,3})*)[.)]
          | \((?P<enclosed>\d{1,2})\)
          | \(?(?:[a-zA-Z]|[ivx]{2,5})\)
          | (?:[ivx]{2,5}|[IVX]{2,5})\.
          | (?P<letter>[a-zA-Z])\.
          | (?P<decimal>\d{1,3}(?:\.\d{1,3})+)(?=\s+[*"“(]*(?:[A-Z][a-z ]|[A-Z]{4}))
        )\s+(?=\S)""",
    re.VERBOSE,
)
# The full stop of such an abbreviation ends no sentence if a number follows, as in "Art. 4".
REFERENCE = re.compile(
    r"\b(?:nos?|art|sect?|para|cl|ch|fig|vol|pp?|approx|max|min)\.\s+(?=\d)", re.I
)
# After a colon, only a list's first number: "Days of notice: 3. The tenant" states a value.
_INLINE_NUMBER = re.compile(r"(?:^\s*|[.!?]\s+|:\s+(?=1\.))((\d{1,3})\.)(?=\s+[A-Z])")
_ANY_NUMBERING = re.compile(
    r"(?:^|(?<=\r))[^\w\r\n]{0,20}(\d{1,3}(?:\.\d{1,3})*|[a-zA-Z]|II(?=\.))[.)]?\s", re.MULTILINE
)
_DAY = re.compile(r"\b\d\d?\.\s+(?=(\w+))")
_OPENING_NUMBER = re.compile(r"\s*[\d.]{1,8}\. +")
_NUMERIC_DAY = re.compile(r"\d\d?\.0\d\.|0\d\.\d\d?\.")
_MAGNITUDE = re.compile(r"(?i:[mb]illion|thousand|percent|per cent|mio|mrd|euro|dollar|pound)")
# A document may be in another language than its pipeline.
_LANGUAGES = "de en es fr it nl pl pt ru sv".split()
_ENDS_ITEM = re.compile(r"(?:[.:;!?][\"”')]*|; (?:and|or))$")
_LEVEL = re.compile(
    r"(?P<name>(?:[^\W\d_]{3,} |§ ?))?\(?(?P<number>\d+(?:\.\d+)*|[A-Za-z]+)(?P<end>\)?)"
)


class Markers:
    """Finds the markers of one text, where a number is one only if the text counts in that way."""

    def __init__(self, text: str) -> None:
        self._numbers = set(_ANY_NUMBERING.findall(text))

    def length(self, line: str) -> int:
        """Return the length of the bullet and the clause number that a line starts with."""
        bullet = BULLET.match(line)
        length = bullet.end() if bullet else 0
        while (numbering := _NUMBERING.match(line, length)) and not self._is_value(numbering):
            length = numbering.end()
        return length

    def _is_value(self, numbering: re.Match) -> bool:
        """As in "J. Smith", "2.5 Million", "14. März" and "(30) days"."""
        line, start = numbering.string, numbering.start()
        if _is_day(_DAY.match(line, start)) or _NUMERIC_DAY.match(line, start):
            return True
        if numbering["decimal"] and _MAGNITUDE.match(line, numbering.end()):
            return True
        number = numbering[numbering.lastgroup] if numbering.lastgroup else None
        return number not in (None, "1") and not _in_sequence(str(number), self._numbers)


def inline_numbers(paragraph: str) -> list[tuple[int, int]]:
    """Find the numbers of a list that runs on within one paragraph, as in "1. Stay. 2. Go."."""
    references = {match.end() for match in REFERENCE.finditer(paragraph)}
    found = [
        match
        for match in _INLINE_NUMBER.finditer(paragraph)
        if match.start(1) not in references and not _is_day(_DAY.match(paragraph, match.start(1)))
    ]
    numbers = {match[2] for match in found}
    return [match.span(1) for match in found if _in_sequence(match[2], numbers)]


def false_stops(text: str, paragraph_starts: Sequence[int]) -> Iterator[int]:
    """Yield the place of each word after a full stop that ends no sentence."""
    yield from (match.end() for match in REFERENCE.finditer(text))
    yield from (match.end() for match in _DAY.finditer(text) if _is_day(match))
    openings = (_OPENING_NUMBER.match(text, start) for start in paragraph_starts)
    yield from (match.end() for match in openings if match)


def ends_item(line: str) -> bool:
    return bool(_ENDS_ITEM.search(line[-10:]))


def opens_item_after(line: str, following: str) -> bool:
    """Whether the second of two lines starts an item of a list, however full the first is."""
    return following.startswith("•") or (ends_item(line) and bool(_NUMBERING.match(following)))


def _is_day(match: re.Match | None) -> bool:
    return match is not None and match[1].casefold() in _months()


@cache
def _months() -> set[str]:
    return {
        name.casefold().rstrip(".")
        for lang in _LANGUAGES
        for width in (("wide", "abbreviated") if lang in ("de", "en") else ("wide",))
        for name in get_month_names(width, locale=lang).values()  # type: ignore[arg-type]
    }


def _in_sequence(number: str, numbers: set[str]) -> bool:
    """Whether a clause just before or after this one, or the one above it, is among `numbers`."""
    if number.isalpha():
        relatives = {chr(ord(number) - 1), chr(ord(number) + 1), "II" if number in "IVX" else ""}
    else:
        parent, dot, last = number.rpartition(".")
        relatives = {f"{parent}{dot}{int(last) + step}" for step in (-2, -1, 1, 2)}
        relatives |= {f"{number}.1", parent if last == "1" else ""}
    return not relatives.isdisjoint(numbers)


class Outline:
    """The clause that a text is in, as its paragraphs go by: "4.2", then "4.2(a)"."""

    def __init__(self) -> None:
        self._levels: dict[str, str] = {}  # the number of each open level, by its style

    def enter(self, marker: str, is_heading: bool) -> str:
        """Return the clause of the next paragraph, which starts with this marker or with none."""
        levels = list(_LEVEL.finditer(marker))
        for level in levels:
            self._open(level)
        if not levels and ((is_heading and not marker) or marker.startswith("#")):
            self._levels = {}
        elif not marker:
            self._levels = {s: n for s, n in self._levels.items() if s in ("name", "clause")}
        return "".join(f"({n})" if k else n for k, n in enumerate(self._levels.values()))

    def _open(self, level: re.Match) -> None:
        number = level["number"]
        if level["name"] or "." in number:
            self._levels = {"name" if level["name"] else "clause": (level["name"] or "") + number}
            return
        last_letter = self._levels.get("letter" if number.islower() else "capital", " ")
        follows_letter = number == chr(ord(last_letter[0]) + 1)
        if number.isdigit():
            style = "count" if level["end"] else "clause"
        elif set(number.lower()) <= set("ivx") and not follows_letter:
            style = "roman" if number.islower() else "numeral"
        else:
            style = "letter" if number.islower() else "capital"
        outer = takewhile(lambda level: level[0] != style, self._levels.items())
        self._levels = {**dict(outer), style: number}
