"""A lock that lets searches run side by side, and an edit alone."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class ReadWriteLock:
    """A waiting writer keeps new readers out, so steady searching cannot starve it.

    It is not reentrant. A pickled or copied lock is a new, free one.
    """

    def __init__(self) -> None:
        self._turnstile = threading.Lock()
        self._readers_changed = threading.Condition()
        self._readers = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Hold the lock together with any other readers."""
        with self._turnstile, self._readers_changed:
            self._readers += 1
        try:
            yield
        finally:
            with self._readers_changed:
                self._readers -= 1
                self._readers_changed.notify_all()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Hold the lock alone."""
        with self._turnstile:
            with self._readers_changed:
                self._readers_changed.wait_for(lambda: self._readers == 0)
            yield
