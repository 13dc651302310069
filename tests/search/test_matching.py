import random

import numpy as np
import pandas as pd
import pytest
import spacy
from samples import TEXTS, sentences, word_salad
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from spacy_sts import match
from spacy_sts.search import candidates, matching, neighbours
from spacy_sts.search.assignment import assign
from spacy_sts.search.inverted import SparseIndex
from spacy_sts.search.pairs import ScoredPairs
from spacy_sts.search.records.spelling import spelling_vectors
from spacy_sts.search.records.words import split_cells


@pytest.fixture(params=["all pairs", "exact neighbours", "faiss"])
def route(request, monkeypatch):
    if request.param != "all pairs":
        monkeypatch.setattr(matching, "_EXHAUSTIVE_WORD_PAIRS", 0)
        monkeypatch.setattr(candidates, "_BATCH_PAIRS", 1000)
    if request.param == "faiss":
        monkeypatch.setattr(neighbours, "MOST_EXACT", 50)


def positions(found):
    return [(i, j) for i, j, _ in found]


def matrix(nlp, left, right):
    return nlp.get_pipe("sts").matrix(nlp.pipe(left), nlp.pipe(right))


def catalogue(count, seed=0):
    """Two shops' names for the same products, which only their model numbers tell apart."""
    rng = random.Random(seed)
    codes = [f"{rng.choice(['KX', 'TG', 'LC'])}-{n}" for n in rng.sample(range(1000, 9999), count)]
    kinds = [rng.choice(["cordless phone", "microwave oven", "camera case"]) for _ in codes]
    ours = [f"Acme black {kind} {code}B" for kind, code in zip(kinds, codes)]
    theirs = [f"ACME {code.replace('-', '').lower()} {kind}" for kind, code in zip(kinds, codes)]
    return ours, theirs


def test_matches_are_the_scorers_best(sts, route):
    left, right = [*sentences(6, seed=1), ""] * 2, ["", *sentences(100), *word_salad(100)]
    scores = matrix(sts, left, right)
    expected = [
        (i, j, pytest.approx(row[j], abs=1e-5))
        for i, row in enumerate(scores)
        for j in np.argsort(-row, kind="stable")[:3]
        if row[j] >= 3
    ]
    assert match(sts, iter(left), pd.Series(right, index=right), k=3, min_score=3) == expected
    assert len(expected) > 12


@pytest.mark.parametrize("one_to_one", [False, True])
def test_a_text_that_nothing_fits_stays_unmatched(sts, one_to_one):
    left = ["My parcel has not arrived.", "Volcanoes erupt molten rock."]
    right = ["She plays the violin.", "The parcel hasn't come yet."]
    assert positions(match(sts, left, right, one_to_one=one_to_one)) == [(0, 1)]
    assert len(match(sts, left, right, one_to_one=one_to_one, min_score=0)) == 2


def test_empty_and_blank(sts):
    for options in ({}, {"records": True}, {"one_to_one": True}):
        for left, right in [([], TEXTS), (TEXTS, []), ([" "], TEXTS), (TEXTS, [""])]:
            assert match(sts, left, right, **options) == []
        assert match(sts, ["", "?!", sts("a dog")], ["A dog", "", "?!"], **options) == [
            (1, 2, 5),
            (2, 0, 5),
        ]
    assert match(sts, [("", "")], [("a", ""), ("", "")], records=True) == []


@pytest.mark.parametrize("seed", range(20))
def test_the_assignment_has_the_best_total(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 15, 2)
    scores = rng.uniform(0.1, 5, shape).round(seed % 3 + 1) * (rng.random(shape) < 0.4)
    a, b = np.nonzero(scores)
    chosen = assign(ScoredPairs(a, b, scores[a, b]))
    assert len(set(chosen.a)) == len(set(chosen.b)) == len(chosen.a)
    assert chosen.scores.sum() == pytest.approx(scores[linear_sum_assignment(-scores)].sum())


@pytest.mark.parametrize("min_score", [0, 3.5])
def test_one_to_one_is_the_best_assignment(sts, min_score):
    left, right = sentences(40, seed=1), sentences(25, seed=2) + sentences(5, seed=2)
    scores = matrix(sts, left, right)
    scores[scores < min_score] = 0
    found = match(sts, left, right, min_score=min_score, one_to_one=True)
    i, j, own = map(list, zip(*found))
    assert i == sorted(set(i)) and len(set(j)) == len(j) and min(own) >= min_score
    assert own == pytest.approx(scores[i, j], abs=1e-5)
    assert sum(own) == pytest.approx(scores[linear_sum_assignment(-scores)].sum(), abs=1e-3)


def test_many_equal_rows_are_all_matched(sts):
    found = match(sts, ["Coffee", "Rent"] * 500, ["rent"] * 400 + ["coffee"] * 600, one_to_one=True)
    assert len({j for _, j, score in found if score == 5}) == 900


