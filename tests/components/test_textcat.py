import csv
import json
import multiprocessing
import pickle
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import spacy
from samples import sentences, word_salad
from spacy.cli.evaluate import evaluate
from spacy.tokens import Doc, DocBin
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

from spacy_sts.classifier import fitting
from spacy_sts.scorer.judge.model import Judge

ROOT = Path(__file__).parents[2]
with (ROOT / "assets" / "examples.csv").open(encoding="utf8") as file:
    TEXTS, LABELS = map(list, zip(*list(csv.reader(file))[1:]))
NEW = {
    "You charged my card twice": "billing",
    "I forgot my password": "login",
    "My parcel still hasn't been delivered": "delivery",
    "The app keeps crashing": "bug",
    "Volcanoes erupt molten rock": None,
    " ": None,
}


def pipeline(encoder=False, fast=True, **config):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"encoder": encoder, "fast": fast})
    return nlp, nlp.add_pipe("sts_textcat", config=config)


@pytest.fixture(scope="module")
def fitted():
    nlp, textcat = pipeline()
    assert (
        textcat.fit(pd.Series(TEXTS, index=TEXTS), pd.Series(LABELS, dtype="category")) is textcat
    )
    return nlp


def outcome(docs):
    return [(doc._.sts_label, doc.cats) for doc in docs]


@pytest.fixture(scope="module")
def expected(fitted):
    return [(label, pytest.approx(cats, abs=1e-5)) for label, cats in outcome(map(fitted, NEW))]


@pytest.mark.parametrize("encoder", [False, True])
def test_labels_and_categories(encoder):
    nlp, textcat = pipeline(encoder)
    textcat.fit(nlp.pipe(TEXTS), LABELS)
    nlp = pickle.loads(pickle.dumps(nlp))
    assert nlp.pipe_labels["sts_textcat"] == ["billing", "bug", "delivery", "login"]
    *docs, blank = nlp.pipe(NEW)
    assert [doc._.sts_label for doc in (*docs, blank)] == list(NEW.values())
    assert all(sum(doc.cats.values()) == pytest.approx(1) for doc in docs)
    assert all(doc.cats[doc._.sts_label] > 0.6 for doc in docs[:4])
    assert blank.cats == dict.fromkeys(LABELS, 0)


def test_nearest_gives_the_scorers_best_examples(fitted):
    textcat, doc = fitted.get_pipe("sts_textcat"), fitted("I forgot my password")
    scores = fitted.get_pipe("sts").matrix([doc], fitted.pipe(TEXTS))[0]
    best = [(LABELS[i], TEXTS[i], pytest.approx(scores[i], abs=1e-5)) for i in np.argsort(-scores)]
    assert textcat.nearest(doc) == best[:3] and textcat.nearest(doc.text, k=99) == best
    assert textcat.nearest(fitted("")) == [] and textcat.nearest(TEXTS[0])[0].relation == "same"


def test_the_cut_off_is_a_setting(fitted, tmp_path):
    fitted.to_disk(tmp_path)
    for min_score, labelled in [(0, 5), (4.9, 0)]:
        nlp = spacy.load(tmp_path, config={"components.sts_textcat.min_score": min_score})
        assert sum(doc._.sts_label is not None for doc in nlp.pipe(NEW)) == labelled
    with pytest.raises(ValueError, match="0 to 5"):
        pipeline(min_score=50)


def test_cut_offs_can_be_set_on_a_fitted_component_and_are_saved(tmp_path):
    def labelled(nlp):
        return sum(doc._.sts_label is not None for doc in nlp.pipe(NEW))

    nlp, textcat = pipeline(min_score=4.9)
    textcat.fit(TEXTS, LABELS).min_score = 0
    nlp.to_disk(tmp_path)
    for copy in (nlp, spacy.load(tmp_path), pipeline()[0].from_bytes(nlp.to_bytes())):
        assert copy.get_pipe("sts_textcat").min_score == 0 and labelled(copy) == 5
    textcat.min_score = None
    assert labelled(nlp) == 4
    textcat.min_confidence = sorted(doc._.sts_confidence for doc in nlp.pipe(NEW))[-2]
    assert labelled(nlp) == 2
    for name, message in (("min_score", "0 to 5"), ("min_confidence", "0 to 1")):
        with pytest.raises(ValueError, match=message):
            setattr(textcat, name, 50)


