"""The command line as the system hands it over: bytes that are no text, and leftover quotes."""

import functools
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from ..errors import InputError

# Options that take either a name or a path, so that their type does not tell.
_NAME_OR_PATH = ("pipeline", "lm", "teacher")


def check_encoding(arguments: Sequence[str]) -> None:
    """Refuse an argument with bytes that Python could not decode, and kept as lone surrogates."""
    for argument in arguments:
        try:
            argument.encode()
        except UnicodeEncodeError:
            if os.path.lexists(argument):  # an old archive may hold files with such names
                continue
            shown = os.fsencode(argument).decode(errors="backslashreplace")
            raise InputError(
                f"The argument '{shown[:60]}' is not valid {sys.getfilesystemencoding()} text. Set "
                "the terminal or script to UTF-8, or put the texts in a file and pass --encoding."
            ) from None


def with_unquoted_paths(command: Callable[..., Any]) -> Callable[..., Any]:
    """Let a command take a path that is still in double quotes.

    project.yml must quote a path that may hold spaces, and on Windows weasel passes the quotes on.
    """

    @functools.wraps(command)
    def wrapper(**options: Any) -> Any:
        return command(**{name: _unquoted(name, value) for name, value in options.items()})

    return wrapper


def _unquoted(option: str, value: Any) -> Any:
    if isinstance(value, list):  # an option that can repeat
        return [_unquoted(option, one) for one in value]
    if isinstance(value, Path) or (isinstance(value, str) and option in _NAME_OR_PATH):
        text = str(value)
        if len(text) > 2 and text[0] == text[-1] == '"' and not os.path.lexists(text):
            return type(value)(text[1:-1])
    return value
