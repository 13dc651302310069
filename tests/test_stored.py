"""What an earlier release stored still opens, whole. Never rewrite these samples: add a folder.

`stored/1` has one folder of each kind of model, and Docs that they processed. `stored/1/release` has
a pipeline as a folder and as bytes, its Docs and its index, and S-CODE with a tiny, random masked
model. Each has an `expected.json` with what the code that wrote it computed.
"""

import json
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.tokens import DocBin

import spacy_sts
from spacy_sts import Index
from spacy_sts.scode.sources import open_ngrams
from spacy_sts.storage.models import StoredModel

STORED = Path(__file__).with_name("stored")
MODELS, RELEASE = STORED / "1", STORED / "1" / "release"
FOLDERS = {"sts_vectors": "space", "sts_mixture": "mixture", "sts_scode": "scode", "sts": "scorer"}
# Checkpoints of a build and teachers' cached answers, which can be made again.
WORKING_KINDS = {"counts", "answers"}

# Stored Docs must find their models, and a stored mixture must know its space.
# W095 is spaCy's own note that a later spaCy saved the sample.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", r"ignore:\[W095\]")


def close_to(score, extension):
    # A corrected reading of text applies to older scorers too, and moves their scores a little.
    return pytest.approx(score, abs=0.05 if extension in ("sts", "sts_cross_level") else 1e-4)


def expected_of(sample):
    return json.loads((sample / "expected.json").read_text())


def docs_of(sample, nlp):
    return DocBin(store_user_data=True).from_disk(sample / "docs.spacy").get_docs(nlp.vocab)


def test_each_kind_of_model():
    expected, nlp = expected_of(MODELS), spacy.blank("en")
    for name, config in expected["components"].items():  # as spacy.load does it
        nlp.add_pipe(config.pop("factory"), config=config).from_disk(MODELS / FOLDERS[name])
    a, b = docs_of(MODELS, nlp)
    for name, score in expected["scores"].items():
        assert getattr(a._, name)(b) == close_to(score, name), name
    hit = Index(spacy.blank("en")).from_disk(MODELS / "index").search(a.text)[0]
    id_, text, score = expected["hit"]
    assert (hit.id, hit.text, hit.score) == (id_, text, close_to(score, "sts"))
    assert "bread" in open_ngrams(str(MODELS / "ngrams")).words


def from_folder(_):
    return spacy.load(RELEASE / "pipeline")


def from_bytes(_):
    config = spacy.util.load_config(RELEASE / "pipeline" / "config.cfg")
    nlp = spacy.util.load_model_from_config(config)
    return nlp.from_bytes((RELEASE / "pipeline.bin").read_bytes())


def saved_again(folder):
    spacy.load(RELEASE / "pipeline").to_disk(folder)
    return spacy.load(folder)


@pytest.mark.parametrize("load", [from_folder, from_bytes, saved_again])
def test_a_saved_pipeline_and_its_docs(load, tmp_path):
    """Its config names model folders that are gone, as it would on another machine."""
    expected, nlp = expected_of(RELEASE), load(tmp_path)
    assert nlp.pipe_names == ["sts_vectors", "sts_mixture", "substitutes", "sts_scode", "sts"]
    a, b = docs_of(RELEASE, nlp)
    assert a.user_data["mine"] == "kept"
    b = nlp(b)  # a stored Doc compares with one of today
    for name, options, score in expected["scores"]:
        assert getattr(a._, name)(b, **options) == close_to(score, name), name
    substitutes = nlp.get_pipe("substitutes").pairs([a], [b])[0]
    assert substitutes == close_to(expected["substitutes"], "sts_scode")


def test_a_stored_masked_language_model():
    nlp = spacy.blank("en")
    config = {"input": "substitutes", "source": {"@misc": "spacy_sts.MaskedSubstitutes.v1"}}
    component = nlp.add_pipe("sts_scode", config=config).from_disk(RELEASE / "masked")
    a, b = docs_of(RELEASE, nlp)
    assert component.pairs([a], [b])[0] == close_to(expected_of(RELEASE)["masked"], "sts_scode")


