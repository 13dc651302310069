"""`dedupe`: grouping the duplicates in a table."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Option

from ..components.pipelines import model_of
from ..components.texts import check_choice
from ..scorer.model import Model
from ..scorer.policy.scale import NEAR_COPY
from ..search.grouping import Grouping, group
from ..search.ignoring import compile_patterns
from ..tables.inputs import note_blanks, read_texts
from ..tables.messages import note, rows
from ..tables.reading import Dialect
from ..tables.table import Table
from ..tables.writing import check_output, check_review
from . import options
from .labels import SCORE_DECIMALS
from .methods import load_scorer
from .options import ModelChoice, TableOutput
from .rows import Ignore, TextColumns, Within, block_keys, cleaned

_REVIEWED_MISSES = 100


def _priority(texts: Sequence[str], keep: str) -> np.ndarray:
    """Return the rows in the order in which they are preferred for keeping."""
    if keep == "longest":
        return np.argsort([-len(text) for text in texts], kind="stable")
    return np.arange(len(texts))[:: -1 if keep == "last" else 1]


def _in_table_order(grouping: Grouping, order: np.ndarray) -> Grouping:
    """Convert a grouping of the rows `order` into one of the table's rows."""
    place = np.argsort(order)
    nearest = np.where(grouping.nearest >= 0, order[grouping.nearest], -1)
    return Grouping(*(column[place] for column in grouping._replace(nearest=nearest)))


def _review(
    model: Model,
    originals: list[str],
    texts: list[str],
    grouping: Grouping,
    min_score: float,
    ignoring: bool,
) -> Table:
    """List every merge of two different strings and the nearest misses, the closest calls first.

    Each pair of strings is listed once. text1 and text2 are what was compared, for `fit` to learn
    from. With `ignoring`, the texts as they are in the file follow.
    """
    nearest, scores, merged, _ = (array.tolist() for array in grouping)
    first_rows: dict[tuple[str, str], int] = {}
    for row, kept in enumerate(nearest):
        if kept >= 0 and originals[kept] != originals[row]:
            first_rows.setdefault((originals[kept], originals[row]), row)
    ranked = sorted(first_rows.values(), key=lambda row: abs(scores[row] - min_score))
    misses = [row for row in ranked if not merged[row]][:_REVIEWED_MISSES]
    if misses:  # the judge has not read them all
        batch = model.read([texts[row] for miss in misses for row in (nearest[miss], miss)])
        firsts = np.arange(0, 2 * len(misses), 2)
        for row, score in zip(misses, model.score(batch, firsts, firsts + 1).tolist()):
            scores[row] = score
    listed = [row for row in ranked if merged[row]] + misses

    columns = ["text1", "text2", "label", "score", "merged", "row1", "row2"]
    cells = []
    for row in sorted(listed, key=lambda row: abs(scores[row] - min_score)):
        kept, score = nearest[row], round(scores[row], SCORE_DECIMALS)
        outcome = "yes" if merged[row] else "no"
        cells.append([texts[kept], texts[row], None, score, outcome, kept + 1, row + 1])
        cells[-1] += [originals[kept], originals[row]] if ignoring else []
    return Table("review", columns + (["original1", "original2"] if ignoring else []), cells, [])


def dedupe(
    file: options.File,
    text: TextColumns = None,
    ignore: Ignore = None,
    within: Within = None,
    keep: Annotated[str, Option(help="Which row of a group: first, last or longest.")] = "first",
    min_score: Annotated[float, Option(min=0, max=5, help="The least score of a duplicate.")] = 4.0,
    review: Annotated[
        Path | None, Option(help="Write the merges and the nearest misses here, to label.")
    ] = None,
    *,
    output: TableOutput,
    choice: ModelChoice,
    dialect: Dialect,
) -> None:
    """Add to each row its group of duplicates, the row that is kept, and its score against that."""
    keep, patterns = keep.lower(), compile_patterns(ignore)
    check_choice("--keep", keep, ("first", "last", "longest"))
    check_output(output.path, file, *choice.paths)
    check_review(review, file, output.path, *choice.paths)
    table, originals = read_texts(file, text, "--text", dialect)
    texts, keys = cleaned(table, originals, patterns), block_keys(table, within)
    order = _priority(texts, keep)
    scorer = model_of(load_scorer(choice, texts))
    grouping = group(scorer, [texts[i] for i in order], min_score, [keys[i] for i in order])
    grouping = _in_table_order(grouping, order)

    kept = grouping.kept.tolist()
    scores = np.where(grouping.merged, grouping.scores, 5.0).round(SCORE_DECIMALS).tolist()
    numbers: dict[int, int] = {}
    added: dict[str, Sequence[Any]] = {
        "group": [numbers.setdefault(row, len(numbers) + 1) for row in kept],
        "kept_row": [row + 1 for row in kept],
        "keep": ["yes" if row == i else "no" for i, row in enumerate(kept)],
        "score": [score if own else None for score, own in zip(scores, texts)],
    }
    if review:
        output.write(_review(scorer, originals, texts, grouping, min_score, bool(patterns)), review)
    output.write(table.extended(added))
    note(f"{rows(len(texts))}: {len(numbers):,} to keep, {len(texts) - len(numbers):,} to drop.")
    if count := np.count_nonzero(grouping.near_copies):
        note(
            f"Left {count:,} {'pair' if count == 1 else 'pairs'} of near copies, which differ by a "
            f"sentence or so. Give --min-score {NEAR_COPY} to merge them too."
        )
    note_blanks(table, texts, "stayed alone, with an empty score")


COMMANDS = (dedupe,)
