"""Compiling inner loops, and running them on several threads."""

import os
import zlib
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np

from .errors import InputError

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
R = TypeVar("R")


@cache
def _stamp(folder: Path) -> str:
    """A digest of the sources that the kernels in a folder may call."""
    files = sorted({*folder.glob("*.py"), *Path(__file__).parent.glob("measures/*.py")})
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"


def kernel(function: F) -> F:
    """Compile a function on first use. It releases the GIL, and is cached on disk if it can be."""
    # numba notices a change only in the function's own file, and would go on using the old code
    # of a kernel that it calls in another. The name is part of the cache's key.
    function.__qualname__ += "_" + _stamp(Path(function.__code__.co_filename).parent)
    # Reassociation lets sums use vector instructions. NaN and infinity keep their meaning.
    options = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no writable folder for its cache
        return numba.njit(**options)(function)


def thread_count() -> int:
    """SPACY_STS_THREADS, or else the number of cores that this process may use."""
    setting = os.environ.get("SPACY_STS_THREADS", "").strip()
    if not setting:
        return numba.config.NUMBA_DEFAULT_NUM_THREADS
    if not setting.isdecimal() or int(setting) < 1:
        raise InputError(
            f"SPACY_STS_THREADS is '{setting}'. Set it to a whole number from 1 up, or unset it."
        )
    return int(setting)


def thread_map(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`function` of each item, in order.

    The threads last for one call only: a lasting pool would be dead in a forked child.
    """
    items = list(items)
    threads = min(thread_count(), len(items))
    if threads <= 1:
        return [function(item) for item in items]
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(function, items))
    finally:
        pool.shutdown(cancel_futures=True)


def slices(costs: np.ndarray, budget: float) -> list[slice]:
    """Cut a run of jobs into consecutive slices that each cost about `budget`, or hold one job."""
    starts = np.flatnonzero(np.diff((np.cumsum(costs) - costs) // budget, prepend=-1)).tolist()
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(costs)])]
