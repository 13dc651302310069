import csv
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import spacy
from samples import sentences, word_salad

from spacy_sts import find_duplicates, group_duplicates
from spacy_sts.components.pipelines import model_of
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


def conflicting(nlp, texts):
    model = model_of(nlp)
    return model.assess(model.read(texts), *np.triu_indices(len(texts), 1)).conflicting.any()


def test_pairs_are_those_of_scoring_everything(sts, scored, route):
    texts, scores = scored
    found = find_duplicates(sts, texts, 3.5)
    expected = {(i, j) for i, j in combinations(range(len(texts)), 2) if scores[i, j] >= 3.5}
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
    assert not any(conflicting(sts, [texts[i] for i in group]) for group in groups)
    # A text that matches a kept one is itself kept only for a conflict with that one's group.
    kept, group_of = np.delete(np.arange(len(texts)), members), {own[0]: own for own in groups}
    for i, j in kept[np.argwhere(np.triu(scores[np.ix_(kept, kept)], 1) >= 3.5)]:
        assert conflicting(sts, [texts[row] for row in [*group_of.get(i, [i]), j]])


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


def rows_of(name):
    with (Path(__file__).parent / name).open(encoding="utf8", newline="") as file:
        return [row["text"] for row in csv.DictReader(file)]


def test_tickets_on_one_form_are_all_kept(sts, route):
    assert group_duplicates(sts, rows_of("template-tickets.csv")) == [[0, 10]]


def test_opposites_are_not_dropped_for_a_third_row(sts):
    texts = rows_of("opposites-in-a-group.csv")
    assert group_duplicates(sts, texts) == []
    assert group_duplicates(sts, texts, min_score=2) == [[0, 1]]


def test_a_late_member_of_a_large_group_keeps_its_opposite_out(sts):
    texts = [f"Get diet and fitness advice {'here ' * n}" for n in range(30)]
    texts += [f"Get diet and fitness advice on weight {change}" for change in ("gain", "loss")]
    assert group_duplicates(sts, texts, min_score=1) == [list(range(31))]


def test_a_copy_is_found_among_texts_whose_vectors_are_all_alike(sts, route, monkeypatch):
    monkeypatch.setattr(
        Model, "vectors", lambda self, batch: np.full((len(batch.texts), 4), 0.5, "f")
    )
    monkeypatch.setattr(duplicates, "_EXHAUSTIVE_WORDS", 0)
    form = "{}, thank you for your order. We have sent it to {} {}. It should arrive on Monday."
    first, last = "Anna Boris Carla David Elena".split(), "Adams Becker Costa Evans Garcia".split()
    texts = [form.format("Hello", a, b) for a in first for b in last]
    texts += [texts[i].replace("Hello", "Good morning") for i in (12, 23)]
    assert group_duplicates(sts, texts) == [[12, 25], [23, 26]]
    assert sorted(pair[:2] for pair in find_duplicates(sts, texts)) == [(12, 25), (23, 26)]


def test_many_copies_of_one_notice_make_one_group(sts, route, monkeypatch):
    monkeypatch.setattr(
        Model, "vectors", lambda self, batch: np.full((len(batch.texts), 4), 0.5, "f")
    )
    form = "{}, your order {} has left our warehouse.{}"
    texts = [form.format("Hello", 7000 + n, "") for n in range(60)]
    greetings, thanks = (
        ("Hi", "Good morning", "Hey", "Good evening"),
        ("", " Thanks.", " Thank you."),
    )
    texts += [form.format(start, 7050, end) for start in greetings for end in thanks]
    assert group_duplicates(sts, texts) == [[50, *range(60, 72)]]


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


def test_notices_with_other_numbers_are_no_finalists(monkeypatch):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts")
    notices = [f"Your order {number} has been sent." for number in range(4100, 4130)]
    reworded = ["I was charged twice for one order.", "You billed me two times for a single order."]
    assess, assessed = Model.assess, []

    def recording(model, batch, a, b, **options):
        assessed.extend(a)
        return assess(model, batch, a, b, **options)

    monkeypatch.setattr(Model, "assess", recording)
    assert [pair[:2] for pair in find_duplicates(nlp, notices + reworded)] == [(30, 31)]
    assert len(assessed) < 10