def test_the_confidence_counts_the_chance_of_no_label(fitted):
    *known, stranger, blank = fitted.pipe(NEW)
    assert all(0.5 < doc._.sts_confidence < doc.cats[doc._.sts_label] for doc in known)
    assert stranger._.sts_confidence < 0.2 and blank._.sts_confidence == 0
    assert known[0][:]._.sts_confidence == known[0]._.sts_confidence
    assert fitted(known[1].text)._.sts_confidence == pytest.approx(known[1]._.sts_confidence)


@pytest.mark.parametrize("nothing", [None, "", float("nan"), pd.NA])
def test_examples_that_fit_no_label(fitted, nothing):
    near = [
        "How do I change my password rules for the team?",
        "Can I set password rules for staff?",
    ]
    nlp, textcat = pipeline()
    textcat.fit([*TEXTS, *near], [*LABELS, nothing, nothing])
    text = "Where do I set password rules?"
    assert fitted(text)._.sts_label == "login" and nlp(text)._.sts_label is None
    assert textcat.labels == ("billing", "bug", "delivery", "login")
    assert textcat.nearest(text)[0].id is None
    assert [doc._.sts_label for doc in nlp.pipe(NEW)] == list(NEW.values())


def test_the_judge_reads_one_example_for_a_doubtful_text_only(fitted, monkeypatch):
    nlp, textcat = pipeline(fast=False)
    textcat.fit(TEXTS, LABELS)
    judged, read = [], Judge.read
    monkeypatch.setattr(Judge, "read", lambda own, a, b: judged.extend(a) or read(own, a, b))
    assert nlp(TEXTS[0] + " Thanks")._.sts_label == LABELS[0] and not judged
    doubtful = "I would like to change my email address"
    assert nlp(doubtful)._.sts_confidence != fitted(doubtful)._.sts_confidence and len(judged) == 1


def test_one_label_against_examples_that_fit_none():
    nlp, textcat = pipeline()
    textcat.fit(TEXTS, [label if label == "login" else None for label in LABELS])
    assert [doc._.sts_label for doc in nlp.pipe(NEW)] == [None, "login", None, None, None, None]


def test_the_default_cut_off_follows_the_examples():
    nlp, textcat = pipeline()
    loose = textcat.fit(word_salad(200), ["a", "b"] * 100).min_score
    texts = sentences(400)
    textcat.fit(texts[:200], [text.split()[1] for text in texts[:200]])
    assert loose + 1 < textcat.min_score <= 2.5
    assert all(doc._.sts_label for doc in nlp.pipe(texts[200:]))
    assert not any(doc._.sts_label for doc in nlp.pipe(word_salad(50)))


def test_one_example_a_label():
    nlp, textcat = pipeline()
    textcat.fit([TEXTS[i] for i in (1, 6, 10, 15)], LABELS[::5])
    assert [doc._.sts_label for doc in nlp.pipe(NEW)] == list(NEW.values())


def test_small_labels_survive_beside_a_large_one(monkeypatch):
    monkeypatch.setattr(fitting, "_LANDMARKS", 50)
    monkeypatch.setattr(fitting, "_MOST_WEIGHTS", 5000)
    nlp, textcat = pipeline()
    many = [f"{TEXTS[i % 5]} {word}" for i, word in enumerate(word_salad(600, words=2))]
    textcat.fit([*many, TEXTS[6], TEXTS[10], TEXTS[15]], ["billing"] * 600 + LABELS[5::5])
    found = [max(doc.cats, key=doc.cats.get) for doc in nlp.pipe(list(NEW)[:4])]
    assert found == list(NEW.values())[:4]


def test_cross_validation_is_not_flattered_by_repeats():
    _, textcat = pipeline()
    textcat.fit(word_salad(60) * 5, ["a", "b", "c"] * 100)
    validation = textcat.stored.meta["validation"]
    assert validation["held_out"] == 60 and validation["correct"] < 35
    assert max(textcat.classify(word_salad(1, seed=9))[0].probabilities) < 0.6


def test_labels_that_differ_in_case_get_a_warning():
    _, textcat = pipeline()
    with pytest.warns(UserWarning, match="'Billing' and 'billing' differ only in letter case"):
        textcat.fit(TEXTS, ["Billing", *LABELS[1:]])
    assert len(textcat.labels) == 5


