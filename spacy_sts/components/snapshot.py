"""The model of a pipeline's `sts`, held apart from it for search, matching and classifying."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from spacy.language import Language

from ..errors import InputError
from ..scorer.batch import Batch
from ..scorer.model import Scorer, score
from .sts import Similarity


def check_pipeline(nlp: Language) -> None:
    """Refuse anything but a spaCy pipeline."""
    if not isinstance(nlp, Language):
        raise TypeError(
            f"Expected a spaCy pipeline, and got {type(nlp).__name__}. Pass the nlp that holds 'sts'."
        )


def check_min_score(min_score: float) -> None:
    """Refuse a threshold that is not on the scale of `sts`."""
    if not 0 <= min_score <= 5:
        raise InputError(f"The least score is {min_score}. Give one on the scale from 0 to 5.")


class Snapshot(NamedTuple):
    """A scorer and whether it uses the encoder. Fitting the pipeline later does not change it."""

    scorer: Scorer
    encoder: bool

    @classmethod
    def of(cls, nlp: Language) -> "Snapshot":
        """Take the model that the pipeline's `sts` has now."""
        check_pipeline(nlp)
        # `spacy train` disables a sourced or frozen component while the others are initialized.
        for pipes in (nlp.pipeline, nlp.components):
            if found := [pipe for _, pipe in pipes if isinstance(pipe, Similarity)]:
                break
        if len(found) != 1:
            raise InputError(
                f"This needs a pipeline with one 'sts' component, and it has {len(found)}. "
                + ("Disable the others." if found else 'Call nlp.add_pipe("sts") first.')
            )
        return cls(found[0].stored, found[0].encoder)

    @property
    def lang(self) -> str:
        return self.scorer.meta["lang"]

    def read(self, texts: Sequence[str], encoded: np.ndarray | None = None) -> Batch:
        """Read texts so that any pairs of them can be scored.

        encoded: the `Batch.encoded` rows of these texts from an earlier reading, if they were kept.
        """
        if self.encoder and encoded is None and len(texts):
            encoded = self.scorer.encoder.encode(texts)
        return Batch.of(self.scorer.table, texts, encoded)

    def vectors(self, batch: Batch) -> np.ndarray:
        """Return the (texts, dimensions) unit vectors by which candidates are found.

        They are the encoder's if it is on, or else the word table's. A blank text gets zeros.
        """
        if batch.encoded is None:
            return batch.vectors()
        return batch.encoded * (batch.lengths > 0)[:, None]

    def score(self, batch: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) `sts` scores of the batch's texts a[i] and b[i]."""
        return score(self.scorer.head("sts", self.encoder), batch, a, b)
