"""Pairs of texts through a space: terms to vectors to measures, in batches of bounded size."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays.bags import Bags, overlap
from ..arrays.links import check_linkable
from ..arrays.terms import (
    CONTENT,
    STOP_WORD,
    Terms,
    canonical,
    scramble,
    spread,
    string_keys,
    term_kinds,
)
from ..arrays.threads import thread_count, thread_map
from .context import basic_vectors, contextualized_vectors
from .measures import Vectors, add, align
from .ppmi import Space

_BATCH_ENTRIES = 24_000_000


class Uses:
    """The words of some texts as they are used. Tokens with equal keys have equal vectors."""

    def __init__(self, space: Space, words: Terms, contextualized: bool) -> None:
        self.space, self.words, self.contextualized = space, words, contextualized
        self.rows = space.rows(words.strings)[words.ids]
        own_keys = string_keys(words.strings)[words.ids]
        known = self.rows >= 0
        linked = known & (words.heads >= 0) & known[words.heads] & contextualized
        children, heads = np.flatnonzero(linked), words.heads[linked]
        self._from = np.concatenate([children, heads])
        self._to = np.concatenate([heads, children])
        self.keys = own_keys.copy()
        np.add.at(self.keys, self._from, scramble(own_keys[self._to]))

    def vectors(self, tokens: np.ndarray) -> tuple[Vectors, np.ndarray]:
        """The distinct vectors of these tokens, and each token's index among them."""
        _, first, ids = np.unique(self.keys[tokens], return_index=True, return_inverse=True)
        rows = self.rows[tokens[first]]
        if not self.contextualized:
            return basic_vectors(self.space, rows), ids
        vector_at = np.full(len(self.keys), -1)
        vector_at[tokens[first]] = np.arange(len(first))
        arcs = np.column_stack([vector_at[self._from], self.rows[self._to]])
        return contextualized_vectors(self.space, rows, arcs[arcs[:, 0] >= 0]), ids

    def bags(self) -> Bags:
        return Bags.of(np.unique(self.keys, return_inverse=True)[1], self.words.offsets)


def score(
    space: Space,
    terms: Terms,
    a: np.ndarray,
    b: np.ndarray,
    measures: Sequence[tuple[str, str]],
    *,
    unit_length: bool,
) -> np.ndarray:
    """(pairs, measures) scores of the texts (a[i], b[i]). A measure is as ("add", "ctx")."""
    kinds = term_kinds(terms.strings, space.stop_words)
    columns = {}
    for vectors in dict.fromkeys(vectors for _, vectors in measures):
        names = [name for name, used in measures if used == vectors and name != "overlap"]
        if names:
            uses = Uses(space, terms.telling(kinds, CONTENT), contextualized=vectors == "ctx")
            found = _vector_measures(uses, a, b, names, unit_length)
            columns.update({(name, vectors): column for name, column in zip(names, found)})
        if ("overlap", vectors) in measures:
            words = terms.telling(kinds, STOP_WORD)
            columns["overlap", vectors] = overlap(Bags.of(words.ids, words.offsets), a, b)
    return np.column_stack([columns[measure] for measure in measures])


def _vector_measures(
    uses: Uses, a: np.ndarray, b: np.ndarray, names: Sequence[str], unit_length: bool
) -> np.ndarray:
    if "align" in names:
        check_linkable(np.diff(uses.bags().offsets), a, b)

    def run(batch: slice) -> np.ndarray:
        texts, ends = np.unique([first[batch], second[batch]], return_inverse=True)
        tokens, offsets = spread(uses.words.offsets, texts)
        vectors, ids = uses.vectors(tokens)
        bags, (left, right) = Bags.of(ids, offsets), ends.reshape(2, -1)
        return np.array(
            [
                add(vectors, bags, left, right, unit_length=unit_length)
                if name == "add"
                else align(vectors, bags, left, right)
                for name in names
            ]
        )

    first, second = canonical(uses.words.signatures(uses.keys), a, b)
    entries = uses.words.text_sums(np.where(uses.rows < 0, 0, uses.space.sizes[uses.rows]))
    most_pairs = max(64, -(-len(a) // thread_count()))
    return np.hstack(thread_map(run, _batches(entries, a, b, 0, len(a), most_pairs)))


def _batches(
    entries: np.ndarray, a: np.ndarray, b: np.ndarray, start: int, end: int, most_pairs: int
) -> Iterator[slice]:
    """Halve a run of pairs until its texts' vectors fit the budget and each thread has work."""
    count = end - start
    if count == 1 or (
        count <= most_pairs
        and entries[np.unique([a[start:end], b[start:end]])].sum() <= _BATCH_ENTRIES
    ):
        yield slice(start, end)
    else:
        yield from _batches(entries, a, b, start, start + count // 2, most_pairs)
        yield from _batches(entries, a, b, start + count // 2, end, most_pairs)
