"""Every component in each of its forms, for the tests that all of them must pass."""

import itertools
from typing import NamedTuple

from samples import TEXTS, sentences


class Kind(NamedTuple):
    factories: tuple
    config: dict
    calls: tuple  # (extension, its options, the options of pairs(), lowest score, highest score)
    parses: bool = True


_VECTOR_CALLS = (
    *(
        (f"sts_{measure}", {"vectors": vectors}, {"measure": measure, "vectors": vectors}, 0, 1)
        for measure in ("add", "align")
        for vectors in ("basic", "ctx")
    ),
    ("sts_overlap", {}, {"measure": "overlap"}, 0, 1),
)
_SCODE_CALLS = (("sts_scode", {}, {}, -1, 1),)
_STS_CALLS = (("sts", {}, {}, 0, 5), ("sts_cross_level", {}, {"measure": "cross_level"}, 0, 4))
KINDS = {
    "vectors": Kind(("sts_vectors",), {}, _VECTOR_CALLS),
    "mixture": Kind(("sts_vectors", "sts_mixture"), {}, (("sts_mixture", {}, {}, 0, 5),)),
    "words": Kind(("sts_scode",), {}, _SCODE_CALLS),
    "syntax": Kind(("sts_scode",), {"input": "syntax"}, _SCODE_CALLS),
    "substitutes": Kind(("sts_scode",), {"input": "substitutes"}, _SCODE_CALLS, parses=False),
    "sts": Kind(("sts",), {}, _STS_CALLS, parses=False),
    "encoder": Kind(("sts",), {"encoder": True}, _STS_CALLS, parses=False),
}


def add_components(nlp, kind, lm, *, fit=True):
    for factory in kind.factories[:-1]:
        nlp.add_pipe(factory)
    extra = {"lm": str(lm)} if kind.config.get("input") == "substitutes" else {}
    component = nlp.add_pipe(kind.factories[-1], config={**kind.config, **extra})
    if fit and kind.factories == ("sts_scode",):
        component.fit(nlp.pipe(sentences(30) + TEXTS[:3]))
    return nlp


def scores(kind, docs):
    """Every measure of each Doc against the next, through the extensions."""
    docs = list(docs)
    return [
        getattr(a._, name)(b, **options)
        for name, options, *_ in kind.calls
        for a, b in itertools.pairwise(docs)
    ]
