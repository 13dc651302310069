"""What the default scorer knows about each language, in one small file for each."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from .rules import Rules


@cache
def rules_for(lang: str) -> Rules:
    """Return the rules of a language. One with no file here gets those that hold everywhere."""
    name = f"{__name__}.{lang}"
    return import_module(name).RULES if lang.isalpha() and find_spec(name) else Rules()