def test_a_stored_scorer_can_be_fitted_further():
    nlp = spacy.load(RELEASE / "pipeline")
    component = nlp.get_pipe("sts")
    texts = [text for _, text in expected_of(RELEASE)["index"]]
    pairs = [(a, b) for a in texts for b in texts if a != b]
    left, right = (list(nlp.pipe(side)) for side in zip(*pairs))
    before = component.pairs(left, right)
    after = component.fit(left, right, np.minimum(before + 2, 5)).pairs(left, right)
    assert after.mean() > before.mean() + 0.5


def test_a_stored_index_keeps_every_text_and_can_grow(tmp_path):
    expected = expected_of(RELEASE)
    index = Index(spacy.blank("en")).from_disk(RELEASE / "index")
    query = next(docs_of(RELEASE, spacy.blank("en"))).text
    hits = [(hit.id, hit.text, hit.score) for hit in index.search(query)]
    assert hits == [(id_, text, close_to(score, "sts")) for id_, text, score in expected["hits"]]

    index.add(["The driver parks a truck."], ["new"])
    index.to_disk(tmp_path)
    index = Index(spacy.blank("en")).from_disk(tmp_path)
    texts = [*expected["index"], ["new", "The driver parks a truck."]]
    assert len(index) == len(texts)
    for id_, text in texts:
        (hit,) = index.search(text, k=1)
        assert (hit.id, hit.text, hit.score) == (id_, text, 5)


def test_a_table_with_compounds_swaps_and_lookalikes():
    sample = STORED / "2" / "table"
    sts = spacy.blank("en").add_pipe("sts", config={"model": str(sample / "scorer")})
    left, right, scores = zip(*expected_of(sample))
    assert sts.pairs(left, right) == close_to(scores, "sts")
    table = sts.stored.table
    assert table.meta["compounds"] and table.lookalikes and len(table.relations.swaps)


def test_a_scorer_with_a_tiny_random_judge():
    sample = STORED / "3" / "judge"
    sts = spacy.blank("en").add_pipe("sts", config={"model": str(sample / "scorer")})
    left, right, answers, joined = zip(*expected_of(sample))
    verdicts = sts.stored.judge.read(left, right)
    assert np.column_stack(verdicts) == pytest.approx(np.array(answers), abs=0.01)
    assert sts.stored.judge.join(np.full(3, 2.0), verdicts) == pytest.approx(joined, abs=0.05)
    assert len(sts.relations(left, right)) == 3


def test_each_kind_has_a_sample_of_its_present_version():
    def formats(manifest):
        yield manifest["kind"], manifest["version"]
        for part in manifest["parts"].values():
            yield from formats(part)

    def subclasses(parent):
        for child in parent.__subclasses__():
            yield child
            yield from subclasses(child)

    package = Path(spacy_sts.__file__).parent
    for file in package.rglob("*.py"):
        if "(StoredModel)" in file.read_text("utf8"):
            import_module(".".join(file.relative_to(package.parent).with_suffix("").parts))
    present = {
        (model.kind, model.version)
        for model in subclasses(StoredModel)
        if model.__module__.startswith("spacy_sts.") and hasattr(model, "kind")
    }
    manifests = [json.loads(file.read_bytes()) for file in STORED.rglob("meta.json")]
    sampled = {found for one in manifests if "kind" in one for found in formats(one)}
    assert len(present) > 6
    assert {kind for kind, _ in present - sampled} <= WORKING_KINDS


def test_a_stored_multilingual_table():
    sample = STORED / "2" / "multilingual"
    for lang, text, other, score in expected_of(sample):
        sts = spacy.blank(lang).add_pipe("sts", config={"model": str(sample / "scorer")})
        assert sts.pairs([text], [other])[0] == close_to(score, "sts")
