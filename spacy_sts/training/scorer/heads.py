"""The recipe of the shipped heads.

`sts` learns from the STS Benchmark's training set, from model-labelled pairs of many genres, and
from pairs edited by rule. `cross_level` goes on from there to the CLSS training sets.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from spacy.language import Language

from ...arrays.pairs import Pairs, joined
from ...components.sts import features_of
from ...corpora.natural_pairs import natural_pairs
from ...evaluation.gold import CLSS_LEVELS, held_out_texts, stsb
from ...evaluation.senses import clss_texts
from ...scorer import learning
from ...scorer.features.columns import ENCODER
from ...scorer.features.pairs import Features
from ...scorer.model import TOPS, head_name
from ...scorer.network import Head
from ...scorer.table import WordTable
from .edits import edited_pairs, joined_pairs
from .mining import mine_pairs
from .teachers import Judge, Teacher

_MINED, _NATURAL, _EDITED, _JOINED = 6000, 3000, 1200, 1500
_TEACHERS_SAY = 0.5  # the rest of a model's label is the judge's
_GOLD_IMPORTANCE = 2.5


def _cosines(teacher: Teacher, left: Sequence[str], right: Sequence[str]) -> np.ndarray:
    return (teacher.encode(left) * teacher.encode(right)).sum(axis=1)


def model_labelled(
    genres: Mapping[str, Sequence[str]], gold: Path, teacher: Teacher, judge: Judge
) -> Pairs:
    """Mined and natural pairs. A label blends the judge's with the teacher's cosine, on its scale."""
    found = [mine_pairs(texts, teacher, _MINED) for texts in genres.values()]
    held_out = held_out_texts(gold)
    pairs = [
        pair
        for some in [*found, *natural_pairs(_NATURAL).values()]
        for pair in some
        if held_out.isdisjoint(pair)
    ]
    left, right = [a for a, _ in pairs], [b for _, b in pairs]
    train = stsb(gold, "train")
    curve = np.polyfit(_cosines(teacher, train.left, train.right), train.gold, 2)
    taught = np.polyval(curve, _cosines(teacher, left, right).clip(0.1)).clip(0, 5)
    return Pairs(left, right, _TEACHERS_SAY * taught + (1 - _TEACHERS_SAY) * judge.label(pairs))


def cross_level_head(start: Head, features: Features, labels: np.ndarray) -> Head:
    calibrated = learning.calibrate(
        start, features, labels, TOPS["cross_level"], np.ones(len(labels))
    )
    return learning.train(calibrated, features, labels, learning.Schedule(8, 0.001, 32, 1))


def train_heads(
    nlp: Language, table: WordTable, silver: Pairs, gold: Path, teacher: Teacher
) -> dict[str, Head]:
    human = stsb(gold, "train")
    made = [edited_pairs(silver, table, _EDITED), joined_pairs(silver, _JOINED)]
    pairs = joined([human, silver, *made])
    importance = np.where(np.arange(len(pairs.gold)) < len(human.gold), _GOLD_IMPORTANCE, 1.0)
    levels = joined([clss_texts(gold, "train", level) for level in CLSS_LEVELS])
    features, level_features = (features_of(nlp, table, *p[:2]) for p in (pairs, levels))

    start = learning.new_head(features, TOPS["sts"])
    head = learning.train(start, features, pairs.gold, learning.Schedule(15), importance)
    heads = {"sts": head, "cross_level": cross_level_head(head, level_features, levels.gold)}

    def with_encoder(f: Features, texts: Pairs) -> Features:
        f.pairs[:, ENCODER] = _cosines(teacher, *texts[:2])
        return f

    head = learning.train(
        head,
        with_encoder(features, pairs),
        pairs.gold,
        learning.Schedule(8),
        importance,
    )
    across = cross_level_head(head, with_encoder(level_features, levels), levels.gold)
    return {**heads, head_name("sts", True): head, head_name("cross_level", True): across}
