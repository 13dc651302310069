"""Commands that build models for the default scorer."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..components.loading import load_pipeline
from ..corpora.corpus import Corpus
from ..errors import InputError
from ..evaluation import default_scorer
from ..evaluation.report import publish
from ..scorer.model import TOPS, Scorer
from ..storage.models import SHIPPED, check_target
from ..training.scorer import distilling, heads
from ..training.scorer.labelling import Sizes, Teachers
from ..training.scorer.spellings import with_lookalikes
from ..training.scorer.teachers import TEACHER, Teacher
from . import options
from .inputs import read_labelled
from .labels import fit_scorer
from .messages import note
from .methods import RECIPES, method_name, scorer_pipeline
from .tables.reading import Dialect

_HEADS = [name for name, recipe in RECIPES.items() if recipe.factories == ("sts",)]
Cache = Annotated[
    Path | None, Option(help="Keep the teachers' answers in this folder, for the next run.")
]


@options.reads_tables
def fit(
    file: options.File,
    output: options.ModelOutput,
    method: Annotated[str, Option(help=f"The head to fit: {', '.join(_HEADS)}.")] = "sts",
    scale: Annotated[
        tuple[float, float] | None,
        Option(
            help="The labels' scale, unless it is the head's own or yes/no.", metavar="LOW HIGH"
        ),
    ] = None,
    left: options.Left = None,
    right: options.Right = None,
    label: options.Label = None,
    model: options.Model = None,
    *,
    dialect: Dialect,
) -> None:
    """Adapt the default scorer to your labelled pairs."""
    method = method_name(method, _HEADS)
    check_target(output, Scorer)
    pairs = read_labelled(file, left, right, label, dialect)
    nlp = scorer_pipeline(model, method)
    scorer = fit_scorer(nlp, pairs, RECIPES[method].options["measure"], scale).stored
    scorer.with_meta(sources=[*scorer.meta["sources"], file.name]).to_disk(output)
    note(f"Wrote {output}, fitted to {len(pairs.gold):,} pairs.")


def distill(
    corpus: options.CorpusPath,
    output: options.ModelOutput,
    teacher: Annotated[
        str, Option(help="A sentence-transformers model, or REPOSITORY:FILE.onnx.")
    ] = TEACHER,
    lang: options.Lang = "en",
    min_count: Annotated[int, Option(min=1, help="Words this frequent become entries.")] = 3,
    from_scratch: Annotated[
        bool,
        Option("--from-scratch", help="Start from neither the shipped table nor its relations."),
    ] = False,
    cache: Cache = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Build a word table for the default scorer from a teacher and your corpus, with no labels."""
    check_target(output, Scorer)
    source, nlp = Corpus(corpus, encoding=encoding), load_pipeline(f"blank:{lang}")
    source.check_outside(output)
    texts = list(islice(source.texts(), distilling.MAX_TEXTS + 1))
    if len(texts) > distilling.MAX_TEXTS:
        raise InputError(
            f"The corpus has over {distilling.MAX_TEXTS:,} texts, the limit. Give a sample of it."
        )
    shipped = Scorer.from_disk(SHIPPED / "en_scorer")
    related = shipped.table if nlp.lang == "en" and not from_scratch else None
    start = related if teacher == shipped.table.meta["teacher"] else None
    taught_by, stop_words = Teacher(teacher, cache), nlp.Defaults.stop_words
    table = distilling.distill(
        str(nlp.lang), stop_words, texts, taught_by, min_count, start, related
    )
    kept = {n: head for n, head in shipped.parts.items() if nlp.lang == "en" or n in TOPS}
    sources = [*(shipped.meta["sources"] if start else []), *source.names]
    Scorer({"lang": nlp.lang, "sources": sources}, parts={**kept, "table": table}).to_disk(output)
    note(f"Wrote {output}: {len(table.entries):,} entries, with the shipped heads.")


def train_heads(
    gold: options.Gold,
    genres: Annotated[Path, Argument(help="A corpus folder with one file for each genre.")],
    output: options.ModelOutput,
    model: options.Model = None,
    cache: Cache = None,
) -> None:
    """Train the English heads from scratch, on the gold training sets and model-labelled pairs."""
    check_target(output, Scorer)
    source, teachers = Corpus(genres), Teachers.default(cache)
    scorer = Scorer.from_disk(model or SHIPPED / "en_scorer")
    texts = {file.name: list(Corpus(file).texts()) for file in source.files}
    table = with_lookalikes(scorer.table, teachers.encoder)
    trained = scorer.with_parts(**heads.train_parts(table, texts, gold, teachers, Sizes()))
    labels = ["STS Benchmark, training set", "CLSS 2014, training sets", "wordfreq"]
    labels += [f"labels by {judge.name}" for judge in (teachers.judge, teachers.entailment)]
    labels += [f"words proposed by {teachers.proposer.name}"]
    sources = list(dict.fromkeys([*scorer.meta["sources"], *source.names, *labels]))
    trained.with_meta(sources=sources).to_disk(output)
    note(f"Wrote {output}, with new heads.")


def scorer_tables(
    gold: options.Gold, model: options.Model = None, results: options.Results = Path("results")
) -> None:
    """Print the default scorer's figures on the STS Benchmark, CLSS 2014 and STS 2012."""
    nlp = scorer_pipeline(model)
    config = {"model": model and str(model), "encoder": True}
    nlp.add_pipe("sts", name="sts with the encoder", config=config)
    publish(default_scorer.tables(nlp, gold), results, "scorer")


COMMANDS = (fit, distill, train_heads, scorer_tables)
