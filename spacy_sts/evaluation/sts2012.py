"""Dinu and Thater's three tables, by the protocol of their paper."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from spacy.language import Language

from ..arrays.pairs import Pairs
from ..baselines.strings import bag_of_words
from ..components.vectors import VectorSimilarity
from ..vectors.mixture import MEASURES, Mixture
from .gold import STS2012_TEST, STS2012_TRAIN, sts2012
from .metrics import pearson, sts2012_totals
from .report import Figures, ResultTable

# The training set whose weights score each test set.
_WEIGHTS = {**{name: name for name in STS2012_TRAIN}, "OnWN": "MSRvid", "SMTnews": "MSRpar"}
_TOTALS = ("ALL", "ALLnrm", "Mean")
_UNIT = ", unit length"
_MIXED = ["basic/add", "ctx/add", "basic/align", "overlap"]
# Each mixture's measures and ridge penalty. 0.3 carried over best from one training set to another.
_MIXTURES = {
    "mixture": (_MIXED, 0.0),
    "mixture" + _UNIT: ([name + _UNIT if name.endswith("add") else name for name in _MIXED], 0.0),
    "mixture, ridge": (_MIXED, 0.3),
}


def _published(columns: tuple[str, ...], rows: dict[str, tuple[float, ...]]) -> Figures:
    return {row: dict(zip(columns, values, strict=True)) for row, values in rows.items()}


_TRAINING = _published(
    STS2012_TRAIN,
    {
        "basic/add": (70.9, 33.3, 31.8),
        "ctx/add": (65.7, 23.0, 30.4),
        "basic/align": (74.6, 40.5, 32.1),
        "overlap": (56.8, 59.5, 50.0),
        "mixture": (78.1, 61.8, 54.1),
    },
)
_ABLATION = _published(
    STS2012_TRAIN,
    {
        "without basic/add": (-2.1, -0.1, -1.5),
        "without ctx/add": (-0.6, 1.3, 0.4),
        "without basic/align": (-4.1, -1.9, -2.6),
        "without overlap": (-0.1, -17.0, -23.0),
    },
)
TEST = _published(
    (*STS2012_TEST, *_TOTALS),
    {
        "basic/align": (77.1, 40.4, 26.8, 57.2, 35.0, 49.5, 78.7, 50.6),
        "mixture": (83.1, 63.1, 37.1, 59.6, 38.0, 45.4, 82.5, 60.0),
        "official baseline": (30.0, 43.3, 45.4, 58.6, 39.1, 31.1, 67.3, 43.5),
        "task winner": (87.3, 68.3, 52.8, 66.4, 49.3, 82.3, 85.7, 67.7),
    },
)


def _measure(nlp: Language, pairs: Pairs) -> dict[str, np.ndarray]:
    """Every system's scores. The paper sums vectors as they are; "unit length" scales them first."""
    docs = list(nlp.pipe(pairs.left + pairs.right))
    a = np.arange(len(pairs.gold))
    component = VectorSimilarity.of(docs[0])
    wanted = [*MEASURES[:3], ("align", "ctx"), MEASURES[3]]
    names = [*_MIXED[:3], "ctx/align", "overlap"]
    raw = component.measures(docs, a, a + len(a), wanted, unit_length=False)
    unit = component.measures(docs, a, a + len(a), wanted[:2], unit_length=True)
    return {**dict(zip(names, raw.T)), **dict(zip((name + _UNIT for name in names), unit.T))}


def _columns(scores: dict[str, np.ndarray], names: list[str]) -> np.ndarray:
    return np.column_stack([scores[name] for name in names])


def _cross_validated(features: np.ndarray, gold: np.ndarray, ridge: float = 0) -> float:
    folds = np.random.default_rng(0).permutation(len(gold)) % 10
    scores = np.empty(len(gold))
    for fold in range(10):
        held = folds == fold
        scores[held] = Mixture.fit(features[~held], gold[~held], {}, ridge).predict(features[held])
    return 100 * pearson(scores, gold)


def result_row(scores: Callable[[str], np.ndarray], tests: dict[str, Pairs]) -> dict[str, float]:
    """Pearson x 100 on each test set, and the task's three totals."""
    ours, gold = [scores(name) for name in tests], [pairs.gold for pairs in tests.values()]
    row = {**dict(zip(tests, map(pearson, ours, gold))), **sts2012_totals(ours, gold)}
    return {column: 100 * value for column, value in row.items()}


def training_tables(
    measured: dict[str, dict[str, np.ndarray]], sets: dict[str, Pairs]
) -> list[ResultTable]:
    training: Figures = {}
    ablation: Figures = {}
    for name, pairs in sets.items():
        for system, scores in measured[name].items():
            training.setdefault(system, {})[name] = 100 * pearson(scores, pairs.gold)
        for system, (parts, ridge) in _MIXTURES.items():
            features = _columns(measured[name], parts)
            training.setdefault(system, {})[name] = _cross_validated(features, pairs.gold, ridge)
        for part in _MIXED:
            features = _columns(measured[name], [other for other in _MIXED if other != part])
            change = _cross_validated(features, pairs.gold) - training["mixture"][name]
            ablation.setdefault(f"without {part}", {})[name] = change
    return [
        ResultTable("STS 2012 training sets, Pearson x 100", training, _TRAINING),
        ResultTable("Ablation: change in the mixture's figure", ablation, _ABLATION, "+.1f"),
    ]


def tables(nlp: Language, folder: Path) -> list[ResultTable]:
    """nlp: a pipeline with a parser and `sts_vectors`. folder: the gold data."""
    trains = {name: sts2012(folder, "train", name) for name in STS2012_TRAIN}
    tests = {name: sts2012(folder, "test", name) for name in STS2012_TEST}
    on_train = {name: _measure(nlp, pairs) for name, pairs in trains.items()}
    on_test = {name: _measure(nlp, pairs) for name, pairs in tests.items()}

    def mixed(parts: list[str], ridge: float) -> Callable[[str], np.ndarray]:
        def scores(name: str) -> np.ndarray:
            source = _WEIGHTS[name]
            mixture = Mixture.fit(_columns(on_train[source], parts), trains[source].gold, {}, ridge)
            return mixture.predict(_columns(on_test[name], parts))

        return scores

    systems = {
        "basic/align": lambda name: on_test[name]["basic/align"],
        **{system: mixed(*recipe) for system, recipe in _MIXTURES.items()},
        "official baseline": lambda name: np.array(list(map(bag_of_words, *tests[name][:2]))),
    }
    results = {system: result_row(scores, tests) for system, scores in systems.items()}
    return [
        *training_tables(on_train, trains),
        ResultTable("STS 2012 test sets, Pearson x 100", results, TEST),
    ]
