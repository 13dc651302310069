"""What is known about the words in names of firms, people and places."""

import re
from collections.abc import Mapping
from functools import cache

import cleanco
from nicknames import NickNamer


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(",")]


# Each group has the ways to write one word. A record has at most one word of each of these lists, so
# two different ones speak against a match.
_LEGAL_FORMS = _groups("ltd limited, inc incorporated, corp corporation, llc, llp, plc, gmbh, ag")
_STREETS = _groups(
    """st street str, rd road, ave avenue av, blvd boulevard, ln lane, dr drive, ct court, pl place,
    sq square, ter terrace terr, cres crescent, cl close, cir circle, hwy highway, pkwy parkway,
    gdns gardens, trl trail, aly alley, plz plaza, expy expressway, fwy freeway, way"""
)
_DIRECTIONS = _groups(
    "n north, s south, e east, w west, ne northeast, nw northwest, se southeast, sw southwest"
)
_GENERATIONS = _groups("jr junior jnr, sr senior snr")
_TITLES = _groups("mr mister, mrs ms miss")
_COLOURS = _groups(
    """black blk, white wht, silver slv, gray grey, red, blue, green, pink, purple, yellow, orange,
    brown, gold"""
)
# These exclude nothing.
_OTHERS = _groups(
    """co company, bros brothers, intl international, assn association, dept department,
    mfg manufacturing, pty proprietary, pvt private, univ university, ctr center centre, st saint,
    mt mount, ft fort featuring feat, dr doctor, prof professor, apt apartment flat unit,
    ste suite, fl floor, bldg building, vol volume, pt part, ed edition, vs versus,
    steven stephen, katherine catherine kathryn, jeffrey geoffrey, sean shawn shaun, alan allan,
    mohammed mohamed mohammad muhammad, sara sarah, eric erik, brian bryan, carl karl, mark marc"""
)
_NUMBERS = _groups(
    """1 one first, 2 two second ii, 3 three third iii, 4 four fourth iv, 5 five fifth,
    6 six sixth vi, 7 seven seventh vii, 8 eight eighth viii, 9 nine ninth ix, 10 ten tenth,
    11 eleven eleventh xi, 12 twelve twelfth xii"""
)
_EXCLUSIVE = (_LEGAL_FORMS, _STREETS, _DIRECTIONS, _GENERATIONS, _TITLES, _COLOURS)

SHORT_FORMS = {
    word: group[0]
    for groups in (*_EXCLUSIVE, _OTHERS, _NUMBERS)
    for group in groups
    for word in group
}
# For each short form, one bit that stands for its list.
EXCLUSIVE_LISTS = {group[0]: 1 << i for i, groups in enumerate(_EXCLUSIVE) for group in groups}
EXCLUSIVE_LISTS |= dict.fromkeys(("iii", "iv"), EXCLUSIVE_LISTS["jr"])
LEGAL_FORM_LIST, STREET_LIST, COLOUR_LIST = (EXCLUSIVE_LISTS[word] for word in ("ltd", "st", "red"))

_NAME = r"(?:[^\W\d]|[-.'’])+"
_PARTICLES = "al|bin|da|de|del|della|den|der|di|dos|du|el|la|le|mac|st\\.?|ten|ter|van|von"
_SURNAME_FIRST = re.compile(
    rf"\s*(?P<last>(?:(?:{_PARTICLES}) )*{_NAME}), *(?P<first>{_NAME}(?: {_NAME}){{0,2}}?)"
    r"(?P<suffix>,? (?:jn?r|sn?r|junior|senior|ii|iii|iv)\.?)?\s*",
    re.IGNORECASE,
)


@cache
def optional_words() -> frozenset[str]:
    """Return the words that a name is often written without: legal forms and personal titles."""
    legal_forms = {words[0] for count, words in cleanco.prepare_default_terms() if count == 1}
    return frozenset({*legal_forms, "pty", "pvt", "mr", "mrs", "dr", "prof", "sir", "esq", "phd"})


@cache
def formal_names() -> Mapping[str, set[str]]:
    """Return what each nickname may stand for: "bob" for "robert", and also "x" for "10"."""
    return NickNamer().canonical_lookup | {"i": {"1"}, "v": {"5"}, "x": {"10"}}


def in_spoken_order(cell: str) -> str:
    """Turn "Hartley, Robert" into "Robert Hartley". Any other cell, such as "Acme, Inc.", stays."""
    found = "," in cell and _SURNAME_FIRST.fullmatch(cell)
    if not found:
        return cell
    first = found["first"].replace(".", "").casefold()
    is_generation = any(first in group for group in _GENERATIONS)
    if is_generation or (len(first) > 2 and first in optional_words()):
        return cell
    return f"{found['first']} {found['last']} {found['suffix'] or ''}"
