"""`score`, `evaluate` and `fit` on the whole `records` score."""

import csv
import io
import json
from pathlib import Path

import pytest
import spacy

from spacy_sts import match

BRANDS = """Alder Birch Cole Dunn Eames Frost Gale Hurst Irwin Judd Keane Lowe Marsh Noble Oakes Pratt
Quill Rowe Stone Tate""".split()
# To this user, another year's edition is the same product, and another kind of product is not.
OURS = [f"{brand} road atlas 2007" for brand in BRANDS]
THEIRS = [f"{brand} road {end}" for end in ("atlas 2008", "atlas case 2007") for brand in BRANDS]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def write(name, header, cells):
    with open(name, "w", newline="", encoding="utf8") as file:
        csv.writer(file).writerows([header, *cells])


@pytest.mark.parametrize("columns", [["--text", "name"], ["--text", "name", "--text", "brand"]])
def test_a_review_teaches_match(command, columns):
    for file, names in (("l.csv", OURS), ("r.csv", THEIRS)):
        write(file, ["name", "brand"], [[name, name.split()[0]] for name in names])
    matching = "match", "l.csv", "r.csv", "--records", *columns
    wanted = [str(row + 1) for row in range(20)]
    before = command(*matching, "--review", "review.csv")
    assert not {row["match_row"] for row in rows(before.out)}.intersection(wanted)
    review = rows(Path("review.csv").read_text())
    for row in review:
        row["label"] = "yes" if row["left_row"] == row["match_row"] else "no"
    write("review.csv", review[0], [row.values() for row in review])

    result = json.loads(command("evaluate", "review.csv", "--json").out)
    assert list(result["methods"]) == ["records", "records-fitted"]
    assert "held-out pairs" in command("fit", "review.csv", "mine").err
    assert (
        "of records" not in command("fit", "review.csv", "head", "--method", "sts", "--force").err
    )
    after = command(*matching, "--model", "mine")
    assert [row["match_row"] for row in rows(after.out)] == wanted


def test_a_review_keeps_the_scores_that_match_gave(command):
    write("l.csv", ["text"], [[name] for name in [*OURS, THEIRS[0]]])
    write("r.csv", ["text"], [[name] for name in THEIRS])
    command("match", "l.csv", "r.csv", "--records", "--review", "review.csv")
    review = rows(Path("review.csv").read_text())
    for row in review:
        row["label"] = row["score"]
    write("few.csv", review[0], [row.values() for row in review[:12]])
    command("evaluate", "few.csv", fails="scores that the method records gives")


def test_any_labelled_pairs_can_be_fitted_and_saved_with_a_pipeline(command, sts):
    pairs = list(zip(OURS * 2, THEIRS, [1] * 20 + [0] * 20))
    write("few.csv", ["text1", "text2", "label"], pairs[:15])
    command("fit", "few.csv", "mine", "--method", "records", fails="both matches and others")
    write("p.csv", ["text1", "text2", "label"], pairs)
    command("fit", "p.csv", "mine", "--method", "records")
    scored = rows(command("score", "p.csv", "--method", "records", "--model", "mine").out)
    scores = [float(row["score"]) for row in scored]
    assert min(scores[:20]) > max(scores[20:])

    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"model": "mine"})
    nlp.to_disk("pipeline")
    nlp = spacy.load("pipeline")
    assert [j for _, j, _ in match(nlp, OURS, THEIRS, records=True)] == list(range(20))
    assert (
        nlp.get_pipe("sts").pairs(OURS, THEIRS[:20]) == sts.get_pipe("sts").pairs(OURS, THEIRS[:20])
    ).all()
