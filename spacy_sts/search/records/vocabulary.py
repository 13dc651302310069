"""The distinct words of a column, as the arrays that the kernel of `linking` reads."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...scorer.batch import Batch
from ..pairs import Distinct
from .names import EXCLUSIVE_LISTS, SHORT_FORMS, formal_names, optional_words

# The kinds of word. A code has letters and digits, or more digits than a quantity or a year.
WORD, NUMBER, CODE = range(3)

_NUMBER, _DIGITS = re.compile(r"\d{1,4}(?:[./]\d+)*"), re.compile(r"\d+")
# On the scales of the word table: "the" and "of" weigh less, and misspellings are mostly rarer.
_STOP_WORD_WEIGHT, _KNOWN_FREQUENCY, _NAME_SHARE = 0.25, 0.05, 0.5


class RecordWords(NamedTuple):
    """Each array has a row for each word, but for `letters` and `nicknames`."""

    letters: np.ndarray  # code points: word w is letters[starts[w] : starts[w + 1]]
    starts: np.ndarray
    senses: np.ndarray  # equal for the ways to write one word, such as "st" and "street"
    stems: np.ndarray  # equal for forms of one word, or for codes with the same first number; or -1
    kinds: np.ndarray
    lists: np.ndarray  # its bit in `EXCLUSIVE_LISTS`, or 0
    is_known: np.ndarray  # a word or a name of the language, and so no misspelling
    is_ordinary: np.ndarray  # a word of the language that is no name
    is_optional: np.ndarray  # a stop word, a legal form or a title
    is_label: np.ndarray  # a number or a single letter
    has_nickname: np.ndarray  # or is one
    nicknames: (
        np.ndarray
    )  # sorted; v * words + w for each two words of which one is the other's nickname

    @classmethod
    def of(cls, words: Sequence[str], batch: Batch) -> "RecordWords":
        """Describe words. batch: the same cells as `sts` reads them, for what its table knows."""
        senses = [SHORT_FORMS.get(word, word) for word in words]
        kinds = np.array([_kind(sense) for sense in senses], np.int64)
        lengths = np.array([len(word) for word in words], np.int64)
        row_of = {word.lower(): row for row, word in enumerate(batch.terms.strings)}
        rows = np.array([row_of.get(word, -1) for word in words], np.int64)
        stems = np.append(batch.words.stems, -1)[rows].astype(np.int64)
        codes = np.flatnonzero(kinds == CODE).tolist()
        stems[codes] = Distinct.of(_DIGITS.findall(words[code])[0] for code in codes).numbers
        is_stop_word = np.append(batch.words.weights, 1)[rows] < _STOP_WORD_WEIGHT
        is_optional = is_stop_word | np.array([s in optional_words() for s in senses], bool)
        # The table gives a misspelling the frequency of the word that was meant.
        is_entry = np.array([word in batch.table.rows for word in words], bool)
        frequencies = np.append(batch.words.frequencies, 0)[rows] * is_entry
        is_name = np.append(batch.words.names, 0)[rows] >= _NAME_SHARE
        nicknames = _nickname_pairs(words)
        return cls(
            letters=np.frombuffer("".join(words).encode("utf-32-le"), np.int32),
            starts=np.append(0, np.cumsum(lengths)),
            senses=Distinct.of(senses).numbers,
            stems=stems,
            kinds=kinds,
            lists=np.array(
                [EXCLUSIVE_LISTS.get(s, EXCLUSIVE_LISTS.get(w, 0)) for s, w in zip(senses, words)],
                np.int64,
            ),
            is_known=frequencies >= _KNOWN_FREQUENCY,
            is_ordinary=(frequencies >= _KNOWN_FREQUENCY) & ~is_name,
            is_optional=is_optional & (kinds == WORD) & (lengths > 1),
            is_label=(kinds == NUMBER) | (lengths == 1),
            has_nickname=np.isin(np.arange(len(words)), nicknames // max(len(words), 1)),
            nicknames=nicknames,
        )


def _kind(word: str) -> int:
    if word.isalpha() or not _DIGITS.search(word):
        return WORD
    return NUMBER if _NUMBER.fullmatch(word) else CODE


def _nickname_pairs(words: Sequence[str]) -> np.ndarray:
    """Pair each nickname with its formal names, both ways round, as in `RecordWords.nicknames`."""
    position = {word: i for i, word in enumerate(words)}
    pairs = {
        (position[nickname], position[formal])
        for nickname in formal_names().keys() & position.keys()
        for formal in formal_names()[nickname] & position.keys()
    }
    keys = [key for v, w in pairs for key in (v * len(words) + w, w * len(words) + v)]
    return np.unique(np.array(keys, np.int64))
