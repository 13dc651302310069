"""The words that make a number a limit or an estimate: "up to 4", "18 or over", "about $50"."""

from typing import NamedTuple

from .. import words as flag
from .wording import Wording

_DENIED = {"over": "at_most", "under": "at_least"}  # "no more than 5"
_NEGATION_REACH = 5  # words before the bound
_LONGEST_UNIT = 2  # words between a number and a bound that follows it: "18 years old or over"


class Bound(NamedTuple):
    sense: str  # a key of `Rules.bounds`
    positions: range
    is_denied: bool = False

    @property
    def meaning(self) -> str:
        """Its sense, with a negation taken into account."""
        return _DENIED.get(self.sense, f"not {self.sense}") if self.is_denied else self.sense

    def agrees_with(self, other: "Bound") -> bool:
        """Where both have one sense, a negation is for the other rules to find."""
        return self.sense == other.sense or self.meaning == other.meaning


def find_bound(text: Wording, i: int) -> Bound | None:
    """Return the bound of the number at position i, if it has one."""
    for start in range(i + 1, i + 2 + _LONGEST_UNIT):
        if text.has(start, flag.NUMBER):
            break
        for phrase, sense in text.lists.trailing_bounds.items():
            end = start + len(phrase)
            if tuple(text.words[start:end]) == phrase and not text.has(end, flag.NUMBER):
                return Bound(sense, range(start, end))
    for phrase, sense in text.lists.bounds.items():
        start = i - len(phrase)
        if start >= 0 and tuple(text.words[start:i]) == phrase:
            before = range(start - _NEGATION_REACH, start)
            return Bound(sense, range(start, i), any(text.has(k, flag.NEGATION) for k in before))
    return None
