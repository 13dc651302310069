"""An explanation as a picture: the two texts in columns, with a curve for each link.

Every piece of a user's text passes through `escape`. The page has no script and loads nothing.
"""

from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

_ROW, _TOP, _WIDTH = 22, 16, 680
_EDGES = {"left": 250, "right": 430}
_LONGEST = 20
_LINKED, _LOOSE, _CONFLICT = "#1f5f99", "#666666", "#b3401a"
_LEGEND = (
    "A thicker line is a weightier word, a paler one a weaker match. Grey words have no match, "
    "and red ones conflict. Point at a line for its figures."
)


def _svg(explanation: Mapping[str, Any]) -> str:
    conflicts = {(c["side"], c["index"]): c["kind"] for c in explanation["conflicts"]}
    linked = {(side, link[side]["index"]) for link in explanation["links"] for side in _EDGES}
    shapes, heights = [], {}
    for side, x in _EDGES.items():
        visible = [(i, t) for i, t in enumerate(explanation["tokens"][side]) if not t.isspace()]
        for row, (index, token) in enumerate(visible):
            heights[side, index] = y = _TOP + row * _ROW
            kind = conflicts.get((side, index))
            colour = _CONFLICT if kind else _LINKED if (side, index) in linked else _LOOSE
            label = token if len(token) <= _LONGEST else token[: _LONGEST - 1] + "…"
            if kind:
                label = f"({kind}) {label}" if side == "left" else f"{label} ({kind})"
            shapes.append(
                f'<text x="{x}" y="{y + 5}" text-anchor="{"end" if side == "left" else "start"}" '
                f'fill="{colour}">{escape(label)}<title>{escape(token[:1000])}</title></text>'
            )
    start, end = _EDGES["left"] + 8, _EDGES["right"] - 8
    middle = (start + end) / 2
    heaviest = max((link["weight"] for link in explanation["links"]), default=1)
    for link in explanation["links"]:
        ends = [(side, link[side]["index"]) for side in _EDGES]
        y1, y2 = (heights[end] for end in ends)
        colour = _CONFLICT if any(end in conflicts for end in ends) else _LINKED
        shapes.append(
            f'<path d="M{start} {y1}C{middle} {y1} {middle} {y2} {end} {y2}" fill="none" '
            f'stroke="{colour}" stroke-width="{1 + 7 * link["weight"] / heaviest:.1f}" '
            f'stroke-opacity="{link["similarity"] ** 2:.2f}"><title>similarity '
            f"{link['similarity']:.2f}, weight {link['weight']:.2f}</title></path>"
        )
    height = max(heights.values(), default=0) + _TOP
    return (
        f'<svg viewBox="0 0 {_WIDTH} {height}" width="{_WIDTH}" style="max-width:100%" '
        f'font-size="15" aria-label="Links between the words of two texts">{"".join(shapes)}</svg>'
    )


def figure(explanation: Mapping[str, Any]) -> str:
    """An HTML fragment. It brings its own colours, so that it is legible in a dark notebook."""
    coverage = explanation["coverage"]
    return (
        f'<figure style="max-width:{_WIDTH}px;margin:0 0 1em;padding:12px;background:#fff;'
        'color:#222;font-family:system-ui,sans-serif;border:1px solid #ddd;border-radius:6px">'
        f'<figcaption style="text-align:center;margin-bottom:8px"><b>{explanation["score"]:.2f} of 5'
        f"</b><br>The right text covers {coverage['left']:.0%} of the left. "
        f"The left covers {coverage['right']:.0%} of the right.</figcaption>"
        f"{_svg(explanation)}</figure>"
    )


def page(explanations: Iterable[Mapping[str, Any]]) -> str:
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><title>Why these texts match</title>'
        f'</head><body style="max-width:{_WIDTH + 26}px;margin:1em auto;font-family:system-ui,'
        f'sans-serif">{"".join(map(figure, explanations))}<p>{_LEGEND}</p></body></html>\n'
    )
