"""Tables of our figures beside published ones: printed, saved as JSON and plotted."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path

from wasabi import table as format_table

from ..errors import import_extra

Figures = dict[str, dict[str, float]]  # row -> column -> value

# The plot's sizes in inches, which fit matplotlib's default font.
_LABEL_WIDTH, _COLUMN_WIDTH, _ROW_HEIGHT = 3, 1.5, 0.32
_HEADING_ROWS = 3  # a panel's titles and axis take the room of this many rows


@dataclass
class ResultTable:
    """One table of figures.

    style: the format of its numbers. order: of its columns, where rows with gaps do not show it.
    """

    title: str
    ours: Figures
    published: Figures = field(default_factory=dict)
    style: str = ".1f"
    order: Sequence[str] = ()

    @property
    def rows(self) -> list[str]:
        return list({**self.ours, **self.published})

    @property
    def columns(self) -> list[str]:
        return list(self.order or {column: None for row in self.ours.values() for column in row})

    def _cell(self, row: str, column: str) -> str:
        ours, published = (side.get(row, {}).get(column) for side in (self.ours, self.published))
        cell = "" if ours is None else format(ours, self.style)
        return cell if published is None else f"{cell} ({published:{self.style}})".strip()

    def __str__(self) -> str:
        cells = [[row, *(self._cell(row, column) for column in self.columns)] for row in self.rows]
        note = " (published figures in brackets)" if self.published else ""
        body = format_table(cells, header=["", *self.columns], divider=True, max_col=60)
        return f"{self.title}{note}{body}"


def publish(tables: Sequence[ResultTable], folder: Path, name: str) -> None:
    """Print the tables, and write NAME.json and NAME.png into the folder."""
    print(*tables, sep="\n")
    folder.mkdir(parents=True, exist_ok=True)
    content = json.dumps([asdict(table) for table in tables], indent=1)
    (folder / f"{name}.json").write_text(content, "utf8")
    _plot(tables, folder / f"{name}.png")


def _plot(tables: Sequence[ResultTable], path: Path) -> None:
    """Draw one panel for each table, with a bar chart for each of its columns."""
    heights = [len(table.rows) + _HEADING_ROWS for table in tables]
    width = _LABEL_WIDTH + _COLUMN_WIDTH * max(len(table.columns) for table in tables)
    figure = import_extra("matplotlib.figure", "papers").Figure(
        figsize=(width, _ROW_HEIGHT * sum(heights)), layout="constrained"
    )
    panels = figure.subfigures(len(tables), 1, height_ratios=heights, squeeze=False)[:, 0]
    for panel, table in zip(panels, tables):
        panel.suptitle(table.title + (" (bars: ours; ticks: published)" if table.published else ""))
        charts = panel.subplots(1, len(table.columns), sharex=True, sharey=True, squeeze=False)[0]
        for chart, column in zip(charts, table.columns):
            ours, published = (
                [side.get(row, {}).get(column, float("nan")) for row in table.rows]
                for side in (table.ours, table.published)
            )
            places = range(len(table.rows))
            chart.barh(places, ours, color="#7fb2d6")
            chart.plot(published, places, "|", color="black", markersize=12, markeredgewidth=2)
            chart.set_title(column, fontsize=9)
            chart.set_yticks(places, table.rows)
            chart.set_ylim(len(table.rows) - 0.5, -0.5)
    figure.savefig(path, dpi=110)
