"""Where shards are counted: on this machine's cores, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Collection, Iterator
from concurrent import futures
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from ...arrays.threads import thread_count
from ...errors import InputError, import_extra

_RESUME = "Finished shards are kept, so the same command resumes the build."
_MOST_PROCESSES_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more
# How long a cluster may be without workers: time enough to restart a dead one.
_PATIENCE_SECONDS = 60
# A scheduler that gives no answer in this time is frozen or cut off.
_ANSWER_SECONDS = 120
_POLL_SECONDS = 1


class Workers:
    """An executor with a fixed number of workers."""

    def __init__(self, executor: Executor, size: int) -> None:
        self.executor = executor
        self._size = size

    def size(self) -> int:
        """Return how many shards can be counted at once."""
        return self._size

    def wait(self, running: Collection[Future[Any]]) -> set[Future[Any]]:
        """Wait until at least one of the jobs is done, and return those that are."""
        return futures.wait(running, return_when=futures.FIRST_COMPLETED).done


def start_workers(scheduler: str | None) -> AbstractContextManager[Workers]:
    """Start local workers, or connect to the Dask scheduler at this address."""
    return _local() if scheduler is None else _cluster(scheduler)


@contextmanager
def _local() -> Iterator[Workers]:
    count = thread_count()
    if sys.platform == "win32":
        count = min(count, _MOST_PROCESSES_ON_WINDOWS)
    executor = ThreadPoolExecutor(1) if count == 1 else _QuietProcessPool(count)
    try:
        yield Workers(executor, count)
    except BrokenProcessPool:
        raise InputError(
            "A worker process died, most likely for lack of memory. "
            f"Set SPACY_STS_THREADS to fewer workers. {_RESUME}"
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


class _QuietProcessPool(ProcessPoolExecutor):
    """Processes that leave Ctrl-C to their parent from their first instant.

    A worker imports modules for seconds before any code of ours runs in it. So it is started from
    a thread that blocks the signal, and inherits that. Nor can Ctrl-C cut that thread's work short.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count, multiprocessing.get_context("spawn"), _follow_parent)
        self._starter = ThreadPoolExecutor(1, initializer=_block_interrupts)

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return self._starter.submit(super().submit, function, *args, **kwargs).result()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._starter.shutdown()
        super().shutdown(wait, cancel_futures=cancel_futures)


def _block_interrupts() -> None:
    if sys.platform != "win32":  # which has no signal masks
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


class _SchedulerLost(Exception):
    pass


class _ClusterWorkers(Workers):
    """The workers of a Dask cluster, which may come and go."""

    def __init__(self, client: Any, address: str) -> None:
        self.executor = client.get_executor(pure=False)
        self._client, self._address = client, address

    def size(self) -> int:
        return max(1, self._threads())

    def wait(self, running: Collection[Future[Any]]) -> set[Future[Any]]:
        """Dask would keep the jobs for ever, in case a worker joins. We give up after a while."""
        deadline = None
        while True:
            if done := futures.wait(running, _POLL_SECONDS, futures.FIRST_COMPLETED).done:
                return done
            if self._threads():
                deadline = None
            elif deadline is None:
                deadline = time.monotonic() + _PATIENCE_SECONDS
                warnings.warn(
                    f"The scheduler at {self._address} has lost all its workers. "
                    f"Waiting {_PATIENCE_SECONDS} seconds for new ones.",
                    stacklevel=2,
                )
            elif time.monotonic() > deadline:
                raise InputError(
                    f"Every worker of the scheduler at {self._address} has died. See their logs, "
                    f"and start new ones: dask worker {self._address}. {_RESUME}"
                )

    def _threads(self) -> int:
        if self._client.status != "running":
            raise _SchedulerLost
        try:
            return sum(self._client.nthreads(callback_timeout=_ANSWER_SECONDS).values())
        except (OSError, futures.TimeoutError) as error:
            raise _SchedulerLost from error


@contextmanager
def _cluster(address: str) -> Iterator[Workers]:
    distributed = import_extra("distributed", "dask")
    with _without_dask_tracebacks(), _connect(distributed, address) as client:
        try:
            _wait_for_a_worker(client, address)
            yield _ClusterWorkers(client, address)
        except distributed.KilledWorker as error:
            raise InputError(
                f"Workers kept dying on one shard ({error}). Give them more memory. {_RESUME}"
            ) from None
        except Exception as error:
            # Dask cancels the jobs of a lost scheduler, and refuses new ones with various errors.
            lost = (_SchedulerLost, futures.CancelledError, distributed.comm.CommClosedError)
            if isinstance(error, lost) or client.status != "running":
                raise InputError(
                    f"The connection to the Dask scheduler at {address} was lost. Start it and its "
                    f"workers again. {_RESUME}"
                ) from error
            raise


def _connect(distributed: Any, address: str) -> Any:
    try:
        return distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address} ({error}). Start one with `dask scheduler`, "
            "and give --scheduler the address that it prints."
        ) from None


def _wait_for_a_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_PATIENCE_SECONDS)
    except (TimeoutError, futures.TimeoutError):  # two classes before Python 3.11
        raise InputError(
            f"The scheduler at {address} has no workers. Start some: dask worker {address}"
        ) from None


@contextmanager
def _without_dask_tracebacks() -> Iterator[None]:
    """Dask's background tasks log a traceback for each broken connection, which we report once."""

    def has_no_traceback(record: logging.LogRecord) -> bool:
        return not record.exc_info

    names = ("distributed.client", "distributed.batched", "distributed.core", "tornado.application")
    loggers = [logging.getLogger(name) for name in names]
    for logger in loggers:
        logger.addFilter(has_no_traceback)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(has_no_traceback)
