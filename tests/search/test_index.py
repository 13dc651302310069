import copy
import json
import operator
import pickle
import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import spacy
from samples import TEXTS, sentences, word_salad

from spacy_sts import Index
from spacy_sts.arrays.dense import dots
from spacy_sts.scorer.encoder import load_encoder
from spacy_sts.scorer.model import Model
from spacy_sts.search import collection, metadata, neighbours, searching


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
        nlp.add_pipe("sts", config={"encoder": encoder, "fast": True}),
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
        ((["a cat"], None, None, True), "needs ids"),
        ((["a cat"], [0], {"a": 1}, True), "a dict for each"),
        ((["a cat"], [0], [{}, {}], True), "one a text"),
        ((["a cat"], [0], ["app"], True), "Give a dict"),
        ((["a cat"], [0], [{"a": float("nan")}], True), "None for a missing"),
        ((["a cat"], [0], [{"a": {1: 2}}], True), "not a string"),
        ((["a cat"], [0], [{"a": {1, 2}}], True), "not JSON"),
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


def whole(hits):
    return [(hit.id, hit.text, pytest.approx(hit.score, abs=1e-5), hit.metadata) for hit in hits]


def listed(hits):
    return [(*hit, hit.metadata) for hit in hits]


def test_remove_replace_and_get(sts):
    index = Index(sts)
    assert index.get("a") == []
    index.add(TEXTS[:4], ["a", "b", "a", 7])
    assert (index.get("a"), index.get(np.int64(7)), index.get("7")) == (
        TEXTS[0:3:2],
        [TEXTS[3]],
        [],
    )
    index.add(TEXTS[4:], ["a", "new"], replace=True)
    assert (index.get("a"), len(index)) == ([TEXTS[4]], 4)
    with pytest.raises(ValueError, match="no id '7', so nothing was removed"):
        index.remove(["b", "7"])
    index.remove("new")
    index.remove(pd.Series([7, 7], index=[5, 6]))
    assert {hit.text for hit in index.search(TEXTS[0])} == {TEXTS[1], TEXTS[4]}
    index.remove(["a", "b"])
    assert (len(index), index.search(TEXTS[0])) == (0, [])


def test_default_ids_never_collide(sts, tmp_path):
    index = Index(sts)
    index.add(TEXTS[:3])
    index.remove([1, 2])
    index.to_disk(tmp_path)
    index = Index(sts).from_disk(tmp_path)
    index.add(TEXTS[3:4])
    index.add(["my own"], [5])
    index.add(TEXTS[4:])
    assert [index.search(text, k=1)[0].id for text in TEXTS[3:]] == [3, 6, 7]


def test_a_hit_is_still_a_triple(sts):
    index, fields = Index(sts), {"tags": ["x"], "n": np.int64(3)}
    index.add(TEXTS[:2], metadata=[fields, None])
    fields["tags"].append("changed")
    hit, other = index.search(TEXTS[0])
    assert hit == (0, TEXTS[0], 5) and other.metadata == {}
    assert pickle.loads(pickle.dumps(hit)).metadata == {"tags": ["x"], "n": 3}
    hit.metadata["tags"].clear()
    for same in (index, pickle.loads(pickle.dumps(index)), copy.deepcopy(index)):
        assert same.search(TEXTS[0])[0].metadata["tags"] == ["x"]


def test_what_a_filter_matches(sts):
    index = Index(sts)
    values = ["app", "shop", ["app", "web"], 1, 1.0, True, "1", None, {"app": 1}]
    index.add(["a dog"] * 10, metadata=[{"a": v, "b": i % 2} for i, v in enumerate(values)] + [{}])
    for where, ids in [
        ({"a": "app"}, [0, 2]),
        ({"a": ["shop", "web"]}, [1, 2]),
        ({"a": {"shop", "web"}, "b": 1}, [1]),
        ({"a": np.int64(1)}, [3, 4]),
        ({"a": True}, [5]),
        ({"a": None}, [7]),
        ({"a": []}, []),
        ({"b": 2}, []),
        ({"b": [None, 1], "a": {">=": 1}}, [3]),
        ({"a": {">": "app", "<=": "web"}}, [1, 2]),
        ({"a": {">": "app", "<": "web"}}, [1]),
        ({}, list(range(10))),
    ]:
        assert [hit.id for hit in index.search("a dog", where=where)] == ids, where
    for where in ("app", {"a": {"$gt": 1}}, {"a": {}}, {"a": {">": 1, "<": "b"}}, {1: 1}):
        with pytest.raises(TypeError, match="Give a"):
            index.search("a dog", where=where)


