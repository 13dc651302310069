"""The cases in names.tsv and cases.tsv are model-labelled."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import sentences

from spacy_sts import match
from spacy_sts.search import matching
from spacy_sts.search.pairs import ScoredPairs
from spacy_sts.search.records.evidence import Evidence
from spacy_sts.search.records.pairing import evidence_of_pairs
from spacy_sts.search.records.rivals import LEAST_SCORE, among_rivals, least_score
from spacy_sts.search.records.weights import FEATURES, weights_of

CASES = [
    line.split("\t")
    for name in ("cases.tsv", "names.tsv")
    for line in (Path(__file__).parent / name).read_text("utf8").splitlines()[1:]
]
FAMILIES = "Alder Birch Cole Dunn Eames Frost Gale Hurst Irwin Judd Keane Lowe".split()
TRADES = "Tools Bakery Motors Textiles Roofing Dental".split()


def positions(found):
    return [(i, j) for i, j, _ in found]


def scored(a, b, scores):
    return ScoredPairs(np.array(a), np.array(b), np.array(scores, float))


@pytest.mark.parametrize("name, same, other", CASES)
def test_a_name_finds_its_other_form(sts, name, same, other):
    assert positions(match(sts, [name], [other, same], records=True)) == [(0, 1)]


@pytest.mark.parametrize(
    "name, other",
    [
        ("12 Mill St", "21 Mill St"),
        ("12 Mill St", "12 Mill Rd"),
        ("12 Mill St, Leeds LS1 4AB", "21 Mill Street, Leeds, West Yorkshire LS1 4AB"),
        ("12 Mill St, Springfield, IL 62704", "12 Bank St, Springfield, IL 62704"),
        ("Flat 2, 12 Mill St, Leeds LS1 4AB", "Flat 3, 12 Mill St, Leeds LS1 4AB"),
        ("Norvo NX-9343T phone 8GB", "Norvo NX-9343T phone 16GB"),
        ("Daniel Okafor", "Daniela Okafor"),
        ("Robert Hartley Jr.", "Robert Hartley Sr."),
        ("Robert Hartley", "Roberta Hartley"),
        ("Harlow Tools Ltd", "Harlow Toys Ltd"),
        ("Norvo cordless phone NX-9343T", "Norvo cordless phone NX-9332T"),
        ("LedgerPro Deluxe 2007 for Windows", "LedgerPro Deluxe 2008 for Windows"),
    ],
)
def test_a_near_miss_is_no_match_even_alone(sts, name, other):
    assert match(sts, [name], [other], records=True) == []


def test_aliases_are_retrieved_from_long_lists(sts, monkeypatch):
    monkeypatch.setattr(matching, "_EXHAUSTIVE_WORD_PAIRS", 0)
    forms = "Peggy {}", "{} Ash", "HTG{}", "Royal Quay {}"
    decoys = [form.format(word) for form in forms for word in FAMILIES + TRADES]
    right = ["Hudson Timber Group Ltd", "Ash, Margaret", "RQM", *decoys, *sentences(100)]
    found = match(sts, ["HTG", "Peggy Ash", "Royal Quay Mills"], right, records=True)
    assert positions(found) == [(0, 0), (1, 1), (2, 2)]


@pytest.mark.parametrize("one_to_one", [False, True])
def test_strangers_stay_unmatched(sts, one_to_one):
    firms = [f"{family} {trade}" for family, trade in itertools.product(FAMILIES, TRADES)]
    shared, ours, theirs = (firms[start::3] for start in range(3))
    left, right = [f"{n} Ltd" for n in shared + ours], [f"{n} Limited" for n in shared + theirs]
    found = match(sts, left, right, one_to_one=one_to_one, records=True)
    assert positions(found) == [(i, i) for i in range(len(shared))]
    assert len(match(sts, left, right, min_score=0, records=True)) == len(left)


def test_many_spellings_find_one_clean_name(sts):
    right = [f"{family} Engineering Ltd" for family in FAMILIES]
    forms = "Engineering Ltd", "Engineering Limited", "Eng. Ltd", "Enginering"
    left = [f"{family} {form}" for family in FAMILIES for form in forms]
    assert positions(match(sts, left, right, records=True)) == [(i, i // 4) for i in range(48)]


def test_a_right_record_goes_to_the_left_one_that_fits_it_better():
    pairs = scored([0, 1, 1, 2], [0, 0, 1, 2], [5, 3.2, 3, 4.5])
    lowered = among_rivals(pairs)
    assert positions(lowered.best(1).tuples()) == [(0, 0), (1, 1), (2, 2)]
    assert lowered.scores[[0, 2, 3]] == pytest.approx([5, 3, 4.5])


def test_the_least_score_falls_as_more_records_have_a_partner():
    rows = range(100)
    few, half, most = (
        least_score(scored(rows, rows, [4.99] * count + [0.001] * (100 - count)))
        for count in (10, 50, 90)
    )
    assert few > half == LEAST_SCORE > most


@given(cells=st.lists(st.text("ab1 ,.(-é北?\u200b", max_size=9), min_size=4, max_size=4))
def test_scores_are_in_range_and_symmetric(sts, cells):
    model = sts.get_pipe("sts").current_model
    for left, right in [(cells[:1], cells[1:2]), ([tuple(cells[:2])], [tuple(cells[2:])])]:
        there, back = (
            [score for *_, score in match(sts, *sides, min_score=0, records=True)]
            for sides in ((left, right), (right, left))
        )
        assert there == pytest.approx(back, abs=1e-5) and all(0 <= s <= 5 for s in there)
    scores = evidence_of_pairs(model, cells, cells).scores(weights_of(model))
    assert scores.tolist() == (5 * (model.read(cells).lengths > 0)).tolist()


def test_a_fit_learns_which_evidence_counts(sts):
    model = sts.get_pipe("sts").current_model
    left = [f"{family} desk lamp black" for family in FAMILIES] * 2
    right = [
        f"{family} desk lamp {end}" for end in ("black, boxed", "white") for family in FAMILIES
    ]
    evidence, start = evidence_of_pairs(model, left, right), weights_of(model)
    for labels in (np.arange(24) < 12, np.ones(24, bool)):
        scores = evidence.scores(evidence.fit(labels, start))
        assert ((scores >= LEAST_SCORE) == labels).all()


def test_evidence_is_kept_as_text():
    features = np.random.default_rng(0).random((3, len(FEATURES)))
    evidence = Evidence(features, np.array([-0.5, 0, np.inf]))
    read = Evidence.from_strings([*evidence.to_strings(), "", "see above", "bias=nan"])
    assert read.features[:3] == pytest.approx(features, abs=1e-4)
    assert read.offsets[:3].tolist() == [-0.5, 0, np.inf] and np.isnan(read.offsets[3:]).all()
