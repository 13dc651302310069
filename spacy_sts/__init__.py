"""Semantic textual similarity for spaCy.

The components need no import: spaCy finds them through entry points. That imports this module for
every pipeline in the environment, so the names below load only when they are used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api.duplicates import find_duplicates, group_duplicates
    from .api.index import Index
    from .api.matching import match

__all__ = ["Index", "find_duplicates", "group_duplicates", "match"]

_MODULES = {
    "Index": ".api.index",
    "find_duplicates": ".api.duplicates",
    "group_duplicates": ".api.duplicates",
    "match": ".api.matching",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
