"""The WordNet baselines of SemEval-2014, lch and lin.

Each word of the shorter text takes its best score against the longer one, over all senses of its
part of speech, and those scores are averaged. Only nouns and verbs have a taxonomy.

    lch = -log(path / (2 depth))
    lin = 2 IC(common ancestor) / (IC(a) + IC(b))

Both measures are best at some common ancestor. So a word keeps, for each ancestor of any of its
senses, its best sense's distance or information content, and no pair of senses is ever visited.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

Word = tuple[str, str]  # its text, and "n" or "v"

# The deepest noun and verb of WordNet 3.0. Verbs have no common root, so one is imagined.
_DEPTH = {"n": 19, "v": 13}
_ROOT = None
# More than the nouns and verbs of a large file, and a bound for a long-running process.
_CACHED_WORDS = 50_000

# For each ancestor of a word's senses, the least cost of a sense below it. For lch the cost is the
# number of steps up to the ancestor, and for lin it is the sense's information content.
Costs = dict[Any, float]


def _keep_least(costs: Costs, more: Iterable[tuple[Any, float]]) -> None:
    for ancestor, cost in more:
        costs[ancestor] = min(cost, costs.get(ancestor, cost))


class Taxonomy:
    """WordNet's hypernyms, under lch, or under lin if there are counts.

    wordnet: NLTK's reader. counts: NLTK's table of information content.
    """

    def __init__(
        self, wordnet: Any, counts: Mapping[str, Mapping[int, float]] | None = None
    ) -> None:
        self._wordnet, self._counts = wordnet, counts
        self._ancestors = lru_cache(maxsize=_CACHED_WORDS)(self._find_ancestors)

    def _information_content(self, synset: Any) -> float:
        """Return IC = -log p(synset). NLTK keeps the total count under the offset 0."""
        assert self._counts is not None
        counts = self._counts[synset.pos()]
        count = counts.get(synset.offset(), 0)
        return -math.log(count / counts[0]) if count else math.inf

    def _find_ancestors(self, word: Word) -> Costs:
        """Collect the ancestors of all the word's senses, each at its least cost."""
        costs: Costs = {}
        for sense in self._wordnet.synsets(*word):
            steps: Costs = {}
            _keep_least(steps, sense.hypernym_distances())
            if self._counts is not None:
                steps = dict.fromkeys(steps, self._information_content(sense))
            elif word[1] == "v":
                steps[_ROOT] = max(steps.values()) + 1
            _keep_least(costs, steps.items())
        return costs

    def _best_score(self, word: Word, others: Costs) -> float:
        """Score a word against its best match in a text, or 0 if they share no ancestor."""
        shared = {
            ancestor: cost + others[ancestor]
            for ancestor, cost in self._ancestors(word).items()
            if ancestor in others
        }
        if not shared:
            return 0
        if self._counts is None:
            path = min(shared.values()) + 1
            return -math.log(path / (2 * _DEPTH[word[1]]))
        lin_scores = (
            2 * self._information_content(ancestor) / both_senses
            for ancestor, both_senses in shared.items()
            if 0 < both_senses < math.inf
        )
        return max(lin_scores, default=0)

    def score(self, shorter: Sequence[Word], longer: Sequence[Word]) -> float:
        """Average the best scores of the shorter text's words, less those that match nothing."""
        pooled: dict[str, Costs] = {"n": {}, "v": {}}
        for word in set(longer):
            _keep_least(pooled[word[1]], self._ancestors(word).items())
        scores = [self._best_score(word, pooled[word[1]]) for word in shorter]
        matched = [score for score in scores if score > 0]
        return sum(matched) / max(len(matched), 1)
