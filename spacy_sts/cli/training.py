"""Commands that build models for the default scorer."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..components.loading import blank_pipeline
from ..components.packages import shipped_scorer
from ..corpora.corpus import Corpus
from ..errors import InputError
from ..evaluation import default_scorer
from ..evaluation.report import publish
from ..scorer.encoder import MINILM, MULTILINGUAL, exact_name
from ..scorer.languages import rules_for
from ..scorer.stored import StoredScorer
from ..scorer.table import WordTable
from ..scorer.text.lexicon import Lexicon
from ..storage.models import SHIPPED, check_target
from ..tables.messages import note
from ..training.languages.recipe import LANGUAGES, multilingual_scorer
from ..training.scorer import calibrating, distilling, heads
from ..training.scorer.labelling import Sizes, Teachers
from ..training.scorer.spellings import with_lookalikes
from ..training.scorer.teachers import TEACHER, Teacher
from . import options
from .methods import load_scorer
from .options import ModelChoice

Cache = Annotated[
    Path | None, Option(help="Keep the teachers' answers in this folder, for the next run.")
]


def distill(
    corpus: options.CorpusPath,
    output: options.ModelOutput,
    teacher: Annotated[
        str | None,
        Option(
            help="A sentence-transformers model or its folder, or REPOSITORY:FILE.onnx. By default "
            f"all-MiniLM-L6-v2 for English, and otherwise {MULTILINGUAL.partition('/')[2]}."
        ),
    ] = None,
    lang: options.Lang = "en",
    negation: Annotated[
        list[str] | None,
        Option(
            help="A word that negates, the commonest first. Repeat it for each.", metavar="WORD"
        ),
    ] = None,
    min_count: Annotated[int, Option(min=1, help="Words this frequent become entries.")] = 3,
    from_scratch: Annotated[
        bool,
        Option("--from-scratch", help="Start from neither the shipped table nor its relations."),
    ] = False,
    cache: Cache = None,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Build the default scorer from a teacher and your corpus, in any language, with no labels."""
    check_target(output, StoredScorer)
    source, nlp = Corpus(corpus, encoding=encoding), blank_pipeline(lang)
    source.check_outside(output)
    lang, negations = str(nlp.lang), _negations(str(nlp.lang), negation or [])
    texts = list(islice(source.texts(), distilling.MAX_TEXTS + 1))
    if len(texts) > distilling.MAX_TEXTS:
        raise InputError(
            f"The corpus has over {distilling.MAX_TEXTS:,} texts, the limit. Give a sample of it."
        )
    texts = distilling.teachable_texts(texts)
    teacher = teacher or (TEACHER if lang == "en" else MULTILINGUAL)
    note(f"Asking {teacher} about {len(texts):,} texts, and then about their words.")
    shipped, taught_by = StoredScorer.from_disk(SHIPPED / "en_scorer"), Teacher(teacher, cache)
    related = shipped.table if lang == "en" and not from_scratch else None
    start = related if teacher == shipped.table.meta["teacher"] else None

    def table_from(some: list[str]) -> WordTable:
        stop_words = nlp.Defaults.stop_words
        return distilling.distill(
            lang, stop_words, some, taught_by, min_count, start, related, negations
        )

    table = table_from(texts)
    if lang == "en" and teacher == TEACHER:  # the shipped heads were fitted to such a table
        parts, encoder, how = shipped.parts, MINILM, "the shipped heads"
    else:
        seen, unseen = calibrating.hold_out(texts)
        trial = table_from(seen) if len(seen) >= distilling.LEAST_TEXTS else table
        parts = calibrating.calibrated_heads(shipped, trial, seen, unseen, taught_by)
        encoder, how = teacher, "heads calibrated on the teacher's scores"
    if lang == "en":
        parts = {**parts, "judge": shipped_scorer().judge}
    sources = [*(shipped.meta["sources"] if start else []), *source.names]
    meta = {"lang": lang, "sources": sources, "encoder": exact_name(encoder)}
    StoredScorer(meta, parts={**parts, "table": table}).to_disk(output)
    note(f"Wrote {output}: {len(table.entries):,} entries, with {how}.")


def _negations(lang: str, given: list[str]) -> list[str]:
    """Return the user's negations as the scorer reads them. Warn if the language then has none."""
    rules = rules_for(lang)
    read = [Lexicon(rules).words(word) for word in given]
    for word, words in zip(given, read):
        if len(words) != 1:
            raise InputError(f"--negation '{word}' is not read as one word. Give each word alone.")
    if not (given or rules.negation):
        note(
            f"Warning: there is no list of negations for '{lang}', so a text and its negation may "
            "score as duplicates. Name the words that negate with --negation."
        )
    return [words[0] for words in read]


def train_heads(
    gold: options.Gold,
    genres: Annotated[Path, Argument(help="A corpus folder with one file for each genre.")],
    output: options.ModelOutput,
    model: options.Model = None,
    cache: Cache = None,
    share: options.Share = 1.0,
) -> None:
    """Train the English heads from scratch, on the gold training sets and model-labelled pairs."""
    check_target(output, StoredScorer)
    source, teachers = Corpus(genres), Teachers.default(cache)
    scorer = StoredScorer.from_disk(model or SHIPPED / "en_scorer")
    texts = {file.stem: list(Corpus(file).texts()) for file in source.files}
    table = with_lookalikes(scorer.table, teachers.encoder)
    # The judge is left out, since it is shipped in a folder of its own.
    parts = heads.train_parts(table, texts, gold, teachers, Sizes().scaled(share))
    trained = StoredScorer(scorer.meta, parts=parts)
    labels = ["STS Benchmark, training set", "CLSS 2014, training sets", "wordfreq"]
    labels += [f"labels by {judge.name}" for judge in (teachers.judge, teachers.entailment)]
    labels += [f"words proposed by {teachers.proposer.name}"]
    sources = list(dict.fromkeys([*scorer.meta["sources"], *source.names, *labels]))
    trained.with_meta(sources=sources, encoder=exact_name(MINILM)).to_disk(output)
    note(f"Wrote {output}, with new heads.")


def scorer_tables(
    gold: options.Gold, model: options.Model = None, results: options.Results = Path("results")
) -> None:
    """Print the default scorer's figures on the STS Benchmark, CLSS 2014 and STS 2012."""
    nlp = load_scorer(ModelChoice([model] if model else None))
    config = {"model": model and str(model), "encoder": True}
    nlp.add_pipe("sts", name="sts with the encoder", config=config)
    publish(default_scorer.tables(nlp, gold), results, "scorer")


def train_languages(
    gold: options.Gold,
    output: options.ModelOutput,
    model: options.Model = None,
    cache: Cache = None,
) -> None:
    """Build the model of the languages package, in the space of the English scorer."""
    check_target(output, StoredScorer)
    scorer = multilingual_scorer(
        StoredScorer.from_disk(model or SHIPPED / "en_scorer"), gold, cache
    )
    scorer.to_disk(output)
    note(f"Wrote {output}, for English and {len(LANGUAGES)} more languages.")


COMMANDS = (distill, train_heads, train_languages, scorer_tables)
