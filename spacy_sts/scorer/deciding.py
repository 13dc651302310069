"""From the head's estimates to scores: which pairs the policy and the judge read, and in what order.

1. The head estimates every pair. One that clearly cannot reach 4.0 is held back, and is done.
2. A pair of longer texts is cut into the passages that differ, and each goes this same way.
3. For the others, the rules look for changed facts, and for differences that are all harmless.
4. The judge reads what is still open. Without one, the head scores each difference by itself.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .alignment.tokens import CHANGED
from .batch import Batch
from .comparing import Comparisons, compare
from .conflicts.kinds import WEAK
from .features.columns import ONE_SLIP, OTHER_CODE
from .judge.joining import Verdicts
from .judge.model import Judge
from .network import Head
from .policy import scale
from .policy.differences import Differences
from .policy.earning import PASS_MARK, WEAKEST_LINK, Demands, demands
from .policy.harmless import is_slip
from .policy.pauses import have_other_pauses
from .policy.rules import Finding, changed_facts
from .policy.scale import SAME
from .policy.sentences import Passage, cores, differing_passages, has_sentences
from .policy.vocabulary import bare, language_of, may_be_idle, policy_words
from .words import FUNCTION

TOP = 5.0
_FEW_CHANGES = 4  # with more words to blame, a pair with a low estimate is apart as a whole


class Conflict(NamedTuple):
    """A reason to stay under 4.0, and the characters that it is about."""

    kind: str
    side: int  # 0 for the left text, and 1 for the right
    start: int
    end: int


@dataclass
class Case:
    """A pair that the policy reads, with its texts in canonical order."""

    texts: tuple[str, str]
    is_turned: bool  # whether that is not the caller's order
    estimate: float
    loss: float = 0.0  # the share of its score that it loses for other codes
    may_earn: bool = False  # see `_may_earn`
    # It is either cut into passages, with a case for each that both texts have, or read whole.
    passages: list[Passage] | None = None
    parts: list["Case | None"] = field(default_factory=list)
    facts: list[Finding] = field(default_factory=list)
    doubts: list[Finding] = field(default_factory=list)  # facts that the judge may overrule
    demands: Demands | None = None
    is_slip: bool = False  # whether every word that it differs in could be a typo
    verdicts: Verdicts | None = None  # the judge's, of the texts in this order
    score: float = 0.0
    blamed: list[Finding] = field(default_factory=list)  # if it has no changed fact
    is_near_copy: bool = False

    def conflicts(self) -> list[Conflict]:
        """Return why it stays under 4.0, in the caller's order of the texts."""
        found = [
            Conflict(kind, text.side, *text.text.places[i][1:])
            for kind, text, i in (self.facts or self.blamed)
        ]
        for extents, part in zip(self.passages or (), self.parts):
            if part is None:
                found += [Conflict("addition", s, *e) for s, e in enumerate(extents) if e.end]
                continue
            for kind, side, start, end in part.conflicts():
                shift = extents[side].start
                found.append(Conflict(kind, side, start + shift, end + shift))
        turned = (conflict._replace(side=conflict.side ^ self.is_turned) for conflict in found)
        return sorted(turned, key=lambda conflict: conflict[1:])

    def has_changed_fact(self) -> bool:
        """Whether it surely has one. A name or a rare word with a letter missing may be a typo."""
        if any(part and part.has_changed_fact() for part in self.parts):
            return True
        return not self.is_slip and any(fact.kind not in WEAK for fact in self.facts)


class Decided(NamedTuple):
    scores: np.ndarray
    cases: dict[int, Case]  # by the pair's number, for those that the policy has read


