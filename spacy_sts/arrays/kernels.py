"""Inner loops: compiled with numba, or run as plain Python while the work is too small to pay."""

import gc
import signal
import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, cached_property, partial, wraps
from itertools import count
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numba.extending import register_jitable

from .progress import announce
from .threads import in_background

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

_OPTIONS = {
    "error_model": "numpy",
    # Reassociation lets sums use vector instructions. NaN and infinity keep their meaning.
    "fastmath": {"reassoc", "contract", "nsz"},
    "no_cfunc_wrapper": True,  # no C code calls a kernel
}
_LONGEST_INTERPRETED = 3.0  # seconds; compiling takes several times as long
_MOST_INTERPRETED = 100  # batches; a process that brings more is a loop or a service

_batches = count()
_is_interpreting: ContextVar[bool | None] = ContextVar("is_interpreting", default=None)


class Kernel:
    """A function that numba compiles on first use. It releases the GIL, and is cached on disk."""

    def __init__(self, function: FunctionType) -> None:
        self.function = function
        self.__doc__, self.__module__ = function.__doc__, function.__module__
        self._returns = function.__annotations__.get("return", Any) is not None

    @cached_property
    def compiled(self) -> Any:
        # numba notices a change only in the function's own file. The name is in its cache's key.
        stamped = _with_globals(self.function, self.function.__globals__)
        stamped.__qualname__ += f"_{_stamp(self.function):08x}"
        options = {**_OPTIONS, "nogil": True, "_nrt": True}
        try:
            return numba.njit(cache=True, **options)(stamped)
        except RuntimeError:  # numba found no writable folder for its cache
            return numba.njit(**options)(stamped)

    @property
    def _numba_type_(self) -> Any:
        """Lets other kernels call this one."""
        return numba.typeof(self.compiled)

    @cached_property
    def _is_on_disk(self) -> bool:
        folder, name = self.compiled.stats.cache_path, self.compiled.__qualname__
        return bool(folder) and any(Path(folder).glob(f"*.{name}-*.nbi"))

    def __call__(self, *arguments: Any) -> Any:
        if self.compiled.overloads:
            if not self._returns:
                return self.compiled(*arguments)
        elif _is_interpreting.get() and not self._is_on_disk:
            with np.errstate(all="ignore"):  # hashes overflow on purpose
                return _interpreted(self.function)(*arguments)
        with _interrupts_deferred():
            return self.compiled(*arguments)


def kernel(function: F) -> F:
    """Make a `Kernel`. Ctrl-C waits for it to end, so a call should take under a second."""
    return cast(F, Kernel(cast(FunctionType, function)))


def long_kernel(function: F) -> F:
    """Make a kernel that Ctrl-C does not wait for. It must write only to its job's own arrays."""
    return cast(F, wraps(function)(partial(in_background, kernel(function))))


def subroutine(function: F) -> F:
    """Let kernels call a function that makes no array. Called from Python, it runs as Python.

    It needs no wrapper for Python and counts no references, so it compiles and runs much faster.
    """
    return register_jitable(**_OPTIONS, _nrt=False)(function)


def allocating_subroutine(function: F) -> F:
    """Do the same for a function that makes or returns an array, or calls one that does."""
    return register_jitable(**_OPTIONS, _nrt=True)(function)


@contextmanager
def batch_of_work(seconds: float) -> Iterator[bool]:
    """Decide whether the kernels of one batch are interpreted, if they are not yet compiled.

    seconds: about how long the interpreter would take. A batch within another follows that one.
    """
    is_interpreting = _is_interpreting.get()
    if is_interpreting is None:
        is_interpreting = seconds < _LONGEST_INTERPRETED and next(_batches) < _MOST_INTERPRETED
    token = _is_interpreting.set(is_interpreting)
    try:
        yield is_interpreting
    finally:
        _is_interpreting.reset(token)


def run(function: Callable[..., R], *arguments: Any, seconds: float) -> R:
    """Call one kernel as a `batch_of_work`."""
    with batch_of_work(seconds):
        return function(*arguments)


