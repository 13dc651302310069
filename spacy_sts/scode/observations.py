"""What is observed with each text: its words, its dependency arcs, or its tokens' substitutes."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..arrays.terms import Terms, scramble, string_keys
from ..errors import InputError
from .substitutes import DRAWS, Source, Substitutes

# A fit holds several 32-bit numbers for each draw, so this many take about 8 GB.
MAX_DRAWS = 300_000_000


def with_arcs(words: Terms) -> Terms:
    """Add each dependency arc between two words to their text, as one more word, "head>child"."""
    children = np.flatnonzero(words.heads >= 0)
    size = max(len(words.strings), 1)
    arc_codes = words.ids[words.heads[children]] * size + words.ids[children]
    distinct, arc_ids = np.unique(arc_codes, return_inverse=True)
    ends = zip(*np.divmod(distinct, size))
    arcs = [f"{words.strings[head]}>{words.strings[child]}" for head, child in ends]
    added = np.bincount(words.owners[children], minlength=len(words.offsets) - 1)
    joined = np.insert(words.ids, children, arc_ids + len(words.strings))
    offsets = words.offsets + np.append(0, np.cumsum(added))
    return Terms(words.strings + arcs, joined, offsets, np.full(len(joined), -1))


class WordObservations(NamedTuple):
    """Texts as bags of words, for the inputs "words" and "syntax"."""

    terms: Terms

    def signatures(self) -> np.ndarray:
        """Hash each text, so that equal bags get equal hashes."""
        return self.terms.text_sums(scramble(string_keys(self.terms.strings))[self.terms.ids])

    def pairs(self, rng: np.random.Generator) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Return the words, and two (observations,) arrays: a text and a word for each."""
        return self.terms.strings, self.terms.owners, self.terms.ids

    def expected(self) -> tuple[list[str], sparse.csr_array]:
        """Return the words, and (texts, words) counts."""
        strings, ids, offsets, _ = self.terms
        shape = (len(offsets) - 1, len(strings))
        return strings, sparse.csr_array((np.ones(len(ids)), ids, offsets), shape)


class SubstituteObservations:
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

    def signatures(self) -> np.ndarray:
        """Hash each text from its tokens in order, since those decide its substitutes."""
        return self.tokens.signatures(string_keys(self.tokens.strings)[self.tokens.ids])

    @cached_property
    def _candidates(self) -> Substitutes:
        """Each position's substitutes, with the token's own word in one more column of `ids`.

        They are numbered anew, over only the words in use.
        """
        found = self.source.substitutes(self.tokens, self.positions)
        index: dict[str, int] = {}
        used = np.flatnonzero(np.bincount(found.ids.reshape(-1)))
        new_ids = np.zeros(len(found.words), np.int32)
        new_ids[used] = [index.setdefault(found.words[i], len(index)) for i in used.tolist()]
        own_ids = np.array([index.setdefault(word, len(index)) for word in self.lower], np.int32)
        ids = np.column_stack([new_ids[found.ids], own_ids[self.tokens.ids[self.positions]]])
        return Substitutes(list(index), ids, found.probabilities)

    def pairs(self, rng: np.random.Generator) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Draw substitutes. Returns the words, and a text and a word for each draw."""
        if len(self.positions) * DRAWS > MAX_DRAWS:
            raise InputError(
                f"The texts have {len(self.positions):,} tokens, and a fit on substitutes takes "
                f'{MAX_DRAWS // DRAWS:,} at most. Fit on a sample, or use "input": "words".'
            )
        words, ids, probabilities = self._candidates
        drawn = Substitutes(words, ids[:, :-1], probabilities).draw(DRAWS - self.own_draws, rng)
        drawn = np.hstack([drawn, np.repeat(ids[:, -1:], self.own_draws, axis=1)])
        owners = self.tokens.owners[self.positions].astype(np.int32)
        return list(words), np.repeat(owners, DRAWS), drawn.reshape(-1)

    def expected(self) -> tuple[list[str], sparse.csr_array]:
        """Return the words, and the (texts, words) counts that the draws have on average."""
        words, ids, probabilities = self._candidates
        own = np.full(len(ids), self.own_draws)
        counts = np.column_stack([probabilities * (DRAWS - self.own_draws), own])
        offsets = np.searchsorted(self.positions, self.tokens.offsets) * ids.shape[1]
        shape = (len(offsets) - 1, len(words))
        return list(words), sparse.csr_array((counts.reshape(-1), ids.reshape(-1), offsets), shape)


Observations = WordObservations | SubstituteObservations


class JoinedObservations(NamedTuple):
    """The texts of several sets, for one fit. A word that is spelt alike in two sets is one word."""

    parts: Sequence[Observations]

    def signatures(self) -> np.ndarray:
        return np.concatenate([part.signatures() for part in self.parts])

    def pairs(self, rng: np.random.Generator) -> tuple[list[str], np.ndarray, np.ndarray]:
        """Return the words, and two (observations,) arrays: a text and a word for each."""
        index: dict[str, int] = {}
        texts, words, texts_before = [], [], 0
        for part in self.parts:
            strings, owners, ids = part.pairs(rng)
            new_ids = np.array([index.setdefault(word, len(index)) for word in strings], np.int32)
            texts.append(owners.astype(np.int32) + texts_before)
            words.append(new_ids[ids])
            texts_before += len(part.signatures())
        return list(index), np.concatenate(texts), np.concatenate(words)
