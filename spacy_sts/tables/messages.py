"""What commands tell the user beside their results."""

import sys
from collections.abc import Sequence

from .table import Table


def note(message: str) -> None:
    """Print a message on standard error, which keeps it out of a result that is piped on."""
    print(message, file=sys.stderr)


def rows(count: int) -> str:
    """Spell out a number of rows: "1 row", "1,200 rows"."""
    return "1 row" if count == 1 else f"{count:,} rows"


def note_rows(table: Table, found: Sequence[int], message: str) -> None:
    """Say how many rows a message is about, at its `{}`, and where they are."""
    if found:
        note(f"{message.format(rows(len(found)))}: {table.places(found)}.")
