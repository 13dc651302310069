"""Comparing methods on a user's labelled pairs, whatever their scale."""

import random
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components, reverse_cuthill_mckee
from wasabi import table as format_table

from ..arrays.pairs import Pairs
from ..errors import import_extra
from ..storage.files import whole_file
from .metrics import pearson, rescaled, spearman

_RESAMPLES = 1000
_MOST_RESAMPLED = 20_000_000


def folds(
    left: Sequence[str], right: Sequence[str], count: int = 5
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The rows to fit on and the rows to score, which share no text. Each row is scored once.

    Pairs that a chain of shared texts joins stay together, unless they overfill a fold. Then the
    chain is cut, and the pairs at a cut are not fitted on.
    """
    index: dict[str, int] = {}
    a, b = (
        np.array([index.setdefault(" ".join(text.casefold().split()), len(index)) for text in side])
        for side in (left, right)
    )
    graph = sparse.csr_matrix((np.ones(len(a)), (a, b)), shape=(len(index), len(index)))
    chains = connected_components(graph, directed=False)[1][a]
    place = np.argsort(reverse_cuthill_mckee(graph))  # texts that are paired stand close
    order = np.lexsort((np.maximum(place[a], place[b]), chains))
    most = -(-len(a) // count)
    parts = [
        part
        for chain in np.split(order, np.flatnonzero(np.diff(chains[order])) + 1)
        for part in np.array_split(chain, -(-len(chain) // most))
    ]
    random.Random(0).shuffle(parts)
    tests: list[list[int]] = [[] for _ in range(count)]
    for part in sorted(parts, key=len, reverse=True):
        min(tests, key=len).extend(part)
    for test in filter(None, tests):
        held = np.concatenate([a[test], b[test]])
        yield np.flatnonzero(~np.isin(a, held) & ~np.isin(b, held)), np.array(test)


def _best_threshold(scores: np.ndarray, positive: np.ndarray) -> dict[str, float]:
    order = np.argsort(-scores, kind="stable")
    last = np.flatnonzero(np.diff(scores[order], append=-np.inf))  # of each run of equal scores
    hits = np.cumsum(positive[order])[last]
    best = np.argmax(hits / (last + 1 + positive.sum()))
    return {
        "threshold": float(scores[order[last[best]]]),
        "precision": float(hits[best] / (last[best] + 1)),
        "recall": float(hits[best] / positive.sum()),
    }


def compare(pairs: Pairs, scores: Mapping[str, np.ndarray], misses: int) -> dict[str, Any]:
    """Correlations with 95% bootstrap intervals, and the worst misses of the first method.

    Every method is resampled on the same pairs, so the interval of a difference is a paired one.
    A method whose scores are all equal has a correlation of 0.
    """
    gold, rng = pairs.gold, np.random.default_rng(0)
    rounds = max(200, min(_RESAMPLES, _MOST_RESAMPLED // len(gold)))
    samples = (rng.integers(len(gold), size=len(gold)) for _ in range(rounds))

    def correlations(rows: np.ndarray) -> np.ndarray:
        found = [[f(s[rows], gold[rows]) for f in (spearman, pearson)] for s in scores.values()]
        spread = np.ptp(gold[rows]) > 0
        return np.nan_to_num(found) if spread else np.full((len(scores), 2), np.nan)

    whole = correlations(np.arange(len(gold)))
    drawn = np.array([correlations(rows) for rows in samples])

    def interval(value: float, values: np.ndarray) -> dict[str, float]:
        low, high = np.nanpercentile(values, [2.5, 97.5]).tolist()
        return {"value": float(value), "low": low, "high": high}

    methods = {}
    for m, (name, own) in enumerate(scores.items()):
        methods[name] = {
            "spearman": interval(whole[m, 0], drawn[:, m, 0]),
            "pearson": interval(whole[m, 1], drawn[:, m, 1]),
            "lead": interval(whole[m, 0] - whole[0, 0], drawn[:, m, 0] - drawn[:, 0, 0]),
        }
        if len(np.unique(gold)) == 2:
            methods[name]["best_f1"] = _best_threshold(own, gold == gold.max())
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


def as_text(comparison: Mapping[str, Any]) -> str:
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
        texts = (" ".join(miss[side].split())[:200] for side in ("left", "right"))
        lines.append("  label {label:g}, score {score:.2f}\n    {}\n    {}".format(*texts, **miss))
    return "\n".join(lines)


def plot(pairs: Pairs, scores: Mapping[str, np.ndarray], path: Path) -> None:
    """Each method's scores against the labels."""
    figure = import_extra("matplotlib.figure", "plot").Figure(
        figsize=(3.2 * len(scores), 3.4), layout="constrained"
    )
    charts = figure.subplots(1, len(scores), squeeze=False)[0]
    for chart, (name, own) in zip(charts, scores.items()):
        chart.scatter(pairs.gold, own, s=8, alpha=0.35, linewidths=0, rasterized=True)
        chart.set(title=f"{name}: Spearman {spearman(own, pairs.gold):.3f}", xlabel="label")
    charts[0].set_ylabel("score")
    with whole_file(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=120)