class Decider(NamedTuple):
    """read: makes a batch for `head`. word_head: scores bare words, and so uses no encoder."""

    read: Callable[[Sequence[str]], Batch]
    head: Head
    word_head: Head
    judge: Judge | None

    def decide(
        self,
        batch: Batch,
        a: np.ndarray,
        b: np.ndarray,
        *,
        every: bool = False,
        whole: bool = False,
    ) -> Decided:
        """Score the batch's texts a[i] and b[i].

        every: read also the pairs that cannot reach 4.0, for their conflicts. No score changes.
        whole: the pairs are passages, which are not cut again.
        """
        have_words = batch.lengths[a] * batch.lengths[b] > 0
        is_open = have_words & (batch.signatures[a] != batch.signatures[b])
        for pair in (have_words ^ is_open).nonzero()[0].tolist():
            is_open[pair] = have_other_pauses(
                batch.table, batch.texts[a[pair]], batch.texts[b[pair]]
            )
        scores, cases, (rest,) = have_words * TOP, {}, is_open.nonzero()
        if not len(rest):
            return Decided(scores, cases)

        def screen(compared: Comparisons) -> Decided:
            return self._screen(compared, every, whole)

        done = 0
        for screened in compare(screen, batch, a[rest], b[rest], self.head.by_context):
            pairs = rest[done : done + len(screened.scores)]
            scores[pairs], done = screened.scores, done + len(pairs)
            cases.update((int(pairs[p]), case) for p, case in screened.cases.items())
        if cases:
            self._settle_passages([c for c in cases.values() if c.passages is not None], batch)
            self._settle([c for c in cases.values() if c.passages is None], batch, grades=not whole)
        for pair, case in cases.items():
            case.is_turned = bool(batch.signatures[a[pair]] > batch.signatures[b[pair]])
            scores[pair] = case.score
        return Decided(scores, cases)

    def _screen(self, compared: Comparisons, every: bool, whole: bool) -> Decided:
        """Hold every pair back, and open a case for each that may deserve another score."""
        estimates = self.head.predict(compared.features)
        losses = scale.OTHER_CODE_LOSS * compared.features.pairs[:, OTHER_CODE]
        may_earn = _may_earn(compared)
        is_read = may_earn | every | (self.judge is not None and self.judge.needs(estimates))
        batch, cases = compared.batch, {}
        for p in (is_read | (estimates >= SAME)).nonzero()[0].tolist():
            x, y = compared.texts[2 * p : 2 * p + 2].tolist()
            texts = batch.texts[x], batch.texts[y]
            if not is_read[p] and not any(map(has_sentences, texts)):  # so it is no near copy
                continue
            case = cases[p] = Case(
                texts, False, float(estimates[p]), float(losses[p]), bool(may_earn[p])
            )
            if not whole and batch.signatures[x] != batch.signatures[y]:
                case.passages = differing_passages(*texts)
            if case.passages is None:
                differences = Differences(compared.pair(p))
                case.demands = demands(differences)
                if case.demands.unearned and self.judge is None and not every:
                    del cases[p]  # it is held back, with a changed fact or without
                    continue
                case.facts, case.doubts = changed_facts(differences)
                case.is_slip = _differ_by_slips(differences)
        return Decided(scale.held_back(estimates) * (1 - losses), cases)

    def _settle_passages(self, cases: list[Case], batch: Batch) -> None:
        """A pair reaches 4.0 if each passage does, and neither text has a sentence more."""
        for case in cases:
            case.passages = _without_courtesies(case, batch)
        is_open = [self._may_reach(case) for case in cases]
        # Where a pair has already failed, the first stage is enough to find its changed facts.
        for decider, wanted in ((self, True), (self._replace(judge=None), False)):
            decider._read_passages([c for c, o in zip(cases, is_open) if o == wanted])
        for case, may_reach in zip(cases, is_open):
            failed = [part for part in case.parts if part is None or part.score < SAME]
            if may_reach and not failed:
                lowest = min((part.score for part in case.parts if part), default=0.0)
                case.score = min(max(scale.lifted(case.estimate), lowest), TOP - 0.01)
                continue
            differs_little = None in failed or all(part and part.is_slip for part in failed)
            case.is_near_copy = (
                case.estimate >= SAME and differs_little and not case.has_changed_fact()
            )
            held = scale.as_near_copy if case.is_near_copy else scale.held_back
            case.score = held(case.estimate) * (1 - case.loss * (not case.is_near_copy))

    def _may_reach(self, case: Case) -> bool:
        has_addition = any(not (left.end and right.end) for left, right in case.passages or ())
        return not has_addition and (case.may_earn or self._is_judged(case))

    def _is_judged(self, case: Case) -> bool:
        return self.judge is not None and bool(self.judge.needs(np.array(case.estimate)))

    def _read_passages(self, cases: list[Case]) -> None:
        """Give each case the cases of its passages."""
        slots, texts = [], []
        for case in cases:
            case.parts = [None] * len(case.passages or ())
            for k, (left, right) in enumerate(case.passages or ()):
                if left.end and right.end:
                    slots.append((case, k))
                    texts += [left.of(case.texts[0]), right.of(case.texts[1])]
        if not slots:
            return
        a = np.arange(0, len(texts), 2)
        scores, parts = self.decide(self.read(texts), a, a + 1, every=True, whole=True)
        for n, (case, k) in enumerate(slots):
            same = Case((texts[2 * n], texts[2 * n + 1]), False, scores[n], score=scores[n])
            case.parts[k] = parts.get(n, same)

    def _settle(self, cases: list[Case], batch: Batch, grades: bool) -> None:
        """Score pairs that are read whole. grades: whether a score under 4.0 matters too."""
        open_cases = []
        for case in cases:
            case.score = scale.held_back(case.estimate)
            assert case.demands is not None
            if case.may_earn and not (case.facts or case.doubts or any(case.demands)):
                case.score = scale.lifted(case.estimate)
            elif grades or not case.facts:
                open_cases.append(case)
        if self.judge is None:
            self._test_differences(open_cases, batch)
        else:
            self._test_differences(self._ask_judge(self.judge, open_cases), batch)
        for case in cases:
            if case.score < SAME:
                case.score *= 1 - case.loss
            is_near = case.estimate >= SAME or len(case.blamed) <= _FEW_CHANGES
            case.blamed = list(dict.fromkeys(case.blamed)) if case.score < SAME and is_near else []

    def _test_differences(self, cases: list[Case], batch: Batch) -> None:
        """Lift the pairs in which each difference reaches 4.0 by itself."""
        tested = []
        for case in cases:
            assert case.demands is not None
            case.facts, case.blamed = case.facts + case.doubts, list(case.demands.unearned)
            if case.may_earn and not case.facts and not case.blamed:
                tested.append(case)
        tests = [test for case in tested for test in case.demands.tests]  # type: ignore[union-attr]
        if not tests:
            return
        words = Batch.of_words(batch.table, [side for test in tests for side in test[:2]])
        a, head = np.arange(0, 2 * len(tests), 2), self.word_head
        runs = compare(lambda found: head.predict(found.features), words, a, a + 1, head.by_context)
        passes = iter(np.concatenate(runs) >= PASS_MARK)
        for case in tested:
            failed = [test for test in case.demands.tests if not next(passes)]  # type: ignore[union-attr]
            case.blamed = [finding for test in failed for finding in test.doubted]
            if not failed:
                case.score = scale.lifted(case.estimate)

    def _ask_judge(self, judge: Judge, cases: list[Case]) -> list[Case]:
        """Score the pairs that the judge can read, and return those that are too long for it."""
        for case in cases:
            assert case.demands is not None
            doubted = [finding for test in case.demands.tests for finding in test.doubted]
            case.blamed = [
                f if f.kind in WEAK else f._replace(kind="word")
                for f in case.demands.unearned + doubted + case.doubts
            ]
        cases = [case for case in cases if self._is_judged(case)]
        fits = judge.fits(*_columns([case.texts for case in cases]))
        read = [case for case, fit in zip(cases, fits) if fit]
        verdicts = judge.read(*_columns([case.texts for case in read]))
        joined = judge.join(np.array([case.estimate for case in read]), verdicts)
        for k, case in enumerate(read):
            case.verdicts = Verdicts(*(column[k : k + 1] for column in verdicts))
            if case.facts or (joined[k] < SAME and verdicts.contradiction[k] >= 0.5):
                case.facts += case.doubts
            is_held = bool(case.facts) and joined[k] >= SAME
            case.score = float(scale.held_back(joined[k]) if is_held else joined[k])
        self._check_cores(judge, [case for case in read if case.score >= SAME])
        return [case for case, fit in zip(cases, fits) if not fit]

    def _check_cores(self, judge: Judge, cases: list[Case]) -> None:
        """Hold back the pairs that are the same only thanks to the words that they share."""
        owned = [(case, core) for case in cases for core in cores(*case.texts)]
        verdicts = judge.read(*_columns([core for _, core in owned]))
        for (case, _), same in zip(owned, verdicts.same):
            if same < _CORE_SAME and case.score >= SAME:
                case.score = scale.held_back(case.score)


