import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import spacy
from samples import TEXTS, sentences, word_salad

from spacy_sts.storage.models import SHIPPED

# Model-labelled: a text, one that must score higher against it, and one that must score lower.
ORDERINGS = {
    "negation": (
        "The printer is working.",
        "The printer works fine.",
        "The printer isn't working.",
    ),
    "never": ("She has visited Rome.", "She has been to Rome.", "She has never visited Rome."),
    "antonym": ("The door was open.", "The door stood open wide.", "The door was closed."),
    "inflected antonym": (
        "Our team won the match.",
        "Our side won the game.",
        "Our team lost the match.",
    ),
    "number": ("I ordered 2 chairs.", "I bought two chairs.", "I ordered 60 chairs."),
    "roles": (
        "The cop stopped the thief.",
        "The thief was stopped by the cop.",
        "The thief stopped the cop.",
    ),
    "direction": (
        "Move money from savings to checking.",
        "Move money to checking from savings.",
        "Move money from checking to savings.",
    ),
    "filler": (
        "Hi there, where is my invoice? Thank you!",
        "invoice missing",
        "Hi there, where is my umbrella? Thank you!",
    ),
    "unknown name": (
        "Vrelkon hired a new chef.",
        "A new cook was hired by Vrelkon.",
        "Plizdar hired a new lawyer.",
    ),
    "typo": ("Update my delivery address", "Update my delivry adress", "Update my payment method"),
}


@pytest.mark.parametrize("kind", ORDERINGS)
def test_orderings(sts, kind):
    text, closer, further = sts.pipe(ORDERINGS[kind])
    assert text._.sts(closer) > text._.sts(further)


with open(Path(__file__).with_name("orderings.tsv"), encoding="utf8") as file:
    COMPLAINTS = [line.rstrip("\n").split("\t") for line in file][1:]  # model-labelled too


@pytest.mark.parametrize("row", COMPLAINTS, ids=lambda row: row[0])
def test_what_users_of_other_tools_complain_of(sts, row):
    text, closer, further = sts.pipe(row[1:])
    assert text._.sts(closer) > text._.sts(further)


def test_the_scale(sts):
    text = sts("A man is slicing an onion.")
    assert text._.sts(sts("A man is cutting an onion.")) > 4
    assert 0.5 < text._.sts(sts("A woman is peeling a potato.")) < 3
    assert text._.sts(sts("Oil prices fell on Monday.")) < 0.5


def test_case_accents_and_typography_change_nothing(sts):
    assert sts("I DON’T like the Café!")._.sts(sts("i do not like the cafe")) == 5


def test_a_tagger_changes_nothing(sts):
    tagged = spacy.load("en_core_web_sm")
    found = tagged.add_pipe("sts").matrix(tagged.pipe(TEXTS), tagged.pipe(TEXTS))
    assert np.array_equal(found, sts.get_pipe("sts").matrix(sts.pipe(TEXTS), sts.pipe(TEXTS)))


def test_long_texts_keep_the_scale(sts):
    lines = word_salad(500)
    text, other = sts(". ".join(lines[:250])), sts(". ".join(lines[250:]))
    assert text._.sts(sts(". ".join(lines[5:255]))) >= 3.9 > 3 > text._.sts(other)


def test_cross_level_has_no_jump_between_levels(sts):
    passage = sts(
        "The storm reached the coast on Sunday night and tore the roofs from dozens of houses in "
        "the old harbour town while thousands of people slept in schools and churches further inland "
        "and rescue crews waited for the wind to drop before they began to clear the flooded roads"
    )
    summary = sts("storm damage to houses on the coast")
    assert (
        passage._.sts_cross_level(summary)
        > passage._.sts_cross_level(sts("a cheap pasta recipe")) + 1.5
    )
    found = [passage[:end]._.sts_cross_level(summary) for end in range(17, len(passage))]
    assert max(abs(a - b) for a, b in pairwise(found)) < 0.4


def test_a_word_against_its_senses_gloss(sts):
    car, bread = sts("a motor vehicle with four wheels"), sts("food made from baked dough")
    assert sts("automobile")._.sts_cross_level(car) > sts("automobile")._.sts_cross_level(bread) + 1


