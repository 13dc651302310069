"""Splitting the cells of records into words, numbers and codes."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from ...arrays.terms import Terms
from .names import in_spoken_order

_IGNORED = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff'’`]")  # accents, invisibles
_THOUSANDS = re.compile(r"(?<![\d,])(\d{1,3}),(\d{3})(?![\d,])")
_OPENING, _CLOSING = "([", ")]"
_MARK = "[-/.&‐‑–⁄]"
# Chinese, Japanese and Thai have no spaces, so each of their characters is a word.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0dff])"  # \w lacks the vowel signs of Indic scripts
_PIECE = re.compile(
    # "KX-TG9343" is also written "KXTG9343", but "1.5" is not "15", nor "1/2" "12".
    r"v?(?P<decimal>\d{1,3}(?:[./⁄]\d\d?){1,2})(?![./]?\d)"
    # The signs at the end are those of "C++" and "S24+".
    rf"|(?P<run>{_LETTER}+(?:{_MARK}{_LETTER}+)*(?:[+#]+(?!\w))?)"
    rf"|[&()\[\]{_UNSPACED}]"
)
_NUMBER = re.compile(r"v?(\d{1,4})(?:st|nd|rd|th)?")  # 5th, v2
_MEASURE = re.compile(r"(\d{1,3})([^\W\d]+)")  # 8gb, 12b
_ZERO_DECIMALS = re.compile(r"\.0+$|(?<=\.\d)0$")


def split_cells(cells: Sequence[str]) -> tuple[Terms, np.ndarray]:
    """Split cells into words, without letter case, accents or the marks inside a code.

    Also returns, for each word of each cell, whether it stands in brackets.
    """
    index = {bracket: i for i, bracket in enumerate(_OPENING + _CLOSING)}
    chunks = [in_spoken_order(cell).split() for cell in cells]
    ids_of = {
        chunk: [index.setdefault(word, len(index)) for word in _words(chunk)]
        for chunk in dict.fromkeys(chain.from_iterable(chunks))
    }
    rows = [[word for chunk in own for word in ids_of[chunk]] for own in chunks]
    ids = np.fromiter(chain.from_iterable(rows), np.int64)
    terms = Terms(list(index), ids, np.cumsum([0, *map(len, rows)]), np.full(len(ids), -1))
    is_word = ids >= len(_OPENING + _CLOSING)
    last_bracket = np.maximum.accumulate(np.where(is_word, -1, np.arange(len(ids))))
    in_brackets = (last_bracket >= terms.offsets[terms.owners]) & (
        ids[last_bracket] < len(_OPENING)
    )
    return terms.select(is_word), in_brackets[is_word]


def _words(chunk: str) -> Iterator[str]:
    """Yield the words of a string that has no spaces."""
    if chunk.isascii() and chunk.isalpha():
        yield chunk.lower()
        return
    plain = _IGNORED.sub("", unicodedata.normalize("NFKD", chunk)).casefold()
    for piece in _PIECE.finditer(_THOUSANDS.sub(r"\1\2", plain)):
        if piece["decimal"]:
            yield _ZERO_DECIMALS.sub("", piece["decimal"].replace("⁄", "/"))
        elif piece["run"]:
            yield from _words_of_run(re.split(_MARK, piece["run"]))
        else:
            yield piece[0].replace("&", "and")


def _words_of_run(parts: list[str]) -> list[str]:
    """Join the parts of a code or of initials, as in "KX-TG9" and "I.B.M". Others stay apart."""
    joined = "".join(parts)
    if number := _NUMBER.fullmatch(joined) or _MEASURE.fullmatch(joined):
        return list(number.groups())
    is_code = any(map(str.isdigit, joined))
    return [joined] if is_code or max(map(len, parts)) <= 2 else parts
