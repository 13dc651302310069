"""An explanation of two longer texts: side by side in running text, with the words marked."""

import re
from collections.abc import Mapping
from typing import Any

from ..documents.facts import find_facts
from ..documents.wording import SIDES, WordDiff, one_line
from ..scorer.cases import Conflict
from .facts import fact_marks, quote_facts
from .markup import VIEW_CLASSES, Mark, marked

_LEGEND = (
    '<p class="sts-note"><u>Underlined</u>: no match in the other text. <i>Dotted</i>: matches '
    "a different word; point at it to see which. <mark>Boxed</mark>: a conflict.</p>"
)


def running_text(explanation: Mapping[str, Any], caption: str) -> str:
    """Return an HTML figure, which needs `style.STYLE` on its page."""
    left, right = (explanation["texts"][side] for side in SIDES)
    conflicts = [
        Conflict(word["kind"], SIDES.index(word["side"]), word["start"], word["end"])
        for word in explanation["conflicts"]
    ]
    found = find_facts(WordDiff(left, right), conflicts) if conflicts else []
    items = "".join(f"<li>{line}</li>" for line in quote_facts(found, left, right))
    cells = []
    for side, name, text in zip(SIDES, ("First text", "Second text"), (left, right)):
        marks = _word_marks(explanation, side) + fact_marks(found, side)
        cells.append(
            f'<div><span class="sts-place">{name}</span>'
            f'<div dir="auto" class="sts-text">{_in_paragraphs(marked(text, marks))}</div></div>'
        )
    return (
        f'<figure class="{VIEW_CLASSES}"><figcaption>{caption}</figcaption>'
        f"{f'<ol>{items}</ol>' if items else ''}"
        f'<div class="sts-row">{"".join(cells)}</div>{_LEGEND}</figure>'
    )


def _in_paragraphs(html: str) -> str:
    """Keep blank lines. A single line break may only wrap a sentence, so it runs on."""
    return re.sub(r"\n\s*\n", r"\g<0><br><br>", html)


def _word_marks(explanation: Mapping[str, Any], side: str) -> list[Mark]:
    """Return marks for the words of one side that are linked to another word, or to none."""
    other = SIDES[1 - SIDES.index(side)]
    marks = [
        Mark(
            link[side]["start"],
            link[side]["end"],
            "i",
            f"{one_line(link[other]['text'])} (similarity {link['similarity']:.2f})",
        )
        for link in explanation["links"]
        if link[side]["text"].casefold() != link[other]["text"].casefold()
    ]
    text, unmatched = explanation["texts"][side], list[Mark]()
    for word in sorted(explanation["unmatched"][side], key=lambda word: word["start"]):
        # Neighbours share one mark, which is calmer to read than one for each word.
        adjoins = unmatched and not text[unmatched[-1].end : word["start"]].strip()
        unmatched.append(
            Mark(unmatched.pop().start if adjoins else word["start"], word["end"], "u")
        )
    return marks + unmatched
