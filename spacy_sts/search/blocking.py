"""`within`: comparing only the texts that share a key. The texts of one key are a block."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from .pairs import Distinct

# pandas writes 7.0 in a column with a missing number, and a time after every date.
_PADDED = re.compile(r"\A(?:(-?\d+)\.0|(\d{4}-\d\d-\d\d)[ t]00:00:00)\Z")


def block_key(value: Any) -> Any:
    """Return a value, or a row of them, as a table would show it, without case or outer spaces."""
    if isinstance(value, tuple | list):
        return tuple(map(block_key, value))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    is_missing = not isinstance(value, str) and str(value) in ("None", "nan", "<NA>", "NaT")
    return "" if is_missing else _PADDED.sub(r"\1\2", str(value).strip().casefold())


def block_numbers(within: Iterable[Any] | None, count: int) -> np.ndarray:
    """Return (count,) the number of each text's block. Without keys, all are in one."""
    return (
        np.zeros(count, np.int64) if within is None else Distinct.of(map(block_key, within)).numbers
    )


def split_by_block(rows: np.ndarray, blocks: np.ndarray) -> dict[int, np.ndarray]:
    """Group rows by `blocks[row]`, keeping their order within each block."""
    ordered = rows[np.argsort(blocks[rows], kind="stable")]
    names, starts = np.unique(blocks[ordered], return_index=True)
    return dict(zip(names.tolist(), np.split(ordered, starts[1:])))
