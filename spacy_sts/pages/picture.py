"""An explanation for people: a picture for two sentences, and running text for longer texts.

The picture has the two texts in columns, one token a row, with a curve for each link.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from html import escape
from typing import Any, NamedTuple

from ..documents.wording import SIDES
from .markup import document
from .running import running_text
from .style import STYLE

# In pixels.
_ROW_HEIGHT, _MARGIN, _WIDTH = 22, 16, 680
_INNER_EDGES = {"left": 250, "right": 430}
_THINNEST, _THICKEST = 1, 8
# A longer token would leave the picture, so it is cut short.
_LONGEST_LABEL = 20
# With more rows, the picture no longer fits on a laptop's screen.
_MOST_ROWS = 32
# The end of a sentence with more to come. A capitalized word before it could be "Mr." or "St.".
_SENTENCE_BREAK = re.compile(r"\b[a-z\d]\w+[.!?][\"”')]*\s+[\"“(]?[A-Z]")
_LINKED, _UNMATCHED, _CONFLICT = "#1f5f99", "#666666", "#b3401a"
_RELATIONS = {
    "same": "the texts say the same.",
    "more": "the first text says all that the second says, and more.",
    "less": "the first text says a part of what the second says.",
    "contradicts": "the texts cannot both hold.",
    "different": "the texts say different things.",
}
_LEGEND = (
    '<p style="margin:1em">In a picture, a thicker line is a weightier word, and a paler one a '
    "weaker match. Grey words have no match, and red ones conflict. Point at a line for its "
    "figures.</p>"
)


class _Token(NamedTuple):
    text: str
    start: int
    end: int
    y: int

    def is_part_of(self, word: Mapping[str, Any]) -> bool:
        return self.start < word["end"] and word["start"] < self.end


def figure(explanation: Mapping[str, Any]) -> str:
    """An HTML fragment. It brings its own colours, so that it is legible in a dark notebook."""
    if _is_short(explanation):
        return _picture(explanation)
    return STYLE + running_text(explanation, _caption(explanation))


def page(explanations: Iterable[Mapping[str, Any]]) -> str:
    """A self-contained page with a figure for each explanation."""
    figures, legend = [], ""
    for explanation in explanations:
        if _is_short(explanation):
            figures.append(_picture(explanation))
            legend = _LEGEND
        else:
            figures.append(running_text(explanation, _caption(explanation)))
    return document("Why these texts match", STYLE + "".join(figures) + legend)


def _is_short(explanation: Mapping[str, Any]) -> bool:
    """Whether each text is one sentence whose tokens fit the picture."""
    return all(
        sum(not token.isspace() for token in explanation["tokens"][side]) <= _MOST_ROWS
        and not _SENTENCE_BREAK.search(explanation["texts"][side])
        for side in SIDES
    )


def _caption(explanation: Mapping[str, Any]) -> str:
    if not all(explanation["texts"][side].strip() for side in SIDES):
        return "<b>No score</b><br>A text is missing."
    coverage, relation = explanation["coverage"], explanation.get("relation")
    verdict = f" · <b>{escape(relation)}</b>: {_RELATIONS[relation]}" if relation else ""
    return (
        f"<b>{explanation['score']:.2f} of 5</b>{verdict}<br>The second text covers "
        f"{coverage['left']:.0%} of the first. The first covers {coverage['right']:.0%} of the second."
    )


def _picture(explanation: Mapping[str, Any]) -> str:
    columns = {side: list(_column(explanation, side)) for side in SIDES}
    shapes = [_label(explanation, side, token) for side in SIDES for token in columns[side]]
    shapes += _curves(explanation, columns)
    height = max((token.y for column in columns.values() for token in column), default=0) + _MARGIN
    return (
        f'<figure style="max-width:{_WIDTH}px;margin:1em;padding:12px;background:#fff;'
        'color:#222;font-family:system-ui,sans-serif;border:1px solid #ddd;border-radius:6px">'
        '<figcaption style="text-align:center;margin-bottom:8px">'
        f"{_caption(explanation)}</figcaption>"
        f'<svg viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" style="max-width:100%" '
        f'font-size="15" aria-label="Links between the words of two texts">{"".join(shapes)}</svg>'
        "</figure>"
    )


def _column(explanation: Mapping[str, Any], side: str) -> Iterator[_Token]:
    """The tokens of one side that are not spaces, each with its offsets and its height."""
    text, end = explanation["texts"][side], 0
    for row, token in enumerate(t for t in explanation["tokens"][side] if not t.isspace()):
        start = text.index(token, end)
        end = start + len(token)
        yield _Token(token, start, end, _MARGIN + row * _ROW_HEIGHT)


def _conflicts(explanation: Mapping[str, Any], side: str) -> list[Mapping[str, Any]]:
    return [conflict for conflict in explanation["conflicts"] if conflict["side"] == side]


def _label(explanation: Mapping[str, Any], side: str, token: _Token) -> str:
    """A token in its colour. The kind of a conflict stands beside its first token."""
    label = token.text
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1] + "…"
    conflict = next(filter(token.is_part_of, _conflicts(explanation, side)), None)
    if conflict and conflict["start"] >= token.start:
        kind = f"({conflict['kind']})"
        label = f"{kind} {label}" if side == "left" else f"{label} {kind}"
    linked = any(token.is_part_of(link[side]) for link in explanation["links"])
    return (
        f'<text x="{_INNER_EDGES[side]}" y="{token.y + 5}" '
        f'text-anchor="{"end" if side == "left" else "start"}" '
        f'fill="{_CONFLICT if conflict else _LINKED if linked else _UNMATCHED}">'
        f"{escape(label)}<title>{escape(token.text[:1000])}</title></text>"
    )


def _curves(explanation: Mapping[str, Any], columns: dict[str, list[_Token]]) -> Iterator[str]:
    """A curve for each link: the weightier the thicker, and the more alike the darker."""
    start, end = _INNER_EDGES["left"] + 8, _INNER_EDGES["right"] - 8
    middle = (start + end) / 2
    heaviest = max((link["weight"] for link in explanation["links"]), default=1)
    for link in explanation["links"]:
        ends = {side: next(t for t in columns[side] if t.is_part_of(link[side])) for side in SIDES}
        conflicts = any(ends[c["side"]].is_part_of(c) for c in explanation["conflicts"])
        y1, y2 = ends["left"].y, ends["right"].y
        width = _THINNEST + (_THICKEST - _THINNEST) * link["weight"] / heaviest
        yield (
            f'<path d="M{start} {y1}C{middle} {y1} {middle} {y2} {end} {y2}" fill="none" '
            f'stroke="{_CONFLICT if conflicts else _LINKED}" stroke-width="{width:.1f}" '
            f'stroke-opacity="{link["similarity"] ** 2:.2f}"><title>similarity '
            f"{link['similarity']:.2f}, weight {link['weight']:.2f}</title></path>"
        )
