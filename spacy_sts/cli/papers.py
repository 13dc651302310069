"""Commands that rerun the papers: the steps of project.yml."""

from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..components.loading import PARSER, load_pipeline, process
from ..corpora import nltk_packages
from ..corpora.corpus import Corpus
from ..evaluation import clss2014 as clss2014_task
from ..evaluation import gold as gold_data
from ..evaluation import sts2012 as sts2012_task
from ..evaluation.fetching import fetch_gold
from ..evaluation.report import publish
from ..scode.ngrams import NgramModel
from ..scode.sources import open_ngrams
from ..storage.files import whole_file
from ..storage.models import check_target
from ..training.scode.language_model import train_ngrams
from ..training.vectors import space
from ..vectors.mixture import Mixture
from . import options
from .inputs import note, read_labelled
from .methods import assign_models, pipeline_for
from .tables.reading import Dialect


def gold(
    folder: Annotated[Path, Argument(help="The folder to fill.")],
    mirror: Annotated[
        Path | None,
        Option(envvar="SPACY_STS_GOLD", help="Copy from this folder, with no download."),
    ] = None,
) -> None:
    """Fetch the benchmarks' gold data, and verify its checksums."""
    note(f"The gold data in {folder} is whole. {fetch_gold(folder, mirror)} files were fetched.")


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
    gold: Annotated[Path, Option(help="The gold data, for the last three sources.")] = Path(
        "assets/downloads/gold"
    ),
) -> None:
    """Write the open corpus from NLTK's data packages, one sentence a line."""
    for name in source or nltk_packages.OPEN_CORPUS:
        from_gold = gold_data.SOURCES.get(name)
        sentences = from_gold(gold) if from_gold else nltk_packages.sentences(name)
        folder.mkdir(parents=True, exist_ok=True)
        with whole_file(folder / f"{name}.txt") as file:
            file.writelines(f"{sentence}\n".encode() for sentence in sentences)
        note(f"{name}: {len(sentences):,} sentences")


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
    pipeline: options.Pipeline = PARSER,
    encoding: options.Encoding = "utf-8",
    scheduler: Annotated[
        str | None, Option(help="Count on this Dask cluster.", metavar="ADDRESS")
    ] = None,
) -> None:
    """Build a space for sts_vectors from a corpus. A build that was cut off resumes."""
    built = space.build_space(
        Corpus(corpus, encoding=encoding),
        output,
        pipeline=pipeline or PARSER,
        window=window,
        min_count=min_count,
        normalisation=normalisation,
        keep_stop_words=keep_stop_words,
        scheduler=scheduler,
    )
    note(
        f"Wrote {output}: {len(built):,} words and {built.sizes.sum():,} positive cells, "
        f"from {built.meta['tokens']:,} tokens."
    )


@options.reads_tables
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
    pairs = read_labelled(file, left, right, label, dialect)
    nlp = pipeline_for("mixture", pipeline, assign_models([model], ["add"]))
    mixture: Any = nlp.get_pipe("sts_mixture")
    # Until it is fitted, it may have no weights for this language.
    with nlp.select_pipes(disable="sts_mixture"):
        mixture.fit(process(nlp, pairs.left), process(nlp, pairs.right), pairs.gold)
    mixture.stored.with_meta(sources=[file.name]).to_disk(output)
    note(f"Wrote {output}, fitted to {len(pairs.gold):,} pairs.")


def sts2012(
    gold: options.Gold,
    model: options.Model = None,
    pipeline: options.Pipeline = None,
    results: options.Results = Path("results"),
) -> None:
    """Print Dinu and Thater's three tables beside the published figures. --model takes a space."""
    nlp = pipeline_for("ctx-add", pipeline, assign_models([model], ["add"]))
    publish(sts2012_task.tables(nlp, gold), results, "sts2012")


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
    seeds: Annotated[int, Option(min=1, help="How many fits each figure is the mean of.")] = 5,
    pipeline: options.Pipeline = PARSER,
    results: options.Results = Path("results"),
) -> None:
    """Print Başkaya's four tables beside the published figures, and the side experiments."""
    sources, nlp = [open_ngrams(name) for name in lm], load_pipeline(pipeline or PARSER)
    sentences = list(islice(Corpus(corpus).texts(), 1_000_000))
    publish(clss2014_task.tables(nlp, gold, sources, sentences, seeds), results, "clss2014")


COMMANDS = (build_space, fit_mixture, train_lm, corpus, gold, sts2012, clss2014)
