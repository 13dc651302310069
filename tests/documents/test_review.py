"""What is said of each passage, on sentences from revisions of the GNU licences and on our own."""

import pytest
import spacy

from spacy_sts.documents.changes import Priority

START, END = "Dogs are welcome in the garden.", "Smoke alarms are tested in spring."


def reviewed(nlp, old, new):
    """The one passage that differs, between two that do not."""
    left, right = (nlp(f"{START}\n\n{text}\n\n{END}") for text in (old, new))
    (passage,) = [p for p in left._.sts_passages(right) if p.status != "same"]
    return passage


@pytest.mark.parametrize(
    ("old", "new", "relation", "priority"),
    [
        ("The rent is refundable.", "The rent is not refundable.", "contradicts", Priority.FACT),
        ("You may leave.", "You may leave if you pay the rent.", None, Priority.TERM),
        ("", "You cure the violation prior to 30 days after the notice.", "less", Priority.TERM),
        ("You may republish it before August 1, 2009.", "", "more", Priority.TERM),
        ("", "Use a suitable shared library mechanism for linking.", "less", Priority.OTHER),
        ("The hall has a lift.", "The hall has a lift and a large cellar.", "less", Priority.OTHER),
        (
            "Give any third party a copy of the source code.",
            "Give anyone who possesses the object code a copy of the source code.",
            None,
            Priority.OTHER,
        ),
        (
            "The caretaker replaces lost keys.",
            "Lost keys are replaced by the caretaker.",
            "same",
            4,
        ),
    ],
)
def test_relations_and_priorities(sts, old, new, relation, priority):
    passage = reviewed(sts, old, new)
    assert passage.change.priority == priority
    if relation:
        assert passage.relation == relation
    if old and new:
        assert passage.relation == passage.left._.sts_relation(passage.right)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("NO WARRANTY", "Disclaimer of Warranty."),
        (
            "Gnomovision Copyright (C) year name of author",
            "<program> Copyright (C) <year> <name of author>",
        ),
        (
            "To prevent this, we have made it clear that any patent must be licensed for everyone's "
            "free use or not licensed at all.",
            "To prevent this, the GPL assures that patents cannot be used to render the program "
            "non-free.",
        ),
    ],
)
def test_a_rewritten_sentence_has_no_changed_fact(sts, old, new):
    change = reviewed(sts, old, new).change
    assert change.status == "changed" and change.priority > Priority.FACT


def test_a_comma_that_changes_the_meaning_is_a_change(sts):
    assert reviewed(sts, "No, refunds are allowed.", "No refunds are allowed.").score < 4


@pytest.mark.parametrize(
    ("lang", "old", "new"),
    [
        ("en", "The rent is 500 euros.", "The rent is 600 euros.\n\nGuests must leave in 3 days."),
        (
            "de",
            "Die Miete ist 500 Euro.",
            "Die Miete ist 600 Euro.\n\nGäste müssen in 3 Tagen gehen.",
        ),
    ],
)
def test_without_the_judge_there_are_priorities_but_no_relation_of_a_change(lang, old, new):
    nlp = spacy.blank(lang)
    nlp.add_pipe("sts", config={"fast": lang == "en"})
    changed, added = nlp(old)._.sts_passages(new)
    assert (changed.relation, changed.change.priority) == (None, Priority.FACT)
    assert [term.kind for term in added.change.terms] == ["duty", "amount"]
