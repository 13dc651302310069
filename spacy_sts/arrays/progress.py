"""Progress bars, shown only where someone is watching."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from tqdm import tqdm

from ..errors import InputError

_DELAY_SECONDS = 2  # a shorter job needs no bar
_LOG_INTERVAL_SECONDS = 10  # a log keeps every state of the bar, where a terminal redraws it
_SETTINGS = {"0": False, "false": False, "no": False, "off": False}
_SETTINGS |= {"1": True, "true": True, "yes": True, "on": True}

_in_command = ContextVar("in_command", default=False)


def progress_bar(
    label: str, items: Iterable[Any] | None = None, *, shown: bool = True, **options: Any
) -> tqdm:
    """Return a tqdm bar on standard error, over `items` or to update by hand.

    It is drawn on a terminal, in a notebook, and by a command. SPACY_STS_PROGRESS=0 hides it
    everywhere, and SPACY_STS_PROGRESS=1 draws it everywhere. `options` go to tqdm.
    """
    watched = _is_watched()
    wanted = _setting()
    if wanted is None:
        wanted = watched or _in_command.get()
    defaults = {"delay": _DELAY_SECONDS, "mininterval": 0.1 if watched else _LOG_INTERVAL_SECONDS}
    hidden = not (shown and wanted) or sys.stderr is None  # pythonw.exe has no standard error
    return tqdm(items, desc=label, disable=hidden, **(defaults | options))


@contextmanager
def progress_in_logs() -> Iterator[None]:
    """Draw bars even if standard error is a file, as a command that runs for hours should."""
    token = _in_command.set(True)
    try:
        yield
    finally:
        _in_command.reset(token)


def _is_watched() -> bool:
    """Whether standard error is a terminal, or the output of a notebook's cell."""
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel.")
    # A web server may replace the stream with an object that can only write.
    return in_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


def _setting() -> bool | None:
    value = os.environ.get("SPACY_STS_PROGRESS", "").strip().lower()
    if value and value not in _SETTINGS:
        raise InputError(f"SPACY_STS_PROGRESS is '{value}'. Set it to 0 or 1, or unset it.")
    return _SETTINGS.get(value)
