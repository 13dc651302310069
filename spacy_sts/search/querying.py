"""Answering queries from an index's rows: candidates by their vectors, then the full scorer."""

import numpy as np

from ..arrays.ranking import ranks_in_groups
from ..components.hits import Hit
from .collection import Collection, Id
from .metadata import Filter

# With these, a search finds 99% of the hits that scoring every text would (benchmarks/search.py).
_REACH = 30_000
_LEAST_CANDIDATES = 100
_CANDIDATES_PER_HIT = 20
# Past the first `_LEAST_CANDIDATES`, one id gets no more candidates than this. Its best text is
# nearly always among them, and a few large ids cannot crowd out the others.
_CANDIDATES_PER_ID = 12


def candidate_count(k: int) -> int:
    """Return how many texts are scored to find the k best."""
    return max(_LEAST_CANDIDATES, _CANDIDATES_PER_HIT * k)


def answer(
    collection: Collection, queries: list[str], k: int, min_score: float, where: Filter
) -> list[list[Hit]]:
    """Return each query's hits. All see the collection in one state, between two edits."""
    model = collection.model
    asked = model.read(queries)
    with collection.lock.reading():
        candidates = _candidates(collection, model.vectors(asked), k, collection.allowed(where))
        rows, partners = np.unique(np.concatenate(candidates), return_inverse=True)
        if len(rows) == 0:
            return [[] for _ in queries]
        encoded = asked.encoded
        if encoded is not None:
            encoded = np.vstack([encoded, collection.encoded(rows)])
    # A row's fields never change, even when it is removed, so the rest needs no lock.
    batch = model.read(queries + [collection.texts[row] for row in rows.tolist()], encoded)
    counts = [len(own) for own in candidates]
    scores = model.score(batch, np.repeat(np.arange(len(queries)), counts), partners + len(queries))
    by_query = zip(candidates, np.split(scores, np.cumsum(counts)[:-1]))
    return [_best_hits(collection, own, scored, k, min_score) for own, scored in by_query]


def _candidates(
    collection: Collection, vectors: np.ndarray, k: int, allowed: np.ndarray | None
) -> list[np.ndarray]:
    """Return the rows to score for each query's vector."""
    found = collection.neighbours.search(vectors, candidate_count(k), _REACH, allowed)
    found[~vectors.any(axis=1)] = -1  # a blank query matches nothing
    candidates = [rows[rows >= 0] for rows in found]
    ids_are_shared = len(collection.rows_of) < len(collection)
    is_everything = found.shape[1] < candidate_count(k)
    if k == 1 or is_everything or not ids_are_shared:
        return candidates
    return [
        _spread_over_ids(collection, vector, rows, _CANDIDATES_PER_HIT * k, allowed)
        for vector, rows in zip(vectors, candidates)
    ]


def _spread_over_ids(
    collection: Collection,
    vector: np.ndarray,
    nearest: np.ndarray,
    wanted: int,
    allowed: np.ndarray | None,
) -> np.ndarray:
    """Return the first candidates, and the `wanted` nearest rows with a limit on each id's.

    nearest: the rows from a first search. The ids that are over the limit there are settled, and
    the search is repeated without them, until no id is over it.
    """
    codes = collection.id_codes
    chosen = [nearest[:_LEAST_CANDIDATES]]
    nearest = nearest[:wanted]
    while True:
        ranks = ranks_in_groups(codes[nearest])
        within_limit = nearest[ranks < _CANDIDATES_PER_ID]
        if len(within_limit) == len(nearest) or len(nearest) < wanted:
            return np.unique(np.concatenate([*chosen, within_limit]))
        is_settled = np.zeros(len(codes), bool)
        is_settled[codes[nearest[ranks == _CANDIDATES_PER_ID]]] = True
        chosen.append(within_limit[is_settled[codes[within_limit]]])
        wanted -= len(chosen[-1])
        allowed = ~is_settled[codes] if allowed is None else allowed & ~is_settled[codes]
        nearest = collection.neighbours.search(vector[None], wanted, _REACH, allowed)[0]


def _best_hits(
    collection: Collection, rows: np.ndarray, scores: np.ndarray, k: int, min_score: float
) -> list[Hit]:
    """Return the k best ids, each with its best-scoring text. Ties go to the earlier text."""
    hits: dict[Id, Hit] = {}
    order = np.lexsort((rows, -scores))
    for row, score in zip(rows[order].tolist(), scores[order].tolist()):
        if len(hits) == k or score < min_score:
            break
        id_ = collection.ids[row]
        if id_ not in hits:
            hits[id_] = Hit(id_, collection.texts[row], score, collection.metadata[row])
    return list(hits.values())
