"""The table of two compared documents."""

from collections.abc import Sequence
from typing import Any

from ..documents.changes import Change, Priority
from ..documents.files.document import CONTENT_KINDS, Unlike
from ..documents.wording import one_line
from .table import Table

_DECIMALS = 4


def comparison_table(
    changes: Sequence[Change], unlike: Sequence[Unlike], left_unit: str, right_unit: str
) -> Table:
    """Return a row for each passage, and then one for each kind of content that is not compared."""
    columns = ["status", "moved", "score", "conflicts", f"left_{left_unit}", f"right_{right_unit}"]
    columns += ["left", "right", "relation", "priority", "left_clause", "right_clause"]
    rows = [*map(_passage_row, changes), *(_part_row(u) for u in unlike if u.kind in CONTENT_KINDS)]
    return Table("the comparison", columns, rows, list(range(2, len(rows) + 2)))


def _passage_row(change: Change) -> list[Any]:
    sides = change.left, change.right
    return [
        change.status,
        "yes" if change.moved else "no",
        round(change.score, _DECIMALS) if all(sides) else None,
        _conflicts(change) or None,
        *(side and side.first for side in sides),
        *(side and one_line(side.text) for side in sides),
        change.relation,
        change.priority and change.priority.value,
        *(side.clause if side and side.clause else None for side in sides),
    ]


def _conflicts(change: Change) -> str:
    """Describe the facts and terms, as in "unit: days -> months; negation: (none) -> not"."""
    described = []
    for kind, left, right in (*change.facts, *change.terms):
        old, new = change.content(0)[slice(*left)], change.content(1)[slice(*right)]
        described.append(f"{kind}: {one_line(old) or '(none)'} -> {one_line(new) or '(none)'}")
    return "; ".join(dict.fromkeys(described))


def _part_row(unlike: Unlike) -> list[Any]:
    places = [min(places, default=None) for places in (unlike.left, unlike.right)]
    cells = ["changed", "no", None, f"not compared: {unlike.kind}", *places, None, None, None]
    return [*cells, Priority.OTHER.value, None, None]
