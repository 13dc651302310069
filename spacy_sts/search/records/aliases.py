"""Retrieving names that share few letters with their match: acronyms, nicknames and initials."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import sparse

from ...arrays.terms import Terms
from .names import formal_names
from .vocabulary import WORD, RecordWords

_LONGEST_NAME, _LONGEST_PERSON = 8, 4  # in words


def alias_vectors(cells: Terms, vocabulary: RecordWords, lefts: int) -> sparse.csr_array:
    """Return (cells, keys) vectors. A left and a right cell share a key if one is the other's alias.

    Two cells that only have an alias in common, such as their acronym, share none.
    """
    is_needed = ~vocabulary.is_optional[cells.ids] & (vocabulary.kinds[cells.ids] == WORD)
    # "SEP" is a French legal form, but with nothing else it is the name.
    needed = cells.select(is_needed | (np.diff(cells.offsets) == 1)[cells.owners])
    words = [cells.strings[word] for word in needed.ids.tolist()]
    last_words = np.append(cells.ids, 0)[cells.offsets[1:] - 1].tolist()
    index: dict[tuple[str, bool], int] = {}
    rows, columns = [], []
    for cell, (start, end) in enumerate(pairwise(needed.offsets.tolist())):
        if 0 < end - start <= _LONGEST_NAME:
            name, is_left = words[start:end], cell < lefts
            keys = [(form, is_left) for form in _own_forms(name)]
            keys += [
                (form, not is_left) for form in _aliases(name, cells.strings[last_words[cell]])
            ]
            columns += [index.setdefault(key, len(index)) for key in keys]
            rows += [cell] * len(keys)
    shape = (len(cells.offsets) - 1, len(index) + 1)
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)


def _own_forms(name: list[str]) -> Iterator[str]:
    if len(name) <= 2:
        yield name[0]
    if 2 <= len(name) <= _LONGEST_PERSON:
        yield f"{name[0]} {name[-1]}"


def _aliases(name: list[str], last_word: str) -> Iterator[str]:
    """last_word: of the whole cell. If that is a legal form, the acronym may have its letter."""
    if len(name) < 2:
        return
    acronym = "".join(word[0] for word in name)
    yield acronym
    if last_word != name[-1]:
        yield acronym + last_word[0]
    if len(name) <= _LONGEST_PERSON:
        for first in [name[0][0], *sorted(formal_names().get(name[0], ()))]:
            yield f"{first} {name[-1]}"
