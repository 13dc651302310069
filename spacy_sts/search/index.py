"""A searchable collection of texts."""

import json
from collections.abc import Iterable, Sequence
from numbers import Integral
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..components.texts import Text
from ..errors import InputError
from ..scorer.model import score
from ..storage.models import StoredModel
from ..storage.strings import pack_strings, unpack_strings
from .collection import Collection, as_list, as_string, check_min_score, check_pipeline
from .neighbours import Neighbours, check_searchable

_BLOCK = 20_000
_REACH = 30_000
_LEAST_CANDIDATES, _CANDIDATES_PER_HIT = 100, 20
_BATCH_PAIRS = 100_000


class Hit(NamedTuple):
    id: Any
    text: str
    score: float


class _StoredIndex(StoredModel):
    kind = "index"


def _checked_ids(ids: Iterable[Any], count: int) -> list[int | str]:
    listed = [ids] if isinstance(ids, str) else list(ids)
    if len(listed) != count:
        raise InputError(f"There are {count:,} texts and {len(listed):,} ids. Give one id a text.")
    for value in listed:
        if not isinstance(value, str | Integral):
            raise TypeError(
                f"The id {value!r:.40} is not a string or an integer. Convert it with str()."
            )
    return [str(value) if isinstance(value, str) else int(value) for value in listed]


class Index:
    """Finds the texts that are most like a query, by the pipeline's `sts` score.

    It keeps the model that the component has when the first texts are added, and saves it with
    them. Searching is safe from several threads; adding is not.
    """

    def __init__(self, nlp: Language) -> None:
        check_pipeline(nlp)
        self._nlp = nlp
        self._texts: list[str] = []
        self._ids: list[int | str] = []
        self._state: tuple[Collection, Neighbours] | None = None

    def __len__(self) -> int:
        return len(self._texts)

    def _started(self) -> tuple[Collection, Neighbours]:
        if self._state is None:
            collection = Collection.of(self._nlp)
            self._state = collection, Neighbours(collection.scorer.table.dimensions)
        return self._state

    def add(self, texts: Iterable[str | Text], ids: Iterable[int | str] | None = None) -> None:
        """Add strings or Docs. An id defaults to the text's position, and texts may share one."""
        texts = as_list(texts, len(self))
        count = len(texts)
        new_ids = range(len(self), len(self) + count) if ids is None else _checked_ids(ids, count)
        check_searchable(len(self) + count)
        collection, neighbours = self._started()
        # All is read before anything is kept, so a text that is refused leaves the index as it was.
        new = collection.read(texts)
        blocks = [np.arange(start, min(start + _BLOCK, count)) for start in range(0, count, _BLOCK)]
        vectors = np.empty((count, collection.scorer.table.dimensions), np.float16)
        for rows in tqdm(blocks, desc="Indexing", delay=2):
            vectors[rows] = new.reading(rows).vectors()
        neighbours.add(vectors)
        for rows in blocks:
            collection.extend(*new.take(rows))
        self._texts.extend(map(as_string, texts))
        self._ids.extend(new_ids)

    def search(self, query: str | Text, k: int = 10, min_score: float | None = None) -> list[Hit]:
        """The k best ids, each with its best text, best first."""
        if not isinstance(query, str | Text):
            raise TypeError(f"The query is {query!r:.40}. Give one string, Doc or Span.")
        return self._search_many([query], k, min_score)[0]

    def _search_many(
        self, queries: Sequence[str | Text], k: int, min_score: float | None
    ) -> list[list[Hit]]:
        if not isinstance(k, Integral) or k < 1:
            raise InputError(f"k is {k!r}. Ask for a whole number of hits, from 1 up.")
        check_min_score(min_score or 0)
        asked = self._started()[0].read(as_list(queries))
        candidates = max(_LEAST_CANDIDATES, _CANDIDATES_PER_HIT * k)
        step = max(1, _BATCH_PAIRS // candidates)
        hits: list[list[Hit]] = []
        with tqdm(desc="Matching", total=len(asked), unit=" texts", delay=2) as bar:
            for start in range(0, len(asked), step):
                rows = np.arange(start, min(start + step, len(asked)))
                hits += self._hits(asked, rows, k, min_score or 0, candidates)
                bar.update(len(rows))
        return hits

    def _hits(
        self, asked: Collection, rows: np.ndarray, k: int, least: float, candidates: int
    ) -> list[list[Hit]]:
        collection, neighbours = self._started()
        vectors = asked.reading(rows).vectors()
        _, found = neighbours.search(vectors, candidates, _REACH)
        found[~vectors.any(axis=1)] = -1  # a blank query matches nothing
        queries, places = np.nonzero(found >= 0)
        used, partners = np.unique(found[queries, places], return_inverse=True)
        both = collection.empty()
        both.extend(*asked.take(rows))
        both.extend(*collection.take(used))
        scores = np.full(found.shape, -1.0)
        reading = both.reading(np.arange(len(both)))
        scores[queries, places] = score(collection.head, reading, queries, partners + len(rows))

        results = []
        for row, own_rows, own_scores in zip(rows, found, scores):
            best: dict[int | str, Hit] = {}
            for place in np.lexsort((own_rows, -own_scores)).tolist():
                if len(best) == k or own_scores[place] < least:
                    break
                text = own_rows[place]
                hit = Hit(self._ids[text], self._texts[text], float(own_scores[place]))
                best.setdefault(hit.id, hit)
            crowded = len(best) < k and candidates < len(self) and own_scores.min() >= least
            # Texts that share an id may have taken up all the candidates.
            wider = crowded and self._hits(asked, row[None], k, least, 4 * candidates)
            results.append(wider[0] if wider else list(best.values()))
        return results

    def to_disk(self, path: str | Path) -> None:
        collection, neighbours = self._started()
        arrays = {
            **collection.arrays(),
            **neighbours.arrays(),
            **pack_strings("texts", self._texts),
            "ids": np.frombuffer(json.dumps(self._ids).encode(), np.uint8),
        }
        meta = {"lang": collection.scorer.meta["lang"], "encoder": collection.encoder}
        _StoredIndex(meta, arrays, {"scorer": collection.scorer}).to_disk(path)

    def from_disk(self, path: str | Path) -> "Index":
        """Take the saved texts and model in place of this index's own."""
        stored = _StoredIndex.from_disk(path)
        if stored.meta["lang"] != self._nlp.lang:
            raise InputError(
                f"The index at {path} is for '{stored.meta['lang']}', and the pipeline for "
                f"'{self._nlp.lang}'. Open it with Index(spacy.blank('{stored.meta['lang']}'))."
            )
        collection = Collection(self._nlp, stored.parts["scorer"], stored.meta["encoder"])
        collection.restore(stored.arrays)
        self._state = collection, Neighbours.from_arrays(stored.arrays)
        self._texts = unpack_strings("texts", stored.arrays)
        self._ids = json.loads(stored.arrays["ids"].tobytes())
        return self
