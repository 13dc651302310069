"""Interpolated, modified Kneser-Ney (Chen and Goodman 1998), written out as a back-off model.

    p(w | h) = (c(h w) - D(c(h w))) / c(h) + gamma(h) p(w | h without its first word)

D is the discount of a count. gamma(h), the back-off weight, is the share of c(h) that the
discounts take. Below the highest order, c is the continuation count: the number of distinct words
that were seen before the n-gram.
"""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays.terms import Terms
from ..errors import InputError
from .grams import find, run_starts, sort_order
from .ngrams import END, SPECIAL, START, UNK, Level, NgramModel, pad_sentences
from .substitutes import sentence_starts

# All n-grams are counted in memory, and are numbered in 32 bits.
MAX_TOKENS = 200_000_000
_NEVER = -99  # ARPA's stand-in for the logarithm of zero


def _count(tokens: np.ndarray, n: int) -> tuple[np.ndarray, np.ndarray]:
    """Return the sorted (grams, n) distinct n-grams within sentences, and their counts."""
    windows = sliding_window_view(np.append(tokens, [END] * n).astype(np.int32), n)[: len(tokens)]
    windows = windows[(windows[:, :-1] != END).all(axis=1)]
    windows = windows[sort_order(windows, range(n))]
    starts = run_starts(windows)
    return windows[starts], np.diff(starts, append=len(windows))


def discounts(counts: np.ndarray) -> np.ndarray:
    """Estimate D for a count of 0, 1, 2, and 3 or more.

        D(k) = k - (k + 1) Y n[k + 1] / n[k],  Y = n[1] / (n[1] + 2 n[2])

    n[k] is the number of n-grams with a count of k. Where a tiny corpus leaves that undefined, the
    result is KenLM's fallback.
    """
    n, k = np.bincount(np.minimum(counts, 5), minlength=6)[1:5], np.arange(1, 4)
    if n.all():
        y = n[0] / (n[0] + 2 * n[1])
        taken = k - (k + 1) * y * n[1:] / n[:-1]
        if (taken > 0).all():
            return np.append(0, taken)
    return np.array([0, 0.5, 1, 1.5])


def _interpolate(
    grams: np.ndarray, counts: np.ndarray, lower: np.ndarray | float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Apply the module's formula to the n-grams of one order.

    grams: (grams, n), sorted. counts: (grams,). lower: (grams,), p under the next lower order.
    Returns (grams,) probabilities, the (contexts, n - 1) contexts h, and their gamma(h).
    """
    taken = discounts(counts)[np.minimum(counts, 3)]
    starts = run_starts(grams[:, :-1])
    context = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(grams)))
    totals = np.bincount(context, counts)
    gammas = np.bincount(context, taken) / totals
    probabilities = (counts - taken) / totals[context] + gammas[context] * lower
    return probabilities, grams[starts, :-1], gammas


def _estimate(tokens: np.ndarray, size: int, order: int) -> list[Level]:
    """Estimate every order, from padded sentences over a vocabulary of `size` words."""
    counted = [(np.arange(size, dtype=np.int32)[:, None], np.bincount(tokens, minlength=size))]
    counted += [_count(tokens, n) for n in range(2, order + 1)]
    # For each n-gram from the bigrams up, its row one order lower without its first word.
    suffixes = [find(counted[n - 1][0], counted[n][0][:, 1:]) for n in range(1, order)]
    levels: list[Level] = []
    for n, (grams, counts) in enumerate(counted):
        if n + 1 < order:
            continuations = np.bincount(suffixes[n], minlength=len(grams))
            counts = np.where(grams[:, 0] == START, counts, continuations)  # none precedes START
        counts = np.where(grams[:, -1] == START, 0, counts)  # START is never predicted
        lower = 10 ** levels[-1].logprobs[suffixes[n - 1]] if levels else 1 / (size - 1)
        probabilities, contexts, gammas = _interpolate(grams, counts, lower)
        logprobs = np.log10(probabilities)
        if levels:
            levels[-1].backoffs[find(levels[-1].grams, contexts)] = np.log10(gammas)
        else:
            logprobs[START] = _NEVER
        levels.append(Level(grams, logprobs, np.zeros(len(grams))))
    return levels


def _join_shards(shards: Iterable[Terms]) -> tuple[list[str], np.ndarray, int]:
    """Return the corpus's words, its padded sentences as ids, and its number of tokens."""
    index: dict[str, int] = {}
    parts, total = [], 0
    for tokens in shards:
        ids = [index.setdefault(word, len(index)) + len(SPECIAL) for word in tokens.strings]
        parts.append(pad_sentences(np.array(ids)[tokens.ids], sentence_starts(tokens))[0])
        total += len(tokens.ids)
        if total > MAX_TOKENS:
            raise InputError(
                f"The corpus has over {MAX_TOKENS:,} tokens, the limit for counting in memory. "
                "Train with KenLM's lmplz, and give its ARPA file as the language model."
            )
    return [*SPECIAL, *index], np.concatenate(parts), total


def _vocabulary(words: list[str], tokens: np.ndarray, min_count: int) -> list[int]:
    """Choose the ids to keep: the special words, then the frequent ones by falling count."""
    counts = np.bincount(tokens, minlength=len(words))
    frequent = [i for i, word in enumerate(words) if counts[i] >= min_count and word not in SPECIAL]
    if not frequent:
        raise InputError(
            f"No word occurs {min_count} times in the corpus. Add text, or lower --min-count."
        )
    return [*range(len(SPECIAL)), *sorted(frequent, key=lambda i: (-counts[i], words[i]))]


def train(
    shards: Iterable[Terms], order: int, min_count: int, meta: Mapping[str, Any]
) -> NgramModel:
    """Train a model on a corpus of tokens. Words seen under `min_count` times become <unk>."""
    words, tokens, total = _join_shards(shards)
    kept = _vocabulary(words, tokens, min_count)
    new_ids = np.full(len(words), UNK, np.int32)
    new_ids[kept] = np.arange(len(kept))
    levels = _estimate(new_ids[tokens], len(kept), order)
    return NgramModel.of([words[i] for i in kept], levels, {**meta, "tokens": total})
