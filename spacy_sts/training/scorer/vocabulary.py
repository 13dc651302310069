"""The words of a corpus, and the word pieces that spell those which get no entry."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ...scorer.text.lexicon import Lexicon
from ...scorer.wordpiece import fold, split_word
from .teachers import Teacher

_MOST_PIECES = 40_000
_TITLE_CASE = 0.6  # a text with this share of its words in capitals says nothing about names
_WORD = re.compile(r"[^\W\d_]+")


class Vocabulary:
    """words: the distinct words of some texts. matrix: (texts, words), how often each holds each."""

    def __init__(self, lexicon: Lexicon, texts: Sequence[str]) -> None:
        terms = lexicon.split(texts)
        self.words = terms.strings
        ones = np.ones(len(terms.ids), np.float32)
        shape = len(texts), len(self.words)
        self.matrix = sparse.csr_array((ones, terms.ids, terms.offsets), shape)
        self._inner_forms = Counter[str]()  # past the first word of a text in mixed case
        for text in texts:
            forms = _WORD.findall(text)
            if 0 < sum(form[0].isupper() for form in forms) < _TITLE_CASE * len(forms):
                self._inner_forms.update(forms[1:])

    def counts(self, texts: int) -> dict[str, int]:
        """Return how often each word occurs in the first so many texts."""
        return dict(zip(self.words, self.matrix[:texts].sum(axis=0).astype(int).tolist()))

    def name_shares(self, entries: Sequence[str]) -> np.ndarray:
        """Return how often each entry has a capital within a sentence. One never seen gets 0.5."""
        capitals, seen = Counter[str](), Counter[str]()
        for form, count in self._inner_forms.items():
            seen[fold(form)] += count
            capitals[fold(form)] += count * form[0].isupper()
        return np.array([(capitals[e] + 0.25) / (seen[e] + 0.5) for e in map(fold, entries)])


def teachers_pieces(teacher: Teacher, lexicon: Lexicon, words: Sequence[str]) -> list[str]:
    """Return the teacher's pieces that can be part of a word. Of a huge vocabulary, those in use."""
    pieces = dict.fromkeys(piece.lower() for piece in teacher.pieces())

    def is_usable(letters: str) -> bool:
        return letters.isalnum() or lexicon.words(letters) == [letters]

    usable = [piece for piece in pieces if is_usable(piece.removeprefix("##"))]
    if len(usable) <= _MOST_PIECES:
        return usable
    index = {piece: i for i, piece in enumerate(usable)}
    used = {usable[i] for word in words for i in split_word(word, index)}
    letters = set("".join(words))
    spelt = [piece for piece in usable if letters.issuperset(piece.removeprefix("##"))]
    return list(dict.fromkeys([*sorted(used), *spelt]))[: max(len(used), _MOST_PIECES // 2)]
