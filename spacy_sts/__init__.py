"""Semantic textual similarity for spaCy.

The components need no import: spaCy finds them through entry points. That imports this module for
every pipeline in the environment, so the names below load only when they are used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .search.duplicates import find_duplicates, group_duplicates
    from .search.index import Index

__all__ = ["Index", "find_duplicates", "group_duplicates"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = "index" if name == "Index" else "duplicates"
    return getattr(import_module(f".search.{module}", __name__), name)
