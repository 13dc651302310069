"""Values as Babel formats them: two spellings of one are the same words, and two values are not."""

import datetime
from decimal import Decimal
from itertools import combinations

import pytest
from babel import dates, numbers, units

from spacy_sts.scorer.classes import WordClasses
from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.languages.notation import notation_of
from spacy_sts.scorer.text.lexicon import Lexicon
from spacy_sts.scorer.words import DATE, NUMBER, TIME, UNIT

LOCALES = {
    "en": "en en_GB en_IN en_CA",
    "de": "de de_AT de_CH",
    "es": "es es_AR",
    "fr": "fr fr_CA",
    "it": "it it_CH",
    "nl": "nl nl_BE",
    "pl": "pl",
    "pt": "pt pt_PT",
    "ru": "ru",
}
UNITS = """length-meter length-kilometer length-inch length-foot mass-gram mass-kilogram mass-ounce
mass-milligram volume-liter volume-milliliter area-square-meter duration-second duration-minute
duration-hour duration-week digital-kilobyte digital-kilobit digital-megabyte digital-megabit
power-milliwatt power-megawatt energy-kilowatt-hour frequency-megahertz temperature-celsius
temperature-fahrenheit speed-kilometer-per-hour concentr-percent""".split()
CONVERSIONS = [
    [(1500, "mass-gram"), ("1.5", "mass-kilogram")],
    [(500, "mass-microgram"), ("0.5", "mass-milligram")],
    [(14, "duration-day"), (2, "duration-week"), (336, "duration-hour")],
    [(90, "duration-minute"), ("1.5", "duration-hour")],
    [(24, "duration-month"), (2, "duration-year")],
    [(30, "duration-day")],
    [(1, "duration-month")],
    [(10, "length-inch"), ("25.4", "length-centimeter")],
    [(330, "volume-milliliter"), (33, "volume-centiliter"), ("0.33", "volume-liter")],
    [(2, "area-hectare"), (20000, "area-square-meter")],
    [(2, "power-megawatt"), (2000, "power-kilowatt")],
]


def decimals(locales):
    for text in "0.5 5 -5 12.5 125 1250 -1250.75 12500 200000 1234567.89".split():
        spellings = [numbers.format_decimal(Decimal(text), locale=own) for own in locales]
        yield [text, *spellings, numbers.format_scientific(Decimal(text), locale=locales[0])]


def compact(locales):
    for value in (3000, 25000, 1_000_000, 2_500_000, 3_000_000_000, 25_000_000_000):
        yield [str(value)] + [
            numbers.format_compact_decimal(
                value, format_type=kind, locale=locales[0], fraction_digits=1
            )
            for kind in ("short", "long")
        ]


def money(locales):
    for code in "USD EUR GBP AUD CAD CHF BRL PLN RUB INR JPY CNY".split():
        for value in (1, 50, -50, 1250, -1250):
            kinds = ("standard", "accounting", "name")
            yield [
                numbers.format_currency(value, code, locale=locales[0], format_type=k)
                for k in kinds
            ] + [
                f"{value} {code}",
                # A region writes its own dollar as a bare "$".
                *(
                    numbers.format_currency(value, code, locale=own)
                    for own in locales
                    if code == "EUR"
                ),
            ]


def measures(locales):
    for unit in UNITS:
        for value in (1, 2, 5, Decimal("7.3")):
            yield [
                units.format_unit(value, unit, size, locale=locales[0])
                for size in ("long", "short")
            ]


def converted(locales):
    for equal in CONVERSIONS:
        yield [units.format_unit(Decimal(value), unit, locale=locales[0]) for value, unit in equal]


def days(locales):
    for year, month in [(2025, month) for month in range(1, 13)] + [(1998, 3)]:
        for day in (
            (14, 25) if locales[0] == "en" else (3, 14)
        ):  # 3/4/25 has no one order in English
            date = datetime.date(year, month, day)
            lengths = ("short", "medium", "long")
            yield [str(date)] + [
                dates.format_date(date, size, own) for size in lengths for own in locales
            ]


def times(locales):
    for hour, minute in [(0, 30), (9, 5), (9, 30), (12, 30), (14, 0), (21, 30)]:
        time = datetime.time(hour, minute)
        spellings = [dates.format_time(time, "short", locale=own) for own in locales]
        yield [str(time), *spellings, dates.format_time(time, "medium", locale=locales[0])]


@pytest.mark.parametrize("kind", [decimals, compact, money, measures, converted, days, times])
@pytest.mark.parametrize("lang", LOCALES)
def test_one_value_is_together_and_two_are_apart(lang, kind):
    lexicon, classes = Lexicon(rules_for(lang)), WordClasses(rules_for(lang), {})
    values = [
        {tuple(lexicon.words(f"Xyz: {text}.")): text for text in spellings}
        for spellings in kind(LOCALES[lang].split())
    ]
    assert [readings for readings in values if len(readings) > 1] == []
    for (one,), (other,) in combinations(values, 2):
        assert one != other
        flags = [classes.of(word).flags for word in set(one) ^ set(other)]
        assert any(own & (NUMBER | UNIT | DATE | TIME) for own in flags), (one, other)


@pytest.mark.parametrize("lang", [*LOCALES, "sv", "fi", "zh", "xx"])
def test_each_unit_is_read_as_a_word_of_its_own(lang):
    words = [unit.word for unit in notation_of(rules_for(lang)).units.by_key.values()]
    assert [word for word in words if words.count(word) > 1 or " " in word] == []


def test_a_language_with_no_rules_has_the_spellings_of_cldr():
    finnish = Lexicon(rules_for("fi"))
    assert finnish.words("14. maaliskuuta 2025, 1 500,5 g") == finnish.words("14.3.2025, 1,5005 kg")