def test_encode(sts):
    vectors = sts.get_pipe("sts").encode(sts.pipe([*TEXTS[:3], ""]))
    assert np.linalg.norm(vectors, axis=1) == pytest.approx([1, 1, 1, 0], abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.2


@pytest.mark.parametrize("measure, top", [("sts", 5), ("cross_level", 4)])
def test_fit_adapts_one_head_of_one_pipeline(sts, measure, top):
    nlp = spacy.blank("en")
    component, shipped = nlp.add_pipe("sts"), sts.get_pipe("sts")
    left, right = (list(nlp.pipe(sentences(400, seed))) for seed in (1, 2))
    labels = top * (shipped.pairs(left, right, measure=measure) / top) ** 2  # a stricter judge

    def error(scorer):
        return np.abs(scorer.pairs(left[300:], right[300:], measure=measure) - labels[300:]).mean()

    before = error(shipped)
    component.fit(left[:300], right[:300], labels[:300], measure=measure)
    assert error(component) < before / 2 and error(shipped) == before
    other = "cross_level" if measure == "sts" else "sts"
    assert np.array_equal(*(c.pairs(left, right, measure=other) for c in (component, shipped)))


def test_true_and_false_say_on_which_side_of_four_a_pair_belongs():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("sts", config={"fast": True})
    left, right = (list(nlp.pipe(sentences(300, seed))) for seed in (1, 2))
    alike = component.pairs(left, right) > 2
    model = component.fit(left, right, alike.tolist()).current_model
    # These pairs differ in a word or two, so the policy holds their final scores under 4.0.
    (rows,) = alike.nonzero()
    batch = model.read([doc.text for doc in left + right])
    assert np.median(model.estimate(batch, rows, rows + len(left))) > 4


def test_fit_refuses_what_it_cannot_learn_from():
    nlp = spacy.blank("en")
    component, docs = nlp.add_pipe("sts"), list(nlp.pipe(sentences(12)))
    for left, labels, message in [
        (docs[:3], [1, 2, 3], "at least 10"),
        (docs, [2] * 12, "alike and unlike"),
        (docs, np.linspace(0, 1, 12), "0 to 1 by 5"),
        (docs, [1] * 11 + [float("nan")], "Pair 12"),
        ([nlp(""), *docs[1:]], [1, 2] * 6, "blank"),
    ]:
        with pytest.raises(ValueError, match=message):
            component.fit(left, docs[: len(left)], labels)


def test_explanation(sts):
    a, b = sts("Oh  well. A man slices an onion with a Zorblatt.")[4:], sts("An onion is cut.")
    explanation = a._.sts_explain(b)
    assert json.loads(json.dumps(explanation)) == explanation
    assert explanation["score"] == a._.sts(b)
    links = {(link["left"]["text"], link["right"]["text"]) for link in explanation["links"]}
    assert {("slices", "cut"), ("onion", "onion")} <= links
    for link in explanation["links"]:
        assert a[link["left"]["index"]].text == link["left"]["text"]
    assert "Zorblatt" in {word["text"] for word in explanation["unmatched"]["left"]}
    assert explanation["coverage"]["right"] > explanation["coverage"]["left"] + 0.2
    assert b._.sts_explain(a)["coverage"]["left"] == explanation["coverage"]["right"]
    assert a._.sts_explain(sts(" "))["coverage"] == {"left": 0, "right": 0}


@pytest.mark.parametrize(
    "row, kind, word",
    [
        ("negation", "negation", "n't"),
        ("antonym", "antonym", "closed"),
        ("number", "number", "60"),
        ("roles", "role", "thief"),
    ],
)
def test_an_explanation_names_the_conflict(sts, row, kind, word):
    text, closer, further = sts.pipe(ORDERINGS[row])
    assert (kind, word) in {
        (c["kind"], c["text"]) for c in text._.sts_explain(further)["conflicts"]
    }
    assert {c["kind"] for c in text._.sts_explain(closer)["conflicts"]} <= {"word"}


def test_the_shipped_models_fit_their_budget():
    assert sum(file.stat().st_size for file in SHIPPED.rglob("*") if file.is_file()) < 75e6
