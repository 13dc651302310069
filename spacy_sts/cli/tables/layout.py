"""From raw records to a table: the title, the header, empty rows and ragged ones."""

from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import median_high

from ...errors import InputError
from .table import Record, Table, Wanted, as_text, is_empty, plain

# How many rows that are not empty may stand above the header.
MAX_TITLE_ROWS = 20


def filled(records: Iterable[Record]) -> Iterable[Record]:
    return (record for record in records if not all(map(is_empty, record[1])))


def width(cells: Sequence[object]) -> int:
    """The number of cells, less the empty ones at the end."""
    count = len(cells)
    while count and is_empty(cells[count - 1]):
        count -= 1
    return count


def find_header(records: Iterable[Record], wanted: Wanted) -> int | None:
    """The position of the row that names the wanted columns."""
    top = [cells for _, cells in islice(records, MAX_TITLE_ROWS + 1)]
    sizes = [sum(not is_empty(cell) for cell in cells) for cells in top]

    def is_header(i: int) -> bool:
        names = wanted.match(top[i])
        if names is None:
            return False
        # One guessed name under rows that are as full is a cell of data, such as "Question".
        sure = len(names) > 1 or names[0] in (*wanted.given, "text")
        return sure or all(size < max(sizes[i], 2) for size in sizes[:i])

    matches = list(filter(is_header, range(len(top))))
    # A title may consist of a column's name, such as "Question", and a header has more cells.
    return next((i for i in matches if width(top[i]) > 1), matches[0] if matches else None)


def usual_width(records: Iterable[Record]) -> int:
    return median_high([width(cells) for _, cells in islice(records, 100)] or [0])


def no_header_found(source: str, records: Sequence[Record], wanted: Wanted) -> InputError:
    """It shows the first row that is as wide as most, since a title is narrower."""
    least = usual_width(records)
    header = next((cells for _, cells in records if width(cells) >= least), [])
    seen = ", ".join(f"'{as_text(cell)[:30]}'" for cell in header[: min(width(header), 30)])
    if absent := [name for name in wanted.given if plain(name) not in map(plain, header)]:
        return InputError(
            f"{source} has no column '{absent[0]}'. Its header seems to be: {seen}. "
            "Choose from those, or pass --no-header and give columns by number."
        )
    usual = " or ".join(" and ".join(f"'{name}'" for name in c) for c in wanted.choices[:3])
    return InputError(
        f"{source} has no header with {usual}. Its header seems to be: {seen}. "
        f"Name the columns with {wanted.flags}, or pass --no-header if that row is data."
    )


def lay_out(source: str, records: list[Record], header: int | None) -> Table:
    """records: none of them empty. header: its position, or None for a table without one."""
    if header is None:
        body = records
        columns = [f"column{i + 1}" for i in range(max(width(cells) for _, cells in body))]
    else:
        body, names = records[header + 1 :], records[header][1]
        used = max((width(cells) for _, cells in body), default=0)
        columns = [as_text(name) for name in names[: max(width(names), used)]]
    for line, cells in body:
        if len(cells) > len(columns) and width(cells) > len(columns):
            raise InputError(
                f"Line {line} of {source} has {width(cells)} cells, and the header has "
                f'{len(columns)}. Put "quotes" around a cell that holds the separator or a decimal '
                "comma, or name the separator with --delimiter."
            )
        cells[len(columns) :] = []
        cells.extend([None] * (len(columns) - len(cells)))
    return Table(source, columns, [c for _, c in body], [line for line, _ in body], header or 0)
