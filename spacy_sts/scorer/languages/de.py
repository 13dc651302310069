"""German."""

from .rules import Rules, groups, numbered, words

RULES = Rules(
    decimal_mark=",",
    thousands_mark=".",
    numbers=numbered(
        """null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
        fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig
        achtzig neunzig""",
        [*range(20), *range(20, 100, 10)],
    ),
    magnitudes=numbered(
        "hundert tausend million/millionen milliarde/milliarden", [1e2, 1e3, 1e6, 1e9]
    ),
    negation=words("nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne"),
    determiner=words("der die das den dem des ein eine einen einem einer eines"),
    conjunction=words("und oder mit sowie zwischen als wie"),
    passive=words("wird werden wurde wurden worden"),
    agent=words("von vom"),
    symmetric=words("und oder mit sowie neben"),
    openings=groups("Hallo,|Guten Tag,|Sehr geehrte Damen und Herren,|Bitte,|Also,"),
    closings=groups("Danke.|Vielen Dank!|Mit freundlichen Grüßen|Viele Grüße"),
)
