"""`evaluate`: comparing methods on labelled pairs."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from ..errors import InputError, import_extra
from ..evaluation import comparison
from ..evaluation.validation import cross_validate
from ..scorer.labels import is_yes_no
from ..scorer.stored import TOPS
from ..storage.files import check_writable
from ..tables.inputs import read_labelled
from ..tables.messages import note
from ..tables.reading import Dialect
from . import options
from .labels import TOO_FEW_TO_HOLD_OUT, check_not_own_scores, check_precision, on_scale, trial_fit
from .languages import check_readable
from .methods import (
    HEADS,
    NAMES,
    check_choice_fits,
    load_method,
    method_name,
    pipeline_for,
)
from .options import ModelChoice

_FITTED = "sts-fitted"
_PICTURE_SUFFIXES = (".png", ".svg", ".pdf")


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
    precision: Annotated[
        float | None,
        Option(help="Find the threshold that reaches this precision, such as 0.95.", metavar="P"),
    ] = None,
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
    check_precision(precision)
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
    if precision is not None and not is_yes_no(pairs.gold, (pairs.gold.min(), pairs.gold.max())):
        raise InputError(
            "--precision needs labels of yes and no, and these are graded. Give those."
        )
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
        labels = on_scale(pairs.gold, TOPS["sts"], (pairs.gold.min(), pairs.gold.max()))
        fitted = cross_validate(pairs._replace(gold=labels), trial_fit(nlp, "sts"))
        if fitted is None:
            note(f"Left out {_FITTED}: {TOO_FEW_TO_HOLD_OUT}")
        else:
            scores[name] = fitted
    if not scores:
        raise InputError("No method is left to evaluate. Add another --method.")
    result = comparison.compare(pairs, scores, misses, precision)
    print(json.dumps(result, indent=1) if as_json else comparison.as_text(result))
    if plot:
        comparison.plot(pairs, scores, plot)


COMMANDS = (evaluate,)
