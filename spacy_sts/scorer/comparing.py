"""The steps from read texts to what the head and the policy see: align, conflicts, features."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

import numpy as np

from ..arrays.dense import STEP_SECONDS
from ..arrays.kernels import batch_of_work
from ..arrays.threads import in_background, slices, thread_map
from .alignment.aligning import align
from .alignment.pair import AlignedPair, AlignedText
from .alignment.tokens import Alignment
from .batch import WORD_SECONDS, Batch
from .conflicts.marking import mark_conflicts
from .features.pairs import Features, describe

R = TypeVar("R")

_WORDS_AT_ONCE = 5_000  # the features of this many fit in a processor's own cache
_QUICK_COSINES = 5_000_000  # more may keep Ctrl-C waiting


class Comparisons(NamedTuple):
    """Pairs of a batch's texts. Pair p is texts[2p] and texts[2p + 1], in canonical order."""

    batch: Batch
    texts: np.ndarray
    alignment: Alignment
    features: Features

    def pair(self, p: int) -> AlignedPair:
        """Return one of the pairs as plain Python."""
        left, right = (
            AlignedText.of(self.batch, self.texts[t], self.alignment, t) for t in (2 * p, 2 * p + 1)
        )
        return AlignedPair(left, right)


def _compare(batch: Batch, a: np.ndarray, b: np.ndarray, by_context: bool) -> Comparisons:
    texts = batch.canonical(a, b)
    alignment = align(batch, texts, by_context)
    mark_conflicts(batch.words, batch.relations, alignment)
    return Comparisons(batch, texts, alignment, describe(batch, texts, alignment))


def compare(
    use: Callable[[Comparisons], R], batch: Batch, a: np.ndarray, b: np.ndarray, by_context: bool
) -> list[R]:
    """Compare the pairs (a[i], b[i]) in runs, on several threads, and return `use` of each run."""

    def compare_run(run: slice) -> R:
        return use(_compare(batch, a[run], b[run], by_context))

    left, right = batch.lengths[a], batch.lengths[b]
    cosines, sizes = int(left @ right), left + right + 1
    words = int(sizes.sum())
    cosine_seconds = batch.words.vectors.shape[1] * STEP_SECONDS
    with batch_of_work(words * WORD_SECONDS + cosines * cosine_seconds):
        if words <= _WORDS_AT_ONCE and cosines <= _QUICK_COSINES:
            return [compare_run(slice(None))]
        runs = slices(sizes, _WORDS_AT_ONCE)
        if (left * right).max() > _QUICK_COSINES:
            return thread_map(lambda run: in_background(compare_run, run), runs)
        return thread_map(compare_run, runs)
