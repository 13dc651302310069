"""The word forms of one language, and the known ones that stand in for an unknown word."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Prefix

from ..text.accents import unaccented
from ..typos import Speller

_COMMON = 30  # once in a million words. Rarer forms are often misspellings themselves.
_SHORTEST_STEM = 5
_LEAST_STEM_SHARE = 0.6  # of the letters of each of two forms of one word
_SHORTEST_PART = 3
_LETTER_BONUS = 6  # a part's letter counts as a factor of four in frequency, up to six letters
_LEAST_PART = 62  # so that a part of three letters must be as common as "Amt" or "Tür"


def pack_forms(
    lang: str, rows: Mapping[str, int], frequencies: Mapping[str, float]
) -> dict[str, np.ndarray]:
    """Return the arrays that `Forms` reads. frequencies: each form's share of running text."""
    forms = sorted(rows)
    shares = np.array([frequencies.get(form, 0) for form in forms]).clip(1e-9)
    return {
        f"{lang}_forms": np.frombuffer(zlib.compress("\n".join(forms).encode(), 9), np.uint8),
        f"{lang}_rows": np.array([rows[form] for form in forms], np.int32),
        f"{lang}_zipf": np.round(10 * np.log10(shares * 1e9)).astype(np.uint8),
    }


class Forms:
    """rows: each form's row of the table. The forms of one word mostly share a row.

    zipf: how common each form is, in tenths of the Zipf scale: 30 is once in a million words.
    """

    def __init__(self, lang: str, arrays: Mapping[str, np.ndarray]) -> None:
        self._sorted = zlib.decompress(arrays[f"{lang}_forms"].tobytes()).decode().split("\n")
        self._zipf = arrays[f"{lang}_zipf"]
        self.rows: dict[str, int] = dict(zip(self._sorted, arrays[f"{lang}_rows"].tolist()))

    def zipf(self, word: str) -> int:
        """Return how common a word is, or 0 if it is not listed."""
        return int(self._zipf[bisect_left(self._sorted, word)]) if word in self.rows else 0

    def frequency(self, word: str) -> float:
        """Return how often a word occurs in a billion, or 0 if it is not listed."""
        return 10 ** (self.zipf(word) / 10) if word in self.rows else 0.0

    @cached_property
    def accented(self) -> list[str]:
        """The forms that are not plain ASCII, with the commonest last."""
        is_plain = np.fromiter(map(str.isascii, self._sorted), bool, len(self._sorted))
        (places,) = np.nonzero(~is_plain)
        rarest_first = places[np.argsort(self._zipf[places], kind="stable")]
        return [self._sorted[i] for i in rarest_first.tolist()]

    @cached_property
    def _by_plain_spelling(self) -> dict[str, str]:
        forms = self.accented
        pairs = zip(unaccented("\n".join(forms)).split("\n"), forms)
        return {plain: form for plain, form in pairs if plain != form}

    @cached_property
    def _speller(self) -> Speller:
        common = np.flatnonzero(self._zipf >= _COMMON)
        per_million = 10 ** ((self._zipf[common] - 30.0) / 10)
        return Speller(dict(zip((self._sorted[i] for i in common.tolist()), per_million.tolist())))

    def with_other_accents(self, word: str) -> str | None:
        """Return the commonest form that differs from a word only by its accents."""
        plain = unaccented(word)
        return self._by_plain_spelling.get(plain) or (plain if plain in self.rows else None)

    def corrected(self, word: str) -> str | None:
        """Return the form that a misspelling most likely stands for."""
        return self._speller.correct(word)

    def with_other_ending(self, word: str) -> str | None:
        """Return the form that shares the longest beginning with a word, if that is most of both."""
        place = bisect_left(self._sorted, word)
        best, longest = None, max(_SHORTEST_STEM, _LEAST_STEM_SHARE * len(word)) - 0.01
        for form in sorted(self._sorted[max(place - 8, 0) : place + 8], key=self.zipf)[::-1]:
            stem = Prefix.similarity(word, form)
            if stem > longest and stem >= _LEAST_STEM_SHARE * len(form):
                best, longest = form, stem
        return best

    def compound_parts(self, word: str, joints: Sequence[str], most: int = 4) -> list[str]:
        """Split a word into up to `most` forms, the fewest and commonest. Empty if it has none."""
        splits = []
        for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
            start, head = word[:cut], word[cut:]
            if self._likelihood(head) < _LEAST_PART:
                continue
            firsts = [start.removesuffix(joint) for joint in joints]
            if self._likelihood(first := max(firsts, key=self._likelihood)) >= _LEAST_PART:
                splits.append([first, head])
            elif most > 2:
                deeper = (
                    self.compound_parts(first, joints, most - 1) for first in dict.fromkeys(firsts)
                )
                splits += [[*parts, head] for parts in deeper if parts]
        return max(splits, key=lambda s: (-len(s), sum(map(self._likelihood, s))), default=[])

    def _likelihood(self, part: str) -> int:
        """Return how likely some letters are a word, and not there by chance."""
        zipf = self.zipf(part) if len(part) >= _SHORTEST_PART else 0
        return zipf + _LETTER_BONUS * min(len(part), 6) if zipf else 0
