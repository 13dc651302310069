"""A pair that the policy reads, with what was found about it."""

from typing import NamedTuple

from .alignment.pair import AlignedPair
from .conflicts.kinds import WEAK
from .judge.joining import Verdicts
from .policy.differences import Differences
from .policy.earning import demands
from .policy.harmless import is_slip
from .policy.rules import Finding, changed_facts
from .policy.sentences import Passage

_LEAST_RELATED = 1.5  # the estimate of two versions of one sentence


class Conflict(NamedTuple):
    """A reason to stay under 4.0, and the characters that it is about."""

    kind: str
    side: int  # 0 for the left text, and 1 for the right
    start: int
    end: int


class Screening(NamedTuple):
    """What the first stage knows of a pair."""

    texts: tuple[str, str]  # in canonical order
    estimate: float
    loss: float  # the share of its score that it loses for other codes
    may_earn: bool  # whether the first stage might find all its differences earned


class Case:
    """Its texts are in canonical order. is_turned: whether that is not the caller's order."""

    def __init__(self, screening: Screening) -> None:
        self.texts, self.estimate, self.loss, self.may_earn = screening
        self.score = self.estimate
        self.is_turned = self.is_near_copy = False
        self.is_slip = False  # whether every word that it differs in could be a typo

    @property
    def replaced_words(self) -> int | None:
        """How many content words each text has in the place of the other's, if that is all."""
        return None

    def conflicts(self) -> list[Conflict]:
        """Return why it stays under 4.0, in the caller's order of the texts."""
        turned = (found._replace(side=found.side ^ self.is_turned) for found in self._conflicts())
        return sorted(turned, key=lambda conflict: conflict[1:])

    def _conflicts(self) -> list[Conflict]:
        return []

    def has_changed_fact(self) -> bool:
        return False


class WholeCase(Case):
    """A pair that is read as one passage."""

    def __init__(self, screening: Screening, pair: AlignedPair) -> None:
        super().__init__(screening)
        self.differences = Differences(pair)
        self.demands = demands(self.differences)
        self.facts: list[Finding] = []
        self.doubts: list[Finding] = []  # facts that the judge may overrule
        self.blamed: list[Finding] = []  # what keeps it under 4.0 if it has no changed fact
        self.verdicts: Verdicts | None = None

    def apply_rules(self) -> None:
        self.facts, self.doubts = changed_facts(self.differences)
        self.is_slip = self.differences.are_slips()

    @property
    def is_harmless(self) -> bool:
        return self.may_earn and not (self.facts or self.doubts or any(self.demands))

    @property
    def replaced_words(self) -> int | None:
        sites = [site for site in self.differences.sites if site[0].content and site[1].content]
        texts = self.differences.left, self.differences.right
        left, right = (len(text.changed & text.content) for text in texts)
        return left if 0 < left == right <= len(sites) else None

    @property
    def only_adds(self) -> bool:
        """Whether one text is the other with content words put in: "no sugar", "no added sugar"."""
        return any(
            own.changed & own.content
            and other.lists.fillers.issuperset(other.words[j] for j in other.unshared)
            for own, other in self.differences.both_ways()
        )

    def differs_only_in(self, findings: list[Finding]) -> bool:
        """Whether these findings hold every content word that only one text has."""
        found = {(finding.text.side, finding.position) for finding in findings}
        texts = self.differences.left, self.differences.right
        return all((text.side, i) in found for text in texts for i in text.changed & text.content)

    def _conflicts(self) -> list[Conflict]:
        return [
            Conflict(kind, text.side, *text.text.places[i][1:])
            for kind, text, i, _ in (self.facts or self.blamed)
        ]

    def has_changed_fact(self) -> bool:
        """Whether it surely has one. An unknown word, or a name a letter short, may be a typo."""
        return not self.is_slip and not all(map(self._may_be_no_fact, self.facts))

    def _may_be_no_fact(self, fact: Finding) -> bool:
        kind, text, i, _ = fact
        other, j = self.differences.other_than(text), text.tokens[i].partner
        is_mistyped = kind == "name" and j >= 0 and is_slip(text, other, i, j)
        return kind in WEAK or kind == "unknown" or is_mistyped


class CutCase(Case):
    """A pair of longer texts, cut into the passages in which they differ."""

    def __init__(self, screening: Screening, passages: list[Passage]) -> None:
        super().__init__(screening)
        self.passages = passages
        self.parts: list[Case | None] = []  # for each passage; None if only one text has it

    @property
    def has_addition(self) -> bool:
        return any(not (left.end and right.end) for left, right in self.passages)

    def _conflicts(self) -> list[Conflict]:
        found = []
        for extents, part in zip(self.passages, self.parts):
            if part is None:
                found += [Conflict("addition", side, *e) for side, e in enumerate(extents) if e.end]
                continue
            for kind, side, start, end in part.conflicts():
                shift = extents[side].start
                found.append(Conflict(kind, side, start + shift, end + shift))
        return found

    def has_changed_fact(self) -> bool:
        # Where sentences come and go, two that meet in one place may be unrelated.
        least = _LEAST_RELATED if self.has_addition else 0
        return any(
            part and part.estimate >= least and part.has_changed_fact() for part in self.parts
        )
