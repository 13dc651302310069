"""Compared passages as plain data, for a page or a table."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from .facts import Fact
from .wording import are_typed_alike


class Excerpt(NamedTuple):
    """One side of a passage."""

    text: str
    content: str  # the text with spaces in place of markers, such as a clause number
    sentences: range  # which of its document's sentences these are, from 0
    start: int  # among the characters of its document
    first: int  # the numbers of its first and last line, paragraph or page, from 1
    last: int
    clause: str  # such as "4.2(a)", or empty
    opens_paragraph: bool


class Priority(IntEnum):
    """What a reader must not miss comes first."""

    FACT = 1  # a contradiction or a changed value
    TERM = 2  # a condition, duty, amount or date that was added or dropped
    OTHER = 3
    REWORDING = 4


class Change(NamedTuple):
    """A passage, with what changed in it."""

    left: Excerpt | None
    right: Excerpt | None
    score: float
    status: str
    moved: bool
    relation: str | None  # of the left side to the right; None if only a judge could tell
    facts: Sequence[Fact] = ()
    terms: Sequence[Fact] = ()  # those that only one side states
    is_rewritten: bool = False  # whether it is long and mostly in other words

    def content(self, side: int) -> str:
        """Return the left (0) or the right (1) side without its markers. It may be empty."""
        excerpt = self.right if side else self.left
        return excerpt.content if excerpt else ""

    @property
    def priority(self) -> Priority | None:
        if self.status == "same":
            return None
        if self.relation == "same":
            return Priority.REWORDING
        if self.facts or (self.relation == "contradicts" and not self.is_rewritten):
            return Priority.FACT
        return Priority.TERM if self.terms else Priority.OTHER

    @property
    def is_retyped(self) -> bool:
        """Whether it is the same to the scorer, yet typed otherwise. A capital can matter in law."""
        if self.status != "same" or self.left is None or self.right is None:
            return False
        forms = (self.left.text, self.right.text), (self.left.content, self.right.content)
        return not any(are_typed_alike(*form) for form in forms)

    @property
    def is_renumbered(self) -> bool:
        """Whether only its markers differ, such as a clause number or a bullet."""
        if self.status != "same" or self.left is None or self.right is None:
            return False
        return not self.is_retyped and not are_typed_alike(self.left.text, self.right.text)
