"""The default scorer: from strings to scores. It knows nothing of spaCy.

    read -> align -> conflicts -> features -> head --+-----------> policy -> score, relation
                                                     +-> judge --+

`batch` reads, `comparing` has the next three steps, `network` the head, and `deciding` the rest.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays.progress import progress_bar
from ..errors import InputError
from .batch import Batch
from .cases import Case, Conflict, Screening
from .comparing import compare
from .deciding import Decided, Decider
from .explanation import Tokenization, explain
from .judge.model import Judge
from .network import Head
from .policy.scale import SAME
from .relating import relate
from .stored import StoredScorer

_FIRST, _SECOND = np.array([0]), np.array([1])
_JUDGED_AT_ONCE, _READ_AT_ONCE, _SCORED_AT_ONCE = 128, 2_000, 50_000  # pairs


def check_min_score(min_score: float) -> None:
    """Refuse a threshold that is not on the scale of `sts`."""
    if not 0 <= min_score <= 5:
        raise InputError(f"The least score is {min_score}. Give one on the scale from 0 to 5.")


class Assessment(NamedTuple):
    """All that the model finds about N pairs."""

    scores: np.ndarray
    conflicting: np.ndarray  # whether the pair surely has a changed fact
    near_copies: np.ndarray  # whether only a sentence more or less keeps it under 4.0
    conflicts: list[list[Conflict]]  # if the pair stays under 4.0, why
    relations: list[str] | None


class Model(NamedTuple):
    """A stored scorer with its settings. It never changes: fitting makes another.

    fast: whether scores come from the first stage alone, though there is a judge.
    """

    stored: StoredScorer
    encoder: bool = False
    fast: bool = False

    def to_parts(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """Return the settings and the parts by which an index or a classifier stores it."""
        return {"encoder": self.encoder, "fast": self.fast}, {"scorer": self.stored}

    @classmethod
    def from_parts(cls, meta: Mapping[str, Any], parts: Mapping[str, Any]) -> "Model":
        return cls(parts["scorer"], meta["encoder"], meta.get("fast", False))

    @property
    def lang(self) -> str:
        return self.stored.meta["lang"]

    @property
    def has_judge(self) -> bool:
        return self.stored.judge is not None

    def first_stage(self) -> "Model":
        return self._replace(fast=True)

    def read(self, texts: Sequence[str], encoded: np.ndarray | None = None) -> Batch:
        """Read texts so that any pairs of them can be scored.

        encoded: the `Batch.encoded` rows of these texts from an earlier reading, if they were kept.
        """
        if self.encoder and encoded is None and len(texts):
            encoded = self.stored.encoder.encode(texts)
        return Batch(self.stored.table, texts, encoded)

    def vectors(self, batch: Batch) -> np.ndarray:
        """Return the (texts, dimensions) unit vectors by which candidates are found.

        They are the encoder's if it is on, or else the word table's. A blank text gets zeros.
        """
        if batch.encoded is None:
            return batch.vectors()
        return batch.encoded * (batch.lengths > 0)[:, None]

    def head(self, measure: str = "sts") -> Head:
        return self.stored.head(measure, self.encoder)

    def estimate(
        self, batch: Batch, a: np.ndarray, b: np.ndarray, measure: str = "sts"
    ) -> np.ndarray:
        """Return the head's (N,) scores of the batch's texts a[i] and b[i], before any policy."""
        adaptation = self.stored.adaptation(measure, self.encoder)
        if adaptation is None:
            return _estimate(self.head(measure), batch, a, b)
        shares, scores = adaptation.shares(batch, a, b), np.zeros(len(a))
        for head, weights in ((self.head(measure), 1 - shares), (adaptation.head, shares)):
            (some,) = weights.nonzero()
            scores[some] += weights[some] * _estimate(head, batch, a[some], b[some])
        return scores

    def score(self, batch: Batch, a: np.ndarray, b: np.ndarray, measure: str = "sts") -> np.ndarray:
        """Return the (N,) scores of the batch's texts a[i] and b[i]. Only `sts` has a policy."""
        if measure != "sts":
            return self.estimate(batch, a, b, measure)
        return np.concatenate([run.scores for run in self._decided(batch, a, b, every=False)])

    def assess(
        self, batch: Batch, a: np.ndarray, b: np.ndarray, *, relations: bool = False
    ) -> Assessment:
        """Return the scores with their reasons. relations: also ask the judge for those."""
        judge = self._judge() if relations else None
        scores, conflicting, near_copies, conflicts, related = [], [], [], [], []
        for run in self._decided(batch, a, b, every=True):
            for pair, score in enumerate(run.scores.tolist()):
                # Blank texts and those with the same words have no case.
                case = run.cases.get(pair) or Case(Screening(("", ""), score, 0.0, False))
                scores.append(score)
                conflicting.append(case.has_changed_fact())
                near_copies.append(case.is_near_copy)
                conflicts.append(case.conflicts() if score < SAME else [])
                if judge and not self.fast:
                    related.append(relate(judge, case))
        if judge and self.fast:
            related = self.relations(batch, a, b)
        flags = np.array(conflicting, bool), np.array(near_copies, bool)
        return Assessment(np.array(scores), *flags, conflicts, related if judge else None)

    def relations(self, batch: Batch, a: np.ndarray, b: np.ndarray) -> list[str]:
        """Return the relation of each text a[i] to b[i]. The judge gives it, also under `fast`."""
        return self._replace(fast=False).assess(batch, a, b, relations=True).relations or []

    def explain(
        self, left: str, right: str, tokenizations: Sequence[Tokenization] | None = None
    ) -> dict[str, Any]:
        """Return the score of two texts with its reasons. By default, tokens are cut at spaces."""
        batch = self.read([left, right])
        found = self.assess(batch, _FIRST, _SECOND, relations=self.has_judge and not self.fast)
        (compared,) = compare(lambda run: run, batch, _FIRST, _SECOND, self.head().by_context)
        return {
            "score": float(found.scores[0]),
            "relation": found.relations[0] if found.relations else None,
            **explain(
                compared,
                found.conflicts[0],
                tokenizations or [Tokenization.at_spaces(text) for text in batch.texts],
            ),
        }

    def _decided(
        self, batch: Batch, a: np.ndarray, b: np.ndarray, every: bool
    ) -> Iterator[Decided]:
        """Decide the pairs in runs, since each that the policy reads takes some kilobytes."""
        decider = self.decider()
        is_judged = decider.judge is not None
        step = _JUDGED_AT_ONCE if is_judged else _READ_AT_ONCE if every else _SCORED_AT_ONCE
        if len(a) <= step:
            yield self._decide(decider, batch, a, b, every)
            return
        with progress_bar(
            "Judging", shown=is_judged, total=len(a), unit=" pairs", leave=False
        ) as bar:
            for start in range(0, len(a), step):
                run = slice(start, start + step)
                yield self._decide(decider, batch, a[run], b[run], every)
                bar.update(len(a[run]))

    def _decide(
        self, decider: Decider, batch: Batch, a: np.ndarray, b: np.ndarray, every: bool
    ) -> Decided:
        decided = decider.decide(batch, a, b, every=every)
        if adaptation := self.stored.adaptation("sts", self.encoder):
            adaptation.revise(decided, decider, batch, a, b)
        return decided

    def decider(self) -> Decider:
        """Return what scores pairs by the general head, without what `fit` has added."""
        judge = None if self.fast else self.stored.judge
        return Decider(self.read, self.head(), self.stored.head("sts", False), judge)

    def _judge(self) -> Judge:
        if self.stored.judge is None:
            remedy = (
                "It was stored without one: use the shipped model, or fit that again."
                if self.lang == "en"
                else "There is one for English only. Use the score, and the conflicts of sts_explain."
            )
            raise InputError(
                f"Relations need a judge, and this '{self.lang}' model has none. {remedy}"
            )
        return self.stored.judge


def _estimate(head: Head, batch: Batch, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    have_words = batch.lengths[a] * batch.lengths[b] > 0
    scores = have_words * float(head.meta["top"])
    (rest,) = (have_words & (batch.signatures[a] != batch.signatures[b])).nonzero()
    if len(rest):
        runs = compare(lambda c: head.predict(c.features), batch, a[rest], b[rest], head.by_context)
        scores[rest] = np.concatenate(runs)
    return scores
