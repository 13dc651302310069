"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from ..tables.reading import Dialect

File = Annotated[
    Path,
    Argument(
        help="A table: CSV, TSV, JSONL, Excel or Parquet. - reads standard input.", metavar="FILE"
    ),
]
Left = Annotated[str | None, Option(help="The column of the first texts.", metavar="COLUMN")]
Right = Annotated[str | None, Option(help="The column of the second texts.", metavar="COLUMN")]
Label = Annotated[str | None, Option(help="The column of the labels.", metavar="COLUMN")]
Output = Annotated[
    Path | None,
    Option(
        "--output",
        "-o",
        help="Write this .csv, .tsv, .jsonl, .xlsx or .parquet, not standard output.",
    ),
]
Models = Annotated[
    list[Path] | None,
    Option("--model", help="Your own model, in place of the shipped one.", metavar="FOLDER"),
]
Model = Annotated[
    Path | None, Option(help="Your own model, in place of the shipped one.", metavar="FOLDER")
]
Pipeline = Annotated[
    str | None, Option(help="The spaCy pipeline: a package, a folder, or a name like blank:de.")
]
CorpusPath = Annotated[
    Path,
    Argument(help="A file or folder of .txt, .jsonl or .spacy files, compressed or not."),
]
ModelOutput = Annotated[Path, Argument(help="The folder to write the model to.")]
Gold = Annotated[Path, Argument(help="The folder that `spacy-sts gold` filled.")]
Results = Annotated[Path, Option(help="The folder for the JSON and the plot.")]
Encoding = Annotated[str, Option(help="The encoding of text files, such as cp1252 or utf-16.")]
Lang = Annotated[str, Option(help="The language, as spaCy abbreviates it.")]
TextLanguage = Annotated[
    str | None,
    Option(
        "--lang",
        help="The texts' language, such as es, or xx for a mix. By default the model's, or English.",
        metavar="CODE",
    ),
]
UseEncoder = Annotated[
    bool, Option("--encoder", help="Use the model's teacher too: more accurate, and far slower.")
]

_DIALECT_OPTIONS = {
    "encoding": Encoding,
    "delimiter": Annotated[
        str | None, Option(help="The separator: a character, 'tab', or 'none' for plain lines.")
    ],
    "quotes": Annotated[bool | None, Option(help='Whether " encloses cells or is plain text.')],
    "header": Annotated[bool, Option(help="Whether a row names the columns.")],
    "sheet": Annotated[str | None, Option(help="The sheet of an Excel workbook.")],
}


def reads_tables(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each field of its `dialect` argument."""

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        dialect = Dialect(**{name: options.pop(name) for name in _DIALECT_OPTIONS})
        command(dialect=dialect, **options)

    # Typer builds a command's options from its signature.
    parameters = inspect.signature(command).parameters
    own = [parameter for name, parameter in parameters.items() if name != "dialect"]
    added = [
        inspect.Parameter(
            name, inspect.Parameter.KEYWORD_ONLY, default=getattr(Dialect(), name), annotation=kind
        )
        for name, kind in _DIALECT_OPTIONS.items()
    ]
    wrapper.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in own + added}
    return wrapper
