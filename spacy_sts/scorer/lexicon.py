"""From tokens to the words that a table holds, by the rules of one language."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np

from ..arrays.terms import Terms, spread
from .wordpiece import fold
from .words import CLASSES

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘`´ʼ", "'"))
# Initials, a number, a run of letters, a clitic, or any one other character.
_WORD = re.compile(r"(?:[a-z]\.){2,}|(?:^-)?\d+(?:[.,]\d+)*|(?:[^\W\d_]|[\u0900-\u0dff])+|'s\b|\S")
_EMOTICON = re.compile(r"[:;=]'?-?(?:(\)+)|\(+)")
_SIGNS = frozenset("%#&")  # Unicode calls them punctuation, but they are read as words


class Lexicon:
    """Settings, all optional:

    tokens: replacements for whole tokens, with letter case.
    contractions: replacements for the ends of words.
    aliases: replacements for words, such as "twelve" by "12".
    thousands: the separator in large numbers.
    One list of words for each of `CLASSES`.
    """

    def __init__(self, settings: Mapping[str, Any]) -> None:
        self._tokens = settings.get("tokens", {})
        self._contractions = settings.get("contractions", {})
        self._aliases = settings.get("aliases", {})
        self._separator = settings.get("thousands", ",")
        self._thousands = re.compile(
            rf"-?\d{{1,3}}({re.escape(self._separator)}\d{{3}})+([.,]\d+)?"
        )
        self.flags: dict[str, int] = {}
        for bit, name in enumerate(CLASSES):
            for word in settings.get(name, ()):
                self.flags[word] = self.flags.get(word, 0) | 1 << bit

    def words(self, token: str) -> list[str]:
        """A token's words, in lower case and without accents or punctuation."""
        token = self._tokens.get(token, token)
        if token.isascii() and token.isalpha():
            word = token.lower()
            return [self._aliases.get(word, word)]
        if face := _EMOTICON.fullmatch(token):
            return ["🙂" if face[1] else "🙁"]
        text = fold(unicodedata.normalize("NFKC", token.translate(_APOSTROPHES)))
        if "'" in text:
            for short, full in self._contractions.items():
                if text.endswith(short):
                    text = text.removesuffix(short) + full
        words = []
        for word in _WORD.findall(text):
            if len(word) == 1 and word not in _SIGNS and unicodedata.category(word)[0] in "PCM":
                continue
            if self._thousands.fullmatch(word):
                word = word.replace(self._separator, "")
            words.append(self._aliases.get(word, word))
        return words

    def split(self, tokens: Terms) -> tuple[Terms, np.ndarray]:
        """The texts as words, and the position of each word's token.

        A text with no words keeps its punctuation, so that it still equals itself.
        """
        parts = [self.words(token) for token in tokens.strings]
        counts = np.array([len(words) for words in parts], np.int64)
        wordless = (tokens.text_sums(counts[tokens.ids]) == 0)[tokens.owners]
        ids = tokens.ids.copy()
        if wordless.any():
            marks, places = np.unique(ids[wordless], return_inverse=True)
            ids[wordless] = len(parts) + places
            parts += [tokens.strings[mark].split() for mark in marks]
        index: dict[str, int] = {}
        flat = np.array([index.setdefault(w, len(index)) for ws in parts for w in ws], np.int64)
        places, starts = spread(np.cumsum([0, *map(len, parts)]), ids)
        origins = np.repeat(np.arange(len(ids)), np.diff(starts))
        no_heads = np.full(len(places), -1)
        return Terms(list(index), flat[places], starts[tokens.offsets], no_heads), origins
