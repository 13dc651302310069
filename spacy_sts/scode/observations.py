"""What is observed with each text: its words, its dependency arcs, or its tokens' substitutes."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays.terms import Terms, scramble, string_keys
from ..errors import InputError
from .substitutes import DRAWS, Source, Substitutes

MAX_DRAWS = 300_000_000


def with_arcs(words: Terms) -> Terms:
    """Each text's words, and each arc between two of them as one more word, "head>child"."""
    children = np.flatnonzero(words.heads >= 0)
    pairs = words.ids[words.heads[children]] * len(words.strings) + words.ids[children]
    distinct, ids = np.unique(pairs, return_inverse=True)
    ends = zip(*np.divmod(distinct, max(len(words.strings), 1)))
    arcs = [f"{words.strings[head]}>{words.strings[child]}" for head, child in ends]
    added = np.bincount(words.owners[children], minlength=len(words.offsets) - 1)
    joined = np.insert(words.ids, children, ids + len(words.strings))
    offsets = words.offsets + np.append(0, np.cumsum(added))
    return Terms(words.strings + arcs, joined, offsets, np.full(len(joined), -1))


class WordObservations(NamedTuple):
    """Texts as bags of words, for the inputs "words" and "syntax"."""

    terms: Terms

    def signatures(self) -> np.ndarray:
        """Equal for texts with equal bags."""
        return self.terms.text_sums(scramble(string_keys(self.terms.strings))[self.terms.ids])

    def pairs(self, rng: np.random.Generator) -> tuple[list[str], np.ndarray, np.ndarray]:
        """The words, and a text and a word for each observation."""
        return self.terms.strings, self.terms.owners, self.terms.ids

    def expected(self) -> tuple[list[str], sparse.csr_array]:
        """The words, and how often each text is expected to have each."""
        strings, ids, offsets, _ = self.terms
        shape = (len(offsets) - 1, len(strings))
        return strings, sparse.csr_array((np.ones(len(ids)), ids, offsets), shape)


class Substituted:
    """Texts as their tokens' substitutes.

    observed: the share of the draws that goes to the token's own word, in lower case.
    skipped: stop words, whose places get no substitutes. With None, every place gets them.
    """

    def __init__(
        self, tokens: Terms, source: Source, observed: float, skipped: Collection[str] | None
    ) -> None:
        self.tokens, self.source, self.own_draws = tokens, source, round(DRAWS * observed)
        self.lower = [string.lower() for string in tokens.strings]
        keep = np.ones(len(tokens.ids), bool)
        if skipped is not None:
            keep = tokens._replace(strings=self.lower).content_mask(skipped)
        self.positions = np.flatnonzero(keep)
        self._found: Substitutes | None = None

    def signatures(self) -> np.ndarray:
        return self.tokens.signatures(string_keys(self.tokens.strings)[self.tokens.ids])

    def _candidates(self) -> Substitutes:
        """The substitutes over only the words in use, with the token's own word in a last column."""
        if self._found is None:
            found = self.source.substitutes(self.tokens, self.positions)
            index: dict[str, int] = {}
            used = np.flatnonzero(np.bincount(found.ids.reshape(-1)))
            ids = np.zeros(len(found.words), np.int32)
            ids[used] = [index.setdefault(found.words[i], len(index)) for i in used.tolist()]
            own = np.array([index.setdefault(word, len(index)) for word in self.lower], np.int32)
            columns = np.column_stack([ids[found.ids], own[self.tokens.ids[self.positions]]])
            self._found = Substitutes(list(index), columns, found.probabilities)
        return self._found

    def pairs(self, rng: np.random.Generator) -> tuple[list[str], np.ndarray, np.ndarray]:
        if len(self.positions) * DRAWS > MAX_DRAWS:
            raise InputError(
                f"The texts have {len(self.positions):,} tokens, and a fit on substitutes takes "
                f'{MAX_DRAWS // DRAWS:,} at most. Fit on a sample, or use "input": "words".'
            )
        words, ids, probabilities = self._candidates()
        drawn = Substitutes(words, ids[:, :-1], probabilities).draw(DRAWS - self.own_draws, rng)
        drawn = np.hstack([drawn, np.repeat(ids[:, -1:], self.own_draws, axis=1)])
        owners = self.tokens.owners[self.positions].astype(np.int32)
        return list(words), np.repeat(owners, DRAWS), drawn.reshape(-1)

    def expected(self) -> tuple[list[str], sparse.csr_array]:
        words, ids, probabilities = self._candidates()
        own = np.full(len(ids), self.own_draws)
        times = np.column_stack([probabilities * (DRAWS - self.own_draws), own])
        offsets = np.searchsorted(self.positions, self.tokens.offsets) * ids.shape[1]
        shape = (len(offsets) - 1, len(words))
        return list(words), sparse.csr_array((times.reshape(-1), ids.reshape(-1), offsets), shape)


Observations = WordObservations | Substituted
