"""A table is not misread in silence, and no command destroys one that it reads."""

import csv
import io
import os
import re
import sys
from pathlib import Path

import pytest
from samples import sentences

from spacy_sts.search.ignoring import compile_patterns, drop_matches
from spacy_sts.tables.table import Table
from spacy_sts.tables.writing import write_table

PAIRS = "text1,text2,label\nA cat sits.,A cat is sitting.,5\nA dog.,Rain fell.,0\nHi,Hello,4\n"


def column(ran, name):
    return [row[name] for row in csv.DictReader(io.StringIO(ran.out))]


def write(name, header, *rows):
    write_table(Table("", header, list(rows), []), Path(name))


@pytest.mark.parametrize("name", ["f.csv", "f.tsv", "f.xlsx"])
@pytest.mark.parametrize("types", [["text", "text", "text"], ["image", "image", "Text"]])
def test_a_row_as_wide_as_the_table_is_no_title(command, name, types):
    texts = ["Hello there", "Where is my parcel", "The app crashes"]
    write(name, ["id", "type", "content"], *map(list, zip("123", types, texts)))
    command("dedupe", name, fails="'id', 'type', 'content'. Name the columns with --text")
    ran = command("dedupe", name, "--text", "content")
    assert column(ran, "content") == texts and "title" not in ran.err


def test_the_last_line_of_one_column_is_not_its_header(command):
    Path("f.csv").write_text("text\nCall me\nIf you must, text\n")
    assert column(command("dedupe", "f.csv"), "text") == ["Call me", "If you must, text"]


def test_nan_in_jsonl_is_a_missing_text(command):
    values = ['"nan"', "NaN", "NaN", "null"]
    Path("f.jsonl").write_text("".join(f'{{"id": 1, "text": {value}}}\n' for value in values))
    ran = command("dedupe", "f.jsonl", "-o", "out.jsonl")
    assert "4 to keep" in ran.err and "lines 2, 3 and 4 of f.jsonl" in ran.err
    assert Path("out.jsonl").read_text().count('"text": null') == 3


@pytest.mark.parametrize(
    "arguments",
    [
        "score p.csv -o {}",
        "explain p.csv -o {}",
        "dedupe p.csv --text text1 -o {}",
        "dedupe p.csv --text text1 --review {}",
        "match p.csv q.csv --text text1 -o {}",
        "match q.csv p.csv --text text1 -o {}",
        "match q.csv p.csv --text text1 --review {}",
        "classify p.csv q.csv --text text1 -o {}",
        "classify q.csv p.csv --text text1 -o {}",
        "score - -o {}",
    ],
)
@pytest.mark.parametrize("spelling", ["p.csv", "folder/../p.csv", "soft.csv", "hard.csv"])
def test_no_output_replaces_an_input(command, monkeypatch, arguments, spelling):
    for name in ("p.csv", "q.csv"):
        Path(name).write_text(PAIRS)
    os.mkdir("folder")
    os.symlink("p.csv", "soft.csv")
    os.link("p.csv", "hard.csv")
    with open("p.csv") as redirected:
        monkeypatch.setattr(sys, "stdin", redirected)
        command(*arguments.format(spelling).split(), fails="would overwrite")
    assert Path("p.csv").read_text() == PAIRS


def test_no_model_plot_or_review_replaces_a_file_in_use(command):
    Path("p.csv").write_text(PAIRS)
    os.symlink("p.csv", "p.png")
    command("evaluate", "p.csv", "--plot", "p.png", fails="would overwrite")
    command("fit", "p.csv", "p.csv", fails="new or empty folder")
    command("dedupe", "p.csv", "-o", "new.csv", "--review", "./new.csv", fails="would overwrite")
    assert Path("p.csv").read_text() == PAIRS


@pytest.mark.parametrize("name", ["score", "explain", "evaluate"])
@pytest.mark.parametrize("options", ["--left text2", "--left text1 --right TEXT_1"])
def test_a_column_is_not_scored_against_itself(command, name, options):
    Path("p.csv").write_text(PAIRS)
    command(name, "p.csv", *options.split(), fails="two different columns")


def test_a_guessed_column_that_is_often_empty_gets_a_warning(command):
    write("l.csv", ["name", "description"], ["Kettle", "Boils"], ["Fan", ""], ["Lamp", "Shines"])
    write("r.csv", ["text"], ["A kettle"], ["A lamp"])
    warning = command("match", "l.csv", "r.csv").err
    assert "Warning: the column 'description' of l.csv is empty in 1 of 3 rows (33%)" in warning
    assert "--left or --text, from: name" in warning
    assert "Warning" not in command("match", "l.csv", "r.csv", "--left", "name").err


def test_our_own_scores_are_not_taken_for_labels(command):
    left, right = sentences(30, seed=1), sentences(30, seed=2)
    write("l.csv", ["text"], *([text] for text in left))
    write("r.csv", ["text"], *([text] for text in right))
    command("match", "l.csv", "r.csv", "-o", "matched.csv")
    matched = "matched.csv", "--left", "text", "--right", "match_text"
    command("evaluate", *matched, fails="its 'score' was written by spacy-sts")
    command("evaluate", *matched, "--label", "score", fails="agree with them perfectly")
    write("p.csv", ["text1", "text2"], *map(list, zip(left, right)))
    command("score", "p.csv", "-o", "scored.csv")
    command("evaluate", "scored.csv", fails="agree with them perfectly")
    command("evaluate", "scored.csv", "--method", "sts-fitted", fails="agree with them perfectly")
    command("fit", "scored.csv", "mine", fails="agree with them perfectly")


@pytest.mark.parametrize(
    "pattern, text",
    [
        ("Sent from my phone", "Help Sent\xa0from\u202fmy\u2009phone"),
        ("Sent\xa0from my phone", "Help Sent from my phone"),
        (r"Sent\xa0from", "Help Sent\xa0from"),
        ("Don't re-send", "Help Don\u2019t re\u2011se\u200bn\xadd"),
        ("^-- $", "Help\r\n--\xa0\r\n"),
    ],
)
def test_ignore_matches_characters_that_look_alike(pattern, text):
    assert drop_matches([text], compile_patterns([pattern])) == ["Help"]


def test_ignore_leaves_the_rest_of_a_text_as_it_is():
    text = "It\u2019s 5\xa0kg\u200b."
    assert drop_matches([f"{text} Bye\xa0now"], compile_patterns(["Bye now"])) == [text]


@pytest.mark.parametrize(
    "name, place",
    [("f.csv", "line 6 (row 5 in a spreadsheet) of f.csv"), ("f.xlsx", "row 5 of f.xlsx")],
)
def test_messages_give_the_row_that_the_user_sees(command, name, place):
    header, good = ["text1", "text2", "label"], ["two\nlines", "b", 1]
    write(name, ["Report"], [], header, good, ["c", "", "high"])
    assert place in command("score", name).err
    assert place in command("dedupe", name, "--text", "text2").err
    command("evaluate", name, fails=f"{place[1:]} has 'high'")


def test_explain_gives_a_row_with_a_missing_text_no_score(command):
    write("p.csv", ["text1", "text2"], ["A cat sits.", "A cat sits."], ["A dog barks.", " "])
    ran = command("explain", "p.csv")
    assert re.findall(r"No score|[\d.]+ of 5", ran.out)[-1] == "No score"
    assert "5.00 of 5" in ran.out and "0.00" not in re.findall(r"([\d.]+) of 5", ran.out)
    assert "barks" in ran.out and "got no score: line 3 of p.csv" in ran.err
