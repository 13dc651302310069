"""Commands that score pairs."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..components.loading import process
from ..errors import InputError
from ..pages.picture import page
from ..storage.files import check_writable, whole_file
from ..tables.inputs import read_pairs
from ..tables.reading import Dialect
from ..tables.writing import check_output
from . import options
from .labels import SCORE_DECIMALS
from .methods import (
    NAMES,
    check_choice_fits,
    load_method,
    load_scorer,
    method_name,
)
from .options import ModelChoice, TableOutput

_MOST_EXPLAINED = 2000  # a browser is slow to open a longer page


def score(
    file: options.File,
    method: Annotated[str, Option(help=f"One of: {', '.join(NAMES)}.")] = NAMES[0],
    left: options.Left = None,
    right: options.Right = None,
    *,
    output: TableOutput,
    choice: ModelChoice,
    dialect: Dialect,
) -> None:
    """Add a score column to a table of pairs."""
    method = method_name(method)
    check_choice_fits(choice, [method])
    check_output(output.path, file, *choice.paths)
    pairs = read_pairs(file, left, right, dialect)
    complete = pairs.complete
    scores = load_method(method, choice, pairs.left, pairs.right)(
        [pairs.left[i] for i in complete], [pairs.right[i] for i in complete]
    )
    column: list[float | None] = [None] * len(pairs.left)
    for i, value in zip(complete, scores.tolist()):
        column[i] = round(value, SCORE_DECIMALS)
    output.write(pairs.table.extended({"score": column}))
    pairs.note_incomplete("got an empty score")


def explain(
    first: Annotated[str, Argument(help="A text, or a table of pairs.", metavar="TEXT|FILE")],
    second: Annotated[str | None, Argument(help="The other text.", metavar="[TEXT]")] = None,
    left: options.Left = None,
    right: options.Right = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Write this .html, not standard output.")
    ] = None,
    *,
    choice: ModelChoice,
    dialect: Dialect,
) -> None:
    """Write a self-contained page that shows why two texts, or a table's pairs, match."""
    check_writable(output, Path(first) if second is None else None, *choice.paths)
    if second is None:
        pairs = read_pairs(Path(first), left, right, dialect)
        a, b = pairs.left, pairs.right
        pairs.note_incomplete("got no score")
    elif os.path.isfile(first) and os.path.isfile(second):
        raise InputError("These are two files. Give two texts, or one table of pairs.")
    else:
        a, b = [first], [second]
    if len(a) > _MOST_EXPLAINED:
        raise InputError(
            f"There are {len(a):,} pairs, and a page holds {_MOST_EXPLAINED:,}. Give fewer rows."
        )
    nlp = load_scorer(choice, a, b)
    html = page(x._.sts_explain(y) for x, y in zip(process(nlp, a), process(nlp, b))).encode()
    with whole_file(output) if output else nullcontext(sys.stdout.buffer) as file:
        file.write(html)


COMMANDS = (score, explain)
