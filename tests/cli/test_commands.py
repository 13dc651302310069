import csv
import io
import json
import re
from pathlib import Path

import pytest
import spacy
from samples import TEXTS, sentences

from spacy_sts.cli.methods import NAMES

TICKETS = """id,team,subject,body
1,A,Login,I cannot log in to my account. -- Ann
2,A,Refund,Please refund my last order. -- Ann
3,a ,Login,I can't log in to my account at all. -- Bob of Acme Shipping Limited
4,B,Login,I cannot log in to my account. -- Ann
5,B,,
"""


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def write(name, header, content):
    with open(name, "w", newline="") as file:
        csv.writer(file).writerows([header, *content])


@pytest.mark.parametrize("method", NAMES)
def test_every_method_scores(command, method):
    write(
        "f.csv",
        ["id", "Sentence1", "sentence2"],
        [["07", TEXTS[0], TEXTS[0]], [8, *TEXTS[0:3:2]], [9, "a", ""]],
    )
    ran = command("score", "f.csv", "--method", method)
    same, other, missing = rows(ran.out)
    assert (same["id"], same["Sentence1"]) == ("07", TEXTS[0])
    assert float(same["score"]) > float(other["score"]) and missing["score"] == ""
    assert "1 row with a text missing" in ran.err


def test_score_is_the_pipelines_and_keeps_a_gold_column(command, sts):
    write("f.csv", ["q", "a", "score"], [[*TEXTS[:2], 3]])
    command("score", "f.csv", "--left", "Q", "--right", "a", "-o", "out.jsonl")
    expected = round(sts(TEXTS[0])._.sts(sts(TEXTS[1])), 4)
    assert json.loads(Path("out.jsonl").read_text()) == {
        "q": TEXTS[0],
        "a": TEXTS[1],
        "score": "3",
        "sts_score": expected,
    }


def test_mistakes_get_a_message(command, lm):
    write("f.csv", ["text1", "text2"], [TEXTS[:2]])
    command("score", "absent.csv", fails="There is no file")
    command("score", "f.csv", "--method", "magic", fails="Choose from: sts")
    command("score", "f.csv", "--model", lm, fails="Give --model a scorer")
    command("score", "f.csv", "-o", "nowhere/out.csv", fails="Make the folder")
    command("score", "f.csv", "--method", "add", "--pipeline", "xx_absent", fails="spacy download")
    command("dedupe", "f.csv", fails="--text")
    command("dedupe", "f.csv", "--text", "text1", "--ignore", "(", fails="regular expression")
    command("evaluate", "f.csv", fails="--label")
    command("build-space", "f.csv", "space", fails="convert, rename or move")


@pytest.mark.parametrize(
    "options, kept",
    [
        ([], "12115"),
        (["--keep", "last"], "42445"),
        (["--keep", "longest"], "32335"),
        (["--within", "team"], "12145"),
        (["--within", "team", "--within", "body"], "12345"),
        (["--min-score", "5"], "12315"),
    ],
)
def test_dedupe(command, options, kept):
    Path("t.csv").write_text(TICKETS)
    ran = command(
        "dedupe", "t.csv", "--text", "subject", "--text", "body", "--ignore", "-- .*", *options
    )
    found = rows(ran.out)
    assert "".join(row["kept_row"] for row in found) == kept
    assert [row["body"] for row in found] == [row["body"] for row in rows(TICKETS)]
    assert [row["keep"] == "yes" for row in found] == [
        row["id"] == row["kept_row"] for row in found
    ]
    assert len({row["group"] for row in found}) == len(set(kept))
    assert found[4]["score"] == "" and "1 row with no text" in ran.err


def test_a_filled_review_file_feeds_evaluate_and_fit(command):
    Path("t.txt").write_text("\n".join(sentences(300)))
    command("dedupe", "t.txt", "--review", "review.csv", "-o", "out.xlsx")
    command("fit", "review.csv", "mine", fails="Fill in that column")
    review = rows(Path("review.csv").read_text())
    assert all((float(row["score"]) >= 4) == (row["merged"] == "yes") for row in review)
    distances = [abs(float(row["score"]) - 4) for row in review]
    assert distances == pytest.approx(sorted(distances), abs=2e-4)
    for row in review:  # a user for whom it matters whether a place is named
        places = {bool(re.search(" (in|on|at) ", row[side])) for side in ("text1", "text2")}
        row["label"] = "Yes" if len(places) == 1 else "no"
    write("review.csv", review[0], [row.values() for row in review])
    command("dedupe", "t.txt", "--review", "review.csv", fails="overwrite the labels")
    command("score", "out.xlsx", "-o", "out.xlsx", fails="would overwrite")
    Path("renamed.csv").write_text(Path("review.csv").read_text().replace("label", "Same?", 1))
    command("evaluate", "renamed.csv", fails="--label")
    command("fit-mixture", "review.csv", "mine", fails="5 for yes")
    command("fit", "review.csv", "mine")
    before, after = (
        json.loads(command("evaluate", "review.csv", "--method", "sts", "--json", *model).out)[
            "methods"
        ]["sts"]
        for model in ([], ["--model", "mine"])
    )
    assert after["spearman"]["value"] > before["spearman"]["value"] + 0.1
    assert 3 < after["best_f1"]["threshold"] < 4.6


