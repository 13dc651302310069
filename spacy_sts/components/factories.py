"""The factories that spaCy finds through entry points.

spaCy imports this module for every pipeline in the environment, whether or not it uses the plugin.
So each factory imports its component, and with it scipy and numba, only when it is called.
"""

from collections.abc import Callable
from pathlib import Path
from traceback import walk_stack
from typing import Any

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.util import registry


def _is_being_loaded() -> bool:
    """Whether the pipeline is made from a config, so that its saved models may be about to follow.

    spaCy does not tell a factory that, and it shows nowhere but among the callers.
    """
    from_config = Language.from_config.__func__.__code__  # type: ignore[attr-defined]
    return any(frame.f_code is from_config for frame, _ in walk_stack(None))


def _on_docs_and_spans(*extensions: str) -> list[str]:
    """Spell out extensions for a factory's `assigns`, which `nlp.analyze_pipes` reads."""
    return [f"{container}._.{name}" for container in ("doc", "span") for name in extensions]


@Language.factory(
    "sts_vectors",
    default_config={"model": None, "unit_length": True},
    assigns=[
        *_on_docs_and_spans("sts_add", "sts_align", "sts_overlap"),
        "token._.sts_basic",
        "token._.sts_ctx",
    ],
    requires=["token.lemma"],  # only contextualized vectors need a parse as well
)
def make_vectors(nlp: Language, name: str, model: str | Path | None, unit_length: bool) -> Pipe:
    from .vectors import VectorSimilarity

    return VectorSimilarity(nlp.vocab, name, model=model, unit_length=unit_length).added_to(nlp)


@Language.factory(
    "sts_mixture",
    default_config={"model": None},
    assigns=_on_docs_and_spans("sts_mixture"),
    requires=["token.lemma", "token.dep", "token.head", "doc._.sts_add", "doc._.sts_align"],
)
def make_mixture(nlp: Language, name: str, model: str | Path | None) -> Pipe:
    from .mixture import MixtureSimilarity

    return MixtureSimilarity(nlp.vocab, name, model=model).added_to(nlp)


@Language.factory(
    "sts",
    default_config={"model": None, "encoder": False, "fast": False},
    assigns=_on_docs_and_spans(
        "sts", "sts_relation", "sts_cross_level", "sts_explain", "sts_passages", "sts_find"
    ),
)
def make_sts(nlp: Language, name: str, model: str | Path | None, encoder: bool, fast: bool) -> Pipe:
    from .sts import Similarity

    sts = Similarity(nlp.vocab, name, model=model, encoder=encoder, fast=fast)
    if model is None and nlp.lang != "en" and not _is_being_loaded():
        _ = sts.stored  # raises if no package has a model for the language
    return sts.added_to(nlp)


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
    # It declares no `requires`, since some configs need neither lemmas nor a parse.
    assigns=_on_docs_and_spans("sts_scode", "sts_scode_vector"),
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
    ).added_to(nlp)


@Language.factory(
    "sts_textcat",
    default_config={"min_score": None, "min_confidence": None},
    assigns=["doc.cats", *_on_docs_and_spans("sts_label", "sts_confidence")],
    requires=["doc._.sts"],
    # Those of spaCy's own `textcat`.
    default_score_weights={
        "cats_score": 1.0,
        "cats_score_desc": None,
        **{f"cats_{mean}_{name}": None for mean in ("micro", "macro") for name in "prf"},
        "cats_macro_auc": None,
        "cats_f_per_type": None,
    },
)
def make_textcat(
    nlp: Language, name: str, min_score: float | None, min_confidence: float | None
) -> Pipe:
    from .textcat import ExampleCategorizer

    textcat = ExampleCategorizer(nlp, name, min_score=min_score, min_confidence=min_confidence)
    return textcat.added_to(nlp)
