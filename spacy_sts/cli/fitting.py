"""`fit`: adapting the default scorer to labelled pairs."""

from collections.abc import Callable
from typing import Annotated

import numpy as np
from typer import Option

from ..arrays.pairs import Pairs
from ..components.finding import find_component
from ..components.pipelines import model_of
from ..components.sts import LEAST_PAIRS
from ..errors import InputError
from ..evaluation.validation import FitAndScore, changes, cross_validate
from ..scorer.labels import BOUNDARY
from ..scorer.stored import TOPS, StoredScorer
from ..search.records.rivals import LEAST_SCORE
from ..storage.models import check_target
from ..tables.inputs import PairTable, labelled_rows, read_pairs
from ..tables.messages import note
from ..tables.reading import Dialect
from . import options
from .labels import (
    TOO_FEW_TO_HOLD_OUT,
    check_not_own_head,
    check_not_own_scores,
    on_scale,
    trial_fit,
)
from .methods import HEADS, load_scorer, method_name, recipe_of
from .options import ModelChoice
from .records import RECORDS, RecordPairs, is_review_of_records

Scale = tuple[float, float] | None

_ENOUGH_HELD_OUT = 1000  # to measure a gain, so a large file needs only one fold


def fit(
    file: options.File,
    output: options.ModelOutput,
    method: Annotated[
        str | None,
        Option(
            help=f"What to fit: {', '.join(HEADS)} or records. By default sts, or records for a "
            "review of match --records."
        ),
    ] = None,
    scale: Annotated[
        Scale,
        Option(
            help="The labels' scale, unless it is the head's own or yes/no.", metavar="LOW HIGH"
        ),
    ] = None,
    left: options.Left = None,
    right: options.Right = None,
    label: options.Label = None,
    force: Annotated[
        bool, Option("--force", help="Write the model even if it is much worse on held-out pairs.")
    ] = False,
    *,
    choice: ModelChoice,
    dialect: Dialect,
) -> None:
    """Adapt the default scorer to your labelled pairs."""
    method = method and method_name(method, (*HEADS, RECORDS))
    check_target(output, StoredScorer)
    table = read_pairs(file, left, right, dialect)
    pairs = labelled_rows(table, label, dialect)
    method = method or (RECORDS if is_review_of_records(table) else "sts")
    if method == RECORDS:
        scorer = _fit_records(table, pairs, scale, force, choice)
    else:
        scorer = _fit_head(method, pairs, scale, force, choice)
    scorer.with_meta(sources=[*scorer.meta["sources"], file.name]).to_disk(output)
    note(
        f"Wrote {output}, fitted to {len(pairs.gold):,} pairs{' of records' * (method == RECORDS)}."
    )


def _fit_records(
    table: PairTable, pairs: Pairs, scale: Scale, force: bool, choice: ModelChoice
) -> StoredScorer:
    if len(pairs.gold) < LEAST_PAIRS or np.ptp(pairs.gold) == 0:
        raise InputError(
            f"The {len(pairs.gold)} labelled pairs are too few, or all have one label. Give at "
            f"least {LEAST_PAIRS}, with both matches and others; a few hundred help."
        )
    records = RecordPairs(model_of(load_scorer(choice, method=RECORDS)), table)
    check_not_own_scores(pairs.gold, records.score(pairs), RECORDS)
    pairs = pairs._replace(gold=on_scale(pairs.gold, TOPS["sts"], scale))
    check_gain(pairs, records.score, records.fit_and_score, LEAST_SCORE, force)
    return records.fit(pairs).stored


def _fit_head(
    method: str, pairs: Pairs, scale: Scale, force: bool, choice: ModelChoice
) -> StoredScorer:
    nlp = load_scorer(choice, pairs.left, pairs.right, method=method)
    component, measure = find_component(nlp, "sts"), recipe_of(method).options["measure"]

    def score(some: Pairs) -> np.ndarray:
        return component.pairs(some.left, some.right, measure=measure)

    check_not_own_head(nlp, pairs, measure)
    pairs = pairs._replace(gold=on_scale(pairs.gold, TOPS[measure], scale))
    check_gain(pairs, score, trial_fit(nlp, measure), BOUNDARY * TOPS[measure], force)
    return component.fit(*pairs, measure=measure).stored


def check_gain(
    pairs: Pairs,
    score: Callable[[Pairs], np.ndarray],
    fit_and_score: FitAndScore,
    threshold: float,
    force: bool,
) -> None:
    """Report what a fit gains on held-out pairs, and refuse one that is much worse.

    pairs: with labels on the scores' scale, or True for those that should reach the threshold.
    score: as it is before the fit.
    """
    after = cross_validate(pairs, fit_and_score, _ENOUGH_HELD_OUT)
    if after is None:
        note(f"Warning: the gain is not measured, and the fit may do harm: {TOO_FEW_TO_HOLD_OUT}")
        return
    rows = np.flatnonzero(~np.isnan(after))
    held_out = pairs.take(rows)
    found = changes(score(held_out), after[rows], held_out.gold, threshold)
    note(f"On {len(rows):,} held-out pairs, before and after, with the gain's 95% interval:")
    for change in found:
        note("  {}: {:.3f} -> {:.3f} [{:+.3f}, {:+.3f}]".format(*change))
    worse = " and ".join(change.name for change in found if change.high < 0)
    is_better = any(change.low > 0 for change in found)
    if any(change.is_much_worse for change in found) and not is_better and not force:
        raise InputError(
            f"The fit makes the held-out {worse} worse, so nothing was written. Check the labels, "
            "add more pairs, or write the model all the same with --force."
        )
    if worse:
        note(f"Warning: the fit makes the held-out {worse} worse.")
    elif not is_better:
        note("Warning: the fit shows no clear gain, and may be worse. Add more labelled pairs.")


COMMANDS = (fit,)
