"""Inner loops: compiled with numba, or run as plain Python while the work is too small to pay."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

_PACKAGE = Path(__file__).parents[1]
# How many seconds a process may still spend in the interpreter. Compiling takes ten times as long.
_allowance = 4.0
_OPTIONS = {
    "error_model": "numpy",
    # Reassociation lets sums use vector instructions. NaN and infinity keep their meaning.
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,  # no C code calls a kernel
}


@cache
def _stamp(system: str) -> str:
    """Digest the sources that a package's kernels may call: its own, and those of `arrays`."""
    folders = (_PACKAGE / name for name in (system, "arrays"))
    files = sorted({file for folder in folders for file in folder.rglob("*.py")})
    sources = (file.read_bytes() for file in files)
    # Only a file that defines kernels, or says that they read its constants, can change one.
    return f"{zlib.crc32(b''.join(source for source in sources if b'kernel' in source)):08x}"


def kernel(function: F) -> F:
    """Compile a function on first use. It releases the GIL, and is cached on disk if it can be."""
    # numba notices a change only in the function's own file, and would go on using the old code
    # of a kernel that it calls in another. The name is part of the cache's key.
    function.__qualname__ += "_" + _stamp(function.__module__.split(".")[1])
    options = {**_OPTIONS, "nogil": True, "_nrt": True}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # numba found no writable folder for its cache
        return numba.njit(**options)(function)


def subroutine(function: F) -> F:
    """Let kernels call a function that makes no array. Called from Python, it runs as Python.

    It needs no wrapper for Python and counts no references, so it compiles and runs much faster.
    """
    return register_jitable(**_OPTIONS, _nrt=False)(function)


def allocating_subroutine(function: F) -> F:
    """Do the same for a function that makes or returns an array, or calls one that does."""
    return register_jitable(**_OPTIONS, _nrt=True)(function)


@cache
def interpreted(compiled: Any) -> Callable[..., Any]:
    """Return a kernel as plain Python, which calls the plain forms of the kernels that it uses."""
    function = getattr(compiled, "py_func", compiled)  # a subroutine is plain already
    names = dict(function.__globals__)
    for name in function.__code__.co_names:
        called = names.get(name)
        is_ours = callable(called) and str(called.__module__).startswith(f"{_PACKAGE.name}.")
        if is_ours and not isinstance(called, type):
            names[name] = interpreted(called)
    return FunctionType(function.__code__, names, function.__name__, function.__defaults__)


@cache
def _is_on_disk(compiled: Any) -> bool:
    folder = compiled.stats.cache_path
    return bool(folder) and any(Path(folder).glob(f"*.{compiled.__qualname__}-*.nbi"))


def run(compiled: Callable[..., R], *arguments: Any, seconds: float) -> R:
    """Call a kernel, in the interpreter if that spares the caller a wait for the compiler.

    seconds: about how long the interpreter would take over this call.
    """
    global _allowance
    if _allowance <= 0 or getattr(compiled, "overloads", True) or _is_on_disk(compiled):
        return compiled(*arguments)
    _allowance -= seconds
    if _allowance <= 0:
        return compiled(*arguments)
    with np.errstate(all="ignore"):  # hashes overflow on purpose
        return interpreted(compiled)(*arguments)
