"""The passages of a long text that best fit a short one."""

import re
from numbers import Integral

import numpy as np
from spacy.tokens import Doc, Span

from ..components.sts import Similarity
from ..errors import InputError
from ..scorer.model import score
from .sentences import Sentences

# It may count too many, which only lets longer passages compete.
_SENTENCE_BREAK = re.compile(r"[.!?\n]\s*(?=\w)")
# A passage has up to this many sentences more than the query.
_EXTRA_SENTENCES = 1
_MOST_SENTENCES = 8
# Passages around this many of the sentences nearest by cosine are scored, or more for a large k.
_SHORTLIST = 100


def find_passages(
    sts: Similarity, text: Doc | Span, query: str, k: int
) -> list[tuple[Span, float]]:
    """Up to k runs of sentences that share none, each with its score, best first."""
    if isinstance(k, bool) or not isinstance(k, Integral) or k < 1:
        raise InputError(f"k is {k!r}. Give the number of passages to find, 1 or more.")
    sentences = Sentences(text)
    if not len(sentences) or not query.strip():
        return []
    longest = min(1 + len(_SENTENCE_BREAK.findall(query)) + _EXTRA_SENTENCES, _MOST_SENTENCES)
    windows = _windows(sts, sentences, query, longest, max(_SHORTLIST, k * longest))
    batch, rows = sts.read([query, *map(sentences.content, windows)]), np.arange(len(windows))
    scores = score(sts.head("sts"), batch, rows + 1, np.zeros_like(rows))

    found: list[tuple[Span, float]] = []
    taken: set[int] = set()
    for w in np.argsort(-scores, kind="stable").tolist():
        if len(found) < k and taken.isdisjoint(windows[w]):
            taken.update(windows[w])
            found.append((sentences.span(windows[w]), float(scores[w])))
    return found


def _windows(
    sts: Similarity, sentences: Sentences, query: str, longest: int, shortlist: int
) -> list[range]:
    """The runs of up to `longest` sentences that hold one of the query's nearest, shortest first."""
    count = len(sentences)
    vectors = sts.read(
        [query, *(sentences.content(range(i, i + 1)) for i in range(count))]
    ).vectors()
    nearest = np.argsort(-(vectors[1:] @ vectors[0]), kind="stable")[:shortlist].tolist()
    windows = {
        range(start, start + length)
        for i in nearest
        for length in range(1, longest + 1)
        for start in range(max(0, i - length + 1), min(i, count - length) + 1)
    }
    return sorted(windows, key=lambda window: (len(window), window.start))
