"""Heads for a new table, with no labelled pairs: the teacher's cosines stand in for labels."""

from collections.abc import Sequence

import numpy as np

from ...arrays.pairs import Pairs, joined
from ...scorer import learning
from ...scorer.network import Head
from ...scorer.stored import StoredScorer, head_name
from ...scorer.table import WordTable
from .heads import Lessons
from .perturbing import perturbed_pairs
from .teachers import Teacher

_QUERIES, _CANDIDATES, _PERTURBED = 2_000, 50_000, 2_000
# A cosine, on a scale from that of two random texts (0) to that of equal ones (1), and the mean label
# of such pairs in the STS Benchmark's training set, measured with the multilingual teacher.
_COSINES = (0.0, 0.2, 0.4, 0.6, 0.8, 0.9, 0.97, 1.0)
_LABELS = (0.2, 0.5, 1.4, 2.2, 3.3, 3.8, 4.3, 5.0)
# A strong pull to the shipped head keeps what that knows and a teacher does not: word order, negation.
_SCHEDULE = learning.Schedule(epochs=6, rate=0.001, batch=64, decay=3)


def hold_out(texts: Sequence[str]) -> tuple[list[str], list[str]]:
    """Split texts into those for a trial table, and those that it must not have seen."""
    step = max(len(texts) // _QUERIES, 6)
    return [text for i, text in enumerate(texts) if i % step], list(texts[::step])


def _mined_pairs(unseen: Sequence[str], texts: Sequence[str], teacher: Teacher) -> Pairs:
    """Pair each unseen text with its nearest text, one further off, and a random one."""
    rng, others = np.random.default_rng(0), texts[:: len(texts) // _CANDIDATES + 1]
    queries, candidates = teacher.encode(unseen), teacher.encode(others)
    chosen = []
    for block in np.array_split(queries, len(queries) // 200 + 1):
        cosines = block @ candidates.T
        few = rng.choice(len(others), min(len(others), 100), replace=False)
        by_chance = rng.integers(len(others), size=len(block))
        chosen.append([cosines.argmax(axis=1), few[cosines[:, few].argmax(axis=1)], by_chance])
    left, right = list(unseen) * 3, [others[i] for i in np.hstack(chosen).ravel()]
    cosines = teacher.cosines(left, right)
    # Teachers differ in what they give unrelated texts: from about 0 to over 0.7.
    floor = min(float(np.quantile(cosines[-len(unseen) :], 0.25)), 0.95)
    return Pairs(left, right, np.interp((cosines - floor) / (1 - floor), _COSINES, _LABELS))


def calibrated_heads(
    shipped: StoredScorer,
    trial: WordTable,
    texts: Sequence[str],
    unseen: Sequence[str],
    teacher: Teacher,
) -> dict[str, Head]:
    """Return the heads of a scorer, by their names.

    trial: a table distilled from `texts` alone. A table does better on the texts that it has seen,
    so a head that learned from those would trust it too much.
    """
    start, negations = shipped.head("sts", False), trial.meta["lexicon"]["negation"][:1]
    perturbed = perturbed_pairs(start, trial, [*unseen, *texts[:_PERTURBED]], negations, _PERTURBED)
    lessons = Lessons.of(trial, (joined([_mined_pairs(unseen, texts, teacher), perturbed]), 1))
    heads = {"sts": lessons.teach(start, _SCHEDULE)}
    lessons.add_encoder(teacher)
    heads[head_name("sts", True)] = lessons.teach(heads["sts"], _SCHEDULE._replace(decay=0.3))
    # Nothing here says how a long text stands for a short one, so that head stays as it is.
    cross_level = shipped.head("cross_level", False)
    return heads | {head_name("cross_level", encoder): cross_level for encoder in (False, True)}
