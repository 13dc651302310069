"""Building the judge from its sources. Every slow step is cached, so a stopped build goes on."""

import hashlib
import random
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

import torch

from ...arrays.threads import thread_count
from ...corpora.nltk_packages import sentences
from ...evaluation.gold import held_out_texts, stsb
from ...scorer.judge.model import Judge
from ...scorer.model import Model
from ...scorer.table import WordTable
from ..scorer.edits import Editor
from ..scorer.teachers import TEACHER, Teacher
from . import examples, mining, sources, variants
from .examples import Example
from .exporting import export_judge, with_joining
from .fitting import Tuning, fit, make_batches, new_network
from .network import Network
from .sources import EverydayRow
from .teachers import ENTAILMENT, LIKENESS, EntailmentTeacher, LikenessTeacher, load_pretrained
from .vocabulary import Pieces, prune_vocabulary

T = TypeVar("T")

_DEVELOPMENT_ONE_IN = 12  # of the everyday rows
_REPEATED = 0.35


class JudgeRecipe(NamedTuple):
    """The defaults make the shipped judge."""

    start: str = ENTAILMENT  # it is also the teacher of entailment
    likeness_teacher: str = LIKENESS
    encoder: str = TEACHER
    prose: Callable[[str], list[str]] = sentences  # reads one of NLTK's data packages
    scale: float = 1.0  # of the number of pairs from each source
    pieces: int = 46_000
    max_tokens: int = 256
    tuning: Tuning = Tuning()


def split_everyday(rows: Sequence[EverydayRow]) -> tuple[list[EverydayRow], list[EverydayRow]]:
    """Return the rows to train on, and those for development."""
    development = [row for row in rows if sources.is_held_out(row.text, _DEVELOPMENT_ONE_IN)]
    held_out = {text for row in development for text in row if text}
    return [row for row in rows if held_out.isdisjoint(row)], development


def taught_pairs(
    gold: Path, rows: Sequence[EverydayRow], recipe: JudgeRecipe, cache: Path
) -> list[Example]:
    """Mine pairs in every genre, and have the teachers label them."""
    encoder = Teacher(recipe.encoder, cache)
    genres = mining.everyday_genres(gold, encoder, recipe.scale)
    genres |= mining.prose_genres(encoder, recipe.scale, recipe.prose)
    # With one text of each row, neighbours are of different rows.
    texts = [row[i % 2] or row.text for i, row in enumerate(rows)]
    genres["everyday"] = mining.neighbours(texts, encoder, round(2000 * recipe.scale))
    pairs = list(dict.fromkeys(pair for mined in genres.values() for pair in mined))
    likeness = LikenessTeacher(recipe.likeness_teacher, cache).label(pairs)[:, 0]
    cosines = encoder.cosines(*zip(*pairs))
    return examples.taught_examples(
        pairs, likeness, cosines, EntailmentTeacher(recipe.start, cache)
    )


def training_examples(
    gold: Path, rows: Sequence[EverydayRow], table: WordTable, recipe: JudgeRecipe, cache: Path
) -> list[Example]:
    """Return the pairs to train on."""
    rng = random.Random(0)

    def some(items: Iterable[T], count: int) -> list[T]:
        pool = list(items)
        return rng.sample(pool, min(round(count * recipe.scale), len(pool)))

    everyday = list(examples.everyday_examples(rows))
    alike = [example for example in everyday if example.targets.same]
    edited = list(variants.edited_examples(alike, Editor(table, 0), round(400 * recipe.scale), rng))
    cuts = (variants.cut_to_difference(example, rng) for example in everyday + edited)
    statements = [row.text for row in rows if row.text.endswith(".")]
    padded = (variants.with_shared_text(pair, rng.choice(statements), rng) for pair in everyday)
    captions = some(sources.revised_snli(gold, "train"), 5500)
    well_typed = [
        *some(everyday, 42_000),
        *some(examples.crossed_examples(rows, rng), 3000),
        *edited,
        *some(filter(None, cuts), 4500),
        *some(padded, 1200),
        *some(examples.service_examples(sources.service_wordings(gold), rng), 2500),
        *some(examples.slip_examples(sources.corrected_questions(gold)), 1000),
        *examples.snli_examples(captions, EntailmentTeacher(recipe.start, cache)),
    ]
    found = [
        *(variants.retyped(example, rng) for example in well_typed),
        *some(examples.paws_examples(sources.paws(gold, held_out=False)), 6000),
        *taught_pairs(gold, rows, recipe, cache),
    ]
    # Some captions and definitions stand in the benchmarks too.
    held_out = held_out_texts(gold)
    return [example for example in found if held_out.isdisjoint(example[:2])]


def trained_network(
    pairs: Sequence[Example], recipe: JudgeRecipe, cache: Path
) -> tuple[Network, Pieces]:
    """Train on all the pairs, and then again on the hard ones and a share of the others."""
    tokenizer, pretrained = load_pretrained(recipe.start)
    texts = list({text for example in pairs for text in example[:2]})
    vocabulary = prune_vocabulary(tokenizer, texts, recipe.pieces)
    network = new_network(pretrained, vocabulary, recipe.max_tokens)
    rng, sizes = random.Random(0), (recipe.max_tokens, recipe.tuning.batch_tokens)
    repeated = [pair for pair in pairs if rng.random() < _REPEATED or examples.is_hard(pair)]
    batches = make_batches(pairs, vocabulary, *sizes) + make_batches(repeated, vocabulary, *sizes)
    # Only a run of the same model on the same pairs may use a checkpoint.
    run = repr((recipe.start, recipe.pieces, recipe.max_tokens, recipe.tuning, pairs))
    checkpoint = cache / f"checkpoint-{hashlib.sha256(run.encode()).hexdigest()[:16]}.pt"
    cache.mkdir(parents=True, exist_ok=True)
    fit(network, batches, recipe.tuning, checkpoint)
    return network, vocabulary


def build_judge(gold: Path, everyday: Path, fast: Model, recipe: JudgeRecipe, cache: Path) -> Judge:
    """Train a judge, and join it to the fast stage.

    everyday: the folder of model-labelled rows. cache: keeps the teachers' answers and a checkpoint.
    """
    torch.set_num_threads(thread_count())
    rows, development = split_everyday(sources.everyday_rows(everyday))
    pairs = training_examples(gold, rows, fast.stored.table, recipe, cache)
    judge = export_judge(*trained_network(pairs, recipe, cache))
    # The fast stage learned from the benchmark's training set, and would get too much weight there.
    return with_joining(judge, fast, stsb(gold, "dev"), development)
