"""The `spacy-sts` command."""

import errno
import os
import sys
import warnings

from ..arrays.progress import progress_in_logs
from ..errors import InputError, MissingExtra
from .app import app
from .arguments import check_encoding, with_unquoted_paths

for _command in app.registered_commands:
    _command.callback = _command.callback and with_unquoted_paths(_command.callback)


def main() -> None:
    """Run a command. A fault that the user can mend gets a message and no traceback."""
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        check_encoding(sys.argv[1:])
        try:
            with progress_in_logs():
                app()
        finally:
            _flush_output()
    except BrokenPipeError:  # as under `| head`
        sys.exit(1)
    except MemoryError:
        sys.exit("Error: Out of memory. Split the input, or give the command more memory.")
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        sys.exit(f"Error: {error}" + (". Free some space, or write elsewhere." if full else ""))
    except (InputError, MissingExtra) as error:
        sys.exit(f"Error: {error}")


def _flush_output() -> None:
    """Write what is left now, as Python would report a failure at exit with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise
