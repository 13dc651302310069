"""A searchable collection of texts that can be edited and saved."""

import threading
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

from spacy.language import Language

from ..arrays.progress import progress_bar
from ..components.pipelines import check_pipeline, model_of
from ..components.texts import Text, as_column, check_k
from ..errors import InputError
from ..scorer.model import check_min_score
from ..search.collection import Collection, Id, StoredIndex
from ..search.hits import Hit
from ..search.metadata import NO_METADATA, as_filter, as_json
from ..search.neighbours import check_searchable
from ..search.querying import answer
from ..search.searching import candidate_count
from .inputs import Ignore, as_patterns, compared_strings, warn_of_language

# Queries are answered in batches of about this many scored pairs, which bounds the working memory.
_BATCH_PAIRS = 50_000


def _as_id(value: Any) -> Id:
    if not isinstance(value, str | Integral):
        raise TypeError(
            f"The id {value!r:.40} is not a string or an integer. Convert it with str()."
        )
    return str.__str__(value) if isinstance(value, str) else int(value)


def _as_ids(ids: Id | Iterable[Id]) -> list[Id]:
    listed = [ids] if isinstance(ids, str | Integral) else as_column(ids, "ids")
    return [_as_id(value) for value in listed]


def _as_metadata(metadata: Iterable[Mapping[str, Any] | None] | None, count: int) -> list[str]:
    """Check that there is one dict for each text, and return them as JSON."""
    if metadata is None:
        return [NO_METADATA] * count
    if isinstance(metadata, Mapping) or hasattr(metadata, "columns"):
        raise TypeError(
            f"The metadata is one {type(metadata).__name__}. Give a list with a dict for each "
            'text, such as [{"product": "app"}] or table.to_dict("records").'
        )
    listed = as_column(metadata, "dicts")
    if len(listed) != count:
        raise InputError(
            f"There are {count:,} texts and {len(listed):,} dicts of metadata. Give one a text."
        )
    return as_json(listed)


class Index:
    """Finds the texts that are most like a query, by the pipeline's `sts` score.

    It keeps the model that the component has when the index is first used, and saves it with the
    texts. Any method may be called from several threads. Edits take turns, and a search sees each
    one whole or not at all.

    ignore: regular expressions whose matches are dropped from texts and queries before they are
        compared. Hits have their texts whole.
    """

    def __init__(self, nlp: Language, *, ignore: Ignore = None) -> None:
        check_pipeline(nlp)
        self._nlp, self._ignore = nlp, as_patterns(ignore)
        self._has_warned = False
        self._collection: Collection | None = None
        # Held for all of an edit. Searches wait only while its result is put in place.
        self._editing = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_editing"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _editing=threading.RLock())

    def __len__(self) -> int:
        collection = self._collection
        if collection is None:
            return 0
        with collection.lock.reading():
            return len(collection)

    def _opened(self) -> Collection:
        """Return the rows. The first call takes the pipeline's model."""
        if self._collection is None:
            with self._editing:
                if self._collection is None:
                    self._collection = Collection(model_of(self._nlp), self._ignore)
        return self._collection

    def add(
        self,
        texts: Iterable[str | Text],
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Mapping[str, Any] | None] | None = None,
        replace: bool = False,
    ) -> None:
        """Add strings, Docs or Spans. A call that is refused leaves the index as it was.

        ids: a string or an integer for each text. Texts may share one. By default they count up
            from 0, past every integer id that the index has ever had.
        metadata: a dict of JSON values for each text, for `where` and `Hit.metadata`.
        replace: first remove the texts that these ids have, if any.
        """
        strings = compared_strings(self._nlp, texts)
        count = len(strings)
        given = None if ids is None else _as_ids(ids)
        if given is not None and len(given) != count:
            raise InputError(
                f"There are {count:,} texts and {len(given):,} ids. Give one id a text."
            )
        if replace and given is None:
            raise InputError("replace=True needs ids. Give those of the texts to replace.")
        serialized = _as_metadata(metadata, count)
        with self._editing:
            collection = self._opened()
            if given is None:
                given = list(range(collection.next_id, collection.next_id + count))
            replaced = collection.rows_of_ids(given if replace else ())
            size = len(collection) - len(replaced) + count
            check_searchable(size)
            # Each time that it doubles, so that texts which come one by one are checked too.
            if size.bit_length() > len(collection).bit_length() and not self._has_warned:
                self._has_warned = warn_of_language(collection.model, collection.texts + strings)
            embedded = collection.embed(strings)
            has_removed = collection.removed_count or replaced
            if has_removed and collection.neighbours.would_cluster(count):
                # Removed rows must neither shape the cells, nor be why faiss is needed.
                copy = collection.copy_of(collection.present_rows(without=replaced))
                copy.append(embedded, given, serialized)
                self._collection = copy
                return
            with collection.lock.writing():
                rows_before = len(collection.ids)
                try:
                    collection.append(embedded, given, serialized)
                except BaseException:  # after Ctrl-C, no part of the new rows may stay
                    rows = collection.present_rows()
                    self._collection = collection.copy_of(rows[rows < rows_before])
                    raise
                collection.remove(replaced)
            self._compact_if_sparse()

    def remove(
        self, ids: Id | Iterable[Id] | None = None, *, where: Mapping[str, Any] | None = None
    ) -> int:
        """Remove all the texts of these ids, or those that pass `where`, and return how many.

        If an id is not in the index, nothing is removed.
        """
        checked = as_filter(where)
        if (ids is None) == (not checked):
            raise InputError(
                "Give either ids or a where with at least one field, as in remove([3]) or "
                'remove(where={"day": {"<": 5}}).'
            )
        listed = [] if ids is None else _as_ids(ids)
        with self._editing:
            collection = self._opened()
            for id_ in listed:
                if id_ not in collection.rows_of:
                    raise InputError(
                        f"The index has no id {id_!r:.40}, so nothing was removed. "
                        "Leave out the ids for which index.get(id) is empty."
                    )
            rows = collection.rows_passing(checked) if checked else collection.rows_of_ids(listed)
            with collection.lock.writing():
                collection.remove(rows)
            self._compact_if_sparse()
        return len(rows)

    def _compact_if_sparse(self) -> None:
        """Drop the removed rows once they are half, which costs a constant time for each removal."""
        collection = self._opened()
        if collection.removed_count > len(collection):
            self._collection = collection.copy_of(collection.present_rows())

    def get(self, id: Id) -> list[str]:
        """Return an id's texts in the order in which they were added; none for an unknown id."""
        id_, collection = _as_id(id), self._collection
        if collection is None:
            return []
        with collection.lock.reading():
            return [collection.texts[row] for row in collection.rows_of.get(id_, ())]

    def search(
        self,
        query: str | Text,
        k: int = 10,
        min_score: float | None = None,
        where: Mapping[str, Any] | None = None,
    ) -> list[Hit]:
        """Return the k best hits, best first. Each id is returned once, with its best text.

        where: search only the texts whose metadata has these values. A list means any of them,
            and a dict such as {">=": 5} a range.
        """
        if not isinstance(query, str | Text):
            raise TypeError(
                f"The query is {query!r:.40}. Give one string, Doc or Span, or call search_many."
            )
        return self.search_many([query], k, min_score, where)[0]

    def search_many(
        self,
        queries: Iterable[str | Text],
        k: int = 10,
        min_score: float | None = None,
        where: Mapping[str, Any] | None = None,
    ) -> list[list[Hit]]:
        """Return what `search` would for each query, in less time."""
        check_k(k)
        check_min_score(min_score or 0)
        strings, checked = compared_strings(self._nlp, queries), as_filter(where)
        step = max(1, _BATCH_PAIRS // candidate_count(k))
        hits: list[list[Hit]] = []
        # Even a hidden bar takes a while to make, and one batch has nothing to show.
        starts: Iterable[int] = range(0, len(strings), step)
        if len(strings) > step:
            starts = progress_bar("Searching", starts, unit=" batches")
        for start in starts:
            hits += answer(
                self._opened(), strings[start : start + step], k, min_score or 0, checked
            )
        return hits

    def to_disk(self, path: str | Path) -> None:
        """Write the texts and the model to a folder. Nothing of a removed text is written."""
        with self._editing:
            if self._opened().removed_count:
                self._collection = self._opened().copy_of(self._opened().present_rows())
            self._opened().to_stored().to_disk(path)

    def from_disk(self, path: str | Path) -> "Index":
        """Take the saved texts, model and `ignore` in place of its own, and return the index."""
        stored = StoredIndex.from_disk(path)
        if stored.meta["lang"] != self._nlp.lang:
            raise InputError(
                f"The index at {path} is for '{stored.meta['lang']}', and the pipeline for "
                f"'{self._nlp.lang}'. Open it with Index(spacy.blank('{stored.meta['lang']}'))."
            )
        if self._ignore and self._ignore != stored.meta.get("ignore", []):
            raise InputError(
                f"The index at {path} was built with ignore={stored.meta.get('ignore', [])}. "
                "Open it with Index(nlp), or add its texts to a new index."
            )
        with self._editing:
            self._collection = Collection.from_stored(stored)
        return self
