"""The error for mistakes that a user can mend, and imports of optional packages."""

from importlib import import_module
from types import ModuleType


class InputError(ValueError):
    """Bad input or a missing ingredient. The message names the cause and the remedy.

    The command prints these without a traceback.
    """


class MissingExtra(ImportError):
    """An optional package is not installed. The message gives the install line."""


def import_extra(module: str, extra: str) -> ModuleType:
    """Import a module that only one of the package's extras installs."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f"This needs {error.name or module}, which is not installed. Install it with: "
            f'pip install "spacy-sts[{extra}]" (in a clone: pip install ".[{extra}]")'
        ) from error
