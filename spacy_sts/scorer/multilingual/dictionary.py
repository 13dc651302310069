"""How one language's words lead to the rows of a multilingual table."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from ..classes import WordClasses
from ..languages import rules_for
from ..table import REMEMBERED_WORDS, Found, WordTable, word_pieces
from ..text.lexicon import Lexicon
from ..words import CODE, UNKNOWN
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
        self.lexicon = Lexicon(self._rules)
        self.classes = WordClasses(self._rules, stored_classes)
        self.find = lru_cache(REMEMBERED_WORDS)(self._find_anew)

    def _find_anew(self, word: str) -> Found:
        flags, sense, listing, value = self.classes.of(word)
        row = self._forms.rows.get(word)
        is_plain = word.isalpha() and not flags and len(word) <= _LONGEST_WORD
        if row is None and is_plain and (meant := self._forms.with_other_accents(word)):
            return self._find_anew(meant)
        latin = word.translate(self._latin) or word
        if row is None:
            row = self._english.rows.get(latin)
        if row is not None:
            return row, (row,), flags, sense, listing, value

        known = self._compound_parts(word) if is_plain else []
        # A word that differs only in its last letter is more likely inflected than misspelt.
        meant = self._forms.corrected(word) if is_plain and len(known) != 2 else None
        if meant and meant[:-1] != word[:-1]:
            return self._find_anew(meant)
        if is_plain and not known:
            known = list(filter(None, [self._forms.with_other_ending(word)]))
        rows = [row for form in known for row in self._find_anew(form)[1]]
        rows = rows or word_pieces(latin, self._english.rows, bool(flags & CODE))
        is_value = word[-1].isdigit() and not flags & CODE
        return -1, rows, flags | (0 if is_value else UNKNOWN), sense, listing, value

    def _compound_parts(self, word: str) -> list[str]:
        return self._forms.compound_parts(word, self._rules.joints) if self._rules.joints else []
