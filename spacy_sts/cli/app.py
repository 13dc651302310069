"""The `spacy-sts` program: its commands, and how `--help` lists them."""

import inspect
from typing import Any

import typer
from typer.core import TyperGroup

from . import (
    classifying,
    comparing,
    compiling,
    deduplicating,
    evaluating,
    fitting,
    judge,
    matching,
    papers,
    scoring,
    training,
)
from .arguments import with_unquoted_paths
from .options import with_option_groups

# Each of these modules lists its commands in a tuple, `COMMANDS`.
_MODULES = (
    scoring,
    evaluating,
    deduplicating,
    matching,
    classifying,
    comparing,
    compiling,
    fitting,
    training,
    judge,
    papers,
)

# A command that is not named under another heading is a user's job, and comes first.
_JOBS = "Work on your texts"
_OTHER_HEADINGS = {
    "Build your own models": ("fit", "distill", "build-space", "fit-mixture", "train-lm"),
    "Steps of the research workflows": (
        "corpus",
        "gold",
        "sts2012",
        "clss2014",
        "clss2014-masked",
        "train-heads",
        "train-judge",
        "train-languages",
        "scorer-tables",
    ),
}


class GroupedCommands(TyperGroup):
    """Lists the commands under headings, and wraps a long summary where Typer would cut it."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        others = {name for names in _OTHER_HEADINGS.values() for name in names}
        jobs = tuple(name for name in self.commands if name not in others)
        width = max(map(len, self.commands))  # so that the summaries of all sections line up
        for heading, names in {_JOBS: jobs, **_OTHER_HEADINGS}.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), self._summary(name)) for name in names])

    def _summary(self, name: str) -> str:
        """Return the first paragraph of a command's docstring."""
        return inspect.cleandoc(self.commands[name].help or "").split("\n\n")[0]


app = typer.Typer(
    cls=GroupedCommands,
    help="How alike are two texts in meaning?",
    epilog="spacy-sts COMMAND --help lists a command's options.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in _MODULES:
    for command in module.COMMANDS:
        app.command()(with_unquoted_paths(with_option_groups(command)))
