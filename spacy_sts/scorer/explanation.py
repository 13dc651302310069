"""Why two texts got their score, as plain data. docs/api.md lists its keys."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .alignment.pair import AlignedText
from .alignment.tokens import CHANGED, KEPT
from .cases import Conflict
from .comparing import Comparisons
from .conflicts.kinds import WEAK
from .conflicts.negations import denied_word
from .features.columns import BEST
from .policy.screening import WEAKEST_LINK
from .words import NEGATION

SIDES = ("left", "right")
_SCOPE = 8  # the most words that one negation is taken to deny


class Tokenization(NamedTuple):
    """The caller's tokens of one text, to which an explanation refers."""

    tokens: Sequence[str]
    starts: Sequence[int]  # among the text's characters

    @classmethod
    def at_spaces(cls, text: str) -> "Tokenization":
        chunks = list(re.finditer(r"\S+", text))
        return cls([chunk[0] for chunk in chunks], [chunk.start() for chunk in chunks])


class _Side:
    """One text of the pair, with the weight and the best cosine of each word."""

    def __init__(
        self,
        compared: Comparisons,
        place: int,
        tokenization: Tokenization,
        conflicts: Sequence[Conflict],
    ) -> None:
        text = AlignedText.of(compared.batch, compared.texts[place], compared.alignment, place)
        # The kind of conflict that each word is in, or "".
        self.kinds = [""] * len(text.places)
        starts = [word.start for word in text.places]
        for kind, _, first, last in conflicts:
            for i in range(bisect_left(starts, first), bisect_left(starts, last)):
                self.kinds[i] = kind
        start, end = compared.alignment.offsets[place : place + 2]
        self.text, self.tokens, self._starts = text, text.tokens, tokenization.starts
        self.records = compared.alignment.tokens[start:end]
        self.shares = compared.features.shares[start:end].tolist()
        self.best = compared.features.words[start:end, BEST]

    def word(self, i: int) -> dict[str, Any]:
        return self.stretch(*self.text.places[i][1:])

    def stretch(self, start: int, end: int) -> dict[str, Any]:
        """Describe some characters by themselves, and by the token that they start in."""
        index = bisect_right(self._starts, start) - 1
        return {"text": self.text.text[start:end], "index": index, "start": start, "end": end}

    def is_linked(self, i: int) -> bool:
        return self.tokens[i].cosine >= WEAKEST_LINK or self.tokens[i].state == KEPT

    def denied(self) -> set[int]:
        """Return the words that a negation in conflict denies, up to the end of its clause."""
        denied = set()
        for i in [i for i, kind in enumerate(self.kinds) if kind == "negation"]:
            denied.add(denied_word(self.records, i))
            for k in range(i + 1, min(i + 1 + _SCOPE, len(self.tokens))):
                if re.search("[,.;:?!]", self.text.before(k)) or self.tokens[k].classes & NEGATION:
                    break
                denied.add(k)
        return denied - {-1}


def _coverage(own: _Side, other: _Side) -> float:
    """Return the share of a text's weight that the other text holds, and does not contradict."""
    denied, denied_there = own.denied(), other.denied()
    held = np.zeros(len(own.tokens))
    for i, token in enumerate(own.tokens):
        best = own.best[i] if token.state == CHANGED else 1
        is_denied = i in denied or token.partner in denied_there
        if best >= WEAKEST_LINK and own.kinds[i] in ("", *WEAK) and not is_denied:
            held[i] = best
    return float(np.average(held, weights=own.shares)) if held.any() else 0.0


def explain(
    compared: Comparisons, conflicts: Sequence[Conflict], tokenizations: Sequence[Tokenization]
) -> dict[str, Any]:
    """Describe a batch's two texts, which are the only pair that was compared."""
    left, right = (
        _Side(compared, place, tokenizations[side], [c for c in conflicts if c.side == side])
        for side, place in enumerate(np.argsort(compared.texts).tolist())
    )
    sides = dict(zip(SIDES, (left, right)))
    return {
        "texts": {name: side.text.text for name, side in sides.items()},
        "tokens": {name: list(given.tokens) for name, given in zip(SIDES, tokenizations)},
        "links": [
            {
                "left": left.word(i),
                "right": right.word(token.partner),
                "similarity": token.cosine,
                "weight": (left.shares[i] + right.shares[token.partner]) / 2,
            }
            for i, token in enumerate(left.tokens)
            if left.is_linked(i)
        ],
        "unmatched": {
            name: [
                {**side.word(i), "weight": side.shares[i]}
                for i, token in enumerate(side.tokens)
                if token.state == CHANGED and not side.is_linked(i)
            ]
            for name, side in sides.items()
        },
        "conflicts": [
            {"kind": kind, "side": SIDES[side], **sides[SIDES[side]].stretch(start, end)}
            for kind, side, start, end in conflicts
        ],
        "coverage": {"left": _coverage(left, right), "right": _coverage(right, left)},
    }
