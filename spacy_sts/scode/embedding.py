"""A fitted S-CODE model, and the vectors that it gives to any text.

The paper has points only for the texts of the fit. So that a new text compares with those, every
text gets the same two-part vector: the mean of its words' points, and a signed hash of its distinct
words. The hash, which is word overlap, does most of the work.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..arrays.bags import Bags
from ..arrays.dense import unit
from ..arrays.terms import Terms, hashed_vectors, string_keys
from ..errors import InputError
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from . import masked, ngrams  # noqa: F401  (a stored kind can be opened once its class exists)
from .observations import JoinedObservations, Observations
from .sphere import fit_sphere

# Two different words share a column once in this many, so short texts seldom overlap by chance.
HASH_WIDTH = 2048
# The points' share of the cosine. In trials on CLSS pairs the points alone score far below the
# hash, and a small share of them adds a little to it.
_POINTS_SHARE = 0.1


def _renumber(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the distinct ids, and each id's index among them: `np.unique` without its sort."""
    present = np.bincount(ids) > 0
    return np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[ids]


class Embedding(StoredModel):
    """The points of the fitted texts and of their words. Before the fit it holds only settings.

    signatures: (texts,) sorted hashes, by which a fitted text is recognised.
    points: (texts, dim). word_points: (words, dim). A stored language model is the part `lm`.

    Format 1 has the same arrays, but its fit took a token of several words for one word.
    """

    kind = "scode"
    version = 2

    @property
    def fitted(self) -> bool:
        return bool(self.arrays)

    @classmethod
    def fit(
        cls,
        observations: Observations | JoinedObservations,
        meta: Mapping[str, Any],
        parts: Mapping[str, StoredModel],
        *,
        progress: bool = True,
    ) -> "Embedding":
        """Fit S-CODE on the observations, with the `dim` and `seed` of `meta`."""
        if not observations.signatures().any():
            raise InputError("The collection is empty or blank. Give fit() texts that have words.")
        strings, owners, ids = observations.pairs(np.random.default_rng(meta["seed"]))
        # Equal texts share one point: with two, a small fit may leave them far apart.
        signatures, distinct_ids = np.unique(observations.signatures(), return_inverse=True)
        texts, text_ids = _renumber(distinct_ids.astype(np.int32)[owners])
        words, word_ids = _renumber(ids)
        points, word_points = fit_sphere(
            text_ids, word_ids, meta["dim"], meta["seed"], progress=progress
        )
        arrays = {
            "signatures": signatures[texts],
            "points": points,
            "word_points": word_points,
            **pack_strings("words", [strings[i] for i in words.tolist()]),
        }
        return cls(meta, arrays, parts)

    @cached_property
    def words(self) -> list[str]:
        """The fitted words, in the order of their points."""
        return unpack_strings("words", self.arrays) if self.fitted else []

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each fitted word's row of `word_points`."""
        return {word: row for row, word in enumerate(self.words)}

    def points(self, observations: Observations) -> np.ndarray:
        """Look up the paper's (texts, dim) vectors. A blank text, of signature 0, gets zeros."""
        known, signatures = self.arrays["signatures"], observations.signatures()
        rows = np.searchsorted(known, signatures).clip(max=len(known) - 1)
        found = known[rows] == signatures
        if not (found | (signatures == 0)).all():
            raise InputError(
                "measure='points' compares only texts that the fit saw, and one of these is new. "
                "Leave out measure=, or fit again with all the texts."
            )
        return unit(self.arrays["points"][rows] * found[:, None])

    def _word_points(self, words: Sequence[str]) -> np.ndarray:
        """Look up (words, dim) points. A word that the fit never saw gets one from its hash."""
        rows = np.array([self.rows.get(word, -1) for word in words], np.int64)
        points = self.arrays["word_points"][rows]
        unseen = np.flatnonzero(rows < 0)
        points[unseen] = hashed_vectors([words[i] for i in unseen.tolist()], points.shape[1])
        return points

    def _hashed(self, words: Terms) -> np.ndarray:
        """Hash each text's distinct words to signs in (texts, HASH_WIDTH) columns."""
        keys, bags = string_keys(words.strings), Bags.of(words.ids, words.offsets)
        signs = np.where(keys >> np.uint64(63), 1, -1)[bags.items]
        columns = (keys % np.uint64(HASH_WIDTH)).astype(np.int64)[bags.items]
        shape = (len(bags.offsets) - 1, HASH_WIDTH)
        return sparse.csr_array((signs.astype(np.float32), columns, bags.offsets), shape).toarray()

    def vectors(self, observations: Observations, words: Terms) -> np.ndarray:
        """Compute (texts, dim + HASH_WIDTH) unit vectors. A blank text gets zeros."""
        strings, counts = observations.expected()
        mean, hashed = unit(counts @ self._word_points(strings)), unit(self._hashed(words))
        parts = [mean * _POINTS_SHARE**0.5, hashed * (1 - _POINTS_SHARE) ** 0.5]
        return unit(np.hstack(parts, dtype=np.float32))
