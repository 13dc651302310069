"""What `dedupe`, `match` and `classify` take from a table's rows: texts, and keys to compare within."""

from collections.abc import Sequence
from typing import Annotated

from typer import Option

from ..search.blocking import block_key
from ..search.ignoring import IgnorePattern, drop_matches
from ..tables.inputs import check_lengths
from ..tables.table import Table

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


def cleaned(table: Table, texts: Sequence[str], patterns: Sequence[IgnorePattern]) -> list[str]:
    """Return a table's texts without what `--ignore` drops, checked for length."""
    return check_lengths(table, drop_matches(texts, patterns))


def block_keys(table: Table, columns: Sequence[str] | None) -> list[tuple[str, ...]]:
    """Return each row's values in the columns of `--within`, letter case and outer spaces aside."""
    values = [list(map(block_key, table.texts(name))) for name in columns or ()]
    return list(zip(*values)) if values else [()] * len(table.rows)
