"""The relation of one text to another: same, more, less, contradicts or different."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process, utils

from .cases import Case, CutCase, WholeCase
from .judge.joining import Verdicts, relation
from .judge.model import Judge
from .judging import texts_to_judge
from .policy.scale import SAME
from .policy.sentences import split_sentences
from .words import MODAL, UNIT

_TURNED = {"more": "less", "less": "more"}
# Facts of which only one can hold, where two texts otherwise say the same.
_EXCLUSIVE = frozenset("number date unit code operator negation antonym colour".split())
_LIKELY, _CONCEIVABLE = 0.5, 0.2
_LONGEST_SENTENCE = 60  # words; the judge reads a longer one in pieces


def relate(judge: Judge, case: Case) -> str:
    """Return the relation of a case's left text to its right one, in the caller's order."""
    found = _relate(judge, case)
    return _TURNED.get(found, found) if case.is_turned else found


def _relate(judge: Judge, case: Case) -> str:
    if case.score >= SAME:
        return "same"
    if isinstance(case, CutCase):
        return _combined(
            relate(judge, part) if part else "more" if left.end else "less"
            for (left, _), part in zip(case.passages, case.parts)
        )
    if not isinstance(case, WholeCase):
        return "different"
    left, right = texts_to_judge(case)
    if case.verdicts is None and not judge.fits([left], [right])[0]:
        return _by_sentences(judge, left, right)
    verdicts = case.verdicts or judge.read([left], [right])
    (found,) = relation(verdicts)
    if found in _TURNED and _is_hedged(case):
        return "different"
    return "contradicts" if _exclude_each_other(case, verdicts, found) else found


def _is_hedged(case: WholeCase) -> bool:
    """Whether one text adds an alternative, which says no more: "in Paris or Lyon"."""
    alternatives = (fact.text for fact in case.facts if fact.text.words[fact.position] == "or")
    # What is allowed grows with each alternative.
    return any(not any(text.has(i, MODAL) for i in range(len(text))) for text in alternatives)


def _exclude_each_other(case: WholeCase, verdicts: Verdicts, found: str) -> bool:
    """Whether the rules have found facts of which only one can hold, where the judge may not have."""
    facts = [fact for fact in case.facts if fact.kind in _EXCLUSIVE]
    if len({fact.text.side for fact in facts}) < 2:
        return bool(facts) and verdicts.same[0] >= _LIKELY
    if found != "different" or verdicts.same[0] + verdicts.contradiction[0] >= _CONCEIVABLE:
        return True
    # "Room 5 is free" and "Room 6 is free" are about two things. A measure or a date names none.
    is_measure = any(f.kind in ("unit", "date") or f.text.has(f.position + 1, UNIT) for f in facts)
    return (
        case.differs_only_in(facts) and is_measure and not any("?" in text for text in case.texts)
    )


def _combined(relations: Iterable[str]) -> str:
    """Return the relation of two texts, from those of their passages."""
    found = set(relations) - {"same"}
    if "contradicts" in found:
        return "contradicts"
    return found.pop() if len(found) == 1 else "different"


def _pieces(text: str) -> list[str]:
    sentences = (extent.of(text).split() for extent in split_sentences(text))
    step = _LONGEST_SENTENCE
    return [
        " ".join(words[i : i + step]) for words in sentences for i in range(0, len(words), step)
    ]


def _by_sentences(judge: Judge, left: str, right: str) -> str:
    """Relate texts that are too long for the judge: each sentence of the shorter to its nearest."""
    if len(left) < len(right):
        found = _by_sentences(judge, right, left)
        return _TURNED.get(found, found)
    sources, claims = _pieces(left), _pieces(right)
    options = {"scorer": fuzz.token_set_ratio, "processor": utils.default_process}
    nearest = [sources[row.argmax()] for row in process.cdist(claims, sources, **options)]  # type: ignore[call-overload]
    fits = judge.fits(nearest, claims)
    if not fits.all():
        return "different"
    verdicts = judge.read(nearest, claims)
    if "contradicts" in relation(verdicts):
        return "contradicts"
    return "more" if (verdicts.forward >= _LIKELY).all() else "different"
