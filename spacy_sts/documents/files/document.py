"""A file's text, and the parts of it that are not compared word by word."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Indel

from ...errors import InputError

MAX_CHARACTERS = 5_000_000


class Part(NamedTuple):
    """Something that is only checked for being the same, such as a picture."""

    kind: str  # in the plural, as a message names it
    fingerprint: str
    place: int = 0  # the paragraph or page that it is in, or 0 if it has none


class Document(NamedTuple):
    """A blank line ends each paragraph of a Word or PDF file, and a form feed each page."""

    text: str
    unit: str = "line"  # what places are counted in: "line", "paragraph" or "page"
    labels: Mapping[int, int] = {}  # the length of the automatic number on a line, counted from 0
    pages: Sequence[int] = ()  # the page of each stretch between form feeds
    parts: Sequence[Part] = ()
    emphasis: Mapping[str, Part] = {}  # the formatting of each paragraph, by its text
    remarks: Sequence[str] = ()  # what the user should know about how the file was read


class Unlike(NamedTuple):
    """A kind of part in which two documents differ, with the places of those parts in each."""

    kind: str
    left: list[int]
    right: list[int]


PICTURES, OBJECTS, RUNNING_HEADS = "pictures or drawings", "embedded objects", "running heads"
LINKS = "targets of links"
# These stand in the text, so a difference in them is a difference in what the document says.
CONTENT_KINDS = (PICTURES, OBJECTS, LINKS)


def check_size(path: Path, characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(
            f"{path} has over {MAX_CHARACTERS:,} characters, the limit. Compare its chapters instead."
        )


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def unlike_parts(left: Document, right: Document) -> list[Unlike]:
    """Return each kind of part that differs. Of two formats, only running heads can be compared."""
    if left.unit != right.unit:
        return [Unlike(RUNNING_HEADS, [], [])] * (_head_words(left) != _head_words(right))
    restyled = [
        text
        for text, part in left.emphasis.items()
        if right.emphasis.get(text, part).fingerprint != part.fingerprint
    ]
    sides = [[*side.parts, *(side.emphasis[text] for text in restyled)] for side in (left, right)]
    found = []
    for kind in dict.fromkeys(part.kind for parts in sides for part in parts):
        old, new = ([part for part in parts if part.kind == kind] for parts in sides)
        edits = Indel.editops(*([part.fingerprint for part in parts] for parts in (old, new)))
        dropped = {old[edit.src_pos].place for edit in edits if edit.tag == "delete"}
        added = {new[edit.dest_pos].place for edit in edits if edit.tag == "insert"}
        if edits:
            found.append(Unlike(kind, sorted(dropped - {0}), sorted(added - {0})))
    return found


def _head_words(document: Document) -> set[str]:
    heads = " ".join(part.fingerprint for part in document.parts if part.kind == RUNNING_HEADS)
    return set(re.findall(r"[^\W\d_]+", heads.casefold()))
