"""The WordNet baselines of SemEval-2014, lch and lin.

Each word of the shorter text takes its best score against the longer one, over all senses of its
part of speech, and those scores are averaged. Only nouns and verbs have a taxonomy.

Both measures are best at some common ancestor. So a word keeps, for each ancestor of any of its
senses, its best sense's distance or information content, and no pair of senses is ever visited.
"""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

Word = tuple[str, str]  # its text, and "n" or "v"

# The deepest noun and verb of WordNet 3.0. Verbs have no common root, so one is imagined.
_DEPTH = {"n": 19, "v": 13}
_ROOT = None


class Taxonomy:
    """wordnet: NLTK's reader. counts: NLTK's information content table, for lin."""

    def __init__(
        self, wordnet: Any, counts: Mapping[str, Mapping[int, float]] | None = None
    ) -> None:
        self._wordnet, self._counts = wordnet, counts
        self._ancestors = lru_cache(maxsize=50_000)(self._find_ancestors)

    def _content(self, synset: Any) -> float:
        assert self._counts is not None
        counts = self._counts[synset.pos()]
        count = counts.get(synset.offset(), 0)
        return -math.log(count / counts[0]) if count else math.inf

    def _find_ancestors(self, word: Word) -> dict[Any, float]:
        best: dict[Any, float] = {}
        for sense in self._wordnet.synsets(*word):
            steps: dict[Any, float] = {}
            for ancestor, distance in sense.hypernym_distances():
                steps[ancestor] = min(distance, steps.get(ancestor, distance))
            if word[1] == "v" and self._counts is None:
                steps[_ROOT] = max(steps.values()) + 1
            for ancestor, distance in steps.items():
                cost = distance if self._counts is None else self._content(sense)
                best[ancestor] = min(cost, best.get(ancestor, cost))
        return best

    def _best(self, word: Word, others: Mapping[Any, float]) -> float:
        shared = [(a, cost + others[a]) for a, cost in self._ancestors(word).items() if a in others]
        if self._counts is None:
            steps = min((cost for _, cost in shared), default=None)
            return 0 if steps is None else -math.log((steps + 1) / (2 * _DEPTH[word[1]]))
        return max(
            (2 * self._content(a) / cost for a, cost in shared if 0 < cost < math.inf), default=0
        )

    def score(self, shorter: Sequence[Word], longer: Sequence[Word]) -> float:
        """lch, or lin if there are counts. Words that WordNet relates to nothing there are left out."""
        pooled: dict[str, dict[Any, float]] = {"n": {}, "v": {}}
        for word in set(longer):
            others = pooled[word[1]]
            for ancestor, cost in self._ancestors(word).items():
                others[ancestor] = min(cost, others.get(ancestor, cost))
        scores = [best for word in shorter if (best := self._best(word, pooled[word[1]])) > 0]
        return sum(scores) / max(len(scores), 1)
