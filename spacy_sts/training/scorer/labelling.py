"""The model-labelled pairs that the shipped heads learn from.

Two kinds of teacher share the work. A similarity model and a sentence encoder place mined pairs on
the whole scale. They hardly notice one changed word, so an entailment model has the last say on
close pairs, and labels small rewrites by itself.
"""

import random
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...arrays.pairs import Pairs
from ...corpora.natural_pairs import natural_pairs
from ...evaluation.gold import held_out_texts, stsb
from ...scorer.batch import Batch
from ...scorer.table import WordTable
from .mining import mine_pairs, ranked_neighbours, short_texts
from .rewrites import exchanges_roles, rewritten_pairs
from .teachers import Entailment, EntailmentJudge, Grader, Pair, Proposer, Teacher

Genres = Mapping[str, Sequence[str]]

_TEACHERS_SAY = 0.5  # in a mined pair's label. The rest is the similarity judge's.
_CLOSE = 3.5  # mined pairs from this label up go to the entailment model too
# What people give in the STS Benchmark to sentences in nearly the same words that say the same,
# that say something else, and that contradict each other.
_EQUIVALENT, _NEUTRAL, _CONTRADICTORY = 4.75, 3.3, 2.5
# The entailment model says yes too readily to texts in the same words, so its yes is raised to this.
_DOUBT = 4
_REQUESTS = {"bug_reports", "hwu64", "multidogo", "queries"}  # the genres in which people ask
_PHRASE_WORDS, _SENTENCE_WORDS = range(2, 8), range(14, 26)


class Teachers(NamedTuple):
    encoder: Teacher
    judge: Grader
    entailment: EntailmentJudge
    proposer: Proposer

    @classmethod
    def default(cls, cache: Path | None) -> "Teachers":
        """Return the teachers of the shipped model. cache: a folder that keeps their answers."""
        kinds = (Teacher, Grader, EntailmentJudge, Proposer)
        return cls._make(kind(cache=cache) for kind in kinds)


class Sizes(NamedTuple):
    """How much the heads learn from. With these defaults the teachers take an hour on one core."""

    texts: int = 40_000  # of each genre, among which pairs are mined
    mined: int = 5_000  # pairs from each genre
    natural: int = 3_000  # pairs of each kind
    sentences: int = 3_000  # of each genre, to be rewritten
    rewrites: int = 4_000  # pairs for each way of rewriting
    requests: int = 3_000  # of each genre, that get two neighbours each
    swapped_words: int = 5_000
    edited: int = 1_200  # pairs for each edit by rule
    joined: int = 1_500  # pairs of paragraphs

    def scaled(self, share: float) -> "Sizes":
        return Sizes(*(round(share * size) for size in self))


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


def _encoders_labels(pairs: Sequence[Pair], gold: Path, teacher: Teacher) -> np.ndarray:
    """Put the encoder's cosines on the human scale, by a parabola fitted to the STS Benchmark."""
    human = stsb(gold, "train")
    curve = np.polyfit(teacher.cosines(human.left, human.right), human.gold, 2)
    cosines = teacher.cosines([a for a, _ in pairs], [b for _, b in pairs])
    return np.polyval(curve, cosines.clip(0.1)).clip(0, 5)


def similarity_labels(pairs: Sequence[Pair], gold: Path, teachers: Teachers) -> Pairs:
    """Blend the judge's label with the encoder's."""
    taught, judged = _encoders_labels(pairs, gold, teachers.encoder), teachers.judge.label(pairs)
    return _as_pairs(pairs, _TEACHERS_SAY * taught + (1 - _TEACHERS_SAY) * judged)


def _equivalence(verdict: Entailment) -> np.ndarray:
    return (verdict.forward**_DOUBT + verdict.backward**_DOUBT) / 2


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
    labels = entailment_labels(teachers.entailment.label(pairs))
    # It passes most such exchanges, even "lend wisely and do it money", so only its no counts.
    is_exchange = np.array([exchanges_roles(*pair) for pair in pairs], bool)
    return _as_pairs(pairs, np.where(is_exchange, labels.clip(max=_NEUTRAL), labels))


def _near_pairs(
    queries: Sequence[str],
    candidates: Sequence[str],
    table: WordTable,
    teacher: Teacher,
    ranks: int,
) -> list[Pair]:
    """Pair each query with a neighbour by the teacher, and with one by the table."""
    pairs: list[Pair] = []
    if queries and len(candidates) > 1:
        for encode in (teacher.encode, lambda texts: Batch(table, texts).vectors()):
            rows = ranked_neighbours(encode(queries), encode(candidates), ranks)
            pairs += zip(queries, (candidates[row] for row in rows.tolist()))
    return pairs


def encoder_labelled(
    genres: Genres, gold: Path, table: WordTable, teacher: Teacher, sizes: Sizes
) -> Pairs:
    """Return the pairs that a search has to rank, labelled by the encoder alone, which is free.

    They are requests beside other requests, and sentences beside phrases.
    """
    held_out = held_out_texts(gold)
    usable = {
        name: [text for text in short_texts(own) if text not in held_out]
        for name, own in sample(genres, sizes.texts).items()
    }
    pairs = []
    for name in sorted(usable.keys() & _REQUESTS):
        pairs += _near_pairs(usable[name][: sizes.requests], usable[name], table, teacher, 20)
    mixed = list(chain(*usable.values()))
    random.Random(0).shuffle(mixed)
    long = [text for text in mixed if len(text.split()) in _SENTENCE_WORDS][: sizes.requests]
    short = [text for text in mixed if len(text.split()) in _PHRASE_WORDS][: sizes.texts]
    pairs += _near_pairs(long, short, table, teacher, 5)
    return _as_pairs(pairs, _encoders_labels(pairs, gold, teacher))