@pytest.mark.parametrize("one_to_one", [False, True])
def test_records_are_found_by_their_model_numbers(sts, route, one_to_one):
    ours, theirs = catalogue(120)
    found = match(sts, ours[:40], theirs, one_to_one=one_to_one, records=True)
    assert positions(found) == [(i, i) for i in range(40)]
    assert all(2 < score < 5 for *_, score in found)


def test_a_rare_word_counts_for_more(sts):
    def score(others):
        return match(sts, ["Zenith lamp"], ["Zenith kettle", *others], 30, 0, records=True)

    rare, common = (
        next(
            value
            for _, j, value in score([f"{brand} {word}" for word in word_salad(20, 1)])
            if j == 0
        )
        for brand in ("Acme", "Zenith")
    )
    assert rare > 10 * common


def test_a_column_that_does_not_help_does_no_harm(sts, route):
    ours, theirs = catalogue(60)
    blurbs = sentences(120)
    left = pd.DataFrame({"blurb": blurbs[:60], "name": ours})
    right = [
        (blurb * (i % 3 > 0), name) for i, (blurb, name) in enumerate(zip(blurbs[60:], theirs))
    ]
    assert positions(match(sts, left, right, records=True)) == [(i, i) for i in range(60)]


def test_columns_decide_together(sts, route):
    """No name and no town is unique, and a record with only a town must not win."""
    names, towns = word_salad(15, words=2), word_salad(15, words=1, seed=1)
    left = [(name, town) for name in names for town in towns]
    right = [(f"{name} Ltd", town) for name, town in left] + [("", town) for town in towns]
    found = match(sts, left[::7], right, records=True)
    assert [j for _, j, _ in found] == list(range(0, 225, 7))
    assert match(sts, [("a dog", "")], [("A dog", "")], records=True) == [(0, 0, 5)]


def test_only_rows_with_equal_keys_meet(sts, route):
    ours, theirs = catalogue(90)
    keys = [i % 2 for i in range(89)]
    within = [*keys, "alone"], [1 - key for key in keys] + [0] + keys + [0]
    found = match(sts, ours, theirs * 2, records=True, within=within)
    assert positions(found) == [(i, i + 90) for i in range(89)]


def test_keys_and_patterns_are_read_as_the_commands_read_them(sts):
    left = pd.DataFrame({"shop": ["Acme ", None, "acme"], "floor": [1.0, 2.0, float("nan")]})
    right = [("ACME", None), ("", "2"), ("acme", 1)]
    texts = ["A dog barks. Sent from my\xa0phone"] * 3
    found = match(
        sts, texts, ["A dog barks."] * 3, within=(left, right), ignore="Sent from my phone"
    )
    assert found == [(0, 2, 5), (1, 1, 5), (2, 0, 5)]


def test_the_encoder_scores_as_it_does_in_pairs(route):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"encoder": True, "fast": True})
    ((_, j, score),) = match(nlp, TEXTS[:1], word_salad(110, words=2) + TEXTS[1:], min_score=0)
    assert (j, score) == (110, pytest.approx(matrix(nlp, TEXTS[:1], TEXTS[1:2])[0, 0], abs=1e-5))


def test_the_spelling_kernels_equal_the_matrix_product():
    vectors = spelling_vectors(split_cells([*catalogue(50)[0], "", *word_salad(50)])[0])
    products, spellings = (vectors @ vectors.T).toarray(), SparseIndex(sparse.csr_array(vectors))
    a, b = np.random.default_rng(0).integers(0, 101, (2, 500))
    assert spellings.dots(a, b) == pytest.approx(products[a, b], abs=1e-5)
    queries, targets = np.arange(0, 101, 2), np.arange(1, 101, 2)
    found = spellings.nearest(queries, targets, 5)
    best = -np.sort(-products[np.ix_(queries, targets)])[:, :5]
    assert np.where(found >= 0, products[queries[:, None], found], 0) == pytest.approx(
        best, abs=1e-5
    )


def test_mistakes_get_a_remedy(sts):
    for left, options, message in [
        (TEXTS, {"k": 0}, "from 1 up"),
        (TEXTS, {"k": 2, "one_to_one": True}, "Leave out one"),
        (TEXTS, {"min_score": 80}, "0 to 5"),
        (TEXTS, {"ignore": "("}, "not a regular expression"),
        (TEXTS, {"ignore": [1]}, "as a string"),
        (TEXTS, {"within": "brand"}, "both lists"),
        (TEXTS, {"within": ([1], TEXTS)}, "one key a text"),
        (TEXTS[0], {}, "in a list"),
        (["a", None], {}, "Text 1"),
        ([("a", "b")], {}, "records=True"),
        (pd.DataFrame({"a": ["x"]}), {}, "pass a column"),
        ([("a", "b")], {"records": True}, "same columns"),
        ([("a", "b"), "c"], {"records": True}, "1 or 2 cells"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            match(sts, left, TEXTS, **options)
