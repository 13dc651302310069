"""What `fit` adds to a scorer: a fitted head, and the domain in which it holds.

Labels for one desk say nothing of other subjects. So the general head stays, and scores every pair
as before. For a pair that is close to the texts of the labelled pairs, that score then gives way to
the fitted head's. The policy keeps the last word on the side of 4.0.
"""

from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ..arrays.dense import dots
from ..storage.models import StoredModel
from .batch import Batch
from .cases import Case, CutCase, WholeCase
from .comparing import Comparisons, compare
from .deciding import Decided, Decider
from .features.columns import CHANGED_SHARE, CONTENT_CHANGES, OTHER_CODE
from .network import Head
from .policy import scale
from .policy.scale import NEAR_COPY, SAME
from .policy.sentences import cores

_FADE = 0.15  # the fit fades out over this much of the cosine, below the edge of the domain
_TEXTS_AT_ONCE = 64
# Labels can lift a pair to 4.0 only if each text has this much that the other lacks. Texts that
# differ in less owe their score to what they share, which earns nothing.
_LEAST_CHANGED_SHARE, _LEAST_CHANGED_WORDS = 0.3, 2
_LONG_SHARED = 4  # words beyond those next to a difference
_LEAST_SAME = 0.02  # of the judge; chosen on held-out questions of Banking77's training file
_UNDER_NEAR_COPY = NEAR_COPY - 0.001


class _Fitted(NamedTuple):
    """What the fitted head finds about N pairs."""

    outputs: np.ndarray  # of its networks, before its curve
    losses: np.ndarray  # the share of its score that a pair loses for other codes
    are_reworded: np.ndarray


class Adaptation(StoredModel):
    """Its one part is the fitted `head`.

    arrays: `landmarks`, the unit vectors of some labelled texts.
    meta:
        edge: a pair is in the domain if one of its texts has this cosine with a landmark.
        lifts_from: the fitted score from which a pair that was under 4.0 may reach it.
        judge_weight, usual_correction: a correction is what the judge adds to the general head's
            estimate. Less the usual one, it is added to the fitted head's output with this weight.
    """

    kind = "adaptation"

    @property
    def head(self) -> Head:
        return self.parts["head"]

    @cached_property
    def _closeness(self) -> "WeakKeyDictionary[Batch, np.ndarray]":
        """For each batch in use, its texts' highest cosines with a landmark."""
        return WeakKeyDictionary()

    def shares(self, batch: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Return the (N,) shares of each pair's score that the fitted head gives, from 0 to 1."""
        if (closeness := self._closeness.get(batch)) is None:
            vectors, closeness = batch.vectors(), np.zeros(len(batch.texts))
            for start in range(0, len(vectors), _TEXTS_AT_ONCE):
                block = slice(start, start + _TEXTS_AT_ONCE)
                closeness[block] = dots(vectors[block], self.arrays["landmarks"]).max(axis=1)
            self._closeness[batch] = closeness
        # The closer text counts, so that all the candidates of a query in the domain are treated alike.
        shares = 1 + (np.maximum(closeness[a], closeness[b]) - self.meta["edge"]) / _FADE
        have_words = batch.lengths[a] * batch.lengths[b] > 0
        return shares.clip(0, 1) * (have_words & (batch.signatures[a] != batch.signatures[b]))

    def revise(
        self, decided: Decided, decider: Decider, batch: Batch, a: np.ndarray, b: np.ndarray
    ) -> None:
        """Change the scores that the general decider gave to the pairs in the domain."""
        scores, cases = decided
        shares = self.shares(batch, a, b)
        shares[[pair for pair, case in cases.items() if case.is_near_copy]] = 0
        (pairs,) = shares.nonzero()
        if not len(pairs):
            return
        outputs, losses, are_reworded = self._read(batch, a[pairs], b[pairs])
        if decider.judge is not None:
            unusual = corrections(decided, pairs) - self.meta["usual_correction"]
            outputs += self.meta["judge_weight"] * unusual
        fitted = self.head.on_scale(outputs)

        were_same = scores[pairs] >= SAME
        may_rise = are_reworded & ~were_same & (fitted >= self.meta["lifts_from"])
        may_rise[may_rise] = [_may_be_same(cases.get(pair)) for pair in pairs[may_rise].tolist()]
        is_same = (were_same | may_rise) & (fitted >= SAME)
        revised = np.where(is_same, fitted, scale.held_back(fitted) * (1 - losses))
        for k in np.flatnonzero(were_same & ~is_same):
            if _is_harmless(cases[pairs[k]]):
                revised[k] = scale.lifted(fitted[k])

        mixed = (1 - shares[pairs]) * scores[pairs] + shares[pairs] * revised
        scores[pairs] = np.where(mixed < SAME, np.minimum(mixed, _UNDER_NEAR_COPY), mixed)
        for pair, case in cases.items():
            case.score = scores[pair]

    def _read(self, batch: Batch, a: np.ndarray, b: np.ndarray) -> _Fitted:
        def read(compared: Comparisons) -> _Fitted:
            texts, pairs = compared.features.texts, compared.features.pairs
            differs = texts[:, CHANGED_SHARE] >= _LEAST_CHANGED_SHARE
            differs &= np.expm1(texts[:, CONTENT_CHANGES]).round() >= _LEAST_CHANGED_WORDS
            losses = scale.OTHER_CODE_LOSS * pairs[:, OTHER_CODE]
            return _Fitted(self.head.raw(compared.features), losses, differs[::2] & differs[1::2])

        runs = compare(read, batch, a, b, self.head.by_context)
        return _Fitted(*map(np.concatenate, zip(*runs)))


def corrections(decided: Decided, pairs: np.ndarray) -> np.ndarray:
    """Return what the judge and the policy added to the head's estimates of some pairs."""
    cases = map(decided.cases.get, pairs.tolist())
    return np.array([case.score - case.estimate if case else 0.0 for case in cases])


def _may_be_same(case: Case | None) -> bool:
    """Whether the judge thinks it possible, and no fact and no long shared wording stand in the way.

    The fitted head alone lifts nothing. It could lift only the pairs that share little, which would
    then outrank the closer pairs that the policy holds back.
    """
    if not isinstance(case, WholeCase) or case.verdicts is None or case.facts:
        return False
    is_possible = case.verdicts.same[0] >= _LEAST_SAME and case.verdicts.contradiction[0] < 0.5
    return is_possible and not cores(*case.texts, least_cut=_LONG_SHARED)


def _is_harmless(case: Case | None) -> bool:
    """Whether a pair that reaches 4.0 does so by rule, which no label changes."""
    if isinstance(case, CutCase):
        return all(map(_is_harmless, case.parts))
    return not isinstance(case, WholeCase) or case.is_harmless
