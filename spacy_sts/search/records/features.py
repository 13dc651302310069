"""What speaks for and against two cells naming the same thing."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...arrays.kernels import run
from ...arrays.terms import Terms, spread
from . import linking
from .names import COLOUR_LIST, LEGAL_FORM_LIST, STREET_LIST
from .vocabulary import CODE, WORD, RecordWords

# How much of a word each link accounts for.
_CREDITS = np.zeros(linking.SAME + 1)
_CREDITS[[linking.LOOKALIKE, linking.VARIANT_CODE]] = 0.5
_CREDITS[[linking.INITIAL, linking.ABBREVIATION]] = 0.7
_CREDITS[[linking.PART_OF_CODE, linking.MISSPELLING, linking.NICKNAME, linking.ACRONYM]] = 0.9
_CREDITS[[linking.COMPOUND, linking.SAME]] = 1
_IS_ALIAS = np.isin(
    np.arange(len(_CREDITS)),
    [linking.INITIAL, linking.ABBREVIATION, linking.NICKNAME, linking.ACRONYM],
)
_IS_REPLACED = np.isin(
    np.arange(len(_CREDITS)), [linking.OTHER_WORD, linking.OTHER_NUMBER, linking.OTHER_CODE]
)

# Rarity is measured as if the lists had this many more cells, so that short lists weigh words evenly.
_PRIOR_CELLS = 30
# What is left of the weight of an optional word, of one in brackets, and of a single letter.
_OPTIONAL, _BRACKETED, _LETTER = 0.25, 0.35, 0.5
# A word with so much `expectation` is one that both lists use.
_SHARED_EXPECTATION = 0.7
# Words that weigh less in all, such as "Ltd", are no difference to speak of.
_SLIGHT_WEIGHT = 0.25
# The range of total weights in which a longer cell is better evidence.
_SIZES = (1.5, 10)
_STEP_SECONDS = 3e-5  # what the interpreter takes to compare two words


class WeightedCells(NamedTuple):
    """A column's cells as words. The arrays have a row for each word of each cell."""

    terms: Terms
    vocabulary: RecordWords
    weights: np.ndarray  # from 0 to 1, by rarity; 0 for a cell's repeat of a word
    # How readily the other list writes the word, from 0 to 1. That one shop adds "retail box" to
    # every name says nothing against a match, but a missing "upgrade" does if both shops use it.
    expectations: np.ndarray

    @classmethod
    def of(
        cls, terms: Terms, in_brackets: np.ndarray, vocabulary: RecordWords, lefts: int
    ) -> "WeightedCells":
        """Weigh the words of `lefts` left cells, which the right cells follow."""
        count, size, senses = (
            len(terms.offsets) - 1,
            len(terms.strings),
            vocabulary.senses[terms.ids],
        )
        is_first = np.zeros(len(senses), bool)
        is_first[np.unique(terms.owners * size + senses, return_index=True)[1]] = True
        is_left = terms.owners < lefts
        in_left = np.bincount(senses[is_first & is_left], minlength=size)[senses]
        in_right = np.bincount(senses[is_first & ~is_left], minlength=size)[senses]

        weights = is_first * (1 - np.log(in_left + in_right) / np.log(count + _PRIOR_CELLS))
        is_letter = (np.diff(vocabulary.starts) == 1) & (vocabulary.kinds == WORD)
        weights[vocabulary.is_optional[terms.ids]] *= _OPTIONAL
        weights[is_letter[terms.ids]] *= _LETTER
        weights[in_brackets] *= _BRACKETED

        ratio = max(lefts, 1) / max(count - lefts, 1)
        own = np.where(is_left, in_left, in_right)
        other = np.where(is_left, in_right * ratio, in_left / ratio)
        return cls(terms, vocabulary, weights, np.minimum((other + 1) / (own + 1), 1))


