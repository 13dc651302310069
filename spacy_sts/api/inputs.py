"""Checking what `Index`, `match` and the duplicate functions are given."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language

from ..components.texts import Text, as_column, as_strings
from ..errors import InputError
from ..scorer.model import Model
from ..search.ignoring import compared, compile_patterns
from ..search.readability import language_warning

Ignore = str | Sequence[str] | None


def as_patterns(ignore: Ignore) -> list[str]:
    """Return `ignore` as a list of regular expressions that compile."""
    if ignore is None:
        return []
    is_several = isinstance(ignore, Iterable) and not isinstance(ignore, str)
    listed: list[Any] = list(ignore) if is_several else [ignore]
    if not all(isinstance(pattern, str) for pattern in listed):
        raise TypeError(
            f"ignore is {ignore!r:.40}. Give a regular expression as a string, or a list of them."
        )
    compile_patterns(listed)
    return listed


def compared_strings(
    nlp: Language, texts: Iterable[str | Text], ignore: Ignore = None
) -> list[str]:
    """Return texts as checked strings, without what `ignore` matches."""
    strings = as_strings(texts, nlp.vocab.lang, max_characters=nlp.max_length)
    return compared(strings, compile_patterns(as_patterns(ignore)))


def warn_of_language(model: Model, *collections: Sequence[str]) -> bool:
    """Warn the caller's caller if a collection seems to be in another language, and say if so."""
    message = language_warning(model, collections, 'spacy.blank("{}")')
    if message:
        warnings.warn(message, stacklevel=3)
    return bool(message)


def as_rows(table: Any, what: str) -> list[Any]:
    """Return a column as a list of its values, or a table as a list of its rows."""
    if len(getattr(table, "shape", ())) == 2:
        return (table.to_numpy() if hasattr(table, "to_numpy") else table).tolist()
    return as_column(table, what)


def as_keys(within: Iterable[Any], count: int) -> list[Any]:
    """Check that `within` has a key for each of `count` texts."""
    if isinstance(within, str):
        raise TypeError(f"within is a string. Give a key for each text, as in table[{within!r}].")
    keys = as_rows(within, "keys")
    if len(keys) != count:
        raise InputError(
            f"There are {count:,} texts and {len(keys):,} keys in within. Give one key a text."
        )
    return keys
