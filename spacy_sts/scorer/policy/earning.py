"""What two texts with no changed fact must still show, when there is no judge to read them.

Each region where they differ is harmless, or cannot be earned, or is put to the head by itself.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .. import words as flag
from ..relations import CLOSE
from ..text.accents import unaccented
from .differences import Differences, Place, Stretch
from .grammar import find_passive, is_passive, tenses
from .harmless import is_same_word
from .rules import Finding
from .screening import WEAKEST_LINK
from .wording import Wording

# The head has learned from sentences, and underrates bare words. So it sees a short difference
# after these words, which are the same for every pair and in most languages. That overrates it a
# little, so it must pass by a margin. Both were chosen on assets/everyday.
_FRAME = ("hotel", "taxi")
_LONGEST_FRAMED = 3
PASS_MARK = 4.15
_LONGEST_ITEM = 3  # words; longer items of a list are clauses, whose order may matter
_VALUE = flag.NUMBER | flag.DATE | flag.TIME


class Test(NamedTuple):
    """Words of the two texts, which must reach `PASS_MARK` against each other."""

    left: list[str]
    right: list[str]
    doubted: list[Finding]  # what is to blame if they do not


class Demands(NamedTuple):
    """With neither of these, every difference is harmless."""

    unearned: list[Finding]
    tests: list[Test]


def demands(differences: Differences) -> Demands:
    unearned, tests = [], []
    is_translation = differences.left.lang != differences.right.lang
    for region in differences.regions:
        if _is_harmless(region):
            continue
        if not is_translation:
            for own, other in (region, region[::-1]):
                unearned += [*_unmatched(own, other), *_misplaced(own)]
        tests.append(_test(region, is_translation))
    return Demands(unearned, tests)


def _is_harmless(region: Place) -> bool:
    left, right = region
    if not left.telling and not right.telling:
        # "Did it work?" and "It did work."
        asks_alike = ("?" in left.text.text.text) == ("?" in right.text.text.text)
        return asks_alike or not any(s.text.is_auxiliary(i) for s in region for i in s.positions)
    if all(
        is_same_word(own.text, other.text, i)
        for own, other in (region, region[::-1])
        for i in own.telling
    ):
        return (
            _is_reordered_list(left, right) or _is_fronted(left, right) or _is_fronted(right, left)
        )
    rules = _is_spelt_range, _is_plain_passive
    return any(rule(left, right) or rule(right, left) for rule in rules)


def _is_spelt_range(own: Stretch, other: Stretch) -> bool:
    """Whether a word stands for the other text's dash: "9 to 5" and "9-5"."""
    text, there = own.text, other.text
    if other.positions or len(own.positions) != 1 or not there.has(other.after, _VALUE):
        return False
    is_dash = there.text.before(other.after).strip() in ("-", "–", "—")
    return is_dash and text.words[own.positions[0]] in text.lists.range_words


def _is_reordered_list(left: Stretch, right: Stretch) -> bool:
    """Whether only the order of a list differs: "Tom, Ann and Jim" and "Jim, Tom and Ann"."""
    text, items = left.text, _items(left)
    partners = [[text.tokens[i].partner for i in item] for item in items]
    near = range(left.before + 1, left.after + _LONGEST_ITEM)
    is_list = len(items) > 1 and any(map(text.is_coordinator, near))
    return is_list and max(map(len, items)) <= _LONGEST_ITEM and sorted(partners) == _items(right)


def _items(stretch: Stretch) -> list[list[int]]:
    """Cut a stretch at its commas and its "and" or "or"."""
    text = stretch.text
    items: list[list[int]] = [[]]
    for i in stretch.positions:
        if text.is_coordinator(i) or "," in text.text.before(i):
            items.append([])
        if not text.is_coordinator(i) and text.words[i] not in text.lists.fillers:
            items[-1].append(i)
    return [item for item in items if item]


def _is_fronted(own: Stretch, other: Stretch) -> bool:
    """Whether only the place of a phrase differs: "In May, it closed" and "It closed in May"."""
    text, runs = own.text, own.runs(own.telling)
    is_whole = own.before < 0 and own.after == len(text)
    return is_whole and len(runs) == 2 and text.has(runs[0][0], flag.PREPOSITION)


def _is_plain_passive(own: Stretch, other: Stretch) -> bool:
    """Whether only the voice differs: "B was bought by A" and "A bought B"."""
    text, there = own.text, other.text
    passive = find_passive(text, there)
    if passive is None or not passive.keeps_roles or passive.by not in own.positions:
        return False
    verb = text.tokens[passive.verb].partner
    rests = (
        [
            i
            for i in own.telling
            if i not in (passive.verb, passive.by) and not text.is_auxiliary(i)
        ],
        [j for j in other.telling if j != verb and not there.is_auxiliary(j)],
    )
    if not all(s.text.is_kept(i) for s, rest in zip((own, other), rests) for i in rest):
        return False
    groups = _with_auxiliaries(own, passive.verb), _with_auxiliaries(other, verb)
    has_modal = any(
        s.text.has(i, flag.MODAL) and not s.text.is_kept(i) for s in groups for i in s.positions
    )
    in_one_tense = not tenses(groups[0]).isdisjoint(tenses(groups[1]))
    return in_one_tense and not has_modal and len(own.runs(rests[0])) == 2


