"""One column of two lists of records, read so that any two of its cells can be compared."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ...arrays.threads import slices, thread_map
from ...scorer.model import Model
from ..inverted import SparseIndex
from .aliases import alias_vectors
from .features import WeightedCells, word_features
from .spelling import spelling_vectors
from .vocabulary import RecordWords
from .weights import FEATURES, weights_of
from .words import split_cells

# Linking takes quadratic time, so the rest of a longer cell counts by spelling and meaning only.
_LINKED_WORDS = 100
# One call links about so many pairs of words. A pair of cells costs as much as a few more.
_BATCH_WORD_PAIRS, _PAIR_OVERHEAD = 1_000_000, 100
# `sts` is slow, so a cosine of vectors stands in for it in a pair whose log-odds are under the
# first of these, or the second behind those of its left cell's best pair.
_HOPELESS, _FAR_BEHIND = -6.0, 4.0
_BIAS, _SPELLING, _MEANING = map(FEATURES.index, ("bias", "spelling", "meaning"))


class Column:
    """The `lefts` cells of the left list, and then those of the right."""

    def __init__(self, model: Model, cells: Sequence[str], lefts: int) -> None:
        self._model, self._lefts = model, lefts
        self.batch = model.read(cells)
        self.vectors = model.vectors(self.batch)
        terms, in_brackets = split_cells(cells)
        self.spellings = SparseIndex(spelling_vectors(terms))
        is_linked = np.arange(len(terms.ids)) - terms.offsets[terms.owners] < _LINKED_WORDS
        vocabulary = RecordWords.of(terms.strings, self.batch)
        self._cells = WeightedCells.of(
            terms.select(is_linked), in_brackets[is_linked], vocabulary, lefts
        )

    @cached_property
    def aliases(self) -> SparseIndex:
        return SparseIndex(alias_vectors(self._cells.terms, self._cells.vocabulary, self._lefts))

    def features(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N, features) of the cells a[i] and b[i], in the order of `FEATURES`."""
        # `sts` knows more ways to write the same, such as "a dozen" for "12".
        b = np.where(self.batch.signatures[a] == self.batch.signatures[b], a, b)
        features = np.zeros((len(a), len(FEATURES)))
        features[:, _BIAS] = 1
        features[:, _SPELLING] = self.spellings.dots(a, b)
        lengths = np.diff(self._cells.terms.offsets)
        word_pairs = lengths[a] * lengths[b]
        with_words = np.flatnonzero(word_pairs)

        def fill(batch: slice) -> None:
            rows = with_words[batch]
            features[rows, _MEANING] = np.vecdot(self.vectors[a[rows]], self.vectors[b[rows]])
            for name, values in word_features(self._cells, a[rows], b[rows]).items():
                features[rows, FEATURES.index(name)] = values

        thread_map(fill, slices(word_pairs[with_words] + _PAIR_OVERHEAD, _BATCH_WORD_PAIRS))
        log_odds = features @ weights_of(self._model)
        lefts, owners = np.unique(a, return_inverse=True)
        cut_offs = np.full(len(lefts), _HOPELESS)
        np.maximum.at(cut_offs, owners, log_odds - _FAR_BEHIND)
        rows = np.flatnonzero(log_odds > cut_offs[owners])
        features[rows, _MEANING] = self._model.estimate(self.batch, a[rows], b[rows]) / 5
        return features
