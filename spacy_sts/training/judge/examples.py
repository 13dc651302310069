"""The judge's training pairs, each with the targets that its source can vouch for."""

import math
import random
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from .sources import EverydayRow, Pair
from .teachers import EntailmentTeacher

UNKNOWN = math.nan  # a target that takes no part in the loss


class Targets(NamedTuple):
    """What the network should answer, each from 0 to 1."""

    forward: float = UNKNOWN  # the left text entails the right
    backward: float = UNKNOWN
    contradiction: float = UNKNOWN
    same: float = UNKNOWN
    likeness: float = UNKNOWN  # as a cross-encoder grades it
    cosine: float = UNKNOWN  # of a sentence encoder's vectors, which tells more about the topic

    def turned(self) -> "Targets":
        return self._replace(forward=self.backward, backward=self.forward)


SAME = Targets(1, 1, 0, 1)
MORE = Targets(1, 0, 0, 0)
CONTRADICTS = Targets(0, 0, 1, 0)
DIFFERENT = Targets(0, 0, 0, 0)
APART = Targets(0, 0, UNKNOWN, 0)  # different, and perhaps contradictory
NOT_SAME = Targets(same=0)

_REWORDED = SAME._replace(likeness=0.9)


class Example(NamedTuple):
    left: str
    right: str
    targets: Targets


def is_hard(example: Example) -> bool:
    """Whether it is a free rewording, or a near miss that contradicts nothing."""
    return any(
        np.array_equal(example.targets, kind, equal_nan=True) for kind in (_REWORDED, DIFFERENT)
    )


def everyday_examples(rows: Iterable[EverydayRow]) -> Iterator[Example]:
    """Yield the pairs within each row. The reworded text stands in most, as the hardest."""
    for text, reworded, close, different, contradicts, more in rows:
        pairs = [
            (text, reworded, _REWORDED),
            (close, reworded, _REWORDED),
            (text, close, SAME._replace(likeness=0.97)),
            (text, different, DIFFERENT),
            (reworded, different, DIFFERENT),
            (close, different, DIFFERENT),
            (text, contradicts, CONTRADICTS),
            (reworded, contradicts, CONTRADICTS),
            (more, text, MORE),
            (more, reworded, MORE),
        ]
        yield from (Example(*pair) for pair in pairs if pair[0] and pair[1])


def crossed_examples(rows: Sequence[EverydayRow], rng: random.Random) -> Iterator[Example]:
    """Yield for each row one more pair: with the next row, or of a wordy text and a wrong one."""
    for row, following in pairwise(rows):
        options = [
            (row.text, following.reworded, DIFFERENT),
            (row.reworded, following.contradicts, DIFFERENT),
            (row.more, row.different, APART),
            (row.more, row.contradicts, CONTRADICTS),
        ]
        if usable := [option for option in options if option[0] and option[1]]:
            yield Example(*rng.choice(usable))


def paws_examples(rows: Iterable[tuple[str, str, bool]]) -> list[Example]:
    return [Example(left, right, SAME if is_same else APART) for left, right, is_same in rows]


def snli_examples(
    rows: Sequence[tuple[str, str, str]], teacher: EntailmentTeacher
) -> list[Example]:
    """People labelled one direction. The teacher gives the other, where it decides `same`."""
    entailed = [row[:2] for row in rows if row[2] == "entailment"]
    backward = teacher.label([(right, left) for left, right in entailed])[:, 1].tolist()
    # SNLI calls another scene a contradiction, so only near copies are taken at their word.
    others = {"neutral": Targets(0, UNKNOWN, 0, 0), "contradiction": CONTRADICTS}
    return [Example(*pair, Targets(1, back, 0, back)) for pair, back in zip(entailed, backward)] + [
        Example(left, right, others[label] if _overlap(left, right) >= 0.5 else _unsure(label))
        for left, right, label in rows
        if label != "entailment"
    ]


def _unsure(label: str) -> Targets:
    return APART if label == "contradiction" else Targets(0, UNKNOWN, 0, 0)


def _overlap(text: str, other: str) -> float:
    """Return the share of the other's longer words that the text has too."""
    words, others = (set(re.findall(r"\w{4,}", side.lower())) for side in (text, other))
    return len(words & others) / max(len(others), 1)


def service_examples(
    services: Iterable[Sequence[tuple[str, ...]]], rng: random.Random
) -> Iterator[Example]:
    """Yield two wordings of one description, and wordings of two descriptions of one service.

    The writers were free to add and drop details, so their wordings are only likely the same.
    """
    for descriptions in services:
        for wordings in descriptions:
            # The later a wording stands, the further it strays from the first.
            for left, right in rng.sample(list(combinations(wordings[:5], 2)), 3):
                is_even = abs(len(left.split()) - len(right.split())) <= 3
                same = 0.85 if is_even else UNKNOWN
                yield Example(left, right, Targets(same, same, 0, same, 0.82))
            for other in rng.sample(descriptions, 2):
                if other is not wordings:
                    yield Example(rng.choice(wordings), rng.choice(other), DIFFERENT)


_CORRECTION = re.compile(r",? (?:no|or|er|uh|um|sorry|wait|rather|oh|I mean|actually)\b")
_SLIGHT = frozenset("a an the is are was were do does did has have had of which what".split())


def slip_examples(questions: Iterable[Pair]) -> Iterator[Example]:
    """Yield each question beside the one that its speaker nearly asked, if one word slipped."""
    for question, spoken in questions:
        words, begun = question.split(), _CORRECTION.split(spoken)[0].split()
        place = len(begun) - 1
        if not 0 < place < len(words) or begun[:place] != words[:place]:
            continue
        slip, meant = begun[place].lower(), words[place].lower().rstrip("?")
        if slip.isalnum() and slip[:4] != meant[:4] and not {slip, meant} & _SLIGHT:
            near_miss = " ".join(begun + words[place + 1 :]).rstrip("?") + "?"
            yield Example(question, near_miss, DIFFERENT)


_RELATED = 0.6  # under this likeness, texts neither entail nor contradict each other
_EQUIVALENT = (0.62, 0.8)  # the likenesses between which mutual entailment comes to be believed


def taught_examples(
    pairs: Sequence[Pair], likeness: np.ndarray, cosines: np.ndarray, teacher: EntailmentTeacher
) -> list[Example]:
    """Return mined pairs with the teachers' answers. likeness, cosines: (pairs,)."""
    related = np.flatnonzero(likeness >= _RELATED).tolist()
    there = teacher.label([pairs[i] for i in related]).reshape(-1, 3)
    back = teacher.label([pairs[i][::-1] for i in related]).reshape(-1, 3)
    targets = np.zeros((len(pairs), len(Targets._fields)))
    forward, backward, contradiction, same, graded, cosine = targets.T
    forward[related], backward[related] = there[:, 1], back[:, 1]
    same[:] = np.minimum(forward, backward) * np.interp(likeness, _EQUIVALENT, (0, 1))
    # The teacher calls any two scenes a contradiction, so only its denials count.
    contradiction[likeness >= _RELATED / 2] = UNKNOWN
    contradiction[related] = np.where(np.maximum(there[:, 0], back[:, 0]) < 0.5, 0, UNKNOWN)
    asks = [left.endswith("?") and right.endswith("?") for left, right in pairs]
    contradiction[asks] = 0
    graded[:], cosine[:] = likeness, cosines
    return [Example(*pair, Targets(*row)) for pair, row in zip(pairs, targets.tolist())]
