"""What changed in each passage: its score and relation, its changed facts, and its terms."""

from collections.abc import Sequence

import numpy as np

from ..scorer.model import Model
from .changes import Change
from .facts import Conflict, Fact, find_facts
from .terms import stated_terms, unshared_terms
from .wording import SIDES, Wording

WEAK = ("word", "addition")
# One of these that only one text has is a term, and no changed fact.
_VALUES = ("number", "date", "unit")
_TERMS = (*_VALUES, "modal", "condition")
# A difference of more words than this is a rewriting, whose single words say little.
_LONGEST_EDIT = 6


def review(model: Model, changes: Sequence[Change]) -> list[Change]:
    """Fill in all that needs the model, for passages that have only their sides and status."""
    pairs = [change for change in changes if change.status == "changed"]
    texts = [change.content(side) for side in (0, 1) for change in pairs]
    batch, rows = model.read(texts), np.arange(len(pairs))
    scores = model.score(batch, rows, rows + len(pairs)).tolist()
    conflicts = [
        [
            Conflict(c["kind"], SIDES.index(c["side"]), c["start"], c["end"])
            for c in model.explain(a, b)["conflicts"]
        ]
        for a, b in zip(texts, texts[len(pairs) :])
    ]
    verdicts = zip(scores, ["same" if s >= 4 else None for s in scores], conflicts)

    reviewed = []
    for change in changes:
        if change.status == "changed":
            score, relation, found = next(verdicts)
            change = change._replace(score=score, relation=relation)
        else:
            found = []
        if change.relation != "same":
            change = _with_facts(model, change, found)
        reviewed.append(change)
    return reviewed


def _with_facts(model: Model, change: Change, conflicts: Sequence[Conflict]) -> Change:
    wording = Wording(change.content(0), change.content(1))
    found = find_facts(wording, [conflict for conflict in conflicts if conflict.kind not in WEAK])
    facts = [fact for fact in found if _is_changed_fact(fact, wording)]
    terms = unshared_terms(wording, *(stated_terms(model, text) for text in wording.texts))
    return change._replace(
        facts=facts, terms=[term for term in terms if not any(map(term.overlaps, facts))]
    )


def _is_changed_fact(fact: Fact, wording: Wording) -> bool:
    if not fact.has_both_sides and fact.kind in _TERMS:
        return False
    return fact.kind in _VALUES or wording.edit_length(fact.left, fact.right) <= _LONGEST_EDIT