def test_mistakes_get_a_remedy(monkeypatch):
    nlp, textcat = pipeline()
    for texts, labels, message in [
        (TEXTS, LABELS[1:], "one a text"),
        (TEXTS[:2], [0, 1], "str\\(\\)"),
        (TEXTS[:2], ["a", 1.5], "Label 1"),
        (TEXTS[:2], ["a", "b\ud83d"], "Label 1 .*surrogate"),
        (TEXTS[:2], [None, " "], "no labels"),
        (TEXTS[:2], "ab", "in a list"),
        (TEXTS[:2], ["a", "a"], "two labels"),
        ([], [], "two labels"),
        (["a", "a", " "], ["a", "a", "b"], "Text 2 is blank"),
        ([f"t {i}" for i in range(5001)], [f"l{i}" for i in range(5001)], "5,000 labels"),
    ]:
        with pytest.raises((TypeError, ValueError), match=message):
            textcat.fit(texts, labels)
    nlp.initialize()
    doc = nlp("Still unfitted")
    assert doc.cats == {}
    for use in (lambda: doc._.sts_label, lambda: textcat.nearest(doc)):
        with pytest.raises(ValueError, match="not fitted yet"):
            use()
    with pytest.raises(ValueError, match='add_pipe\\("sts"\\)'):
        spacy.blank("en").add_pipe("sts_textcat").fit(TEXTS, LABELS)


def test_a_later_fit_of_sts_changes_nothing(expected):
    nlp, textcat = pipeline()
    textcat.fit(TEXTS, LABELS)
    docs = list(nlp.pipe(TEXTS))
    nlp.get_pipe("sts").fit(docs[:10], docs[10:], np.linspace(3, 5, 10))
    assert outcome(nlp.pipe(NEW)) == expected


def test_disk(fitted, expected, tmp_path):
    fitted.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert outcome(nlp.pipe(NEW)) == expected
    assert nlp.get_pipe("sts_textcat").fit(TEXTS[:10], LABELS[:10]).labels == ("billing", "login")


def test_bytes(fitted, expected):
    assert outcome(pipeline()[0].from_bytes(fitted.to_bytes()).pipe(NEW)) == expected


def test_pickle(fitted, expected):
    assert outcome(pickle.loads(pickle.dumps(fitted)).pipe(NEW)) == expected
    assert outcome(pickle.loads(pickle.dumps(list(fitted.pipe(NEW))))) == expected
    assert (
        outcome(
            pickle.loads(pickle.dumps(fitted.get_pipe("sts_textcat"))).pipe(
                map(fitted.make_doc, NEW)
            )
        )
        == expected
    )


@pytest.mark.parametrize("user_data", [True, False])
def test_docbin(fitted, expected, user_data):
    stored = DocBin(docs=fitted.pipe(NEW), store_user_data=user_data).to_bytes()
    vocab = spacy.blank("en").vocab if user_data else fitted.vocab
    assert outcome(DocBin(store_user_data=user_data).from_bytes(stored).get_docs(vocab)) == expected


def test_spans_and_joined_docs_get_labels_of_their_own(fitted):
    first, second = fitted("Volcanoes erupt molten rock"), fitted("I forgot my password")
    whole = Doc.from_docs([second, first], ensure_whitespace=True)
    assert (whole[:4]._.sts_label, whole[4:]._.sts_label) == ("login", None)
    assert Doc.from_docs([first, second, second])._.sts_label == "login"


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes(fitted, expected, method, monkeypatch):
    monkeypatch.setattr(spacy.language, "mp", multiprocessing.get_context(method))
    assert outcome(fitted.pipe(NEW, n_process=2, batch_size=2)) == expected


def test_sourced(fitted, expected):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts_textcat", source=fitted)
    assert outcome(nlp.pipe(NEW)) == expected


@pytest.mark.parametrize("sample", ["2", "3/textcat"])
def test_the_stored_sample(sample):
    folder = ROOT / "tests" / "stored" / sample
    expected = json.loads((folder / "expected.json").read_text())["textcat"]
    nlp = spacy.blank("en")
    textcat = nlp.add_pipe("sts_textcat").from_disk(folder / "textcat")
    doc = nlp(expected["text"])
    assert (doc._.sts_label, doc.cats) == (
        expected["label"],
        pytest.approx(expected["cats"], abs=0.01),
    )
    assert textcat.nearest(doc)[0].text == expected["nearest"]
    # Format 1 gave the best label's probability as its confidence.
    confidence = expected.get("confidence", max(expected["cats"].values()))
    assert doc._.sts_confidence == pytest.approx(confidence, abs=0.02)
    assert all(nlp(text)._.sts_label is None for text in expected.get("refused", []))


