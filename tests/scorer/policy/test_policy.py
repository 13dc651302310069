"""4.0 is earned where two texts differ, with the judge and without. The cases are model-labelled."""

import csv
import random
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.scorer.policy import scale
from spacy_sts.scorer.policy.sentences import cores, differing_passages

TESTS = Path(__file__).parents[2]


def rows_of(path):
    with open(TESTS / path, encoding="utf8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


CASES = rows_of("scorer/policy/pairs.tsv") + rows_of("components/decisions.tsv")
# In a longer text, "Hello" and "Goodbye" are courtesies.
APART = [
    (row["left"], row["right"])
    for row in CASES + rows_of("components/pairs.tsv")
    if row["expect"] == "apart" and row.get("lang", "en") == "en" and row["left"] != "Hello"
]
NEAR_MISSES = [(row["text"], row["different"]) for row in rows_of("components/rewordings.tsv")]
SENTENCES = sorted({next(iter(row.values())) for row in rows_of("components/graded.tsv")})
SENTENCES = [sentence for sentence in SENTENCES if sentence[0].isupper() and sentence[-1] == "."]
paddings = st.lists(st.sampled_from(SENTENCES), max_size=6).map(" ".join)
both_settings = pytest.mark.parametrize("fast", [True, False], ids=["fast", "judge"])


@cache
def scorer(fast, lang="en"):
    return spacy.blank(lang).add_pipe("sts", config={"fast": fast})


def score(fast, left, right):
    return scorer(fast).pairs([left], [right])[0]


@both_settings
@pytest.mark.parametrize("row", CASES, ids=lambda row: row["right"][:40])
def test_cases(row, fast):
    why = scorer(fast, row["lang"]).explain(row["left"], row["right"])
    found = {"apart": why["score"] < 4, "together": why["score"] >= 4, "distinct": why["score"] < 5}
    assert found[row["expect"]], why["score"]
    assert not (found["together"] and why["conflicts"])


@both_settings
@pytest.mark.parametrize(
    "kind, words, left, right",
    [
        ("tense", {"is", "was"}, "She is a nurse.", "She was a nurse."),
        ("question", {"Why", "Where"}, "Why did it fail?", "Where did it fail?"),
        ("quantifier", {"almost"}, "The bin is empty.", "The bin is almost empty."),
        ("colour", {"red", "blue"}, "I want the red one.", "I want the blue one."),
        ("condition", {"if"}, "You may cancel.", "You may cancel if you pay a fee."),
        ("preposition", {"by", "to"}, "Sales fell by 10.", "Sales fell to 10."),
        ("name", {"Hansen", "Hanson"}, "Call Mr Hansen.", "Call Mr Hanson."),
        (
            "role",
            {"Seller", "Buyer"},
            "The Seller shall insure the Buyer.",
            "The Buyer shall insure the Seller.",
        ),
        ("operator", {"up", "to"}, "Take 4 tablets.", "Take up to 4 tablets."),
        ("term", {"void", "voidable"}, "The deal is void.", "The deal is voidable."),
        ("modal", {"must", "need"}, "You must not sign.", "You need not sign."),
        ("unknown", {"не"}, "Я хочу вернуть товар", "Я не хочу вернуть товар"),
    ],
)
def test_a_conflict_has_its_kind_also_in_a_long_text(kind, words, left, right, fast):
    before, after = " ".join(SENTENCES[:9]), " ".join(SENTENCES[9:14])
    for texts in ((left, right), [f"{before} {text}\n{after}" for text in (left, right)]):
        why = scorer(fast).explain(*texts)
        assert {c["text"] for c in why["conflicts"] if c["kind"] == kind} == words
        for conflict in why["conflicts"]:
            text = why["texts"][conflict["side"]]
            assert text[conflict["start"] : conflict["end"]] == conflict["text"]


@both_settings
@given(pair=st.sampled_from(APART + NEAR_MISSES), before=paddings, after=paddings)
def test_shared_sentences_never_lift_a_pair(pair, before, after, fast):
    padded = [f"{before} {text}\n\n{after}" for text in pair]
    assert score(fast, *padded) < 4 or score(fast, *pair) >= 4


@both_settings
@given(pair=st.sampled_from(APART + NEAR_MISSES), clause=st.sampled_from(SENTENCES))
def test_shared_words_in_the_same_sentence_never_lift_a_pair(pair, clause, fast):
    padded = [f"{text.rstrip('.?')} and {clause.lower()}" for text in pair]
    assert score(fast, *padded) < 4 or score(fast, *pair) >= 4


@both_settings
@given(pair=st.sampled_from(APART), seed=st.integers(0, 999))
def test_one_changed_fact_anywhere_holds_a_long_text_back(pair, seed, fast):
    rng = random.Random(seed)
    body = rng.sample(SENTENCES, rng.choice([3, 10, 60]))
    place = rng.randrange(len(body) + 1)
    left, right = ("\n\n".join([*body[:place], text, *body[place:]]) for text in pair)
    assert score(fast, left, right) < 4
    assert score(fast, f"Hello, {left} Thanks!", f"Dear team,\n{left}\nKind regards") >= 4


@both_settings
def test_a_near_copy_scores_just_under_four_and_above_a_changed_fact(fast):
    body = " ".join(SENTENCES[:15])
    text = f"{body} The fee is $5."
    longer, changed = f"{text} {SENTENCES[20]}", f"{body} The fee is $7."
    assert score(fast, text, changed) < 3.9 <= score(fast, text, longer) < 4
    assert [(c["kind"], c["text"]) for c in scorer(fast).explain(text, longer)["conflicts"]] == [
        ("addition", SENTENCES[20])
    ]


@both_settings
def test_scores_are_symmetric_and_the_same_with_their_reasons(fast):
    left, right = zip(*[(row["left"], row["right"]) for row in CASES if row["lang"] == "en"])
    model, a = scorer(fast).current_model, np.arange(len(left))
    batch = model.read(left + right)
    scores = model.score(batch, a, a + len(a))
    assert model.score(batch, a + len(a), a) == pytest.approx(scores, abs=1e-5)
    assert model.assess(batch, a, a + len(a)).scores == pytest.approx(scores, abs=1e-5)


@both_settings
def test_a_related_word_in_a_template_is_a_difference(fast):
    form = f"{SENTENCES[0]} How do I download my {{}} in the airport? {SENTENCES[1]}"
    assert score(fast, form.format("invoice"), form.format("receipt")) < 4


def test_a_long_shared_clause_hides_no_added_word():
    clause = "and closing our eyes will not make reality disappear."
    assert score(False, f"It has no sugar {clause}", f"It has no added sugar {clause}") < 4


@both_settings
def test_a_further_sentence_makes_no_near_copy_of_a_text_with_another_word(fast):
    body = " ".join(SENTENCES[:8])
    kettle, toaster = (f"I bought a {item} last week. {body}" for item in ("kettle", "toaster"))
    assert score(fast, kettle, f"{toaster} {SENTENCES[20]}") < 3.9
    dream, deam = (f"I had a {item} last week. {body}" for item in ("dream", "deam"))
    assert 3.9 <= score(fast, dream, f"{deam} {SENTENCES[20]}") < 4


@pytest.mark.parametrize(
    "left, right",
    [
        ("You must be at least 18.", "You must be 18 or older."),
        ("Take no more than 4 tablets.", "Take at most 4 tablets."),
        ("It costs roughly $50.", "It costs about $50."),
    ],
)
def test_two_wordings_of_one_bound(left, right):
    assert score(False, left, right) >= 4


def test_a_unit_that_was_only_converted_is_no_conflict():
    why = scorer(True).explain("Pay within 35 days.", "Pay within 53 days.")
    assert [conflict["text"] for conflict in why["conflicts"]] == ["35", "53"]


def test_the_curves_keep_the_order_and_their_side():
    scores = np.linspace(0, 4.99, 500)
    held, lifted = scale.held_back(scores), np.array(list(map(scale.lifted, scores)))
    near = np.array([scale.as_near_copy(score) for score in scores[scores >= 4]])
    assert all((np.diff(curve) > 0).all() for curve in (held, lifted, near))
    assert held.max() < 3.9 <= near.min() < near.max() < 4 <= lifted.min() < lifted.max() < 5


def test_only_the_passages_that_differ_are_read():
    left, right = "One came. Two left. It rained. The end.", "One came. Three left. It rained."
    passages = [(a.of(left), b.of(right)) for a, b in differing_passages(left, right)]
    assert passages == [("Two left.", "Three left."), ("The end.", "")]
    assert differing_passages("One came. Two left.", "Nobody came.") is None
    assert cores("a b c d e f g x h i j k l", "a b c d e f g y h i j k l") == [("g x h", "g y h")]
