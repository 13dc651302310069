"""The texts and labels that commands take from a user's table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..arrays.pairs import Pairs
from ..components import texts as text_checks
from ..errors import InputError
from .cells import Formula, value_of
from .messages import note, note_rows, rows
from .reading import Dialect, read_table
from .table import HIDDEN, RequiredColumns, Table, name_key, sentence_case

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
# Columns that show a table to be the output of one of our commands, whose `score` is no label.
_OUTPUT_NAMES = ("match_row", "kept_row", "merged")
# A few gaps are usual. From this share of empty cells on, another column may well be better.
_OFTEN_EMPTY = 0.05


def _open(path: Path, required: RequiredColumns, dialect: Dialect, *, lines: bool = False) -> Table:
    """Read a table, and tell the user of a title that was left out and of cells that are hidden."""
    table = read_table(path, required, dialect, lines=lines)
    if table.title_rows:
        note(f"Left out {rows(table.title_rows)} of title above the header of {table.source}.")
    hidden = [rows(len(table.hidden_rows))] if table.hidden_rows else []
    hidden += [
        f"the column '{table.columns[i]}'" for i, kind in table.details.items() if kind is HIDDEN
    ]
    if hidden:
        note(
            f"Hidden in {table.source}, and read like the rest: {', '.join(hidden)}. Where they pass "
            "through to an .xlsx file they stay hidden. Any other output shows them."
        )
    return table


def _compared_texts(table: Table, name: str) -> list[str]:
    """Return a column that is to be compared. Refuse objects, and report formulas with no value."""
    column = table.position(name)
    values = [value_of(row[column]) for row in table.rows]
    if nested := [row for row, value in enumerate(values) if isinstance(value, dict)]:
        raise InputError(
            f"{sentence_case(table.place(nested[0]))} has an object under '{name}', and no text. "
            'Give each text a row of its own. In pandas, that is to_json(orient="records", lines=True).'
        )
    note_rows(
        table,
        [row for row, value in enumerate(values) if isinstance(value, Formula)],
        "Warning: a formula was never calculated in {}. To compare the values, open and save the "
        "workbook in a spreadsheet",
    )
    return table.texts(name)


def check_lengths(table: Table, texts: list[str]) -> list[str]:
    """Refuse an overlong text by its row, and before any other has been scored."""
    text_checks.check_lengths(texts, where=lambda row: f"on {table.place(row)}")
    return texts


def note_blanks(table: Table, texts: Sequence[str], outcome: str) -> None:
    """Tell the user how many rows have no text, what became of them, and where they are."""
    blank = [row for row, text in enumerate(texts) if not text.strip()]
    note_rows(table, blank, f"{{}} with no text {outcome}")


def note_left_out(table: Table, used: Sequence[int], message: str) -> None:
    """Tell the user of the table's other rows. See `note_rows` for the message."""
    note_rows(table, sorted(set(range(len(table.rows))).difference(used)), message)


class PairTable(NamedTuple):
    """A table with the two texts of each row."""

    table: Table
    left: list[str]
    right: list[str]

    @property
    def complete(self) -> list[int]:
        """The rows that have both texts."""
        return [i for i, (a, b) in enumerate(zip(self.left, self.right)) if a.strip() and b.strip()]

    def column(self, values: Sequence[Any]) -> list[Any]:
        """Return a cell for every row, from a value for each complete one."""
        by_row = dict(zip(self.complete, values, strict=True))
        return [by_row.get(row) for row in range(len(self.left))]

    def note_incomplete(self, outcome: str) -> None:
        """Tell the user how many rows lack a text, what became of them, and where they are."""
        note_left_out(self.table, self.complete, f"{{}} with a text missing {outcome}")


def read_pairs(path: Path, left: str | None, right: str | None, dialect: Dialect) -> PairTable:
    """Read a table of pairs. A column that the user did not name is found by its usual names."""
    usual = _PAIR_NAMES if dialect.header else (("1", "2"),)
    choices = list(dict.fromkeys((left or first, right or second) for first, second in usual))
    given = [name for name in (left, right) if name]
    required = RequiredColumns(choices, "--left and --right", given)
    table = _open(path, required, dialect)
    names = (required.match(table.columns) if dialect.header else None) or choices[0]
    if table.position(names[0]) == table.position(names[1]):
        raise InputError(
            f"Both texts of each pair would come from the column '{names[0]}' of {table.source}, "
            "and a text always matches itself. Give --left and --right two different columns, "
            f"from: {', '.join(table.columns)}."
        )
    texts = (check_lengths(table, _compared_texts(table, name)) for name in names)
    return PairTable(table, *texts)