class _LinkedCells:
    """One cell of each pair, with the links of its words. No cell is without words."""

    def __init__(self, cells: WeightedCells, rows: np.ndarray) -> None:
        places, offsets = spread(cells.terms.offsets, rows)
        self.links, self.words = np.zeros(len(places), np.int64), cells.terms.ids[places]
        self.side = linking.LinkedSide(self.words, offsets, self.links)
        self.weights, self.expectations = cells.weights[places], cells.expectations[places]
        self.kinds = cells.vocabulary.kinds[self.words]
        self.starts, self.lengths = offsets[:-1], np.diff(offsets)
        self._lists = cells.vocabulary.lists

    def total(self, shares: np.ndarray | float) -> np.ndarray:
        """Sum these shares of the words' weights over each cell."""
        return np.add.reduceat(self.weights * shares, self.starts)

    def heaviest(self, chosen: np.ndarray) -> np.ndarray:
        """Return the greatest weight among each cell's chosen words, or 0."""
        return np.maximum.reduceat(self.weights * chosen, self.starts)

    @cached_property
    def credits(self) -> np.ndarray:
        return _CREDITS[self.links]

    @cached_property
    def coverage(self) -> np.ndarray:
        """The share of each cell that the other has, among the words that it is expected to have."""
        found = self.total(self.credits)
        return found / (found + self.total((1 - self.credits) * self.expectations))

    @cached_property
    def is_address(self) -> np.ndarray:
        return np.bitwise_or.reduceat(self._lists[self.words], self.starts) & STREET_LIST > 0

    @cached_property
    def unshared_lists(self) -> np.ndarray:
        """The bits of the `EXCLUSIVE_LISTS` of which each cell has a word that the other lacks."""
        bits = self._lists[self.words] * (self.links < linking.ABBREVIATION)
        return np.bitwise_or.reduceat(bits, self.starts)


def word_features(cells: WeightedCells, a: np.ndarray, b: np.ndarray) -> dict[str, np.ndarray]:
    """Return (N,) features of the cells a[i] and b[i], which have words. They are symmetric."""
    x, y = sides = _LinkedCells(cells, a), _LinkedCells(cells, b)
    bigrams = np.zeros(len(a), np.int64)
    seconds = float(x.lengths @ y.lengths) * _STEP_SECONDS
    run(linking.link_words, cells.vocabulary, x.side, y.side, bigrams, seconds=seconds)

    def on_both_sides(link: int) -> np.ndarray:
        return np.minimum(x.heaviest(x.links == link), y.heaviest(y.links == link))

    sizes = [side.total(1) for side in sides]
    is_code = [side.kinds == CODE for side in sides]
    same_code = np.minimum(*(s.heaviest(c & (s.credits == 1)) for s, c in zip(sides, is_code)))
    like_code = np.maximum(
        *(s.heaviest(c & (s.links >= linking.PART_OF_CODE)) for s, c in zip(sides, is_code))
    )
    own_codes = np.minimum(
        *(s.heaviest(c & (s.links <= linking.VARIANT_CODE)) for s, c in zip(sides, is_code))
    )
    missed = [s.total((s.credits == 0) & (s.expectations > _SHARED_EXPECTATION)) for s in sides]
    aliased = [side.total(_IS_ALIAS[side.links]) / size for side, size in zip(sides, sizes)]
    unlinked = [side.total(side.links == linking.NO_LINK) for side in sides]
    is_replaced = (
        x.heaviest(_IS_REPLACED[x.links]) * y.heaviest(_IS_REPLACED[y.links]) > _SLIGHT_WEIGHT**2
    )
    clashes = x.unshared_lists & y.unshared_lists
    has_other_number = on_both_sides(linking.OTHER_NUMBER) > 0
    is_sole_difference = is_replaced & (np.maximum(*unlinked) < _SLIGHT_WEIGHT)
    # Shops disagree on sizes and counts, and a shared code settles it. But what two addresses share,
    # such as a postcode, is that of many houses. And names that differ in nothing but a number are
    # two sizes or editions of one product, however long they are.
    are_neighbours = x.is_address & y.is_address & (is_replaced | (clashes > 0))
    identifies = ~(are_neighbours | (has_other_number & is_sole_difference))
    same_code, like_code = same_code * identifies, like_code * identifies
    unsettled = 1 - like_code
    return {
        "higher_coverage": np.maximum(x.coverage, y.coverage),
        "lower_coverage": np.minimum(x.coverage, y.coverage),
        "missed_words": np.log1p(np.mean(missed, axis=0)),
        "size": np.log((np.maximum(*sizes) * identifies).clip(*_SIZES)),
        "word_order": np.minimum((bigrams + 1) / np.minimum(x.lengths, y.lengths), 1),
        "first_word": np.maximum(x.credits[x.starts], y.credits[y.starts]),
        "aliases": np.mean(aliased, axis=0),
        "same_code": same_code,
        "like_code": like_code,
        "own_codes": own_codes,
        "other_code": on_both_sides(linking.OTHER_CODE) * unsettled,
        "other_number": has_other_number * unsettled,
        "other_word": on_both_sides(linking.OTHER_WORD) / np.sqrt(np.maximum(x.lengths, y.lengths)),
        "sole_difference": is_sole_difference,
        "other_colour": clashes & COLOUR_LIST > 0,
        "other_legal_form": clashes & LEGAL_FORM_LIST > 0,
        "other_qualifier": clashes & ~(COLOUR_LIST | LEGAL_FORM_LIST) > 0,
    }
