"""Helpers that spell out a language's longer lists."""

from collections.abc import Callable, Mapping

from .en import RULES as ENGLISH
from .rules import groups, words

# English spellings of units that other languages do not use, or that are words of theirs.
_ENGLISH_ONLY = words(
    """pct deg gm kgs kms lbs mi ft yd yds ltr gal tsp tbsp secs mins hr hrs wk wks mo mos yr yrs
    sec " '"""
)
_CUSTOMARY = words("pints quarts cups knots quarterly fortnight acres yards bits decades centuries")


def units(translations: str, *, never: str = "") -> tuple[str, ...]:
    """Return a language's `Rules.units`, line for line as in English, so that senses are shared.

    translations: each is a unit's first English name, an equals sign, and a line of `Rules.units`.
    never: the symbols that are words of the language.
    International symbols are added. After a number, every spelling is read as the first name.
    """
    own = dict(line.split("=") for line in groups(translations))
    barred, lines = {*_ENGLISH_ONLY, *never.split()}, []
    for line in ENGLISH.units:
        names, _, abbreviations = (part.split() for part in line.partition(":"))
        symbols = [*(name for name in names if len(name) == 1), *abbreviations]
        if names[0] in own:
            names, _, abbreviations = (part.split() for part in own.pop(names[0]).partition(":"))
            symbols += [*names, *abbreviations]
        elif names[0] in _CUSTOMARY:
            lines.append("")
            continue
        kept = ([word for word in some if word not in barred] for some in (names, symbols))
        lines.append(": ".join(map(" ".join, kept)))
    assert not own, f"English has no unit called {', '.join(own)}."
    return tuple(lines)


def after_and(conjunction: str, numbers: Mapping[str, float], below: int) -> dict[str, float]:
    """Return the numbers that may go on from a larger one with "and": "treinta y dos"."""
    return {f"{conjunction} {name}": value for name, value in numbers.items() if 0 < value < below}


def solid_numbers(
    small: Mapping[str, float],
    *,
    join: Callable[[str, str], str],
    one: str,
    hundred: str,
    thousand: str,
    thousands: str | None = None,
) -> dict[str, float]:
    """Return the numbers that are written as one word: up to 2,999, and whole thousands.

    small: the numbers below 20, and the tens. join: makes one word of a ten and a unit.
    one: how 1 is spelt inside a word. thousands: the plural of `thousand`, if it has one.
    """
    names = {int(value): name for name, value in reversed(list(small.items()))} | {0: ""}
    for tens in range(20, 100, 10):
        for unit in range(1, 10):
            names[tens + unit] = join(names[tens], one if unit == 1 else names[unit])
    for n in range(100, 1000):
        names[n] = (names[n // 100] if n >= 200 else "") + hundred + names[n % 100]
    for n in [*range(1000, 3000), *range(3000, 1_000_000, 1000)]:
        start = names[n // 1000] + (thousands or thousand) if n >= 2000 else thousand
        names[n] = start + names[n % 1000]
    numbers = {name: n for n, name in names.items() if n > 20 and n not in (100, 1000)}
    with_one = {one + name: n for n, name in names.items() if 100 <= n < 200 or 1000 <= n < 2000}
    return {**small, **numbers, **with_one}
