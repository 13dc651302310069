"""A quick look that spares most pairs the rules, which run in Python."""

import numpy as np

from ...arrays.kernels import kernel
from ..alignment.tokens import CHANGED, Tokens
from ..comparing import Comparisons
from ..features.columns import ONE_SLIP
from ..words import CODE, FUNCTION, MODAL, NEGATION, NUMBER, PRONOUN

# The greedy order links nearly every word. One with no closer link has nothing in its place.
WEAKEST_LINK = 0.35
_IRREPLACEABLE = NUMBER | NEGATION | MODAL | PRONOUN


@kernel
def _screen(
    tokens: Tokens,
    offsets: np.ndarray,
    features: np.ndarray,
    courteous: np.ndarray,
    may: np.ndarray,
) -> None:
    for pair in range(len(may)):
        for w in range(offsets[2 * pair], offsets[2 * pair + 2]):
            token = tokens[w]
            may_be_typo = features[w, ONE_SLIP] > 0 and not token.classes & (NUMBER | CODE)
            if may_be_typo or courteous[token.word]:
                continue
            is_loose = token.cosine < WEAKEST_LINK and not token.classes & FUNCTION
            is_unmatched = token.state == CHANGED and (
                is_loose or token.classes & _IRREPLACEABLE > 0
            )
            if token.conflict or is_unmatched:
                may[pair] = False


def may_earn(compared: Comparisons) -> np.ndarray:
    """Return for each pair whether the first stage might find all its differences earned.

    It cannot with a marked conflict, or with a word that nothing in the other text can stand for.
    """
    alignment, may = compared.alignment, np.ones(len(compared.features.pairs), bool)
    _screen(
        alignment.tokens, alignment.offsets, compared.features.words, compared.batch.courteous, may
    )
    return may
