"""Building a space from a corpus: shards are counted side by side, saved, and merged."""

import hashlib
import shutil
import threading
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from spacy.attrs import LIKE_NUM
from spacy.language import Language

from ...arrays.terms import CONTENT, STOP_WORD, term_kinds
from ...components.loading import PARSER, load_pipeline
from ...components.terms import NORMALISATIONS, read_terms
from ...components.texts import check_choice
from ...corpora.corpus import Corpus, Shard, shard_docs
from ...errors import InputError
from ...scorer.languages import rules_for
from ...storage.models import check_target
from ...vectors.counts import Counts
from ...vectors.ppmi import Space
from .workers import Workers, start_workers

# A Vocab only grows. Past this size, about 200 MB, a worker loads its pipeline afresh.
_MOST_LEXEMES = 500_000


class Counting(NamedTuple):
    """All that decides a shard's counts."""

    pipeline: str
    pipeline_version: str
    normalisation: str
    stop_words: tuple[str, ...]
    skip_numbers: bool
    window: int


@lru_cache(maxsize=256)
def _lemmatizer(pipeline: str, thread: int) -> Language:
    """Load the pipeline once for each thread of a worker, since it is not made to be shared."""
    return load_pipeline(pipeline, exclude=("parser", "ner", "senter"))


def _numbers(nlp: Language, words: Iterable[str]) -> set[str]:
    return set(filter(nlp.vocab.lex_attr_getters[LIKE_NUM], words))  # type: ignore[attr-defined]


def _dropped_in_scoring(nlp: Language, stop_words: Sequence[str]) -> list[str]:
    """List the stop words less numbers and negations, which stay and match only themselves."""
    negations = rules_for(str(nlp.lang)).negation
    return sorted({*stop_words} - {*_numbers(nlp, stop_words), *negations, "n't"})


def count_shard(shard: Shard, counting: Counting) -> Counts:
    """Normalise one shard and count its co-occurrences. This runs on a worker."""
    nlp = _lemmatizer(counting.pipeline, threading.get_ident())
    if nlp.meta["version"] != counting.pipeline_version:
        raise InputError(
            f"A worker has version {nlp.meta['version']} of {counting.pipeline}, and the build "
            f"started with {counting.pipeline_version}. Install the same one on every machine."
        )
    unused = [] if counting.normalisation == "lemma" else nlp.pipe_names
    with nlp.select_pipes(disable=unused):
        terms = read_terms(
            list(shard_docs(shard, nlp)),
            counting.normalisation,
            without_lemmas="Or pass --normalisation lower, which needs none.",
        )
    if len(nlp.vocab) > _MOST_LEXEMES:  # not a memory zone, which slows the tokenizer fivefold
        _lemmatizer.cache_clear()
    numbers = _numbers(nlp, terms.strings) if counting.skip_numbers else ()
    kinds = term_kinds(terms.strings, {*counting.stop_words, *numbers})
    words = terms.select(kinds[terms.ids] >= STOP_WORD)
    ids = np.where(kinds[words.ids] == CONTENT, words.ids, -1)
    return Counts.take(words.strings, ids, words.offsets, counting.window, len(terms.ids))


def _count_shards(
    shards: Iterator[Shard], counting: Counting, workers: Workers, checkpoints: Path
) -> Iterator[Counts]:
    """Yield each shard's counts in any order, from its checkpoint if an earlier run left one."""
    running: dict[Future[Counts], Path] = {}

    def finished() -> Iterator[Counts]:
        for future in workers.wait(running):
            future.result().to_disk(running.pop(future))
            yield future.result()

    for shard in shards:
        folder = (
            checkpoints / hashlib.sha256(srsly.msgpack_dumps([counting, shard])).hexdigest()[:24]
        )
        try:
            yield Counts.from_disk(folder)
        except InputError:
            running[workers.executor.submit(count_shard, shard, counting)] = folder
        # A second shard waits for each worker, so that none idles and few are held in memory.
        while len(running) > 2 * workers.size():
            yield from finished()
    while running:
        yield from finished()


def build_space(
    corpus: Corpus,
    output: Path,
    *,
    pipeline: str = PARSER,
    window: int = 5,
    min_count: int = 3,
    normalisation: str = "lemma",
    keep_stop_words: bool = False,
    scheduler: str | None = None,
    shard_size: int = 1_000_000,
) -> Space:
    """Count the corpus and write its space to `output`. A build that was cut off resumes."""
    check_choice("normalisation", normalisation, NORMALISATIONS)
    output = output.resolve()
    check_target(output, Space)
    corpus.check_outside(output)
    nlp = _lemmatizer(pipeline, threading.get_ident())
    stop_words = () if keep_stop_words else tuple(sorted(nlp.Defaults.stop_words))
    counting = Counting(
        pipeline, nlp.meta["version"], normalisation, stop_words, not keep_stop_words, window
    )
    checkpoints = output.with_name(f".{output.name}.shards")
    with start_workers(scheduler) as workers:
        shards = corpus.shards(shard_size, progress="Counting")
        counts = Counts.merge(_count_shards(shards, counting, workers, checkpoints))
    meta = {
        "lang": nlp.lang,
        "normalisation": normalisation,
        "window": window,
        "pipeline": f"{nlp.lang}_{nlp.meta['name']}-{nlp.meta['version']}",
        "sources": corpus.names,
        "stop_words": _dropped_in_scoring(nlp, stop_words),
    }
    try:
        space = Space.from_counts(counts, min_count, meta)
    except InputError:  # too small a corpus leaves nothing that is worth resuming
        shutil.rmtree(checkpoints)
        raise
    space.to_disk(output)
    shutil.rmtree(checkpoints)
    return space
