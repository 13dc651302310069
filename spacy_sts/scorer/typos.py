"""Finding the word that a misspelling stands for."""

from collections import defaultdict
from collections.abc import Mapping

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

# A wrong or stray letter could be any of the alphabet, so each such slip is that much rarer than
# one that swaps, drops or doubles a letter.
_ALPHABET = 26
# Short strings are often one slip from some word by chance, as "redis" is from "reds". So by its
# length, a misspelling needs a word that is at least this common, for each million words.
_LEAST_LIKELIHOOD = {3: 2000.0, 4: 60.0, 5: 8.0}
_SHORTEST_WITH_ANY_SLIP = 5


def is_stray(typed: str, meant: str) -> bool:
    """Whether the slip is a wrong or an extra letter."""
    return len(meant) <= len(typed) and set(meant) != set(typed)


class Speller:
    """frequencies: how often each word that may be meant occurs in a million words."""

    def __init__(self, frequencies: Mapping[str, float]) -> None:
        self._frequencies = frequencies
        # One slip leaves the first two letters whole, or else the last two.
        self._by_part: dict[tuple[str, int], list[str]] = defaultdict(list)
        for word in frequencies:
            self._by_part[word[:2], len(word)].append(word)
            self._by_part[word[0] + word[-2:], len(word)].append(word)

    def _near(self, word: str) -> list[str]:
        """Return the words that are one slip away, and begin with the same letter."""
        size = len(word)
        if size < _SHORTEST_WITH_ANY_SLIP:
            swaps = (word[:i] + word[i + 1] + word[i] + word[i + 2 :] for i in range(1, size - 1))
            return [swapped for swapped in swaps if swapped in self._frequencies]
        candidates: list[str] = []
        for part in (word[:2], word[0] + word[-2:]):
            for length in (size - 1, size, size + 1):
                candidates += self._by_part.get((part, length), ())
        found = extract(word, candidates, scorer=OSA.distance, score_cutoff=1, limit=None)
        return [meant for meant, _, _ in found]

    def correct(self, word: str) -> str | None:
        """Return the likeliest word that was meant, or None if there is no likely one."""
        best, highest = None, _LEAST_LIKELIHOOD.get(len(word), 0.0)
        for meant in self._near(word):
            likelihood = self._frequencies[meant] / (_ALPHABET if is_stray(word, meant) else 1)
            if likelihood > highest:
                best, highest = meant, likelihood
        return best
