"""A back-off n-gram model, and the exact top substitutes under it.

A substitute x is scored by the product of the n-gram probabilities that cover its place. Back-off
makes that a sum of logarithms with one term for each *stored* n-gram that holds x there:

    gain(g) = log p(g) - log p(g as if it were not stored), when g is predicted
    backoff(g), when g is the context of the next word

Every other term is the same for all x. So each word starts at its unigram terms, a few sorted
lists add the rest, and no word is ever looked up in the model. The result is FASTSUBS's (Yuret
2012), by another route.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..arrays.kernels import kernel
from ..arrays.terms import Terms
from ..arrays.threads import thread_map
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from .grams import compare, find, sort_order
from .substitutes import TOP, Substitutes, sentence_starts

SPECIAL = ("<unk>", "<s>", "</s>")
UNK, START, END = range(3)
# Positions in one job for a thread: a fraction of a second's work, so that threads end together.
_BATCH = 2000


class Level(NamedTuple):
    """The n-grams of one order, sorted, with base-10 logarithms as in an ARPA file."""

    grams: np.ndarray  # (grams, n) word ids
    logprobs: np.ndarray  # (grams,)
    backoffs: np.ndarray  # (grams,)


def _backed_off(levels: Sequence[Level], grams: np.ndarray) -> np.ndarray:
    """Compute log10 p(last word | the others) for (grams, n) rows, as if none were stored."""
    contexts = levels[grams.shape[1] - 2]
    rows = find(contexts.grams, grams[:, :-1])
    weights = np.zeros(len(grams))
    weights[rows >= 0] = contexts.backoffs[rows[rows >= 0]]
    return weights + log_probabilities(levels, grams[:, 1:])


def log_probabilities(levels: Sequence[Level], grams: np.ndarray) -> np.ndarray:
    """Compute log10 p(last word | the others) for (grams, n) rows."""
    level = levels[grams.shape[1] - 1]
    rows = find(level.grams, grams)
    found = np.empty(len(grams))
    found[rows >= 0] = level.logprobs[rows[rows >= 0]]
    if (rows < 0).any():
        found[rows < 0] = _backed_off(levels, grams[rows < 0])
    return found


@kernel
def _add_matches(
    grams: np.ndarray,
    order: np.ndarray,
    terms: np.ndarray,
    query: np.ndarray,
    hole: int,
    out: np.ndarray,
) -> None:
    """Add the term of each n-gram that equals `query` outside the hole, to the word in the hole.

    order: the rows of `grams`, sorted by all columns but the hole, so that the matches are one
    run. Two bisections find its ends. out: (words,) scores.
    """
    low, high = 0, len(order)
    while low < high:
        middle = (low + high) // 2
        if compare(grams[order[middle]], query, hole) < 0:
            low = middle + 1
        else:
            high = middle
    first, high = low, len(order)
    while low < high:
        middle = (low + high) // 2
        if compare(grams[order[middle]], query, hole) <= 0:
            low = middle + 1
        else:
            high = middle
    for row in order[first:low]:
        out[grams[row, hole]] += terms[row]


@kernel
def _keep_best(scores: np.ndarray, ids: np.ndarray, best: np.ndarray) -> None:
    """Write the highest scores to `best` in falling order, and their words to `ids`.

    The special words are left out. Ties go to the lower id.
    """
    best[:] = -np.inf
    floor = best[-1]
    for word in range(len(SPECIAL), len(scores)):
        if scores[word] > floor:
            place = len(best) - 1
            while place > 0 and best[place - 1] < scores[word]:
                best[place], ids[place] = best[place - 1], ids[place - 1]
                place -= 1
            best[place], ids[place] = scores[word], word
            floor = best[-1]


@kernel
def _top_substitutes(
    grams: tuple[np.ndarray, ...],
    orders: tuple[np.ndarray, ...],
    terms: tuple[np.ndarray, ...],
    tokens: np.ndarray,
    places: np.ndarray,
    ids: np.ndarray,
    best: np.ndarray,
) -> None:
    """Score every word at each place, and keep the best.

    grams, orders, terms: the model's arrays of those names, one for each order.
    tokens: sentences between START and END.
    places: (positions, 3), a position in `tokens` and those of its START and END.
    ids, best: (positions, top), which get the words and their log10 scores.
    """
    scores = np.empty(len(terms[0]), np.float32)
    for p in range(len(places)):
        position, start, end = places[p, 0], places[p, 1], places[p, 2]
        for word in range(len(scores)):
            scores[word] = terms[0][word]
        for level in range(1, len(grams)):
            for hole in range(level + 1):
                first = position - hole
                if start <= first and first + level <= end:
                    query = tokens[first : first + level + 1]
                    _add_matches(
                        grams[level], orders[level][hole], terms[level], query, hole, scores
                    )
        _keep_best(scores, ids[p], best[p])


class NgramModel(StoredModel):
    """A back-off model, with the arrays of a `Level` and two more for each order n.

    terms{n}: (grams,), what each n-gram adds to a substitute's score. See the top of this module.
    orders{n}: (n, grams), for each hole, the rows sorted by all other columns.

    The first words are those of `SPECIAL`. `meta["lang"]` is None if the source does not say.
    """

    kind = "ngrams"

    @classmethod
    def of(
        cls, words: Sequence[str], levels: Sequence[Level], meta: Mapping[str, Any]
    ) -> "NgramModel":
        """Build a model from its n-grams, and prepare the search for substitutes."""
        arrays = pack_strings("words", words)
        for n, level in enumerate(levels, start=1):
            gains = level.logprobs - (_backed_off(levels, level.grams) if n > 1 else 0)
            is_context = (level.grams[:, -1] != END) & (n < len(levels))
            arrays[f"grams{n}"] = level.grams.astype(np.int32)
            arrays[f"logprobs{n}"] = level.logprobs.astype(np.float32)
            arrays[f"backoffs{n}"] = level.backoffs.astype(np.float32)
            arrays[f"terms{n}"] = (gains + level.backoffs * is_context).astype(np.float32)
            arrays[f"orders{n}"] = np.array(
                [sort_order(level.grams, [c for c in range(n) if c != hole]) for hole in range(n)]
            )
        return cls({**meta, "order": len(levels)}, arrays)

    def _per_order(self, name: str) -> tuple[np.ndarray, ...]:
        return tuple(self.arrays[f"{name}{n + 1}"] for n in range(self.meta["order"]))

    @property
    def levels(self) -> list[Level]:
        return list(map(Level, *map(self._per_order, Level._fields)))

    @cached_property
    def words(self) -> list[str]:
        return unpack_strings("words", self.arrays)

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words) if i >= len(SPECIAL)}

    def ids(self, words: Sequence[str]) -> np.ndarray:
        """Look up each word's id, or UNK."""
        return np.array([self._ids.get(word, UNK) for word in words], np.int32)

    def substitutes(self, tokens: Terms, positions: np.ndarray) -> Substitutes:
        """Find the likeliest substitutes for the tokens at these positions."""
        padded, places = pad_sentences(
            self.ids(tokens.strings)[tokens.ids], sentence_starts(tokens)
        )
        count = min(TOP, len(self.words) - len(SPECIAL))
        ids = np.zeros((len(positions), count), np.int32)
        scores = np.zeros(ids.shape, np.float32)
        model = (self._per_order("grams"), self._per_order("orders"), self._per_order("terms"))

        def search(start: int) -> None:
            batch = slice(start, start + _BATCH)
            _top_substitutes(*model, padded, places[positions[batch]], ids[batch], scores[batch])

        thread_map(search, range(0, len(positions), _BATCH))
        return Substitutes.from_logits(self.words, ids, scores * np.float32(np.log(10)))


def pad_sentences(ids: np.ndarray, starts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Put each sentence between START and END. starts: whether each token begins one.

    Also returns, for each token, its new position and those of its START and END.
    """
    sentence = np.cumsum(starts) - 1
    bounds = np.append(np.flatnonzero(starts), len(ids))
    bounds += 2 * np.arange(len(bounds))
    padded = np.full(bounds[-1], END, np.int32)
    padded[bounds[:-1]] = START
    positions = np.arange(len(ids)) + 2 * sentence + 1
    padded[positions] = ids
    return padded, np.column_stack([positions, bounds[sentence], bounds[sentence + 1] - 1])
