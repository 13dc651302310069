"""The closed word classes that the default scorer knows about, by language.

`spaces.lexicon` describes the keys. Another language works without any, but then negation and
swapped roles go unnoticed. `openings` and `closings` are courtesies, which a table learns to ignore.
"""

from collections.abc import Iterable
from typing import Any

from ...scorer.wordpiece import fold


def _numbers(up_to_twenty: str, tens: str) -> dict[str, str]:
    values = [*range(21), *range(30, 100, 10)]
    words = f"{up_to_twenty} {tens}".split()
    return {word: str(value) for word, value in zip(words, values, strict=True)}


ENGLISH: dict[str, Any] = {
    "tokens": {"ca": "can", "Ca": "can", "wo": "will", "Wo": "will", "CANNOT": "can not"},
    "contractions": {
        "can't": "can not",
        "won't": "will not",
        "n't": " not",
        "'m": " am",
        "'re": " are",
        "'ve": " have",
        "'ll": " will",
        "'d": " would",
    },
    "aliases": {
        **_numbers(
            "zero one two three four five six seven eight nine ten eleven twelve thirteen "
            "fourteen fifteen sixteen seventeen eighteen nineteen twenty",
            "thirty forty fifty sixty seventy eighty ninety",
        ),
        **{"nt": "not", "&": "and", "%": "percent", "a.m.": "am", "p.m.": "pm"},
    },
    "negation": "not no never none nobody nothing nowhere neither nor without unable".split(),
    "determiner": "a an the this these those my your his her its our their some".split(),
    "conjunction": "and or nor with vs versus between than like".split(),
    "passive": "is are was were be been being get gets got".split(),
    "agent": ["by"],
    "openings": [
        *("Hi,", "Hello,", "Hey,", "Hi there,", "Hello everyone,", "Hey guys,", "Dear team,"),
        *("Good morning,", "Dear Sir or Madam,", "Please,", "Sorry,", "Well,", "Um,", "OK so"),
        *("Basically,", "Actually,", "Just wondering,", "I was wondering,", "Excuse me,"),
        *("Could you tell me", "Can anyone please tell me", "Hello, I would like to know"),
    ],
    "closings": [
        *("Thanks.", "Thank you!", "Thanks in advance!", "Many thanks.", "Cheers.", "Thx", "lol"),
        *("Kind regards", "Best regards", "Sincerely", "Please.", "Please help!", "Please advise."),
    ],
}

GERMAN: dict[str, Any] = {
    "thousands": ".",
    "aliases": _numbers(
        "null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf dreizehn vierzehn "
        "funfzehn sechzehn siebzehn achtzehn neunzehn zwanzig",
        "dreißig vierzig funfzig sechzig siebzig achtzig neunzig",
    ),
    "negation": "nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne".split(),
    "determiner": "der die das den dem des ein eine einen einem einer eines".split(),
    "conjunction": "und oder mit sowie zwischen als wie".split(),
    "passive": "wird werden wurde wurden worden".split(),
    "agent": ["von", "vom"],
    "openings": ["Hallo,", "Guten Tag,", "Sehr geehrte Damen und Herren,", "Bitte,", "Also,"],
    "closings": ["Danke.", "Vielen Dank!", "Mit freundlichen Grüßen", "Viele Grüße"],
}


def lexicon_settings(lang: str, stop_words: Iterable[str]) -> dict[str, Any]:
    known = {"en": ENGLISH, "de": GERMAN}.get(lang, {})
    return {**known, "function": sorted({fold(word) for word in stop_words})}
