"""Ctrl-C ends a command with the status that shells expect, and without a traceback."""

import _thread
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_INTERRUPTED = 130
_RETRY_SECONDS = 0.05


@contextmanager
def exit_on_interrupt() -> Iterator[None]:
    """Unwind the block on Ctrl-C, so that its drafts are removed, and exit with status 130.

    Catching KeyboardInterrupt is not enough. An extension module that is being imported turns it
    into another error, and Python only prints it when it lands in a finalizer or in a callback
    of the compiler.
    """
    interrupted = False
    handler, report = signal.getsignal(signal.SIGINT), sys.unraisablehook

    def interrupt(*_: Any) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    def interrupt_again(unraisable: Any) -> None:
        if not interrupted:
            report(unraisable)
        elif unraisable.exc_type is KeyboardInterrupt:
            threading.Timer(_RETRY_SECONDS, _thread.interrupt_main).start()

    if handler is not signal.SIG_IGN:  # as it is for a script's background job
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = interrupt_again
    try:
        yield
    finally:
        if interrupted:
            # Python still waits for its threads, unless Ctrl-C comes once more.
            signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
            sys.exit(_INTERRUPTED)
        signal.signal(signal.SIGINT, handler)
        sys.unraisablehook = report
