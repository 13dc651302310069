"""Comparing methods on a user's labelled pairs, whatever their scale."""

from collections.abc import Callable, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from wasabi import table as format_table

from ..arrays.pairs import Pairs
from ..errors import import_extra
from ..scorer.labels import is_yes_no
from ..storage.files import whole_file
from .metrics import pearson, rescaled, spearman
from .thresholds import best_f1, for_precision, least_to_show

# The usual 1,000 bootstrap samples. A file of over 20,000 pairs, whose intervals are narrow anyway,
# gets fewer, so that about 20 million pairs are drawn in all.
_MOST_SAMPLES, _LEAST_SAMPLES, _DRAWN_PAIRS = 1000, 200, 20_000_000
_SHOWN_CHARACTERS = 200  # of each text of a miss
INTERVAL = "{value:.3f} [{low:.3f}, {high:.3f}]"


def bootstrap(measure: Callable[[np.ndarray], Any], count: int) -> np.ndarray:
    """Return `measure` of the rows as they are, and after it that of each bootstrap sample."""
    rng = np.random.default_rng(0)
    rounds = max(_LEAST_SAMPLES, min(_MOST_SAMPLES, _DRAWN_PAIRS // count))
    samples = (rng.integers(count, size=count) for _ in range(rounds))
    return np.array([measure(rows) for rows in chain([np.arange(count)], samples)])


def interval(values: np.ndarray) -> dict[str, float]:
    """Return the first value, with the 95% percentile interval of the bootstrap values after it."""
    low, high = np.nanpercentile(values[1:], [2.5, 97.5]).tolist()
    return {"value": float(values[0]), "low": low, "high": high}


def compare(
    pairs: Pairs, scores: Mapping[str, np.ndarray], misses: int, precision: float | None = None
) -> dict[str, Any]:
    """Return correlations with 95% bootstrap intervals, and the worst misses of the first method.

    Every method is resampled on the same pairs, so the interval of a difference is a paired one.
    A method whose scores are all equal has a correlation of 0.
    precision: find each method's threshold for it. The labels must be yes and no.
    """
    gold = pairs.gold
    found = bootstrap(lambda rows: _correlations(scores, gold, rows), len(gold))
    spearmans, pearsons = found[:, :, 0].T, found[:, :, 1].T

    methods = {}
    for m, name in enumerate(scores):
        methods[name] = {
            "spearman": interval(spearmans[m]),
            "pearson": interval(pearsons[m]),
            "lead": interval(spearmans[m] - spearmans[0]),
        }
        if is_yes_no(gold, (gold.min(), gold.max())):
            methods[name]["best_f1"] = best_f1(scores[name], gold == gold.max())
        if precision is not None:
            threshold = for_precision(scores[name], gold == gold.max(), precision)
            methods[name]["for_precision"] = {"target": precision, **threshold}
    first = next(iter(scores.values()))
    errors = np.abs(rescaled(first, gold).clip(gold.min(), gold.max()) - gold)
    if is_yes_no(gold, (gold.min(), gold.max())):
        # A pair on its own side of the best threshold is no miss.
        best = next(iter(methods.values()))["best_f1"]["threshold"]
        errors *= (first >= best) != (gold == gold.max())
    worst = [i for i in np.argsort(-errors, kind="stable")[:misses] if errors[i] > 0]
    return {
        "pairs": len(gold),
        "methods": methods,
        "misses": [
            {"left": pairs.left[i], "right": pairs.right[i], "label": gold[i], "score": first[i]}
            for i in worst
        ],
    }


def _correlations(
    scores: Mapping[str, np.ndarray], gold: np.ndarray, rows: np.ndarray
) -> np.ndarray:
    """Return (methods, 2): Spearman and Pearson on some rows. NaN if their labels are all equal."""
    labels = gold[rows]
    if np.ptp(labels) == 0:
        return np.full((len(scores), 2), np.nan)
    drawn = (values[rows] for values in scores.values())
    return np.nan_to_num([[spearman(values, labels), pearson(values, labels)] for values in drawn])


def as_text(comparison: Mapping[str, Any]) -> str:
    """Lay out the result of `compare` for a terminal."""
    methods = comparison["methods"]
    first = next(iter(methods))
    header = ["method", "Spearman", "Pearson", f"Spearman less {first}'s"]
    rows = []
    for name, figures in methods.items():
        cells = [INTERVAL.format(**figures[key]) for key in ("spearman", "pearson", "lead")]
        rows.append([name, *cells[:2], "" if name == first else cells[2]])
        if "best_f1" in figures:
            rows[-1].append(
                "{threshold:.2f} ({precision:.2f}, {recall:.2f})".format(**figures["best_f1"])
            )
    if len(rows[0]) > len(header):
        header.append("threshold of best F1 (precision, recall)")
    lines = [
        f"{comparison['pairs']:,} pairs, with 95% bootstrap intervals"
        + format_table(rows, header=header, divider=True, max_col=60)
    ]
    if "for_precision" in methods[first]:
        lines.append(_thresholds_as_text({name: m["for_precision"] for name, m in methods.items()}))
    if comparison["misses"]:
        lines.append(f"Worst misses of {first}")
    for miss in comparison["misses"]:
        texts = (" ".join(miss[side].split())[:_SHOWN_CHARACTERS] for side in ("left", "right"))
        lines.append("  label {label:g}, score {score:.2f}\n    {}\n    {}".format(*texts, **miss))
    return "\n".join(lines)


def _thresholds_as_text(found: Mapping[str, Mapping[str, Any]]) -> str:
    target = next(iter(found.values()))["target"]
    rows = []
    for name, result in found.items():
        if result["outcome"] == "reached":
            shares = (INTERVAL.format(**result[key]) for key in ("precision", "recall"))
            rows.append([name, f"{result['threshold']:.3f}", *shares])
        else:
            rows.append([name, result["outcome"], "", ""])
    header = ["method", "threshold", "precision", "recall"]
    text = f"For a precision of {target:g} or more, with 90% intervals"
    text += format_table(rows, header=header, divider=True)
    if any(result["outcome"] == "too few labels" for result in found.values()):
        text += (
            f"\nTo show that precision takes {least_to_show(target):,} pairs above the threshold if "
            "all are yes, and more if some are no.\nLabel more pairs with high scores.\n"
        )
    return text


def plot(pairs: Pairs, scores: Mapping[str, np.ndarray], path: Path) -> None:
    """Plot each method's scores against the labels, in the format that the path's ending names."""
    figure = import_extra("matplotlib.figure", "plot").Figure(
        figsize=(3.2 * len(scores), 3.4), layout="constrained"
    )
    charts = figure.subplots(1, len(scores), squeeze=False)[0]
    for chart, (name, values) in zip(charts, scores.items()):
        chart.scatter(pairs.gold, values, s=8, alpha=0.35, linewidths=0, rasterized=True)
        chart.set(title=f"{name}: Spearman {spearman(values, pairs.gold):.3f}", xlabel="label")
    charts[0].set_ylabel("score")
    with whole_file(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=120)
