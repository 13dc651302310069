"""Finding our components in a user's pipeline, where they may have any name."""

from typing import Any

from spacy.language import Language

from ..errors import InputError


def component_names(nlp: Language, factory: str) -> list[str]:
    """Return the names of the components that a factory made, in order, disabled ones too."""
    return [name for name in nlp.component_names if nlp.get_pipe_meta(name).factory == factory]


def find_component(nlp: Language, factory: str) -> Any:
    """Return the last enabled component of a factory, which is the one that Docs use."""
    names = component_names(nlp, factory)
    enabled = [name for name in names if name not in nlp.disabled]
    if not enabled:
        remedy = f'nlp.enable_pipe("{names[-1]}")' if names else f'nlp.add_pipe("{factory}")'
        raise InputError(f"The pipeline has no enabled '{factory}' component. Call {remedy} first.")
    return nlp.get_pipe(enabled[-1])
