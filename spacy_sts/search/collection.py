"""The rows of an index: each text with its id, metadata and vector."""

import json
from collections.abc import Iterable, Sequence

import numpy as np

from ..scorer.model import Model
from ..scorer.text.lexicon import READING
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from .growing import Growing
from .locks import ReadWriteLock
from .metadata import NO_METADATA, Filter, Metadata
from .neighbours import Neighbours
from .searching import Embedded, TextSearch, embed

Id = int | str


class StoredIndex(StoredModel):
    """An index as it is saved. Its one part is the `scorer`.

    Version 1 also held the texts' words, and had no metadata, `next_id` or `reading`.
    """

    kind = "index"
    version = 2


class Collection(TextSearch):
    """Rows are only appended. A removed one is marked, and left out of the next `compacted` copy.

    Searches hold `lock` for reading, and edits for writing.
    """

    def __init__(self, model: Model) -> None:
        super().__init__(model, Neighbours())
        self.lock = ReadWriteLock()
        self.ids: list[Id] = []
        self.metadata = Metadata()
        self.rows_of: dict[Id, list[int]] = {}  # only the ids that have not been removed
        self.next_id = 0  # above every integer id so far, and at least the number of texts so far
        self.removed_count = 0
        self._is_present = Growing(np.empty(0, bool))
        self._first_rows = Growing(np.empty(0, np.int64))

    def __len__(self) -> int:
        return len(self.texts) - self.removed_count

    @property
    def id_codes(self) -> np.ndarray:
        """(rows,) a number for each row's id: that of the id's first row."""
        return self._first_rows.rows

    def allowed(self, where: Filter) -> np.ndarray | None:
        """Return (rows,) booleans: whether a search may return each. None if it may return all."""
        if where:
            return self.metadata.passing(where) & self._is_present.rows
        return self._is_present.rows if self.removed_count else None

    def append(self, embedded: Embedded, ids: Sequence[Id], metadata: Sequence[str]) -> None:
        """Add rows. metadata: as JSON."""
        self.add(embedded)
        self._append_fields(ids, metadata)

    def _append_fields(self, ids: Sequence[Id], metadata: Sequence[str]) -> None:
        for row, id_ in enumerate(ids, len(self.ids)):
            self.rows_of.setdefault(id_, []).append(row)
        self._first_rows.extend(np.array([self.rows_of[id_][0] for id_ in ids], np.int64))
        self._is_present.extend(np.ones(len(ids), bool))
        self.ids.extend(ids)
        self.metadata.extend(metadata)
        highest = max((id_ for id_ in ids if isinstance(id_, int)), default=-1)
        self.next_id = max(self.next_id + len(ids), highest + 1)

    def remove(self, ids: Iterable[Id]) -> None:
        """Mark the rows of these ids as removed. An id that has none is passed over."""
        rows = [row for id_ in ids for row in self.rows_of.pop(id_, ())]
        self._is_present.rows[rows] = False
        self.removed_count += len(rows)

    def compacted(self, without: Iterable[Id] = ()) -> "Collection":
        """Return a copy that lacks the removed rows, and those of the given ids."""
        is_kept = self._is_present.rows.copy()
        is_kept[[row for id_ in without for row in self.rows_of.get(id_, ())]] = False
        rows = np.flatnonzero(is_kept)
        copy = Collection(self.model)
        copy.neighbours = Neighbours.from_arrays(self.neighbours.arrays(rows))
        copy.texts = [self.texts[row] for row in rows]
        if len(self.encoded):
            copy.encoded = Growing(self.encoded.rows[rows])
        copy._append_fields(
            [self.ids[row] for row in rows], [self.metadata.serialized[row] for row in rows]
        )
        copy.next_id = self.next_id
        return copy

    def to_stored(self) -> StoredIndex:
        """Return the rows and the model in the form that is saved. Compact them first."""
        assert not self.removed_count
        arrays = {
            **self.neighbours.arrays(),
            **pack_strings("texts", self.texts),
            **pack_strings("metadata", self.metadata.serialized),
            "ids": np.frombuffer(json.dumps(self.ids).encode(), np.uint8),
            "encoded": self.encoded.rows,
        }
        meta = {
            "lang": self.model.lang,
            "encoder": self.model.encoder,
            "next_id": self.next_id,
            "reading": READING,
        }
        return StoredIndex(meta, arrays, {"scorer": self.model.stored})

    @classmethod
    def from_stored(cls, stored: StoredIndex) -> "Collection":
        """Rebuild a collection from any version of the saved form."""
        arrays, meta = stored.arrays, stored.meta
        collection = cls(Model(stored.parts["scorer"], meta["encoder"]))
        texts = collection.texts = unpack_strings("texts", arrays)
        has_metadata = "metadata" in arrays
        metadata = (
            unpack_strings("metadata", arrays) if has_metadata else [NO_METADATA] * len(texts)
        )
        collection._append_fields(json.loads(arrays["ids"].tobytes()), metadata)
        collection.next_id = meta.get("next_id", collection.next_id)
        collection.encoded = Growing(arrays["encoded"])
        if meta.get("reading") == READING:
            collection.neighbours = Neighbours.from_arrays(arrays)
        else:  # its texts were split into other words than a query is now
            encoded = arrays["encoded"] if meta["encoder"] else None
            collection.neighbours.add(embed(collection.model, texts, encoded).vectors)
        return collection
