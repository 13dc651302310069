"""The default scorer on the three public benchmarks."""

from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language

from ..arrays.pairs import Pairs, joined
from ..scorer import learning
from . import sts2012 as task2012
from .gold import CLSS_LEVELS, STS2012_TEST, STS2012_TRAIN, sts2012, stsb
from .metrics import pearson, spearman
from .report import ResultTable
from .senses import clss_texts

_CLSS_WINNERS = {"task winner": {"paragraph2sentence": 0.837, "sentence2phrase": 0.777}}


def _sts2012(component: Any, folder: Path) -> ResultTable:
    """The shipped head has seen this task's test pairs, so a new one learns from its training sets."""
    table = component.stored.table
    train = joined([sts2012(folder, "train", name) for name in STS2012_TRAIN])
    features = learning.features_of_texts(table, *train[:2])
    start = learning.new_head(features, 5, networks=5)
    head = learning.train(start, features, train.gold, learning.Schedule(20, batch=32, decay=1))
    tests = {name: sts2012(folder, "test", name) for name in STS2012_TEST}
    row = task2012.result_row(
        lambda name: head.predict(learning.features_of_texts(table, *tests[name][:2])), tests
    )
    winner = {"task winner": task2012.TEST["task winner"]}
    return ResultTable("STS 2012 test sets, Pearson x 100", {"a new head": row}, winner)


def tables(nlp: Language, folder: Path) -> list[ResultTable]:
    """nlp: a pipeline whose every component is an `sts`, the first of them without the encoder."""

    def scores(component: Any, pairs: Pairs, measure: str) -> np.ndarray:
        return component.pairs(pairs.left, pairs.right, measure=measure)

    benchmark: dict[str, dict[str, float]] = {}
    levels: dict[str, dict[str, float]] = {}
    for name, component in nlp.pipeline:
        for split in ("dev", "test"):
            pairs = stsb(folder, split)
            ours = scores(component, pairs, "sts")
            benchmark[f"{name}, {split}"] = {
                "Spearman": spearman(ours, pairs.gold),
                "Pearson": pearson(ours, pairs.gold),
                "mean absolute error": float(np.abs(ours - pairs.gold).mean()),
            }
        for level in CLSS_LEVELS:
            pairs = clss_texts(folder, "test", level)
            ours = scores(component, pairs, "cross_level")
            levels.setdefault(name, {})[level] = pearson(ours, pairs.gold)
    return [
        ResultTable("STS Benchmark", benchmark, style=".3f"),
        ResultTable(
            "CLSS 2014 test sets, Pearson of the cross-level score", levels, _CLSS_WINNERS, ".3f"
        ),
        _sts2012(nlp.pipeline[0][1], folder),
    ]
