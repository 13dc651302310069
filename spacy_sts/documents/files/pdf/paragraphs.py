"""Joining lines into paragraphs, and words that a line's end has cut."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from ...markers import opens_item_after
from ..notation import tidy
from .lines import SMALLER, Line, are_level

# Stands where a line ends in a hyphen, a dash or a slash, until `mend_words` has decided.
_CUT = "\N{SOFT HYPHEN}"
_CUT_WORD = re.compile(rf"(?<!\S)([^\s{_CUT}]*){_CUT}(\f*)([^\s{_CUT}]*){_CUT}?")
_PUNCTUATION = ".,;:!?\"'“”‘’()[]"
# Word's second level of bullets is the letter "o". Other fonts' bullets have no Unicode character.
_BULLET = re.compile(r"(?:o(?= [A-Z]|$)|[◦▪■●○‣·\ue000-\uf8ff]|\[[Ww]\w+dings \d+\]) ?")
# Lines are further apart than usual by this factor where a paragraph ends.
_PARAGRAPH_GAP = 1.2
# Lines with their left ends in one strip of this many points are in one column.
_STRIP = 100
# Two lines of one length with this many characters are full, whatever the page's margin.
_COLUMN_LINE = 30


def paragraphs(lines: Sequence[Line], first_page: int = 0) -> str:
    """Return the text with a blank line after each paragraph, and a form feed before each page."""
    ends_paragraph = _paragraph_rule(lines)
    found: list[str] = []
    for before, line in zip([None, *lines], lines):
        feeds = "\f" * (line.page - (before.page if before else first_page))
        if before is None or ends_paragraph(before, line):
            bullet = _BULLET.match(line.text)
            found.append(feeds + (f"• {line.text[bullet.end() :]}" if bullet else line.text))
        else:
            joint = _CUT if _ends_within_word(before.text) and not are_level(before, line) else " "
            found[-1] += joint + feeds + line.text
    return "\n\n".join(map(tidy, found))


def _ends_within_word(line: str) -> bool:
    return bool(re.fullmatch(r"\S[-‐–—/]", line[-2:]))


def _paragraph_rule(lines: Sequence[Line]) -> Callable[[Line, Line], bool]:
    """Learn a document's spacing and margins, which tell whether a paragraph ends between lines."""
    steps: dict[float, Counter[int]] = defaultdict(Counter)
    rights: dict[int, list[float]] = defaultdict(list)
    for line, following in pairwise(lines):
        rights[int(line.left // _STRIP)].append(line.right)
        if following.text[:1].islower() and following.baseline > line.baseline:
            steps[line.size][round(following.baseline - line.baseline)] += 1
    leading = {size: counts.most_common(1)[0][0] for size, counts in steps.items()}
    margins = {strip: sorted(ends)[-1 - len(ends) // 10] for strip, ends in rights.items()}

    def ends_paragraph(line: Line, following: Line) -> bool:
        if are_level(line, following):
            return False
        if min(line.size, following.size) < SMALLER * max(line.size, following.size):
            return True
        step = following.baseline - line.baseline if line.page == following.page else 0
        if step > _PARAGRAPH_GAP * leading.get(line.size, 1.25 * line.size):
            return True
        if opens_item_after(line.text, following.text) or _BULLET.match(following.text):
            return True
        if _ends_within_word(line.text) or (
            following.text[:1].islower() and line.text[-1:] not in ".;:"
        ):
            return False
        needed = line.right + line.size + following.first_word
        is_as_long = needed >= following.right >= line.right - 2 * line.size
        is_like_the_next = is_as_long and len(line.text) >= _COLUMN_LINE
        return needed < margins[int(line.left // _STRIP)] and not is_like_the_next

    return ends_paragraph


def spellings(text: str) -> set[str]:
    """Return the words of a text as `mend_words` looks them up."""
    return {word.strip(_PUNCTUATION) for word in text.casefold().split()}


def mend_words(text: str, known: Collection[str]) -> str:
    """Join each word that was cut at a line's end, as the documents spell it elsewhere.

    "agree-ment" loses its hyphen and "third-party" keeps it. "pre- and post-" keeps its space.
    """

    def mend(match: re.Match) -> str:
        head, feeds, tail = match.groups()
        unbroken = head.rstrip("-‐") + tail
        for word in (head + tail, unbroken):
            if word.casefold().strip(_PUNCTUATION) in known:
                return word + feeds
        if head.casefold().strip(_PUNCTUATION) in known:
            return f"{head} {feeds}{tail}"
        letters = head[-2:-1] + tail[:1]
        is_one_word = letters.isalpha() and (letters.islower() or letters.isupper())
        return (unbroken if is_one_word else head + tail) + feeds

    return _CUT_WORD.sub(mend, text)
