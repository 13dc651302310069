"""Counting a corpus: shards are counted side by side, saved as checkpoints, and merged."""

import hashlib
import threading
from collections.abc import Iterator
from concurrent.futures import Future
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import srsly
from spacy.language import Language

from ...arrays.terms import CONTENT, STOP_WORD, term_kinds
from ...components.loading import load_pipeline
from ...components.terms import read_terms
from ...corpora.corpus import Shard, shard_docs
from ...errors import InputError
from ...vectors.counts import Counts
from .word_classes import numbers_among
from .workers import Workers, start_workers

# A Vocab only grows. Past this size, about 200 MB, a worker loads its pipeline afresh.
_MOST_LEXEMES = 500_000


class Counting(NamedTuple):
    """All that decides a shard's counts. A skipped word keeps its place in the window."""

    pipeline: str
    pipeline_version: str
    normalisation: str
    skipped_words: tuple[str, ...]
    skip_numbers: bool
    window: int


def lemmatizer(pipeline: str) -> Language:
    """Load the pipeline once for each thread of a worker, since it is not made to be shared."""
    return _load_for_thread(pipeline, threading.get_ident())


@lru_cache(maxsize=256)
def _load_for_thread(pipeline: str, thread: int) -> Language:
    return load_pipeline(pipeline, exclude=("parser", "ner", "senter"))


def count_shard(shard: Shard, counting: Counting) -> Counts:
    """Normalise one shard and count its co-occurrences. This runs on a worker."""
    nlp = lemmatizer(counting.pipeline)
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
        _load_for_thread.cache_clear()
    numbers = numbers_among(terms.strings, str(nlp.lang)) if counting.skip_numbers else ()
    kinds = term_kinds(terms.strings, {*counting.skipped_words, *numbers})
    words = terms.select(kinds[terms.ids] >= STOP_WORD)
    ids = np.where(kinds[words.ids] == CONTENT, words.ids, -1)
    return Counts.take(words.strings, ids, words.offsets, counting.window, len(terms.ids))


def _count_each(
    shards: Iterator[Shard], counting: Counting, workers: Workers, checkpoints: Path
) -> Iterator[Counts]:
    """Yield each shard's counts in any order, from its checkpoint if an earlier run left one."""
    running: dict[Future[Counts], Path] = {}

    def finished() -> Iterator[Counts]:
        for future in workers.wait(running):
            future.result().to_disk(running.pop(future))
            yield future.result()

    for shard in shards:
        name = hashlib.sha256(srsly.msgpack_dumps([counting, shard])).hexdigest()[:24]
        try:
            saved = Counts.from_disk(checkpoints / name)
        except InputError:
            running[workers.executor.submit(count_shard, shard, counting)] = checkpoints / name
        else:
            yield saved
        # A second shard waits for each worker, so that none idles and few are held in memory.
        while len(running) > 2 * workers.size():
            yield from finished()
    while running:
        yield from finished()


def count_shards(
    shards: Iterator[Shard], counting: Counting, checkpoints: Path, scheduler: str | None
) -> Counts:
    """Count and merge all shards, on this machine's cores or on the cluster at `scheduler`."""
    with start_workers(scheduler) as workers:
        return Counts.merge(_count_each(shards, counting, workers, checkpoints))
