"""The methods that `--method` names, each as a function from pairs of strings to scores."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language

from ..arrays.progress import progress_bar
from ..arrays.threads import slices
from ..baselines import strings as baselines
from ..components.finding import component_names, find_component
from ..components.loading import PARSER, blank_pipeline, load_pipeline, process
from ..errors import InputError
from ..evaluation.wordnet_baselines import wordnet_baseline
from ..storage.models import kind_of, meta_of
from .languages import check_readable
from .messages import note

Method = Callable[[Sequence[str], Sequence[str]], np.ndarray]


class _Recipe(NamedTuple):
    """What a method needs in the pipeline."""

    factories: tuple[str, ...]  # the last one scores
    options: dict[str, str]  # of its pairs()
    parses: bool = False
    encoder: bool = False


_VECTORS = ("sts_vectors",)
RECIPES = {
    "sts": _Recipe(("sts",), {"measure": "sts"}),
    "cross-level": _Recipe(("sts",), {"measure": "cross_level"}),
    "sts-encoder": _Recipe(("sts",), {"measure": "sts"}, encoder=True),
    "cross-level-encoder": _Recipe(("sts",), {"measure": "cross_level"}, encoder=True),
    "mixture": _Recipe((*_VECTORS, "sts_mixture"), {}, parses=True),
    "add": _Recipe(_VECTORS, {"measure": "add"}),
    "align": _Recipe(_VECTORS, {"measure": "align"}),
    "ctx-add": _Recipe(_VECTORS, {"measure": "add", "vectors": "ctx"}, parses=True),
    "ctx-align": _Recipe(_VECTORS, {"measure": "align", "vectors": "ctx"}, parses=True),
    "overlap": _Recipe(_VECTORS, {"measure": "overlap"}),
    "scode": _Recipe(("sts_scode",), {}),
}
_STRING_BASELINES = {
    "lcs": baselines.longest_common_substring,
    "ji": baselines.jaccard,
    "bow": baselines.bag_of_words,
}
_WORDNET_BASELINES = ("lch", "lin")
NAMES = (*RECIPES, *_STRING_BASELINES, *_WORDNET_BASELINES)

_FACTORY_OF_KIND = {"scorer": "sts", "space": "sts_vectors", "mixture": "sts_mixture"}
_USE_OF_KIND = {
    "space": " A space goes with a --method such as align.",
    "mixture": " A mixture goes with --method mixture.",
    "ngrams": " A language model is the `lm` of sts_scode, whose saved pipeline --pipeline takes.",
}
# A batch bounds the Docs in memory. A pair costs about 50 characters more than its texts.
_BATCH_CHARACTERS, _PAIR_OVERHEAD = 1_000_000, 50


def method_name(given: str, names: Sequence[str] = NAMES) -> str:
    """Return a method's own name. The paper's spellings, such as basic/add, are accepted too."""
    name = given.lower().replace("_", "-").replace("/", "-").removeprefix("basic-")
    if name not in names:
        raise InputError(f"--method cannot be '{given}'. Choose from: {', '.join(names)}.")
    return name


def with_encoder(method: str, encoder: bool) -> str:
    """Return the method that --encoder makes of one."""
    if not encoder or method.endswith("-encoder"):
        return method
    if f"{method}-encoder" not in RECIPES:
        raise InputError(f"--encoder goes with sts and cross-level. Leave it out for {method}.")
    return f"{method}-encoder"


def assign_models(folders: Sequence[Path | None] | None, methods: Sequence[str]) -> dict[str, Path]:
    """Return each --model folder under the factory that takes its kind."""
    used = {factory for name in methods if name in RECIPES for factory in RECIPES[name].factories}
    models: dict[str, Path] = {}
    for folder in filter(None, folders or ()):
        kind = kind_of(folder)
        factory = _FACTORY_OF_KIND.get(kind, "")
        if factory not in used:
            useful = [other for other, name in _FACTORY_OF_KIND.items() if name in used]
            raise InputError(
                f"{folder} holds a model of the kind '{kind}', which is of no use here. "
                + (f"Give --model a {' or a '.join(useful)}." if useful else "Leave out --model.")
                + _USE_OF_KIND.get(kind, "")
            )
        if factory in models:
            raise InputError(f"--model gives more than one {kind}. Give one of each kind.")
        models[factory] = folder
    return models


def pipeline_for(
    method: str, pipeline: str | None, models: dict[str, Path], lang: str | None = None
) -> Language:
    """Load the user's pipeline, or the least that the method needs, with the method's components.

    Just one component of each of the method's factories is enabled, so `find_component` gives it.
    Its model is the one in `models`, or else the pipeline's own, or else the shipped one.
    """
    recipe = RECIPES[method]
    nlp = _load(pipeline or _default_pipeline(recipe, models, lang), lang)
    for factory in recipe.factories:
        if component_names(nlp, factory):
            _use_own_component(nlp, factory, recipe, models.get(factory))
        else:
            _add_component(nlp, factory, recipe, models.get(factory))
    if recipe.factories == ("sts",):  # it reads nothing that another component sets
        for name in set(nlp.pipe_names).difference(component_names(nlp, "sts")):
            nlp.disable_pipe(name)
    return nlp


def scorer_pipeline(model: Path | None, method: str = "sts", lang: str | None = None) -> Language:
    """Return a blank pipeline with `sts`, and the user's model if there is one."""
    return pipeline_for(method, None, assign_models([model], [method]), lang)


