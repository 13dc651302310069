"""The command that compares two documents."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..components.pipelines import model_of
from ..corpora.spacing import space_out
from ..documents import comparison as documents
from ..documents.files.document import MAX_CHARACTERS, unlike_parts
from ..documents.sentences import Sentences
from ..errors import InputError
from ..pages import comparison
from ..pages.summary import count_line, unlike_line
from ..storage.files import check_writable, whole_file
from ..tables.comparisons import comparison_table
from ..tables.messages import note
from ..tables.writing import check_output, write_table
from . import options
from .documents import read_documents
from .methods import load_scorer

DocumentPath = Annotated[Path, Argument(help="A text, Markdown, .docx or .pdf file.")]


def compare(
    a: DocumentPath,
    b: DocumentPath,
    encoding: options.Encoding = "utf-8",
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Write this .html page, or a table such as .csv or .xlsx."),
    ] = None,
    raw: options.Raw = False,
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
    left, right = read_documents((a, b), encoding)
    nlp = load_scorer(
        choice, *(list(filter(str.strip, d.text.splitlines())) for d in (left, right))
    )
    nlp.max_length = MAX_CHARACTERS
    old, new = (Sentences(nlp.make_doc(space_out(d.text)), d) for d in (left, right))
    changes = documents.compare(model_of(nlp), old, new)
    unlike = unlike_parts(left, right)
    remarks = [*left.remarks, *right.remarks, *(unlike_line(u, right.unit) for u in unlike)]
    if page:
        # The files' names alone, unless only their folders tell them apart.
        names = (a.name, b.name) if a.name != b.name else (str(a), str(b))
        first, second = map(comparison.Version, names, (left.unit, right.unit))
        with whole_file(page) as file:
            file.write(comparison.page(changes, first, second, remarks).encode(errors="replace"))
    else:
        write_table(comparison_table(changes, unlike, left.unit, right.unit), output, raw=raw)
    for line in (count_line(changes), *remarks):
        note(line)


COMMANDS = (compare,)
