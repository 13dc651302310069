"""Two compared documents side by side in running text, under a summary.

Passages are gathered into rows, about a paragraph each, and rows in which nothing changed are
folded. The folds are <details> elements, so they work by keyboard and need no script.
"""

import zlib
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby
from typing import NamedTuple

from ..documents.changes import Change, Priority
from ..documents.wording import SIDES, WordDiff, one_line
from .facts import fact_marks
from .markup import VIEW_CLASSES, Mark, counted, document, marked
from .rows import ROW_LENGTH, Row, continues, excerpts, find_departures, gather_rows, length
from .style import STYLE
from .summary import RETYPED, count_line, summary

# Unchanged text up to this length is not worth a fold. Before a change it is often the heading.
_SHORT = 100
# The contents link to this many places of each kind.
_MOST_LINKS = 30
# Moved text is named by this many of its first characters.
_OPENING = 60
_TAGS = {"left": "del", "right": "ins"}
_LEGEND = (
    '<p class="sts-note"><del>Struck out</del>: only in the first text. <ins>Underlined</ins>: only '
    "in the second. <i>Dotted</i>: in both, in another order. <mark>Boxed</mark>: a changed fact. "
    "Changes without a box can alter the meaning too.</p>"
)
_LESSER = (Priority.TERM, Priority.OTHER)
# The labels of rows, in the order in which they are shown, with the passages that earn each.
_LABELS: dict[str, Callable[[Change], bool]] = {
    "Changed fact": lambda change: bool(change.facts),
    "Contradicts": lambda change: change.priority == Priority.FACT and not change.facts,
    "Changed": lambda change: change.status == "changed" and change.priority in _LESSER,
    "Reworded": lambda change: change.priority == Priority.REWORDING,
    "Dropped": lambda change: change.status == "dropped",
    "Added": lambda change: change.status == "added",
    RETYPED.capitalize(): lambda change: change.is_retyped,
}


class Version(NamedTuple):
    """How to refer to a document and to a place in it."""

    name: str
    unit: str = "line"


def page(changes: Sequence[Change], left: Version, right: Version, remarks: Sequence[str]) -> str:
    """A self-contained page. remarks: what the reader should know before the summary."""
    title = f"{left.name} compared with {right.name}"
    return document(title, _View(changes, left, right).html(f"<h1>{escape(title)}</h1>", remarks))


def fragment(changes: Sequence[Change]) -> str:
    """The same view for a notebook."""
    return _View(changes, Version("First text"), Version("Second text")).html("")


