"""One aligned pair as plain Python, which the policy, the explanation and the pages read."""

from functools import cached_property
from typing import NamedTuple

from ..batch import Batch
from ..text.atoms import Atom
from .tokens import AlignedWord, Alignment, tokens_of


class AlignedText:
    """One text of a pair. `words`, `tokens` and `places` have an item for each word."""

    def __init__(self, batch: Batch, text: str, tokens: list[AlignedWord]) -> None:
        self.batch, self.text, self.tokens = batch, text, tokens
        self.words = [batch.terms.strings[token.word] for token in tokens]

    @classmethod
    def of(cls, batch: Batch, text: int, alignment: Alignment, place: int) -> "AlignedText":
        """Take a batch's text from its place in an alignment."""
        tokens = map(AlignedWord._make, tokens_of(alignment, place).tolist())
        return cls(batch, batch.texts[text], list(tokens))

    @cached_property
    def places(self) -> list[Atom]:
        """Where each word stands among the text's characters."""
        return self.batch.table.lexicon.placed_words(self.text)

    def as_typed(self, i: int) -> str:
        return self.text[self.places[i].start : self.places[i].end]

    def before(self, i: int) -> str:
        """Return the characters between word i and the one before it."""
        return self.text[self.places[i - 1].end if i else 0 : self.places[i].start]


class AlignedPair(NamedTuple):
    left: AlignedText
    right: AlignedText
