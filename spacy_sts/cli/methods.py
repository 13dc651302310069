"""The methods that `--method` names, each as a function from pairs of strings to scores."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..arrays.threads import slices
from ..baselines import strings as baselines
from ..components.loading import PARSER, load_pipeline, process
from ..errors import InputError
from ..evaluation.wordnet_baselines import wordnet_baseline
from ..storage.models import kind_of, meta_of

Method = Callable[[Sequence[str], Sequence[str]], np.ndarray]


class _Recipe(NamedTuple):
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
_STRINGS = {
    "lcs": baselines.longest_common_substring,
    "ji": baselines.jaccard,
    "bow": baselines.bag_of_words,
}
_WORDNET = ("lch", "lin")
NAMES = (*RECIPES, *_STRINGS, *_WORDNET)
_FACTORIES = {"scorer": "sts", "space": "sts_vectors", "mixture": "sts_mixture"}
_USES = {
    "space": " A space goes with a --method such as align.",
    "mixture": " A mixture goes with --method mixture.",
    "ngrams": " A language model is the `lm` of sts_scode, whose saved pipeline --pipeline takes.",
}
_BATCH_CHARACTERS = 1_000_000


def method_name(given: str, names: Sequence[str] = NAMES) -> str:
    name = given.lower().replace("_", "-").replace("/", "-").removeprefix("basic-")
    if name not in names:
        raise InputError(f"--method cannot be '{given}'. Choose from: {', '.join(names)}.")
    return name


def assign_models(folders: Sequence[Path | None] | None, methods: Sequence[str]) -> dict[str, Path]:
    """Each --model folder under the component that takes its kind."""
    used = {factory for name in methods if name in RECIPES for factory in RECIPES[name].factories}
    models: dict[str, Path] = {}
    for folder in filter(None, folders or ()):
        kind = kind_of(folder)
        factory = _FACTORIES.get(kind, "")
        if factory not in used:
            kinds = " or a ".join(k for k, name in _FACTORIES.items() if name in used)
            raise InputError(
                f"{folder} holds a model of the kind '{kind}', which is of no use here. "
                + (f"Give --model a {kinds}." if kinds else "Leave out --model.")
                + _USES.get(kind, "")
            )
        if factory in models:
            raise InputError(f"--model gives more than one {kind}. Give one of each kind.")
        models[factory] = folder
    return models


def _default_pipeline(recipe: _Recipe, models: dict[str, Path]) -> str:
    first = recipe.factories[0]
    meta = meta_of(models[first]) if first in models else {}
    lang, lemmas = meta.get("lang", "en"), meta.get("normalisation", "lemma") == "lemma"
    if first == "sts" or not (lemmas or recipe.parses):
        return f"blank:{lang}"
    if lang != "en":
        raise InputError(f"The model is for '{lang}'. Name a pipeline for it with --pipeline.")
    return PARSER


def pipeline_for(method: str, pipeline: str | None, models: dict[str, Path]) -> Language:
    """The user's pipeline, or the least that the method needs, with the method's components."""
    recipe = RECIPES[method]
    nlp = load_pipeline(pipeline or _default_pipeline(recipe, models))
    for factory in recipe.factories:
        if factory not in nlp.pipe_names:
            config: dict[str, Any] = {"model": str(models[factory])} if factory in models else {}
            if factory == "sts":
                config["encoder"] = recipe.encoder
            if factory == "sts_scode" and not nlp.pipe_names:
                config["normalisation"] = "lower"
            nlp.add_pipe(factory, config=config)
        elif factory in models:
            nlp.get_pipe(factory).from_disk(models[factory])  # type: ignore[attr-defined]
    if recipe.factories == ("sts",):
        nlp.select_pipes(enable="sts")
    return nlp


def scorer_pipeline(model: Path | None, method: str = "sts") -> Language:
    return pipeline_for(method, None, assign_models([model], [method]))


def _in_batches(method: Method) -> Method:
    def run(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        scores = np.empty(len(left))
        sizes = np.array([len(a) + len(b) + 50 for a, b in zip(left, right)])
        with tqdm(desc="Scoring", total=len(left), unit=" pairs", delay=2) as bar:
            for batch in slices(sizes, _BATCH_CHARACTERS):
                scores[batch] = method(left[batch], right[batch])
                bar.update(batch.stop - batch.start)
        return scores

    return run


def load_method(name: str, pipeline: str | None, models: dict[str, Path]) -> Method:
    if name in _STRINGS:
        return _in_batches(lambda left, right: np.array(list(map(_STRINGS[name], left, right))))
    if name in _WORDNET:
        score, nlp = wordnet_baseline(name), load_pipeline(pipeline or PARSER, ("ner", "parser"))
        return _in_batches(
            lambda a, b: np.array(list(map(score, process(nlp, a), process(nlp, b))))
        )
    nlp, recipe = pipeline_for(name, pipeline, models), RECIPES[name]
    component: Any = nlp.get_pipe(recipe.factories[-1])

    def fit_and_score(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        a, b = process(nlp, left), process(nlp, right)
        return component.fit(a + b).pairs(a, b) if a else np.zeros(0)

    if name == "scode" and not component.stored.fitted:
        return fit_and_score
    return _in_batches(
        lambda a, b: component.pairs(process(nlp, a), process(nlp, b), **recipe.options)
    )
