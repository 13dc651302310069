"""The HTML that the views share. A user's text enters a page only through `escape`."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

# The classes of a view's outer element. Without the last two, a notebook would typeset the words
# between "$5" and "$10" as a formula.
VIEW_CLASSES = "sts-view tex2jax_ignore mathjax_ignore"


class Mark(NamedTuple):
    """An element to put around some characters."""

    start: int
    end: int
    tag: str
    title: str = ""


def marked(text: str, marks: Iterable[Mark]) -> str:
    """Return the text as HTML with its marks. Where marks overlap, the later one is shown."""
    owners: list[Mark | None] = [None] * len(text)
    for mark in marks:
        owners[mark.start : mark.end] = [mark] * (mark.end - mark.start)
    cuts = [i for i in range(len(text)) if i == 0 or owners[i] is not owners[i - 1]]
    pieces = []
    for start, end in zip(cuts, [*cuts[1:], len(text)]):
        piece, owner = escape(text[start:end]), owners[start]
        if owner and (words := piece.strip()):
            title = f' title="{escape(owner.title)}"' if owner.title else ""
            piece = piece.replace(words, f"<{owner.tag}{title}>{words}</{owner.tag}>", 1)
        pieces.append(piece)
    return "".join(pieces)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def document(title: str, body: str) -> str:
    """Return a whole page, which runs no script and loads nothing."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta name="color-scheme" content="light dark">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
        f"<title>{escape(title)}</title>"
        '</head><body style="max-width:76em;margin:0 auto;font-family:system-ui,sans-serif">'
        f"<main>{body}</main></body></html>\n"
    )
