from itertools import combinations

import numpy as np
import pytest
from samples import sentences, word_salad

from spacy_sts import find_duplicates, group_duplicates
from spacy_sts.scorer.model import Model
from spacy_sts.search import duplicates, grouping, neighbours


@pytest.fixture(params=["all pairs", "exact neighbours", "faiss"])
def route(request, monkeypatch):
    if request.param != "all pairs":
        monkeypatch.setattr(duplicates, "_EXHAUSTIVE_WORDS", 0)
        monkeypatch.setattr(grouping, "_BATCH", 64)
    if request.param == "faiss":
        monkeypatch.setattr(neighbours, "MOST_EXACT", 50)


@pytest.fixture(scope="module")
def scored(sts):
    texts = list(dict.fromkeys(sentences(150))) + word_salad(100)
    return texts, sts.get_pipe("sts").matrix(sts.pipe(texts), sts.pipe(texts))


def test_pairs_are_those_of_scoring_everything(sts, scored, route):
    texts, scores = scored
    found = find_duplicates(sts, texts)
    expected = {(i, j) for i, j in combinations(range(len(texts)), 2) if scores[i, j] >= 4}
    assert {(i, j) for i, j, _ in found} == expected and len(found) == len(expected) > 10
    assert [s for *_, s in found] == pytest.approx(
        sorted((scores[p] for p in expected), reverse=True)
    )


def test_a_group_is_no_chain(sts, scored, route):
    texts, scores = scored
    groups = group_duplicates(sts, texts, min_score=3.5)
    members = [member for _, *others in groups for member in others]
    assert len(members) == len(set(members)) > 10
    assert all(kept < m and scores[kept, m] >= 3.5 for kept, *others in groups for m in others)
    kept = np.delete(np.arange(len(texts)), members)
    assert np.triu(scores[np.ix_(kept, kept)], 1).max() < 3.5


def test_identical_texts_pair_with_their_first(sts, route):
    texts = [
        "A dog barks.",
        "",
        "Rain fell.",
        "A dog barks.",
        "",
        sts("A dog barks."),
        "A DOG BARKS",
    ]
    assert find_duplicates(sts, texts) == [(0, 3, 5), (0, 5, 5), (0, 6, 5)]
    assert group_duplicates(sts, texts) == [[0, 3, 5, 6]]
    assert (
        find_duplicates(sts, []) == group_duplicates(sts, []) == group_duplicates(sts, [""]) == []
    )


def test_ignore_and_within(sts, route):
    texts = ["A dog barks. #1", "A dog barks. #2", "A dog barks. #1", "A DOG barks #3"]
    options = {"ignore": [r"#\d"], "within": ["a", "b", "B ", "a"]}
    assert sorted(find_duplicates(sts, texts, **options)) == [(0, 3, 5), (1, 2, 5)]
    assert group_duplicates(sts, texts, **options) == [[0, 3], [1, 2]]


@pytest.fixture
def pairs_scored(monkeypatch):
    counts, score = [], Model.score
    monkeypatch.setattr(Model, "score", lambda *args: counts.append(len(args[2])) or score(*args))
    return counts


def test_many_copies_do_not_go_quadratic(sts, pairs_scored):
    assert len(find_duplicates(sts, ["Where is my order?"] * 100_000)) == 99_999
    nearly = ["Where is my order" + f"{i:b}".translate({48: " ?", 49: " !"}) for i in range(5000)]
    assert group_duplicates(sts, nearly) == [list(range(5000))]
    assert sum(pairs_scored) < 10 * 5000