def _with_auxiliaries(stretch: Stretch, verb: int) -> Stretch:
    start = verb
    while start > 0 and stretch.text.is_auxiliary(start - 1):
        start -= 1
    return Stretch.between(stretch.text, start - 1, verb + 1)


def _unmatched(own: Stretch, other: Stretch) -> Iterator[Finding]:
    """Yield the words that the head would overlook, since they weigh little or stand alone."""
    text, lists = own.text, own.text.lists
    is_site = not any(i in text.shared for i in own.positions)
    if is_site and _differ_in_grammar(own, other):
        yield from (Finding("word", text, i) for i in own.positions)
        return
    has_substitute = any(j not in other.text.shared for j in other.content)
    facing, is_replaced = {other.text.words[j] for j in other.positions}, bool(other.telling)
    have_content = own.content and other.content
    for i in own.telling:
        word, token = text.words[i], text.tokens[i]
        if text.is_kept(i) or i in text.shared or word in lists.auxiliaries:
            continue
        cosine = token.cosine if other.spans(token.partner) else 0
        is_closed = text.has(i, flag.PRONOUN | flag.DETERMINER | flag.MODAL | flag.NEGATION) or any(
            word in words for words in (lists.quantifiers, lists.question_words, lists.conditions)
        )
        if text.is_unknown(i):
            yield Finding("unknown" if has_substitute else "addition", text, i)
        elif is_closed:
            if not _is_like_any(text, i, facing):
                yield Finding("word" if is_replaced else "addition", text, i)
        elif text.is_content(i) and cosine < WEAKEST_LINK:
            yield Finding("word" if has_substitute else "addition", text, i)
        elif not text.is_content(i) and not have_content and cosine < CLOSE:
            yield Finding("word" if is_replaced else "addition", text, i)


def _misplaced(stretch: Stretch) -> Iterator[Finding]:
    """Yield the words that have changed places, unless a phrase took its role with it."""
    text = stretch.text
    kept = [i for i in stretch.telling if text.is_kept(i)]
    runs = stretch.runs(kept)
    is_movable = (
        text.has(run[0], flag.PREPOSITION | flag.DATE) or all(map(text.is_adverb, run))
        for run in runs
    )
    if len(runs) > 2 or (len(runs) == 2 and not any(is_movable)):
        yield from (Finding("word", text, i) for i in kept)


def _is_like_any(text: Wording, i: int, words: set[str]) -> bool:
    """Whether its language's lists give a small word the same meaning as one of some words."""
    return any(
        group == groups.get(text.words[i]) and word in words
        for groups in (text.lists.quantifiers, text.lists.question_words)
        for word, group in groups.items()
    )


def _differ_in_grammar(own: Stretch, other: Stretch) -> bool:
    """Whether a site may have another tense or voice, though no rule is sure of it."""
    if _is_other_form(own, other):
        return True
    if not any(
        s.text.is_auxiliary(i) or s.text.lists.is_past_form(s.text.words[i])
        for s in (own, other)
        for i in s.positions
    ):
        return False
    if is_passive(own) != is_passive(other):
        return True
    mine, theirs = tenses(own), tenses(other)
    return bool(mine and theirs and mine != theirs)


def _is_other_form(own: Stretch, other: Stretch) -> bool:
    """Whether an auxiliary faces one of another person or mood: "konnte" and "könnte"."""
    if own.text.lists.past_endings or not len(own.positions) == len(other.positions) == 1:
        return False
    (a,), (b,) = own.words, other.words
    differ_in_accent = a != b and unaccented(a) == unaccented(b)
    return differ_in_accent or {a, b} <= own.text.lists.auxiliaries.keys()


def _test(region: Place, is_translation: bool) -> Test:
    """Return the words in which a region differs. A translation is tested whole."""
    differing = [
        [i for i in s.positions if is_translation or i not in s.text.shared] for s in region
    ]
    doubted = [
        Finding("word", s.text, i)
        for s, positions in zip(region, differing)
        for i in positions
        if s.text.is_content(i) and not s.text.is_kept(i)
    ]
    frame = _FRAME if max(map(len, differing)) <= _LONGEST_FRAMED else ()
    left, right = ([*frame, *_words(s, found)] for s, found in zip(region, differing))
    return Test(left, right, doubted)


def _words(stretch: Stretch, positions: list[int]) -> list[str]:
    return [stretch.text.text.words[i] for i in positions]
