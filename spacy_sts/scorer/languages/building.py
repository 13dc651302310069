"""Helpers that spell out a language's longer lists."""

from collections.abc import Callable, Mapping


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