class _View:
    def __init__(self, changes: Sequence[Change], left: Version, right: Version) -> None:
        self.changes = changes
        self.versions = {"left": left, "right": right}
        self.rows = gather_rows(changes)
        # A notebook may show several comparisons, whose anchors must differ.
        texts = (excerpt.text for side in SIDES for excerpt in excerpts(changes, side))
        self.prefix = f"sts-{zlib.crc32(''.join(texts).encode(errors='replace')):x}"

    def html(self, heading: str, remarks: Sequence[str] = ()) -> str:
        cautions = "".join(f'<p class="sts-remark">{escape(remark)}</p>' for remark in remarks)
        names = "".join(f"<bdi>{escape(version.name)}</bdi>" for version in self.versions.values())
        return (
            f'{STYLE}<div class="{VIEW_CLASSES}">{heading}<p><b>{count_line(self.changes)}</b></p>'
            f"{cautions}{summary(self.rows, self._link, self.prefix)}{self._contents()}{_LEGEND}"
            f'<div id="{self.prefix}-texts"><div class="sts-row sts-names">{names}</div>'
            f"{''.join(self._body())}</div></div>"
        )

    def _anchor(self, row: Row) -> str:
        firsts = (str(side.sentences[0]) if side else "" for side in (row[0].left, row[0].right))
        return "-".join([self.prefix, *firsts])

    def _place(self, changes: Sequence[Change], side: str) -> str:
        """Such as "line 3", or empty if these passages have nothing on that side."""
        present, unit = excerpts(changes, side), self.versions[side].unit
        if not present:
            return ""
        first, last = min(e.first for e in present), max(e.last for e in present)
        return f"{unit} {first}" if first == last else f"{unit}s {first}–{last}"

    def _link(self, row: Row, changes: Sequence[Change]) -> str:
        """Link to a row, and cite some of its passages by their clause and place."""
        side = "right" if excerpts(changes, "right") else "left"
        clause = excerpts(changes, side)[0].clause
        clause = (
            f"clause {clause}" if clause and " " not in clause and "§" not in clause else clause
        )
        place = ", ".join(filter(None, (escape(clause), self._place(changes, side))))
        which = ' <span class="sts-note">first text</span>' * (side == "left")
        return f'<a href="#{self._anchor(row)}">{place}</a>{which}'

    def _contents(self) -> str:
        """Links to what the summary leaves out, with one link for each run of rows of a kind."""
        kinds: dict[str, Callable[[Change], bool]] = {
            RETYPED.capitalize(): lambda change: change.is_retyped,
            "Moved": lambda change: change.moved,
        }
        lines, side = [], "right"
        for name, is_of_kind in kinds.items():
            found = [(row, list(filter(is_of_kind, row))) for row in self.rows]
            runs = [list(run) for has, run in groupby(found, lambda item: bool(item[1])) if has]
            links = [
                f'<a href="#{self._anchor(run[0][0])}">{self._place(run[0][1] + run[-1][1], side)}</a>'
                for run in runs[:_MOST_LINKS]
            ]
            more = f" and {len(runs) - _MOST_LINKS:,} more" if len(runs) > _MOST_LINKS else ""
            if links:
                lines.append(f"<b>{name}:</b> {', '.join(links)}{more}")
        return f"<p>{'<br>'.join(lines)}</p>" if lines else ""

    def _body(self) -> Iterator[str]:
        """The rows and folds, with a note in each place that a block has left."""
        departures = find_departures(self.rows)
        stretch: list[Row] = []
        for number, row in enumerate([*self.rows, []]):
            quiet = bool(row) and not _labels(row)
            goes_on = quiet and stretch and continues(stretch[-1][-1], row[0])
            if stretch and (number in departures or not goes_on):
                yield self._fold(stretch, before_change=bool(row) and not quiet)
                stretch = []
            yield from map(self._departure, departures.get(number, []))
            if quiet:
                stretch.append(row)
            elif row:
                yield self._row(row)

    def _fold(self, rows: list[Row], before_change: bool) -> str:
        changes = [change for row in rows for change in row]
        moved = changes[0].moved
        if length(changes) <= (ROW_LENGTH if moved else _SHORT):
            return "".join(map(self._row, rows))
        if before_change and not moved and length(rows[-1]) <= _SHORT:
            return self._fold(rows[:-1], before_change=False) + self._row(rows[-1])
        label = f"{counted(len(changes), 'unchanged passage')}, {self._place(changes, 'right')}"
        if moved:
            label = f"<b>Moved here from {self._place(changes, 'left')}:</b> {label}"
        if any(change.is_renumbered for change in changes):
            label += ", with other numbering or markup"
        return f"<details><summary>{label}</summary>{''.join(map(self._row, rows))}</details>"

    def _departure(self, block: list[Row]) -> str:
        changes = [change for row in block for change in row]
        opening = one_line(excerpts(changes, "left")[0].text)
        if len(opening) > _OPENING:
            opening = opening[:_OPENING].rsplit(" ", 1)[0] + "…"
        return (
            f'<div class="sts-row"><div class="sts-note">{self._place(changes, "left").capitalize()} '
            f'(“<bdi>{escape(opening)}</bdi>”) <a href="#{self._anchor(block[0])}">moved to '
            f"{self._place(changes, 'right')}</a>.</div></div>"
        )

    def _row(self, row: Row) -> str:
        labels = _labels(row)
        if not labels and any(change.is_renumbered for change in row):
            labels = ["Other numbering or markup"]
        classes = {
            "sts-row": True,
            "sts-has-fact": any(change.priority == Priority.FACT for change in row),
            "sts-copy": not labels,
            "sts-new": labels == ["Added"],
        }
        if any(change.moved for change in row):
            labels.insert(0, f"Moved here from {self._place(row, 'left')}")
        return (
            f'<div class="{" ".join(filter(classes.get, classes))}" id="{self._anchor(row)}">'
            + (f'<div class="sts-labels">{" · ".join(labels)}</div>' if labels else "")
            + "".join(self._cell(row, side) for side in SIDES)
            + "</div>"
        )

    def _cell(self, row: Row, side: str) -> str:
        present = [change for change in row if getattr(change, side)]
        if not present:
            return ""
        mixed = len({change.status for change in present}) > 1
        text = " ".join(_passage(change, side, mixed) for change in present)
        return (
            f'<div class="sts-{side}"><span class="sts-place"><span class="sts-both">Both texts, '
            f'</span><span class="sts-file"><bdi>{escape(self.versions[side].name)}</bdi>, </span>'
            f'{self._place(row, side)}</span><div dir="auto">{text}</div></div>'
        )


def _labels(row: Row) -> list[str]:
    return [label for label, earns in _LABELS.items() if any(map(earns, row))]


def _passage(change: Change, side: str, among_others: bool) -> str:
    """Return one side of a passage as HTML, with its marks."""
    text, tag, k = getattr(change, side).text, _TAGS[side], SIDES.index(side)
    if change.left is None or change.right is None:
        if among_others:
            return f"<{tag}>{escape(text)}</{tag}>"
        # A line through a whole paragraph is hard to read, and the row's label says as much.
        return f'<{tag} class="sts-{change.status}">{escape(text)}</{tag}>'
    if change.left.text == change.right.text:
        return escape(text)
    wording = WordDiff(change.left.text, change.right.text)
    marks = [Mark(*both[k], tag) for both in wording.differences]
    if change.status == "changed":
        marks += [Mark(*both[k], "i") for both in wording.reordered()]
    return marked(text, marks + fact_marks(change.facts, side))
