"""The default scorer's model: a word table, and a head for each measure."""

import numpy as np

from ..errors import InputError
from ..storage.models import StoredModel
from .batch import Batch
from .encoder import MINILM, Encoder, load_encoder
from .multilingual.table import MultilingualTable
from .network import Head
from .table import WordTable

TOPS = {"sts": 5.0, "cross_level": 4.0}
_FIRST, _SECOND = np.array([0]), np.array([1])


def head_name(measure: str, encoder: bool) -> str:
    """Return the name under which a model stores a head."""
    return f"{measure}_encoder" if encoder else measure


class Scorer(StoredModel):
    """Parts: `table`, and the heads under their `head_name`.

    meta: `lang`, `sources`, and the `encoder` that its heads were fitted to, with its revision.
    """

    kind = "scorer"

    @property
    def table(self) -> WordTable:
        return self.parts["table"]

    @property
    def encoder(self) -> Encoder:
        """Its teacher, which is loaded on first use."""
        self.head("sts", True)
        return load_encoder(self.meta.get("encoder", MINILM))

    def head(self, measure: str, encoder: bool) -> Head:
        """Return the head for one of the measures in `TOPS`."""
        head = self.parts.get(head_name(measure, encoder))
        if head is None:
            raise InputError(
                f"This model, for '{self.meta['lang']}', has no head for an encoder. Use it without "
                "one, or build it again with spacy-sts distill."
            )
        return head

    def for_language(self, lang: str) -> "Scorer":
        """Return the model as it reads one of its languages. Any other model stays as it is."""
        table = self.table
        languages = table.languages if isinstance(table, MultilingualTable) else ()
        if lang == self.meta["lang"] or lang not in languages:
            return self
        return self.with_parts(table=table.with_meta(lang=lang)).with_meta(lang=lang)

    def with_parts(self, **parts: StoredModel) -> "Scorer":
        """Return a copy in which these parts are added or replaced."""
        return Scorer(self.meta, parts={**self.parts, **parts})


def score(head: Head, batch: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the scores of the batch's texts a[i] and b[i].

    Texts with the same words in the same order get the top score, and a blank one gets 0.
    """
    have_words = batch.lengths[a] * batch.lengths[b] > 0
    scores = have_words * float(head.meta["top"])
    (rest,) = (have_words & (batch.signatures[a] != batch.signatures[b])).nonzero()
    if len(rest):
        parts = batch.in_batches(head.predict, a[rest], b[rest], head.by_context)
        scores[rest] = np.concatenate(parts)
    return scores


def score_first_two(head: Head, batch: Batch) -> float:
    """Return what `score` does for the texts 0 and 1, without its work on whole arrays."""
    if not (batch.lengths[0] and batch.lengths[1]):
        return 0.0
    if batch.signatures[0] == batch.signatures[1]:
        return float(head.meta["top"])
    return float(head.predict(batch.features(_FIRST, _SECOND, head.by_context))[0])
