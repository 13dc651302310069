"""The methods that `--method` names, each as a function from pairs of strings to scores."""

from collections.abc import Callable, Iterator, Sequence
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
from ..search.records.pairing import evidence_of_pairs
from ..search.records.weights import weights_of
from ..storage.models import kind_of, meta_of
from ..tables.messages import note
from .languages import check_readable
from .options import ModelChoice

Method = Callable[[Sequence[str], Sequence[str]], np.ndarray]


class _Recipe(NamedTuple):
    """What a method needs in the pipeline."""

    factories: tuple[str, ...]  # the last one scores
    options: dict[str, str]  # of its pairs()
    parses: bool = False


_VECTORS = ("sts_vectors",)
RECIPES = {
    "sts": _Recipe(("sts",), {"measure": "sts"}),
    "cross-level": _Recipe(("sts",), {"measure": "cross_level"}),
    "records": _Recipe(("sts",), {}),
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
# The heads of the default scorer, and each with --encoder, so that `evaluate` can compare the two.
HEADS = ("sts", "cross-level", "sts-encoder", "cross-level-encoder")
NAMES = tuple(dict.fromkeys((*HEADS, *RECIPES, *_STRING_BASELINES, *_WORDNET_BASELINES)))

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


def recipe_of(method: str) -> _Recipe:
    """Return what a method needs. A baseline needs no component."""
    return RECIPES.get(method.removesuffix("-encoder"), _Recipe((), {}))


def check_choice_fits(choice: ModelChoice, methods: Sequence[str]) -> None:
    """Refuse a --model or a flag that none of the methods would use."""
    used = {factory for method in methods for factory in recipe_of(method).factories}
    if "sts" not in used and (flag := next(iter(choice.settings), None)):
        raise InputError(f"--{flag} goes with sts and cross-level. Leave it out for {methods[0]}.")
    kinds = [kind_of(folder) for folder in choice.model or ()]
    useful = [kind for kind, factory in _FACTORY_OF_KIND.items() if factory in used]
    for folder, kind in zip(choice.model or (), kinds):
        if kind not in useful:
            raise InputError(
                f"{folder} holds a model of the kind '{kind}', which is of no use here. "
                + (f"Give --model a {' or a '.join(useful)}." if useful else "Leave out --model.")
                + _USE_OF_KIND.get(kind, "")
            )
        if kinds.count(kind) > 1:
            raise InputError(f"--model gives more than one {kind}. Give one of each kind.")


def load_scorer(choice: ModelChoice, *files: Sequence[str], method: str = "sts") -> Language:
    """Return a pipeline in which only the chosen `sts` is enabled.

    files: lists of texts, about which to warn if its model cannot read them.
    """
    check_choice_fits(choice, [method])
    nlp = pipeline_for(method, choice)
    check_readable(nlp, *files)
    return nlp


def pipeline_for(method: str, choice: ModelChoice) -> Language:
    """Load the user's pipeline, or the least that the method needs, with the method's components.

    Just one component of each of the method's factories is enabled, so `find_component` gives it.
    Its model is the one from --model, or else the pipeline's own, or else the shipped one.
    """
    recipe = recipe_of(method)
    choice = choice._replace(encoder=choice.encoder or method.endswith("-encoder"))
    models = {_FACTORY_OF_KIND[kind_of(folder)]: folder for folder in choice.model or ()}
    nlp = _load(choice.pipeline or _default_pipeline(recipe, models, choice.lang), choice.lang)
    for factory in recipe.factories:
        use = _use_own_component if component_names(nlp, factory) else _add_component
        use(nlp, factory, models.get(factory), choice.settings if factory == "sts" else {})
    if recipe.factories == ("sts",):  # `sts` reads nothing that another component sets
        for name in set(nlp.pipe_names).difference(component_names(nlp, "sts")):
            nlp.disable_pipe(name)
    return nlp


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


def _add_component(
    nlp: Language, factory: str, model: Path | None, settings: dict[str, bool]
) -> None:
    config: dict[str, Any] = {"model": str(model), **settings} if model else {**settings}
    if factory == "sts_scode" and not nlp.pipe_names:  # nothing would give it lemmas
        config["normalisation"] = "lower"
    name = factory
    while name in nlp.component_names:  # taken by a component of another kind
        name += "_"
    nlp.add_pipe(factory, name=name, config=config)


def _use_own_component(
    nlp: Language, factory: str, model: Path | None, settings: dict[str, bool]
) -> None:
    """Enable the pipeline's most fitting component of a factory, and disable its others."""
    names = component_names(nlp, factory)

    def flags_of(name: str) -> set[str]:
        config = nlp.get_pipe_config(name)
        return {flag for flag in ModelChoice._fields if config.get(flag) is True}

    def fitness(name: str) -> tuple[bool, bool]:
        return name not in nlp.disabled, flags_of(name) == set(settings)

    chosen = max(reversed(names), key=fitness)  # among equals the last, as Docs use
    for name in names:
        nlp.disable_pipe(name)
    nlp.enable_pipe(chosen)
    if len(names) > 1:
        note(f"Of the pipeline's components {', '.join(names)}, using '{chosen}'.")
    component: Any = nlp.get_pipe(chosen)
    if model:
        component.from_disk(model)
    for flag in settings:
        setattr(component, flag, True)
    for flag in sorted(flags_of(chosen).difference(settings)):
        note(f"The pipeline's '{chosen}' has {flag} = true, so this runs as with --{flag}.")


def load_method(name: str, choice: ModelChoice, *files: Sequence[str]) -> Method:
    """Return the function that scores pairs of strings by a method.

    files: lists of texts, about which to warn if the default scorer cannot read them.
    """
    if name in _STRING_BASELINES:
        compare = _STRING_BASELINES[name]
        return _in_batches(lambda left, right: np.array(list(map(compare, left, right))))
    if name in _WORDNET_BASELINES:
        compare_docs = wordnet_baseline(name)
        tagger = _load(choice.pipeline or PARSER, choice.lang, exclude=("ner", "parser"))
        return _in_batches(
            lambda left, right: np.array(
                list(map(compare_docs, process(tagger, left), process(tagger, right)))
            )
        )
    nlp, recipe = pipeline_for(name, choice), recipe_of(name)
    component = find_component(nlp, recipe.factories[-1])
    if name == "records":  # rarity is measured on all the pairs, so they are one batch
        model = component.current_model
        return lambda left, right: evidence_of_pairs(model, left, right).scores(weights_of(model))
    if name in HEADS:  # it reads characters, so tokenizing would be wasted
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


def batches(left: Sequence[str], right: Sequence[str]) -> Iterator[slice]:
    """Cut pairs into batches, and show how many are done."""
    sizes = np.array([len(a) + len(b) + _PAIR_OVERHEAD for a, b in zip(left, right)])
    with progress_bar("Scoring", total=len(left), unit=" pairs") as bar:
        for batch in slices(sizes, _BATCH_CHARACTERS):
            yield batch
            bar.update(batch.stop - batch.start)


def _in_batches(method: Method) -> Method:
    def run(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        scores = np.empty(len(left))
        for batch in batches(left, right):
            scores[batch] = method(left[batch], right[batch])
        return scores

    return run
