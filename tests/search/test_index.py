import sys

import numpy as np
import pytest
import spacy
from samples import TEXTS, sentences, word_salad

from spacy_sts import Index
from spacy_sts.arrays.dense import dots
from spacy_sts.search import neighbours


@pytest.fixture(params=["exact", "faiss"])
def structure(request, monkeypatch):
    if request.param == "faiss":
        monkeypatch.setattr(neighbours, "MOST_EXACT", 150)


def test_dots_equal_the_matrix_product():
    a, b = np.random.default_rng(0).standard_normal((2, 5, 37), np.float32)
    np.testing.assert_allclose(dots(a, b), a @ b.T, atol=1e-5)


def test_hits_are_the_scorers_best(sts, structure):
    texts = list(dict.fromkeys(sentences(200))) + word_salad(900)
    index = Index(sts)
    for start in range(0, len(texts), 100):
        index.add(iter(texts[start : start + 100]))
    for query in sentences(5, seed=3):
        scores = sts.get_pipe("sts").matrix([sts(query)], sts.pipe(texts))[0]
        hits = index.search(query, k=5)
        assert [hit.score for hit in hits] == pytest.approx(np.sort(scores)[::-1][:5], abs=1e-5)
        assert all(texts[hit.id] == hit.text for hit in hits)
        assert (
            index.search(sts(query), k=5, min_score=hits[1].score - 1e-6)[-1].score == hits[1].score
        )


def test_an_id_stands_once_with_its_best_text(sts):
    index = Index(sts)
    index.add([f"reset password {i}" for i in range(500)], ["reset"] * 500)
    index.add(sts.pipe(TEXTS[:2]), np.array([7, 8]))
    hits = index.search("reset password 33", k=3)
    assert (hits[0].id, hits[0].text) == ("reset", "reset password 33")
    assert {hit.id for hit in hits} == {"reset", 7, 8}


def test_empty_and_blank(sts):
    index = Index(sts)
    assert index.search("anything") == []
    index.add([])
    index.add(["", "a dog"])
    assert index.search(" ") == []
    assert [(hit.id, hit.score) for hit in index.search("A dog")] == [(1, 5), (0, 0)]


@pytest.mark.parametrize("encoder", [False, True])
def test_a_saved_index_keeps_its_model_and_takes_more(structure, tmp_path, encoder):
    nlp = spacy.blank("en")
    component, docs = (
        nlp.add_pipe("sts", config={"encoder": encoder}),
        list(nlp.pipe(sentences(40))),
    )
    component.fit(docs[:20], docs[20:], np.linspace(0, 5, 20))
    index = Index(nlp)
    index.add(word_salad(200, words=3) + TEXTS[1:])
    index.to_disk(tmp_path)
    loaded = Index(spacy.blank("en")).from_disk(tmp_path)
    assert loaded.search(TEXTS[0]) == index.search(TEXTS[0])
    assert loaded.search(TEXTS[0])[0].score == pytest.approx(
        nlp(TEXTS[0])._.sts(nlp(TEXTS[1])), abs=1e-5
    )
    loaded.add([TEXTS[0]])
    loaded.to_disk(tmp_path)
    assert Index(nlp).from_disk(tmp_path).search(TEXTS[0])[0] == (205, TEXTS[0], 5)
    with pytest.raises(ValueError, match="spacy.blank\\('en'\\)"):
        Index(spacy.blank("de")).from_disk(tmp_path)


def test_a_refused_call_changes_nothing(sts, monkeypatch):
    index = Index(sts)
    index.add(["a dog"])
    for arguments, message in [
        (("a cat",), "in a list"),
        (({"id": "a cat"},), "keys as ids"),
        ((["a cat", None],), "Text 1"),
        ((["a cat"], [1, 2]), "one id a text"),
        ((["a cat"], [1.5]), "str\\(\\)"),
        ((["a cat", "x " * 100_001],), "limit"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            index.add(*arguments)
    monkeypatch.setitem(sys.modules, "faiss", None)
    with pytest.raises(ImportError, match="spacy-sts\\[search\\]"):
        index.add(["a cat"] * 40_000)
    assert len(index) == len(index.search("a cat")) == 1
    with pytest.raises(ValueError, match='add_pipe\\("sts"\\)'):
        Index(spacy.blank("en")).add(["a cat"])
    with pytest.raises(TypeError, match="Pass the nlp"):
        Index(sts.get_pipe("sts"))
    with pytest.raises(TypeError, match="one string"):
        index.search(["a cat", "a dog"])
