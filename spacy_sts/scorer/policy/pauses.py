"""Punctuation inside a text, which its words do not show."""

import re

from ..table import WordTable
from ..words import DATE, NEGATION, NUMBER, TIME, UNIT

_VALUE = NUMBER | DATE | TIME | UNIT
_NO_LETTER_OR_MARK = re.compile(r"[^\w,;.!?]+")
_BREAK = re.compile(r"[,;.!?:()\n–—]|\s-")


def have_other_pauses(table: WordTable, left: str, right: str) -> bool:
    """Whether two texts with the same words differ by a comma, or by a stop after a negation."""
    if left == right or _skeleton(left) == _skeleton(right):
        return False
    words = table.lexicon.placed_words(left), table.lexicon.placed_words(right)
    classes = table.look_up([word.text for word in words[0]]).flags.tolist()
    for i in range(1, min(map(len, words))):
        between = [text[own[i - 1].end : own[i].start] for text, own in zip((left, right), words)]
        if bool(_BREAK.search(between[0])) == bool(_BREAK.search(between[1])):
            continue
        is_in_value = classes[i - 1] & _VALUE and classes[i] & _VALUE  # "March 14, 2025"
        if classes[i - 1] & NEGATION or ("," in "".join(between) and not is_in_value):
            return True
    return False


def _skeleton(text: str) -> str:
    return _NO_LETTER_OR_MARK.sub("", text.lower()).rstrip(".!?")
