"""An array that is appended to."""

import numpy as np


class Growing:
    """Appends cost amortised constant time. The first rows are not copied, so they may be mapped."""

    def __init__(self, rows: np.ndarray) -> None:
        self._buffer, self._size = rows, len(rows)

    def __len__(self) -> int:
        return self._size

    @property
    def rows(self) -> np.ndarray:
        """A view of the rows so far."""
        return self._buffer[: self._size]

    def extend(self, rows: np.ndarray) -> None:
        """Append rows. An empty array takes the width of the first rows that it is given."""
        if len(rows) == 0:
            return
        end = self._size + len(rows)
        if end > len(self._buffer):
            spare = self._size // 2
            larger = np.empty((end + spare, *rows.shape[1:]), self._buffer.dtype)
            if self._size:
                larger[: self._size] = self.rows
            self._buffer = larger
        self._buffer[self._size : end] = rows
        self._size = end
