"""Answering queries from an index's rows, with each id once."""

import numpy as np

from ..arrays.ranking import ranks_in_groups
from .collection import Collection
from .hits import Hit
from .ignoring import compared
from .metadata import Filter
from .searching import CANDIDATES_PER_HIT, LEAST_CANDIDATES, candidate_count

# Past the first `LEAST_CANDIDATES`, one id gets no more candidates than this. Its best text is
# nearly always among them, and a few large ids cannot crowd out the others.
_CANDIDATES_PER_ID = 12


def answer(
    collection: Collection, queries: list[str], k: int, min_score: float, where: Filter
) -> list[list[Hit]]:
    """Return each query's hits. All see the collection in one state, between two edits."""
    asked, count = collection.embed_queries(queries), candidate_count(k)
    with collection.lock.reading():
        allowed, id_codes = collection.allowed(where), collection.id_codes
        candidates = collection.retrieve(asked.vectors, count, allowed)
        if k > 1 and len(collection.rows_of) < len(collection):  # some texts share an id
            candidates = [
                _spread_over_ids(collection, vector, rows, k, allowed)
                if len(rows) == count
                else rows
                for vector, rows in zip(asked.vectors, candidates)
            ]
    # A row's fields never change, even when it is removed, so the rest needs no lock.
    best = collection.rank(asked, candidates, k, id_codes).at_least(min_score)
    hits: list[list[Hit]] = [[] for _ in queries]
    texts = compared([collection.texts[row] for row in best.b.tolist()], collection.patterns)
    for (query, row, score), text in zip(best.tuples(), texts):
        hit = Hit(collection.ids[row], collection.texts[row], score, collection.metadata[row])
        hits[query].append(hit.found_by(collection.model, asked.texts[query], text))
    return hits


def _spread_over_ids(
    collection: Collection,
    vector: np.ndarray,
    nearest: np.ndarray,
    k: int,
    allowed: np.ndarray | None,
) -> np.ndarray:
    """Return the first candidates, and enough nearest rows for k hits with a limit on each id's.

    nearest: the rows from a first search. The ids that are over the limit there are settled, and
    the search is repeated without them, until no id is over it.
    """
    codes, wanted = collection.id_codes, CANDIDATES_PER_HIT * k
    chosen = [nearest[:LEAST_CANDIDATES]]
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
        (nearest,) = collection.retrieve(vector[None], wanted, allowed)
