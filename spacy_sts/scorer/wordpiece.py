"""Splitting words into pieces, as BERT's tokenizer does."""

import unicodedata
from collections.abc import Mapping

MAX_WORD = 100


def fold(text: str) -> str:
    """Lower case, without the accents of Latin, Greek and Cyrillic letters."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFD", text.lower())
    return unicodedata.normalize(
        "NFC", "".join(c for c in letters if not "\u0300" <= c <= "\u036f")
    )


def split_word(word: str, pieces: Mapping[str, int]) -> list[int]:
    """Greedy longest match; a piece inside a word starts with ##. Empty if no split exists."""
    found: list[int] = []
    start = 0
    while start < len(word) <= MAX_WORD:
        prefix = "##" if start else ""
        for end in range(min(len(word), start + 24), start, -1):
            piece = pieces.get(prefix + word[start:end])
            if piece is not None:
                break
        else:
            return []
        found.append(piece)
        start = end
    return found
