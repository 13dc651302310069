"""What the readers of values share: their result, and spellings of several atoms."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Reading(NamedTuple):
    """A word, and the atoms that it stands for."""

    word: str
    first: int
    stop: int


class Phrases(Generic[T]):
    """meanings: pairs of a spelling and its meaning. The first meaning of a spelling is kept.

    split: gives the atoms of a spelling.
    """

    def __init__(
        self, meanings: Iterable[tuple[str, T]], split: Callable[[str], Sequence[str]]
    ) -> None:
        self._meanings: dict[tuple[str, ...], T] = {}
        self.longest: dict[str, int] = {}  # for each first atom, the most atoms in a spelling
        for spelling, meaning in meanings:
            if atoms := tuple(split(spelling)):
                self._meanings.setdefault(atoms, meaning)
                self.longest[atoms[0]] = max(len(atoms), self.longest.get(atoms[0], 0))

    def at(self, atoms: Sequence[str], i: int) -> tuple[T, int] | None:
        """Return the meaning of the longest spelling at atom i, and the position after it."""
        for stop in range(i + self.longest.get(atoms[i], 0), i, -1):
            if (spelling := tuple(atoms[i:stop])) in self._meanings:
                return self._meanings[spelling], stop
        return None
