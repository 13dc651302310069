"""Terms: the conditions, duties, amounts and dates that a text states."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from ..scorer import words as flag
from ..scorer.languages import rules_for
from ..scorer.model import Model
from ..scorer.text.chunks import Atom
from .facts import Fact, one_sided
from .wording import Stretch, WordDiff

_VALUE = flag.NUMBER | flag.QUANTITY | flag.TIME | flag.DATE | flag.UNIT
# A number after one of these words names a place or an edition.
_NAMES_A_PLACE = re.compile(
    r"(?:§|\b(?:(?:sub)?se[ckz]\w+|art\w*|cl[aá]usu?[el]\w*|para\w*|p[aá]g\w+|c[h]?ap\w+|vers\w+|"
    r"anne?x\w*|schedule|exhibit|fig\w*|table|note|abs\w*|ziffer|kapitel|стать\w+|пункт\w*))"
    r"\.?(?:[\s\d.,]|\b(?:and|or|to|through)\b)*$",
    re.IGNORECASE,
)
_YEAR = re.compile(r"(?:19|20)\d\d")


class Term(NamedTuple):
    kind: str
    place: Stretch
    reading: tuple[str, ...]  # equal for two terms that say the same


class _Word(NamedTuple):
    atom: Atom
    flags: int
    sense: int


def stated_terms(model: Model, text: str) -> list[Term]:
    """Return the terms of a text, in order."""
    table, conditions = model.stored.table, rules_for(model.lang).conditions
    atoms = table.lexicon.placed_words(text)
    words = [_Word(atom, *table.classes.of(atom.text)[:2]) for atom in atoms]
    terms = [*_values(text, words), *_duties(words)]
    terms += [Term("condition", (a.start, a.end), ()) for a in atoms if a.text in conditions]
    return sorted(terms, key=lambda term: term.place)


def _values(text: str, words: list[_Word]) -> Iterator[Term]:
    def is_value(word: _Word) -> bool:
        is_verb = word.flags & flag.MODAL and text[word.atom.start].islower()  # "may"
        return bool(word.flags & _VALUE) and not is_verb

    for run in (list(run) for holds, run in groupby(words, is_value) if holds):
        start, end = min(w.atom.start for w in run), max(w.atom.end for w in run)
        if kind := _value_kind(run, text[max(0, start - 40) : start], text[start : end + 1]):
            yield Term(kind, (start, end), tuple(word.atom.text for word in run))


def _value_kind(run: list[_Word], before: str, written: str) -> str | None:
    """Tell a date from an amount, and both from "third party", "section 4" and "(1)"."""

    def has(flags: int) -> bool:
        return any(word.flags & flags for word in run)

    has_number = has(flag.NUMBER | flag.QUANTITY)
    if has(flag.TIME) or (has(flag.DATE) and (has_number or not has(flag.MODAL))):
        return "date"
    if has(flag.UNIT):
        return "amount" if has_number else None
    is_item = written.endswith(")") and len(written) <= 3
    is_pronoun = len(run) == 1 and run[0].atom.text == "1" and written[0].isalpha()  # "one of"
    if not has(flag.NUMBER) or is_item or is_pronoun or _NAMES_A_PLACE.search(before):
        return None
    return "date" if _YEAR.match(written) else "number"


def _duties(words: list[_Word]) -> Iterator[Term]:
    """Yield each "must" and "may not"."""
    for word, following in zip(words, [*words[1:], None]):
        if word.flags & flag.MODAL:
            start = word.atom.start
            if following and following.flags & flag.NEGATION:
                if word.sense in (flag.DUTY, flag.PERMISSION):
                    yield Term("duty", (start, following.atom.end), ("not",))
            elif word.sense == flag.DUTY:
                yield Term("duty", (start, word.atom.end), ())


def unshared_terms(wording: WordDiff, left: list[Term], right: list[Term]) -> list[Fact]:
    """Return the terms that one text has more often than the other, where their words differ."""
    found = []
    for side, (own, other) in enumerate(((left, right), (right, left))):
        surplus = Counter((term.kind, term.reading) for term in own)
        surplus.subtract((term.kind, term.reading) for term in other)
        for kind, (start, end), reading in own:
            differs = any(wording.difference_at(side, at) is not None for at in range(start, end))
            if differs and surplus[kind, reading] > 0:
                surplus[kind, reading] -= 1
                found.append(one_sided(kind, side, (start, end), wording))
    return found
