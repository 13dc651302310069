"""Dinu and Thater's three tables by the protocol of their paper, and what our choices add."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..arrays.pairs import Pairs
from ..baselines.strings import bag_of_words
from ..components.vectors import space_terms
from ..vectors import scoring
from ..vectors.mixture import Mixture
from ..vectors.ppmi import Space
from ..vectors.settings import PAPER, SpaceSettings
from .gold import STS2012_TEST, STS2012_TRAIN, sts2012
from .metrics import pearson, sts2012_totals
from .report import Figures, ResultTable

# Each system's (pairs,) scores on one set.
Scores = dict[str, np.ndarray]

# The training set whose weights score each test set.
_WEIGHTS = {**{name: name for name in STS2012_TRAIN}, "OnWN": "MSRvid", "SMTnews": "MSRpar"}
_FOLDS = 10
_TOTALS = ("ALL", "ALLnrm", "Mean")
# The paper sums word vectors as they are. Rows with this ending scale each to length 1 first.
_UNIT = ", unit length"
_SYSTEMS = {
    "basic/add": ("add", "basic"),
    "ctx/add": ("add", "ctx"),
    "basic/align": ("align", "basic"),
    "ctx/align": ("align", "ctx"),
    "overlap": ("overlap", "basic"),
}


class MixtureRecipe(NamedTuple):
    """The systems that a mixture combines, and the penalty on its squares and cross terms."""

    systems: Sequence[str]
    ridge: float = 0.0

    def features(self, scores: Scores) -> np.ndarray:
        return np.column_stack([scores[system] for system in self.systems])


_MIXED = ("basic/add", "ctx/add", "basic/align", "overlap")
_MIXTURES = {
    "mixture": MixtureRecipe(_MIXED),
    "mixture" + _UNIT: MixtureRecipe(("basic/add" + _UNIT, "ctx/add" + _UNIT, *_MIXED[2:])),
    # This penalty carried over best from one training set to another.
    "mixture, ridge": MixtureRecipe(_MIXED, ridge=0.3),
}
# Each of our choices alone, as a change to the paper's setting, and the systems that it is about.
_CHOICES = {
    "marginals after the cut": (PAPER._replace(marginals="after"), ["basic/add"]),
    "no stop words as dimensions": (PAPER._replace(stop_dimensions=False), ["basic/add"]),
    "a dimension for each unknown word": (PAPER._replace(unknown_dimensions=True), ["basic/add"]),
    "exact numbers and negations": (PAPER._replace(exact_numbers=True), ["basic/align"]),
    "prepositions joined": (PAPER._replace(join_prepositions=True), ["ctx/add", "ctx/align"]),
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


class ParsedSet(NamedTuple):
    """One set's labelled pairs, with the Docs of its left texts and then of its right ones."""

    pairs: Pairs
    docs: list[Doc]

    def measure(self, space: Space) -> Scores:
        """Score the pairs under every system but the mixtures."""
        terms = space_terms(self.docs, space, parse=True)
        a, b = np.arange(len(self.docs)).reshape(2, -1)
        measures, sums = list(_SYSTEMS.values()), ["basic/add", "ctx/add"]
        raw = scoring.score(space, terms, a, b, measures, unit_length=False)
        unit = scoring.score(space, terms, a, b, [_SYSTEMS[s] for s in sums], unit_length=True)
        return dict(zip([*_SYSTEMS, *(system + _UNIT for system in sums)], [*raw.T, *unit.T]))


def parse_sets(nlp: Language, folder: Path, split: str) -> dict[str, ParsedSet]:
    """Read and parse all the training or test sets."""
    names = STS2012_TRAIN if split == "train" else STS2012_TEST
    sets = {name: sts2012(folder, split, name) for name in names}
    return {name: ParsedSet(p, list(nlp.pipe(p.left + p.right))) for name, p in sets.items()}


def _cross_validated(recipe: MixtureRecipe, scores: Scores, gold: np.ndarray) -> float:
    """Return a mixture's Pearson x 100, with each fold scored by weights from the others."""
    features = recipe.features(scores)
    folds = np.random.default_rng(0).permutation(len(gold)) % _FOLDS
    predicted = np.empty(len(gold))
    for fold in range(_FOLDS):
        held_out = folds == fold
        mixture = Mixture.fit(features[~held_out], gold[~held_out], {}, recipe.ridge)
        predicted[held_out] = mixture.predict(features[held_out])
    return 100 * pearson(predicted, gold)


def result_row(scores: Callable[[str], np.ndarray], tests: dict[str, Pairs]) -> dict[str, float]:
    """Return Pearson x 100 on each test set, and the task's three totals.

    scores: gives a system's scores for the set of that name.
    """
    ours, gold = [scores(name) for name in tests], [pairs.gold for pairs in tests.values()]
    row = {**dict(zip(tests, map(pearson, ours, gold))), **sts2012_totals(ours, gold)}
    return {column: 100 * value for column, value in row.items()}


