"""The judge on the one path: rewordings, relations, and `fast`. The cases are model-labelled."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy
from samples import sentences

from spacy_sts.scorer.stored import StoredScorer

TURNED = {"more": "less", "less": "more"}


def columns(name):
    with open(Path(__file__).with_name(name), encoding="utf8") as file:
        return list(zip(*list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]))


@pytest.fixture(scope="module")
def scorer(sts):
    return sts.get_pipe("sts")


def test_rewordings_reach_four_and_near_misses_do_not(scorer):
    _, texts, same, different = columns("rewordings.tsv")
    assert np.mean(scorer.pairs(texts, same) >= 4) >= 0.8
    assert np.mean(scorer.pairs(texts, different) >= 4) <= 0.05


def test_relations(scorer):
    expected, left, right = columns("relations.tsv")
    found = scorer.relations(left, right)
    assert np.mean(np.array(found) == expected) >= 0.85
    assert scorer.relations(right, left) == [TURNED.get(name, name) for name in found]
    assert [name == "same" for name in found] == (scorer.pairs(left, right) >= 4).tolist()


def test_relations_of_long_texts(scorer):
    body = " ".join(sentences(60))
    text = f"{body} The shop opens at 9."
    others = [text, body, f"{text} It is closed on Sundays.", f"{body} The shop opens at 10."]
    assert scorer.relations([text] * 4, others) == ["same", "more", "less", "contradicts"]
    assert scorer.relations([text, "", ""], ["The shop is open at 9.", text, ""]) == [
        "more",
        "different",
        "different",
    ]


def test_another_measure_contradicts(scorer):
    left, right = (f"The deposit is returned within 30 {unit}." for unit in ("days", "months"))
    assert scorer.relations([left], [right]) == ["contradicts"]


def test_the_extensions_take_a_string(sts):
    doc, other = sts("The user owns a red bicycle."), "The user has a bicycle."
    assert doc._.sts_relation(other) == doc[:]._.sts_relation(sts(other)) == "more"
    assert doc._.sts_explain(other)["relation"] == "more"
    assert doc._.sts(other) == doc._.sts(sts(other))
    assert doc._.sts_cross_level(other) == doc._.sts_cross_level(sts(other))


FAST = """
import sys, spacy, spacy_sts
nlp = spacy.blank("en")
sts = nlp.add_pipe("sts", config={"fast": True})
texts = ["I bought a new car.", "I have purchased a brand new automobile."]
assert sts.pairs(texts[:1], texts[1:]) < 4 and sts.explain(*texts)["relation"] is None
assert spacy_sts.find_duplicates(nlp, texts) == [] and "onnxruntime" not in sys.modules
assert sts.relations(texts[:1], texts[1:]) == ["same"]
"""


def test_fast_never_imports_onnxruntime_unless_a_relation_is_asked_for():
    subprocess.run([sys.executable, "-c", FAST], check=True)


def test_a_model_without_a_judge_scores_as_fast_does_and_has_no_relations(scorer):
    parts = {name: part for name, part in scorer.stored.parts.items() if name != "judge"}
    older, fast = (spacy.blank("en").add_pipe("sts", config={"fast": f}) for f in (False, True))
    older.stored = StoredScorer(scorer.stored.meta, parts=parts)
    _, texts, same, _ = columns("rewordings.tsv")
    assert np.array_equal(older.pairs(texts, same), fast.pairs(texts, same))
    for component, remedy in (
        (older, "shipped model"),
        (spacy.blank("de").add_pipe("sts"), "English"),
    ):
        with pytest.raises(ValueError, match=remedy):
            component.relations(["a"], ["b"])


def test_a_language_with_no_model_is_refused_at_once():
    with pytest.raises(ValueError, match="distill"):
        spacy.blank("fi").add_pipe("sts")
