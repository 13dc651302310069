"""Which component scores a Doc."""

import copy
import gc
import multiprocessing
import pickle
import weakref

import numpy as np
import pytest
import spacy
from samples import sentences
from spacy.tokens import DocBin

PAIR = ["The cook slices bread.", "My sister cooks rice."]

# Only a test that expects the warning may meet it.
pytestmark = pytest.mark.filterwarnings("error:This Doc was processed")


def add(nlp, seed, name="sts_scode"):
    """S-CODE stands for every component here, as it is the quickest to get different models of."""
    config = {"normalisation": "lower", "dim": 8, "seed": seed}
    return nlp.add_pipe("sts_scode", name, config=config).fit(map(nlp.make_doc, sentences(20)))


def pipeline(seed, vocab=True):
    nlp = spacy.blank("en", vocab=vocab)
    add(nlp, seed)
    return nlp


def refit(nlp):
    nlp.get_pipe("sts_scode").fit(map(nlp.make_doc, sentences(25, seed=1)))


def score(docs):
    a, b = docs
    return a._.sts_scode(b)


def store(docs):
    return DocBin(docs=docs, store_user_data=True).to_bytes()


def restore(data, nlp):
    return list(DocBin(store_user_data=True).from_bytes(data).get_docs(nlp.vocab))


@pytest.fixture(autouse=True)
def no_earlier_models():
    gc.collect()


def test_fitting_a_second_pipeline_on_one_vocab_leaves_the_first_alone():
    first = spacy.blank("en")
    second = spacy.blank("en", vocab=first.vocab)
    first.add_pipe("sts")
    component = second.add_pipe("sts")
    (a, b), (c, d) = first.pipe(PAIR), second.pipe(PAIR)
    before = a._.sts(b)
    assert a._.sts(d) == before
    docs = list(second.pipe(sentences(40)))
    component.fit(docs[:20], docs[20:], np.linspace(0, 5, 20))
    assert a._.sts(b) == before != pytest.approx(c._.sts(d))
    assert c._.sts(d) == component.pairs([c], [d])[0]
    with pytest.raises(ValueError, match="same pipeline"):
        a._.sts(d)


def test_an_unstamped_doc_cannot_choose_between_pipelines():
    first = pipeline(0)
    second = pipeline(0, first.vocab)
    assert score(map(first.make_doc, PAIR)) == score(first.pipe(PAIR))
    refit(second)
    with pytest.raises(ValueError, match="several pipelines"):
        score(map(first.make_doc, PAIR))


@pytest.mark.parametrize("remove_first", [True, False])
def test_a_removed_component_is_no_rival(remove_first):
    nlp = pipeline(0)
    removed, before = nlp.get_pipe("sts_scode"), score(nlp.pipe(PAIR))
    if remove_first:
        nlp.remove_pipe(removed.name)
    add(nlp, 1, "other")
    if not remove_first:
        nlp.remove_pipe(removed.name)
    assert score(map(nlp.make_doc, PAIR)) == score(nlp.pipe(PAIR)) != before


def test_a_replaced_component_is_freed():
    nlp = pipeline(0)
    docs, removed = list(nlp.pipe(PAIR)), weakref.ref(nlp.remove_pipe("sts_scode")[1])
    add(nlp, 1, "other")
    assert removed() is None
    with pytest.warns(UserWarning, match="not loaded"):
        assert score(docs) == score(nlp.pipe(PAIR))


def test_a_pipeline_with_two_uses_the_last_enabled():
    nlp = pipeline(0)
    add(nlp, 1, "last")
    bare = list(map(nlp.make_doc, PAIR))
    first, last = (pipe.pairs(bare[:1], bare[1:])[0] for _, pipe in nlp.pipeline)
    assert score(bare) == score(nlp.pipe(PAIR)) == last != first
    nlp.disable_pipe("last")
    assert score(bare) == score(nlp.pipe(PAIR)) == first


def test_a_stored_doc_warns_unless_its_model_is_loaded():
    stored, expected = store(pipeline(0).pipe(PAIR)), score(pipeline(0).pipe(PAIR))
    gc.collect()
    other = pipeline(1)
    docs = restore(stored, other)
    with pytest.warns(UserWarning, match="not loaded") as caught:
        assert score(docs) == score(other.pipe(PAIR)) != expected
    assert [warning.filename for warning in caught] == [__file__]
    assert score(other.pipe(restore(stored, other))) == score(other.pipe(PAIR))  # the remedy
    same = pipeline(0)
    assert score(docs) == score(restore(stored, same)) == expected


def test_the_docs_own_vocab_is_asked_first():
    maker, reader = pipeline(0), pipeline(0)
    stored, expected = store(maker.pipe(PAIR)), score(maker.pipe(PAIR))
    refit(maker)
    assert score(restore(stored, reader)) == expected != score(restore(stored, maker))


def test_docs_outlive_their_pipeline():
    docs = list(pipeline(0).pipe(PAIR))
    gc.collect()
    assert -1 < score(docs) == score(pipeline(0).pipe(PAIR)) < 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda nlp: pickle.loads(pickle.dumps(nlp))])
def test_a_copy_is_another_component(duplicate):
    nlp = pipeline(0)
    docs = pickle.loads(pickle.dumps(list(nlp.pipe(PAIR))))  # with a Vocab of their own
    before, twin = score(docs), duplicate(nlp)
    refit(twin)
    assert score(docs) == before != score(twin.pipe(PAIR))


def test_docs_from_a_worker_process_follow_a_later_fit(monkeypatch):
    nlp = pipeline(0)
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context("spawn"))
    docs = list(nlp.pipe(PAIR, n_process=2, batch_size=1))
    before = score(docs)
    refit(nlp)
    assert score(docs) == score(nlp.pipe(PAIR)) != before
