"""The jobs with the judge: it decides, and reads only a few pairs of each row."""

import pickle

import pytest
import spacy
from samples import sentences

from spacy_sts import Index, find_duplicates, group_duplicates, match
from spacy_sts.scorer.model import Model

QUERY, REWORDING = "The shop closes at noon on Sundays.", "On Sundays the store shuts at midday."
NEAR_MISSES = ["The shop opens at noon on Sundays.", "The shop closes at noon on Mondays."]


@pytest.fixture(scope="module")
def judged():
    nlp = spacy.blank("en")
    nlp.add_pipe("sts")
    return nlp


@pytest.fixture
def pairs_judged(monkeypatch):
    counts, score = [], Model.score

    def counted(model, batch, a, *rest):
        counts.append(0 if model.fast else len(a))
        return score(model, batch, a, *rest)

    monkeypatch.setattr(Model, "score", counted)
    return counts


def test_a_rewording_beats_near_misses_in_every_job(judged, sts):
    texts = [*NEAR_MISSES, REWORDING]
    score = pytest.approx(judged.get_pipe("sts").pairs([QUERY], [REWORDING])[0], abs=1e-5)
    index = Index(judged)
    index.add(texts, ["a", "b", "a"])
    assert index.search(QUERY, k=1) == [("a", REWORDING, score)]
    assert match(judged, [QUERY], texts) == match(judged, [QUERY], texts, one_to_one=True)
    assert match(judged, [QUERY], texts) == [(0, 2, score)]
    assert find_duplicates(judged, [QUERY, *texts]) == [(0, 3, score)]
    assert group_duplicates(judged, [QUERY, *texts]) == [[0, 3]]
    assert sts.get_pipe("sts").pairs([QUERY], [REWORDING])[0] != score


@pytest.mark.parametrize("options", [{"k": 2}, {"one_to_one": True}])
def test_matches_have_final_scores_from_few_finalists(judged, pairs_judged, options):
    left, right = sentences(12, seed=1), sentences(14, seed=2)
    found = match(judged, left, right, min_score=0, **options)
    assert len(found) == 12 * options.get("k", 1) and sum(pairs_judged) <= 6 * 12
    i, j, scores = zip(*found)
    expected = judged.get_pipe("sts").pairs([left[a] for a in i], [right[b] for b in j])
    assert scores == pytest.approx(expected, abs=1e-5)


def test_search_and_grouping_read_few_finalists(judged, pairs_judged):
    texts, index = [*sentences(30), QUERY, *NEAR_MISSES, REWORDING], Index(judged)
    index.add(texts)
    assert len(index.search(sentences(1, seed=9)[0], k=3)) == 3 and sum(pairs_judged) <= 3 + 4
    pairs_judged.clear()
    groups = group_duplicates(judged, texts)
    assert sum(pairs_judged) <= 5 * len(texts)
    kept, dropped = zip(*((texts[own[0]], texts[i]) for own in groups for i in own[1:]))
    assert set(judged.get_pipe("sts").relations(kept, dropped)) == {"same"}


def test_a_hit_gives_the_relation_of_the_query_when_asked(sts):
    index = Index(sts, ignore="-- .*")
    index.add(["A man is eating. -- Ann", "A man is eating a red apple in the park."])
    hits = {hit.id: hit for hit in index.search("A man is eating a red apple. -- Bob")}
    with pytest.raises(ValueError, match="Read hit.relation before"):
        _ = pickle.loads(pickle.dumps(hits[0])).relation
    assert (hits[0].relation, hits[1].relation) == ("more", "less")
    assert pickle.loads(pickle.dumps(hits[0])).relation == "more"
