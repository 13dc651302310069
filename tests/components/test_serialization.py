"""Every component gives the same scores after each way that spaCy stores or moves it."""

import multiprocessing
import pickle

import pytest
import spacy
from pipelines import KINDS, add_components, scores
from samples import TEXTS
from spacy.tokens import Doc, DocBin


@pytest.fixture(scope="module")
def expected(pipeline, kind):
    found = scores(kind, pipeline.pipe(TEXTS))
    assert len(set(found)) > 2
    return pytest.approx(found, abs=1e-5)


def test_disk(pipeline, kind, expected, tmp_path):
    pipeline.to_disk(tmp_path)
    assert scores(kind, spacy.load(tmp_path).pipe(TEXTS)) == expected


def test_bytes(pipeline, kind, expected, lm):
    fresh = add_components(spacy.blank("en"), kind, lm, fit=False)
    for name in kind.factories:
        fresh.get_pipe(name).from_bytes(pipeline.get_pipe(name).to_bytes(exclude=[]), exclude=[])
    stored = DocBin(docs=pipeline.pipe(TEXTS)).to_bytes()
    assert scores(kind, fresh.pipe(DocBin().from_bytes(stored).get_docs(fresh.vocab))) == expected


def test_pickle(pipeline, kind, expected):
    assert scores(kind, pickle.loads(pickle.dumps(pipeline)).pipe(TEXTS)) == expected
    assert scores(kind, pickle.loads(pickle.dumps(list(pipeline.pipe(TEXTS))))) == expected


@pytest.mark.parametrize("user_data", [True, False])
def test_docbin(pipeline, kind, expected, user_data):
    stored = DocBin(docs=pipeline.pipe(TEXTS), store_user_data=user_data).to_bytes()
    assert scores(kind, DocBin().from_bytes(stored).get_docs(pipeline.vocab)) == expected


def test_joined_and_split_docs(pipeline, kind, expected):
    docs = list(pipeline.pipe(TEXTS))
    whole, start, parts = Doc.from_docs(docs), 0, []
    for doc in docs:
        parts.append(whole[start : start + len(doc)].as_doc(copy_user_data=True))
        start += len(doc)
    assert scores(kind, parts) == expected


@pytest.mark.parametrize("method", ["fork", "spawn"])
@pytest.mark.parametrize("names", ["mixture words sts", "substitutes encoder"])
def test_two_processes(names, method, lm, monkeypatch):
    """Several components at once, since starting a process is slow."""
    nlp, kinds = (
        spacy.load("en_core_web_sm", exclude=["ner", "senter"]),
        [KINDS[n] for n in names.split()],
    )
    for kind in kinds:
        add_components(nlp, kind, lm)
    kinds += [KINDS["vectors"]] * ("mixture" in names)
    expected = [pytest.approx(scores(kind, nlp.pipe(TEXTS)), abs=1e-5) for kind in kinds]
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    docs = list(nlp.pipe(TEXTS, n_process=2, batch_size=2))
    assert [scores(kind, docs) for kind in kinds] == expected


def test_sourced(pipeline, kind, expected):
    nlp = spacy.blank("en")
    for name in pipeline.pipe_names:
        nlp.add_pipe(name, source=pipeline)
    assert scores(kind, nlp.pipe(TEXTS)) == expected
