"""Differences that change nothing: courtesies, typos, and other spellings of one value."""

from collections import defaultdict

from rapidfuzz.distance import OSA

from .. import words as flag
from ..alignment.tokens import JOINED
from ..conflicts.kinds import ANTONYM
from ..languages import rules_for
from ..text.accents import typings, unaccented
from .wording import Wording

_COMMON = 0.1  # the frequency of a word that is used once in three million
_FAR_RARER = 0.3  # the difference in frequency of a word that is used a twentieth as often
_SHORTEST_TYPO = 5  # a shorter word is often one letter from another by chance
_ACCENT_REACH = 8  # words that a greeting may shift one text by
_VALUE = flag.NUMBER | flag.QUANTITY | flag.TIME | flag.DATE | flag.UNIT | flag.CODE | flag.LETTER


def idle_words(own: Wording, other: Wording) -> set[int]:
    """Return the words that the other text spells otherwise, and the courtesies that it lacks."""
    idle = {i for i, token in enumerate(own.tokens) if token.state == JOINED}
    idle |= _differing_in_accents(own, other)
    words, lists, end = own.words, own.lists, 0
    for start in [i for i, word in enumerate(words) if word in lists.courtesy_words]:
        if start < end or (own.is_kept(start) and words[start] in lists.inner_courtesies):
            continue
        end = lists.courtesy_end(words, start)
        run = range(start, end)
        if any(not own.is_kept(i) for i in run) and _stands_apart(own, other, start, end):
            # In "Hi, all is well" the last word belongs to the sentence.
            while words[end - 1] in lists.addressees and _begins_sentence(own, other, end - 1):
                end -= 1
            idle.update(range(start, end))
    return idle


def _begins_sentence(own: Wording, other: Wording, i: int) -> bool:
    return not own.pauses_before(i + 1) and (own.is_kept(i) or own.pauses_before(i))


def _stands_apart(own: Wording, other: Wording, start: int, end: int) -> bool:
    """Whether a courtesy is used as one, unlike those of "say hello" and "a good morning"."""
    if own.pauses_before(start) or all(
        w in own.lists.inner_courtesies for w in own.words[start:end]
    ):
        return not own.text.before(start).endswith(('"', "“", "'"))
    rest = own.tokens[start - 1].partner + 1
    other_ends = other.pauses_before(rest) and other.lists.courtesy_end(other.words, rest) == len(
        other
    )
    return end == len(own) and other_ends and not own.is_auxiliary(start - 1)


def is_same_word(own: Wording, other: Wording, i: int) -> bool:
    """Whether word i and its link are one word, but for a typo or the spelling of a value."""
    token = own.tokens[i]
    j = token.partner
    if j < 0:
        return False
    if token.word == other.tokens[j].word:
        return True
    if own.is_kept(i) and own.has(i, _VALUE | flag.PRONOUN) and other.has(j, _VALUE | flag.PRONOUN):
        return True
    if _is_contraction(own, other, i, j) or _is_contraction(other, own, j, i):
        return True
    return is_typo(own, other, i, j) or is_typo(other, own, j, i)


def _is_contraction(own: Wording, other: Wording, i: int, j: int) -> bool:
    """Whether word i is the end of the auxiliary j, as the "'s" of "it's" is."""
    word = own.words[i]
    return word[0] == "'" and other.is_auxiliary(j) and other.words[j].endswith(word[1:])


def _differing_in_accents(own: Wording, other: Wording) -> set[int]:
    """Return the words that the two texts share but for accents, if one was typed with none."""
    if bool(own.accents) == bool(other.accents):
        return set()
    typed, full = (other, own) if own.accents else (own, other)
    digraphs = rules_for(full.lang).digraphs
    meant: dict[str, list[int]] = defaultdict(list)
    for j in _not_matched(full, typed):
        for plain in typings(full.words[j], digraphs):
            meant[plain].append(j)
    links: dict[int, int] = {}
    for i in _not_matched(typed, full):
        near = (j for j in meant[unaccented(typed.words[i])] if abs(i - j) <= _ACCENT_REACH)
        twins = [j for j in near if full.words[j] != typed.words[i] and j not in links.values()]
        if twins and _lacks_accents(typed, full, i, twins[0]):
            links[i] = twins[0]
    return set(links.values() if own is full else links)


def _not_matched(own: Wording, other: Wording) -> list[int]:
    """Return the words that are not linked to the same word."""
    return [
        i
        for i, token in enumerate(own.tokens)
        if token.partner < 0 or other.words[token.partner] != own.words[i]
    ]


def _lacks_accents(typed: Wording, full: Wording, i: int, j: int) -> bool:
    """One accent on a content word may be all that is meant, as in "llego" and "llegó"."""
    is_no_word = typed.is_unknown(i) or typed.is_misspelt(i) or not typed.words[i].isascii()
    if is_no_word or full.accents > 1:
        return True
    # Where an accent has a digraph, people type that. So "schon" is not "schön".
    return not rules_for(full.lang).digraphs and not (typed.is_content(i) and full.is_content(j))


def is_slip(own: Wording, other: Wording, i: int, j: int) -> bool:
    """Whether two words differ by one letter, or by two neighbours that are swapped."""
    return OSA.distance(own.words[i], other.words[j], score_cutoff=1) == 1


def may_be_mistyped(own: Wording, other: Wording, i: int, j: int) -> bool:
    """Whether word i is a slip away from the other text's word j, if there is one, and is no value."""
    word = own.words[i]
    return (
        j >= 0 and word.isalpha() and len(word) >= _SHORTEST_TYPO - 1 and is_slip(own, other, i, j)
    )


def is_typo(own: Wording, other: Wording, i: int, j: int) -> bool:
    """Whether word i is a likely typo of the other text's word j, which is a common word."""
    if not is_slip(own, other, i, j) or other.is_unknown(j) or other.is_misspelt(j):
        return False
    if own.tokens[i].conflict == ANTONYM:  # "afebrile" and "febrile"
        return False
    is_swap = sorted(own.words[i]) == sorted(other.words[j])
    is_rarer = other.frequency(j) - own.frequency(i) >= _FAR_RARER
    is_no_word = own.is_in_no_dictionary(i) and (own.is_unknown(i) or is_rarer)
    is_likely = is_swap or len(other.words[j]) >= _SHORTEST_TYPO
    if not (own.is_misspelt(i) or (is_no_word and is_likely)):
        return False
    return other.frequency(j) >= _COMMON and not (own.is_name(i) or other.is_name(j))