def _load(pipeline: str, lang: str | None, **options: Any) -> Language:
    """Load a pipeline, which must be for --lang if that is given."""
    nlp = load_pipeline(pipeline, **options)
    if lang and nlp.lang != blank_pipeline(lang).lang:
        raise InputError(
            f"--lang is {lang}, and the pipeline {pipeline} is for '{nlp.lang}'. Give --pipeline one "
            "for that language, or leave out --lang."
        )
    return nlp


def _default_pipeline(recipe: _Recipe, models: dict[str, Path], lang: str | None) -> str:
    first = recipe.factories[0]
    meta = meta_of(models[first]) if first in models else {}
    lang = blank_pipeline(lang).lang if lang else meta.get("lang", "en")
    needs_lemmas = meta.get("normalisation", "lemma") == "lemma"
    if first == "sts" or not (needs_lemmas or recipe.parses):
        return f"blank:{lang}"
    if lang != "en":
        raise InputError(f"The model is for '{lang}'. Name a pipeline for it with --pipeline.")
    return PARSER


def _add_component(nlp: Language, factory: str, recipe: _Recipe, model: Path | None) -> None:
    config: dict[str, Any] = {"model": str(model)} if model else {}
    if factory == "sts":
        config["encoder"] = recipe.encoder
    if factory == "sts_scode" and not nlp.pipe_names:  # nothing would give it lemmas
        config["normalisation"] = "lower"
    name = factory
    while name in nlp.component_names:  # taken by a component of another kind
        name += "_"
    nlp.add_pipe(factory, name=name, config=config)


def _use_own_component(nlp: Language, factory: str, recipe: _Recipe, model: Path | None) -> None:
    """Enable the pipeline's most fitting component of a factory, and disable its others."""
    names = component_names(nlp, factory)

    def fitness(name: str) -> tuple[bool, bool]:
        has_encoder = getattr(nlp.get_pipe(name), "encoder", False)
        return name not in nlp.disabled, has_encoder == recipe.encoder

    chosen = max(reversed(names), key=fitness)  # among equals the last, as Docs use
    for name in names:
        nlp.disable_pipe(name)
    nlp.enable_pipe(chosen)
    if len(names) > 1:
        note(f"Of the pipeline's components {', '.join(names)}, using '{chosen}'.")
    component: Any = nlp.get_pipe(chosen)
    if model:
        component.from_disk(model)
    if factory == "sts" and recipe.encoder:
        component.encoder = True
    elif factory == "sts" and component.encoder:
        note(f"The pipeline's '{chosen}' is set to use the encoder, so these scores use it too.")


def load_method(
    name: str,
    pipeline: str | None,
    models: dict[str, Path],
    lang: str | None = None,
    files: Sequence[Sequence[str]] = (),
) -> Method:
    """Return the function that scores pairs of strings by a method.

    files: lists of texts, about which to warn if the default scorer cannot read them.
    """
    if name in _STRING_BASELINES:
        compare = _STRING_BASELINES[name]
        return _in_batches(lambda left, right: np.array(list(map(compare, left, right))))
    if name in _WORDNET_BASELINES:
        compare_docs = wordnet_baseline(name)
        tagger = _load(pipeline or PARSER, lang, exclude=("ner", "parser"))
        return _in_batches(
            lambda left, right: np.array(
                list(map(compare_docs, process(tagger, left), process(tagger, right)))
            )
        )
    nlp, recipe = pipeline_for(name, pipeline, models, lang), RECIPES[name]
    component = find_component(nlp, recipe.factories[-1])
    if recipe.factories == ("sts",):  # it reads characters, so tokenizing would be wasted
        check_readable(nlp, *files)
        return _in_batches(partial(component.pairs, **recipe.options))

    def score(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        return component.pairs(process(nlp, left), process(nlp, right), **recipe.options)

    def fit_and_score(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        if not left:
            return np.zeros(0)
        left_docs, right_docs = process(nlp, left), process(nlp, right)
        return component.fit(left_docs + right_docs).pairs(left_docs, right_docs)

    return fit_and_score if name == "scode" and not component.stored.fitted else _in_batches(score)


def _in_batches(method: Method) -> Method:
    def run(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        scores = np.empty(len(left))
        sizes = np.array([len(a) + len(b) + _PAIR_OVERHEAD for a, b in zip(left, right)])
        with progress_bar("Scoring", total=len(left), unit=" pairs") as bar:
            for batch in slices(sizes, _BATCH_CHARACTERS):
                scores[batch] = method(left[batch], right[batch])
                bar.update(batch.stop - batch.start)
        return scores

    return run