def read_labelled(
    path: Path,
    left: str | None,
    right: str | None,
    label: str | None,
    dialect: Dialect,
    *,
    top: float | None = None,
) -> Pairs:
    """Read the rows that have both texts and a label. With `top`, labels run from 0 to that."""
    return labelled_rows(read_pairs(path, left, right, dialect), label, dialect, top=top)


def labelled_rows(
    pairs: PairTable, label: str | None, dialect: Dialect, *, top: float | None = None
) -> Pairs:
    """Do the same for a table that has been read."""
    table = pairs.table
    label = label or (_number_column(table) if dialect.header else "3")
    labels = np.array(table.numbers(label))
    usable = [row for row in pairs.complete if not np.isnan(labels[row])]
    if not usable:
        raise InputError(
            f"No row of {table.source} has two texts and a label under '{label}'. "
            "Fill in that column with numbers or yes and no, or name another with --label."
        )
    if top is not None and (outside := [row for row in usable if not 0 <= labels[row] <= top]):
        raise InputError(
            f"{sentence_case(table.place(outside[0]))} has the label {labels[outside[0]]:g}. "
            f"Rescale the labels to run from 0 to {top:g}."
        )
    note_left_out(table, usable, "Left out {} with a text or the label missing")
    return Pairs(pairs.left, pairs.right, labels).take(np.array(usable))


def _number_column(table: Table) -> str:
    """Return the usual name under which a table of pairs has labels. Our own scores are none."""
    # Where the user's table had a `score` already, ours was named `sts_score`.
    if table.find(_OUTPUT_NAMES) and table.find(["score"]) and not table.find(["sts_score"]):
        names = [name for name in _LABEL_NAMES if name != "score"]
        return label_column(table, names, ", and its 'score' was written by spacy-sts")
    return label_column(table, _LABEL_NAMES)


def label_column(table: Table, usual: Sequence[str], remark: str = "") -> str:
    """Return the first of the usual names of labels that the table has."""
    name = table.find(usual)
    if name is None:
        raise InputError(
            f"{table.source} has no column called label{remark}. Add one with your own labels, or "
            f"name it with --label, from: {', '.join(table.columns)}."
        )
    if name != "label":
        note(f"Taking the labels from the column '{name}'. --label picks another.")
    return name


def read_texts(
    path: Path, columns: Sequence[str] | None, flags: str, dialect: Dialect
) -> tuple[Table, list[str]]:
    """Read a table, and each row's text: the chosen columns, joined.

    flags: the options that choose the columns, for messages.
    """
    usual = _TEXT_NAMES if dialect.header else ("1",)
    choices = [columns] if columns else [(name,) for name in usual]
    required = RequiredColumns(choices, flags, columns or ())
    table = _open(path, required, dialect, lines=list(columns or ["text"]) == ["text"])
    if not columns:
        columns = [_text_column(table, usual, flags)]
        _note_choice(table, columns[0], flags)
    cells = [_compared_texts(table, name) for name in columns]
    return table, ["\n".join(parts) for parts in zip(*cells)]


def _text_column(table: Table, usual: Sequence[str], flags: str) -> str:
    found = [name for name in usual if table.find([name])] or table.columns
    if len(found) > 1 and found[0] != "text":
        raise InputError(
            f"The texts of {table.source} could be under {' or '.join(found)}. "
            f"Say which with {flags}."
        )
    return found[0]


def _note_choice(table: Table, name: str, flags: str) -> None:
    """Say which column was guessed, and warn if it is often empty."""
    position = table.position(name)
    others = ", ".join(column for i, column in enumerate(table.columns) if i != position and column)
    if not others:
        return
    chosen = f"the column '{table.columns[position]}' of {table.source}"
    empty = sum(not text.strip() for text in table.texts(name))
    if empty and empty >= _OFTEN_EMPTY * len(table.rows):
        note(
            f"Warning: {chosen} is empty in {empty:,} of {rows(len(table.rows))} "
            f"({empty / len(table.rows):.0%}), and those cannot be compared. Another column may "
            f"give far better results. Choose with {flags}, from: {others}."
        )
    elif name_key(name) != "text":
        note(f"Comparing {chosen}. {flags} picks others, from: {others}.")
