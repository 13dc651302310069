"""The recipe of the shipped model from end to end, at a tiny size and with the real teachers."""

import csv

import numpy as np
import pytest
import spacy
from samples import sentences

from spacy_sts.evaluation import gold as readers
from spacy_sts.evaluation.metrics import pearson
from spacy_sts.scorer.languages import rules_for
from spacy_sts.scorer.stored import StoredScorer
from spacy_sts.training.scorer import heads, labelling
from spacy_sts.training.scorer.distilling import distill
from spacy_sts.training.scorer.labelling import Sizes, Teachers
from spacy_sts.training.scorer.relations import base_form
from spacy_sts.training.scorer.spellings import find_compounds, find_lookalikes
from spacy_sts.training.scorer.swaps import judge_swaps

TINY = Sizes(
    texts=120,
    mined=50,
    natural=0,
    sentences=60,
    rewrites=8,
    requests=20,
    swapped_words=2,
    edited=20,
    joined=5,
)


@pytest.fixture(scope="module")
def teachers():
    return Teachers.default(None)


def graded(sts, seed, count=150):
    left, right = sentences(count, seed), sentences(count, seed + 100)
    return left, right, sts.get_pipe("sts").pairs(left, right)


@pytest.fixture(scope="module")
def gold(sts, tmp_path_factory):
    """A folder in the form of the gold data, whose training labels are the shipped model's."""
    folder = tmp_path_factory.mktemp("gold")

    def write(name, rows, **options):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        with open(folder / name, "w", newline="") as file:
            csv.writer(file, lineterminator="\n", **options).writerows(rows)

    held_out = [("A cook slices rice.", "The cat drives a car.", 1)]
    write("stsb/stsb-en-train.csv", zip(*graded(sts, 1)))
    write("stsb/stsb-en-dev.csv", held_out)
    write("stsb/stsb-en-test.csv", held_out)
    for name in readers.STS2012_TEST:
        stem = name if name in readers.STS2012_TRAIN else f"surprise.{name}"
        write(f"sts2012/test/STS.input.{stem}.txt", held_out, delimiter="\t")
        write(f"sts2012/test/STS.gs.{stem}.txt", [[1]])
    left, right, labels = graded(sts, 2, 20)
    for level in readers.CLSS_LEVELS:
        rows = (
            [("car#n", "car%1:06:00::")] * 20 if level == "word2sense" else list(zip(left, right))
        )
        for split, own in (("train", rows), ("test", held_out * 20)):
            write(f"clss2014/{split}/{level}.{split}.input.tsv", own, delimiter="\t")
            write(f"clss2014/{split}/{level}.{split}.gs.tsv", zip(0.8 * labels))
    return folder


def test_a_table_and_four_heads(sts, teachers, gold, tmp_path):
    texts = list(dict.fromkeys(sentences(600)))
    shipped = sts.get_pipe("sts").stored.table
    table = distill("en", sts.Defaults.stop_words, texts, teachers.encoder, 3, shipped, shipped)
    parts = heads.train_parts(table, {"queries": texts}, gold, teachers, TINY)
    StoredScorer({"lang": "en", "sources": []}, parts=parts).to_disk(tmp_path)

    left, right, labels = graded(sts, 3, 60)
    for encoder in (False, True):
        config = {"model": str(tmp_path), "encoder": encoder}
        scorer = spacy.blank("en").add_pipe("sts", config=config)
        for measure in ("sts", "cross_level"):
            assert pearson(scorer.pairs(left, right, measure=measure), labels) > 0.8
    assert 0 < len(parts["table"].relations.swaps) < 100


def test_no_held_out_text_is_learned_from(teachers, gold):
    genres = {"chores": ["A cook slices rice.", *dict.fromkeys(sentences(80))]}
    found = labelling.found_pairs(genres, gold, teachers.encoder, TINY._replace(mined=300))
    assert len(found) > 100 and "A cook slices rice." not in np.ravel(found)


def test_the_entailment_model_labels_rewrites(teachers):
    text = "The shop is open on Sunday."
    pairs = [(text, "The store is open on Sunday."), (text, "The shop is closed on Sunday.")]
    same, opposite = labelling.entailment_labels(teachers.entailment.label(pairs))
    assert same > 4.4 and opposite < 2.8
    assert "open" in teachers.proposer.propose(["The shop is [MASK] on Sunday."])[0]


def test_swaps_are_judged_in_a_sentence(teachers):
    texts = ["He sold the big house.", "A big dog.", "Big or small?", "Large and big"]
    swaps = judge_swaps(texts, teachers.encoder, teachers.entailment, base_form, limit=1)
    verdicts = {swap.other: swap for swap in swaps}
    assert verdicts["large"].entailment > 0.8 and verdicts["small"].contradiction > 0.8


def test_compounds(teachers):
    texts = ["my website", "a web site", "the website", "setup or set up", "a part, apart"] * 2
    found = find_compounds(texts, rules_for("en"), ["a"], teachers.encoder)
    assert found == {"web site": "website", "setup": "set up", **rules_for("en").compounds}


def test_a_real_word_is_no_typo(sts, teachers, monkeypatch):
    monkeypatch.setattr("wordfreq.top_n_list", lambda *_: ["tusker", "pasword", "house"])
    assert find_lookalikes(sts.get_pipe("sts").stored.table, teachers.encoder) == ["tusker"]
