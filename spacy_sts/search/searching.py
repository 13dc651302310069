"""Retrieve, then rerank: the search of a fixed set of texts for any queries."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays.progress import progress_bar
from ..arrays.threads import slices
from ..scorer.model import Model
from .growing import Growing
from .ignoring import compared, compile_patterns
from .neighbours import Neighbours
from .pairs import ScoredPairs
from .reranking import TextScorer, first_stage, rerank

# With these, a search finds 99% of the hits that scoring every text would (benchmarks/search.py).
_SEARCH_BUDGET = 30_000
LEAST_CANDIDATES, CANDIDATES_PER_HIT = 100, 20
# Texts are read in batches of about this many characters, which bounds the working memory.
_BATCH_CHARACTERS = 500_000


def candidate_count(k: int) -> int:
    """Return how many candidates are retrieved to find the k best."""
    return max(LEAST_CANDIDATES, CANDIDATES_PER_HIT * k)


class Embedded(NamedTuple):
    """Some texts with their vectors."""

    texts: Sequence[str]
    vectors: np.ndarray  # (texts, dimensions), for retrieval; zeros for a blank text
    encoded: np.ndarray | None  # (texts, dimensions), which scores need if the encoder is on

    def take(self, rows: np.ndarray) -> "Embedded":
        """Select texts by their positions."""
        encoded = None if self.encoded is None else self.encoded[rows]
        return Embedded([self.texts[row] for row in rows.tolist()], self.vectors[rows], encoded)


def embed(model: Model, texts: Sequence[str], encoded: np.ndarray | None = None) -> Embedded:
    """Compute the vectors of any number of texts, in 16 bits. encoded: if they were kept."""
    vectors, kept = Growing(np.empty((0, 0), np.float16)), Growing(np.empty((0, 0), np.float32))
    # The floor for each text bounds the number of vectors in a batch of very short ones.
    sizes = np.array([len(text) + 20 for text in texts])
    with progress_bar("Indexing", total=len(texts), unit=" texts") as bar:
        for rows in slices(sizes, _BATCH_CHARACTERS):
            batch = model.read(texts[rows], None if encoded is None else encoded[rows])
            vectors.extend(model.vectors(batch))
            if batch.encoded is not None:
                kept.extend(batch.encoded)
            bar.update(rows.stop - rows.start)
    return Embedded(texts, vectors.rows, kept.rows if model.encoder else None)


class TextSearch:
    """Texts that can be searched, in rows from 0. Only a search's candidates are read again."""

    def __init__(self, model: Model, neighbours: Neighbours, ignore: Sequence[str] = ()) -> None:
        """ignore: regular expressions whose matches are dropped from texts and queries."""
        self.ignore, self.patterns = list(ignore), compile_patterns(ignore)
        self.model, self.neighbours = model, neighbours
        self.texts: list[str] = []
        self.encoded = Growing(np.empty((0, 0), np.float32))  # no rows without the encoder

    @classmethod
    def exact(cls, model: Model, embedded: Embedded) -> "TextSearch":
        """Return a search that compares a query with every vector, and so never needs faiss."""
        search = cls(model, Neighbours(exact=True))
        search.add(embedded)
        return search

    def add(self, embedded: Embedded) -> None:
        """Append texts."""
        self.neighbours.add(embedded.vectors)
        if embedded.encoded is not None:
            self.encoded.extend(embedded.encoded)
        self.texts.extend(embedded.texts)

    def embed_queries(self, queries: Sequence[str]) -> Embedded:
        """Compute the vectors of one batch of queries."""
        queries = compared(queries, self.patterns)
        batch = self.model.read(queries)
        return Embedded(queries, self.model.vectors(batch), batch.encoded)

    def retrieve(
        self, vectors: np.ndarray, count: int, allowed: np.ndarray | None = None
    ) -> list[np.ndarray]:
        """Return up to `count` rows for each query's vector, nearest first; none for a blank one.

        allowed: (rows,) whether each may be returned.
        """
        found = self.neighbours.search(vectors, count, _SEARCH_BUDGET, allowed)
        found[~vectors.any(axis=1)] = -1
        return [rows[rows >= 0] for rows in found]

    def rank(
        self,
        queries: Embedded,
        candidates: Sequence[np.ndarray],
        k: int,
        groups: np.ndarray | None = None,
    ) -> ScoredPairs:
        """Return the k best rows `b` of each query `a`, by query and then best first.

        candidates: the distinct rows to score for each query.
        groups: (rows,) a number for each. Only the best row of a group is returned.
        """
        count = len(queries.texts)
        rows, partners = np.unique(np.concatenate(candidates), return_inverse=True)
        if len(rows) == 0:
            return ScoredPairs.joined([])
        encoded = queries.encoded
        if encoded is not None:
            encoded = np.vstack([encoded, self.encoded.rows[rows]])
        texts = compared([self.texts[row] for row in rows.tolist()], self.patterns)
        scorer = TextScorer(self.model, [*queries.texts, *texts], encoded)
        owners = np.repeat(np.arange(count), [len(own) for own in candidates])
        pairs = first_stage(scorer, owners, partners + count)
        if groups is not None:
            groups = np.concatenate([np.zeros(count, np.int64), groups[rows]])
        best = rerank(scorer, pairs, k, groups)
        return best._replace(b=rows[best.b - count])

    def search(self, queries: Embedded, k: int, candidates: int | None = None) -> ScoredPairs:
        """Retrieve so many candidates for each query, by default enough, and `rank` them."""
        found = self.retrieve(queries.vectors, candidates or candidate_count(k))
        return self.rank(queries, found, k)
