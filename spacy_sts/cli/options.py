"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from typer import Argument, Option

from ..tables.reading import OWN_FIELDS, Dialect
from ..tables.table import Table
from ..tables.writing import write_table

File = Annotated[
    Path,
    Argument(
        help="A table: CSV, TSV, JSONL, Excel or Parquet. - reads standard input.", metavar="FILE"
    ),
]
Left = Annotated[str | None, Option(help="The column of the first texts.", metavar="COLUMN")]
Right = Annotated[str | None, Option(help="The column of the second texts.", metavar="COLUMN")]
Label = Annotated[str | None, Option(help="The column of the labels.", metavar="COLUMN")]
_MODEL_HELP = "Your own model, in place of the shipped one."
Model = Annotated[Path | None, Option(help=_MODEL_HELP, metavar="FOLDER")]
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
Share = Annotated[
    float, Option(min=0.01, max=1, help="Use only this share of the data, for a trial run.")
]
Raw = Annotated[
    bool, Option("--raw", help="Put no apostrophe before a text such as =1+1 in a CSV or TSV file.")
]
Encoding = Annotated[str, Option(help="The encoding of text files, such as cp1252 or utf-16.")]
Lang = Annotated[str, Option(help="The language, as spaCy abbreviates it.")]


class ModelChoice(NamedTuple):
    """The options that choose a command's model. `methods.py` loads it."""

    model: Annotated[list[Path] | None, Option(help=_MODEL_HELP, metavar="FOLDER")] = None
    pipeline: Pipeline = None
    lang: Annotated[
        str | None,
        Option(
            help="The texts' language, such as es, or xx for a mix. By default the model's, or en.",
            metavar="CODE",
        ),
    ] = None
    # Each flag from here on is the config key of `sts` that has its name.
    fast: Annotated[
        bool, Option("--fast", help="Score without the judge: far quicker, but misses rewordings.")
    ] = False
    encoder: Annotated[
        bool,
        Option("--encoder", help="Use the model's teacher too: more accurate, and far slower."),
    ] = False

    @property
    def settings(self) -> dict[str, bool]:
        """The config of `sts` that the flags turn on."""
        return {name: True for name, value in self._asdict().items() if value is True}

    @property
    def paths(self) -> list[Path]:
        """The folders that are read, which no output may overwrite."""
        return [*(self.model or ()), *([Path(self.pipeline)] if self.pipeline else [])]


class TableOutput(NamedTuple):
    """The options that say where and how a command writes its table."""

    path: Annotated[
        Path | None,
        Option(
            "--output",
            "-o",
            help="Write this .csv, .tsv, .jsonl, .xlsx or .parquet, not standard output.",
        ),
    ] = None
    raw: Raw = False

    def write(self, table: Table, other_path: Path | None = None) -> None:
        """Write the result, or another table such as a review in the same way."""
        write_table(table, other_path or self.path, raw=self.raw)


_DIALECT_OPTIONS = {
    "encoding": Encoding,
    "delimiter": Annotated[
        str | None, Option(help="The separator: a character, 'tab', or 'none' for plain lines.")
    ],
    "quotes": Annotated[bool | None, Option(help='Whether " encloses cells or is plain text.')],
    "header": Annotated[bool, Option(help="Whether a row names the columns.")],
    "sheet": Annotated[str | None, Option(help="The sheet of an Excel workbook.")],
}
_OneFile = Annotated[str | None, Option(help="For that file alone.")]


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command an option for each field of a `ModelChoice`, `TableOutput` or `Dialect`.

    A parameter such as `left_dialect` also gets `--left-encoding` and the like, which go before the
    shared options.
    """
    parameters = inspect.signature(command).parameters.values()
    groups = [p for p in parameters if p.annotation in (ModelChoice, TableOutput, Dialect)]
    added = {option.name: option for group in groups for option in _options_of(group)}

    @functools.wraps(command)
    def wrapper(**options: Any) -> None:
        given = {name: options.pop(name) for name in added}
        command(**options, **{group.name: _value_of(group, given) for group in groups})

    # Typer builds a command's options from its signature.
    shown = [p for p in parameters if p not in groups] + list(added.values())
    wrapper.__signature__ = inspect.Signature(shown)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in shown}
    return wrapper


def _options_of(group: inspect.Parameter) -> list[inspect.Parameter]:
    kinds = group.annotation.__annotations__
    if group.annotation is Dialect:
        prefix = group.name.removesuffix("dialect")
        kinds = {prefix + field: _OneFile for field in OWN_FIELDS} | _DIALECT_OPTIONS
    defaults = group.annotation._field_defaults
    return [
        inspect.Parameter(name, group.KEYWORD_ONLY, default=defaults.get(name), annotation=kind)
        for name, kind in kinds.items()
    ]


def _value_of(group: inspect.Parameter, given: dict[str, Any]) -> Any:
    fields = {name: given[name] for name in group.annotation._fields if name in given}
    if group.annotation is Dialect:
        prefix = group.name.removesuffix("dialect")
        fields |= {name: given[prefix + name] or fields[name] for name in OWN_FIELDS}
        fields["prefix"] = prefix.replace("_", "-")
    return group.annotation(**fields)
