"""What the policy asks about the single words of an aligned text."""

import re
from functools import cached_property

from .. import words as flag
from ..alignment.pair import AlignedText
from ..alignment.tokens import KEPT
from ..text.accents import count_accents
from .vocabulary import ListedTerm, bare, count_foreign, language_of, policy_words

_NAME_SHARE = 0.75  # of its uses are capitalised
_CLASS_SHARE = 0.3  # of its uses are as a verb, or as an adjective
_LEAST_FOREIGN = 2  # function words of another language, in a phrase with none of its own
_PHRASE = 4  # words
_UNREADABLE_SHARE, _LEAST_UNREADABLE = 0.4, 3
_VERB, _ADJECTIVE = 1, 2  # their columns in `Words.parts`
_PAUSE = re.compile(r"[,.;!?\n]|\s[-–—]")
_SENTENCE_START = re.compile(r"[.!?:\n\"“]")


class Wording:
    """One text of a pair, with its language's word lists.

    idle: the words that make no difference, such as a greeting that the other text lacks.
    shared: those that the other text has too, and not by chance. `differences` finds both.
    """

    def __init__(self, text: AlignedText, side: int) -> None:
        self.text, self.side, self.tokens = text, side, text.tokens
        self.table, self.entries = text.batch.table, text.batch.words
        self.lang = language_of(self.table, text.text)
        self.lists = policy_words(self.lang)
        self.words = list(map(bare, text.words))
        fillers, auxiliaries = self.lists.fillers, self.lists.auxiliaries
        self.content = {
            i
            for i, (word, token) in enumerate(zip(self.words, self.tokens))
            if not (token.classes & flag.FUNCTION or word in fillers or word in auxiliaries)
        }
        self.idle: set[int] = set()
        self.shared: set[int] = set()

    def __len__(self) -> int:
        return len(self.words)

    def has(self, i: int, classes: int) -> bool:
        """Whether there is a word i, and it is of one of these classes."""
        return 0 <= i < len(self.tokens) and self.tokens[i].classes & classes > 0

    def is_kept(self, i: int) -> bool:
        return self.tokens[i].state == KEPT

    @cached_property
    def unshared(self) -> list[int]:
        return [i for i in range(len(self)) if i not in self.shared and i not in self.idle]

    @cached_property
    def changed(self) -> set[int]:
        """The words of which the other text has no form."""
        return {i for i in self.unshared if not self.is_kept(i)}

    @cached_property
    def negations(self) -> int:
        return sum(self.has(i, flag.NEGATION) for i in range(len(self)) if i not in self.idle)

    @cached_property
    def has_unknown_change(self) -> bool:
        return any(map(self.is_unknown, self.changed))

    @cached_property
    def is_foreign(self) -> bool:
        """Whether so many of its words are unknown that it must be in another language."""
        plain = [i for i in self.content if not self.has(i, flag.CODE)]
        if not any(map(self.is_unknown, plain)):
            return False
        unread = sum(self.is_unknown(i) or self.is_misspelt(i) for i in plain)
        return unread >= max(_LEAST_UNREADABLE, _UNREADABLE_SHARE * len(self))

    @cached_property
    def without_courtesies(self) -> str:
        """The text without the idle courtesies at its start and its end."""
        courteous = {i for i in self.idle if self.words[i] in self.lists.courtesy_words}
        said = [i for i in range(len(self)) if i not in courteous]
        if not courteous or not said:
            return self.text.text
        places, after = self.text.places, said[-1] + 1
        start = places[said[0]].start if said[0] else 0
        end = places[after].start if after < len(self) else None
        return self.text.text[start:end].rstrip(", \n")

    @cached_property
    def terms(self) -> list[tuple[ListedTerm, range]]:
        """The listed terms that it has, each with its positions."""
        return [
            (term, range(i, i + len(term.words)))
            for i, word in enumerate(self.words)
            for term in self.lists.terms.get(word, ())
            if self.words[i : i + len(term.words)] == term.words
        ]

    def is_content(self, i: int) -> bool:
        return i in self.content

    def is_auxiliary(self, i: int) -> bool:
        return self.words[i] in self.lists.auxiliaries or self.has(i, flag.PASSIVE | flag.MODAL)

    def is_coordinator(self, i: int) -> bool:
        joins = self.has(i, flag.CONJUNCTION) and self.has(i, flag.SYMMETRIC)
        return joins and not self.has(i, flag.PREPOSITION)

    def is_verb(self, i: int, share: float = _CLASS_SHARE) -> bool:
        return self.entries.parts[self.tokens[i].word, _VERB] > share

    def is_adjective(self, i: int) -> bool:
        return self.entries.parts[self.tokens[i].word, _ADJECTIVE] > _CLASS_SHARE

    def is_graded(self, i: int) -> bool:
        """Whether adjective i is a comparative or a superlative: "saltier", "more salty"."""
        has_quantifier = i > 0 and self.words[i - 1] in self.lists.quantifiers
        return has_quantifier or self.words[i].endswith(self.lists.degree_endings)

    def is_adverb(self, i: int) -> bool:
        """Whether word i is known, and seldom a noun, a verb, an adjective or a name."""
        word = self.tokens[i].word
        is_other = self.has(
            i, flag.UNKNOWN | flag.PRONOUN | flag.NEGATION | flag.NUMBER | flag.CODE
        )
        is_other |= (
            self.words[i] in self.lists.limiters or self.words[i] in self.lists.question_words
        )
        return not is_other and self.entries.parts[word].sum() + self.entries.names[word] < 0.5

    def is_misspelt(self, i: int) -> bool:
        return self.table.is_misspelling(self.text.words[i])

    def is_in_foreign_phrase(self, i: int) -> bool:
        """Whether word i stands among the small words of another language, as "war" may."""
        for start in range(max(0, i - _PHRASE + 1), i + 1):
            phrase = range(start, min(start + _PHRASE, len(self)))
            if len(phrase) >= min(_PHRASE, len(self)) > 2 and self.content.issuperset(phrase):
                words = [self.words[k] for k in phrase if len(self.words[k]) > 1]
                if count_foreign(words, self.lang) >= _LEAST_FOREIGN:
                    return True
        return False

    def is_in_no_dictionary(self, i: int) -> bool:
        """Whether word i is of no word class, though the table may have it as a frequent slip."""
        word, entries = self.tokens[i].word, self.entries
        is_listed = self.tokens[i].classes & ~flag.UNKNOWN or entries.parts[word].any()
        return not is_listed and entries.names[word] < _NAME_SHARE

    def is_unknown(self, i: int) -> bool:
        return self.has(i, flag.UNKNOWN) and not self.has(
            i, flag.NUMBER | flag.UNIT | flag.OPERATOR
        )

    @cached_property
    def accents(self) -> int:
        """How many accents it was typed with."""
        return count_accents(self.text.text)

    def frequency(self, i: int) -> float:
        return self.entries.frequencies[self.tokens[i].word]

    def is_name(self, i: int) -> bool:
        """Whether word i is a name, by the table or by a capital in the middle of a sentence."""
        if self.has(i, flag.FUNCTION | flag.DATE | flag.UNIT | flag.NUMBER):
            return False
        return self.entries.names[self.tokens[i].word] > _NAME_SHARE or self._is_capitalised(i)

    def _is_capitalised(self, i: int) -> bool:
        if i == 0 or not self._has_telling_capitals:
            return False
        is_capital = self.text.text[self.text.places[i].start].isupper()
        return is_capital and not _SENTENCE_START.search(self.text.before(i))

    @cached_property
    def _has_telling_capitals(self) -> bool:
        """Whether it has capitals past the first, and is no heading that is full of them."""
        rest = self.text.text.lstrip()[1:]
        if self.lists.capitalises_nouns or rest.islower():
            return False
        return any(word.islower() for word in rest.split()[1:] if len(word) > 1)

    def pauses_before(self, i: int) -> bool:
        """Whether punctuation, or an end of the text, parts word i from the one before."""
        return not 0 < i < len(self) or bool(_PAUSE.search(self.text.before(i)))
