"""`distill` for a language that no package covers, from raw text alone."""

from itertools import product
from pathlib import Path

import pytest
import spacy

import spacy_sts
from spacy_sts.scorer.stored import StoredScorer
from spacy_sts.training.scorer.teachers import Teacher

# It knows little Swedish, and is quick.
TEACHER = "sentence-transformers/all-MiniLM-L6-v2"
SUBJECTS = ["Hunden", "Katten", "Flickan", "Kocken", "Läraren", "Polisen"]
ACTIONS = ["sover hemma", "spelar gitarr", "äter bröd", "kör bilen", "dricker vatten"]


@pytest.fixture
def distill(command, monkeypatch):
    pieces = Teacher.pieces  # cut to single letters, to be quick
    monkeypatch.setattr(
        Teacher, "pieces", lambda self: [p for p in pieces(self) if len(p.lstrip("#")) == 1]
    )
    lines = (f"{subject} {action}." for subject, action in product(SUBJECTS, ACTIONS))
    Path("c.txt").write_text("\n".join(lines), "utf8")
    return lambda *flags, **checks: command(
        "distill", "c.txt", "out", "--teacher", TEACHER, *flags, **checks
    )


def pipeline(lang, encoder=False):
    nlp = spacy.blank(lang)
    return nlp, nlp.add_pipe("sts", config={"model": "out", "encoder": encoder})


def test_the_scorer_is_calibrated_and_has_its_teacher_as_encoder(distill):
    assert "Warning" not in distill("--lang", "sv").err
    assert StoredScorer.from_disk("out").meta["encoder"].startswith(f"{TEACHER}@")
    others = ["Hunden äter bröd hemma.", "Hunden äter inte bröd.", "Läraren spelar gitarr."]
    for encoder in (False, True):
        nlp, sts = pipeline("sv", encoder)
        same, negated, unrelated = sts.matrix(["Hunden äter bröd."], others)[0]
        assert same > 3 > negated > unrelated and unrelated < 1.5
    index = spacy_sts.Index(nlp)
    index.add(others)
    assert index.search("Läraren spelar", k=1)[0].text == others[2]


def test_a_language_with_no_negations_warns_and_takes_the_users(distill):
    assert "no list of negations for 'is'" in distill("--lang", "is").err
    assert "Warning" not in distill("--lang", "is", "--negation", "Ekki").err
    explained = pipeline("is")[1].explain("Hunden äter bröd.", "Hunden äter ekki bröd.")
    assert explained["score"] < 4 and explained["conflicts"][0]["kind"] == "negation"
    distill("--lang", "is", "--negation", "alls ekki", fails="one word")
    distill("--lang", "zz", fails="cannot read the language 'zz'")
