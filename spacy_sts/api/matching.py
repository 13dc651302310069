"""Matching each text or record of one list with the best of another."""

from collections.abc import Iterable, Sequence
from typing import Any

from spacy.language import Language

from ..components.pipelines import model_of
from ..components.texts import Text, as_column, check_k
from ..errors import InputError
from ..scorer.model import check_min_score
from ..search.matching import Record, match_records
from .inputs import Ignore, as_keys, as_patterns, as_rows, compared_strings, warn_of_language


def _as_records(nlp: Language, items: Iterable[Any], records: bool, ignore: Ignore) -> list[Record]:
    """Check one side of `match`, and return each of its items as a tuple of strings."""
    listed = as_rows(items, "texts") if records else as_column(items)
    has_cells = [isinstance(item, tuple | list) for item in listed]
    if any(has_cells) and not records:
        raise TypeError("Rows of several cells need records=True. Set that, or join the cells.")
    rows = [item if several else (item,) for item, several in zip(listed, has_cells)]
    if len(widths := set(map(len, rows))) > 1 or 0 in widths:
        raise InputError(
            f"The records have {' or '.join(map(str, sorted(widths)))} cells. "
            'Give each the same columns, with "" for a missing cell.'
        )
    return list(zip(*(compared_strings(nlp, cells, ignore) for cells in zip(*rows))))


def match(
    nlp: Language,
    left: Iterable[str | Text | Sequence[str | Text]],
    right: Iterable[str | Text | Sequence[str | Text]],
    k: int = 1,
    min_score: float | None = None,
    one_to_one: bool = False,
    records: bool = False,
    *,
    ignore: Ignore = None,
    within: tuple[Iterable[Any], Iterable[Any]] | None = None,
) -> list[tuple[int, int, float]]:
    """Return (i, j, score) for the k best right[j] of each left[i], by i and then best first.

    A blank text matches nothing, and a left text with no match is not listed.

    min_score: the least score of a match. By default, a text that nothing fits stays unmatched.
        With 0, each gets its nearest.
    one_to_one: use each text of either list at most once, for the highest total score.
    records: for names, products and titles. Spelling counts too, and so does a word's rarity in
        these two lists. An item may then be a tuple of cells, and a list may be a DataFrame. Their
        columns are compared one by one, in order.
    ignore: regular expressions whose matches are dropped before texts are compared.
    within: the keys of the left texts and those of the right. Only equal keys are compared.
    """
    check_k(k)
    check_min_score(min_score or 0)
    if one_to_one and k != 1:
        raise InputError(
            f"One to one, a text has one match, and k is {k}. Leave out one of the two."
        )
    model, patterns = model_of(nlp), as_patterns(ignore)
    lefts, rights = (_as_records(nlp, side, records, patterns) for side in (left, right))
    if lefts and rights and len(lefts[0]) != len(rights[0]):
        raise InputError(
            f"The left records have {len(lefts[0])} cells and the right ones {len(rights[0])}. "
            "Give both the same columns, in the same order."
        )
    if within is not None and not (isinstance(within, tuple | list) and len(within) == 2):
        raise TypeError('within needs the keys of both lists, as in (left["id"], right["id"]).')
    keys = within and (as_keys(within[0], len(lefts)), as_keys(within[1], len(rights)))
    if not records:  # names and codes are unknown in any language
        warn_of_language(model, *([text for (text,) in side] for side in (lefts, rights)))
    return match_records(
        model,
        lefts,
        rights,
        k=k,
        min_score=min_score,
        one_to_one=one_to_one,
        records=records,
        within=keys,
    ).matches.tuples()
