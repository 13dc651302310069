"""The English words among which the other languages' words are placed."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from ...arrays.dense import unit
from ...scorer.table import WordTable
from ..scorer.teachers import Teacher

_COUNT = 25_000
_NEIGHBOURS = 6
_RIDGE = 3.0


class Anchors:
    """The commonest English dictionary forms, in the table and as the teacher sees them.

    words, rows: each one's spelling and row. directions, weights: its vector in the table.
    taught: its vector by the teacher. index: the anchor of each entry that is a form of one.
    """

    def __init__(self, table: WordTable, teacher: Teacher) -> None:
        entries, stems = table.entries, table.arrays["stems"]
        by_count = np.argsort(-table.arrays["counts"], kind="stable").tolist()
        common = [row for row in by_count if entries[row].isalpha()][:_COUNT]
        self.table = table
        self.rows = np.array(list(dict.fromkeys(stems[common].tolist())))
        self.words = [entries[row] for row in self.rows]
        place = {row: i for i, row in enumerate(self.rows.tolist())}
        self.index = {e: place[stem] for e, stem in zip(entries, stems.tolist()) if stem in place}
        self.index |= {word: i for i, word in enumerate(self.words)}
        vectors = table.vectors[self.rows]
        self.directions, self.weights = unit(vectors), np.linalg.norm(vectors, axis=1)
        taught = teacher.encode(self.words)
        # Words that stand alone all point one way, which says nothing of their meaning.
        self._centre = taught.mean(axis=0)
        self.taught = unit(taught - self._centre)
        gram = self.taught.T @ self.taught + _RIDGE * np.eye(taught.shape[1])
        self._map = np.linalg.solve(gram, self.taught.T @ self.directions).astype(np.float32)

    def usual_weights(self, frequencies: np.ndarray) -> np.ndarray:
        """Return the weight of a typical English word with each of these shares of running text."""
        counts = self.table.arrays["counts"]
        shares = np.log((counts[self.rows] + 1) / counts.sum())
        curve = np.polyfit(shares, np.log(self.weights.clip(0.01)), 2, w=np.exp(shares / 4))
        return np.exp(np.polyval(curve, np.log(frequencies).clip(-12, shares.max())))

    def centred(self, taught: np.ndarray) -> np.ndarray:
        """Return the teacher's vectors of words as they compare with `taught`."""
        return unit(taught - self._centre)

    def mapped(self, centred: np.ndarray) -> np.ndarray:
        """Carry vectors into the table's space, by the linear map that best carries the anchors."""
        return unit(centred @ self._map)

    def nearest(self, centred: np.ndarray) -> sparse.csr_array:
        """Return (words, anchors), with the cosines of each word's nearest few."""
        columns = np.zeros((len(centred), _NEIGHBOURS), np.int64)
        values = np.zeros(columns.shape, np.float32)
        for start in range(0, len(centred), 256):
            block = slice(start, start + 256)
            cosines = centred[block] @ self.taught.T
            rows = np.arange(len(cosines))
            for k in range(_NEIGHBOURS):
                best = columns[block, k] = cosines.argmax(axis=1)
                values[block, k], cosines[rows, best] = cosines[rows, best], -1
        offsets = np.arange(len(centred) + 1) * _NEIGHBOURS
        return sparse.csr_array(
            (values.ravel(), columns.ravel(), offsets), (len(centred), len(self.rows))
        )

    def matrix(self, words: Sequence[str]) -> sparse.csr_array:
        """Return (words, anchors), with a 1 where an English word is a form of an anchor."""
        known = [i for i, word in enumerate(words) if word in self.index]
        places = known, [self.index[words[i]] for i in known]
        return sparse.csr_array((np.ones(len(known)), places), (len(words), len(self.rows)))
