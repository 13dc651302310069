"""A tiny job of each kind, which makes a process compile or load all that larger ones need."""

import math

import numpy as np
from scipy import sparse

from ..arrays.dense import dots
from ..arrays.kernels import batch_of_work
from ..scorer.model import Model
from .inverted import SparseIndex
from .matching import match_records

_TEXTS = ("Tom did not recieve the $5 on 3 May.", "I want it sent again.", "Please resend it.")


def warm_up(model: Model) -> None:
    with batch_of_work(math.inf):
        batch = model.read(_TEXTS)
        model.score(batch, np.array([0, 1]), np.array([1, 2]))
        dots(model.vectors(batch), model.vectors(batch))
        words = SparseIndex(sparse.csr_array(np.eye(2, dtype=np.float32)))
        words.nearest(np.arange(2), np.arange(2), k=1)
        rows = [(text,) for text in _TEXTS]
        for records in (False, True):
            match_records(
                model, rows, rows, k=1, min_score=0, one_to_one=True, records=records, within=None
            )
