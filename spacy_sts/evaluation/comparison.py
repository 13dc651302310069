"""Comparing methods on a user's labelled pairs, whatever their scale."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee
from wasabi import table as format_table

from ..arrays.pairs import Pairs
from ..errors import import_extra
from ..scorer.labels import is_yes_no
from ..storage.files import whole_file
from .metrics import pearson, rescaled, spearman

# The usual 1,000 bootstrap samples. A file of over 20,000 pairs, whose intervals are narrow anyway,
# gets fewer, so that about 20 million pairs are drawn in all.
_MOST_SAMPLES, _LEAST_SAMPLES, _DRAWN_PAIRS = 1000, 200, 20_000_000
_SHOWN_CHARACTERS = 200  # of each text of a miss


def folds(
    left: Sequence[str], right: Sequence[str], count: int = 5
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Yield each fold's training rows and test rows, which share no text. Each row is tested once.

    Pairs that a chain of shared texts joins stay together, unless they overfill a fold. Then the
    chain is cut, and the pairs at a cut are not trained on.
    """
    left_ids, right_ids = _text_ids(left, right)
    fold_size = math.ceil(len(left) / count)
    parts = [
        part
        for rows in _chains(left_ids, right_ids)
        for part in np.array_split(rows, math.ceil(len(rows) / fold_size))
    ]
    random.Random(0).shuffle(parts)
    tests: list[list[int]] = [[] for _ in range(count)]
    for part in sorted(parts, key=len, reverse=True):  # each goes to the emptiest fold
        min(tests, key=len).extend(part)
    for test in filter(None, tests):
        held_out = np.concatenate([left_ids[test], right_ids[test]])
        shares_text = np.isin(left_ids, held_out) | np.isin(right_ids, held_out)
        yield np.flatnonzero(~shares_text), np.array(test)


def _text_ids(left: Sequence[str], right: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
    """Number the distinct texts, whatever their letter case and spacing."""
    ids: dict[str, int] = {}

    def numbered(texts: Sequence[str]) -> np.ndarray:
        keys = (" ".join(text.casefold().split()) for text in texts)
        return np.array([ids.setdefault(key, len(ids)) for key in keys])

    return numbered(left), numbered(right)


def _chains(left_ids: np.ndarray, right_ids: np.ndarray) -> list[np.ndarray]:
    """Return the rows of each connected component of the graph whose edges are the pairs.

    Rows that share a text stand close together, so that cutting a chain parts few of them.
    """
    size = max(left_ids.max(), right_ids.max()) + 1
    graph = sparse.csr_matrix((np.ones(len(left_ids)), (left_ids, right_ids)), shape=(size, size))
    chain_of_row = connected_components(graph, directed=False)[1][left_ids]
    place_of_text = np.argsort(reverse_cuthill_mckee(graph))
    place_of_row = np.maximum(place_of_text[left_ids], place_of_text[right_ids])
    order = np.lexsort((place_of_row, chain_of_row))
    return np.split(order, np.flatnonzero(np.diff(chain_of_row[order])) + 1)


def compare(pairs: Pairs, scores: Mapping[str, np.ndarray], misses: int) -> dict[str, Any]:
    """Return correlations with 95% bootstrap intervals, and the worst misses of the first method.

    Every method is resampled on the same pairs, so the interval of a difference is a paired one.
    A method whose scores are all equal has a correlation of 0.
    """
    gold, rng = pairs.gold, np.random.default_rng(0)
    count = max(_LEAST_SAMPLES, min(_MOST_SAMPLES, _DRAWN_PAIRS // len(gold)))
    samples = (rng.integers(len(gold), size=len(gold)) for _ in range(count))
    # (1 + samples, methods, 2): first on the pairs as they are, then on each bootstrap sample.
    found = np.array(
        [_correlations(scores, gold, rows) for rows in chain([np.arange(len(gold))], samples)]
    )
    spearmans, pearsons = found[:, :, 0].T, found[:, :, 1].T

    methods = {}
    for m, name in enumerate(scores):
        methods[name] = {
            "spearman": _interval(spearmans[m]),
            "pearson": _interval(pearsons[m]),
            "lead": _interval(spearmans[m] - spearmans[0]),
        }
        if is_yes_no(gold, (gold.min(), gold.max())):
            methods[name]["best_f1"] = _best_threshold(scores[name], gold == gold.max())
    first = next(iter(scores.values()))
    worst = np.argsort(-np.abs(rescaled(first, gold) - gold), kind="stable")[:misses]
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


def _interval(values: np.ndarray) -> dict[str, float]:
    """Return the first value, with the 95% percentile interval of the bootstrap values after it."""
    low, high = np.nanpercentile(values[1:], [2.5, 97.5]).tolist()
    return {"value": float(values[0]), "low": low, "high": high}


def _best_threshold(scores: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    """Return the threshold with the best F1 = 2 * true positives / (predicted + positives)."""
    order = np.argsort(-scores, kind="stable")
    cuts = np.flatnonzero(np.diff(scores[order], append=-np.inf))  # the last of each equal score
    predicted, true_positives = cuts + 1, np.cumsum(positive[order])[cuts]
    best = np.argmax(2 * true_positives / (predicted + positive.sum()))
    return {
        "threshold": float(scores[order[cuts[best]]]),
        "precision": float(true_positives[best] / predicted[best]),
        "recall": float(true_positives[best] / positive.sum()),
    }


def as_text(comparison: Mapping[str, Any]) -> str:
    """Lay out the result of `compare` for a terminal."""
    methods = comparison["methods"]
    first = next(iter(methods))
    header = ["method", "Spearman", "Pearson", f"Spearman less {first}'s"]
    rows = []
    for name, figures in methods.items():
        cells = [
            "{value:.3f} [{low:.3f}, {high:.3f}]".format(**figures[key])
            for key in ("spearman", "pearson", "lead")
        ]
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
    if comparison["misses"]:
        lines.append(f"Worst misses of {first}")
    for miss in comparison["misses"]:
        texts = (" ".join(miss[side].split())[:_SHOWN_CHARACTERS] for side in ("left", "right"))
        lines.append("  label {label:g}, score {score:.2f}\n    {}\n    {}".format(*texts, **miss))
    return "\n".join(lines)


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