def test_a_filter_that_cannot_match_names_the_near_one(sts):
    index = Index(sts)
    assert index.search("a dog", where={"dya": 1}) == [] and index.remove(where={"dya": 1}) == 0
    index.add(TEXTS[:2], metadata=[{"day": 1, "zip": "10115", "open": True}, {"tags": []}])
    for where, message in [
        ({"dya": 1}, "Did you mean 'day'"),
        ({"ZIP": "1"}, "Did you mean 'zip'"),
        ({"colour": 1}, "fields are 'day', 'open', 'tags', 'zip'"),
        ({"day": "1"}, "only numbers. Did you mean 1"),
        ({"day": [2, "Monday"]}, "only numbers"),
        ({"day": {">": "1"}}, "Did you mean 1"),
        ({"zip": 10115}, "Did you mean '10115'"),
        ({"open": 1}, "Did you mean True"),
        ({"open": "True"}, "Did you mean True"),
    ]:
        with pytest.raises(ValueError, match=message):
            index.search("a dog", where=where)
        with pytest.raises(ValueError, match=message):
            index.remove(where=where)
    assert index.search("a dog", where={"tags": "new"}) == [] and len(index) == 2


def test_a_field_stays_known_after_its_last_text_is_gone(sts, tmp_path):
    index = Index(sts)
    index.add(TEXTS[:3], metadata=[{"vip": True}, {"day": 1}, {}])
    index.remove([1])
    assert [index.remove(where={"vip": True}) for _ in range(2)] == [1, 0]
    assert index.search(TEXTS[0], where={"day": 1}) == []
    index.to_disk(tmp_path)
    assert Index(sts).from_disk(tmp_path).remove(where={"vip": True}) == 0


def test_ranges_follow_the_edits(sts):
    rng, index, days = random.Random(0), Index(sts), {}
    tests = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
    for id_ in range(40):
        days[id_] = rng.randrange(20) / 2
        index.add(["a dog"], [id_], [{"day": days[id_]}])
        bounds = {name: rng.randrange(10) for name in rng.sample(list(tests), rng.choice([1, 2]))}
        passing = [i for i, day in days.items() if all(tests[n](day, bounds[n]) for n in bounds)]
        assert [hit.id for hit in index.search("a dog", 40, where={"day": bounds})] == passing
        if id_ % 7 == 6:
            assert index.remove(where={"day": bounds}) == len(passing)
            days = {i: day for i, day in days.items() if i not in passing}


def test_remove_where_takes_texts_and_not_whole_ids(sts):
    index = Index(sts)
    index.add(TEXTS[:4], ["a", "a", "b", "c"], [{"n": n} for n in range(4)])
    assert index.remove(where={"n": 0}) == 1 and index.get("a") == [TEXTS[1]]
    index.add(TEXTS[:1], ["a"])
    assert sorted(hit.id for hit in index.search(TEXTS[0])) == ["a", "b", "c"]
    for arguments in ({}, {"where": {}}, {"ids": ["a"], "where": {"n": 1}}):
        with pytest.raises(ValueError, match="either ids or a where"):
            index.remove(**arguments)


def test_ignore_holds_for_texts_and_queries_and_is_saved(sts, tmp_path):
    index = Index(sts, ignore="-- .*")
    index.add(["A dog barks. -- Ann, sales", "It rains. -- Bob, support"])
    index.to_disk(tmp_path)
    for same in (index, Index(sts).from_disk(tmp_path)):
        hits = same.search("A dog barks. -- Bob, support", k=1)
        assert hits == [(0, "A dog barks. -- Ann, sales", 5)]
    with pytest.raises(ValueError, match="was built with ignore"):
        Index(sts, ignore="other").from_disk(tmp_path)


def test_half_a_surrogate_pair_is_saved_as_it_is(sts, tmp_path):
    texts, index = ["Thanks a lot \ud83d", "\ude00 A dog barks"], Index(sts)
    index.add(texts, texts, [{text: text} for text in texts])
    index.to_disk(tmp_path)
    hit = Index(sts).from_disk(tmp_path).search("Thanks so much \ud83d", k=1)[0]
    assert (hit.id, hit.text, hit.metadata) == (texts[0], texts[0], {texts[0]: texts[0]})


