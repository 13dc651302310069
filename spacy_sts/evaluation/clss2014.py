"""Başkaya's four tables and two side experiments, and our further trials of S-CODE.

As in the paper, each level is fitted on its training and test texts together, without labels.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from tqdm import tqdm

from ..arrays.pairs import Pairs
from ..arrays.threads import thread_map
from ..baselines import strings as baselines
from ..components.scode import ScodeSimilarity
from ..components.terms import read_terms
from ..errors import import_extra
from ..scode.embedding import Embedding
from ..scode.observations import Observations, SubstituteObservations
from ..scode.substitutes import Source
from .gold import CLSS_LEVELS, clss2014
from .metrics import pearson, spearman
from .report import Figures, ResultTable
from .wordnet_baselines import wordnet_baseline

LEVELS = CLSS_LEVELS[:2]
_SPLITS = ("train", "test")
_SUBSTITUTE_DIMENSIONS = dict(zip(LEVELS, (200, 100)))
_SWEEP = (10, 25, 50, 100, 200, 400)
_ENRICHING = (2000, 10_000)
# Pearson and Spearman, on paragraph2sentence's two sets and then on sentence2phrase's.
_PUBLISHED = {
    "words": (0.671, 0.676, 0.732, 0.727, 0.607, 0.568, 0.680, 0.646),
    "substitutes": (0.542, 0.531, 0.698, 0.700, 0.620, 0.579, 0.617, 0.612),
    "LCS": (0.499, 0.602, 0.527, 0.613, 0.500, 0.582, 0.562, 0.626),
    "lch": (0.584, 0.596, 0.629, 0.627, 0.484, 0.491, 0.526, 0.544),
    "lin": (0.568, 0.562, 0.612, 0.601, 0.492, 0.470, 0.501, 0.498),
    "JI": (0.613, 0.644, 0.640, 0.687, 0.465, 0.465, 0.540, 0.555),
}
# The variants: what share of the draws goes to the observed word.
_OBSERVED = (0.0, 0.5, 0.8)

Result = np.ndarray  # (split, Pearson or Spearman)


class TaskLevel:
    """One level's texts: the left then the right ones of the training set, then the test set's."""

    def __init__(self, nlp: Language, folder: Path, name: str, seeds: int) -> None:
        self.nlp, self.name, self.seeds = nlp, name, seeds
        self.sets: list[Pairs] = [clss2014(folder, split, name) for split in _SPLITS]
        self.sides = [list(nlp.pipe(side)) for pairs in self.sets for side in pairs[:2]]
        self.docs = [doc for side in self.sides for doc in side]

    def judge(self, scores: Sequence[np.ndarray]) -> Result:
        both = zip(scores, self.sets)
        return np.array(
            [[f(ours, pairs.gold) for f in (pearson, spearman)] for ours, pairs in both]
        )

    def baseline(self, score: Callable[[Doc, Doc], float]) -> Result:
        return self.judge([np.array(list(map(score, *self.sides[i : i + 2]))) for i in (0, 2)])

    def _cosines(self, vectors: np.ndarray) -> Result:
        sides = np.split(vectors, np.cumsum([len(side) for side in self.sides]))
        return self.judge([(sides[i] * sides[i + 1]).sum(axis=1) for i in (0, 2)])

    def points(self, observations: Observations, dim: int) -> Result:
        """The cosines of the raw points, averaged over the seeds."""

        def run(seed: int) -> Result:
            fitted = Embedding.fit(observations, {"dim": dim, "seed": seed}, {}, progress=False)
            return self._cosines(fitted.points(observations))

        return np.mean(thread_map(run, range(self.seeds)), axis=0)

    def observe(self, extra: Sequence[Doc] = (), **options: Any) -> Observations:
        return ScodeSimilarity(self.nlp.vocab, **options).observe([*self.docs, *extra])[0]

    def unseen(self) -> Result:
        """Each set scored by a component that was fitted on the other set's texts alone."""

        def scores(seed: int, i: int) -> np.ndarray:
            other = self.sides[2 - i] + self.sides[3 - i]
            return (
                ScodeSimilarity(self.nlp.vocab, seed=seed).fit(other).pairs(*self.sides[i : i + 2])
            )

        runs = [self.judge([scores(seed, i) for i in (0, 2)]) for seed in range(self.seeds)]
        return np.mean(runs, axis=0)

    def tfidf(self) -> Result:
        """scikit-learn's TF-IDF over the same lemmas, fitted on all the texts."""
        counts = self.observe().expected()[1].copy()
        counts.sum_duplicates()
        transformer = import_extra("sklearn.feature_extraction.text", "papers").TfidfTransformer()
        return self._cosines(transformer.fit_transform(counts).toarray())