class SpaceTrial:
    """One space, measured on the training sets."""

    def __init__(self, space: Space, trains: dict[str, ParsedSet]) -> None:
        self.space = space
        self.gold = {name: parsed.pairs.gold for name, parsed in trains.items()}
        self.scores = {name: parsed.measure(space) for name, parsed in trains.items()}

    def _mixture_row(self, recipe: MixtureRecipe) -> dict[str, float]:
        return {n: _cross_validated(recipe, self.scores[n], gold) for n, gold in self.gold.items()}

    def training(self) -> Figures:
        """Return every system's Pearson x 100 on each training set."""
        figures: Figures = {}
        for name, gold in self.gold.items():
            for system, scores in self.scores[name].items():
                figures.setdefault(system, {})[name] = 100 * pearson(scores, gold)
        return figures | {row: self._mixture_row(recipe) for row, recipe in _MIXTURES.items()}

    def ablation(self) -> Figures:
        """Return how the mixture's figures change without each of its systems."""
        whole, figures = self._mixture_row(_MIXTURES["mixture"]), {}
        for left_out in _MIXED:
            row = self._mixture_row(MixtureRecipe([s for s in _MIXED if s != left_out]))
            figures[f"without {left_out}"] = {name: row[name] - whole[name] for name in row}
        return figures

    def test(self, tests: dict[str, ParsedSet]) -> Figures:
        """Return the test figures of basic/align, and of mixtures fitted on the training sets."""
        pairs = {name: parsed.pairs for name, parsed in tests.items()}
        scores = {name: parsed.measure(self.space) for name, parsed in tests.items()}

        def mixture_row(recipe: MixtureRecipe) -> dict[str, float]:
            fitted = {
                name: Mixture.fit(recipe.features(self.scores[name]), gold, {}, recipe.ridge)
                for name, gold in self.gold.items()
            }
            return result_row(
                lambda name: fitted[_WEIGHTS[name]].predict(recipe.features(scores[name])), pairs
            )

        return {
            "basic/align": result_row(lambda name: scores[name]["basic/align"], pairs),
            **{row: mixture_row(recipe) for row, recipe in _MIXTURES.items()},
        }


def _paper_tables(
    trial: SpaceTrial, tests: dict[str, ParsedSet], setting: str
) -> list[ResultTable]:
    """Make the paper's training, ablation and test tables for one space."""
    pairs = {name: parsed.pairs for name, parsed in tests.items()}
    baseline = result_row(
        lambda name: np.array(list(map(bag_of_words, pairs[name].left, pairs[name].right))), pairs
    )
    test = {**trial.test(tests), "official baseline": baseline}
    return [
        ResultTable(
            f"STS 2012 training sets, {setting}, Pearson x 100", trial.training(), _TRAINING
        ),
        ResultTable(
            "Ablation: change in the mixture's figure", trial.ablation(), _ABLATION, "+.1f"
        ),
        ResultTable(f"STS 2012 test sets, {setting}, Pearson x 100", test, TEST),
    ]


def _choices_table(
    derive: Callable[[SpaceSettings], Space], trains: dict[str, ParsedSet]
) -> ResultTable:
    """Measure each of our choices alone, on the training sets."""
    figures: Figures = {}
    for choice, (settings, systems) in _CHOICES.items():
        training = SpaceTrial(derive(settings), trains).training()
        figures |= {f"{choice}: {system}": training[system] for system in [*systems, "mixture"]}
    return ResultTable("The paper's setting with one choice of ours, Pearson x 100", figures)


def tables(
    nlp: Language, folder: Path, space: Space, derive: Callable[[SpaceSettings], Space] | None
) -> list[ResultTable]:
    """Make all the tables.

    nlp: a pipeline with a parser. folder: the gold data.
    derive: makes a space of the same corpus in another setting. With it, the paper's tables are in
        the paper's setting, and those of `space` follow. Without it, they are of `space`.
    """
    trains, tests = parse_sets(nlp, folder, "train"), parse_sets(nlp, folder, "test")
    given = SpaceTrial(space, trains)
    if derive is None:
        return _paper_tables(given, tests, "the given space")
    return [
        *_paper_tables(SpaceTrial(derive(PAPER), trains), tests, "the paper's setting"),
        _choices_table(derive, trains),
        ResultTable("STS 2012 training sets, the given space, Pearson x 100", given.training()),
        ResultTable("STS 2012 test sets, the given space, Pearson x 100", given.test(tests)),
    ]
