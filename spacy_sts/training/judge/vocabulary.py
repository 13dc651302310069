"""Pruning the pretrained vocabulary, most of whose pieces are rare."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...scorer.judge.tokens import UNKNOWN, Splitter

_LAST_LATIN = "\N{LATIN SMALL LETTER Z WITH CARON}"
_TEXT_TOKENS_PER_USE = 3e6  # one use in our texts counts as a frequency of one in this many


class Pieces(NamedTuple):
    definition: str  # the JSON of a tokenizer that knows only these pieces, and adds none
    rows: np.ndarray  # (pieces,), each one's row in the pretrained embeddings
    uncased: np.ndarray  # (pieces,), the first id of a piece with the same letters


def _definition(original: dict[str, Any], pieces: list[list[Any]]) -> str:
    # No text has a space inside a piece, so "[SEP]" in a user's text is read as its letters.
    reserved = [[f"reserved {i}", 0] for i in range(UNKNOWN + 1)]
    pieces = reserved + [[piece, round(score, 2)] for piece, score in pieces[UNKNOWN + 1 :]]
    changes = dict.fromkeys(["post_processor", "truncation", "padding"])
    model = original["model"] | {"vocab": pieces}
    return json.dumps(original | changes | {"added_tokens": [], "model": model}, ensure_ascii=False)


def prune_vocabulary(tokenizer: Any, texts: Sequence[str], size: int) -> Pieces:
    """Keep the `size` pieces that are commonest in the pretrained corpus and in `texts`.

    Every Latin letter stays, so that any English word can still be spelt.
    """
    original = json.loads(tokenizer.backend_tokenizer.to_str())
    pieces = original["model"]["vocab"]
    uses = Counter(i for ids in Splitter(_definition(original, pieces)).split(texts) for i in ids)

    def worth(row: int) -> float:
        piece, log_frequency = pieces[row]
        if row <= UNKNOWN or (len(piece) == 1 and piece <= _LAST_LATIN):
            return np.inf
        if piece.startswith("<0x"):  # raw bytes, which the tokenizer never gives
            return 0
        # A name is as well read in parts, and a common word is not.
        share = 1 if piece.islower() else 0.5
        return share * np.exp(log_frequency) + uses[row] / _TEXT_TOKENS_PER_USE

    rows = sorted(sorted(range(len(pieces)), key=worth, reverse=True)[:size])
    kept = [pieces[row] for row in rows]
    first: dict[str, int] = {}
    uncased = [first.setdefault(piece.lower(), i) for i, (piece, _) in enumerate(kept)]
    return Pieces(_definition(original, kept), np.array(rows), np.array(uncased, np.int32))
