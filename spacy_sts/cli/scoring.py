"""Commands that score pairs."""

import json
import os
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import numpy as np
from spacy.language import Language
from typer import Argument, Option

from ..arrays.pairs import Pairs
from ..components.finding import find_component
from ..components.loading import process
from ..components.sts import LEAST_PAIRS
from ..errors import InputError, import_extra
from ..evaluation import comparison
from ..pages.picture import page
from ..storage.files import check_writable, whole_file
from ..tables.inputs import read_labelled, read_pairs
from ..tables.messages import note
from ..tables.reading import Dialect
from ..tables.writing import check_output
from . import options
from .labels import SCORE_DECIMALS, check_not_own_scores, fit_scorer
from .languages import check_readable
from .methods import (
    HEADS,
    NAMES,
    check_choice_fits,
    load_method,
    load_scorer,
    method_name,
    pipeline_for,
)
from .options import ModelChoice, TableOutput

_MOST_EXPLAINED = 2000  # a browser is slow to open a longer page
_FITTED = "sts-fitted"
_PICTURE_SUFFIXES = (".png", ".svg", ".pdf")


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


def _cross_validated(pairs: Pairs, nlp: Language) -> np.ndarray | None:
    """Score each pair by `sts` as fitted to the other folds. None if there are too few pairs."""
    component = find_component(nlp, "sts")
    unfitted = component.stored
    scale = (pairs.gold.min(), pairs.gold.max())
    scores = np.empty(len(pairs.gold))
    for fitted, held in comparison.folds(pairs.left, pairs.right):
        train, test = pairs.take(fitted), pairs.take(held)
        # Labels in so narrow a range could all scale to 1 or less, which `fit` refuses.
        if len(fitted) < LEAST_PAIRS or np.ptp(train.gold) <= np.ptp(pairs.gold) / 4:
            note(
                f"Left out {_FITTED}: once shared texts are held out, too few pairs with "
                "different labels remain to fit on. It needs pairs of more texts."
            )
            return None
        component.stored = unfitted
        fit_scorer(nlp, train, "sts", scale)
        scores[held] = component.pairs(test.left, test.right)
    return scores


def evaluate(
    file: options.File,
    method: Annotated[
        list[str] | None,
        Option(
            help=f"Repeat it for each method of `score`, or {_FITTED}, which is cross-validated. "
            f"By default: sts, {_FITTED}, cross-level and ji.",
            metavar="NAME",
        ),
    ] = None,
    left: options.Left = None,
    right: options.Right = None,
    label: options.Label = None,
    misses: Annotated[int, Option(min=0, help="How many of the worst misses to show.")] = 5,
    plot: Annotated[
        Path | None, Option(help="Plot scores against labels: .png, .svg or .pdf.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, not tables.")] = False,
    *,
    choice: ModelChoice,
    dialect: Dialect,
) -> None:
    """Compare methods on your labelled pairs. The labels may be on any scale."""
    asked = method or ["sts", _FITTED, "cross-level", "ji"]
    names = list(dict.fromkeys(method_name(name, (*NAMES, _FITTED)) for name in asked))
    if choice.encoder:
        names = [f"{name}-encoder" if f"{name}-encoder" in NAMES else name for name in names]
    check_choice_fits(choice, [name.removesuffix("-fitted") for name in names])
    if plot:
        if plot.suffix.lower() not in _PICTURE_SUFFIXES:
            raise InputError(f"{plot} names no picture format. End it in .png, .svg or .pdf.")
        check_writable(plot, file, *choice.paths)
        import_extra("matplotlib", "plot")
    pairs = read_labelled(file, left, right, label, dialect)
    if len(pairs.gold) < 3:
        raise InputError("A correlation needs three labelled pairs or more. Add some.")
    if np.ptp(pairs.gold) == 0:
        raise InputError("Every pair has the same label. Label both alike and unlike pairs.")
    scores = {}
    warned = next((name for name in names if name in (*HEADS, _FITTED)), None)
    for name in names:
        files = [pairs.left, pairs.right] if name == warned else []
        if name != _FITTED:
            scores[name] = load_method(name, choice, *files)(pairs.left, pairs.right)
            check_not_own_scores(pairs.gold, scores[name], name)
            continue
        nlp = pipeline_for("sts", choice)
        check_readable(nlp, *files)
        if (fitted := _cross_validated(pairs, nlp)) is not None:
            scores[name] = fitted
    if not scores:
        raise InputError("No method is left to evaluate. Add another --method.")
    result = comparison.compare(pairs, scores, misses)
    print(json.dumps(result, indent=1) if as_json else comparison.as_text(result))
    if plot:
        comparison.plot(pairs, scores, plot)


COMMANDS = (score, explain, evaluate)
