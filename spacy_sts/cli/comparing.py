"""The command that compares two documents."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..components.pipelines import model_of
from ..corpora.spacing import space_out
from ..documents import comparison as documents
from ..documents.changes import Change, Excerpt
from ..documents.sentences import Sentences
from ..documents.wording import one_line
from ..errors import InputError
from ..pages import comparison
from ..storage.files import check_writable, whole_file
from ..tables.messages import note
from ..tables.table import Table
from ..tables.writing import check_output, write_table
from . import options
from .documents import MAX_CHARACTERS, Document, read_document
from .labels import SCORE_DECIMALS
from .methods import load_scorer

DocumentPath = Annotated[Path, Argument(help="A text, Markdown or .docx file.")]


def compare(
    a: DocumentPath,
    b: DocumentPath,
    encoding: options.Encoding = "utf-8",
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write this .html page, or a table such as .csv or .xlsx."),
    ] = None,
    *,
    choice: options.ModelChoice,
) -> None:
    """Show what changed between two documents."""
    page = output if output and output.suffix.lower() in (".html", ".htm") else None
    if output:
        check_writable(output, a, b, *choice.paths)
    try:
        check_output(None if page else output)
    except InputError as error:
        raise InputError(f"{error} For a page, end it in .html.") from None
    left, right = read_document(a, encoding), read_document(b, encoding)
    nlp = load_scorer(
        choice, *(list(filter(str.strip, d.text.splitlines())) for d in (left, right))
    )
    nlp.max_length = MAX_CHARACTERS
    scorer = model_of(nlp)
    old, new = (Sentences(nlp.make_doc(space_out(d.text))) for d in (left, right))
    changes = [documents.with_facts(scorer, c) for c in documents.compare(scorer, old, new)]
    changes = [
        change._replace(left=_numbered(change.left, left), right=_numbered(change.right, right))
        for change in changes
    ]
    if page:
        # The files' names alone, unless only their folders tell them apart.
        names = (a.name, b.name) if a.name != b.name else (str(a), str(b))
        versions = map(comparison.Version, names, (left.unit, right.unit))
        with whole_file(page) as file:
            file.write(comparison.page(changes, *versions).encode(errors="replace"))
    else:
        write_table(_table(changes, left, right), output)
    note(comparison.summary(changes))


def _numbered(excerpt: Excerpt | None, document: Document) -> Excerpt | None:
    """The excerpt with its place as the file counts it."""
    if excerpt is None:
        return None
    return excerpt._replace(
        first=document.number(excerpt.first), last=document.number(excerpt.last)
    )


def _table(changes: Sequence[Change], left: Document, right: Document) -> Table:
    columns = ["status", "moved", "score", "conflicts"]
    columns += [f"left_{left.unit}", f"right_{right.unit}", "left", "right"]
    rows: list[list[Any]] = []
    for change in changes:
        sides = change.left, change.right
        rows.append(
            [
                change.status,
                "yes" if change.moved else "no",
                round(change.score, SCORE_DECIMALS) if all(sides) else None,
                _conflicts(change) or None,
                *(side.first if side else None for side in sides),
                *(one_line(side.text) if side else None for side in sides),
            ]
        )
    return Table("the comparison", columns, rows, list(range(2, len(rows) + 2)))


def _conflicts(change: Change) -> str:
    """Describe the changed facts, as in "unit: days -> months; negation: (none) -> not"."""
    if change.left is None or change.right is None:
        return ""
    described = []
    for kind, left, right in change.facts:
        old, new = change.left.content[slice(*left)], change.right.content[slice(*right)]
        described.append(f"{kind}: {one_line(old) or '(none)'} -> {one_line(new) or '(none)'}")
    return "; ".join(described)


COMMANDS = (compare,)
