"""Compiling inner loops with numba."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba

F = TypeVar("F", bound=Callable[..., Any])


_PACKAGE = Path(__file__).parents[1]


@cache
def _stamp(system: str) -> str:
    """A digest of the sources that a package's kernels may call: its own, and those of `arrays`."""
    files = sorted(
        {file for name in (system, "arrays") for file in (_PACKAGE / name).rglob("*.py")}
    )
    return f"{zlib.crc32(b''.join(file.read_bytes() for file in files)):08x}"


def kernel(function: F) -> F:
    """Compile a function on first use. It releases the GIL, and is cached on disk if it can be."""
    # numba notices a change only in the function's own file, and would go on using the old code
    # of a kernel that it calls in another. The name is part of the cache's key.
    function.__qualname__ += "_" + _stamp(function.__module__.split(".")[1])
    # Reassociation lets sums use vector instructions. NaN and infinity keep their meaning.
    options = {"nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "nsz"}}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no writable folder for its cache
        return numba.njit(**options)(function)