def _tokens(source: Any) -> str:
    size = source.meta.get("tokens")
    return f"{size / 1e6:.1f} M tokens" if size else source.meta["sources"][0]


def _substitutes(level: TaskLevel, sources: Sequence[Source], bar: tqdm) -> dict[str, Result]:
    """The paper's setting under each model, and variants under the last."""
    dim, results = _SUBSTITUTE_DIMENSIONS[level.name], {}
    tokens, stop_words = read_terms(level.docs, "text"), level.nlp.Defaults.stop_words
    for source in sources:
        results["substitutes"] = level.points(SubstituteObservations(tokens, source, 0, None), dim)
        results[f"substitutes, {_tokens(source)}"] = results["substitutes"]
        bar.update()
    variants = {}
    for observed in (*_OBSERVED, 1.0):
        name = f"substitutes, no stop words, observed word {observed:.0%}"
        variants[name] = level.points(
            SubstituteObservations(tokens, sources[-1], observed, stop_words), dim
        )
        bar.update()
    # With every draw the observed word, no substitute is left: that one is the control.
    best = max(list(variants)[:-1], key=lambda name: variants[name][0, 0])
    return {**results, **variants, "substitutes, best variant on the training set": variants[best]}


def _run(
    level: TaskLevel, sources: Sequence[Source], extra: Sequence[Doc], bar: tqdm
) -> dict[str, Result]:
    words = level.observe()
    return {
        "words": level.points(words, 100),
        **_substitutes(level, sources, bar),
        "LCS": level.baseline(lambda a, b: baselines.longest_common_substring(a.text, b.text)),
        "lch": level.baseline(wordnet_baseline("lch")),
        "lin": level.baseline(wordnet_baseline("lin")),
        "JI": level.baseline(lambda a, b: baselines.jaccard(a.text, b.text)),
        "syntax": level.points(level.observe(input="syntax"), 100),
        "words, texts unseen by the fit": level.unseen(),
        "TF-IDF": level.tfidf(),
        **{f"side:{dim} dimensions": level.points(words, dim) for dim in _SWEEP},
        **{
            f"side:100 dimensions, {len(extra[:count]):,} corpus sentences added": level.points(
                level.observe(extra[:count]), 100
            )
            for count in _ENRICHING
        },
    }


def _table(
    title: str, results: Mapping[str, Mapping[str, Result]], rows: list[str], split: int
) -> ResultTable:
    figures: Figures = {
        row.removeprefix("side:"): {
            f"{level} {_SPLITS[s]}": float(results[level][row][s, 0])
            for level in results
            for s in range(split + 1)
        }
        for row in rows
    }
    return ResultTable(title, figures, style=".3f")


def tables(
    nlp: Language, folder: Path, sources: Sequence[Source], sentences: Sequence[str], seeds: int
) -> list[ResultTable]:
    """sources: language models, the largest last. sentences: from a corpus, to enrich a fit with."""
    for name in ("lch", "lin"):  # so that missing data stops the run at its start
        wordnet_baseline(name)
    sample = np.random.default_rng(0).permutation(len(sentences))[: _ENRICHING[-1]]
    extra = list(nlp.pipe(sentences[i] for i in sample))
    with tqdm(
        desc="Substitute fits", total=len(LEVELS) * (len(sources) + len(_OBSERVED) + 1)
    ) as bar:
        results = {
            name: _run(TaskLevel(nlp, folder, name, seeds), sources, extra, bar) for name in LEVELS
        }
    papers = []
    for i, (level, s) in enumerate((level, s) for level in LEVELS for s in range(2)):
        columns = ("Pearson", "Spearman")
        ours = {row: dict(zip(columns, results[level][row][s].tolist())) for row in _PUBLISHED}
        published = {row: dict(zip(columns, _PUBLISHED[row][2 * i : 2 * i + 2])) for row in ours}
        papers.append(ResultTable(f"{level}, {_SPLITS[s]} set", ours, published, ".3f"))
    others = [row for row in results[LEVELS[0]] if row not in _PUBLISHED]
    side = [row for row in others if row.startswith("side:")]
    return [
        *papers,
        _table("The paper's side experiments, with words: Pearson", results, side, 0),
        _table("Beyond the paper: Pearson", results, [r for r in others if r not in side], 1),
    ]
