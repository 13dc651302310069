"""The multilingual heads. They start from the English ones, whose space the table shares."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ...arrays.pairs import Pairs, joined
from ...evaluation.gold import stsb
from ...scorer import learning
from ...scorer.multilingual.table import MIXED, MultilingualTable
from ...scorer.network import Head
from ..scorer.heads import Lessons
from ..scorer.perturbing import perturbed_pairs
from ..scorer.teachers import Teacher

# Chosen on the STS Benchmark's development sets.
SCHEDULE = learning.Schedule(epochs=3, rate=0.0015, batch=256, decay=1)
_ENCODER_SCHEDULE = learning.Schedule(epochs=4, rate=0.002, batch=128, decay=0.5)
_PERTURBED, _MIXED_COPIES, _TRANSLATED = 1_500, 3, 3_000
_ENCODER_SHARE = 8  # the encoder's head learns from one pair in so many, as the teacher is slow
_TRANSLATION = 4.7  # about what people give to two wordings of one thing
_NEGATIONS = {"en": "not", "fr": "pas"}  # where the usual one is not the first in the list


def _mixed_pairs(sets: dict[str, Pairs], rows: np.ndarray) -> Iterator[Pairs]:
    """Yield pairs whose two sides are in different languages, and then translations."""
    rng, others = np.random.default_rng(0), [lang for lang in sets if lang != "en"]

    def sides(count: int) -> Iterator[list[str]]:
        for first, second in (rng.choice(others, 2, replace=False) for _ in range(count)):
            yield rng.permutation([first, "en" if rng.random() < 0.7 else second]).tolist()

    repeated = np.tile(rows, _MIXED_COPIES)
    chosen = list(zip(repeated, sides(len(repeated))))
    left, right = (
        [sets[a].left[i] for i, (a, _) in chosen],
        [sets[b].right[i] for i, (_, b) in chosen],
    )
    yield Pairs(left, right, sets["en"].gold[repeated])
    same = [
        chosen[i]
        for i in rng.permutation(len(chosen))[: _TRANSLATED * len(rows) // len(sets["en"].gold)]
    ]
    left, right = [sets[a].left[i] for i, (a, _) in same], [sets[b].left[i] for i, (_, b) in same]
    yield Pairs(left, right, np.full(len(same), _TRANSLATION))


def gather_lessons(start: Head, table: MultilingualTable, gold: Path, every: int = 1) -> Lessons:
    """Return the training set in each language and across them, and edits that `start` has scored.

    every: takes one pair in so many.
    """
    sets = {lang: stsb(gold, "train", lang) for lang in table.languages[:-1]}
    rows, parts = np.arange(0, len(sets["en"].gold), every), []
    for lang, pairs in sets.items():
        own, some = table.with_meta(lang=lang), pairs.take(rows)
        negation = _NEGATIONS.get(lang) or table.meta["lexicons"][lang]["negation"][0]
        edited = perturbed_pairs(start, own, some.left, [negation], _PERTURBED // every)
        parts.append(Lessons.of(own, (some, 1), (edited, 1)))
    parts.append(
        Lessons.of(table.with_meta(lang=MIXED), (joined(list(_mixed_pairs(sets, rows))), 1))
    )
    pairs, features, importance = zip(*parts)
    return Lessons(joined(pairs), learning.join(features), np.concatenate(importance))


def encoder_head(
    start: Head, head: Head, table: MultilingualTable, gold: Path, teacher: Teacher
) -> Head:
    """Teach the multilingual head to use the teacher's cosine too. start: the English head."""
    lessons = gather_lessons(start, table, gold, _ENCODER_SHARE)
    lessons.add_encoder(teacher)
    return lessons.teach(head, _ENCODER_SCHEDULE)
