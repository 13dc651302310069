"""Başkaya's four tables and two side experiments, and our further trials of S-CODE."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from ..arrays.progress import progress_bar
from ..baselines import strings as baselines
from ..scode.substitutes import Source
from .clss_level import SPLITS, Correlations, Result, TaskLevel
from .gold import CLSS_LEVELS
from .report import Figures, ResultTable
from .wordnet_baselines import wordnet_baseline

LEVELS = CLSS_LEVELS[:2]
# The paper's numbers of dimensions.
_WORD_DIMENSIONS = 100
_SUBSTITUTE_DIMENSIONS = dict(zip(LEVELS, (200, 100)))
# The side experiments: numbers of dimensions, and of corpus sentences that are added to the fit.
_SWEEP = (10, 25, 50, 100, 200, 400)
_ENRICHING = (2000, 10_000)
# Our variants of substitutes: the share of the draws that goes to the observed word.
_OBSERVED = (0.0, 0.5, 0.8)

_AS_DESCRIBED = "substitutes, as the paper describes"
_AS_CODED = "substitutes, as the author's code feeds them"
# Pearson and Spearman, on paragraph2sentence's two sets and then on sentence2phrase's.
_PUBLISHED_SUBSTITUTES = ((0.542, 0.531), (0.698, 0.700), (0.620, 0.579), (0.617, 0.612))
_PUBLISHED = {
    "words": ((0.671, 0.676), (0.732, 0.727), (0.607, 0.568), (0.680, 0.646)),
    _AS_DESCRIBED: _PUBLISHED_SUBSTITUTES,
    _AS_CODED: _PUBLISHED_SUBSTITUTES,
    "LCS": ((0.499, 0.602), (0.527, 0.613), (0.500, 0.582), (0.562, 0.626)),
    "lch": ((0.584, 0.596), (0.629, 0.627), (0.484, 0.491), (0.526, 0.544)),
    "lin": ((0.568, 0.562), (0.612, 0.601), (0.492, 0.470), (0.501, 0.498)),
    "JI": ((0.613, 0.644), (0.640, 0.687), (0.465, 0.465), (0.540, 0.555)),
}

Row = tuple[str, Result]
# By level, then by row.
Results = Mapping[str, Mapping[str, Result]]


def paper_rows(level: TaskLevel, source: Source) -> Iterator[Row]:
    """Run the systems that the paper reports."""
    train_words, test_words = (level.words(level.docs[split]) for split in SPLITS)
    yield "words", level.scode(train_words, test_words, _WORD_DIMENSIONS)

    dim = _SUBSTITUTE_DIMENSIONS[level.name]
    train, test = (level.substitutes(split, source, skip_stop_words=False) for split in SPLITS)
    yield _AS_DESCRIBED, level.scode(train, test, dim)
    # In osmanbaskaya/semeval14-task3 at 2d440cad, the rule of run/Makefile that writes this
    # system's test input reads the other system's file. So the test texts go in as their lemmas.
    train = level.substitutes("train", source, skip_stop_words=True)
    yield _AS_CODED, level.scode(train, test_words, dim)

    yield "LCS", level.baseline(lambda a, b: baselines.longest_common_substring(a.text, b.text))
    yield "lch", level.baseline(wordnet_baseline("lch"))
    yield "lin", level.baseline(wordnet_baseline("lin"))
    yield "JI", level.baseline(lambda a, b: baselines.jaccard(a.text, b.text))


def side_rows(level: TaskLevel, extra: Sequence[Doc]) -> Iterator[Row]:
    """Run the paper's side experiments on the training set. extra: sentences from a corpus."""
    words = level.words(level.docs["train"])
    for dim in _SWEEP:
        yield f"{dim} dimensions", {"train": level.points("train", words, dim)}
    for count in _ENRICHING:
        added = extra[:count]
        figures = level.points("train", words, _WORD_DIMENSIONS, beside=[level.words(added)])
        name = f"{_WORD_DIMENSIONS} dimensions, {len(added):,} corpus sentences added"
        yield name, {"train": figures}


def _size_of(source: Any) -> str:
    """Name a language model by its number of tokens, or by its file if it does not say."""
    size = source.meta.get("tokens")
    return f"{size:,} tokens" if size else source.meta["sources"][0]


