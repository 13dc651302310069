"""The rows of an index: each text with its id, metadata and vector."""

import json
from collections.abc import Iterable, Sequence

import numpy as np

from ..scorer.model import Model
from ..scorer.text.lexicon import READING
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from .growing import Growing
from .ignoring import compared
from .locks import ReadWriteLock
from .metadata import NO_METADATA, Filter, Metadata
from .neighbours import Neighbours
from .searching import Embedded, TextSearch, embed

Id = int | str


class StoredIndex(StoredModel):
    """An index as it is saved. Its one part is the `scorer`.

    Version 1 also held the texts' words, and had no metadata, `next_id` or `reading`.
    Version 2 had no `ignore` or `filtered_fields`.
    """

    kind = "index"
    version = 3


class Collection(TextSearch):
    """Rows are only appended. A removed one is marked, and left out of the next copy.

    Searches hold `lock` for reading, and edits for writing.
    """

    def __init__(self, model: Model, ignore: Sequence[str]) -> None:
        super().__init__(model, Neighbours(), ignore)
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
        """(rows,) a number for each row's id: that of the first row which the id had."""
        return self._first_rows.rows

    def allowed(self, where: Filter) -> np.ndarray | None:
        """Return (rows,) booleans: whether a search may return each. None if it may return all."""
        if where:
            return self.metadata.passing(where, self._is_present.rows)
        return self._is_present.rows if self.removed_count else None

    def present_rows(self, without: Sequence[int] = ()) -> np.ndarray:
        """Return the rows that have not been removed, less the given ones."""
        return np.setdiff1d(np.flatnonzero(self._is_present.rows), without, assume_unique=True)

    def rows_passing(self, where: Filter) -> list[int]:
        """Return the present rows that pass a filter."""
        return np.flatnonzero(self.metadata.passing(where, self._is_present.rows)).tolist()

    def rows_of_ids(self, ids: Iterable[Id]) -> list[int]:
        """Return the rows of these ids, once each."""
        return [row for id_ in set(ids) for row in self.rows_of.get(id_, ())]

    def embed(self, texts: Sequence[str], encoded: np.ndarray | None = None) -> Embedded:
        """Return texts to add, with the vectors of what is compared of them."""
        return embed(self.model, compared(texts, self.patterns), encoded)._replace(texts=texts)

    def append(self, embedded: Embedded, ids: Sequence[Id], metadata: Sequence[str]) -> None:
        """Add rows. metadata: as JSON."""
        self.add(embedded)
        self._append_fields(ids, metadata)

    def _append_fields(self, ids: Sequence[Id], metadata: Sequence[str]) -> None:
        start, earlier = len(self.ids), self.id_codes
        for row, id_ in enumerate(ids, start):
            self.rows_of.setdefault(id_, []).append(row)
        # An id keeps its code when its first row is removed.
        firsts = (self.rows_of[id_][0] for id_ in ids)
        self._first_rows.extend(np.array([earlier[row] if row < start else row for row in firsts]))
        self._is_present.extend(np.ones(len(ids), bool))
        self.ids.extend(ids)
        self.metadata.extend(metadata)
        highest = max((id_ for id_ in ids if isinstance(id_, int)), default=-1)
        self.next_id = max(self.next_id + len(ids), highest + 1)

    def remove(self, rows: Sequence[int]) -> None:
        """Mark these distinct rows as removed."""
        self._is_present.rows[list(rows)] = False
        self.removed_count += len(rows)
        self.metadata.former_names.update(name for row in rows for name in self.metadata[row])
        is_present = self._is_present.rows
        for id_ in {self.ids[row] for row in rows}:
            if left := [row for row in self.rows_of.pop(id_) if is_present[row]]:
                self.rows_of[id_] = left

    def copy_of(self, rows: np.ndarray) -> "Collection":
        """Return a collection of these rows alone."""
        copy = Collection(self.model, self.ignore)
        copy.neighbours = Neighbours.from_arrays(self.neighbours.arrays(rows))
        copy.texts = [self.texts[row] for row in rows]
        if len(self.encoded):
            copy.encoded = Growing(self.encoded.rows[rows])
        copy._append_fields(
            [self.ids[row] for row in rows], [self.metadata.serialized[row] for row in rows]
        )
        copy.next_id = self.next_id
        copy.metadata.former_names = self.metadata.former_names
        copy.metadata.filtered_names = self.metadata.filtered_names
        return copy

    def to_stored(self) -> StoredIndex:
        """Return the rows and the model in the form that is saved. None may be marked as removed."""
        assert not self.removed_count
        arrays = {
            **self.neighbours.arrays(),
            **pack_strings("texts", self.texts),
            **pack_strings("metadata", self.metadata.serialized),
            "ids": np.frombuffer(json.dumps(self.ids).encode(), np.uint8),
            "encoded": self.encoded.rows,
        }
        settings, parts = self.model.to_parts()
        meta = {
            **settings,
            "lang": self.model.lang,
            "ignore": self.ignore,
            "filtered_fields": sorted(self.metadata.filtered_names),
            "next_id": self.next_id,
            "reading": READING,
        }
        return StoredIndex(meta, arrays, parts)

    @classmethod
    def from_stored(cls, stored: StoredIndex) -> "Collection":
        """Rebuild a collection from any version of the saved form."""
        arrays, meta = stored.arrays, stored.meta
        collection = cls(Model.from_parts(meta, stored.parts), meta.get("ignore", ()))
        texts = collection.texts = unpack_strings("texts", arrays)
        has_metadata = "metadata" in arrays
        metadata = (
            unpack_strings("metadata", arrays) if has_metadata else [NO_METADATA] * len(texts)
        )
        collection._append_fields(json.loads(arrays["ids"].tobytes()), metadata)
        collection.metadata.filtered_names = set(meta.get("filtered_fields", ()))
        collection.next_id = meta.get("next_id", collection.next_id)
        collection.encoded = Growing(arrays["encoded"])
        if meta.get("reading") == READING:
            collection.neighbours = Neighbours.from_arrays(arrays)
        else:  # its texts were split into other words than a query is now
            encoded = arrays["encoded"] if meta["encoder"] else None
            collection.neighbours.add(collection.embed(texts, encoded).vectors)
        return collection
