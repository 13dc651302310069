"""Commands that score pairs."""

import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option

from ..components.loading import process
from ..components.pipelines import model_of
from ..errors import InputError
from ..pages.picture import page
from ..scorer.model import Model
from ..storage.files import check_writable, whole_file
from ..tables.inputs import read_pairs
from ..tables.reading import Dialect
from ..tables.writing import check_output
from . import options
from .labels import SCORE_DECIMALS
from .methods import NAMES, batches, check_choice_fits, load_method, load_scorer, method_name
from .options import ModelChoice, TableOutput

_MOST_EXPLAINED = 2000  # a browser is slow to open a longer page


def score(
    file: options.File,
    method: Annotated[str, Option(help=f"One of: {', '.join(NAMES)}.")] = NAMES[0],
    left: options.Left = None,
    right: options.Right = None,
    relation: Annotated[
        bool, Option("--relation", help="Add the relation of each first text to the second.")
    ] = False,
    *,
    output: TableOutput,
    choice: ModelChoice,
    dialect: Dialect,
) -> None:
    """Add a score column to a table of pairs."""
    method = method_name(method)
    check_choice_fits(choice, [method])
    if relation and method.removesuffix("-encoder") != "sts":
        raise InputError(f"--relation goes with the method sts. Leave it out for {method}.")
    check_output(output.path, file, *choice.paths)
    pairs = read_pairs(file, left, right, dialect)
    complete = pairs.complete
    a, b = [pairs.left[i] for i in complete], [pairs.right[i] for i in complete]
    if relation:
        scores, relations = _assessed(model_of(load_scorer(choice, a, b, method=method)), a, b)
    else:
        scores = load_method(method, choice, a, b)(a, b).tolist()
    added = {"score": pairs.column([round(value, SCORE_DECIMALS) for value in scores])}
    if relation:
        added["relation"] = pairs.column(relations)
    output.write(pairs.table.extended(added))
    pairs.note_incomplete("got an empty score")


def _assessed(model: Model, left: list[str], right: list[str]) -> tuple[list[float], list[str]]:
    """Return the scores and the relations, for which the judge reads each pair just once."""
    scores: list[float] = []
    relations: list[str] = []
    for batch in batches(left, right):
        rows = np.arange(batch.stop - batch.start)
        texts = model.read(left[batch] + right[batch])
        found = model.assess(texts, rows, rows + len(rows), relations=True)
        scores += found.scores.tolist()
        relations += found.relations or []
    return scores, relations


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
