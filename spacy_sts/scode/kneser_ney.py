"""Interpolated, modified Kneser-Ney (Chen and Goodman 1998), written out as a back-off model."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays.terms import Terms
from ..errors import InputError
from .grams import find, run_starts, sort_order
from .ngrams import END, SPECIAL, START, UNK, Level, NgramModel, pad_sentences
from .substitutes import sentence_starts

MAX_TOKENS = 200_000_000


def _count(tokens: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """The distinct n-grams that lie within a sentence, sorted, and their counts."""
    windows = sliding_window_view(np.append(tokens, [END] * n).astype(np.int32), n)[: len(tokens)]
    windows = windows[(windows[:, :-1] != END).all(axis=1)]
    windows = windows[sort_order(windows, range(n))]
    starts = run_starts(windows)
    return windows[starts], np.diff(starts, append=len(windows))


def discounts(counts: np.ndarray) -> np.ndarray:
    """What is taken from a count of 0, 1, 2, and 3 or more. A tiny corpus gets fixed amounts."""
    n, k = np.bincount(np.minimum(counts, 5), minlength=6)[1:5], np.arange(1, 4)
    if n.all():
        taken = k - (k + 1) * n[0] / (n[0] + 2 * n[1]) * n[1:] / n[:-1]
        if (taken > 0).all():
            return np.append(0, taken)
    return np.array([0, 0.5, 1, 1.5])


def _estimate(tokens: np.ndarray, size: int, order: int) -> list[Level]:
    counted = [(np.arange(size, dtype=np.int32)[:, None], np.bincount(tokens, minlength=size))]
    counted += [_count(tokens, n) for n in range(2, order + 1)]
    suffixes = [find(counted[n - 1][0], counted[n][0][:, 1:]) for n in range(1, order)]
    levels: list[Level] = []
    for n, (grams, counts) in enumerate(counted):
        if n + 1 < order:  # a lower order counts the distinct words before it, if any can be
            before = np.bincount(suffixes[n], minlength=len(grams))
            counts = np.where(grams[:, 0] == START, counts, before)
        counts = np.where(grams[:, -1] == START, 0, counts)
        taken = discounts(counts)[np.minimum(counts, 3)]
        starts = run_starts(grams[:, :-1])
        context = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(grams)))
        totals = np.bincount(context, counts)
        spare = np.bincount(context, taken) / totals
        lower = 10 ** levels[-1].logprobs[suffixes[n - 1]] if n else 1 / (size - 1)
        logprobs = np.log10((counts - taken) / totals[context] + spare[context] * lower)
        if n:
            levels[-1].backoffs[find(levels[-1].grams, grams[starts, :-1])] = np.log10(spare)
        else:
            logprobs[START] = -99
        levels.append(Level(grams, logprobs, np.zeros(len(grams))))
    return levels


def train(
    shards: Iterable[Terms], order: int, min_count: int, meta: Mapping[str, Any]
) -> NgramModel:
    """shards: the corpus as tokens. Words seen under `min_count` times become <unk>."""
    index: dict[str, int] = {}
    parts, total = [], 0
    for tokens in shards:
        known = [index.setdefault(word, len(index)) + len(SPECIAL) for word in tokens.strings]
        parts.append(pad_sentences(np.array(known)[tokens.ids], sentence_starts(tokens))[0])
        if (total := total + len(tokens.ids)) > MAX_TOKENS:
            raise InputError(
                f"The corpus has over {MAX_TOKENS:,} tokens, the limit for counting in memory. "
                "Train with KenLM's lmplz, and give its ARPA file as the language model."
            )
    flat, words = np.concatenate(parts), [*SPECIAL, *index]
    counts = np.bincount(flat, minlength=len(words))
    usable = [i for i, word in enumerate(words) if counts[i] >= min_count and word not in SPECIAL]
    if not usable:
        raise InputError(
            f"No word occurs {min_count} times in the corpus. Add text, or lower --min-count."
        )
    kept = [*range(len(SPECIAL)), *sorted(usable, key=lambda i: (-counts[i], words[i]))]
    ids = np.full(len(words), UNK, np.int32)
    ids[kept] = np.arange(len(kept))
    levels = _estimate(ids[flat], len(kept), order)
    return NgramModel.of([words[i] for i in kept], levels, {**meta, "tokens": total})
