"""`--pipeline` scores with the user's own components, whatever their names, and even if disabled."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest
import spacy
import typer.main
from samples import sentences

from spacy_sts.cli.app import app
from spacy_sts.cli.methods import load_method, pipeline_for
from spacy_sts.cli.options import ModelChoice
from spacy_sts.vectors.mixture import Mixture

LEFT, RIGHT = sentences(40, seed=1), sentences(40, seed=2)
# A user for whom only the subject counts.
LABELS = [4.5 if a.split()[0] == b.split()[0] else 0.5 for a, b in zip(LEFT, RIGHT)]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    """A saved pipeline whose fitted scorer is called `mine`, and is disabled."""
    nlp, folder = spacy.blank("en"), tmp_path_factory.mktemp("fitted")
    nlp.add_pipe("sentencizer", name="sts")
    nlp.add_pipe("sts", name="mine").fit(nlp.pipe(LEFT), nlp.pipe(RIGHT), LABELS)
    nlp.disable_pipe("mine")
    nlp.to_disk(folder)
    return folder


@pytest.fixture
def pairs(command):
    with open("f.csv", "w", newline="") as file:
        csv.writer(file).writerows([("text1", "text2", "label"), *zip(LEFT, RIGHT, LABELS)])
    return "f.csv"


def scores(ran):
    return [float(row["score"]) for row in csv.DictReader(io.StringIO(ran.out))]


@pytest.mark.parametrize("method", ["sts", "sts-encoder"])
def test_a_renamed_and_disabled_scorer_is_used(command, pairs, fitted, method):
    run = "score", pairs, "--fast", "--method", method
    found = scores(command(*run, "--pipeline", fitted))
    assert found == scores(command(*run, "--model", fitted / "mine"))
    other = {"sts": run, "sts-encoder": ("score", pairs, "--fast", "--pipeline", fitted)}[method]
    assert found != scores(command(*other))


def test_cross_validation_starts_from_the_pipelines_model(command, pairs, fitted):
    def result(*options):
        ran = command("evaluate", pairs, "--method", "sts-fitted", "--fast", "--json", *options)
        return json.loads(ran.out)["methods"]["sts-fitted"]

    assert result("--pipeline", fitted) == result("--model", fitted / "mine") != result()


def test_model_goes_before_the_pipelines_own(command, pairs, fitted, sts):
    sts.get_pipe("sts").to_disk("shipped")
    ran = command("score", pairs, "--pipeline", fitted, "--model", "shipped")
    assert scores(ran) == scores(command("score", pairs))


def test_of_several_scorers_the_fitting_one_is_used_and_named(tmp_path, capsys):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", name="slow", config={"encoder": True})
    nlp.add_pipe("sts", name="fast")
    nlp.add_pipe("sts", name="old")
    nlp.disable_pipe("old")
    nlp.to_disk(tmp_path)
    for method, name in (("sts", "fast"), ("sts-encoder", "slow")):
        assert pipeline_for(method, ModelChoice(pipeline=str(tmp_path))).pipe_names == [name]
        assert f"using '{name}'" in capsys.readouterr().err


def test_the_papers_components_are_found_by_factory(new_parser, tmp_path):
    nlp = new_parser()
    nlp.add_pipe("sts_vectors", name="space")
    mixture = nlp.add_pipe("sts_mixture", name="weights")
    shipped = mixture.stored
    mixture.stored = Mixture(shipped.meta, {"weights": shipped.arrays["weights"] / 2})
    expected = mixture.pairs(list(nlp.pipe(LEFT[:3])), list(nlp.pipe(RIGHT[:3])))
    nlp.select_pipes(disable=["space", "weights"])
    nlp.to_disk(tmp_path)
    found = load_method("mixture", ModelChoice(pipeline=str(tmp_path)))(LEFT[:3], RIGHT[:3])
    np.testing.assert_allclose(found, expected, atol=1e-5)


@pytest.mark.parametrize(
    "file, old, new",
    [("config.cfg", b'"sentencizer"', b'"absent"'), ("tokenizer", b"exceptions", b"")],
)
def test_a_pipeline_that_cannot_be_loaded_gets_a_message(command, pairs, file, old, new):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer", name="sentences")
    nlp.to_disk("mine")
    path = Path("mine", file)
    path.write_bytes(path.read_bytes().replace(old, new))
    command("score", pairs, "--pipeline", "mine", fails="or save it again")


def test_a_pipeline_given_as_a_model_points_to_its_component(command):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", name="sim")
    nlp.to_disk("saved")
    texts = ("A cat sits.", "A dog sits.")
    command("explain", *texts, "--model", "saved", fails="Give the folder of one component")
    command("explain", *texts, "--model", "saved/sim")


@pytest.mark.parametrize(
    "arguments",
    [
        "explain f.csv",
        "dedupe f.csv --text text1 --min-score 1",
        "match f.csv f.csv --left text1 --right text2",
        "classify f.csv f.csv --examples-text text1 --text text2 --min-score 0",
    ],
)
def test_every_command_takes_a_pipeline(command, pairs, fitted, arguments):
    run = *arguments.split(), "--fast"
    found = command(*run, "--pipeline", fitted).out
    assert found == command(*run, "--model", fitted / "mine").out != command(*run).out


def test_fit_starts_from_the_pipelines_model(command, pairs, fitted):
    for name, start in {
        "a": ["--pipeline", fitted],
        "b": ["--model", fitted / "mine"],
        "c": [],
    }.items():
        command("fit", pairs, name, "--fast", "--force", *start)
    a, b, c = (scores(command("score", pairs, "--fast", "--model", name)) for name in "abc")
    assert a == b != c


def test_classify_learns_anew_beside_a_pipelines_own_classifier(command, pairs):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts")
    nlp.add_pipe("sts_textcat").fit(["A cat sits.", "Prices rose."], ["pets", "money"])
    nlp.to_disk("mine")
    run = "classify", pairs, pairs, "--text", "text1", "--fast"
    assert command(*run, "--pipeline", "mine").out == command(*run).out


def test_no_output_replaces_a_file_of_the_pipeline(command, pairs):
    spacy.blank("en").to_disk("mine")
    Path("mine/notes.csv").touch()
    run = "dedupe", pairs, "--text", "text1", "--pipeline", "mine"
    command(*run, "-o", "mine/notes.csv", fails="would overwrite mine")


TEXTS = ["I want my money back.", "The shop is open.", "A black dog runs in the park."]
OTHERS = ["I'd like a refund.", "The shop is not open.", "A dog runs."]


@pytest.fixture
def everyday(command):
    with open("f.csv", "w", newline="") as file:
        csv.writer(file).writerows([("text1", "text2"), ("Alone.", ""), *zip(TEXTS, OTHERS)])
    return "f.csv"


def column(ran, name):
    return [row[name] for row in csv.DictReader(io.StringIO(ran.out))]


def test_every_command_that_takes_a_language_and_a_model_takes_fast():
    commands = typer.main.get_command(app).commands.values()
    options = {one.name: {option.name for option in one.params} for one in commands}
    with_fast = {name for name, names in options.items() if "fast" in names}
    assert with_fast == {name for name, names in options.items() if {"lang", "model"} <= names}
    assert with_fast >= set("score explain dedupe match classify compare evaluate fit".split())


def test_fast_is_the_first_stage_alone(command, everyday):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts").to_disk("model")
    nlp.to_disk("judged")
    expected = nlp.replace_pipe("sts", "sts", config={"fast": True}).pairs(TEXTS, OTHERS)
    nlp.to_disk("fast")
    for options in (
        "--fast",
        "--fast --model model",
        "--fast --pipeline judged",
        "--pipeline fast",
    ):
        ran = command("score", everyday, *options.split())
        np.testing.assert_allclose(np.array(column(ran, "score")[1:], float), expected, atol=1e-4)
    assert "runs as with --fast" in ran.err
    assert column(command("score", everyday), "score") != column(ran, "score")
    command("score", everyday, "--fast", "--method", "ji", fails="--fast goes with sts")


@pytest.mark.parametrize("options", [[], ["--fast"]])
def test_relations_come_with_the_same_scores(command, everyday, sts, options):
    ran = command("score", everyday, "--relation", *options)
    expected = sts.get_pipe("sts").relations(TEXTS, OTHERS)
    assert column(ran, "relation") == ["", *expected] and expected[1:] == ["contradicts", "more"]
    assert column(ran, "score") == column(command("score", everyday, *options), "score")


def test_relations_need_the_judge(command, everyday):
    command("score", everyday, "--relation", "--method", "ji", fails="goes with the method sts")
    command("score", everyday, "--relation", "--lang", "de", fails="Relations need a judge")