def with_cats(nlp, texts, cats):
    docs = [nlp.make_doc(text) for text in texts]
    for doc, own in zip(docs, cats):
        doc.cats = own
    return docs


def test_spacy_trains_and_evaluates_it(fitted, expected, tmp_path):
    def write(name, texts, labels):
        cats = [{name: float(name == label) for name in set(LABELS)} for label in labels]
        DocBin(docs=with_cats(fitted, texts, cats)).to_disk(tmp_path / name)

    write("train.spacy", TEXTS, LABELS)
    write("dev.spacy", list(NEW)[:4], ["billing", "login", "delivery", "login"])
    paths = ["--paths.train", "train.spacy", "--paths.dev", "dev.spacy", "--output", "model"]
    config = ROOT / "configs" / "textcat.cfg"
    subprocess.run(
        [sys.executable, "-m", "spacy", "train", config, *paths], cwd=tmp_path, check=True
    )
    best = tmp_path / "model" / "model-best"
    assert [doc._.sts_label for doc in spacy.load(best).pipe(NEW)] == list(NEW.values())
    assert evaluate(str(best), tmp_path / "dev.spacy")["cats_micro_f"] == 0.75


def test_training_data_must_have_one_label_a_text():
    nlp, textcat = pipeline()

    def initialize(*cats):
        nlp.initialize(lambda: [Example(doc, doc) for doc in with_cats(nlp, TEXTS[:3], cats)])

    with pytest.raises(ValueError, match="textcat_multilabel"):
        initialize({"a": 1, "b": 1}, {"a": 1}, {"b": 1})
    with pytest.raises(ValueError, match="Set doc.cats"):
        initialize({}, {}, {})
    with pytest.warns(UserWarning, match="Left out 1 of 3"):
        initialize({"a": True, "b": False}, {}, {"b": 1.0})
    assert textcat.labels == ("a", "b")
    initialize({"c": 1}, {"c": 0, "d": 0}, {"d": 1})
    assert textcat.nearest(TEXTS[1])[0].id is None
    initialize({}, {}, {})  # data for other components
    assert textcat.labels == ("c", "d")


def training_config(nlp, folder, texts, labels, **training):
    docs = with_cats(nlp, texts, [{label: 1.0} for label in labels])
    DocBin(docs=docs).to_disk(path := folder / "train.spacy")
    config = spacy.util.load_config(ROOT / "configs" / "textcat.cfg")
    config["paths"] = {"train": str(path), "dev": str(path)}
    config["training"].update(training)
    return config


@spacy.registry.readers("test.Endless.v1")
def endless(path: str):
    return lambda nlp: cycle(spacy.training.Corpus(path)(nlp))


def test_a_streamed_corpus_is_read_past_spacys_sample(fitted, tmp_path, monkeypatch):
    texts, labels = word_salad(130), ["a", "b"] * 60 + ["late"] * 10
    config = training_config(fitted, tmp_path, texts, labels, max_epochs=-1)
    textcat = init_nlp(config).get_pipe("sts_textcat")
    assert textcat.labels == ("a", "b", "late")
    assert textcat.stored.meta["validation"]["held_out"] == 130
    monkeypatch.setattr("spacy_sts.components.textcat.MAX_EXAMPLES", 300)
    config["corpora"]["train"] = {"@readers": "test.Endless.v1", "path": config["paths"]["train"]}
    with pytest.warns(UserWarning, match="first 300 examples"):
        assert init_nlp(config).get_pipe("sts_textcat").stored.meta == textcat.stored.meta


@pytest.mark.parametrize("frozen", [[], ["sts", "sts_textcat"]])
def test_training_keeps_a_sourced_fit(fitted, expected, tmp_path, frozen):
    fitted.to_disk(source := tmp_path / "source")
    config = training_config(fitted, tmp_path, TEXTS[:4], "abab", frozen_components=frozen)
    config["components"] = {name: {"source": str(source)} for name in fitted.pipe_names}
    train(init_nlp(config), tmp_path)
    assert outcome(spacy.load(tmp_path / "model-last").pipe(NEW)) == expected
