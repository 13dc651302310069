"""Texts as bags of items, and their overlap."""

from typing import NamedTuple

import numpy as np

from .kernels import kernel


class Bags(NamedTuple):
    """Text i holds `items[offsets[i] : offsets[i + 1]]`: distinct, in order of first use."""

    items: np.ndarray
    counts: np.ndarray
    offsets: np.ndarray

    @classmethod
    def of(cls, ids: np.ndarray, offsets: np.ndarray) -> "Bags":
        """From each token's item, a whole number from 0 up."""
        return cls(*_collect(ids, offsets, int(ids.max(initial=0)) + 1))


@kernel
def _collect(
    ids: np.ndarray, offsets: np.ndarray, size: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    items, counts = np.empty(len(ids), np.int64), np.zeros(len(ids), np.int64)
    starts = np.zeros(len(offsets), np.int64)
    place = np.full(size, -1)
    n = 0
    for text in range(len(offsets) - 1):
        for item in ids[offsets[text] : offsets[text + 1]]:
            if place[item] < starts[text]:
                place[item], items[n] = n, item
                n += 1
            counts[place[item]] += 1
        starts[text + 1] = n
    return items[:n], counts[:n], starts


@kernel
def _shared(bags: Bags, a: np.ndarray, b: np.ndarray, size: int) -> np.ndarray:
    shared = np.zeros(len(a))
    seen_in = np.full(size, -1)
    for pair in range(len(a)):
        for item in bags.items[bags.offsets[a[pair]] : bags.offsets[a[pair] + 1]]:
            seen_in[item] = pair
        for item in bags.items[bags.offsets[b[pair]] : bags.offsets[b[pair] + 1]]:
            shared[pair] += seen_in[item] == pair
    return shared


def overlap(bags: Bags, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """|A & B| / |A | B| for each pair of texts (a[i], b[i]); 0 if both are empty."""
    shared = _shared(bags, a, b, int(bags.items.max(initial=0)) + 1)
    sizes = np.diff(bags.offsets)
    return shared / np.maximum(sizes[a] + sizes[b] - shared, 1)
