"""The rules that hold a pair under 4.0, whatever the head and the judge say.

Each takes the `Differences` of two texts, and yields the words that change a fact. A new rule is a
function here, and a line in `RULES`.

A negation or an opposite surely changes a fact when it is all that differs. In a sentence that was
reworded it may not: "benign" is "not cancerous". So `changed_facts` calls such findings doubtful,
and the judge, if there is one, decides on them.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import chain
from typing import NamedTuple

from rapidfuzz.distance import OSA

from .. import words as flag
from ..conflicts.kinds import KINDS, UNIT, WEAK
from ..relations import CLOSE, are_interchangeable
from .bounds import find_bound
from .differences import Differences, Stretch
from .grammar import complement, find_passive, tenses
from .harmless import is_slip
from .pauses import asks_by_tone
from .vocabulary import PAST
from .wording import Wording

_VALUE = flag.NUMBER | flag.TIME | flag.DATE
_LATIN = re.compile(r"[\x00-\u024f]+")
_OPEN_CALL = re.compile(r"\w[(\[][^()\[\]]*$")
_CLOSE_FORMS = 0.5  # the least cosine of two forms of one word
_LONGEST_CALL = 200  # characters


class Finding(NamedTuple):
    kind: str
    text: Wording
    position: int
    is_doubtful: bool = False  # even if it is all that differs


Findings = Iterator[Finding]


def _marked_facts(differences: Differences) -> Findings:
    """Those that `conflicts` has marked: values, units, codes, negations, opposites and roles."""
    for own, other in differences.both_ways():
        for i, token in enumerate(own.tokens):
            is_excused = i in own.idle or (i in own.shared and not own.is_kept(i))
            if token.conflict == UNIT and min(i, token.partner) > 0 and own.tokens[i - 1].conflict:
                # "35 days" is read as five weeks, but against "53 days" only its number differs.
                is_excused = own.text.as_typed(i) == other.text.as_typed(token.partner)
            if token.conflict and not is_excused:
                yield Finding(KINDS[token.conflict], own, i)


def _replaced(
    kind: str, differences: Differences, groups_of: Callable[[Wording], Mapping[str, int]]
) -> Findings:
    """The words of a closed class that stand in the place of one with another meaning."""
    for own, other in differences.sites_both_ways():
        if len(own.telling) > 1 or len(other.telling) > 1:
            continue
        groups = groups_of(own.text)
        mine, theirs = (
            {i: groups[s.text.words[i]] for i in s.positions if s.text.words[i] in groups}
            for s in (own, other)
        )
        if theirs and set(mine.values()).isdisjoint(theirs.values()):
            yield from (Finding(kind, own.text, i) for i in mine if not own.text.is_kept(i))


def _question_words(differences: Differences) -> Findings:
    """Another question: "When did it end?" and "How did it end?". "The dog which" asks none."""
    for finding in _replaced("question", differences, lambda text: text.lists.question_words):
        text, i = finding.text, finding.position
        if (
            text.words[i] not in text.lists.fillers
            or text.pauses_before(i)
            or "?" in text.text.text
        ):
            yield finding


def _colours(differences: Differences) -> Findings:
    return _replaced("colour", differences, lambda text: text.lists.colours)


def _distinct_terms(differences: Differences) -> Findings:
    """Two terms that the judge would take for one, since they are used alike: "void", "voidable"."""
    for own, other in differences.both_ways():
        mine, theirs = ({(term.field, term.sense) for term, _ in t.terms} for t in (own, other))
        replaced = {field for field, _ in theirs - mine}
        for term, positions in own.terms:
            if term.field in replaced and (term.field, term.sense) not in theirs:
                yield from (Finding("term", own, i) for i in positions if i not in own.shared)


def _complements(differences: Differences) -> Findings:
    """A verb whose sense depends on the form of the next: "stopped to smoke", "stopped smoking"."""
    for own, other in differences.both_ways():
        for i in own.shared:
            if own.words[i] not in own.lists.two_way_verbs:
                continue
            mine, theirs = complement(own, i), complement(other, own.tokens[i].partner)
            if not (mine and theirs and own.tokens[mine.verb].partner == theirs.verb):
                continue
            if mine.is_gerund != theirs.is_gerund:
                yield Finding("tense", own, mine.verb)


def _cases(differences: Differences) -> Findings:
    """Two nouns that keep their places and exchange their cases: "der Hund", "den Hund"."""
    if not differences.left.lists.has_cases or len(differences.sites) != 2:
        return
    (a, b), (c, d) = differences.sites
    are_exchanged = a.words == d.words and b.words == c.words  # "der" and "den"
    if all(_is_declined(*site, are_exchanged) for site in differences.sites_both_ways()):
        yield from (Finding("role", s.text, i) for s in (a, b, c, d) for i in s.positions)


def _is_declined(own: Stretch, other: Stretch, by_article: bool) -> bool:
    """Whether a site has only other forms of the words that face it."""
    text = own.text
    return len(own.positions) == len(other.positions) and all(
        by_article if text.has(i, flag.DETERMINER) else _is_form(text, other.text, i)
        for i in own.positions
    )


def _quantifiers(differences: Differences) -> Findings:
    """Another quantifier, as "usually" for "always", or an "almost" that only one text has."""
    yield from _replaced("quantifier", differences, lambda text: text.lists.quantifiers)
    for own, other in differences.sites_both_ways():
        following = own.text.words[own.after : own.after + 1]
        has_article = len(own.positions) == 1 and not (own.telling or other.positions)
        if has_article and own.text.lists.denying_quantifiers.intersection(following):
            yield from (Finding("quantifier", s.text, s.after) for s in (own, other))
        if len(own.telling) == 1 and not other.telling:
            text, (i,) = own.text, own.telling
            if text.words[i] in text.lists.limiters and not text.is_kept(i):
                yield Finding("quantifier", text, i)


def _degrees(differences: Differences) -> Findings:
    """One adjective in two degrees: "fast" and "faster", "as big as" and "bigger than"."""
    for own, other in differences.sites_both_ways():
        text, there = own.text, other.text
        if len(own.content) != 1 or len(other.content) != 1:
            continue
        (i,), (j,) = own.content, other.content
        # "Bigger" doubles a letter of "big", and "earlier" changes one of "early".
        is_form = len(there.words[j]) > 2 and text.words[i].startswith(there.words[j][:-1])
        are_adjectives = text.is_adjective(i) and there.is_adjective(j)
        if is_form and are_adjectives and text.is_graded(i) and not there.is_graded(j):
            yield from (Finding("quantifier", s.text, k) for s in (own, other) for k in s.telling)


def _bounds(differences: Differences) -> Findings:
    """One number with another bound, or with one in only one text: "up to 25" and "25"."""
    for own, other in differences.both_ways():
        for i in (i for i in own.shared if own.has(i, flag.NUMBER)):
            mine, theirs = find_bound(own, i), find_bound(other, own.tokens[i].partner)
            if mine and not (theirs and mine.agrees_with(theirs)):
                yield from (Finding("operator", own, k) for k in mine.positions)


def _added_modals(differences: Differences) -> Findings:
    """A modal in a statement that the other text makes without one: "you must pay" and "you pay"."""
    for own, other in differences.sites_both_ways():
        text = own.text
        if (
            any(map(other.text.is_auxiliary, other.positions))
            or other.text.changed
            or text.negations
        ):
            continue
        for i in filter(text.changed.__contains__, own.telling):
            is_future = text.entries.senses[text.tokens[i].word] == flag.FUTURE
            if text.has(i, flag.MODAL) and not is_future and "?" not in text.text.text:
                yield Finding("modal", text, i)


def _waived_duties(differences: Differences) -> Findings:
    """Two modals of duty that part when they are negated: "must not" and "need not"."""
    for own, other in differences.both_ways():
        for i, token in enumerate(own.tokens):
            if token.classes & flag.MODAL and own.is_kept(i) and i not in own.shared:
                modals = (own, i), (other, token.partner)
                are_negated = all(
                    t.has(k - 1, flag.NEGATION) or t.has(k + 1, flag.NEGATION) for t, k in modals
                )
                mine, theirs = (t.words[k] in t.lists.waivable_duties for t, k in modals)
                if are_negated and mine != theirs:
                    yield Finding("modal", own, i)


def _conditions(differences: Differences) -> Findings:
    """A condition or an exception with nothing in its place."""
    for own, other in differences.sites_both_ways():
        text = own.text
        if not other.telling and own.content and other.text.content.isdisjoint(other.text.changed):
            opening = [i for i in own.positions if text.words[i] in text.lists.conditions]
            is_new = len(opening) > 0 and any(i in text.changed for i in own.content)
            yield from (Finding("condition", text, i) for i in opening if is_new)


def _list_items(differences: Differences) -> Findings:
    """An item of a list that only one text has, which the judge overlooks in a long sentence."""
    for own, other in differences.sites_both_ways():
        text = own.text
        if other.telling or text.changed.isdisjoint(own.telling):
            continue
        near = range(own.before, own.after + 1)
        joints = list(filter(text.is_coordinator, near))
        items = [i for i in own.telling if i not in joints and not text.is_auxiliary(i)]
        is_item = any(i in own.positions for i in joints) or (
            bool(joints) and "," in text.text.before(own.positions[0])
        )
        if is_item and any(i in text.changed and not text.has(i, flag.PRONOUN) for i in items):
            yield from (Finding("addition", text, i) for i in own.telling)


def _prepositions(differences: Differences) -> Findings:
    """Another preposition before one value: "rose by 5%" and "rose to 5%"."""
    for finding in _replaced(
        "preposition", differences, lambda text: text.lists.value_prepositions
    ):
        if finding.text.has(finding.position + 1, _VALUE):
            yield finding


def _are_alike(own: Wording, other: Wording, i: int, j: int) -> bool:
    batch, x, y = own.text.batch, own.tokens[i].word, other.tokens[j].word
    return own.is_kept(i) or are_interchangeable(batch.words, batch.relations, x, y)


def _tenses(differences: Differences) -> Findings:
    """One verb in two tenses: "has been paid" and "will be paid"."""
    for own, other in differences.sites_both_ways():
        text, lists = own.text, own.text.lists
        if not (_is_of_one_verb(own, other) and _is_of_one_verb(other, own)):
            continue
        if lists.past_endings or not own.content:
            mine, theirs = tenses(own), tenses(other)
            differ = bool(mine and theirs and mine.isdisjoint(theirs))
            # "It won't start" and "How long will it take?" are about the present.
            is_timeless = "?" in text.text.text or text.negations > 0
            differ &= not (is_timeless and PAST not in mine | theirs)
        else:  # without a list of endings, any other form of a verb may be another tense
            differ = any(s.text.is_verb(i, share=0.5) for s in (own, other) for i in s.content)
        if differ:
            yield from (Finding("tense", text, i) for i in own.positions)


def _is_of_one_verb(own: Stretch, other: Stretch) -> bool:
    """Whether a site has only auxiliaries, and forms of the words that face it."""
    text = own.text
    return all(
        text.is_auxiliary(i)
        or text.words[i] in text.lists.tense_markers
        or (_is_form(text, other.text, i) and other.spans(text.tokens[i].partner))
        for i in own.positions
    )


def _is_form(text: Wording, other: Wording, i: int) -> bool:
    """Whether word i may be a form of its link. The table takes "lives" for a form of "life" only."""
    token = text.tokens[i]
    is_close = token.cosine >= _CLOSE_FORMS and text.words[i][:3] == other.words[token.partner][:3]
    return text.is_kept(i) or is_close


def _questions(differences: Differences) -> Findings:
    """A statement, and the question that its auxiliary makes by coming first."""
    for own, other in differences.both_ways():
        changed = [(text, i) for text in (own, other) for i in text.changed]
        if "?" in other.text.text or not all(text.is_auxiliary(i) for text, i in changed):
            continue
        for i in range(len(own) - 1):
            j = own.tokens[i + 1].partner
            if not own.is_auxiliary(i) or not own.is_kept(i + 1) or own.has(i + 1, flag.NEGATION):
                continue
            is_fronted = not (j > 0 and other.is_auxiliary(j - 1))
            opens = own.pauses_before(i) and other.pauses_before(j)
            is_moved = own.tokens[i].partner > j or not own.is_kept(i)
            has_subject = own.has(i + 1, flag.DETERMINER | flag.PRONOUN)
            asks = "?" in own.text.text or own.is_kept(i) or has_subject
            if is_fronted and is_moved and opens and asks:
                yield Finding("question", own, i)


def _question_marks(differences: Differences) -> Findings:
    """A statement, and the question that only its mark makes of it: "¿El pedido ha llegado?"."""
    for own, other in differences.both_ways():
        if asks_by_tone(own.lists, own.words, own.text.text, other.text.text):
            yield Finding("question", own, len(own) - 1)


def _names(differences: Differences) -> Findings:
    """A name in the place of another, one that is spelt almost alike, or a longer one."""
    for text, there in differences.both_ways():
        for i, token in enumerate(text.tokens):
            j = token.partner
            if j < 0 or i in text.shared or i in text.idle or text.words[i] == there.words[j]:
                continue
            is_form = text.is_kept(i) and not (text.is_misspelt(i) or there.is_misspelt(j))
            if not is_form and is_slip(text, there, i, j) and text.is_name(i) and there.is_name(j):
                yield Finding("name", text, i)
    for own, other in differences.sites_both_ways():
        text, there = own.text, other.text
        if len(own.telling) != 1 or text.is_kept(i := own.telling[0]) or not text.is_name(i):
            continue
        if not other.positions:
            if i - 1 == own.before >= 0 and not text.pauses_before(i) and text.is_name(i - 1):
                yield Finding("name", text, i)
        elif len(other.telling) == 1 and there.is_name(j := other.telling[0]):
            is_close = text.tokens[i].partner == j and text.tokens[i].cosine >= CLOSE
            looks_alike = OSA.distance(text.words[i], there.words[j]) <= 2
            if (looks_alike or not is_close) and not _are_alike(text, there, i, j):
                yield Finding("name", text, i)


def _roles(differences: Differences) -> Findings:
    """A passive with the parties left in their places: "A bought B" and "A was bought by B"."""
    for own, other in differences.both_ways():
        passive = find_passive(own, other)
        if passive and not passive.keeps_roles:
            yield Finding("role", own, passive.by)
            for i in (passive.subject, passive.agent):
                yield Finding("role", own, i)
                yield Finding("role", other, own.tokens[i].partner)


def _exchanges(differences: Differences) -> Findings:
    """Two phrases that have changed places around something other than "and" or its like."""
    for region in differences.regions:
        if any(stretch.text.changed.intersection(stretch.telling) for stretch in region):
            continue
        for stretch in region:
            text = stretch.text
            runs = stretch.runs([i for i in stretch.telling if text.tokens[i].partner >= 0])
            if len(runs) != 3 or any(text.has(run[0], flag.PREPOSITION) for run in runs[::2]):
                continue
            first, middle, last = (text.tokens[run[0]].partner for run in runs)
            is_listed = "," in text.text.before(runs[1][0]) or any(
                text.has(i, flag.SYMMETRIC) for i in stretch.positions
            )
            if first > middle > last and not is_listed:
                yield from (Finding("role", text, i, is_doubtful=True) for i in runs[0] + runs[2])


def _arguments(differences: Differences) -> Findings:
    """The arguments of a call in another order: copy(a, b) and copy(b, a)."""
    for text, _, _, positions in chain.from_iterable(differences.regions):
        characters = text.text.text
        for i in filter(text.is_kept, positions) if "(" in characters or "[" in characters else ():
            start = text.text.places[i].start
            if _OPEN_CALL.search(characters, max(0, start - _LONGEST_CALL), start):
                yield Finding("code", text, i)


def _pauses(differences: Differences) -> Findings:
    """Punctuation that cuts a negation off from what it would deny: "No, refunds are allowed"."""
    for own, other in differences.both_ways():
        for i in own.shared:
            if not own.has(i, flag.NEGATION) or i + 1 not in own.shared:
                continue
            j = own.tokens[i].partner
            is_cut_off = own.tokens[i + 1].partner == j + 1 and other.pauses_before(j + 1)
            if is_cut_off and not own.pauses_before(i + 1):
                yield Finding("negation", own, i)


def _unknown_words(differences: Differences) -> Findings:
    """A difference that the model cannot read: another script or language, or a made-up word."""
    for own, _ in differences.both_ways():
        for i in own.unshared:
            if _is_unreadable(own, i):
                yield Finding("unknown", own, i)
    for site, _ in differences.sites_both_ways():
        text = site.text
        unknown = [i for i in site.telling if text.is_unknown(i) and not text.is_kept(i)]
        yield from (Finding("unknown", text, i) for i in unknown)


def _is_unreadable(text: Wording, i: int) -> bool:
    # An English table has entries for some Chinese characters, and no sense of what they mean.
    is_stray = text.lists.is_latin and text.words[i].isalpha() and not text.has(i, flag.UNIT)
    is_other_script = (is_stray or text.is_unknown(i)) and not _LATIN.fullmatch(text.words[i])
    return is_other_script or text.is_foreign or text.is_in_foreign_phrase(i)


RULES = (
    _marked_facts,
    _question_words,
    _questions,
    _question_marks,
    _quantifiers,
    _degrees,
    _bounds,
    _added_modals,
    _waived_duties,
    _colours,
    _distinct_terms,
    _conditions,
    _list_items,
    _prepositions,
    _tenses,
    _complements,
    _names,
    _roles,
    _cases,
    _arguments,
    _exchanges,
    _pauses,
    _unknown_words,
)


class Facts(NamedTuple):
    sure: list[Finding]
    doubtful: list[Finding]


def changed_facts(differences: Differences) -> Facts:
    """Apply the rules. A word is listed once, with the first kind that a rule gives it."""
    # Texts in two languages share no wording, and their word lists do not compare.
    rules = RULES if differences.left.lang == differences.right.lang else (_marked_facts,)
    found: dict[tuple[int, int], Finding] = {}
    for rule in rules:
        for finding in rule(differences):
            place = finding.text.side, finding.position
            if place not in found or found[place].kind in WEAK:
                found[place] = finding
    facts = Facts([], [])
    is_plain = bool(found) and _is_all_that_differs(differences, found.keys())
    for place in sorted(found):
        is_sure = _is_sure(found[place], differences, is_plain)
        (facts.sure if is_sure else facts.doubtful).append(found[place])
    return facts


def _is_all_that_differs(differences: Differences, found: Collection[tuple[int, int]]) -> bool:
    """Whether two texts differ only in the words found, those in their places, and auxiliaries."""
    excused = set(found)
    for own, other in differences.sites_both_ways():
        if len(own.telling) == len(other.telling) == 1 and (own.text.side, own.telling[0]) in found:
            excused.add((other.text.side, other.telling[0]))
    return all(
        (text.side, i) in excused
        or text.is_auxiliary(i)
        or text.words[i] in text.lists.fillers
        or text.words[i] in text.lists.tense_markers
        for text, _ in differences.both_ways()
        for i in text.changed
    )


def _is_sure(finding: Finding, differences: Differences, is_plain: bool) -> bool:
    """is_plain: whether the findings are all that differs."""
    kind, text, i, is_doubtful = finding
    other = differences.other_than(text)
    partner = text.tokens[i].partner
    is_lookalike = is_plain and partner >= 0 and is_slip(text, other, i, partner)
    match kind:
        case "number" | "date" | "operator" | "condition" | "colour" | "term":
            return True
        case "unit":
            return is_plain or text.has(i - 1, flag.NUMBER)
        case "code":
            return is_plain or not text.has(i, flag.LETTER)
        case "name":
            return (
                is_lookalike or text.is_name(i) or (text.is_unknown(i) and other.has_unknown_change)
            )
        case "unknown":
            faces_no_word = other.has_unknown_change or not other.changed
            return _is_unreadable(text, i) or is_lookalike or (is_plain and faces_no_word)
        case "negation":
            return is_plain and (text.negations != other.negations or not differences.regions)
        case "antonym":
            return (
                is_plain
                and text.negations == other.negations
                and len(differences.regions) == len(differences.sites)
            )
        case "modal":
            return is_plain and (text.is_kept(i) or not text.negations)
    return is_plain and not is_doubtful
