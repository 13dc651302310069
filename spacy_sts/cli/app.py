"""The commands of `spacy-sts`."""

import typer

from . import papers, scoring, searching, training

app = typer.Typer(
    help="How alike are two texts in meaning?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for module in (scoring, searching, training, papers):
    for command in module.COMMANDS:
        app.command()(command)
