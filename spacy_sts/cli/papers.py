"""Commands that rerun the papers: the steps of project.yml."""

import math
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from spacy.language import Language
from typer import Argument, Option

from ..components.finding import find_component
from ..components.loading import PARSER, load_pipeline, process
from ..components.texts import check_choice
from ..corpora import nltk_packages
from ..corpora.corpus import Corpus
from ..errors import InputError
from ..evaluation import clss2014 as clss2014_task
from ..evaluation import gold as gold_data
from ..evaluation import sts2012 as sts2012_task
from ..evaluation.fetching import fetch_gold
from ..evaluation.report import publish
from ..scode.masked import MaskedModel
from ..scode.ngrams import NgramModel
from ..scode.sources import open_ngrams
from ..storage.files import whole_file
from ..storage.models import check_target, kind_of
from ..tables.inputs import read_labelled
from ..tables.messages import note
from ..tables.reading import Dialect
from ..training.scode.language_model import train_ngrams
from ..training.vectors import space
from ..vectors.counts import Counts
from ..vectors.mixture import TOP, Mixture
from ..vectors.ppmi import Space
from ..vectors.settings import SpaceSettings
from . import options
from .methods import check_choice_fits, pipeline_for

Seeds = Annotated[int, Option(min=1, help="How many fits each figure is the mean of.")]

_SPACE = SpaceSettings()
# The corpus sentences that a fit is enriched with are drawn from this many.
_MOST_SENTENCES = 1_000_000


def gold(
    folder: Annotated[Path, Argument(help="The folder to fill.")],
    mirror: Annotated[
        Path | None,
        Option(envvar="SPACY_STS_GOLD", help="Copy from this folder, with no download."),
    ] = None,
    extra: Annotated[
        bool,
        Option(
            "--extra",
            help="Also fetch the texts that the default scorer learns from, and the sets that the "
            "benchmarks measure on.",
        ),
    ] = False,
) -> None:
    """Fetch the benchmarks' gold data, and verify its checksums."""
    fetched = fetch_gold(folder, mirror, extra)
    note(f"The gold data in {folder} is whole. {fetched} files were fetched.")


def corpus(
    folder: Annotated[Path, Argument(help="The folder to fill.")],
    source: Annotated[
        list[str] | None,
        Option(
            help="In place of the open corpus, any of: "
            + ", ".join([*nltk_packages.SOURCES, *gold_data.SOURCES]),
            metavar="NAME",
        ),
    ] = None,
    gold: Annotated[Path, Option(help="The gold data, for the sources that NLTK lacks.")] = Path(
        "assets/downloads/gold"
    ),
    share: options.Share = 1.0,
) -> None:
    """Write the open corpus from NLTK's data packages, one sentence a line."""
    for name in source or nltk_packages.OPEN_CORPUS:
        from_gold = gold_data.SOURCES.get(name)
        sentences = from_gold(gold) if from_gold else nltk_packages.sentences(name)
        sentences = _evenly_spaced(sentences, share)
        folder.mkdir(parents=True, exist_ok=True)
        with whole_file(folder / f"{name}.txt") as file:
            file.writelines(f"{sentence}\n".encode() for sentence in sentences)
        note(f"{name}: {len(sentences):,} sentences")


