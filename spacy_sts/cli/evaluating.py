"""`evaluate`: comparing methods on labelled pairs."""

import json
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Option

from ..components.pipelines import model_of
from ..errors import InputError, import_extra
from ..evaluation import comparison
from ..evaluation.validation import cross_validate
from ..scorer.labels import is_yes_no
from ..scorer.stored import TOPS
from ..storage.files import check_writable
from ..tables.inputs import labelled_rows, read_pairs
from ..tables.messages import note
from ..tables.reading import Dialect
from . import options
from .labels import (
    TOO_FEW_TO_HOLD_OUT,
    check_not_own_head,
    check_not_own_scores,
    check_precision,
    on_scale,
    trial_fit,
)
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
from .records import RECORDS, RecordPairs, is_review_of_records

_FITTED, _FITTED_RECORDS = "sts-fitted", "records-fitted"
_PICTURE_SUFFIXES = (".png", ".svg", ".pdf")


def evaluate(
    file: options.File,
    method: Annotated[
        list[str] | None,
        Option(
            help=f"Repeat it for each method of `score`, or {_FITTED} and {_FITTED_RECORDS}, which "
            f"are cross-validated. By default: sts, {_FITTED}, cross-level and ji, or for a review "
            f"of match --records: records and {_FITTED_RECORDS}.",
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
    known = (*NAMES, _FITTED, _FITTED_RECORDS)
    names = list(dict.fromkeys(method_name(name, known) for name in asked))
    if choice.encoder:
        names = [f"{name}-encoder" if f"{name}-encoder" in NAMES else name for name in names]
    check_choice_fits(choice, [name.removesuffix("-fitted") for name in names])
    if plot:
        if plot.suffix.lower() not in _PICTURE_SUFFIXES:
            raise InputError(f"{plot} names no picture format. End it in .png, .svg or .pdf.")
        check_writable(plot, file, *choice.paths)
        import_extra("matplotlib", "plot")
    table = read_pairs(file, left, right, dialect)
    if not method and is_review_of_records(table):
        names = [RECORDS, _FITTED_RECORDS]
    pairs = labelled_rows(table, label, dialect)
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
    if {RECORDS, _FITTED_RECORDS}.intersection(names):
        records = RecordPairs(model_of(pipeline_for(RECORDS, choice)), table)
    for name in names:
        files = [pairs.left, pairs.right] if name == warned else []
        if name not in (_FITTED, _FITTED_RECORDS):
            if name == RECORDS:
                scores[name] = records.score(pairs)
            else:
                scores[name] = load_method(name, choice, *files)(pairs.left, pairs.right)
            check_not_own_scores(pairs.gold, scores[name], name)
            continue
        if name == _FITTED:
            nlp = pipeline_for("sts", choice)
            check_readable(nlp, *files)
            check_not_own_head(nlp, pairs, "sts")
        fit_and_score = trial_fit(nlp, "sts") if name == _FITTED else records.fit_and_score
        labels = on_scale(pairs.gold, TOPS["sts"], (pairs.gold.min(), pairs.gold.max()))
        fitted = cross_validate(pairs._replace(gold=labels), fit_and_score)
        if fitted is None:
            note(f"Left out {name}: {TOO_FEW_TO_HOLD_OUT}")
        else:
            scores[name] = fitted
    if not scores:
        raise InputError("No method is left to evaluate. Add another --method.")
    result = comparison.compare(pairs, scores, misses, precision)
    print(json.dumps(result, indent=1) if as_json else comparison.as_text(result))
    if plot:
        comparison.plot(pairs, scores, plot)


COMMANDS = (evaluate,)
