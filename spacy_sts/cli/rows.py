"""What `dedupe`, `match` and `classify` take from a table's rows: texts, and keys to compare within."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

from typer import Option

from ..errors import InputError
from ..tables.reading import Dialect
from ..tables.table import Table
from .ignoring import IgnorePattern, drop_matches
from .inputs import check_lengths

TextColumns = Annotated[
    list[str] | None, Option(help="A column of text. Repeat it to join several.", metavar="COLUMN")
]
Ignore = Annotated[
    list[str] | None,
    Option(help="Drop what matches before comparing, such as a signature.", metavar="REGEX"),
]
Within = Annotated[
    list[str] | None,
    Option(help="Compare only rows that share this column's value.", metavar="COLUMN"),
]
OneFile = Annotated[str | None, Option(help="For that file alone.")]


def cleaned(table: Table, texts: Sequence[str], patterns: Sequence[IgnorePattern]) -> list[str]:
    """Return a table's texts without what `--ignore` drops, checked for length."""
    return check_lengths(table, drop_matches(texts, patterns))


def block_keys(table: Table, columns: Sequence[str] | None) -> list[tuple[str, ...]]:
    """Return each row's values in the columns of `--within`, letter case and outer spaces aside."""
    values = [[value.strip().casefold() for value in table.texts(name)] for name in columns or ()]
    return list(zip(*values)) if values else [()] * len(table.rows)


@contextmanager
def own_dialect(prefix: str, dialect: Dialect, **own: str | None) -> Iterator[Dialect]:
    """Read one of two files, with options such as `--PREFIX-encoding` over the shared ones.

    own: the values of those options, by the fields of the dialect.
    """
    given: dict[str, Any] = {name: value for name, value in own.items() if value}
    try:
        yield dialect._replace(**given)
    except InputError as error:
        # The shared option would mend this file, and could misread the other.
        raise InputError(re.sub(f"--(?={'|'.join(own)})", f"--{prefix}-", str(error))) from None