def cache_folder() -> Path | None:
    """Return the folder under which compiled kernels are kept, or None if none is writable."""
    try:
        folder = Path(numba.njit(cache=True)(cache_folder).stats.cache_path)
    except RuntimeError:
        return None
    return folder.parents[1] if folder.name == "__pycache__" else folder.parent


def _is_ours(value: object) -> bool:
    module = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(module).startswith("spacy_sts.")


def _globals_of(function: FunctionType) -> dict[str, Any]:
    """Return the global values that a function names, with kernels as their plain functions."""
    names, space = function.__code__.co_names, function.__globals__
    found = {name: space[name] for name in names if name in space}
    return {name: v.function if isinstance(v, Kernel) else v for name, v in found.items()}


@cache
def _source(path: str) -> int:
    return zlib.crc32(Path(path).read_bytes())


@cache
def _stamp(function: FunctionType) -> int:
    """Digest all that a function reaches: its file, the constants that it reads, and its callees."""
    parts: list[object] = [_source(function.__code__.co_filename)]
    values, names = list(_globals_of(function).values()), function.__code__.co_names
    for module in [v for v in values if isinstance(v, ModuleType) and _is_ours(v)]:
        values += [vars(module)[name] for name in names if name in vars(module)]
    for value in values:
        value = value.function if isinstance(value, Kernel) else value
        value = getattr(value, "_defn", value)  # the source of an intrinsic
        if isinstance(value, FunctionType) and _is_ours(value):
            parts.append(_stamp(value))
        elif isinstance(value, type):
            parts.append(getattr(value, "_fields", None))
        elif not (callable(value) or isinstance(value, ModuleType)):
            parts.append(np.asarray(value).tolist())
    return zlib.crc32(repr(parts).encode())


def _with_globals(function: FunctionType, names: dict[str, Any]) -> FunctionType:
    return FunctionType(function.__code__, names, function.__name__, function.__defaults__)


@cache
def _interpreted(function: FunctionType) -> FunctionType:
    """Return a copy of a function that calls the plain forms of the kernels that it uses."""
    callees = {
        name: _interpreted(value)
        for name, value in _globals_of(function).items()
        if isinstance(value, FunctionType) and _is_ours(value)
    }
    return _with_globals(function, function.__globals__ | callees)


_deferred: list[Callable[[], object]] = []


def _raise_deferred() -> None:
    if threading.current_thread() is threading.main_thread():
        while _deferred:
            _deferred.pop()()


@contextmanager
def _interrupts_deferred() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends, or the compiler starts its next pass.

    numba calls Python to return an array or a tuple, and LLVM calls it to load compiled code.
    Neither expects an exception there, and the first crashes on one.
    """
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        yield
        return
    signal.signal(signal.SIGINT, lambda *caught: _deferred.append(partial(handler, *caught)))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        _raise_deferred()


class _PassListener(event.Listener):
    def on_start(self, _: event.Event) -> None:
        _raise_deferred()

    def on_end(self, _: event.Event) -> None:
        pass


class _CompileListener(event.Listener):
    """Says once that kernels are being compiled. numba compiles on one thread at a time."""

    def __init__(self) -> None:
        self._has_spoken = False
        self._paused_for: object = None

    def on_start(self, compiling: event.Event) -> None:
        dispatcher = compiling.data["dispatcher"]
        if not _is_ours(dispatcher.py_func):
            return
        if not self._has_spoken:
            self._has_spoken = True
            announce(
                "Compiling spacy-sts for this machine, which can take half a minute. Later runs "
                "load the result. To do this ahead of time, run: spacy-sts compile"
            )
        if gc.isenabled():  # the compiler makes millions of objects, and collecting slows it
            self._paused_for = dispatcher
            gc.disable()

    def on_end(self, compiling: event.Event) -> None:
        if compiling.data["dispatcher"] is self._paused_for:
            self._paused_for = None
            gc.enable()


event.register("numba:run_pass", _PassListener())
event.register("numba:compile", _CompileListener())
