"""Commands over whole files of single texts."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from typer import Argument, Option

from ..components.texts import check_choice
from ..errors import InputError
from ..search.duplicates import Grouping, group
from ..search.index import Index
from . import options
from .inputs import check_lengths, note, read_texts, rows
from .methods import scorer_pipeline
from .tables.reading import Dialect, read_table
from .tables.table import Table, Wanted
from .tables.writing import check_output, write_table

_REVIEWED = 100  # merges, and as many misses

Texts = Annotated[
    list[str] | None, Option(help="A column of text. Repeat it to join several.", metavar="COLUMN")
]
Ignore = Annotated[
    list[str] | None,
    Option(help="Drop what matches before comparing, such as a signature.", metavar="REGEX"),
]
OneFile = Annotated[str | None, Option(help="For that file alone.")]


def _patterns(ignore: Sequence[str] | None) -> list[re.Pattern[str]]:
    try:
        return [re.compile(pattern, re.MULTILINE) for pattern in ignore or ()]
    except re.error as error:
        raise InputError(
            f"--ignore {error.pattern!r} is not a regular expression ({error}). "
            "Put a backslash before each ( [ * + ? that is plain text."
        ) from None


def _cleaned(table: Table, texts: list[str], patterns: Sequence[re.Pattern[str]]) -> list[str]:
    texts = [text.replace("\r\n", "\n") for text in texts]
    for pattern in patterns:
        texts = [pattern.sub(" ", text) for text in texts]
    return check_lengths(table, [text.strip() for text in texts])


def _note_blanks(texts: Sequence[str], outcome: str) -> None:
    if blank := texts.count(""):
        note(f"{rows(blank)} with no text {outcome}.")


def _has_labels(review: Path) -> bool:
    try:  # Latin-1 reads any bytes, and a label's letters do not matter here
        table = read_table(review, Wanted([("label",)], ""), Dialect("latin-1"))
    except InputError:
        return review.stat().st_size > 0
    return any(map(str.strip, table.texts("label")))


def _review(texts: list[str], order: np.ndarray, grouping: Grouping, threshold: float) -> Table:
    """The pairs nearest to the threshold, from both sides. Each pair of texts stands once."""
    nearest, scores, merged = grouping
    pairs = {
        (texts[order[nearest[i]]], texts[order[i]]): i
        for i in np.flatnonzero((nearest >= 0) & (scores < 5))[::-1]
    }
    ranked = sorted(pairs.items(), key=lambda item: -scores[item[1]])
    chosen = [p for p in ranked if merged[p[1]]][-_REVIEWED:]
    chosen += [p for p in ranked if not merged[p[1]]][:_REVIEWED]
    chosen.sort(key=lambda item: abs(scores[item[1]] - threshold))

    def rows_of(i: int) -> list[int]:
        return (order[[nearest[i], i]] + 1).tolist()

    columns = ["text1", "text2", "label", "score", "merged", "row1", "row2"]
    cells: list[list[Any]] = [
        [*pair, None, round(float(scores[i]), 4), "yes" if merged[i] else "no", *rows_of(i)]
        for pair, i in chosen
    ]
    return Table("review", columns, cells, [])


@options.reads_tables
def dedupe(
    file: options.File,
    text: Texts = None,
    ignore: Ignore = None,
    within: Annotated[
        list[str] | None,
        Option(help="Compare only rows that share this column's value.", metavar="COLUMN"),
    ] = None,
    keep: Annotated[str, Option(help="Which row of a group: first, last or longest.")] = "first",
    min_score: Annotated[float, Option(min=0, max=5, help="The least score of a duplicate.")] = 4.0,
    review: Annotated[
        Path | None, Option(help="Write the weakest merges and nearest misses here, to label.")
    ] = None,
    model: options.Model = None,
    output: options.Output = None,
    *,
    dialect: Dialect,
) -> None:
    """Add to each row its group of duplicates, the row that is kept, and its score against that."""
    keep, patterns = keep.lower(), _patterns(ignore)
    check_choice("--keep", keep, ("first", "last", "longest"))
    check_output(output, file)
    check_output(review)
    if review and review.resolve() in (file.resolve(), output and output.resolve()):
        raise InputError(f"--review would overwrite {review}. Give it a file of its own.")
    if review and review.is_file() and _has_labels(review):
        raise InputError(f"--review would overwrite the labels in {review}. Give it a new name.")
    table, texts = read_texts(file, text, "--text", dialect)
    texts = _cleaned(table, texts, patterns)
    keys = [[value.strip().casefold() for value in table.texts(name)] for name in within or ()]
    order = np.arange(len(texts))[:: -1 if keep == "last" else 1]
    if keep == "longest":
        order = np.argsort([-len(t) for t in texts], kind="stable")
    blocks = [tuple(column[i] for column in keys) for i in order]
    grouping = group(scorer_pipeline(model), [texts[i] for i in order], min_score, blocks)

    place = np.argsort(order)
    kept = order[grouping.kept[place]].tolist()
    scores = np.where(grouping.merged, grouping.scores, 5.0)[place].round(4).tolist()
    numbers: dict[int, int] = {}
    added: dict[str, Sequence[Any]] = {
        "group": [numbers.setdefault(row, len(numbers) + 1) for row in kept],
        "kept_row": [row + 1 for row in kept],
        "keep": ["yes" if row == i else "no" for i, row in enumerate(kept)],
        "score": [value if own else None for value, own in zip(scores, texts)],
    }
    if review:
        write_table(_review(texts, order, grouping, min_score), review)
    write_table(table.extended(added), output)
    note(f"{rows(len(texts))}: {len(numbers):,} to keep, {len(texts) - len(numbers):,} to drop.")
    _note_blanks(texts, "stayed alone, with an empty score")


def _read_side(
    side: str, file: Path, columns: list[str] | None, dialect: Dialect, **own: str | None
) -> tuple[Table, list[str]]:
    """One file of `match`. own: the fields of the dialect that have an option for each file."""
    given: dict[str, Any] = {name: value for name, value in own.items() if value}
    try:
        return read_texts(file, columns, f"--{side} or --text", dialect._replace(**given))
    except InputError as error:
        # The shared option would mend this file, and could misread the other.
        raise InputError(re.sub(f"--(?={'|'.join(own)})", f"--{side}-", str(error))) from None


@options.reads_tables
def match(
    left_file: Annotated[Path, Argument(help="The rows to find matches for.", metavar="LEFT")],
    right_file: Annotated[Path, Argument(help="The rows to choose from.", metavar="RIGHT")],
    text: Texts = None,
    left: Annotated[list[str] | None, Option(help="As --text, for LEFT.", metavar="COLUMN")] = None,
    right: Annotated[
        list[str] | None, Option(help="As --text, for RIGHT.", metavar="COLUMN")
    ] = None,
    ignore: Ignore = None,
    top: Annotated[int, Option("--top", "-k", min=1, help="Matches for each left row.")] = 1,
    min_score: Annotated[float, Option(min=0, max=5, help="Leave out weaker matches.")] = 0.0,
    model: options.Model = None,
    output: options.Output = None,
    left_encoding: OneFile = None,
    right_encoding: OneFile = None,
    left_delimiter: OneFile = None,
    right_delimiter: OneFile = None,
    left_sheet: OneFile = None,
    right_sheet: OneFile = None,
    *,
    dialect: Dialect,
) -> None:
    """Give each left row its best right rows. A row with none is kept, with empty cells."""
    patterns = _patterns(ignore)
    check_output(output, left_file, right_file)
    for_left = {"encoding": left_encoding, "delimiter": left_delimiter, "sheet": left_sheet}
    for_right = {"encoding": right_encoding, "delimiter": right_delimiter, "sheet": right_sheet}
    table, queries = _read_side("left", left_file, left or text, dialect, **for_left)
    others, texts = _read_side("right", right_file, right or text, dialect, **for_right)
    queries, texts = _cleaned(table, queries, patterns), _cleaned(others, texts, patterns)
    usable = [i for i, own in enumerate(texts) if own]
    if not usable:
        raise InputError(f"{others.source} has no text to match. Name its column with --right.")
    index, distinct = Index(scorer_pipeline(model)), list(dict.fromkeys(queries))
    index.add([texts[i] for i in usable], usable)
    hits = dict(zip(distinct, index._search_many(distinct, top, min_score)))

    names = ["match_row", *(f"match_{name}" for name in others.columns), "score"]
    result = Table(table.source, table.columns_with(names), [], [])
    for row, query in zip(table.rows, queries):
        found = [[hit.id + 1, *others.rows[hit.id], round(hit.score, 4)] for hit in hits[query]]
        result.rows.extend(row + cells for cells in found or [[None] * len(names)])
    write_table(result, output)
    _note_blanks(queries, f"in {table.source} got an empty score")
    _note_blanks(texts, f"in {others.source} could match nothing")


COMMANDS = (dedupe, match)