def _evenly_spaced(texts: list[str], share: float) -> list[str]:
    count = math.ceil(share * len(texts))
    return [texts[i * len(texts) // count] for i in range(count)]


def build_space(
    corpus: options.CorpusPath,
    output: options.ModelOutput,
    window: Annotated[int, Option(min=1, max=100, help="Words counted on each side.")] = 5,
    min_count: Annotated[int, Option(min=1, help="Rarer co-occurrences count as none.")] = 3,
    normalisation: Annotated[
        str, Option(help="lemma (in lower case), lower or text. The last two need no tagger.")
    ] = "lemma",
    keep_stop_words: Annotated[
        bool, Option("--keep-stop-words", help="Give stop words and numbers vectors too.")
    ] = False,
    marginals: Annotated[
        str, Option(help="Sum PMI's marginals before or after the cut at --min-count.")
    ] = _SPACE.marginals,
    stop_dimensions: Annotated[
        bool, Option(help="Whether stop words are dimensions.")
    ] = _SPACE.stop_dimensions,
    unknown_dimensions: Annotated[
        bool, Option(help="Whether add gives each unknown word a dimension of its own.")
    ] = _SPACE.unknown_dimensions,
    exact_numbers: Annotated[
        bool, Option(help="Whether numbers and negations match only themselves.")
    ] = _SPACE.exact_numbers,
    join_prepositions: Annotated[
        bool, Option(help="Whether a preposition's object has its governor for context.")
    ] = _SPACE.join_prepositions,
    save_counts: Annotated[
        Path | None,
        Option(
            help="Keep the raw counts here. As CORPUS, they give other settings in seconds.",
            metavar="FOLDER",
        ),
    ] = None,
    pipeline: options.Pipeline = PARSER,
    encoding: options.Encoding = "utf-8",
    scheduler: Annotated[
        str | None, Option(help="Count on this Dask cluster.", metavar="ADDRESS")
    ] = None,
) -> None:
    """Build a space for sts_vectors from a corpus. A build that was cut off resumes."""
    settings = SpaceSettings(
        min_count, marginals, stop_dimensions, unknown_dimensions, exact_numbers, join_prepositions
    )
    if _holds_counts(corpus):
        check_target(output, Space)
        counts = _saved_counts(corpus, save_counts, window=window, normalisation=normalisation)
        built = space.derive_space(counts, settings, keep_stop_words=keep_stop_words)
        built.to_disk(output)
    else:
        built = space.build_space(
            Corpus(corpus, encoding=encoding),
            output,
            settings,
            pipeline=pipeline or PARSER,
            window=window,
            normalisation=normalisation,
            keep_stop_words=keep_stop_words,
            save_counts=save_counts,
            scheduler=scheduler,
        )
    note(
        f"Wrote {output}: {len(built):,} words and {built.sizes.sum():,} positive cells, "
        f"from {built.meta['tokens']:,} tokens."
    )


def _holds_counts(path: Path) -> bool:
    try:
        return kind_of(path) == Counts.kind
    except InputError:  # it is no model, so the reader of corpora has the say
        return False


def _saved_counts(folder: Path, save_counts: Path | None, **asked: object) -> Counts:
    """Open counts in place of a corpus, and refuse the options that would need a new count."""
    if save_counts is not None:
        raise InputError(f"{folder} holds counts already. Leave out --save-counts.")
    counts = _open_counts(folder)
    for name, value in asked.items():
        if counts.meta[name] != value:
            raise InputError(
                f"The counts in {folder} were taken with --{name} {counts.meta[name]}, not {value}. "
                f"Pass --{name} {counts.meta[name]}, or count the corpus again."
            )
    return counts


def _open_counts(folder: Path) -> Counts:
    """Open the counts of a whole corpus."""
    counts = Counts.from_disk(folder)
    if "lang" not in counts.meta:
        raise InputError(
            f"{folder} holds one shard of an unfinished build. "
            "Give a folder from `spacy-sts build-space --save-counts FOLDER`."
        )
    return counts


def _pipeline_with_space(method: str, model: Path | None, pipeline: str | None) -> Language:
    choice = options.ModelChoice([model] if model else None, pipeline)
    check_choice_fits(choice, ["add"])
    return pipeline_for(method, choice)


def fit_mixture(
    file: options.File,
    output: options.ModelOutput,
    left: options.Left = None,
    right: options.Right = None,
    label: options.Label = None,
    model: options.Model = None,
    pipeline: options.Pipeline = None,
    *,
    dialect: Dialect,
) -> None:
    """Fit weights for sts_mixture to pairs labelled from 0 to 5. --model takes a space."""
    check_target(output, Mixture)
    pairs = read_labelled(file, left, right, label, dialect, top=TOP)
    nlp = _pipeline_with_space("mixture", model, pipeline)
    mixture: Any = find_component(nlp, "sts_mixture")
    # Until it is fitted, it may have no weights for this language.
    with nlp.select_pipes(disable=mixture.name):
        mixture.fit(process(nlp, pairs.left), process(nlp, pairs.right), pairs.gold)
    mixture.stored.with_meta(sources=[file.name]).to_disk(output)
    note(f"Wrote {output}, fitted to {len(pairs.gold):,} pairs.")


def sts2012(
    gold: options.Gold,
    model: options.Model = None,
    pipeline: options.Pipeline = None,
    counts: Annotated[
        Path | None,
        Option(
            help="From build-space --save-counts: adds the paper's own setting, and each of ours.",
            metavar="FOLDER",
        ),
    ] = None,
    results: options.Results = Path("results"),
) -> None:
    """Print Dinu and Thater's three tables beside the published figures. --model takes a space."""
    derive = partial(space.derive_space, _open_counts(counts)) if counts else None
    nlp = _pipeline_with_space("ctx-add", model, pipeline)
    vectors: Any = find_component(nlp, "sts_vectors")
    publish(sts2012_task.tables(nlp, gold, vectors.stored, derive), results, "sts2012")


def train_lm(
    corpus: options.CorpusPath,
    output: options.ModelOutput,
    order: Annotated[int, Option(min=1, max=6, help="The longest n-gram.")] = 4,
    min_count: Annotated[int, Option(min=1, help="Rarer words become <unk>.")] = 2,
    every: Annotated[int, Option(min=1, help="Use only each nth text.")] = 1,
    lang: options.Lang = "en",
    encoding: options.Encoding = "utf-8",
) -> None:
    """Train a Kneser-Ney n-gram model, for the substitutes of sts_scode."""
    check_target(output, NgramModel)
    texts, nlp = Corpus(corpus, encoding=encoding), load_pipeline(f"blank:{lang}")
    texts.check_outside(output)
    model = train_ngrams(texts, nlp, order=order, min_count=min_count, every=every)
    model.to_disk(output)
    note(f"Wrote {output}: {len(model.words):,} words, from {model.meta['tokens']:,} tokens.")


def clss2014(
    gold: options.Gold,
    corpus: options.CorpusPath,
    lm: Annotated[
        list[str],
        Option(help="From train-lm, or an ARPA file. Repeat it, the best last.", metavar="PATH"),
    ],
    seeds: Seeds = 5,
    pipeline: options.Pipeline = PARSER,
    results: options.Results = Path("results"),
) -> None:
    """Print Başkaya's four tables beside the published figures, and the side experiments."""
    sources, nlp = [open_ngrams(name) for name in lm], load_pipeline(pipeline or PARSER)
    sentences = list(islice(Corpus(corpus).texts(), _MOST_SENTENCES))
    publish(clss2014_task.tables(nlp, gold, sources, sentences, seeds), results, "clss2014")


def clss2014_masked(
    gold: options.Gold,
    lm: Annotated[
        str, Option(help="A masked model: a folder, or a name on the Hugging Face Hub.")
    ] = "distilbert/distilbert-base-uncased",
    level: Annotated[
        str | None, Option(help="Only paragraph2sentence or sentence2phrase.", metavar="NAME")
    ] = None,
    seeds: Seeds = 5,
    pipeline: options.Pipeline = PARSER,
    results: options.Results = Path("results"),
) -> None:
    """Print S-CODE's figures with substitutes from a masked language model."""
    levels = clss2014_task.LEVELS if level is None else [level]
    check_choice("--level", levels[0], clss2014_task.LEVELS)
    nlp, source = load_pipeline(pipeline or PARSER), MaskedModel.fetch(lm)
    publish(
        [clss2014_task.masked_table(nlp, gold, source, levels, seeds)], results, "clss2014-masked"
    )


COMMANDS = (build_space, fit_mixture, train_lm, corpus, gold, sts2012, clss2014, clss2014_masked)