def test_match(command):
    write(
        "l.csv",
        ["id", "text"],
        [[1, "A man cuts an onion."], [2, ""], [3, "Quantum chromodynamics"]],
    )
    write("r.csv", ["id", "Question"], enumerate(["", *TEXTS]))
    found = rows(command("match", "l.csv", "r.csv", "-k", "2", "--min-score", "1").out)
    assert [(row["id"], row["match_row"], row["match_id"]) for row in found] == [
        ("1", "2", "1"),
        ("1", "3", "2"),
        ("2", "", ""),
        ("3", "", ""),
    ]


def test_each_file_of_a_match_has_its_own_options(command):
    Path("l.csv").write_text("id;text\n1;Café refund", "cp1252")
    Path("r.csv").write_text("text,id\nCafé refund,2", "utf8")
    command("match", "l.csv", "r.csv", fails="--left-encoding cp1252")
    command("match", "r.csv", "l.csv", fails="--right-encoding cp1252")
    files = "match", "l.csv", "r.csv", "--left-encoding", "cp1252"
    command(*files, "--delimiter", ";", fails="--right-delimiter")
    (row,) = rows(command(*files, "--delimiter", ";", "--right-delimiter", ",").out)
    assert (row["text"], row["match_text"], row["score"]) == ("Café refund", "Café refund", "5.0")


def test_evaluate_on_any_scale(command, sts):
    pairs = [
        (f"{a} {i}", f"{b} {i}") for i, (a, b) in enumerate(zip(sentences(60, 1), sentences(60, 2)))
    ]
    labelled = [[a, b, round(20 * sts(a)._.sts(sts(b)), 1)] for a, b in pairs]
    labelled[7][2] = 100 if labelled[7][2] < 50 else 0
    write("f.csv", ["text1", "text2", "gold"], labelled)
    result = json.loads(command("evaluate", "f.csv", "--json", "--plot", "p.png").out)
    ours, jaccard = (result["methods"][name] for name in ("sts", "ji"))
    assert ours["spearman"]["low"] < ours["spearman"]["value"] < ours["spearman"]["high"] <= 1
    assert jaccard["lead"]["value"] == pytest.approx(
        jaccard["spearman"]["value"] - ours["spearman"]["value"]
    )
    assert result["misses"][0]["left"] == pairs[7][0] and "sts-fitted" in result["methods"]
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")
    assert pairs[7][0] in command("evaluate", "f.csv", "--method", "sts").out
    command("fit", "f.csv", "mine", fails="--scale LOW HIGH")
    command("fit", "f.csv", "mine", "--scale", "0", "100")


def test_distill_adds_a_domains_words(command, sts):
    Path("c.txt").write_text("\n".join(f"{text} The kubelet restarted." for text in sentences(60)))
    command("distill", "c.txt", "mine")
    nlp = spacy.blank("en")
    table = nlp.add_pipe("sts", config={"model": "mine"}).stored.table
    assert "kubelet" in table.rows and "kubelet" not in sts.get_pipe("sts").stored.table.rows
    a, b = "The soup was hot.", "The soup was cold."
    assert nlp(a)._.sts(nlp(b)) == pytest.approx(sts(a)._.sts(sts(b)), abs=0.3)


@pytest.mark.parametrize(
    "run",
    ["x" * 999_000, "!" * 50_000, "_" * 50_000, "(😀" * 20_000, "key:" * 45_000],
    ids=lambda text: text[:4],
)
def test_a_long_run_with_no_space_does_not_stall_the_tokenizer(command, run):
    write("f.csv", ["text1", "text2"], [[f"Help{run}", f"Help{run}"], [f"Help{run}", TEXTS[0]]])
    same, other = (float(row["score"]) for row in rows(command("score", "f.csv").out))
    assert same == 5 and other < 3


@pytest.mark.parametrize("long", ["x" * 1_000_001, "a b " * 50_001], ids=lambda text: text[:4])
def test_an_overlong_text_is_refused_by_its_line(command, long):
    write("f.csv", ["text", "other"], [TEXTS[:2], [long, "A cat."]])
    command("score", "f.csv", "--left", "other", "--right", "text", fails="line 3 of f.csv")
    command("dedupe", "f.csv", fails="line 3 of f.csv")
    command("match", "f.csv", "f.csv", fails="line 3 of f.csv")
    assert len(rows(command("dedupe", "f.csv", "--ignore", "^[xab ]{99,}").out)) == 2