def test_an_interrupted_add_leaves_nothing_behind(sts, structure, monkeypatch):
    index, texts = Index(sts), word_salad(200, words=3)
    index.add(texts)
    extend = metadata.Metadata.extend

    def interrupted(self, serialized):
        monkeypatch.setattr(metadata.Metadata, "extend", extend)
        raise KeyboardInterrupt

    monkeypatch.setattr(metadata.Metadata, "extend", interrupted)
    with pytest.raises(KeyboardInterrupt):
        index.add(TEXTS[:2], [0, 500], replace=True)
    index.add(TEXTS[2:3])
    assert (len(index), index.get(0), index.get(500)) == (201, texts[:1], [])
    assert index.search(TEXTS[2], k=1)[0][1:] == (TEXTS[2], 5)


@pytest.mark.parametrize("wanted", [3, 200])
def test_a_filter_is_applied_before_the_cut(sts, structure, wanted, monkeypatch):
    """The wanted texts are the furthest from the query, and in cells that it would not visit."""
    monkeypatch.setattr(searching, "_SEARCH_BUDGET", 10)
    texts = [f"reset my password {word}" for word in word_salad(1000, words=1)]
    texts += [f"The train was late {word}" for word in word_salad(wanted, words=1)]
    index = Index(sts)
    index.add(texts, metadata=[{"train": i >= 1000} for i in range(len(texts))])
    hits = index.search("reset my password", k=3, where={"train": True})
    assert [hit.metadata for hit in hits] == [{"train": True}] * 3


def test_many_queries_answer_as_each_alone(sts, monkeypatch):
    monkeypatch.setattr("spacy_sts.api.index._BATCH_PAIRS", 200)
    index = Index(sts)
    index.add(sentences(300), [i % 40 for i in range(300)], [{"n": i % 3} for i in range(300)])
    queries, options = [*sentences(3, seed=5), "", sts(TEXTS[0])], (4, 1.0, {"n": [0, 1]})
    found = index.search_many(iter(queries), *options)
    assert list(map(listed, found)) == [whole(index.search(query, *options)) for query in queries]
    assert len(found[0]) == 4 and found[3] == index.search_many([]) == []


def test_large_ids_do_not_make_a_search_score_everything(sts, structure, monkeypatch):
    topics = word_salad(20, words=3)
    texts = [f"{topics[i % 20]} {word}" for i, word in enumerate(word_salad(3000, words=2, seed=1))]
    index = Index(sts)
    index.add(texts, [i % 20 for i in range(3000)])
    counts, score = [], Model.score
    monkeypatch.setattr(Model, "score", lambda *args: counts.append(len(args[2])) or score(*args))
    hits = index.search(texts[45], k=20)
    assert hits[0] == (5, texts[45], 5) and sorted(hit.id for hit in hits) == list(range(20))
    assert sum(counts) <= 100 + 20 * 12


@pytest.mark.parametrize("most_exact", [30_000, 250])
def test_after_random_edits_it_answers_as_one_built_afresh(sts, tmp_path, monkeypatch, most_exact):
    monkeypatch.setattr(neighbours, "MOST_EXACT", most_exact)
    rng, pool = random.Random(0), sentences(200) + word_salad(200, words=3) + [""]
    index, rows, sizes = Index(sts), [], []
    for step in range(60):
        action = rng.choice(["add", "add", "replace", "remove"] if step % 12 < 11 else ["reload"])
        new = [
            (rng.choice(pool), rng.choice([rng.randrange(60), "big"]), {"n": rng.randrange(3)})
            for _ in range(rng.randrange(1, 70))
        ]
        if action == "reload":
            index.to_disk(tmp_path)
            index = Index(spacy.blank("en")).from_disk(tmp_path)
        elif action == "remove":
            gone = {id_ for _, id_, _ in rng.sample(rows, min(len(rows), 4))}
            index.remove(gone)
            rows = [row for row in rows if row[1] not in gone]
        else:
            gone = {id_ for _, id_, _ in new[:5]} if action == "replace" else set()
            new = new[:5] if gone else new
            index.add(*zip(*new), replace=bool(gone))
            rows = [row for row in rows if row[1] not in gone] + new
        sizes.append(len(rows))
        if step % 4 == 3:
            fresh, queries = Index(sts), rng.sample(pool, 3)
            fresh.add(*(list(zip(*rows)) or [[]]))
            assert len(index) == len(rows) and index.get("big") == fresh.get("big")
            for options in ({"k": 1}, {"k": 4, "where": {"n": [0, 2]}}):
                answers = zip(*(one.search_many(queries, **options) for one in (index, fresh)))
                assert all(listed(edited) == whole(built) for edited, built in answers)
    assert min(sizes[20:]) < 250 < max(sizes)


