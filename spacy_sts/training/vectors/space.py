"""Building a space: from a corpus to counts, and from counts to a space in any setting."""

import shutil
from pathlib import Path

from ...components.loading import PARSER
from ...components.terms import NORMALISATIONS
from ...components.texts import check_choice
from ...corpora.corpus import Corpus
from ...errors import InputError
from ...storage.models import check_target
from ...vectors.counts import Counts
from ...vectors.ppmi import Space
from ...vectors.settings import MARGINALS, SpaceSettings
from .counting import Counting, count_shards, lemmatizer
from .word_classes import dropped_in_scoring, numbers_among, without_dimension

_DEFAULTS = SpaceSettings()


def derive_space(
    counts: Counts, settings: SpaceSettings, *, keep_stop_words: bool = False
) -> Space:
    """Make a space from the counts that `build_space` took. This reads no text.

    keep_stop_words: treat stop words and numbers as any other words.
    """
    check_choice("marginals", settings.marginals, MARGINALS)
    lang, stop_words = counts.meta["lang"], counts.meta["stop_words"]
    if keep_stop_words:
        stop_words, settings = [], settings._replace(exact_numbers=False)
    left_out = without_dimension(stop_words, lang, settings)
    if settings.exact_numbers:
        left_out |= numbers_among(counts.words, lang)
    meta = {**counts.meta, "stop_words": sorted(dropped_in_scoring(stop_words, lang, settings))}
    return Space.from_counts(counts, settings, meta, left_out)


def build_space(
    corpus: Corpus,
    output: Path,
    settings: SpaceSettings = _DEFAULTS,
    *,
    pipeline: str = PARSER,
    window: int = 5,
    normalisation: str = "lemma",
    keep_stop_words: bool = False,
    save_counts: Path | None = None,
    scheduler: str | None = None,
    shard_size: int = 1_000_000,
) -> Space:
    """Count the corpus and write its space to `output`. A build that was cut off resumes.

    save_counts: a folder for the raw counts of all words, which serve any other settings too.
    """
    check_choice("normalisation", normalisation, NORMALISATIONS)
    check_choice("marginals", settings.marginals, MARGINALS)
    output = output.resolve()
    _check_targets(corpus, output, save_counts)
    nlp = lemmatizer(pipeline)
    lang, version, stop_words = str(nlp.lang), nlp.meta["version"], nlp.Defaults.stop_words
    counting = Counting(pipeline, version, normalisation, (), False, window)
    if not (keep_stop_words or save_counts):  # counts that nothing will use only take memory
        skipped = tuple(sorted(without_dimension(stop_words, lang, settings)))
        counting = counting._replace(skipped_words=skipped, skip_numbers=settings.exact_numbers)

    checkpoints = output.with_name(f".{output.name}.shards")
    shards = corpus.shards(shard_size, progress="Counting")
    counts = count_shards(shards, counting, checkpoints, scheduler).with_meta(
        lang=lang,
        normalisation=normalisation,
        window=window,
        pipeline=f"{lang}_{nlp.meta['name']}-{version}",
        sources=corpus.names,
        stop_words=sorted(stop_words),
    )
    if save_counts:
        counts.to_disk(save_counts)
    try:
        space = derive_space(counts, settings, keep_stop_words=keep_stop_words)
    except InputError:  # too small a corpus leaves nothing that is worth resuming
        shutil.rmtree(checkpoints)
        raise
    space.to_disk(output)
    shutil.rmtree(checkpoints)
    return space


def _check_targets(corpus: Corpus, output: Path, save_counts: Path | None) -> None:
    """Refuse a folder that cannot take what is meant for it, before the long count."""
    check_target(output, Space)
    corpus.check_outside(output)
    if save_counts is None:
        return
    check_target(save_counts, Counts)
    corpus.check_outside(save_counts)
    if save_counts.resolve().is_relative_to(output) or output.is_relative_to(save_counts.resolve()):
        raise InputError(
            f"The counts in {save_counts} and the space in {output} would lie in one another. "
            "Give --save-counts a folder of its own."
        )
