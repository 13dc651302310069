"""The second stage: the judge reads the pairs that the rules leave open."""

from collections.abc import Sequence

import numpy as np

from .cases import WholeCase
from .conflicts.kinds import WEAK
from .judge.joining import Verdicts
from .judge.model import Judge
from .policy.rules import Finding
from .policy.scale import SAME, held_back
from .policy.sentences import cores

_LIKELY = 0.5
# A core is a fragment, which the judge finds less alike than the sentences that it comes from.
# Chosen on held-out rows of assets/everyday and on the training pairs of PAWS.
_LEAST_SAME_OF_CORES = 0.35
# Where one word is all that differs, the judge takes related things for one unless it is sure. So it
# does where words were only added. Checked on Quora's questions and the STS Benchmark's training set.
_LEAST_SAME_OF_AN_EDIT = 0.9
# Among sentences that are copied exactly, a replaced word is seldom a mere rewording.
_LEAST_SAME_IN_A_FORM = 0.97
_MOST_PIECES = 2  # the judge has not learned a word that it must spell with more


def ask_judge(judge: Judge, cases: Sequence[WholeCase], are_passages: bool) -> list[WholeCase]:
    """Score the pairs that pass the judge's gate. Returns those that are too long for it."""
    for case in cases:
        doubted = [finding for test in case.demands.tests for finding in test.doubted]
        suspects = case.demands.unearned + doubted + case.doubts
        case.blamed = [f if f.kind in WEAK else f._replace(kind="word") for f in suspects]
    is_needed = judge.needs(np.array([case.estimate for case in cases]))
    cases = [case for case, needed in zip(cases, is_needed) if needed]
    fits = judge.fits(*_columns([texts_to_judge(case) for case in cases]))
    read = [case for case, fit in zip(cases, fits) if fit]
    verdicts = judge.read(*_columns([texts_to_judge(case) for case in read]))
    scores = judge.join(np.array([case.estimate for case in read]), verdicts).tolist()
    for k, (case, score) in enumerate(zip(read, scores)):
        case.verdicts = Verdicts(*(column[k : k + 1] for column in verdicts))
        is_borne_out = verdicts.contradiction[k] >= _LIKELY or case.differs_only_in(case.doubts)
        if case.facts or (score < SAME and is_borne_out):
            case.facts += case.doubts
        else:
            case.facts = _unread(judge, case)
        is_unsure = verdicts.same[k] < _least_same(case, are_passages)
        case.score = held_back(score) if score >= SAME and (case.facts or is_unsure) else score
    _check_cores(judge, [case for case in read if case.score >= SAME])
    return [case for case, fit in zip(cases, fits) if not fit]


def _least_same(case: WholeCase, is_passage: bool) -> float:
    """Return how sure the judge must be, beyond its own threshold."""
    if is_passage and case.replaced_words:
        return _LEAST_SAME_IN_A_FORM
    return _LEAST_SAME_OF_AN_EDIT if case.replaced_words == 1 or case.only_adds else 0.0


def texts_to_judge(case: WholeCase) -> tuple[str, str]:
    return case.differences.left.without_courtesies, case.differences.right.without_courtesies


def _unread(judge: Judge, case: WholeCase) -> list[Finding]:
    """Return the differing words that neither the table nor the judge knows."""
    unknown = [doubt for doubt in case.doubts if doubt.kind == "unknown"]
    sizes = judge.pieces([doubt.text.words[doubt.position] for doubt in unknown])
    return [doubt for doubt, size in zip(unknown, sizes) if size > _MOST_PIECES]


def _check_cores(judge: Judge, cases: Sequence[WholeCase]) -> None:
    """Hold back the pairs that are the same only thanks to the words that they share."""
    owned = [(case, core) for case in cases for core in cores(*texts_to_judge(case))]
    verdicts = judge.read(*_columns([core for _, core in owned]))
    for (case, _), same in zip(owned, verdicts.same):
        # The more two texts share, the surer the judge is that a few added words are nothing.
        least = _LEAST_SAME_OF_AN_EDIT if case.only_adds else _LEAST_SAME_OF_CORES
        if same < least and case.score >= SAME:
            case.score = held_back(case.score)


def _columns(pairs: Sequence[tuple[str, str]]) -> tuple[list[str], list[str]]:
    return [left for left, _ in pairs], [right for _, right in pairs]
