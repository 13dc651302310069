"""Word occurrences: the tokens of some texts, each with the neighbours that shape its vector."""

import numpy as np

from ..arrays.bags import Bags
from ..arrays.terms import Terms, scramble, string_keys
from .context import basic_vectors, contextualized_vectors
from .measures import Vectors
from .ppmi import Space


class Occurrences:
    """The tokens of `words`, looked up in a space.

    rows: (tokens,), each token's row of the space, or -1 for an unknown word.
    keys: (tokens,), a hash of the word and of its neighbours. Equal keys mean equal vectors, so
        each distinct vector is computed once.
    """

    def __init__(self, space: Space, words: Terms, contextualized: bool) -> None:
        self.space, self.words, self.contextualized = space, words, contextualized
        self.rows = space.rows(words.strings)[words.ids]

        # Each arc between two known words counts in both directions.
        known = self.rows >= 0
        has_arc = known & (words.heads >= 0) & known[words.heads] & contextualized
        children, heads = np.flatnonzero(has_arc), words.heads[has_arc]
        self._arc_tokens = np.concatenate([children, heads])
        self._arc_neighbours = np.concatenate([heads, children])

        word_keys = string_keys(words.strings)[words.ids]
        self.keys = word_keys.copy()
        np.add.at(self.keys, self._arc_tokens, scramble(word_keys[self._arc_neighbours]))

    def vectors(self, tokens: np.ndarray) -> tuple[Vectors, np.ndarray]:
        """Return the distinct vectors of these tokens, and each token's index among them."""
        _, first, vector_ids = np.unique(self.keys[tokens], return_index=True, return_inverse=True)
        representatives = tokens[first]
        rows = self.rows[representatives]
        if not self.contextualized:
            return basic_vectors(self.space, rows), vector_ids
        vector_of_token = np.full(len(self.keys), -1)
        vector_of_token[representatives] = np.arange(len(representatives))
        arcs = np.column_stack([vector_of_token[self._arc_tokens], self.rows[self._arc_neighbours]])
        return contextualized_vectors(self.space, rows, arcs[arcs[:, 0] >= 0]), vector_ids

    def distinct_counts(self) -> np.ndarray:
        """Count the distinct vectors of each text."""
        vector_ids = np.unique(self.keys, return_inverse=True)[1]
        return np.diff(Bags.of(vector_ids, self.words.offsets).offsets)

    def entry_counts(self) -> np.ndarray:
        """Count the non-zero values in the vectors of each text."""
        return self.words.text_sums(np.where(self.rows < 0, 0, self.space.sizes[self.rows]))