_CORE_SAME = 0.3


def _columns(pairs: Sequence[tuple[str, str]]) -> tuple[list[str], list[str]]:
    return [left for left, _ in pairs], [right for _, right in pairs]


def _may_earn(compared: Comparisons) -> np.ndarray:
    """Return for each pair whether the first stage might find all its differences earned.

    It cannot with a marked conflict, or a content word that has nothing in its place. This spares
    most pairs the rules, which run in Python.
    """
    tokens = compared.alignment.tokens
    is_loose = (tokens["state"] == CHANGED) & (tokens["cosine"] < WEAKEST_LINK)
    is_loose &= tokens["classes"] & FUNCTION == 0
    is_fault = (is_loose | (tokens["conflict"] > 0)) & (compared.features.words[:, ONE_SLIP] == 0)
    words, strings = tokens["word"][is_fault].tolist(), compared.batch.terms.strings
    is_fault[is_fault] = ~may_be_idle(compared.batch.table, [strings[word] for word in words])
    return ~np.logical_or.reduceat(is_fault, compared.alignment.offsets[:-1:2])


def _differ_by_slips(differences: Differences) -> bool:
    """Whether each word that differs is a slip away from its link, and is no value."""
    return all(
        own.tokens[i].partner >= 0
        and own.words[i].isalpha()
        and len(own.words[i]) > 3
        and is_slip(own, other, i, own.tokens[i].partner)
        for own, other in differences.both_ways()
        for i in range(len(own))
        if i not in own.shared and i not in own.idle
    )


def _without_courtesies(case: Case, batch: Batch) -> list[Passage]:
    """Return a pair's passages, but for those in which both texts have only courtesies."""

    def says_nothing(text: str) -> bool:
        words = [bare(word) for word in batch.table.lexicon.words(text)]
        return policy_words(language_of(batch.table, text)).courtesy_end(words, 0) == len(words)

    return [
        passage
        for passage in case.passages or ()
        if not all(says_nothing(extent.of(text)) for extent, text in zip(passage, case.texts))
    ]
