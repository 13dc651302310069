"""Every component gives the same scores after each way that spaCy stores or moves it."""

import multiprocessing
import pickle

import pytest
import spacy
from pipelines import add_components, scores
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
def test_two_processes(pipeline, kind, expected, method, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    assert scores(kind, pipeline.pipe(TEXTS, n_process=2, batch_size=2)) == expected


def test_sourced(pipeline, kind, expected):
    nlp = spacy.blank("en")
    for name in pipeline.pipe_names:
        nlp.add_pipe(name, source=pipeline)
    assert scores(kind, nlp.pipe(TEXTS)) == expected
