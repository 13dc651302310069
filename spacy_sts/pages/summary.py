"""The summary of a comparison, in the order of what a reader must not miss."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from html import escape
from itertools import groupby

from ..documents.changes import Change, Priority
from ..documents.files.document import Unlike
from ..documents.wording import one_line
from .facts import kind_name
from .markup import counted
from .quoting import quote
from .rows import Row

RETYPED = "other punctuation, case or spelling"
_HEADINGS = {
    Priority.FACT: "Contradictions and changed values",
    Priority.TERM: "Amounts, dates, conditions and duties, added or dropped",
    Priority.OTHER: "Other changes",
    Priority.REWORDING: "Rewordings",
}
# Of the second text to the first, which is how a reader of the new version thinks of it.
_RELATIONS = {"contradicts": "Contradicts", "less": "Says more", "more": "Says less"}
# A summary of more changes than this opens with links to its lists.
_MOST_WITHOUT_LINKS = 12
_MOST_PLACES = 10

Link = Callable[[Row, Sequence[Change]], str]  # from a row, and some of its passages, to HTML


def count_line(changes: Sequence[Change]) -> str:
    """Count the passages of each status, in a sentence."""
    counts = Counter(change.status for change in changes)
    changed, same = f"{counts['changed']:,} changed", f"{counts['same']:,} the same"
    if with_facts := sum(bool(change.facts) for change in changes):
        changed += f" ({with_facts:,} with a changed fact)"
    if retyped := sum(change.is_retyped for change in changes):
        same += f" ({retyped:,} with {RETYPED})"
    moved = sum(change.moved for change in changes)
    return (
        f"{counted(len(changes), 'passage')}: {changed}, {counts['dropped']:,} dropped, "
        f"{counts['added']:,} added and {same}." + (f" {moved:,} moved." if moved else "")
    )


def unlike_line(unlike: Unlike, unit: str) -> str:
    """Say that some parts differ, and where."""
    places, which = (unlike.right, "second") if unlike.right else (unlike.left, "first")
    listed = ", ".join(map(str, places[:_MOST_PLACES])) + "…" * (len(places) > _MOST_PLACES)
    where = f" See {unit}{'s' * (len(places) > 1)} {listed} of the {which} file." if places else ""
    return f"The {unlike.kind} differ, and are not compared.{where}"


def summary(rows: Sequence[Row], link: Link, prefix: str) -> str:
    """Return a list for each priority, under links to those lists. prefix: of their anchors."""
    links, sections = [], []
    for priority, heading in _HEADINGS.items():
        entries = sorted(_entries(rows, priority), key=lambda entry: _rank(entry[1][0]))
        if not entries:
            continue
        items = "".join(_item(changes, link(row, changes)) for row, changes in entries)
        is_open = priority != Priority.REWORDING
        title, anchor = f"{heading} ({len(entries):,})", f"{prefix}-list-{priority:d}"
        links.append(f'<li><a href="#{anchor}">{title}</a></li>')
        sections.append(
            f'<details class="sts-group" id="{anchor}"{" open" * is_open}>'
            f"<summary><h2>{title}</h2></summary><ol>{items}</ol></details>"
        )
    if sum(change.status != "same" for row in rows for change in row) > _MOST_WITHOUT_LINKS:
        links.append(f'<li><a href="#{prefix}-texts">Both texts in full</a></li>')
        sections.insert(0, f"<nav><ul>{''.join(links)}</ul></nav>")
    return "".join(sections)


def _entries(rows: Sequence[Row], priority: Priority) -> Iterator[tuple[Row, list[Change]]]:
    """Yield the passages of one priority. Those that were added or dropped together share an entry."""
    for row in rows:
        for (status, own), run in groupby(row, lambda change: (change.status, change.priority)):
            if own == priority == Priority.OTHER and status != "changed":
                yield row, list(run)
            elif own == priority:
                yield from ((row, [change]) for change in run)


def _rank(change: Change) -> tuple[bool, bool]:
    """Within a list, values come first, and an edit before a whole sentence that is new or gone."""
    kinds = {fact.kind for fact in change.facts or change.terms}
    return kinds.isdisjoint(("number", "unit", "date", "amount")), change.status != "changed"


def _item(changes: Sequence[Change], link: str) -> str:
    first, more = changes[0], len(changes) - 1
    rest = f' <span class="sts-note">And {counted(more, "more sentence")}.</span>' if more else ""
    return (
        f'<li><div class="sts-where">{link}</div><div><div class="sts-what">{_headline(first)}</div>'
        f'<div dir="auto">{quote(first)}{rest}</div></div></li>'
    )


def _headline(change: Change) -> str:
    """Say what changed, as in "Unit: days → months" or "Added amount: 30 days"."""

    def words(side: int, stretch: tuple[int, int]) -> str:
        return f"<bdi>{escape(one_line(change.content(side)[slice(*stretch)]))}</bdi>"

    said: dict[str, dict[str, None]] = defaultdict(dict)
    for fact in (*change.facts, *change.terms):
        name, old, new = kind_name(fact.kind), words(0, fact.left), words(1, fact.right)
        if fact.has_both_sides:
            said[name.capitalize()][f"{old} → {new}"] = None
        elif fact.left[0] == fact.left[1]:
            said[f"Added {name}"][new] = None
        else:
            said[f"Dropped {name}"][old] = None
    parts = [f"<b>{label}:</b> {'; '.join(items)}" for label, items in said.items()]
    if change.relation == "contradicts" and change.priority != Priority.FACT:
        parts.insert(0, "<b>May contradict</b>")
    if parts:
        return " · ".join(parts)
    if change.status != "changed":
        return f"<b>{change.status.capitalize()}</b>"
    if change.relation == "same":
        return ""
    return f"<b>{_RELATIONS.get(change.relation or '', 'Changed')}</b>"
