"""The passages of a long text that best fit a short one."""

import re

import numpy as np

from ..scorer.model import Model
from ..search.reranking import TextScorer, first_stage, rerank
from ..search.searching import TextSearch, embed
from .changes import Excerpt
from .sentences import Sentences

# It may count too many, which only lets longer passages compete.
_SENTENCE_BREAK = re.compile(r"[.!?\n]\s*(?=\w)")
# A passage has up to this many sentences more than the query.
_EXTRA_SENTENCES = 1
_MOST_SENTENCES = 8
# Passages around this many of the sentences nearest by cosine are scored, or more for a large k.
_SHORTLIST = 100
# This many passages more than were asked for are reranked.
_SPARE_FINALISTS = 5


def find_passages(
    model: Model, sentences: Sentences, query: str, k: int
) -> list[tuple[Excerpt, float]]:
    """Up to k runs of sentences that share none, each with its score, best first."""
    if not len(sentences) or not query.strip():
        return []
    longest = min(1 + len(_SENTENCE_BREAK.findall(query)) + _EXTRA_SENTENCES, _MOST_SENTENCES)
    windows = _windows(model, sentences, query, longest, max(_SHORTLIST, k * longest))
    scorer, rows = (
        TextScorer(model, [query, *map(sentences.content, windows)]),
        np.arange(len(windows)),
    )
    pairs = first_stage(scorer, np.zeros_like(rows), rows + 1)

    finalists: list[int] = []
    taken: set[int] = set()
    for w in np.argsort(-pairs.scores, kind="stable").tolist():
        if len(finalists) < k + _SPARE_FINALISTS and taken.isdisjoint(windows[w]):
            taken.update(windows[w])
            finalists.append(w)
    best = rerank(scorer, pairs.take(np.array(finalists, int)), k)
    return [(sentences.excerpt(windows[b - 1]), x) for b, x in zip(best.b, best.scores.tolist())]


def _windows(
    model: Model, sentences: Sentences, query: str, longest: int, shortlist: int
) -> list[range]:
    """The runs of up to `longest` sentences that hold one of the query's nearest, shortest first."""
    count = len(sentences)
    texts = [sentences.content(range(i, i + 1)) for i in range(count)]
    search = TextSearch.exact(model, embed(model, texts))
    (nearest,) = search.retrieve(search.embed_queries([query]).vectors, shortlist)
    windows = {
        range(start, start + length)
        for i in nearest.tolist()
        for length in range(1, longest + 1)
        for start in range(max(0, i - length + 1), min(i, count - length) + 1)
    }
    return sorted(windows, key=lambda window: (len(window), window.start))
