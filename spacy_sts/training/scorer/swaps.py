"""Which similar words may be swapped for each other, by an entailment model.

Vectors put "before" next to "after" and "red" next to "blue", as close as any two synonyms. So each
common word is replaced, in a short sentence, by each of its nearest words, and the model says
whether the sentence still holds.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from .teachers import EntailmentJudge, Pair, Teacher

_CANDIDATES = 12_000  # the commonest words, among which neighbours are looked for
# For the words up to each rank: how many neighbours are tried, and in how many sentences.
_EFFORT = ((300, 10, 2), (1500, 7, 1), (5000, 4, 1))
_CONTEXT_WORDS = range(4, 9)  # long enough to fix a sense, and short enough to be cheap

WORD = re.compile(r"(?<![\w'’-])[A-Za-z]+(?![\w'’-])")


class Swap(NamedTuple):
    word: str
    other: str
    entailment: float  # the mean probability over both directions
    contradiction: float


def common_words(texts: Iterable[str], count: int) -> list[str]:
    """Return the commonest words in lower case, the commonest first."""
    counts = Counter(word for text in texts for word in WORD.findall(text.lower()))
    return [word for word, _ in counts.most_common(count)]


def nearest_words(words: Sequence[str], teacher: Teacher, rows: int, k: int) -> list[list[str]]:
    """Return the k nearest of all the words, for each of the first `rows` of them."""
    vectors = teacher.encode(words)
    cosines = vectors[:rows] @ vectors.T
    np.fill_diagonal(cosines, -1)
    return [[words[j] for j in np.argsort(-row, kind="stable")[:k]] for row in cosines]


def _contexts(texts: Iterable[str]) -> dict[str, list[str]]:
    """Find short texts that hold each word once. Whole sentences come before fragments."""
    short = [text for text in texts if len(text.split()) in _CONTEXT_WORDS]
    short.sort(key=lambda text: not re.search(r"\b(is|are|was|were|I|he|she|they|we)\b", text))
    contexts: dict[str, list[str]] = {}
    for text in short:
        for word, count in Counter(WORD.findall(text.lower())).items():
            if count == 1:
                contexts.setdefault(word, []).append(text)
    return contexts


def _replaced(text: str, word: str, other: str) -> str:
    return WORD.sub(lambda match: other if match[0].lower() == word else match[0], text)


def _trials(
    texts: Sequence[str], teacher: Teacher, stem: Callable[[str], str], limit: int
) -> Iterator[tuple[Pair, Pair]]:
    """Yield two words, and a text before and after the swap. Each two stems are tried once."""
    words, contexts = common_words(texts, _CANDIDATES), _contexts(texts)
    neighbours = nearest_words(words, teacher, min(limit, _EFFORT[-1][0]), 30)
    tried = set()
    for rank, (word, nearest) in enumerate(zip(words, neighbours)):
        count, sentences = next(effort[1:] for effort in _EFFORT if rank < effort[0])
        others = {stem(other): other for other in reversed(nearest) if stem(other) != stem(word)}
        for other in sorted(others.values(), key=nearest.index)[:count]:
            stems = frozenset((stem(word), stem(other)))
            if stems in tried or word not in contexts:
                continue
            tried.add(stems)
            for text in contexts[word][:sentences]:
                yield (word, other), (text, _replaced(text, word, other))


def judge_swaps(
    texts: Sequence[str],
    teacher: Teacher,
    judge: EntailmentJudge,
    stem: Callable[[str], str],
    limit: int = _CANDIDATES,
) -> list[Swap]:
    """Try swapping the common words of these texts for their neighbours.

    stem: gives the same string for the forms of one word. limit: the most words to try.
    """
    trials = list(_trials(texts, teacher, stem, limit))
    verdict = judge.label([pair for _, pair in trials])
    entailment = (verdict.forward + verdict.backward) / 2
    rows: dict[Pair, list[int]] = {}
    for row, (words, _) in enumerate(trials):
        rows.setdefault(words, []).append(row)
    return [
        Swap(*words, float(entailment[own].mean()), float(verdict.contradiction[own].mean()))
        for words, own in rows.items()
    ]
