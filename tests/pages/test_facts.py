"""Pairing and quoting the two sides of a conflict."""

import re

from spacy_sts.documents.facts import find_facts
from spacy_sts.documents.wording import SIDES, WordDiff
from spacy_sts.pages.facts import quote_facts
from spacy_sts.scorer.cases import Conflict


def facts_of(left, right, *words):
    """words: the kind, side and text of each conflict."""
    texts, conflicts = {"left": left, "right": right}, []
    for kind, side, word in words:
        start = texts[side].index(word)
        conflicts.append(Conflict(kind, SIDES.index(side), start, start + len(word)))
    return find_facts(WordDiff(left, right), conflicts)


def test_a_conflict_is_paired_only_with_the_one_in_its_place_and_is_a_whole_word():
    left, right = "Send 3 copies within 30 days.", "Don't send copies within 60 days."
    numbers = [("number", "left", "3"), ("number", "left", "30"), ("number", "right", "60")]
    facts = facts_of(left, right, *numbers, ("negation", "right", "n't"))
    assert {(kind, left[slice(*a)], right[slice(*b)]) for kind, a, b in facts} == {
        ("number", "3", ""),
        ("number", "30", "60"),
        ("negation", "", "Don't"),
    }


def test_neighbouring_facts_share_a_quotation_and_both_wordings_are_shown():
    middle = "of the day on which the shop first told the customer that the goods are"
    left, right = f"Pay 5 euros {middle} ready.", f"Pay 8 pounds {middle} not ready."
    words = [("number", "left", "5"), ("number", "right", "8"), ("negation", "right", "not")]
    facts = facts_of(left, right, *words, ("unit", "left", "euros"), ("unit", "right", "pounds"))
    lines = [re.sub("</?mark.*?>", "*", line) for line in quote_facts(facts, left, right)]
    assert [re.sub("<.*?>", "", line) for line in lines] == [
        "Number, unit: Pay *5* *euros* of the day on which… → Pay *8* *pounds* of the day on which…",
        "Negation: …customer that the goods are ready. → …customer that the goods are *not* ready.",
    ]