def _variant_rows(level: TaskLevel, source: Source) -> Iterator[Row]:
    """Give the observed word a share of the draws, and skip stop words.

    Only the best share on the training set goes on to the test set. So does the control, in which
    every draw is the observed word and no substitute is left.
    """
    dim, shares = _SUBSTITUTE_DIMENSIONS[level.name], (*_OBSERVED, 1.0)

    def observe(split: str, share: float) -> Any:
        return level.substitutes(split, source, skip_stop_words=True, observed=share)

    training = {share: level.points("train", observe("train", share), dim) for share in shares}
    best = max(_OBSERVED, key=lambda share: training[share].pearson)
    for share in shares:
        result = {"train": training[share]}
        if share in (best, 1.0):
            beside = [observe("train", share)]
            result["test"] = level.points("test", observe("test", share), dim, beside=beside)
        yield f"substitutes, no stop words, observed word {share:.0%}", result


def further_rows(level: TaskLevel, sources: Sequence[Source]) -> Iterator[Row]:
    """Run what the paper does not have. sources: language models, the largest last."""
    for source in sources[:-1]:
        train, test = (level.substitutes(split, source, skip_stop_words=False) for split in SPLITS)
        result = level.scode(train, test, _SUBSTITUTE_DIMENSIONS[level.name])
        yield f"substitutes, {_size_of(source)}", result
    yield from _variant_rows(level, sources[-1])
    train, test = (level.words(level.docs[split], input="syntax") for split in SPLITS)
    yield "syntax", level.scode(train, test, _WORD_DIMENSIONS)
    yield "words, texts unseen by the fit", level.unseen()
    yield "TF-IDF", level.tfidf()


def _paper_tables(results: Results) -> Iterator[ResultTable]:
    """Make one table for each set, with the published figures."""

    def cells(figures: Sequence[float]) -> dict[str, float]:
        return dict(zip(map(str.title, Correlations._fields), figures))

    sets = [(level, split) for level in LEVELS for split in SPLITS]
    for i, (level, split) in enumerate(sets):
        ours = {row: cells(result[split]) for row, result in results[level].items()}
        published = {row: cells(figures[i]) for row, figures in _PUBLISHED.items()}
        yield ResultTable(f"{level}, {split} set", ours, published, ".3f")


def _pearson_table(title: str, results: Results) -> ResultTable:
    """Make one table with a column for each set."""
    figures: Figures = {}
    for level, rows in results.items():
        for row, result in rows.items():
            cells = {f"{level} {split}": found.pearson for split, found in result.items()}
            figures.setdefault(row, {}).update(cells)
    filled = {column for cells in figures.values() for column in cells}
    order = [f"{level} {split}" for level in results for split in SPLITS]
    return ResultTable(title, figures, style=".3f", order=[c for c in order if c in filled])


def tables(
    nlp: Language, folder: Path, sources: Sequence[Source], sentences: Sequence[str], seeds: int
) -> list[ResultTable]:
    """Make all the tables.

    sources: language models, the largest last. sentences: from a corpus, to enrich a fit with.
    """
    for name in ("lch", "lin"):  # so that missing data stops the run at its start
        wordnet_baseline(name)
    sample = np.random.default_rng(0).permutation(len(sentences))[: _ENRICHING[-1]]
    extra = list(nlp.pipe(sentences[i] for i in sample))
    paper, side, further = {}, {}, {}
    for name in LEVELS:
        level = TaskLevel(nlp, folder, name, seeds)
        paper[name] = _collect(f"{name}: the paper", paper_rows(level, sources[-1]))
        side[name] = _collect(f"{name}: side experiments", side_rows(level, extra))
        further[name] = _collect(f"{name}: beyond the paper", further_rows(level, sources))
    return [
        *_paper_tables(paper),
        _pearson_table("The paper's side experiments, with words: Pearson", side),
        _pearson_table("Beyond the paper: Pearson", further),
    ]


def _collect(description: str, rows: Iterator[Row]) -> dict[str, Result]:
    return dict(iter(progress_bar(description, rows, unit=" rows")))


def masked_row(level: TaskLevel, source: Source) -> Result:
    """Run S-CODE on a masked model's substitutes. Skipping stop words halves its time."""
    train, test = (level.substitutes(split, source, skip_stop_words=True) for split in SPLITS)
    return level.scode(train, test, _SUBSTITUTE_DIMENSIONS[level.name])


def masked_table(
    nlp: Language, folder: Path, source: Source, names: Sequence[str], seeds: int
) -> ResultTable:
    """Make the masked model's row for these levels. It is too slow to be one of `tables`."""
    row = f"substitutes, no stop words, {_size_of(source)}"
    levels = (TaskLevel(nlp, folder, name, seeds) for name in names)
    results = {level.name: {row: masked_row(level, source)} for level in levels}
    return _pearson_table("Substitutes from a masked model: Pearson", results)
