"""The factories that spaCy finds through entry points.

spaCy imports this module for every pipeline in the environment, whether or not it uses the plugin.
So each factory imports its component, and with it scipy and numba, only when it is called.
"""

from pathlib import Path

from spacy.language import Language
from spacy.pipeline import Pipe


@Language.factory("sts_vectors", default_config={"model": None, "unit_length": True})
def make_vectors(nlp: Language, name: str, model: str | Path | None, unit_length: bool) -> Pipe:
    from .vectors import VectorSimilarity

    return VectorSimilarity(nlp.vocab, name, model=model, unit_length=unit_length)


@Language.factory("sts_mixture", default_config={"model": None})
def make_mixture(nlp: Language, name: str, model: str | Path | None) -> Pipe:
    from .mixture import MixtureSimilarity

    return MixtureSimilarity(nlp.vocab, name, model=model)