def test_removed_rows_are_not_why_faiss_is_needed(sts, monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_EXACT", 6)
    monkeypatch.setitem(sys.modules, "faiss", None)
    index = Index(sts)
    index.add(TEXTS)
    index.add(["a dog"], [2], replace=True)
    assert (len(index), index.search("a dog")[0].id) == (6, 2)


def test_removed_texts_are_gone_from_the_saved_folder(sts, tmp_path):
    def stored():
        return b"".join(file.read_bytes() for file in tmp_path.iterdir())

    index = Index(sts)
    index.add([*TEXTS, "call qzxvbnmk"], [*range(6), "qzxid"], [{}] * 6 + [{"by": "qzxname"}])
    index.to_disk(tmp_path)
    assert all(secret in stored() for secret in (b"qzxvbnmk", b"qzxid", b"qzxname"))
    index = Index(sts).from_disk(tmp_path)
    index.remove(["qzxid"])
    index.to_disk(tmp_path)
    assert b"qzx" not in stored()


def test_searches_see_whole_edits(sts, structure):
    index, filler, done = Index(sts), word_salad(200, words=3), threading.Event()
    index.add(filler, metadata=[{"version": -1}] * 200)
    index.add(TEXTS[:3], ["a", "b", "c"], [{"version": 0, "mine": True}] * 3)

    def search():
        versions = set()
        while not done.is_set():
            hits = index.search(TEXTS[0], where={"mine": True})
            assert [(hit.id, hit.text) for hit in hits[:1]] == [("a", TEXTS[0])] and len(hits) == 3
            (version,) = {hit.metadata["version"] for hit in hits}
            versions.add(version)
        return versions

    with ThreadPoolExecutor(2) as pool:
        searches = [pool.submit(search) for _ in range(2)]
        try:
            for version in range(1, 25):
                index.add(
                    TEXTS[:3], ["a", "b", "c"], [{"version": version, "mine": True}] * 3, True
                )
                index.add(filler[:40], ["filler"] * 40, replace=True)
        finally:
            done.set()
    assert len(set.union(*(search.result() for search in searches))) > 1


def test_each_text_is_encoded_once(tmp_path, monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"encoder": True, "fast": True})
    encoder, encoded = load_encoder(), []
    encode = encoder.encode
    monkeypatch.setattr(encoder, "encode", lambda texts: encoded.extend(texts) or encode(texts))
    index = Index(nlp)
    index.add(TEXTS)
    index.remove([2])
    index.to_disk(tmp_path)
    monkeypatch.setattr(collection, "READING", -1)
    assert Index(nlp).from_disk(tmp_path).search("A bus is held up by snow")[0].id == 3
    assert encoded == [*TEXTS, "A bus is held up by snow"]


def test_vectors_of_another_reading_are_not_trusted(sts, tmp_path, monkeypatch):
    texts = word_salad(300, words=3)
    with monkeypatch.context() as patch:
        patch.setattr(collection, "READING", -1)
        patch.setattr(Model, "vectors", lambda self, batch: -batch.vectors())
        index = Index(sts)
        index.add(texts)
        index.to_disk(tmp_path)
    assert Index(sts).from_disk(tmp_path).search(texts[7], k=1) == [(7, texts[7], 5)]


def test_the_stored_sample_of_format_2():
    folder = Path(__file__).parents[1] / "stored" / "2"
    expected = json.loads((folder / "expected.json").read_text())["index"]
    index = Index(spacy.blank("en")).from_disk(folder / "index")
    hits = index.search(expected["query"], where={"place": "kitchen"})
    assert [[hit.id, hit.text, hit.metadata] for hit in hits] == expected["hits"]
    assert [hit.score for hit in hits] == pytest.approx(expected["scores"], abs=0.05)
    index.add(["The cat eats rice."])
    assert index.get(expected["next_id"]) == ["The cat eats rice."]


def test_the_stored_sample_of_format_3():
    index = Index(spacy.blank("en")).from_disk(Path(__file__).parents[1] / "stored" / "3" / "index")
    hits = index.search("The cat eats soup. -- Bob", where={"day": {"<": 2}})
    assert hits == [("cook", "The cat eats soup. -- Ann", 5)]
    assert index.get("road") == ["The driver parks a truck. \ud83d"]
