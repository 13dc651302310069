"""Running jobs on several threads."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

import numba
import numpy as np

from ..errors import InputError

T = TypeVar("T")
R = TypeVar("R")


def thread_count() -> int:
    """Return SPACY_STS_THREADS, or else the number of cores that this process may use."""
    setting = os.environ.get("SPACY_STS_THREADS", "").strip()
    if not setting:
        return numba.config.NUMBA_DEFAULT_NUM_THREADS
    if not setting.isdecimal() or int(setting) < 1:
        raise InputError(
            f"SPACY_STS_THREADS is '{setting}'. Set it to a whole number from 1 up, or unset it."
        )
    return int(setting)


def thread_map(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """Apply a function to each item on several threads, and return the results in order.

    The threads last for one call only: a lasting pool would be dead in a forked child.
    """
    items = list(items)
    threads = min(thread_count(), len(items))
    if threads <= 1:
        return [function(item) for item in items]
    pool = ThreadPoolExecutor(threads)
    try:
        jobs = [pool.submit(copy_context().run, function, item) for item in items]
        results = [job.result() for job in jobs]
    except BaseException as error:
        pool.shutdown(wait=not isinstance(error, KeyboardInterrupt), cancel_futures=True)
        raise
    pool.shutdown()
    return results


def in_background(function: Callable[..., R], *arguments: Any) -> R:
    """Call a function on another thread, and wait. After Ctrl-C it ends there unheeded."""
    result: Future[R] = Future()

    def work() -> None:
        try:
            result.set_result(function(*arguments))
        except BaseException as error:
            result.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=(work,), daemon=True)
    thread.start()
    thread.join()
    return result.result()


def slices(costs: np.ndarray, budget: float) -> list[slice]:
    """Cut a run of jobs into consecutive slices that each cost about `budget`, or hold one job."""
    starts = np.flatnonzero(np.diff((np.cumsum(costs) - costs) // budget, prepend=-1)).tolist()
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(costs)])]
