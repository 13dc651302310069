"""The words in which two versions of a text differ, as stretches of their characters."""

import re
import unicodedata
from bisect import bisect_right
from difflib import SequenceMatcher

SIDES = ("left", "right")
Stretch = tuple[int, int]  # the start and end of some characters
Difference = tuple[Stretch, Stretch]  # what the left text has in one place, and what the right has

# A Chinese or Japanese character; a word or number with its inner punctuation; any other sign.
_HAN_AND_KANA = "\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W{_HAN_AND_KANA}]|[\u0300-\u036f])+"
_WORD = re.compile(rf"{_LETTERS}(?:(?:['’]|\.(?=\d)|,(?=\d{{1,3}}\b)){_LETTERS})*|\S")
_PLAIN_QUOTES = str.maketrans("“”‘’", "\"\"''")
# A shorter phrase, such as "of the", recurs by chance.
_SHORTEST_PHRASE = 10


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).translate(_PLAIN_QUOTES)


def typed_words(text: str) -> list[str]:
    """Return a text's words and signs, with one style of quotes."""
    return _WORD.findall(_plain(text))


def are_typed_alike(left: str, right: str) -> bool:
    """Whether two texts differ at most in their spacing and their style of quotes."""
    return left == right or typed_words(left) == typed_words(right)


class WordDiff:
    """Two texts, compared word by word.

    differences: each place where they differ, in order. What only one has is empty in the other.
    """

    def __init__(self, left: str, right: str) -> None:
        self.texts = left, right
        self._words = [list(_WORD.finditer(text)) for text in self.texts]
        self._plain = [[_plain(word[0]) for word in words] for words in self._words]
        matcher = SequenceMatcher(None, self._plain[0], self._plain[1])
        self._edits = [
            (range(a, a_end), range(b, b_end))
            for tag, a, a_end, b, b_end in matcher.get_opcodes()
            if tag != "equal"
        ]
        self.differences = [(self._stretch(0, a), self._stretch(1, b)) for a, b in self._edits]

    def reordered(self) -> list[Difference]:
        """Return the phrases within the differences that both texts have, in other places."""
        # A word outside the differences stands as its side's number, and so matches nothing.
        loose: list[list[str | int]] = [[side] * len(self._plain[side]) for side in (0, 1)]
        for edit in self._edits:
            for side, run in enumerate(edit):
                loose[side][run.start : run.stop] = (self._plain[side][i].casefold() for i in run)
        blocks = SequenceMatcher(None, loose[0], loose[1]).get_matching_blocks()
        phrases = [
            (self._stretch(0, range(a, a + size)), self._stretch(1, range(b, b + size)))
            for a, b, size in blocks
            if sum(word[0][0].isalnum() for word in self._words[0][a : a + size]) > 1
        ]
        return [
            (left, right)
            for left, right in phrases
            if left[1] - left[0] >= _SHORTEST_PHRASE
            # Within one difference, only the letter case has changed.
            and self.difference_at(0, left[0]) != self.difference_at(1, right[0])
        ]

    def whole_words(self, side: int, start: int, end: int) -> Stretch:
        """Widen a stretch to the words that it touches, so that "n't" becomes "don't"."""
        words = self._words[side]
        first, last = (bisect_right(words, at, key=re.Match.start) - 1 for at in (start, end - 1))
        return words[first].start(), words[last].end()

    def difference_at(self, side: int, offset: int) -> int | None:
        """Return the index of the difference that holds a character of one text, if any does."""
        k = self._last_difference(side, offset)
        return k if k >= 0 and offset < self.differences[k][side][1] else None

    def edit_length(self, left: Stretch, right: Stretch) -> int:
        """Count the words of the longest difference that one of two stretches starts in."""
        sides = enumerate((left, right))
        places = (self.difference_at(side, start) for side, (start, end) in sides if start < end)
        return max((len(run) for k in places if k is not None for run in self._edits[k]), default=0)

    def facing(self, side: int, offset: int) -> int:
        """Return about where a character of one text would stand in the other."""
        k, other = self._last_difference(side, offset), 1 - side
        here, there = (self.differences[k][s] if k >= 0 else (0, 0) for s in (side, other))
        if offset < here[1]:
            return there[0]
        return min(there[1] + offset - here[1], len(self.texts[other]))

    def _last_difference(self, side: int, offset: int) -> int:
        return bisect_right(self.differences, offset, key=lambda both: both[side][0]) - 1

    def _stretch(self, side: int, run: range) -> Stretch:
        words = self._words[side]
        if run:
            return words[run[0]].start(), words[run[-1]].end()
        place = words[run.start - 1].end() if run.start else 0
        return place, place


def one_line(text: str) -> str:
    return " ".join(text.split())
