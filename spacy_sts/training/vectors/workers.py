"""Where shards are counted: on this machine's cores, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple

from ...arrays.threads import thread_count
from ...errors import InputError, import_extra

_RESUME = "Finished shards are kept, so the same command resumes the build."


class Workers(NamedTuple):
    executor: Executor
    size: Callable[[], int]  # a cluster's may change


def start_workers(scheduler: str | None) -> AbstractContextManager[Workers]:
    return _local() if scheduler is None else _cluster(scheduler)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _local() -> Iterator[Workers]:
    count = thread_count()
    executor: Executor = (
        ThreadPoolExecutor(1)
        if count == 1
        else ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    )
    try:
        yield Workers(executor, lambda: count)
    except BrokenProcessPool:
        raise InputError(
            "A worker process died, most likely for lack of memory. "
            f"Set SPACY_STS_THREADS to fewer workers. {_RESUME}"
        ) from None
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    distributed = import_extra("distributed", "dask")
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`, "
            "and give --scheduler the address that it prints."
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=60)
        except TimeoutError:
            raise InputError(
                f"The scheduler at {address} has no workers. Start some: dask worker {address}"
            ) from None
        try:
            executor = client.get_executor(pure=False)
            yield Workers(executor, lambda: max(1, sum(client.nthreads().values())))
        except distributed.KilledWorker as error:
            raise InputError(
                f"Workers kept dying on one shard ({error}). Give them more memory. {_RESUME}"
            ) from None
