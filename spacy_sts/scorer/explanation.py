"""Why two texts got their score, as plain data."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..arrays.terms import canonical
from ..pages.picture import figure
from .batch import Batch
from .features.columns import BEST, LINK, NEGATED, OPPOSED, SWAPPED
from .words import NEGATION, NUMBER

SIDES = ("left", "right")
# The greedy order links nearly every word. Below this cosine, a link says nothing to a reader.
_WEAKEST_LINK = 0.35


class Explanation(dict[str, Any]):
    """A dict that a notebook shows as a picture. docs/api.md lists its keys."""

    def _repr_html_(self) -> str:
        return figure(self)


def explain(
    reading: Batch, score: float, tokens: Sequence[Sequence[str]], origins: np.ndarray
) -> Explanation:
    """reading: of two texts. tokens: each text's. origins: each word's token, in its own text."""
    a, b = np.array([0]), np.array([1])
    features = reading.features(a, b)
    swapped = int(canonical(reading.signatures, a, b)[0][0])
    rows = [slice(*features.offsets[side ^ swapped :][:2]) for side in (0, 1)]
    places = [slice(*reading.terms.offsets[side:][:2]) for side in (0, 1)]
    flags = [reading.words.flags[reading.terms.ids[place]] for place in places]
    values, shares = [features.words[r] for r in rows], [features.shares[r] for r in rows]

    def word(side: int, i: int) -> dict[str, Any]:
        index = int(origins[places[side]][i])
        return {"text": tokens[side][index], "index": index}

    links = [
        {
            "left": word(0, i),
            "right": word(1, j),
            "similarity": float(values[0][i, LINK]),
            "weight": float(shares[0][i] + shares[1][j]) / 2,
        }
        for i, j in enumerate(features.partners[rows[0]].tolist())
        if values[0][i, LINK] >= _WEAKEST_LINK
    ]
    unmatched, coverage, conflicts = {}, {}, []
    for side, name in enumerate(SIDES):
        own, best = values[side], values[side][:, BEST]
        loose = np.flatnonzero(own[:, LINK] < _WEAKEST_LINK).tolist()
        unmatched[name] = [{**word(side, i), "weight": float(shares[side][i])} for i in loose]
        one_sided = own[:, NEGATED].any() or not (flags[1 - side] & NEGATION).any()
        kinds = {
            "antonym": own[:, OPPOSED] > 0,
            "negation": (flags[side] & NEGATION > 0) & (own[:, LINK] < 1) & one_sided,
            "number": (flags[side] & NUMBER > 0) & (best < 1) & (flags[1 - side] & NUMBER).any(),
            "role": own[:, SWAPPED] > 0,
        }
        for kind, found in kinds.items():
            conflicts += [
                {"kind": kind, "side": name, **word(side, i)}
                for i in np.flatnonzero(found).tolist()
            ]
        held = np.where((best >= _WEAKEST_LINK) & ~kinds["antonym"] & ~kinds["number"], best, 0)
        coverage[name] = float(np.average(held, weights=shares[side])) if held.any() else 0.0
    return Explanation(
        score=score,
        tokens=dict(zip(SIDES, map(list, tokens))),
        links=links,
        unmatched=unmatched,
        conflicts=conflicts,
        coverage=coverage,
    )
