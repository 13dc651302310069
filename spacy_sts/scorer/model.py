"""The default scorer's model: a word table, and a head for each measure."""

import numpy as np

from ..errors import InputError
from ..storage.models import StoredModel
from .batch import Batch
from .network import Head
from .table import WordTable

TOPS = {"sts": 5.0, "cross_level": 4.0}


def head_name(measure: str, encoder: bool) -> str:
    return f"{measure}_encoder" if encoder else measure


class Scorer(StoredModel):
    """Parts: `table`, and the heads under their `head_name`."""

    kind = "scorer"

    @property
    def table(self) -> WordTable:
        return self.parts["table"]

    def head(self, measure: str, encoder: bool) -> Head:
        head = self.parts.get(head_name(measure, encoder))
        if head is None:
            raise InputError(
                f"This model, for '{self.meta['lang']}', has no head for the encoder, which reads "
                'English only. Use it without "encoder".'
            )
        return head

    def with_parts(self, **parts: StoredModel) -> "Scorer":
        return Scorer(self.meta, parts={**self.parts, **parts})


def score(head: Head, reading: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Texts with the same words in the same order get the top score, and a blank one gets 0."""
    scores = np.where(reading.lengths[a] * reading.lengths[b] > 0, head.meta["top"], 0.0)
    rest = np.flatnonzero((scores > 0) & (reading.signatures[a] != reading.signatures[b]))
    if len(rest):
        scores[rest] = np.concatenate(reading.in_batches(head.predict, a[rest], b[rest]))
    return scores
