"""The model of a pipeline's `sts`, which search, matching and classifying score with."""

from spacy.language import Language

from ..errors import InputError
from ..scorer.model import Model
from .sts import Similarity


def check_pipeline(nlp: Language) -> None:
    """Refuse anything but a spaCy pipeline."""
    if not isinstance(nlp, Language):
        raise TypeError(
            f"Expected a spaCy pipeline, and got {type(nlp).__name__}. Pass the nlp that holds 'sts'."
        )


def model_of(nlp: Language) -> Model:
    """Return the model that the pipeline's `sts` has now. A later fit does not change it."""
    check_pipeline(nlp)
    # `spacy train` disables a sourced or frozen component while the others are initialized.
    for pipes in (nlp.pipeline, nlp.components):
        if found := [pipe for _, pipe in pipes if isinstance(pipe, Similarity)]:
            break
    if len(found) != 1:
        raise InputError(
            f"This needs a pipeline with one 'sts' component, and it has {len(found)}. "
            + ("Disable the others." if found else 'Call nlp.add_pipe("sts") first.')
        )
    return found[0].current_model
