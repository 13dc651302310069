"""Compared passages as plain data, for a page or a table."""

from collections.abc import Sequence
from typing import NamedTuple

from .facts import Fact
from .wording import are_typed_alike


class Excerpt(NamedTuple):
    """One side of a passage."""

    text: str
    content: str  # the text with spaces in place of markers, such as a clause number
    sentences: range  # which of its document's sentences these are, from 0
    start: int  # among the characters of its document
    first: int  # the numbers of its first and last line, or paragraph, from 1
    last: int
    opens_paragraph: bool


class Change(NamedTuple):
    """A passage, with its changed facts."""

    left: Excerpt | None
    right: Excerpt | None
    score: float
    status: str
    moved: bool
    facts: Sequence[Fact] = ()

    @property
    def is_retyped(self) -> bool:
        """Whether it is the same to the scorer, yet typed otherwise. A comma can matter in law."""
        if self.status != "same" or self.left is None or self.right is None:
            return False
        return not are_typed_alike(self.left.content, self.right.content)

    @property
    def is_renumbered(self) -> bool:
        """Whether only its markers differ, such as a clause number or a bullet."""
        if self.status != "same" or self.left is None or self.right is None:
            return False
        return not self.is_retyped and not are_typed_alike(self.left.text, self.right.text)
