"""Why two texts got their score, as plain data."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays.kernels import interpreted
from ..pages.picture import figure
from .batch import Batch
from .features import columns as col
from .features import conflicts as conflict
from .text.chunks import Atom
from .words import FUNCTION, NEGATION

SIDES = ("left", "right")
# The greedy order links nearly every word. Below this cosine, a link says nothing to a reader.
_WEAKEST_LINK = 0.35
_DUPLICATE = 4.0
# With more words than this changed, a pair is apart as a whole and not for one word.
_FEW_CHANGES = 2
_SCOPE = 8  # the most words that one negation is taken to deny


class Explanation(dict[str, Any]):
    """A dict that a notebook shows as a picture. docs/api.md lists its keys."""

    def _repr_html_(self) -> str:
        return figure(self)


class Shown(NamedTuple):
    """One text as its reader sees it."""

    text: str
    words: Sequence[Atom]
    tokens: Sequence[str]
    token_starts: Sequence[int]  # among the text's characters

    def word(self, i: int) -> dict[str, Any]:
        """Describe word i by its own characters, and by the token that it starts in."""
        _, start, end = self.words[i]
        index = bisect_right(self.token_starts, start) - 1
        return {"text": self.text[start:end], "index": index, "start": start, "end": end}


class _Compared(NamedTuple):
    """What the scorer found for each word of one text."""

    flags: np.ndarray
    features: np.ndarray
    shares: np.ndarray
    partners: np.ndarray
    conflicts: np.ndarray

    @property
    def is_same(self) -> np.ndarray:
        return (self.features[:, col.KEPT] > 0) | (self.features[:, col.JOINED] > 0)

    @property
    def is_linked(self) -> np.ndarray:
        return (self.features[:, col.LINK] >= _WEAKEST_LINK) | (self.features[:, col.KEPT] > 0)


def _compare(batch: Batch) -> list[_Compared]:
    features = batch.features(np.array([0]), np.array([1]))
    is_turned = int(batch.signatures[0] > batch.signatures[1])
    compared = []
    for side, ids in enumerate(np.split(batch.terms.ids, batch.terms.offsets[1:2])):
        rows = slice(*features.offsets[side ^ is_turned :][:2])
        found = (features.words, features.shares, features.partners, features.conflicts)
        compared.append(_Compared(batch.words.flags[ids], *(array[rows] for array in found)))
    return compared


def _add_causes(sides: Sequence[_Compared]) -> None:
    """Mark what keeps two nearly equal texts apart, when no rule has found a changed fact."""
    changed = [~side.is_same for side in sides]
    content = [words & (side.flags & FUNCTION == 0) for words, side in zip(changed, sides)]
    if max(words.sum() for words in content) > _FEW_CHANGES or not sides[0].is_same.any():
        return
    is_reworded = any(map(np.any, content))
    for side, words, own in zip(sides, changed, content):
        features = side.features
        suspects = own if is_reworded else words
        replaced = suspects & (features[:, col.ENCLOSED] > features[:, col.INSERTED])
        is_synonym = (features[:, col.SYNONYM] > 0) | (features[:, col.ENTAILED] > 0.5)
        side.conflicts[replaced & ~is_synonym] = conflict.WORD
        swapped, transposed = features[:, col.SWAPPED] > 0, features[:, col.TRANSPOSED] > 0
        # A transposition that the rules have passed is blamed only if no content word changed.
        is_role = swapped & ~transposed if is_reworded else swapped | transposed
        side.conflicts[is_role] = conflict.ROLE
        side.conflicts[words & (features[:, col.OPPOSITE] > 0)] = conflict.ANTONYM
    if not any(side.conflicts.any() for side in sides) and not is_reworded:
        for side in sides:  # the same words in another order
            is_moved = (
                side.is_same
                & (side.features[:, col.BEFORE] < 1)
                & (side.features[:, col.AFTER] < 1)
            )
            side.conflicts[is_moved & (side.flags & FUNCTION == 0)] = conflict.ROLE


def _denied(side: _Compared, shown: Shown) -> np.ndarray:
    """Return whether each word is denied by a negation that is in conflict.

    A negation reaches from the word that it denies to the end of its clause.
    """
    denied = np.zeros(len(side.flags), bool)
    for i in np.flatnonzero(side.conflicts == conflict.NEGATION).tolist():
        focus = interpreted(conflict.denied_word)(side.flags, i)
        denied[focus] |= focus >= 0
        for k in range(i + 1, min(i + 1 + _SCOPE, len(denied))):
            between = shown.text[shown.words[k - 1].end : shown.words[k].start]
            if any(mark in between for mark in ",.;:?!") or side.flags[k] & NEGATION:
                break
            denied[k] = True
    return denied


def _coverage(own: _Compared, denied: np.ndarray, denied_there: np.ndarray) -> float:
    """Return the share of a text's weight that the other text holds, and does not contradict."""
    best = np.where(own.is_same, 1, own.features[:, col.BEST])
    is_denied = denied | np.append(denied_there, False)[own.partners]
    held = np.where((best >= _WEAKEST_LINK) & (own.conflicts == 0) & ~is_denied, best, 0)
    return float(np.average(held, weights=own.shares)) if held.any() else 0.0


def explain(batch: Batch, score: float, shown: Sequence[Shown]) -> Explanation:
    """Explain the score of a batch's two texts."""
    left, right = sides = _compare(batch)
    if score < _DUPLICATE and not (left.conflicts.any() or right.conflicts.any()):
        _add_causes(sides)
    links = [
        {
            "left": shown[0].word(i),
            "right": shown[1].word(left.partners[i]),
            "similarity": float(left.features[i, col.LINK]),
            "weight": float(left.shares[i] + right.shares[left.partners[i]]) / 2,
        }
        for i in np.flatnonzero(left.is_linked).tolist()
    ]
    denied = [_denied(side, text) for side, text in zip(sides, shown)]
    unmatched, coverage, conflicts = {}, {}, []
    for k, (name, side, text) in enumerate(zip(SIDES, sides, shown)):
        loose = np.flatnonzero(~side.is_linked & ~side.is_same).tolist()
        unmatched[name] = [{**text.word(i), "weight": float(side.shares[i])} for i in loose]
        coverage[name] = _coverage(side, denied[k], denied[1 - k])
        conflicts += [
            {"kind": conflict.KINDS[side.conflicts[i]], "side": name, **text.word(i)}
            for i in np.flatnonzero(side.conflicts).tolist()
        ]
    return Explanation(
        score=score,
        texts={name: text.text for name, text in zip(SIDES, shown)},
        tokens={name: list(text.tokens) for name, text in zip(SIDES, shown)},
        links=links,
        unmatched=unmatched,
        conflicts=conflicts,
        coverage=coverage,
    )
