"""The recipe of the shipped heads.

`sts` learns from the STS Benchmark's training set, from model-labelled pairs of many genres, and
from pairs edited by rule. `cross_level` goes on from there to the CLSS training sets.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays.pairs import Pairs, joined
from ...evaluation.gold import CLSS_LEVELS, stsb
from ...evaluation.senses import clss_texts
from ...scorer import learning
from ...scorer.features.columns import ENCODER
from ...scorer.features.pairs import Features
from ...scorer.network import Head
from ...scorer.stored import TOPS, head_name
from ...scorer.table import WordTable
from ...storage.models import StoredModel
from . import labelling
from .edits import edited_pairs, joined_pairs
from .labelling import Genres, Sizes, Teachers
from .relations import base_form, with_swaps
from .swaps import judge_swaps
from .teachers import Teacher

# How much a pair counts beside a mined one. Chosen on the STS Benchmark's development set and on
# the training sets of CLSS and Banking77.
_GOLD_IMPORTANCE, _REWRITE_IMPORTANCE, _ENCODER_IMPORTANCE = 3.5, 0.4, 0.7
_VOCABULARY = 250  # the commonest words, each of which is changed often enough to learn from
_FIRST_FIT, _ENCODER_FIT = learning.Schedule(10), learning.Schedule(3)
_CROSS_LEVEL_FIT = learning.Schedule(8, rate=0.001, batch=32, decay=1)


class Lessons(NamedTuple):
    """Labelled pairs, with what a head sees of them and how much each counts."""

    pairs: Pairs
    features: Features
    importance: np.ndarray

    @classmethod
    def of(cls, table: WordTable, *sets: tuple[Pairs, float]) -> "Lessons":
        """Read sets of pairs, each with the importance of its pairs."""
        pairs = joined([some for some, _ in sets])
        importance = np.concatenate([np.full(len(some.gold), weight) for some, weight in sets])
        return cls(pairs, learning.features_of_texts(table, pairs.left, pairs.right), importance)

    def teach(self, head: Head, schedule: learning.Schedule) -> Head:
        return learning.train(head, self.features, self.pairs.gold, schedule, self.importance)

    def add_encoder(self, encoder: Teacher) -> None:
        """Fill in the encoder's feature, which is 0 until then."""
        self.features.pairs[:, ENCODER] = encoder.cosines(self.pairs.left, self.pairs.right)


def common_entries(table: WordTable, count: int) -> list[str]:
    """Return the table's commonest words."""
    return [
        table.entries[row] for row in np.argsort(-table.arrays["counts"], kind="stable")[:count]
    ]


def new_sts_head(table: WordTable, features: Features) -> Head:
    """Return an untrained head for `sts`."""
    return learning.new_head(features, TOPS["sts"], vocabulary=common_entries(table, _VOCABULARY))


def cross_level_head(sts: Head, levels: Lessons) -> Head:
    """Move an `sts` head to the cross-level scale, on which a changed fact sets no limit."""
    top, labels = TOPS["cross_level"], levels.pairs.gold
    calibrated = learning.calibrate(sts, levels.features, labels, top, levels.importance)
    return levels.teach(calibrated, _CROSS_LEVEL_FIT)


def sts_lessons(
    table: WordTable, genres: Genres, gold: Path, teachers: Teachers, sizes: Sizes
) -> Lessons:
    """Gather all that the `sts` head learns from."""
    found = labelling.found_pairs(genres, gold, teachers.encoder, sizes)
    mined = labelling.similarity_labels(found, gold, teachers)
    mined = labelling.checked_for_entailment(mined, teachers.entailment)
    return Lessons.of(
        table,
        (stsb(gold, "train"), _GOLD_IMPORTANCE),
        (mined, 1),
        (edited_pairs(mined, table, sizes.edited), 1),
        (joined_pairs(mined, sizes.joined), 1),
        (labelling.rewrites(genres, gold, teachers, sizes), _REWRITE_IMPORTANCE),
        (
            labelling.encoder_labelled(genres, gold, table, teachers.encoder, sizes),
            _ENCODER_IMPORTANCE,
        ),
    )


def train_parts(
    table: WordTable, genres: Genres, gold: Path, teachers: Teachers, sizes: Sizes
) -> dict[str, StoredModel]:
    """Return a scorer's parts: its four heads, and the table with the judged swaps."""
    texts = [text for own in labelling.sample(genres, sizes.texts).values() for text in own]
    swaps = judge_swaps(
        texts, teachers.encoder, teachers.entailment, base_form, sizes.swapped_words
    )
    table = with_swaps(table, swaps)
    lessons = sts_lessons(table, genres, gold, teachers, sizes)
    levels = Lessons.of(table, *((clss_texts(gold, "train", level), 1) for level in CLSS_LEVELS))

    head = lessons.teach(new_sts_head(table, lessons.features), _FIRST_FIT)
    parts = {"table": table, "sts": head, "cross_level": cross_level_head(head, levels)}
    lessons.add_encoder(teachers.encoder)
    levels.add_encoder(teachers.encoder)
    head = lessons.teach(head, _ENCODER_FIT)
    parts[head_name("sts", True)] = head
    parts[head_name("cross_level", True)] = cross_level_head(head, levels)
    return parts
