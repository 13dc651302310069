"""The model-labelled pairs that the shipped heads learn from.

Two kinds of teacher share the work. A similarity model and a sentence encoder place mined pairs on
the whole scale. They hardly notice one changed word, so an entailment model has the last say on
close pairs, and labels small rewrites by itself.
"""

import random
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays.pairs import Pairs
from ...corpora.natural_pairs import natural_pairs
from ...evaluation.gold import held_out_texts, stsb
from .mining import mine_pairs
from .rewrites import rewritten_pairs
from .teachers import Entailment, EntailmentJudge, Judge, Pair, Proposer, Teacher

Genres = Mapping[str, Sequence[str]]

_TEACHERS_SAY = 0.5  # in a mined pair's label. The rest is the similarity judge's.
_CLOSE = 3.5  # mined pairs from this label up go to the entailment model too
# What people give in the STS Benchmark to sentences in nearly the same words that say the same,
# that say something else, and that contradict each other.
_EQUIVALENT, _NEUTRAL, _CONTRADICTORY = 4.75, 3.3, 2.5
_SURE = 0.85  # a mean entailment from which two texts are taken to say the same


class Teachers(NamedTuple):
    encoder: Teacher
    judge: Judge
    entailment: EntailmentJudge
    proposer: Proposer

    @classmethod
    def default(cls, cache: Path | None) -> "Teachers":
        """Return the teachers of the shipped model. cache: a folder that keeps their answers."""
        kinds = (Teacher, Judge, EntailmentJudge, Proposer)
        return cls._make(kind(cache=cache) for kind in kinds)


class Sizes(NamedTuple):
    """How much the heads learn from. With these defaults the teachers take an hour on one core."""

    texts: int = 40_000  # of each genre, among which pairs are mined
    mined: int = 5_000  # pairs from each genre
    natural: int = 3_000  # pairs of each kind
    sentences: int = 3_000  # of each genre, to be rewritten
    rewrites: int = 4_000  # pairs for each way of rewriting
    swapped_words: int = 5_000
    edited: int = 1_200  # pairs for each edit by rule
    joined: int = 1_500  # pairs of paragraphs


def sample(genres: Genres, count: int) -> dict[str, list[str]]:
    """Return up to `count` texts of each genre."""
    return {
        name: random.Random(0).sample(list(texts), min(count, len(texts)))
        for name, texts in genres.items()
    }


def _as_pairs(pairs: Sequence[Pair], labels: np.ndarray) -> Pairs:
    return Pairs([a for a, _ in pairs], [b for _, b in pairs], labels)


def found_pairs(genres: Genres, gold: Path, teacher: Teacher, sizes: Sizes) -> list[Pair]:
    """Return mined and natural pairs, less any with a text of a development or test set."""
    found = [mine_pairs(own, teacher, sizes.mined) for own in sample(genres, sizes.texts).values()]
    found += natural_pairs(sizes.natural).values() if sizes.natural else []
    held_out = held_out_texts(gold)
    return [pair for some in found for pair in some if held_out.isdisjoint(pair)]


def similarity_labels(pairs: Sequence[Pair], gold: Path, teachers: Teachers) -> Pairs:
    """Blend the judge's label with the encoder's cosine, which is first put on the human scale."""
    human, unlabelled = stsb(gold, "train"), _as_pairs(pairs, np.empty(0))
    curve = np.polyfit(teachers.encoder.cosines(human.left, human.right), human.gold, 2)
    cosines = teachers.encoder.cosines(unlabelled.left, unlabelled.right)
    taught = np.polyval(curve, cosines.clip(0.1)).clip(0, 5)
    labels = _TEACHERS_SAY * taught + (1 - _TEACHERS_SAY) * teachers.judge.label(pairs)
    return unlabelled._replace(gold=labels)


def _equivalence(verdict: Entailment) -> np.ndarray:
    return (verdict.forward + verdict.backward) / 2


def entailment_labels(verdict: Entailment) -> np.ndarray:
    """Put the verdicts on texts in nearly the same words on the scale of 0 to 5.

    Where only one implies the other, a detail is missing, and the label comes to about 4.
    """
    rise, fall = _EQUIVALENT - _NEUTRAL, _NEUTRAL - _CONTRADICTORY
    return _NEUTRAL + rise * _equivalence(verdict) - fall * verdict.contradiction


def checked_for_entailment(pairs: Pairs, judge: EntailmentJudge) -> Pairs:
    """Move the labels of close pairs half way to what the entailment model makes of them."""
    close = np.flatnonzero(pairs.gold >= _CLOSE)
    verdict = judge.label([(pairs.left[i], pairs.right[i]) for i in close])
    labels = pairs.gold.copy()
    labels[close] = (labels[close] + entailment_labels(verdict)) / 2
    return pairs._replace(gold=labels)


def rewrites(genres: Genres, gold: Path, teachers: Teachers, sizes: Sizes) -> Pairs:
    """Return sentences beside small rewrites of them, labelled by the entailment model."""
    held_out = held_out_texts(gold)
    sampled = (text for own in sample(genres, sizes.sentences).values() for text in own)
    sentences = [text for text in sampled if text not in held_out]
    pairs = rewritten_pairs(sentences, teachers.encoder, teachers.proposer, sizes.rewrites)
    return _as_pairs(pairs, entailment_labels(teachers.entailment.label(pairs)))


def combined_rewrites(pairs: Pairs) -> Pairs:
    """Pair two rewrites of one sentence, of which the first says the same as the sentence.

    Such a pair differs in two places, and keeps about the label of the second rewrite.
    """
    least = _NEUTRAL + _SURE * (_EQUIVALENT - _NEUTRAL)
    by_sentence: dict[str, list[int]] = defaultdict(list)
    for row, sentence in enumerate(pairs.left):
        by_sentence[sentence].append(row)
    rng, chosen = random.Random(0), []
    for rows in by_sentence.values():
        if same := [row for row in rows if pairs.gold[row] >= least]:
            chosen += [(first, row) for row in rows if (first := rng.choice(same)) != row]
    texts = [(pairs.right[first], pairs.right[second]) for first, second in chosen]
    first, second = np.array(chosen, np.int64).reshape(-1, 2).T
    return _as_pairs(texts, pairs.gold[second] * pairs.gold[first] / _EQUIVALENT)
