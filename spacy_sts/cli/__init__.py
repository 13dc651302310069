"""The `spacy-sts` command."""

import errno
import io
import os
import sys
import warnings

from ..errors import InputError, MissingExtra
from .arguments import check_encoding
from .interrupts import exit_on_interrupt


def main() -> None:
    """Run a command. A fault that the user can mend gets a message and no traceback."""
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        with exit_on_interrupt():
            check_encoding(sys.argv[1:])
            _run()
    except BrokenPipeError:  # as under `| head`
        sys.exit(1)
    except MemoryError:
        sys.exit("Error: Out of memory. Split the input, or give the command more memory.")
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        sys.exit(f"Error: {error}" + (". Free some space, or write elsewhere." if full else ""))
    except (InputError, MissingExtra) as error:
        sys.exit(f"Error: {error}")


def _run() -> None:
    # Imported here, where Ctrl-C is handled, since importing spaCy takes seconds.
    from ..arrays.progress import progress_in_logs
    from .app import app

    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected on Windows, it has a code page that lacks many of the letters in users' texts.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with progress_in_logs():
            app()
    finally:
        _flush_output()


def _flush_output() -> None:
    """Write what is left now, as Python would report a failure at exit with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
