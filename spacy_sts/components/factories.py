"""The factories that spaCy finds through entry points.

spaCy imports this module for every pipeline in the environment, whether or not it uses the plugin.
So each factory imports its component, and with it scipy and numba, only when it is called.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry


@Language.factory("sts_vectors", default_config={"model": None, "unit_length": True})
def make_vectors(nlp: Language, name: str, model: str | Path | None, unit_length: bool) -> Pipe:
    from .vectors import VectorSimilarity

    return VectorSimilarity(nlp.vocab, name, model=model, unit_length=unit_length)


@Language.factory("sts_mixture", default_config={"model": None})
def make_mixture(nlp: Language, name: str, model: str | Path | None) -> Pipe:
    from .mixture import MixtureSimilarity

    return MixtureSimilarity(nlp.vocab, name, model=model)


@Language.factory("sts", default_config={"model": None, "encoder": False})
def make_sts(nlp: Language, name: str, model: str | Path | None, encoder: bool) -> Pipe:
    from .sts import Similarity

    return Similarity(nlp.vocab, name, model=model, encoder=encoder)


@registry.misc.register("spacy_sts.NgramSubstitutes.v1")
def ngram_substitutes() -> Callable[[str], Any]:
    from ..scode.sources import open_ngrams

    return open_ngrams


@registry.misc.register("spacy_sts.MaskedSubstitutes.v1")
def masked_substitutes() -> Callable[[str], Any]:
    from ..scode.masked import MaskedModel

    return MaskedModel.fetch


@Language.factory(
    "sts_scode",
    default_config={
        "input": "words",
        "dim": 100,
        "seed": 0,
        "normalisation": "lemma",
        "lm": None,
        "source": {"@misc": "spacy_sts.NgramSubstitutes.v1"},
        "observed": 0.0,
        "skip_stop_words": False,
    },
)
def make_scode(
    nlp: Language,
    name: str,
    input: str,
    dim: int,
    seed: int,
    normalisation: str,
    lm: str | Path | None,
    source: Callable[[str], Any],
    observed: float,
    skip_stop_words: bool,
) -> Pipe:
    from .scode import ScodeSimilarity

    return ScodeSimilarity(
        nlp.vocab,
        name,
        input=input,
        dim=dim,
        seed=seed,
        normalisation=normalisation,
        lm=lm,
        source=source,
        observed=observed,
        skip_stop_words=skip_stop_words,
    )
