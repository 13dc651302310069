"""Commands that score pairs."""

from typing import Annotated

from typer import Option

from ..tables.reading import Dialect
from ..tables.writing import check_output, write_table
from . import options
from .inputs import note, read_pairs, rows
from .methods import NAMES, assign_models, load_method, method_name


@options.reads_tables
def score(
    file: options.File,
    method: Annotated[str, Option(help=f"One of: {', '.join(NAMES)}.")] = NAMES[0],
    left: options.Left = None,
    right: options.Right = None,
    model: options.Models = None,
    pipeline: options.Pipeline = None,
    output: options.Output = None,
    *,
    dialect: Dialect,
) -> None:
    """Add a score column to a table of pairs."""
    method = method_name(method)
    models = assign_models(model, [method])
    check_output(output)
    pairs = read_pairs(file, left, right, dialect)
    complete = pairs.complete
    scores = load_method(method, pipeline, models)(
        [pairs.left[i] for i in complete], [pairs.right[i] for i in complete]
    )
    column: list[float | None] = [None] * len(pairs.left)
    for i, value in zip(complete, scores.tolist()):
        column[i] = round(value, 4)
    write_table(pairs.table.extended({"score": column}), output)
    if len(complete) < len(column):
        note(f"{rows(len(column) - len(complete))} with a text missing got an empty score.")
