"""From raw records to a table: the title, the header, empty rows and ragged ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from statistics import median_high

from ..errors import InputError
from .cells import as_text, is_empty
from .table import Numbering, Record, RequiredColumns, Table, name_key, sentence_case

# How many rows that are not empty may stand above the header.
MAX_TITLE_ROWS = 20
# The first rows of a file are enough to find the header and to tell how wide the table is.
SAMPLE_ROWS = 100


def non_empty(records: Iterable[Record]) -> Iterator[Record]:
    return (record for record in records if not all(map(is_empty, record[1])))


def width(cells: Sequence[object]) -> int:
    """Count the cells, less the empty ones at the end."""
    count = len(cells)
    while count and is_empty(cells[count - 1]):
        count -= 1
    return count


def usual_width(records: Iterable[Record]) -> int:
    return median_high([width(cells) for _, cells in islice(records, SAMPLE_ROWS)] or [0])


def find_header(records: Sequence[Record], required: RequiredColumns) -> int | None:
    """Return the position of the row that names the required columns, under a title or none."""
    top = [cells for _, cells in records[:SAMPLE_ROWS]]
    naming = [i for i, cells in enumerate(top[: MAX_TITLE_ROWS + 1]) if required.match(cells)]
    headers = [i for i in naming if _is_title(top[:i], top[i], top[i + 1 :])]
    # A title may consist of a column's name, such as "Question", and a header has more cells.
    # The last row has no body to show that the table is that wide.
    wide = [i for i in headers if width(top[i]) > 1 and i + 1 < len(top)]
    return next(iter(wide or headers), None)


def _is_title(above: list[list[object]], header: list[object], body: list[list[object]]) -> bool:
    """Whether the rows above a header may be left out. A row as wide as the table may be data."""
    # One row of data can be too wide, if a text holds the separator. So the body has a say too.
    table_width = min(width(header), median_high([len(cells) for cells in body] or [len(header)]))
    return all(width(cells) < table_width for cells in above)


def no_header_error(
    source: str, records: Sequence[Record], required: RequiredColumns, unit: str = "line"
) -> InputError:
    """Return the error for a table without the required columns, which shows those it has."""
    least = usual_width(records)  # a title is narrower
    header = next((cells for _, cells in records if width(cells) >= least), [])
    seen = ", ".join(f"'{as_text(cell)[:30]}'" for cell in header[: min(width(header), 30)])
    naming = [line for line, cells in records[: MAX_TITLE_ROWS + 1] if required.match(cells)]
    absent = [name for name in required.given if name_key(name) not in map(name_key, header)]
    if absent:
        cause = f"{source} has no column '{absent[0]}'."
        remedy = "Choose from those, or pass --no-header and give columns by number."
    else:
        usual = (" and ".join(f"'{name}'" for name in names) for names in required.choices[:3])
        cause = f"{source} has no header with {' or '.join(usual)}."
        remedy = f"Name the columns with {required.flags}, or pass --no-header if that row is data."
    message = f"{cause} Its header seems to be: {seen}. {remedy}"
    if naming:
        message += (
            f" If the header is on {unit} {naming[0]}, delete the rows above it: one of them is "
            "as wide as the table, so it is not taken for a title."
        )
    return InputError(message)


def lay_out(source: str, records: list[Record], header: int | None, numbering: Numbering) -> Table:
    """Make a table whose rows are all as long as its header.

    records: none of them empty. header: its position, or None for a table without one.
    """
    body = records if header is None else records[header + 1 :]
    used = max((width(cells) for _, cells in body), default=0)
    if header is None:
        columns = [f"column{i + 1}" for i in range(used)]
    else:
        names = records[header][1]
        columns = [as_text(name) for name in names[: max(width(names), used)]]
    rows, lines = [cells for _, cells in body], [line for line, _ in body]
    table = Table(source, columns, rows, lines, header or 0, numbering)
    for row, cells in enumerate(rows):
        if len(cells) > len(columns) and width(cells) > len(columns):
            raise InputError(
                f"{sentence_case(table.place(row))} has {width(cells)} cells, and the header has "
                f'{len(columns)}. Put "quotes" around a cell that holds the separator or a decimal '
                "comma, or name the separator with --delimiter."
            )
        del cells[len(columns) :]
        cells.extend([None] * (len(columns) - len(cells)))
    return table
