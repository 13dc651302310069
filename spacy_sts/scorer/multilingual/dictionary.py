"""How one language's words lead to the rows of a multilingual table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache

from ..classes import WordClasses
from ..languages import rules_for
from ..languages.notation import notation_of
from ..table import REMEMBERED_WORDS, Found, WordTable, summed, without_entry, word_pieces
from ..text.accents import Accents
from ..text.lexicon import Lexicon
from ..words import CODE, UNIT
from .forms import Forms

_LONGEST_WORD = 50


class Dictionary:
    """english: the table's English part, which has the names, the loanwords and the word pieces.

    stored_classes: as a table's `lexicon`.
    """

    def __init__(
        self,
        lang: str,
        forms: Forms,
        stored_classes: Mapping[str, Sequence[str]],
        english: WordTable,
    ) -> None:
        self._forms, self._english, self._rules = forms, english, rules_for(lang)
        self._latin = str.maketrans(dict(self._rules.latin))
        accents = Accents(self._rules, lambda: forms.accented, forms.frequency)
        self.lexicon = Lexicon(self._rules, accents=None if self._rules.latin else accents)
        self.classes = WordClasses(self._rules, stored_classes)
        self.find = lru_cache(REMEMBERED_WORDS)(self._find_anew)

    def is_misspelling(self, word: str) -> bool:
        """Whether a word is taken for a slip, and looked up as another."""
        return self._meant(word) is not None

    def _is_plain(self, word: str) -> bool:
        return word.isalpha() and len(word) <= _LONGEST_WORD and not self.classes.of(word).flags

    def _meant(self, word: str) -> str | None:
        """Return the form that a misspelling stands for, or None for any other word."""
        if word in self._forms.rows or not self._is_plain(word):
            return None
        if accented := self._forms.with_other_accents(word):
            return accented
        is_english = word.translate(self._latin) in self._english.rows
        if is_english or len(self._compound_parts(word)) == 2:
            return None
        # A word that differs only in its last letter is more likely inflected than misspelt.
        meant = self._forms.corrected(word)
        return meant if meant and meant[:-1] != word[:-1] else None

    def _find_anew(self, word: str) -> Found:
        if meant := self._meant(word):
            return self._find_anew(meant)
        flags, sense, listing, value = self.classes.of(word)
        latin = word.translate(self._latin) or word
        row = self._forms.rows.get(word, self._english.rows.get(latin))
        if row is not None:
            # Two units with one stem would pass for forms of one word: "libbre" and "sterline".
            is_confusable = flags & UNIT and self._english.arrays["stems"][row] in self._unit_stems
            return -1 if is_confusable else row, (row,), flags, sense, listing, value
        if stand_ins := self.classes.stand_ins(word):
            return *summed(map(self._find_anew, stand_ins)), flags, sense, listing, value

        is_plain = self._is_plain(word)
        known = self._compound_parts(word) if is_plain else []
        if is_plain and not known:
            known = list(filter(None, [self._forms.with_other_ending(word)]))
        rows = [row for form in known for row in self._find_anew(form)[1]]
        rows = rows or word_pieces(latin, self._english.rows, bool(flags & CODE))
        return -1, rows, without_entry(word, flags), sense, listing, value

    @cached_property
    def _unit_stems(self) -> set[int]:
        """The stems that the table gives to more than one unit, for having one translation."""
        units = notation_of(self._rules).units.by_key.values()
        rows = [self._forms.rows[unit.word] for unit in units if unit.word in self._forms.rows]
        counts = Counter(self._english.arrays["stems"][rows].tolist())
        return {stem for stem, count in counts.items() if count > 1}

    def _compound_parts(self, word: str) -> list[str]:
        return self._forms.compound_parts(word, self._rules.joints) if self._rules.joints else []
