"""The dense word table: a vector for each frequent word and word piece, distilled from a teacher.

A vector's length is its word's weight, and a text's vector is the sum over its words.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np

from ..arrays.dense import STEP_SECONDS
from ..arrays.kernels import run
from ..arrays.terms import hashed_vectors
from ..storage.models import StoredModel
from ..storage.strings import unpack_strings
from .classes import WordClasses
from .gathering import Entries, gather
from .languages import rules_for
from .text.accents import Accents
from .text.lexicon import Lexicon
from .typos import Speller
from .wordpiece import MAX_WORD, fold, split_word
from .words import CODE, LOOKALIKE, UNIT, UNKNOWN, Relations, Words

_LEAST_COUNT_TO_BE_MEANT = 5  # rarer entries are often misspellings themselves
REMEMBERED_WORDS = 50_000
_RUNS = re.compile(r"[a-z]+|\d+")

# A word's entry or -1, the rows that sum to its vector, and then the fields of its `WordClass`.
Found = tuple[int, Sequence[int], int, int, int, float]


class WordTable(StoredModel):
    """meta: `lang`, `teacher`, the `lexicon` of stored word classes, and perhaps `compounds`.

    Arrays with a row for each entry:
        codes, scales: the vector, in 8 bits.
        counts: how often the corpus has the word.
        names: how often it is capitalised within a sentence, 0 to 255.
        stems, parts, families: as in `Words`.
    Other arrays: those of `Relations` that hold stems, the teacher's `axes`, and perhaps the
    `lookalikes`, which are rare words that must not be taken for misspellings.
    """

    kind = "table"
    version = 2

    @cached_property
    def lexicon(self) -> Lexicon:
        rules = rules_for(self.meta["lang"])
        accents = None if rules.folds_accents else Accents(rules, self._accented, self._count)
        return Lexicon(rules, self.meta.get("compounds"), accents)

    def _accented(self) -> list[str]:
        rarest_first = np.argsort(self.arrays["counts"], kind="stable").tolist()
        return [self.entries[row] for row in rarest_first if not self.entries[row].isascii()]

    def _count(self, word: str) -> float:
        return float(self.arrays["counts"][self.rows[word]]) if word in self.rows else 0.0

    @cached_property
    def classes(self) -> WordClasses:
        return WordClasses(rules_for(self.meta["lang"]), self.meta["lexicon"])

    @cached_property
    def entries(self) -> list[str]:
        return unpack_strings("entries", self.arrays)

    @cached_property
    def rows(self) -> dict[str, int]:
        rows = dict(zip(self.entries, range(len(self.entries))))
        # A table of format 1 may spell a word with a letter that is now read as another.
        if letters := str.maketrans(dict(rules_for(self.meta["lang"]).letters)):
            return {entry.translate(letters): row for entry, row in rows.items()} | rows
        return rows

    @property
    def dimensions(self) -> int:
        return self.arrays["codes"].shape[1]

    @property
    def vectors(self) -> np.ndarray:
        """(entries, dimensions), in floating point."""
        return self.arrays["codes"] * self.arrays["scales"][:, None]

    @cached_property
    def relations(self) -> Relations:
        return self._relations(self.classes)

    def _relations(self, classes: WordClasses) -> Relations:
        arrays = self.arrays
        # Copies, so that the kernels see arrays of one type whichever of them a table has.
        return Relations(
            np.array(arrays["synonyms"]),
            np.array(arrays["antonyms"]),
            np.array(arrays["hypernyms"]),
            np.array(arrays.get("swaps", ()), np.int64),
            np.array(arrays.get("verdicts", ()), np.uint8).reshape(-1, 2),
            classes.opposites,
            classes.idle_negations,
            classes.opposite_prefixes,
        )

    @cached_property
    def lookalikes(self) -> frozenset[str]:
        has_any = "lookalikes" in self.arrays
        return frozenset(unpack_strings("lookalikes", self.arrays) if has_any else ())

    @cached_property
    def _per_million(self) -> np.ndarray:
        counts = self.arrays["counts"]
        return counts * 1e6 / max(counts.sum(), 1)

    @cached_property
    def speller(self) -> Speller:
        common = np.flatnonzero(self.arrays["counts"] >= _LEAST_COUNT_TO_BE_MEANT).tolist()
        words = [self.entries[row] for row in common]
        return Speller(dict(zip(words, self._per_million[common].tolist())))

    @cached_property
    def frequencies(self) -> np.ndarray:
        """How common each row's word is, as in `Words`."""
        return frequency_feature(self._per_million)

    @cached_property
    def _entry_arrays(self) -> Entries:
        stored = (self.arrays[name] for name in Entries._fields[1:])
        return Entries(self.frequencies, *stored)

    @cached_property
    def find(self) -> Callable[[str], Found]:
        """Gives what the table has for one word, and remembers it."""
        return lru_cache(REMEMBERED_WORDS)(self._find_anew)

    def _find_anew(self, word: str) -> Found:
        word_class, entry = self.classes.of(word), self.rows.get(word, -1)
        if entry >= 0:
            return entry, (entry,), *word_class
        if stand_ins := self.classes.stand_ins(word):
            return *summed(map(self._find_anew, stand_ins)), *word_class
        if meant := self._meant(word):
            return self._find_anew(meant)
        flags, *rest = word_class
        if word in self.lookalikes:
            flags |= LOOKALIKE
        return -1, self.pieces(word), without_entry(word, flags), *rest  # type: ignore[return-value]

    def _meant(self, word: str) -> str | None:
        """Return the entry that a misspelling stands for, or None for any other word."""
        is_known = word in self.rows or word in self.lookalikes or self.classes.of(word).flags
        if is_known or not word.isalpha():
            return None
        return fold(word) if fold(word) in self.rows else self.speller.correct(word)

    def is_misspelling(self, word: str) -> bool:
        """Whether a word of the lexicon's reading is taken for a slip, and looked up as another."""
        return self._meant(word) is not None

    def pieces(self, word: str) -> list[int]:
        """Return the rows that sum to a word with no entry. Empty if there are none."""
        return word_pieces(word, self.rows, bool(self.classes.of(word).flags & CODE))

    def look_up(self, words: Sequence[str]) -> Words:
        """Describe each word. It is an entry, a misspelt one, a sum of pieces, or else hashed."""
        return self._gather(words, map(self.find, words))

    def _gather(self, words: Sequence[str], findings: Iterable[Found]) -> Words:
        entries, pieces, flags, senses, listings, values = zip(*findings) if words else [()] * 6
        sizes = list(map(len, pieces))
        found = run(
            gather,
            self._entry_arrays,
            np.array([entries, sizes, list(map(len, words)), flags, senses, listings], np.int64),
            np.fromiter(chain.from_iterable(pieces), np.int64),
            np.array(values, np.float64),
            np.frombuffer("".join(words).encode("utf-32-le", "replace"), np.uint32),
            seconds=4 * len(words) * self.dimensions * STEP_SECONDS,
        )
        if np.count_nonzero(found.weights) < len(words):
            bare = np.flatnonzero(found.weights == 0).tolist()
            found.vectors[bare] = hashed_vectors([words[i] for i in bare], self.dimensions)
            found.weights[bare] = 1  # the table is scaled so that this is a typical word's
        return found


def summed(parts: Iterable[Found]) -> tuple[int, list[int]]:
    """Return the entry and the rows of a word that stands for others. Several have no entry."""
    first, *others = parts
    return -1 if others else first[0], [row for part in (first, *others) for row in part[1]]


def without_entry(word: str, flags: int) -> int:
    """Return the flags of a word that has no entry. It is unknown, unless it is a value or a unit."""
    is_value = word[-1].isdigit() and not flags & CODE
    return flags if is_value or flags & UNIT else flags | UNKNOWN


def frequency_feature(per_million: np.ndarray) -> np.ndarray:
    """Put frequencies on a scale on which the commonest words, a few in a hundred, are about 1."""
    return (np.log1p(5 * per_million) / 10).astype(np.float32)


def word_pieces(word: str, rows: dict[str, int], is_code: bool) -> list[int]:
    """Split a word into entries. A code is split at its digits and signs first."""
    if is_code:
        word = word.removeprefix("http://")  # which says nothing of what an address is about
        return [
            row for part in _RUNS.findall(word[:MAX_WORD].lower()) for row in split_word(part, rows)
        ]
    return split_word(word, rows) or ([] if word.isascii() else split_word(fold(word), rows))
