"""The English table, with more rows and a list of word forms for each further language.

Its `lang` says how it reads. As `xx`, it tells each text's language from that text's words. A word
that English would read otherwise then carries its language after a space, as in "once es".
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache

import numpy as np
from scipy.linalg import block_diag

from ..classes import WordClasses
from ..languages.rules import Rules
from ..table import REMEMBERED_WORDS, Found, WordTable
from ..text.atoms import Atom
from ..text.lexicon import Lexicon
from ..words import Relations, Words
from .dictionary import Dictionary
from .forms import Forms

MIXED = "xx"  # spaCy's code for a pipeline of several languages
_RARE = 25  # on `Forms.zipf`. The lists go to different depths, so all rarer words count alike.


class MultilingualTable(WordTable):
    """meta: as for the English table, and the `lexicons` of the further languages, by their codes.

    Arrays: `entries` and `counts` cover the English rows only. `frequencies` has that feature for
    every row, and each language, English too, has the arrays of `Forms`.
    """

    kind = "multilingual_table"
    version = 1

    @property
    def languages(self) -> list[str]:
        """The codes that its `lang` may be."""
        return ["en", *self.meta["lexicons"], MIXED]

    @cached_property
    def frequencies(self) -> np.ndarray:
        return np.array(self.arrays["frequencies"], np.float32)

    @cached_property
    def forms(self) -> Callable[[str], Forms]:
        """Gives a language's forms, which are unpacked on first use."""
        return cache(lambda lang: Forms(lang, self.arrays))

    @cached_property
    def _reader(self) -> Callable[[str], "Dictionary | WordTable"]:
        english = WordTable({**self.meta, "lang": "en"}, self.arrays)

        def reader(lang: str) -> Dictionary | WordTable:
            if lang == "en":
                return english
            return Dictionary(lang, self.forms(lang), self.meta["lexicons"][lang], english)

        return cache(reader)

    @cached_property
    def lexicon(self) -> Lexicon:
        lang = self.meta["lang"]
        return _MixedLexicon(self) if lang == MIXED else self._reader(lang).lexicon

    @cached_property
    def classes(self) -> WordClasses:
        lang = self.meta["lang"]
        return self._reader("en" if lang == MIXED else lang).classes

    @cached_property
    def _all_classes(self) -> dict[str, WordClasses]:
        return {lang: self._reader(lang).classes for lang in self.languages[:-1]}

    @cached_property
    def relations(self) -> Relations:
        relations = self._relations(self.classes)
        if self.meta["lang"] != MIXED:
            return relations
        # Each language numbers its listed words from 0, so their matrices are set corner to corner.
        classes = self._all_classes.values()
        return relations._replace(
            opposites=block_diag(*(own.opposites for own in classes)),
            idle_negations=block_diag(*(own.idle_negations for own in classes)),
            opposite_prefixes=np.unique(np.concatenate([own.opposite_prefixes for own in classes])),
        )

    @cached_property
    def _first_listings(self) -> dict[str, int]:
        sizes = [len(classes.opposites) for classes in self._all_classes.values()]
        return dict(zip(self._all_classes, np.cumsum([0, *sizes]).tolist()))

    def _find_marked(self, word: str, lang: str) -> Found:
        entry, rows, flags, sense, listing, value = self._reader(lang).find(word)
        return entry, rows, flags, sense, listing and listing + self._first_listings[lang], value

    def look_up(self, words: Sequence[str]) -> Words:
        if self.meta["lang"] != MIXED:
            return self._gather(words, map(self._reader(self.meta["lang"]).find, words))
        marked = [word.partition(" ") for word in words]
        found = [self._find_marked(word, lang or "en") for word, _, lang in marked]
        spellings = [
            word + mark + lang if lang and self._is_false_friend(word, own) else word
            for (word, mark, lang), own in zip(marked, found)
        ]
        return self._gather(spellings, found)

    def is_misspelling(self, word: str) -> bool:
        word, _, marked = word.partition(" ")
        lang = self.meta["lang"]
        return self._reader((marked or "en") if lang == MIXED else lang).is_misspelling(word)

    def _is_false_friend(self, word: str, found: Found) -> bool:
        """Whether English has another word with this spelling, which must not pass for the same."""
        row, english, stems = found[0], self.rows.get(word, -1), self.arrays["stems"]
        return not found[2] and min(row, english) >= 0 and stems[row] != stems[english]

    @cached_property
    def language_of(self) -> Callable[[str], str]:
        """Gives the language in which a text's words are likeliest, and English if all tie."""
        neutral, languages = Lexicon(Rules(letters={"ß": "ss", "ё": "е"})), self.languages[:-1]

        @lru_cache(REMEMBERED_WORDS)
        def evidence(word: str) -> list[int]:
            return [max(self.forms(lang).zipf(word), _RARE) for lang in languages]

        def language_of(text: str) -> str:
            words = filter(str.isalpha, neutral.words(text))
            totals = list(map(sum, zip(*map(evidence, words))))
            return languages[totals.index(max(totals)) if totals else 0]

        return language_of


class _MixedLexicon(Lexicon):
    """Reads each text by the rules of its own language."""

    def __init__(self, table: MultilingualTable) -> None:
        super().__init__(Rules())
        self._reader, self._language_of = table._reader, table.language_of
        self._marked = lru_cache(REMEMBERED_WORDS)(self._mark)

    def _mark(self, word: str, lang: str) -> str:
        is_shared = self._reader(lang).find(word) == self._reader("en").find(word)
        has_listing = self._reader(lang).classes.of(word).listing > 0
        return word if is_shared and not has_listing else f"{word} {lang}"

    def words(self, text: str) -> list[str]:
        lang = self._language_of(text)
        words = self._reader(lang).lexicon.words(text)
        return words if lang == "en" else [self._marked(word, lang) for word in words]

    def placed_words(self, text: str) -> list[Atom]:
        return self._reader(self._language_of(text)).lexicon.placed_words(text)
