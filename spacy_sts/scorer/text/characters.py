"""Removing the differences between characters that carry no meaning."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_TYPOGRAPHY = {
    **dict.fromkeys("’‘‚‛`´ʼ′‹›", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–−﹣", "-"),
    **dict.fromkeys("—―", "--"),
    **dict.fromkeys("™®©℠", ""),
    **dict.fromkeys("🏻🏼🏽🏾🏿", ""),  # skin tones
    **dict.fromkeys("★🌟", "⭐"),
    **dict.fromkeys("✔✅", "✓"),
    **dict.fromkeys("✘❌", "✗"),
    "º": "°",
    "⁄": "/",
    "İ": "I",  # whose lower case would be two characters
}
# Latin letters that Unicode does not take for a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {
        **dict(zip("øłđħıðØŁĐĦÐ", "oldhidOLDHD")),
        **{"æ": "ae", "œ": "oe", "ß": "ss", "þ": "th", "Æ": "AE", "Œ": "OE", "Þ": "TH"},
    }
)
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"
_SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉"
_VARIATION_SELECTORS = re.compile("[\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_LAST_LATIN = "\u02af"  # of the letters that accents decompose to

# Stands in for a combining mark, which Python's patterns do not count as part of a word.
MARK = "\N{MODIFIER LETTER SMALL H}"


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


@lru_cache(maxsize=4096)
def _plain(cluster: str, folds_accents: bool) -> str:
    """Return the plain form of one character and the combining marks that follow it."""
    cluster = _VARIATION_SELECTORS.sub("", cluster)
    if cluster in _TYPOGRAPHY or not cluster:
        return _TYPOGRAPHY.get(cluster, "")
    category = unicodedata.category(cluster[0])
    if category in ("Cc", "Cf"):
        return ""
    if category == "Cs":  # half of a character, which no encoding can write
        return "\N{REPLACEMENT CHARACTER}"
    if category == "Nd":
        return str(unicodedata.decimal(cluster[0]))
    letters = unicodedata.normalize("NFKD", cluster).replace("⁄", "/").replace("−", "-")
    if category == "No" and "/" in letters:  # so that 1½ is not read as 11/2
        return f"_{letters}"
    if folds_accents and letters[0].isalpha() and letters[0] <= _LAST_LATIN:
        return "".join(c for c in letters if not _is_mark(c)).translate(_PLAIN_LETTERS)
    return letters


def normalise(chunk: str, folds_accents: bool) -> tuple[str, Sequence[int]]:
    """Return a stretch of text in plain characters, and the position that each came from.

    The result is decomposed (NFKD), and keeps its letter case.
    """
    if chunk.isascii() and chunk.isprintable() and "`" not in chunk:
        return chunk, range(len(chunk))
    starts = [i for i, character in enumerate(chunk) if i == 0 or not _is_mark(character)]
    parts: list[str] = []
    origins: list[int] = []
    for start, end in zip(starts, [*starts[1:], len(chunk)]):
        plain = _plain(chunk[start:end], folds_accents)
        if chunk[start] in _SUPERSCRIPTS and (start == 0 or chunk[start - 1] not in _SUPERSCRIPTS):
            plain = f"^{plain}"
        elif chunk[start] in _SUBSCRIPTS and chunk[start - 1 : start].isdecimal():
            plain = f"_{plain}"  # 10₂ is not 102, whereas H₂O is H2O
        parts.append(plain)
        origins += [start] * len(plain)
    return "".join(parts), origins


def with_marks_as_letters(text: str) -> str:
    """Return a text of the same length, in which `MARK` stands for each mark on a letter."""
    if text.isascii():
        return text
    shape = list(text)
    for i in range(1, len(shape)):
        if _is_mark(shape[i]) and shape[i - 1].isalpha():
            shape[i] = MARK
    return "".join(shape)
