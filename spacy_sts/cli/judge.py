"""The command that rebuilds the shipped judge."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from ..errors import import_extra
from ..scorer.judge.model import Judge
from ..scorer.model import Model
from ..scorer.stored import StoredScorer
from ..storage.models import SHIPPED, check_target
from ..tables.messages import note
from . import options


def train_judge(
    gold: options.Gold,
    everyday: Annotated[Path, Argument(help="A folder of .tsv files like assets/everyday.")],
    output: options.ModelOutput,
    cache: Annotated[
        Path, Option(help="Keeps the teachers' answers and a checkpoint, so a stopped run goes on.")
    ] = Path("build/cache"),
    share: options.Share = 1.0,
) -> None:
    """Train the English judge, on public pairs and model-labelled ones."""
    check_target(output, Judge)
    recipe = import_extra("spacy_sts.training.judge.recipe", "distill")
    fast = Model(StoredScorer.from_disk(SHIPPED / "en_scorer"))
    settings = recipe.JudgeRecipe(scale=share)
    recipe.build_judge(gold, everyday, fast, settings, cache).to_disk(output)
    note(f"Wrote {output}.")


COMMANDS = (train_judge,)
