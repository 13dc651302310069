import random

from spacy_sts.training.judge.examples import DIFFERENT, MORE, Example, slip_examples
from spacy_sts.training.judge.variants import FactEditor, cut_to_difference, with_shared_text


def test_a_cut_keeps_the_difference_and_a_little_context():
    pair = Example(
        "I was told the red van is parked out back", "I was told the van is parked out back", MORE
    )
    cuts = {cut_to_difference(pair, random.Random(seed))[:2] for seed in range(20)}
    assert cuts == {("the red van", "the van"), ("told the red van is", "told the van is")}
    assert cut_to_difference(Example("Go home", "Leave now", DIFFERENT), random.Random(0)) is None


def test_shared_text_changes_no_relation():
    padded = with_shared_text(Example("A red van", "A van.", MORE), "It rains.", random.Random(0))
    assert padded[:2] == ("A red van. It rains.", "A van. It rains.")
    assert padded.targets[:4] == MORE[:4]


def test_changed_facts():
    editor = FactEditor(random.Random(0))
    assert editor.rival("Leave before noon.") == "Leave after noon."
    assert editor.rival("It is not late.") is None
    assert editor.amount("Rents rose by 5%.") == "Rents rose to 5%."
    assert editor.move_only("We deliver parcels on Monday.") == (
        "Only we deliver parcels on Monday.",
        "We deliver parcels only on Monday.",
    )
    respelt = editor.respell_name("Ask Marta.")
    assert sum(a != b for a, b in zip(respelt, "Ask Marta.")) == 1


def test_a_slip_becomes_a_near_miss():
    question = "Which river feeds the lake?"
    spoken = [
        "Which canal no sorry which river feeds the lake?",
        "Tell me um which river feeds it?",
    ]
    assert list(slip_examples((question, text) for text in spoken)) == [
        Example(question, "Which canal feeds the lake?", DIFFERENT)
    ]
