"""What the default scorer knows about each language, in one small file for each."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from .cldr import has_locale
from .rules import Rules


@cache
def rules_for(lang: str) -> Rules:
    """Return the rules of a language. One with no file here has only what CLDR says of it."""
    name = f"{__name__}.{lang}"
    if lang.isalpha() and len(lang) <= 3 and find_spec(name):
        return import_module(name).RULES
    return Rules(locales=(lang,)) if has_locale(lang) else Rules()
