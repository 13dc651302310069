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
from .observations import Observations
from .sphere import fit_sphere

HASH_WIDTH = 2048
_POINTS_SHARE = 0.1


def _used(ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As np.unique with return_inverse, with no sort."""
    present = np.bincount(ids) > 0
    return np.flatnonzero(present), (np.cumsum(present, dtype=np.int32) - 1)[ids]


class Embedding(StoredModel):
    """Before the fit it holds only settings. A stored language model is its part `lm`."""

    kind = "scode"

    @property
    def fitted(self) -> bool:
        return bool(self.arrays)

    @classmethod
    def fit(
        cls,
        observations: Observations,
        meta: Mapping[str, Any],
        parts: Mapping[str, StoredModel],
        *,
        progress: bool = True,
    ) -> "Embedding":
        if not observations.signatures().any():
            raise InputError("The collection is empty or blank. Give fit() texts that have words.")
        strings, owners, ids = observations.pairs(np.random.default_rng(meta["seed"]))
        # Equal texts share one point: with two, a small fit may leave them far apart.
        signatures, same = np.unique(observations.signatures(), return_inverse=True)
        (texts, text_ids), (items, item_ids) = _used(same.astype(np.int32)[owners]), _used(ids)
        points, word_points = fit_sphere(
            text_ids, item_ids, meta["dim"], meta["seed"], progress=progress
        )
        arrays = {
            "signatures": signatures[texts],
            "points": points,
            "word_points": word_points,
            **pack_strings("words", [strings[i] for i in items.tolist()]),
        }
        return cls(meta, arrays, parts)

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(unpack_strings("words", self.arrays))}

    def points(self, observations: Observations) -> np.ndarray:
        """The paper's vectors. Zero for a blank text, whose signature is 0."""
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
        rows = np.array([self._rows.get(word, -1) for word in words], np.int64)
        points = self.arrays["word_points"][rows]
        unseen = np.flatnonzero(rows < 0)
        points[unseen] = hashed_vectors([words[i] for i in unseen.tolist()], points.shape[1])
        return points

    def _hashed(self, words: Terms) -> np.ndarray:
        keys, bags = string_keys(words.strings), Bags.of(words.ids, words.offsets)
        values = np.where(keys >> np.uint64(63), 1, -1)[bags.items]
        columns = (keys % np.uint64(HASH_WIDTH)).astype(np.int64)[bags.items]
        shape = (len(bags.offsets) - 1, HASH_WIDTH)
        return sparse.csr_array((values.astype(np.float32), columns, bags.offsets), shape).toarray()

    def vectors(self, observations: Observations, words: Terms) -> np.ndarray:
        """(texts, dim + HASH_WIDTH) unit vectors. Zero for a blank text."""
        strings, times = observations.expected()
        mean, hashed = unit(times @ self._word_points(strings)), unit(self._hashed(words))
        parts = [mean * _POINTS_SHARE**0.5, hashed * (1 - _POINTS_SHARE) ** 0.5]
        return unit(np.hstack(parts, dtype=np.float32))
