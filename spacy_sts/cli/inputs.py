"""The texts and labels that commands take from a user's table."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays.pairs import Pairs
from ..components.texts import MAX_TOKENS
from ..errors import InputError
from .tables.reading import Dialect, read_table
from .tables.table import Table, Wanted

_PAIR_NAMES = (
    ("sentence1", "sentence2"),
    ("text1", "text2"),
    ("sentence_a", "sentence_b"),
    ("text_a", "text_b"),
    ("question1", "question2"),
    ("left", "right"),
)
_TEXT_NAMES = ("text", "sentence", "question", "body", "message", "description", "query")
_LABEL_NAMES = ("label", "gold", "score", "similarity", "rating", "relatedness_score")
_MAX_CHARACTERS = 1_000_000  # spaCy's `max_length`


def note(message: str) -> None:
    print(message, file=sys.stderr)


def rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def open_table(path: Path, wanted: Wanted, dialect: Dialect, *, lines: bool = False) -> Table:
    table = read_table(path, wanted, dialect, lines=lines)
    if table.title_rows:
        note(f"Left out {rows(table.title_rows)} of title above the header of {table.source}.")
    return table


def check_lengths(table: Table, texts: list[str]) -> list[str]:
    """Refuse an overlong text by its line, and before any other has been scored."""
    for line, text in zip(table.lines, texts):
        if len(text) > _MAX_CHARACTERS or (
            len(text) > MAX_TOKENS and len(text.split()) > MAX_TOKENS
        ):
            raise InputError(
                f"The text on line {line} of {table.source} is over the limit of {MAX_TOKENS:,} "
                f"words or {_MAX_CHARACTERS:,} characters. Compare its chapters or paragraphs instead."
            )
    return texts


class PairTable(NamedTuple):
    table: Table
    left: list[str]
    right: list[str]

    @property
    def complete(self) -> list[int]:
        """The rows that have both texts."""
        return [i for i, (a, b) in enumerate(zip(self.left, self.right)) if a.strip() and b.strip()]


def read_pairs(path: Path, left: str | None, right: str | None, dialect: Dialect) -> PairTable:
    usual = _PAIR_NAMES if dialect.header else (("1", "2"),)
    choices = list({(left or a, right or b): None for a, b in usual})
    wanted = Wanted(choices, "--left and --right", [name for name in (left, right) if name])
    table = open_table(path, wanted, dialect)
    names = wanted.match(table.columns) or wanted.choices[0]
    return PairTable(table, *(check_lengths(table, table.texts(name)) for name in names))


def read_labelled(
    path: Path, left: str | None, right: str | None, label: str | None, dialect: Dialect
) -> Pairs:
    """The rows that have both texts and a label."""
    pairs = read_pairs(path, left, right, dialect)
    table = pairs.table
    # The "score" of a review file is our own, and no label.
    is_review = Wanted([("merged", "score")], "").match(table.columns)
    names = [name for name in _LABEL_NAMES if not (is_review and name == "score")]
    found = Wanted([(name,) for name in names], "--label").match(table.columns)
    if found and not label and found[0] != "label":
        note(f"Taking the labels from the column '{found[0]}'. --label picks another.")
    label = label or (found[0] if found else None if dialect.header else "3")
    if label is None:
        raise InputError(
            f"{table.source} has no column called label. "
            f"Name the labels with --label, from: {', '.join(table.columns)}."
        )
    labels = np.array(table.numbers(label))
    usable = [i for i in pairs.complete if not np.isnan(labels[i])]
    if not usable:
        raise InputError(
            f"No row of {table.source} has two texts and a label under '{label}'. "
            "Fill in that column with numbers or yes and no, or name another with --label."
        )
    if len(usable) < len(labels):
        note(f"Left out {rows(len(labels) - len(usable))} with a text or the label missing.")
    return Pairs(pairs.left, pairs.right, labels).take(np.array(usable))


def read_texts(
    path: Path, columns: Sequence[str] | None, flags: str, dialect: Dialect
) -> tuple[Table, list[str]]:
    """The table, and each row's text: the chosen columns, joined."""
    usual = _TEXT_NAMES if dialect.header else ("1",)
    wanted = Wanted([columns] if columns else [(name,) for name in usual], flags, columns or ())
    table = open_table(path, wanted, dialect, lines=list(columns or ["text"]) == ["text"])
    if not columns:
        found = [c[0] for c in wanted.choices if Wanted([c], flags).match(table.columns)]
        found = found or table.columns
        if len(found) > 1 and found[0] != "text":
            raise InputError(
                f"The texts of {table.source} could be under {' or '.join(found)}. "
                f"Say which with {flags}."
            )
        columns = found[:1]
        if len(table.columns) > 1 and columns != ["text"]:
            note(f"Comparing the column '{columns[0]}' of {table.source}. {flags} picks others.")
    return table, ["\n".join(parts) for parts in zip(*map(table.texts, columns))]
