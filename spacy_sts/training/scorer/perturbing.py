"""Small changes to texts of any language. They keep a head strict while it learns other things."""

import random
from collections.abc import Sequence

import numpy as np

from ...arrays.pairs import Pairs
from ...scorer import learning
from ...scorer.network import Head
from ...scorer.table import WordTable
from ...scorer.text.atoms import Atom
from ...scorer.words import FUNCTION, NEGATION

_NEGATED = 2.4  # about what people give to a sentence beside its negation
_EDITS = ("negate", "negate", "replace", "swap", "shorten", "misspell", "drop_small_word")


class _Sentence:
    """A text with at least two content words. Each edit returns a changed text."""

    def __init__(
        self, text: str, content: list[Atom], small: list[Atom], rng: random.Random
    ) -> None:
        self.text, self._small, self._rng = text, small, rng
        self.first, self.second = sorted(rng.sample(content, 2), key=lambda word: word.start)
        self._chosen = rng.choice([self.first, self.second])

    def spelling(self, word: Atom) -> str:
        return self.text[word.start : word.end]

    def _with(self, word: Atom, new: str) -> str:
        return self.text[: word.start] + new + self.text[word.end :]

    def negate(self, negation: str) -> str:
        word = self._rng.choice([self.second, *self._small[1:3]])
        return self._with(word, f"{negation} {self.spelling(word)}")

    def replace(self, other: str) -> str:
        return self._with(self._chosen, other)

    def swap(self, _: str) -> str:
        text, first = self._with(self.second, self.spelling(self.first)), self.first
        return text[: first.start] + self.spelling(self.second) + text[first.end :]

    def shorten(self, _: str) -> str:
        return self.text[: self.second.start]

    def misspell(self, _: str) -> str:
        word = self.spelling(self._chosen)
        i = self._rng.randrange(len(word))
        return self._with(self._chosen, word[: i + 1] + word[i:])

    def drop_small_word(self, _: str) -> str:
        return self._with(self._rng.choice(self._small or [self._chosen]), "")


def perturbed_pairs(
    head: Head, table: WordTable, texts: Sequence[str], negations: Sequence[str], count: int
) -> Pairs:
    """Return up to `count` texts beside an edited copy, each with the score that the head gives.

    negations: the words to negate with. A negated copy gets a low score whatever the head says.
    """
    rng, sentences = random.Random(0), []
    for text in rng.sample(list(texts), min(count, len(texts))):
        words = table.lexicon.placed_words(text)
        flags = [table.classes.of(word.text).flags for word in words]
        content = [w for w, own in zip(words, flags) if not own and w.text.isalpha()]
        small = [w for w, own in zip(words, flags) if own & FUNCTION]
        if len(content) >= 2 and not any(own & NEGATION for own in flags):
            sentences.append(_Sentence(text, content, small, rng))
    if not sentences:
        return Pairs([], [], np.zeros(0))
    edits = rng.choices([e for e in _EDITS if negations or e != "negate"], k=len(sentences))
    left, right = [sentence.text for sentence in sentences], []
    for sentence, edit in zip(sentences, edits):
        other = rng.choice(sentences)
        word = rng.choice(negations) if edit == "negate" else other.spelling(other.second)
        right.append(getattr(sentence, edit)(word))
    scores = head.predict(learning.features_of_texts(table, left, right))
    return Pairs(
        left, right, np.where(np.array(edits) == "negate", scores.clip(max=_NEGATED), scores)
    )
