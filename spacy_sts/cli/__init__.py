"""The `spacy-sts` command."""

import os
import sys
import warnings

import typer

from ..errors import InputError, MissingExtra
from . import papers, scoring, searching, training

app = typer.Typer(
    help="How alike are two texts in meaning?",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    scoring.score,
    scoring.explain,
    searching.dedupe,
    searching.match,
    scoring.evaluate,
    training.fit,
    training.distill,
    papers.build_space,
    papers.fit_mixture,
    papers.train_lm,
    papers.corpus,
    papers.gold,
    papers.sts2012,
    papers.clss2014,
    training.train_heads,
    training.scorer_tables,
):
    app.command()(command)


def main() -> None:
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        app()
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except MemoryError:
        sys.exit("Error: Out of memory. Split the input, or give the command more memory.")
    except (InputError, MissingExtra, OSError) as error:
        sys.exit(f"Error: {error}")
