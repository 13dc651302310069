"""From the head's estimates to scores: which pairs the policy and the judge read, and in what order.

1. The head estimates every pair. One that clearly cannot reach 4.0 is held back, and is done.
2. A pair of longer texts is cut into the passages that differ, and each goes this same way.
3. For the others, the rules look for changed facts, and for differences that are all harmless.
4. The judge reads what is still open. Without one, the head scores each difference by itself.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from .batch import Batch
from .cases import Case, CutCase, Screening, WholeCase
from .comparing import Comparisons, compare
from .features.columns import OTHER_CODE
from .judge.model import Judge
from .judging import ask_judge
from .network import Head
from .policy import scale, screening
from .policy.earning import PASS_MARK
from .policy.pauses import have_other_pauses
from .policy.scale import SAME
from .policy.sentences import Passage, differing_passages, has_sentences
from .policy.vocabulary import bare, language_of, policy_words
from .table import WordTable

TOP, _BELOW_TOP = 5.0, 4.99
_FEW_CHANGES = 4  # with more words to blame, a pair with a low estimate is apart as a whole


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
        scores, (rest,) = have_words * TOP, is_open.nonzero()
        cases: dict[int, Case] = {}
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
            self._settle_cut([c for c in cases.values() if isinstance(c, CutCase)])
            self._settle_whole(
                [c for c in cases.values() if isinstance(c, WholeCase)], batch, whole
            )
        for pair, case in cases.items():
            case.is_turned = bool(batch.signatures[a[pair]] > batch.signatures[b[pair]])
            scores[pair] = case.score
        return Decided(scores, cases)

    def _screen(self, compared: Comparisons, every: bool, whole: bool) -> Decided:
        """Hold every pair back, and open a case for each that may deserve another score."""
        estimates = self.head.predict(compared.features)
        losses = scale.OTHER_CODE_LOSS * compared.features.pairs[:, OTHER_CODE]
        may_earn = screening.may_earn(compared)
        is_read = may_earn | every | (self.judge is not None and self.judge.needs(estimates))
        batch = compared.batch
        cases: dict[int, Case] = {}
        for p in (is_read | (estimates >= SAME)).nonzero()[0].tolist():
            x, y = compared.texts[2 * p : 2 * p + 2].tolist()
            texts = batch.texts[x], batch.texts[y]
            if not is_read[p] and not any(map(has_sentences, texts)):  # so it is no near copy
                continue
            screened = Screening(texts, float(estimates[p]), float(losses[p]), bool(may_earn[p]))
            may_cut = not whole and batch.signatures[x] != batch.signatures[y]
            if may_cut and (passages := differing_passages(*texts)) is not None:
                cases[p] = CutCase(screened, _without_courtesies(batch.table, texts, passages))
                continue
            case = WholeCase(screened, compared.pair(p))
            # Without a judge an unearned word holds a pair back, whatever the rules would find.
            if every or self.judge is not None or not case.demands.unearned:
                case.apply_rules()
                cases[p] = case
        return Decided(scale.held_back(estimates) * (1 - losses), cases)

    def _settle_cut(self, cases: list[CutCase]) -> None:
        """A pair reaches 4.0 if each passage does, and neither text has a sentence more."""
        is_open = [
            not case.has_addition and (case.may_earn or self._is_judged(case)) for case in cases
        ]
        self._read_passages([case for case, may_reach in zip(cases, is_open) if may_reach])
        # Where a pair has already failed, the first stage is enough to find its changed facts.
        failed = [case for case, may_reach in zip(cases, is_open) if not may_reach]
        self._replace(judge=None)._read_passages(failed)
        for case, may_reach in zip(cases, is_open):
            apart = [part for part in case.parts if part and part.score < SAME]
            if may_reach and not apart:
                lowest = min((part.score for part in case.parts if part), default=0.0)
                case.score = min(max(scale.lifted(case.estimate), lowest), _BELOW_TOP)
                continue
            # Beside a sentence that comes or goes, a passage may differ by that sentence too.
            differs_little = all(
                part.is_slip or (case.has_addition and not part.replaced_words) for part in apart
            )
            if case.estimate >= SAME and differs_little and not case.has_changed_fact():
                case.is_near_copy, case.score = True, scale.as_near_copy(case.estimate)
            else:
                case.score = scale.held_back(case.estimate) * (1 - case.loss)

    def _is_judged(self, case: Case) -> bool:
        return self.judge is not None and bool(self.judge.needs(np.array(case.estimate)))

    def _read_passages(self, cases: list[CutCase]) -> None:
        """Give each case the cases of its passages."""
        slots, texts = [], []
        for case in cases:
            case.parts = [None] * len(case.passages)
            for k, (left, right) in enumerate(case.passages):
                if left.end and right.end:
                    slots.append((case, k))
                    texts += [left.of(case.texts[0]), right.of(case.texts[1])]
        if not slots:
            return
        a = np.arange(0, len(texts), 2)
        scores, parts = self.decide(self.read(texts), a, a + 1, every=True, whole=True)
        for n, (case, k) in enumerate(slots):
            same_words = Screening((texts[2 * n], texts[2 * n + 1]), float(scores[n]), 0.0, True)
            case.parts[k] = parts.get(n) or Case(same_words)

    def _settle_whole(self, cases: list[WholeCase], batch: Batch, are_passages: bool) -> None:
        """Score pairs that are read whole. For a passage, only its side of 4.0 matters."""
        open_cases = []
        for case in cases:
            case.score = (scale.lifted if case.is_harmless else scale.held_back)(case.estimate)
            if not case.is_harmless and not (are_passages and case.facts):
                open_cases.append(case)
        unjudged = (
            open_cases if self.judge is None else ask_judge(self.judge, open_cases, are_passages)
        )
        self._test_differences(unjudged, batch.table)
        for case in cases:
            blamed = list(dict.fromkeys(case.blamed))
            is_near = case.estimate >= SAME or len(blamed) <= _FEW_CHANGES
            case.blamed = blamed if case.score < SAME and is_near else []
            case.score *= 1 - case.loss * (case.score < SAME)

    def _test_differences(self, cases: list[WholeCase], table: WordTable) -> None:
        """Lift the pairs in which each difference reaches 4.0 by itself."""
        for case in cases:
            case.facts, case.blamed = case.facts + case.doubts, case.demands.unearned
        tested = [case for case in cases if case.may_earn and not (case.facts or case.blamed)]
        tests = [test for case in tested for test in case.demands.tests]
        if not tests:
            return
        words = Batch.of_words(table, [side for test in tests for side in (test.left, test.right)])
        a, head = np.arange(0, 2 * len(tests), 2), self.word_head
        runs = compare(lambda found: head.predict(found.features), words, a, a + 1, head.by_context)
        passes = iter(np.concatenate(runs) >= PASS_MARK)
        for case in tested:
            failed = [test for test in case.demands.tests if not next(passes)]
            case.blamed = [finding for test in failed for finding in test.doubted]
            if not failed:
                case.score = scale.lifted(case.estimate)


def _without_courtesies(
    table: WordTable, texts: tuple[str, str], passages: list[Passage]
) -> list[Passage]:
    """Drop the passages in which both texts have only courtesies, or nothing."""

    def says_nothing(text: str) -> bool:
        words = [bare(word) for word in table.lexicon.words(text)]
        return policy_words(language_of(table, text)).courtesy_end(words, 0) == len(words)

    return [
        passage
        for passage in passages
        if not all(says_nothing(extent.of(text)) for extent, text in zip(passage, texts))
    ]
