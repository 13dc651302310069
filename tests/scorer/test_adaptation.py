"""Where a fit holds, and what it may not change."""

import csv
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import spacy

ROOT = Path(__file__).parents[2]
OPENINGS = ["I need help because", "Something is wrong, as", "Can you check why", "Tell me why"]
PROBLEMS = [
    ["my card payment failed", "the shop declined my card", "checkout rejected the bank card"],
    ["my transfer is slow", "the money transfer is delayed", "the bank wire is pending"],
    ["my bank account is locked", "the account login is blocked", "the bank froze my profile"],
]
DESK = [
    (f"{opening} {wording}", problem)
    for problem, wordings in enumerate(PROBLEMS)
    for wording in wordings
    for opening in OPENINGS
]
ELSEWHERE = [
    ("A man is slicing an onion.", "A man is slicing a tomato."),
    ("The hotel has a swimming pool.", "The hotel has a tennis court."),
    ("Children play football in the park.", "Kids are kicking a ball on the grass."),
]


def desk_pairs():
    pairs = list(combinations(DESK, 2))
    chosen = [pairs[row] for row in np.random.default_rng(0).permutation(len(pairs))[:240]]
    left, right = ([pair[side][0] for pair in chosen] for side in range(2))
    return left, right, np.array([a[1] == b[1] for a, b in chosen])


def new_scorer(fast):
    return spacy.blank("en").add_pipe("sts", config={"fast": fast})


def scores(scorer, pairs):
    return scorer.pairs(*zip(*pairs))


@pytest.fixture(scope="module", params=[True, False], ids=["fast", "judged"])
def scorers(request):
    left, right, is_yes = (column[:160] for column in desk_pairs())
    return new_scorer(request.param), new_scorer(request.param).fit(left, right, is_yes)


def test_held_out_pairs_of_the_desk_gain(scorers):
    left, right, is_yes = (column[160:] for column in desk_pairs())
    before, after = (scorer.pairs(left, right) for scorer in scorers)
    gain = np.mean((after >= 4) == is_yes) - np.mean((before >= 4) == is_yes)
    assert gain == 0 if scorers[0].fast else gain > 0  # only the judge lets labels lift a pair
    assert after[is_yes].mean() > before[is_yes].mean()


def test_other_subjects_keep_their_scores(scorers):
    assert np.array_equal(*(scores(scorer, ELSEWHERE) for scorer in scorers))


def test_the_rules_hold_on_the_desk(scorers):
    apart = [
        ("Tell me why my card payment failed", "Tell me why my card delivery failed"),
        ("Tell me why the shop declined my card 3 times", "My bank payment failed 4 times"),
    ]
    assert scores(scorers[1], apart).max() < 3.9
    text = DESK[0][0]
    assert scores(scorers[1], [(text, text), (text, " ")]).tolist() == [5, 0]


def test_a_fitted_score_is_symmetric_and_independent_of_the_batch(scorers):
    left, right, _ = (column[160:180] for column in desk_pairs())
    alone = [scores(scorers[1], [pair])[0] for pair in zip(right, left)]
    assert scorers[1].pairs(left, right) == pytest.approx(alone, abs=1e-5)


def test_the_relation_follows_the_fitted_score(scorers):
    left, right, _ = (column[160:180] for column in desk_pairs())
    judged = new_scorer(False).from_bytes(scorers[1].to_bytes())
    is_same = [relation == "same" for relation in judged.relations(left, right)]
    assert is_same == (judged.pairs(left, right) >= 4).tolist() and any(is_same)


def test_no_label_parts_texts_that_differ_harmlessly():
    left, right, is_yes = desk_pairs()
    scorer, text = new_scorer(True).fit(left * 3, right * 3, np.tile(0.5 + is_yes, 3)), left[0]
    assert scores(scorer, [(text, f"Hello, {text}")])[0] >= 4


def test_a_second_fit_keeps_the_first_domain():
    with (ROOT / "assets" / "labelled.csv").open(encoding="utf8") as file:
        other_left, other_right, labels = zip(*list(csv.reader(file))[1:])
    left, right, is_yes = desk_pairs()
    scorer = (
        new_scorer(True).fit(left, right, is_yes).fit(other_left, other_right, map(float, labels))
    )
    assert np.mean(scorer.pairs(left, right) - new_scorer(True).pairs(left, right)) > 0.2


def test_a_few_labels_keep_the_judges_rewordings():
    with (ROOT / "assets" / "everyday" / "requests.tsv").open(encoding="utf8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[:40]
    same, apart = ([(row["text"], row[key]) for row in rows] for key in ("reworded", "different"))
    fitted = new_scorer(False).fit(*zip(*same[:6], *apart[:6]), [True] * 6 + [False] * 6)
    before, after = (scores(scorer, same) >= 4 for scorer in (new_scorer(False), fitted))
    assert after.sum() >= before.sum() - 1 > 30


def test_a_stray_pair_among_few_does_not_spread_the_fit_to_other_subjects():
    left, right, is_yes = (list(column[:30]) for column in desk_pairs())
    fitted = new_scorer(True).fit([*left, "Zebras"], [*right, "Oboes"], [*is_yes, False])
    assert np.array_equal(scores(fitted, ELSEWHERE), scores(new_scorer(True), ELSEWHERE))


def test_the_stored_sample():
    folder = ROOT / "tests" / "stored" / "3" / "adapted"
    left, right, expected = json.loads((folder / "expected.json").read_text())
    found = new_scorer(False).from_disk(folder / "scorer").pairs(left, right)
    assert found == pytest.approx(expected, abs=0.05)
