"""Texts as bags of items, and their overlap."""

from typing import NamedTuple

import numpy as np

from .kernels import kernel


class Bags(NamedTuple):
    """Each text's distinct items, in order of first use, and how often it has each.

    Text i holds `items[offsets[i] : offsets[i + 1]]`.
    """

    items: np.ndarray  # (entries,)
    counts: np.ndarray  # (entries,)
    offsets: np.ndarray  # (texts + 1,)

    @classmethod
    def of(cls, ids: np.ndarray, offsets: np.ndarray) -> "Bags":
        """Count the items of each text.

        ids: (tokens,) each token's item, from 0 up. offsets: (texts + 1,) into `ids`.
        """
        return cls(*_count_items(ids, offsets, int(ids.max(initial=0)) + 1))


@kernel
def _count_items(
    ids: np.ndarray, offsets: np.ndarray, item_count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the three fields of `Bags`, in one pass over the tokens."""
    items, counts = np.empty(len(ids), np.int64), np.zeros(len(ids), np.int64)
    starts = np.zeros(len(offsets), np.int64)
    last_entry = np.full(item_count, -1)
    entries = 0
    for text in range(len(offsets) - 1):
        for item in ids[offsets[text] : offsets[text + 1]]:
            if last_entry[item] < starts[text]:  # new in this text
                last_entry[item], items[entries] = entries, item
                entries += 1
            counts[last_entry[item]] += 1
        starts[text + 1] = entries
    return items[:entries], counts[:entries], starts


@kernel
def _intersection_sizes(bags: Bags, a: np.ndarray, b: np.ndarray, item_count: int) -> np.ndarray:
    """Count the distinct items that each pair of texts (a[i], b[i]) shares."""
    shared = np.zeros(len(a))
    last_pair = np.full(item_count, -1)
    for pair in range(len(a)):
        for item in bags.items[bags.offsets[a[pair]] : bags.offsets[a[pair] + 1]]:
            last_pair[item] = pair
        for item in bags.items[bags.offsets[b[pair]] : bags.offsets[b[pair] + 1]]:
            shared[pair] += last_pair[item] == pair
    return shared


def overlap(bags: Bags, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Return the Jaccard index |A & B| / |A | B| of each pair of texts (a[i], b[i]).

    Two empty texts get 0.
    """
    shared = _intersection_sizes(bags, a, b, int(bags.items.max(initial=0)) + 1)
    sizes = np.diff(bags.offsets)
    return shared / np.maximum(sizes[a] + sizes[b] - shared, 1)
