"""Progress bars, shown only where someone is watching."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from importlib import import_module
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
    interval = 0.1 if _is_watched() else _LOG_INTERVAL_SECONDS
    defaults = {"delay": _DELAY_SECONDS, "mininterval": interval}
    return tqdm(items, desc=label, disable=not (_is_wanted() and shown), **(defaults | options))


def announce(message: str) -> None:
    """Print a line on standard error, wherever a progress bar would be drawn."""
    if _is_wanted():
        tqdm.write(message, file=sys.stderr)


@contextmanager
def hugging_face_progress() -> Iterator[None]:
    """Hide the bars of the Hub's client and of transformers wherever ours would be hidden.

    Import the library first. Its setting is global, so it is put back afterwards.
    """
    with ExitStack() as restore:
        if not _is_wanted():
            hub = import_module("huggingface_hub.utils")
            was_off = hub.are_progress_bars_disabled()
            # This runs last, as transformers' switch also moves the Hub's.
            restore.callback(hub.disable_progress_bars if was_off else hub.enable_progress_bars)
            hub.disable_progress_bars()
            if "transformers" in sys.modules:
                transformers = import_module("transformers.utils.logging")
                if transformers.is_progress_bar_enabled():
                    restore.callback(transformers.enable_progress_bar)
                    transformers.disable_progress_bar()
        yield


@contextmanager
def progress_in_logs() -> Iterator[None]:
    """Draw bars even if standard error is a file, as a command that runs for hours should."""
    token = _in_command.set(True)
    try:
        yield
    finally:
        _in_command.reset(token)


def _is_wanted() -> bool:
    if sys.stderr is None:  # as under pythonw.exe
        return False
    setting = _setting()
    return (_is_watched() or _in_command.get()) if setting is None else setting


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
