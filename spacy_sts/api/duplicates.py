"""The duplicates in one list of texts: every pair of them, or groups around the texts to keep."""

from collections.abc import Iterable
from typing import Any

from spacy.language import Language

from ..components.pipelines import model_of
from ..components.texts import Text
from ..scorer.model import check_min_score
from ..search.duplicates import duplicate_pairs
from ..search.grouping import group
from .inputs import Ignore, as_keys, compared_strings, warn_of_language


def find_duplicates(
    nlp: Language,
    texts: Iterable[str | Text],
    min_score: float = 4.0,
    *,
    ignore: Ignore = None,
    within: Iterable[Any] | None = None,
) -> list[tuple[int, int, float]]:
    """Return the pairs (i, j, score) with i < j, best first.

    Identical strings pair only with their first occurrence, so that many copies give few pairs.

    ignore: regular expressions whose matches are dropped before texts are compared.
    within: a key for each text. Only texts with equal keys are compared.
    """
    check_min_score(min_score)
    model, strings = model_of(nlp), compared_strings(nlp, texts, ignore)
    keys = None if within is None else as_keys(within, len(strings))
    warn_of_language(model, strings)
    return duplicate_pairs(model, strings, min_score, keys).tuples()


def group_duplicates(
    nlp: Language,
    texts: Iterable[str | Text],
    min_score: float = 4.0,
    *,
    ignore: Ignore = None,
    within: Iterable[Any] | None = None,
) -> list[list[int]]:
    """Return groups of two or more positions. The options are those of `find_duplicates`.

    The first of a group is the one to keep. Each other scores `min_score` or more against it.
    """
    check_min_score(min_score)
    model, strings = model_of(nlp), compared_strings(nlp, texts, ignore)
    keys = None if within is None else as_keys(within, len(strings))
    warn_of_language(model, strings)
    groups: dict[int, list[int]] = {}
    for position, kept in enumerate(group(model, strings, min_score, keys).kept.tolist()):
        groups.setdefault(kept, []).append(position)
    return [members for members in groups.values() if len(members) > 1]
