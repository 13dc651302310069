"""Pairs of texts through a space: terms to vectors to measures, in batches of bounded size."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays.bags import Bags, overlap
from ..arrays.links import check_linkable
from ..arrays.terms import Terms, canonical, spread
from ..arrays.threads import thread_count, thread_map
from .measures import add, align
from .occurrences import Occurrences
from .ppmi import Space

# A measure and the vectors that it takes, such as ("add", "ctx").
Measure = tuple[str, str]

# Non-zero values in the vectors of one batch: about 100 MB of float32 for each thread.
_BATCH_ENTRIES = 24_000_000
# Fewer pairs than this take less time than handing them to another thread.
_PAIRS_WORTH_A_THREAD = 64


def score(
    space: Space,
    terms: Terms,
    a: np.ndarray,
    b: np.ndarray,
    measures: Sequence[Measure],
    *,
    unit_length: bool,
) -> np.ndarray:
    """Score each pair of texts (a[i], b[i]) under each measure. Returns (pairs, measures)."""
    columns = {}
    for vectors in dict.fromkeys(vectors for _, vectors in measures):
        names = [name for name, used in measures if used == vectors and name != "overlap"]
        if names:
            words = terms.content_words(space.stop_words)
            occurrences = Occurrences(space, words, contextualized=vectors == "ctx")
            scores = _vector_measures(occurrences, a, b, names, unit_length)
            columns.update({(name, vectors): column for name, column in zip(names, scores)})
        if ("overlap", vectors) in measures:
            words = terms.content_words(stop_words=())
            columns["overlap", vectors] = overlap(Bags.of(words.ids, words.offsets), a, b)
    return np.column_stack([columns[measure] for measure in measures])


def _vector_measures(
    occurrences: Occurrences, a: np.ndarray, b: np.ndarray, names: Sequence[str], unit_length: bool
) -> np.ndarray:
    """Run add or align or both over one set of vectors. Returns (names, pairs)."""
    words, unknown_dimensions = occurrences.words, occurrences.space.settings.unknown_dimensions
    if "align" in names:
        counts = occurrences.distinct_counts()
        check_linkable(counts[a] * counts[b])
    a, b = canonical(words.signatures(occurrences.keys), a, b)

    def score_batch(batch: slice) -> np.ndarray:
        """Score a run of the pairs, from the vectors of just the texts that it holds."""
        texts, sides = np.unique([a[batch], b[batch]], return_inverse=True)
        left, right = sides.reshape(2, -1)
        tokens, offsets = spread(words.offsets, texts)
        vectors, vector_ids = occurrences.vectors(tokens)
        bags = Bags.of(vector_ids, offsets)
        return np.array(
            [
                add(
                    vectors,
                    bags,
                    left,
                    right,
                    unit_length=unit_length,
                    unknown_dimensions=unknown_dimensions,
                )
                if name == "add"
                else align(vectors, bags, left, right)
                for name in names
            ]
        )

    return np.hstack(thread_map(score_batch, _batches(occurrences.entry_counts(), a, b)))


def _batches(entries: np.ndarray, a: np.ndarray, b: np.ndarray) -> Iterator[slice]:
    """Halve the run of pairs until each part fits in memory and each thread has work.

    entries: (texts,), the number of non-zero values in each text's vectors.
    """
    most_pairs = max(_PAIRS_WORTH_A_THREAD, math.ceil(len(a) / thread_count()))

    def fits(batch: slice) -> bool:
        if batch.stop - batch.start > most_pairs:
            return False
        return entries[np.unique([a[batch], b[batch]])].sum() <= _BATCH_ENTRIES

    def split(start: int, end: int) -> Iterator[slice]:
        if end - start == 1 or fits(slice(start, end)):
            yield slice(start, end)
        else:
            middle = (start + end) // 2
            yield from split(start, middle)
            yield from split(middle, end)

    return split(0, len(a))
