"""The units and currencies that are read in every language, with their exact sizes."""

from decimal import Decimal
from typing import NamedTuple


class Measure(NamedTuple):
    """key: its name in `Rules.units`. With its category, that is CLDR's name for it, if it has one.

    symbols: international ones that CLDR lacks. Those that differ only in case are told apart.
    dimension, size: measures of one dimension are converted. Both are empty for any other.
    """

    category: str
    key: str
    symbols: tuple[str, ...]
    dimension: str = ""
    size: Decimal = Decimal(0)


def _measures(category: str, lines: str) -> list[Measure]:
    """Read lines of a key and its symbols."""
    split = (line.split() for line in lines.replace("\n", "|").split("|"))
    return [Measure(category, key, tuple(symbols)) for key, *symbols in split]


def _ladder(category: str, lines: str, dimension: str = "") -> list[Measure]:
    """Read lines of a key, its size and its symbols."""
    return [
        Measure(category, key, rest[1:], dimension or category, Decimal(rest[0]))
        for _, key, rest, *_ in _measures(category, lines)
    ]


_PREFIXES = {"micro": "1e-6", "milli": "1e-3", "": "1", "kilo": "1e3", "mega": "1e6", "giga": "1e9"}
PREFIXES = tuple(_PREFIXES)
PREFIX_SYMBOLS = ("μ", "m", "", "k", "M", "G")
# The units that take each of these prefixes. In them, a capital M makes a factor of a billion.
PREFIXED = [
    *_measures("power", "watt W"),
    *_measures("electric", "volt V|ampere A|ohm Ω|ampere-hour Ah"),
    *_measures("frequency", "hertz Hz"),
    *_measures("pressure", "pascal Pa"),
    *_measures("energy", "joule J|watt-hour Wh|sievert Sv|becquerel Bq|electronvolt eV"),
    *_measures("concentr", "international-unit IU"),
]
# What these mean when they are typed in one case. Any other such symbol stays as it is typed.
_USUAL = {"megahertz": "mhz", "megapascal": "mpa", "megawatt-hour": "mwh", "milliampere": "ma"}
_USUAL |= {"milliampere-hour": "mah"}

MEASURES = [
    *_ladder(
        "length",
        """meter 1 m|nanometer 1e-9 nm|micrometer 1e-6 μm um|millimeter 1e-3 mm|centimeter 1e-2 cm
        decimeter 0.1|kilometer 1e3 km|inch 0.0254|foot 0.3048 ft|yard 0.9144|mile 1609.344""",
    ),
    *_ladder(
        "mass",
        """gram 1 g|nanogram 1e-9 ng|microgram 1e-6 μg mcg ug|milligram 1e-3 mg|kilogram 1e3 kg
        tonne 1e6|ounce 28.349523125 oz|pound 453.59237 lbs lb""",
    ),
    *_ladder(
        "volume",
        """liter 1 l|microliter 1e-6 μl|milliliter 1e-3 ml cc|centiliter 1e-2 cl|deciliter 0.1 dl
        hectoliter 100|cubic-centimeter 1e-3 cm3|cubic-meter 1e3 m3""",
    ),
    *_ladder(
        "area",
        """square-meter 1 m2|square-centimeter 1e-4 cm2|hectare 1e4|square-kilometer 1e6 km2
        square-foot 0.09290304 ft²|acre 4046.8564224""",
    ),
    *_ladder(
        "duration",
        """second 1 s|nanosecond 1e-9 ns|microsecond 1e-6 μs|millisecond 1e-3 ms|minute 60 min
        hour 3600 h|day 86400|week 604800|fortnight 1209600""",
    ),
    # A month has no fixed number of days.
    *_ladder("duration", "month 1|year 12", dimension="calendar"),
    *(
        Measure(
            category, prefix + key, tuple(_USUAL.get(prefix + key, "").split()), key, Decimal(size)
        )
        for category, key, *_ in PREFIXED
        for prefix, size in _PREFIXES.items()
    ),
    # The rest are not converted. A gallon differs by country, and a kilobyte may be 1,024 bytes.
    *_measures("duration", "business-day|decade|century"),
    *_measures("area", "square-mile"),
    *_measures("mass", "imperial-ton"),
    *_measures("graphics", "pixel px|typographic-point pt|dot-per-inch dpi"),
    *_measures("volume", "gallon|quart|pint|cup|fluid-ounce|tablespoon|teaspoon"),
    *_measures(
        "digital",
        """byte|kilobyte kB KB|megabyte MB mb|gigabyte GB gb|terabyte TB tb|bit|kilobit kb Kb kbit
        megabit Mb Mbit|gigabit Gb Gbit|terabit Tb Tbit|kibibyte KiB|mebibyte MiB|gibibyte GiB""",
    ),
    *_measures("concentr", "percent %|permille ‰|millimole mmol|millimolar mM"),
    *_measures("concentr", "micromolar μM uM|nanomolar nM"),
    *_measures("angle", "degree °"),
    *_measures("temperature", "celsius °C|fahrenheit °F|kelvin"),
    *_measures("energy", "calorie|kilocalorie kcal"),
    *_measures("pressure", "bar|millibar|hectopascal|pound-force-per-square-inch psi"),
    *_measures("torque", "newton-meter Nm"),
    *_measures("speed", "knot|revolution-per-minute rpm|kilometer-per-hour kph kmh"),
    *_measures("speed", "mile-per-hour mph|kilobit-per-second kbps Kbps"),
    *_measures("speed", "megabit-per-second Mbps mbps|gigabit-per-second Gbps gbps"),
    *_measures("speed", "kilobyte-per-second kBps KBps|megabyte-per-second MBps"),
    *_measures("currency", "cent ¢"),
]
# A value is never converted to one of these, as others are more usual.
UNUSUAL = frozenset(
    "decimeter yard centiliter deciliter hectoliter cubic-centimeter fortnight".split()
)
# Nor is a value converted to less than this much of a unit: a lens has 50 mm, and not 5 cm.
LEAST = {"centimeter": 10}

CURRENCIES = _measures(
    "currency",
    """USD $ US$|EUR €|GBP £|JPY ¥ JP¥|CNY CN¥ RMB|INR ₹ Rs.|RUB ₽|PLN zł|BRL R$|CHF|CAD CA$ C$
    AUD A$ AU$|NZD NZ$|HKD HK$|SGD S$|MXN MX$|TWD NT$|KRW ₩|UAH ₴|TRY ₺|ILS ₪|VND ₫|THB ฿|NGN ₦
    SEK|NOK|DKK|CZK Kč|HUF|RON|ZAR|AED|SAR|ARS|CLP|COP|IDR|MYR|KZT ₸|BYN""",
)
# In any other letter case, these are words or other abbreviations.
WORDLIKE = frozenset("TRY COP RUB RON SAR Pa GPa GA kA GAh".split())
