"""How a language writes numbers, dates, times, units and currencies, by Unicode's CLDR."""

import re
from collections.abc import Iterator, Mapping, Sequence

from babel import Locale, localedata

# The plural form that follows "5" comes first. In Polish and Russian, "other" is for fractions.
_PLURALS = ("many", "other", "few", "two", "one")
_LETTERS = re.compile(r"[^\W\d_]+")


def has_locale(name: str) -> bool:
    """Whether CLDR describes a language or one of its regions."""
    return name.isalpha() and localedata.exists(name)


def _forms(by_plural: Mapping[str, str]) -> list[str]:
    """Return a name's plural forms, without the place of the number."""
    patterns = [by_plural[plural] for plural in _PLURALS if plural in by_plural]
    return [pattern.replace("{0}", "").strip() for pattern in patterns]


class Cldr:
    """names: Babel's names of a language's locales. The first gives the usual spellings."""

    def __init__(self, names: Sequence[str]) -> None:
        self._locales = [Locale(*name.split("_")) for name in names]
        # Babel formats units one by one, and has no method that lists their names.
        self._data = [localedata.get_locale_data(name) for name in names]
        marks = [locale.number_symbols["latn"] for locale in self._locales]
        self.decimal_mark: str = marks[0]["decimal"]
        self.group_marks: list[str] = [own["group"] for own in marks]
        pattern = self._locales[0].date_formats["short"].pattern
        self.day_first = pattern.startswith("d")
        self.dates_have_points = "." in pattern

    def months(self, width: str) -> Iterator[tuple[str, int]]:
        """Yield the "wide" or "abbreviated" names of the months, each with its number."""
        for locale in self._locales:
            for context in ("stand-alone", "format"):
                names = locale.months[context][width]
                yield from ((name.rstrip("."), number) for number, name in names.items())

    def weekdays(self) -> Iterator[tuple[str, int]]:
        """Yield the names of the days of the week, from 0 for Monday."""
        for number, name in self._locales[0].days["format"]["wide"].items():
            yield name.partition("-")[0], number  # "segunda-feira" is "segunda" for short

    def day_periods(self) -> Iterator[tuple[str, str]]:
        """Yield what may follow a time, with its period: "am", "pm", "morning", "night" and so on."""
        for locale in self._locales:
            for width in ("abbreviated", "wide"):
                names = locale.day_periods["format"][width]
                yield from ((name, period.rstrip("12")) for period, name in names.items())

    def magnitudes(self, length: str) -> Iterator[tuple[str, int]]:
        """Yield the "long" or "short" words of compact numbers, such as "million" or "Mio."."""
        for locale in self._locales:
            for patterns in locale.compact_decimal_formats[length].values():
                for least, pattern in patterns.items():
                    zeros, words = pattern.pattern.count("0"), _LETTERS.findall(pattern.pattern)
                    # A region's single letters, such as India's L for lakh, are units elsewhere.
                    if (
                        zeros
                        and len(words) == 1
                        and (len(words[0]) > 1 or locale is self._locales[0])
                    ):
                        yield words[0], int(least) // 10 ** (zeros - 1)

    def unit(self, name: str, length: str) -> list[str]:
        """Return the "long" or "short" spellings of a unit, such as "mass-gram"."""
        patterns = (data["unit_patterns"].get(name, {}).get(length, {}) for data in self._data)
        return [form for own in patterns for form in _forms(own)]

    def singular(self, name: str) -> str:
        """Return the name of a unit as it follows "1", or an empty string."""
        pattern = self._data[0]["unit_patterns"].get(name, {}).get("long", {}).get("one", "")
        return pattern.replace("{0}", "").strip()

    def currency_names(self, code: str) -> list[str]:
        """Return a currency's names, such as "US dollars"."""
        plurals = (data["currency_names_plural"].get(code, {}) for data in self._data)
        name = self._locales[0].currencies.get(code)
        return [form for own in plurals for form in _forms(own)] + ([name] if name else [])

    def currency_symbols(self, code: str) -> list[str]:
        """Return a currency's symbols. A bare "$" is left out, as each region has its own."""
        symbols = (locale.currency_symbols.get(code) for locale in self._locales)
        return [symbol for symbol in symbols if symbol and symbol not in ("$", "¥")]
