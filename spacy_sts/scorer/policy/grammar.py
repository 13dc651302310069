"""Tense and voice, as far as auxiliaries and endings tell them without a parser."""

from typing import NamedTuple

from .. import words as flag
from .differences import Stretch
from .vocabulary import PAST, PRESENT
from .wording import Wording

_REACH = 4  # words between an auxiliary and its verb, as in "has the new parcel arrived"


def _may_be_verb(text: Wording, i: int) -> bool:
    return text.lists.is_past_form(text.words[i]) or (text.is_content(i) and text.is_verb(i))


def _verb_group(stretch: Stretch) -> list[int]:
    """Return the auxiliaries and the verb that a site is a part of."""
    text = stretch.text
    earlier = range(max(0, stretch.before - _REACH), stretch.before + 1)
    group = [
        i for i in earlier if text.is_auxiliary(i) and (i == stretch.before or i not in text.shared)
    ]
    group += stretch.positions
    if stretch.content:
        return group
    is_next = True
    for i in range(stretch.after, min(stretch.after + _REACH + 1, len(text))):
        is_other_form = text.is_kept(i) and i not in text.shared
        if _may_be_verb(text, i) and (is_next or is_other_form):
            return [*group, i]
        if is_next and text.is_auxiliary(i):
            group.append(i)
        is_next &= text.is_auxiliary(i) or text.has(i, flag.NEGATION | flag.PRONOUN)
    return group


def tenses(stretch: Stretch) -> set[int]:
    """Return the tenses that a site's verb may be in, or none if its words do not tell."""
    text, lists, group = stretch.text, stretch.text.lists, _verb_group(stretch)
    words = [text.words[i] for i in group]
    for phrase, tense in lists.tense_phrases.items():
        if f" {phrase} " in f" {' '.join(words)} ":
            return {tense}
    auxiliaries = [i for i in group if text.words[i] in lists.auxiliaries]
    has_past_form = any(map(lists.is_past_form, words))
    if auxiliaries:
        tense = lists.auxiliaries[text.words[auxiliaries[0]]]
        if tense != PRESENT or not has_past_form:
            return {tense}
        # "Is paid" may tell of a habit or of a result.
        return {PAST, PRESENT} if text.has(auxiliaries[0], flag.PASSIVE) else {PAST}
    verbs = [i for i in group if text.is_content(i) and text.is_verb(i, share=0.05)]
    if not verbs or not lists.past_endings or any(text.has(i, flag.MODAL) for i in group):
        return set()
    if has_past_form:
        return {PAST}
    is_finite = not text.has(verbs[0] - 1, flag.PREPOSITION | flag.DETERMINER)
    return {PRESENT} if is_finite and not text.words[verbs[0]].endswith("ing") else set()


def is_passive(stretch: Stretch) -> bool:
    text, group = stretch.text, _verb_group(stretch)
    participles = (
        i for i in group if text.is_content(i) and text.lists.is_past_form(text.words[i])
    )
    return any(text.has(i, flag.PASSIVE) for i in group) and any(participles)


class Complement(NamedTuple):
    verb: int
    is_gerund: bool


def complement(text: Wording, i: int) -> Complement | None:
    """Return the verb that follows word i, as "to do", "doing" or "to doing"."""
    has_to = text.words[i + 1 : i + 2] == ["to"]
    verb = i + 1 + has_to
    is_gerund = verb < len(text) and text.words[verb].endswith("ing")
    return Complement(verb, is_gerund) if is_gerund or (has_to and verb < len(text)) else None


class Passive(NamedTuple):
    """A passive with an agent, whose verb is active in the other text."""

    subject: int
    verb: int
    by: int
    agent: int
    keeps_roles: bool  # whether the agent is the other text's subject


def find_passive(own: Wording, other: Wording) -> Passive | None:
    """Return the passive of a text, if the other text has its verb and both parties in the active."""
    for by in range(3, len(own) - 1):
        verb = by - 1
        if not own.has(by, flag.AGENT) or own.is_kept(by) or not own.is_kept(verb):
            continue
        if not any(own.has(i, flag.PASSIVE) for i in (verb - 1, verb - 2)):
            continue
        subject = _party(own, range(verb - 1, -1, -1))
        agent = _party(own, range(by + 1, len(own)))
        there = own.tokens[verb].partner
        if (
            subject is None
            or agent is None
            or is_passive(Stretch.between(other, there - 1, there + 1))
        ):
            continue
        leads = own.tokens[agent].partner < there
        if leads != (own.tokens[subject].partner < there):
            return Passive(subject, verb, by, agent, keeps_roles=leads)
    return None


def _party(text: Wording, positions: range) -> int | None:
    """Return the first noun or pronoun among some positions, if the other text has it too."""
    found = next((i for i in positions if text.is_content(i) or text.has(i, flag.PRONOUN)), None)
    return found if found is not None and text.is_kept(found) else None
