"""What changed in each passage: its score and relation, its changed facts, and its terms."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays.progress import progress_bar
from ..scorer.cases import Conflict
from ..scorer.conflicts.kinds import WEAK
from ..scorer.model import Model
from ..scorer.policy.scale import SAME
from .affinity import shared_wording
from .changes import Change
from .facts import Fact, find_facts
from .terms import stated_terms, unshared_terms
from .wording import WordDiff

_BATCH = 256
# That the model cannot read a word keeps a passage from being a rewording, and says no more.
_NO_FACTS = WEAK | {"unknown"}
# One of these that only one text has is a term, and no changed fact.
_VALUES = ("number", "date", "unit")
_TERMS = (*_VALUES, "modal", "condition")
# A difference of more words than this is a rewriting, whose single words say little.
_LONGEST_EDIT = 6
# In a longer passage that keeps less of its wording, the judge finds contradictions that are none.
_SHORT_PASSAGE, _LEAST_SHARED = 15, 0.5


def review(model: Model, changes: Sequence[Change]) -> list[Change]:
    """Fill in all that needs the model, for passages that have only their sides and status."""
    assessed = iter(list(_assessed(model, [c for c in changes if c.status == "changed"])))
    reviewed = []
    for change in changes:
        change, conflicts = next(assessed) if change.status == "changed" else (change, [])
        reviewed.append(
            change if change.relation == "same" else _with_facts(model, change, conflicts)
        )
    return reviewed


def _assessed(model: Model, changes: list[Change]) -> Iterator[tuple[Change, list[Conflict]]]:
    """Yield each passage with its score and relation, and its conflicts."""
    is_judged = model.has_judge and not model.fast
    with progress_bar("Comparing", total=len(changes), unit=" passages") as bar:
        for start in range(0, len(changes), _BATCH):
            part = changes[start : start + _BATCH]
            batch = model.read([change.content(side) for change in part for side in (0, 1)])
            lefts = np.arange(0, 2 * len(part), 2)
            found = model.assess(batch, lefts, lefts + 1, relations=is_judged)
            for k, (change, score) in enumerate(zip(part, found.scores.tolist())):
                unjudged = "same" if score >= SAME else None
                relation = found.relations[k] if found.relations else unjudged
                yield change._replace(score=score, relation=relation), found.conflicts[k]
            bar.update(len(part))


def _with_facts(model: Model, change: Change, conflicts: Sequence[Conflict]) -> Change:
    wording = WordDiff(change.content(0), change.content(1))
    found = find_facts(
        wording, [conflict for conflict in conflicts if conflict.kind not in _NO_FACTS]
    )
    facts = [fact for fact in found if _is_changed_fact(fact, wording)]
    terms = unshared_terms(wording, *(stated_terms(model, text) for text in wording.texts))
    return change._replace(
        facts=facts,
        terms=[term for term in terms if not any(map(term.overlaps, facts))],
        is_rewritten=_is_rewritten(*wording.texts),
    )


def _is_rewritten(left: str, right: str) -> bool:
    is_long = max(len(left.split()), len(right.split())) > _SHORT_PASSAGE
    return is_long and shared_wording(left, right) < _LEAST_SHARED


def _is_changed_fact(fact: Fact, wording: WordDiff) -> bool:
    if not fact.has_both_sides and fact.kind in _TERMS:
        return False
    # "35 days" is read as five weeks, so its unit conflicts with that of "53 days".
    old, new = (text[slice(*place)] for text, place in zip(wording.texts, (fact.left, fact.right)))
    if fact.kind == "unit" and old == new:
        return False
    return fact.kind in _VALUES or wording.edit_length(fact.left, fact.right) <= _LONGEST_EDIT
