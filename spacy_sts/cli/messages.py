"""What commands tell the user beside their results."""

import sys


def note(message: str) -> None:
    """Print a message on standard error, which keeps it out of a result that is piped on."""
    print(message, file=sys.stderr)


def rows(count: int) -> str:
    """Spell out a number of rows: "1 row", "1,200 rows"."""
    return "1 row" if count == 1 else f"{count:,} rows"
