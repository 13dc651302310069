"""What the factories tell `nlp.analyze_pipes`."""

from pathlib import Path

import pytest
import spacy
from spacy.language import Language

from spacy_sts.components import factories

FACTORIES = [
    name
    for name, function in spacy.registry.factories.get_all().items()
    if function.__module__ == factories.__name__
]


def problems(nlp, *names):
    for name in names:
        nlp.add_pipe(name)
    return {
        name: set(missing) for name, missing in nlp.analyze_pipes()["problems"].items() if missing
    }


def test_what_a_blank_pipeline_lacks_is_reported():
    assert problems(spacy.blank("en"), "sts", "sts_scode", "sts_vectors", "sts_mixture") == {
        "sts_vectors": {"token.lemma"},
        "sts_mixture": {"token.lemma", "token.dep", "token.head"},
    }


def test_a_parser_leaves_only_the_mixture_in_need_of_vectors(new_parser):
    assert problems(new_parser(), "sts_vectors", "sts_mixture") == {}
    assert problems(new_parser(), "sts_mixture") == {
        "sts_mixture": {"doc._.sts_add", "doc._.sts_align"}
    }


@pytest.mark.parametrize("factory", FACTORIES)
def test_a_factory_declares_the_extensions_that_it_sets(factory):
    component = spacy.blank("en").add_pipe(factory)
    names = [*component.methods, *component.getters]
    declared = set(Language.get_factory_meta(factory).assigns)
    assert {name for name in declared if name.startswith(("doc._.", "token._."))} >= {
        *(f"doc._.{name}" for name in names),
        *(f"token._.{name}" for name in component.token_getters),
    }


def test_spacy_finds_every_factory_without_an_import():
    pyproject = (Path(__file__).parents[2] / "pyproject.toml").read_text("utf8")
    assert len(FACTORIES) >= 4
    for name in FACTORIES:
        function = spacy.registry.factories.get(name).__name__
        assert f'\n{name} = "{factories.__name__}:{function}"' in pyproject
