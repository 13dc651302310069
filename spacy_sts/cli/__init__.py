"""The `spacy-sts` command."""

import os
import sys
import warnings

from ..errors import InputError, MissingExtra
from .app import app


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        app()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except MemoryError:
        sys.exit("Error: Out of memory. Split the input, or give the command more memory.")
    except (InputError, MissingExtra, OSError) as error:
        sys.exit(f"Error: {error}")
