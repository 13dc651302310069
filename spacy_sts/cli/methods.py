"""The methods that `--method` names, each as a function from pairs of strings to scores."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from tqdm import tqdm

from ..components.loading import PARSER, load_pipeline, process
from ..errors import InputError
from ..kernels import slices
from ..measures import baselines
from ..storage import SHIPPED, kind_of, meta_of

Method = Callable[[Sequence[str], Sequence[str]], np.ndarray]

# Method -> its component, and the options of that component's pairs().
_COMPONENTS: dict[str, tuple[str, dict[str, str]]] = {
    "mixture": ("sts_mixture", {}),
    "add": ("sts_vectors", {"measure": "add"}),
    "align": ("sts_vectors", {"measure": "align"}),
    "ctx-add": ("sts_vectors", {"measure": "add", "vectors": "ctx"}),
    "ctx-align": ("sts_vectors", {"measure": "align", "vectors": "ctx"}),
    "overlap": ("sts_vectors", {"measure": "overlap"}),
}
_STRINGS = {
    "lcs": baselines.longest_common_substring,
    "ji": baselines.jaccard,
    "bow": baselines.bag_of_words,
}
NAMES = (*_COMPONENTS, *_STRINGS)
_FACTORIES = {"space": "sts_vectors", "mixture": "sts_mixture"}
_BATCH_CHARACTERS = 500_000


def method_name(given: str) -> str:
    name = given.lower().replace("_", "-").replace("/", "-").removeprefix("basic-")
    if name not in NAMES:
        raise InputError(f"There is no method '{given}'. Give --method one of: {', '.join(NAMES)}.")
    return name


def _factories(method: str) -> list[str]:
    if method not in _COMPONENTS:
        return []
    factory = _COMPONENTS[method][0]
    return ["sts_vectors", factory] if factory == "sts_mixture" else [factory]


def assign_models(folders: Sequence[Path] | None, methods: Sequence[str]) -> dict[str, Path]:
    """Each --model folder under the component that takes its kind."""
    used = {factory for method in methods for factory in _factories(method)}
    models: dict[str, Path] = {}
    for folder in folders or ():
        kind = kind_of(folder)
        factory = _FACTORIES.get(kind, "")
        if factory not in used:
            raise InputError(
                f"{folder} holds a {kind}, which the method {' or '.join(methods)} does not use. "
                "Choose a --method that does, or leave out --model."
            )
        if factory in models:
            raise InputError(f"--model gives more than one {kind}. Give one of each kind.")
        models[factory] = folder
    return models


def pipeline_for(method: str, pipeline: str | None, models: dict[str, Path]) -> Language:
    """The user's pipeline, or the least that the method needs, with the method's components."""
    factories = _factories(method)
    parses = method == "mixture" or method.startswith("ctx")
    if pipeline is None:
        meta = meta_of(models.get(factories[0], SHIPPED / "en_space"))
        tags = parses or meta.get("normalisation") == "lemma"
        if tags and meta["lang"] != "en":
            raise InputError(
                f"The model is for '{meta['lang']}'. Name a pipeline for it with --pipeline."
            )
        pipeline = PARSER if tags else f"blank:{meta['lang']}"
    nlp = load_pipeline(pipeline, exclude=["ner"] if parses else ["ner", "parser"])
    for factory in factories:
        if factory in models and factory in nlp.pipe_names:
            nlp.get_pipe(factory).from_disk(models[factory])  # type: ignore[attr-defined]
        elif factory not in nlp.pipe_names:
            config = {"model": str(models[factory])} if factory in models else {}
            nlp.add_pipe(factory, config=config)
    return nlp


def _in_batches(method: Method) -> Method:
    def run(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        scores = np.empty(len(left))
        sizes = np.array([len(a) + len(b) for a, b in zip(left, right)])
        with tqdm(desc="Scoring", total=len(left), unit=" pairs", delay=2) as bar:
            for batch in slices(sizes, _BATCH_CHARACTERS):
                scores[batch] = method(left[batch], right[batch])
                bar.update(batch.stop - batch.start)
        return scores

    return run


def load_method(name: str, pipeline: str | None, models: dict[str, Path]) -> Method:
    if name in _STRINGS:
        return _in_batches(lambda left, right: np.array(list(map(_STRINGS[name], left, right))))
    nlp = pipeline_for(name, pipeline, models)
    factory, options = _COMPONENTS[name]
    component: Any = nlp.get_pipe(factory)

    def score(left: Sequence[str], right: Sequence[str]) -> np.ndarray:
        with nlp.memory_zone():
            return component.pairs(process(nlp, left), process(nlp, right), **options)

    return _in_batches(score)
