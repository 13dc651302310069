"""Punctuation that tells two texts apart, which their words do not show."""

import re
from collections.abc import Sequence

from ..table import WordTable
from ..words import DATE, NEGATION, NUMBER, TIME, UNIT
from .vocabulary import PolicyWords, bare, language_of, policy_words

_ASKING = 2  # a question word stands among so many first words: "¿Por qué"
_VALUE = NUMBER | DATE | TIME | UNIT
_NO_LETTER_OR_MARK = re.compile(r"[^\w,;.!?]+")
_BREAK = re.compile(r"[,;.!?:()\n–—]|\s-")


def asks_by_tone(lists: PolicyWords, words: Sequence[str], text: str, other: str) -> bool:
    """Whether only its question mark makes a question of a text, and the other has a full stop.

    A text with no mark at all may be either, as people type.
    """
    differ = text.rstrip().endswith("?") and other.rstrip().endswith(".") and "?" not in other
    return differ and lists.asks_by_tone and lists.question_words.keys().isdisjoint(words[:_ASKING])


def have_other_pauses(table: WordTable, left: str, right: str) -> bool:
    """Whether punctuation parts two texts that have the same words.

    A comma may, and so may a stop after a negation, or a question mark.
    """
    if ("?" in left) != ("?" in right):
        asked, stated = (left, right) if "?" in left else (right, left)
        lists = policy_words(language_of(table, asked))
        said = table.lexicon.words(asked) if lists.asks_by_tone else []
        if asks_by_tone(lists, list(map(bare, said)), asked, stated):
            return True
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
