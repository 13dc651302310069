"""The step that marks the changed facts of aligned pairs."""

from ...arrays.kernels import kernel
from ..alignment.tokens import Alignment, cosines_of, tokens_of
from ..words import Relations, Words
from .facts import mark_substitutions, mark_values
from .negations import mark_negations
from .order import mark_transpositions


@kernel
def mark_conflicts(words: Words, relations: Relations, alignment: Alignment) -> None:
    """Fill in `conflict` and `transposed` of the alignment's tokens."""
    for text in range(len(alignment.type_counts)):
        own, other = tokens_of(alignment, text), tokens_of(alignment, text ^ 1)
        cosines = cosines_of(alignment, text)
        mark_substitutions(words, relations, cosines, own, other)
        mark_values(words.flags, words.values, own, other)
        mark_negations(words, relations, cosines, own, other)
        mark_transpositions(words, relations, own, other)
