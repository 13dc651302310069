"""Reading a value once, however it is spelt. This module finds the reader for each kind.

Each reader looks at the atoms from some position on, and returns words in one spelling:

    two hundred dollars, $200.00    200 dollars
    14 days, two weeks              2 weeks
    9 p.m., 21:00                   21:00
    the 14th of March, Mar. 14      march 14
    type II, v2.1                   type 2, version 2.1
"""

from collections.abc import Callable, Sequence
from functools import cached_property

from ..languages.notation import Notation
from ..languages.rules import Rules
from . import signs
from .atoms import BOUNDARY, DOUBT, PREFIX
from .dates import DateReader, TimeReader
from .negations import NegationReader
from .numbers import NumberReader
from .phrases import Reading
from .quantities import QuantityReader

ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split()


class ValueReader:
    """split: gives the atoms of a spelling."""

    def __init__(
        self, rules: Rules, notation: Notation, split: Callable[[str], Sequence[str]]
    ) -> None:
        self._rules, self._notation = rules, notation
        self._quantities = QuantityReader(rules, notation, NumberReader(rules, notation), split)
        self._dates = DateReader(rules, notation, self._quantities)
        self._times = TimeReader(rules, notation, self._quantities, split)
        self._negations = NegationReader(rules)
        self._ordinal_names = {n: name for name, n in rules.ordinals.items()}
        self._labels = {*rules.labels, *rules.connectives.version}
        self.starters = {*rules.numbers, *notation.magnitudes, *notation.cased, *signs.SIGNS}
        self.starters |= {*self._quantities.starters, *self._dates.starters, *self._labels}
        self.starters |= self._negations.starters

    def starts_value(self, atom: str) -> bool:
        """Whether `read` must be called at this atom. Any other stands for itself."""
        return atom in self.starters or atom.lstrip("-")[:1].isdigit() or signs.is_picture(atom)

    def read(self, atoms: list[str], i: int, text: str) -> tuple[int, int, list[Reading]]:
        """Read the value at atom i. Returns the range of atoms that it takes up, and its words.

        atoms: those of `text`, and then some empty strings, so that a reader may look ahead.
        The range may begin a little before i, as in "a million".
        """
        atom = atoms[i]
        if numeral := self._bare_number(atoms, i):
            return i, i + 1, [Reading(numeral, i, i + 1)]
        if atom in self._negations.starters:
            return i, i + 1, [Reading(word, i, i + 1) for word in self._negations.words(atoms, i)]
        if found := self._value(atoms, i, text):
            return min([r.first for r in found]), max([r.stop for r in found]), found
        word = signs.meaning(atoms, i, text) if atom in signs.SIGNS else self._lone_word(atom)
        return i, i + 1, [Reading(word, i, i + 1)] if word else []

    def _bare_number(self, atoms: list[str], i: int) -> str:
        """Read the usual value, a count before an ordinary word, without asking each reader."""
        atom, after = atoms[i], atoms[i + 1]
        if after == BOUNDARY:
            after = atoms[i + 2]
        if (after and not after.isalpha()) or after in self._continuing:
            return ""
        if atom.isdecimal():
            return atom if atom[0] != "0" and len(atom) <= 20 else ""
        return str(int(self._rules.numbers[atom])) if atom in self._rules.numbers else ""

    @cached_property
    def _continuing(self) -> set[str]:
        """The words that may belong to a value when they follow a number."""
        rules, notation, small = self._rules, self._notation, self._rules.connectives
        words = {*self._quantities.spellings.longest, *self._times.periods.longest, "x"}
        words.update(self._dates.months, notation.magnitudes, notation.short_magnitudes)
        words.update(rules.ordinals, *(name.split() for name in rules.numbers))
        words.update(small.plus, small.point, small.of, small.range_, small.year)
        return words.union(small.oclock, small.hours)

    def _value(self, atoms: list[str], i: int, text: str) -> list[Reading] | None:
        atom = atoms[i]
        if atom in signs.SIGNS:
            return (
                self._quantities.read(atoms, i, text) if atom in self._quantities.starters else None
            )
        if atom in self._labels:
            return self._labelled(atoms, i)
        if signs.is_picture(atom) and (found := signs.rating(atoms, i, self._rules)):
            return found
        return (
            self._dates.read(atoms, i)
            or self._times.read(atoms, i)
            or self._compound_ordinal(atoms, i)
            or self._quantities.read(atoms, i, text)
        )

    def _lone_word(self, atom: str) -> str:
        """Return what an atom means outside a value."""
        if (rank := self._dates.ordinal.fullmatch(atom)) and int(rank[1]) in self._ordinal_names:
            return self._ordinal_names[int(rank[1])]
        return atom.removesuffix(PREFIX).lower() if atom in self.starters else atom

    def _labelled(self, atoms: list[str], i: int) -> list[Reading] | None:
        """Read the number of a version as it is written, and a Roman numeral after "type"."""
        label, number = atoms[i], atoms[i + 1]
        if label in self._rules.connectives.version and number[:1].isdigit():
            label = self._rules.connectives.version[0]
            number = number.removesuffix(DOUBT).replace(",", ".").removesuffix(".0")
            if not number.replace(".", "").isdigit():
                return None
        elif number in ROMAN and number != "x" and not self._is_word(atoms, i + 1):
            number = str(ROMAN.index(number) + 1)
        else:
            return None
        return [Reading(label, i, i + 1), Reading(number, i + 1, i + 2)]

    def _is_word(self, atoms: list[str], i: int) -> bool:
        """Whether a Roman numeral is rather a word, as in "the type I want"."""
        if atoms[i] in self._pronouns:
            return atoms[i - 2] in self._openers
        return atoms[i] in self._notation.small_words

    @cached_property
    def _pronouns(self) -> set[str]:
        return {form for forms in self._rules.pronouns for form in forms.split("/")}

    @cached_property
    def _openers(self) -> set[str]:
        """The words that open a noun phrase."""
        rules = self._rules
        return {*rules.determiner, *rules.fillers, *" ".join(rules.question_words).split()}

    def _compound_ordinal(self, atoms: list[str], i: int) -> list[Reading] | None:
        """Read "twenty-first" as "21st". "Thirty second" is more often a length of time."""
        rules = self._rules
        if atoms[i + 1] not in rules.ordinals or not rules.ordinal_endings:
            return None
        tens, rank = rules.numbers.get(atoms[i], 0), int(rules.ordinals[atoms[i + 1]])
        is_unit = atoms[i + 1] in self._notation.units.spellings
        if tens < 20 or rank >= 10 or (is_unit and tens != 20):
            return None
        ending = rules.ordinal_endings[min(rank, len(rules.ordinal_endings)) - 1]
        return [Reading(f"{int(tens + rank)}{ending}", i, i + 2)]
