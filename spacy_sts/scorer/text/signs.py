"""Reading the signs whose meaning depends on their neighbours: operators, brackets and ratings."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..languages.rules import FRIENDLY_SIGNS, Rules
from .atoms import BOUNDARY, CLOSE, MINUS, OPEN, SUBSCRIPT
from .phrases import Reading

_PUNCTUATION = frozenset(["'", '"', BOUNDARY, MINUS, SUBSCRIPT])
SIGNS = frozenset(["/", "*", ">", "x", "no.", OPEN, CLOSE, *_PUNCTUATION])
_BINDING = frozenset("*/^")  # the operators beside which brackets change a formula
_OPENING = frozenset(["√", "∑", "∫", "∏", SUBSCRIPT])  # and those that stand only before them
_LONGEST_BRACKET = 12
_STARS = "⭐☆"
_PICTURES = re.compile("[$€£●○\u2600-\u27bf⭐\U0001f300-\U0001faff]")


def is_picture(atom: str) -> bool:
    """Whether an atom is a sign that may be repeated to give a rating."""
    return len(atom) == 1 and _PICTURES.match(atom) is not None


def rating(atoms: Sequence[str], i: int, rules: Rules) -> list[Reading] | None:
    """Read a run of one picture as its number and the picture: "⭐⭐⭐" is "3 ⭐"."""
    atom, stop = atoms[i], i + 1
    while atoms[stop] == atom:
        stop += 1
    is_labelled = atoms[i - 1] in rules.labels
    if atom in FRIENDLY_SIGNS and not is_labelled:
        return [Reading(atom, i, stop)]  # "Thanks 🙏🙏" is no rating
    is_counted = atoms[i - 1][-1:].isdigit()
    if stop == i + 1 and (is_counted or atom not in _STARS):
        return None
    return [Reading(str(stop - i), i, stop), Reading(atom, i, stop)]


def meaning(atoms: Sequence[str], i: int, text: str) -> str:
    """Return the word for one of the `SIGNS`, or an empty string if it is punctuation."""
    sign = atoms[i]
    if sign in _PUNCTUATION:
        return ""
    if sign in (OPEN, CLOSE):
        return sign if _groups_a_formula(atoms, i) else ""
    before, after = atoms[i - 1], atoms[i + 1]
    if sign == "no.":
        return "number" if after[:1].isdigit() else "no"
    if sign == "x":
        return "*" if before[-1:].isdigit() and after[:1].isdigit() else "x"
    if sign == "/":
        if before == CLOSE or after == OPEN:
            return sign if _groups_a_formula(atoms, i - 1 if before == CLOSE else i + 1) else ""
        return sign if _is_operand(before) and _is_operand(after) else ""
    return "" if _starts_a_line(sign, text) and not after[:1].isdigit() else sign


def _is_operand(atom: str) -> bool:
    return len(atom) == 1 or atom[-1:].isdigit()


@lru_cache(maxsize=4)
def _starts_a_line(sign: str, text: str) -> bool:
    """At the start of a line, * is a bullet and > quotes a mail."""
    return re.search(rf"(?m)^[ \t]*\{sign}[ >]*[^\W\d]", text) is not None


def _groups_a_formula(atoms: Sequence[str], i: int) -> bool:
    """Whether the bracket at i is one of a pair like that of "(a+b)/c"."""
    step, other = (1, CLOSE) if atoms[i] == OPEN else (-1, OPEN)
    depth, k = 1, i
    while depth:
        k += step
        if not atoms[k] or abs(k - i) > _LONGEST_BRACKET:
            return False
        depth += (atoms[k] == atoms[i]) - (atoms[k] == other)
    first, last = min(i, k), max(i, k)
    if atoms[first - 1] not in _BINDING | _OPENING and atoms[last + 1] not in _BINDING:
        return False
    inside = atoms[first + 1 : last]
    return "+" in inside or all(map(_is_operand, inside))
