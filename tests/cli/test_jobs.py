"""`match`, `classify` and the review of `dedupe`, on the example files."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from samples import sentences

ASSETS = Path(__file__).parents[2] / "assets"


@pytest.fixture(autouse=True)
def files(command):
    for name in ("examples", "tickets", "products", "offers"):
        shutil.copy(ASSETS / f"{name}.csv", ".")


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def column(ran, name):
    return [row[name] for row in rows(ran.out)]


def write(name, header, cells):
    with open(name, "w", newline="", encoding="utf8") as file:
        csv.writer(file).writerows([header, *cells])


def test_the_review_lists_every_merge_of_different_strings(command):
    texts = [f"Where is parcel {i}{mark}" for i in range(150) for mark in ("?", "?", "!!")]
    write("t.csv", ["text"], [[text] for text in texts])
    ran = command("dedupe", "t.csv", "--min-score", "4.99", "--review", "r.csv", "--keep", "last")
    merges = [row for row in rows(Path("r.csv").read_text()) if row["merged"] == "yes"]
    assert column(ran, "keep") == ["no", "no", "yes"] * 150
    assert {(row["text1"], row["text2"]) for row in merges} == set(zip(texts[2::3], texts[::3]))
    assert len(merges) == 150 and {row["score"] for row in merges} == {"5.0"}
    assert all(texts[int(row["row2"]) - 1] == row["text2"] for row in merges)


def test_ignoring_numbers_groups_notices_by_their_template(command):
    templates = ["Order A-{} has shipped.", "Invoice {} for $9.{} is overdue."]
    texts = [template.format(1000 + 7 * i, i) for i in range(20) for template in templates]
    write("t.csv", ["text"], [[text] for text in texts])
    ran = command("dedupe", "t.csv", "--ignore", r"\S*\d\S*", "--review", "r.csv")
    assert column(ran, "group") == ["1", "2"] * 20
    merges = [row for row in rows(Path("r.csv").read_text()) if row["merged"] == "yes"]
    assert sorted(row["original2"] for row in merges) == sorted(texts[2:])


RECORDS = ("match", "products.csv", "offers.csv", "--records", "--text", "name")


def test_records_with_several_columns(command):
    ran = command(*RECORDS, "--text", "description")
    assert column(ran, "match_row")[:4] == ["3", "2", "1", "4"]
    assert "The columns' weights: name" in ran.err
    command(*RECORDS, "--left", "name", "--left", "brand", fails="as many --left as --right")


def test_matching_a_file_with_itself_gets_a_note(command):
    assert "each row matches itself" in command("match", "tickets.csv", "tickets.csv").err
    assert "itself" not in command("match", "tickets.csv", "tickets.csv", "-k", "2").err


def test_one_to_one_within_a_brand(command):
    ran = command(*RECORDS, "--one-to-one", "--within", "brand")
    assert column(ran, "match_row") == ["3", "2", "1", "4", ""]
    assert "4 with a match, 1 without" in ran.err and "no right row has: line 6" in ran.err
    assert sorted(
        column(command(*RECORDS, "--one-to-one", "--min-score", "0"), "match_row")
    ) == list("12345")
    ran = command(*RECORDS, "--one-to-one")
    assert column(ran, "match_row")[4] == "" and "1 row had no free match that scores" in ran.err
    command(*RECORDS, "--one-to-one", "-k", "2", fails="--top")
    command(*RECORDS, "--within", "price", fails="products.csv has no column 'price'")


@pytest.mark.parametrize("options", [[], ["--records", "--one-to-one"]])
def test_a_review_of_matches_feeds_fit_and_evaluate(command, options):
    write("l.csv", ["text"], [[text] for text in sentences(60, seed=1)])
    write("r.csv", ["text"], [[text] for text in sentences(50, seed=2)])
    match = "match", "l.csv", "r.csv", "--min-score", "0", *options
    command(*match, "--review", "r.csv", fails="r.csv")
    before = command(*match, "--review", "review.csv")
    review, chosen = rows(Path("review.csv").read_text()), column(before, "match_row")
    assert {row["matched"] for row in review} == {"yes", "no"}
    for row in review:
        assert (chosen[int(row["left_row"]) - 1] == row["match_row"]) == (row["matched"] == "yes")
        same_subject = row["text1"].split()[1] == row["text2"].split()[1]
        row["label"] = "yes" if same_subject else "no"
    write("review.csv", review[0], [row.values() for row in review])
    command(*match, "--review", "review.csv", fails="overwrite the labels")
    method = "records" if options else "sts"
    assert method in json.loads(command("evaluate", "review.csv", "--json").out)["methods"]
    command("fit", "review.csv", "mine")
    assert column(command(*match, "--model", "mine"), "score") != column(before, "score")


def test_classify(command):
    with open("tickets.csv", "a") as file:
        file.write("108,shop,Volcanoes erupt molten rock\n109,shop,\n")
    ran = command("classify", "examples.csv", "tickets.csv", "--ignore", "Sent from my phone")
    found = rows(ran.out)
    labels = ["billing", "bug", "billing", "login", "bug", "billing", "delivery", "", ""]
    assert [row["label"] for row in found] == labels
    assert [row["text"] for row in found] == [
        r["text"] for r in rows(Path("tickets.csv").read_text())
    ]
    assert found[6]["example"] == "When will the package be delivered?"
    assert found[6]["example_label"] == "delivery" and 0.5 < float(found[6]["confidence"]) <= 1
    assert (
        found[7]["confidence"] == found[8]["example"] == ""
        and float(found[7]["example_score"]) < 1.5
    )
    assert "of 20 distinct examples, with 4 labels" in ran.err
    assert (
        "7 got a label, and 1 seem to fit no label" in ran.err and "1 row with no text" in ran.err
    )
    assert column(command("classify", "examples.csv", "tickets.csv", "--min-score", "0"), "label")[
        7
    ]


def test_classify_answers_fewer_rows_for_a_higher_precision(command):
    def confidences(precision):
        ran = command("classify", "examples.csv", "tickets.csv", "--precision", precision)
        found = [float(cell) for cell in column(ran, "confidence") if cell]
        assert f"{len(found)} got a label" in ran.err and sum(found) >= precision * len(found)
        assert ("too few to vouch" in ran.err) == (precision > 0.87)
        return found

    assert len(confidences(0.5)) == 7 > len(confidences(0.98)) > len(confidences(0.9999)) == 0
    command("classify", "examples.csv", "tickets.csv", "--precision", 95, fails="between 0 and 1")


def test_classify_names_the_labels_that_it_confuses(command):
    examples = [list(row.values()) for row in rows(Path("examples.csv").read_text())]
    examples += [["Where is my parcel now?", "billing"], ["I love it", "praise"]]
    examples += [["I lost my password", " Login"], ["No label yet", ""]]
    write("e.csv", ["Question", "Category"], examples)
    ran = command("classify", "e.csv", "examples.csv")
    assert "of 'billing' taken for 'delivery'" in ran.err and "only one example: 1" in ran.err
    assert "Taking 'Login' for the label 'login'" in ran.err and "1 row with an empty" in ran.err
    assert column(ran, "sts_label") == column(ran, "label")


def test_classify_says_what_is_missing(command):
    write("one.csv", ["text", "label"], [["a dog", "pet"], ["a bus", "vehicle"]])
    assert "cannot be cross-validated" in command("classify", "one.csv", "tickets.csv").err
    command("classify", "tickets.csv", "examples.csv", fails="--label, from: id, product, text")
    command("classify", "one.csv", "tickets.csv", "--label", "text", fails="Name two columns")
    command("classify", "one.csv", "tickets.csv", "-o", "one.csv", fails="one.csv")
    write("same.csv", ["text", "label"], [["a dog", "pet"], ["a cat", "Pet"]])
    command("classify", "same.csv", "tickets.csv", fails="two labels or more")
    Path("old.csv").write_text("text,label\nCafé,food\nBus,travel", "cp1252")
    command("classify", "old.csv", "tickets.csv", fails="--examples-encoding cp1252")
    command("classify", "one.csv", "old.csv", fails="--file-encoding cp1252")


def test_dedupe_counts_the_near_copies_that_it_leaves(command):
    letter = (
        "I ordered a blue lamp from your shop. The box arrived with a large dent in its side. "
        "The shade was cracked and the cable was loose. I would like a new lamp or a refund. "
        "The courier refused to take the box back. Your help desk has not answered my emails."
    )
    Path("t.csv").write_text(f"text\n{letter}\nIt rains.\n{letter} I have kept the receipt.\n")
    ran = command("dedupe", "t.csv")
    assert column(ran, "keep") == ["yes"] * 3 and "Left 1 pair of near copies" in ran.err
    ran = command("dedupe", "t.csv", "--min-score", "3.9")
    assert column(ran, "keep") == ["yes", "yes", "no"] and "near copies" not in ran.err


def test_match_gives_relations(command):
    Path("l.csv").write_text("text\nA man is eating a red apple.\nVolcanoes erupt.\nIt rains!\n")
    Path("r.csv").write_text("text\nIt rains.\nA man is eating an apple.\n")
    ran = command("match", "l.csv", "r.csv", "--relation")
    assert column(ran, "relation") == ["more", "", "same"]


def test_the_review_of_duplicates_has_the_scores_that_score_gives(command):
    Path("t.csv").write_text(
        "text\nThe shop opens at 9.\nThe shop opens at 10.\nThe store is shut.\n"
    )
    command("dedupe", "t.csv", "--review", "r.csv")
    review = rows(Path("r.csv").read_text())
    Path("p.csv").write_text(
        "text1,text2\n" + "".join(f"{r['text1']},{r['text2']}\n" for r in review)
    )
    assert review and [row["score"] for row in review] == column(command("score", "p.csv"), "score")
