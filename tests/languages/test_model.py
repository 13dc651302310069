"""The model in `languages/`, as its package installs it. The cases are model-labelled."""

import csv
import io
import pickle
import subprocess
import sys
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

import spacy_sts
from spacy_sts.components import packages

with open(Path(__file__).with_name("pairs.tsv"), encoding="utf8") as file:
    PAIRS = list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
KINDS = {
    "apart": lambda score: score < 4,
    "close": lambda score: score >= 3.5,
    "distinct": lambda score: score < 5,
    "equal": lambda score: score == 5,
}
PARES = Path(__file__).parents[2] / "assets" / "pares.csv"
ANSWERS = ["Reset your password in the settings.", "Refunds take five days.", "We ship worldwide."]


@cache
def pipeline(lang):
    nlp = spacy.blank(lang)
    nlp.add_pipe("sts")
    return nlp


def scorer(lang):
    return pipeline(lang).get_pipe("sts")


@pytest.mark.parametrize("lang, kind, text, other", PAIRS)
def test_cases(lang, kind, text, other):
    nlp = pipeline(lang)
    score = nlp(text)._.sts(nlp(other))
    assert KINDS[kind](score), score
    assert scorer(lang).pairs([other], [text])[0] == pytest.approx(score, abs=1e-5)


def test_xx_finds_the_changed_facts_of_each_language():
    _, _, left, right = zip(*(row for row in PAIRS if row[1] == "apart"))
    scores = scorer("xx").pairs(left, right)
    assert [text for text, score in zip(right, scores) if score >= 4] == []


TEXTS = st.one_of(st.text(max_size=30), st.sampled_from([row[2] for row in PAIRS]))


@given(st.sampled_from(["de", "ru", "xx"]), st.lists(TEXTS, min_size=2, max_size=5))
def test_the_rules_of_every_score(lang, texts):
    matrix = scorer(lang).matrix(texts, texts)
    assert ((matrix >= 0) & (matrix <= 5)).all()
    np.testing.assert_allclose(matrix, matrix.T, atol=1e-5)
    assert matrix.diagonal().tolist() == [5 * bool(text.strip()) for text in texts]
    assert scorer(lang).pairs(texts[:1], texts[1:2])[0] == pytest.approx(matrix[0, 1], abs=1e-5)


@pytest.mark.parametrize(
    "lang, unknown, near, far",
    [
        ("de", "hundefutterrechnung", "rechnung", "wetter"),
        ("de", "passwortänderungsformulare", "passwort", "wetter"),
        ("nl", "fietsverzekeringskosten", "verzekering", "muziek"),
        ("es", "reembolsaríamos", "reembolsar", "montaña"),
        ("es", "contrasena", "contraseña", "montaña"),
        ("pl", "hipopotamowi", "hipopotam", "faktura"),
        ("ru", "холодильничками", "холодильник", "музыка"),
    ],
)
def test_a_word_that_the_table_lacks(lang, unknown, near, far):
    assert unknown not in scorer(lang).stored.table.forms(lang).rows
    word, *others = scorer(lang).encode([unknown, near, far])
    assert word @ others[0] > max(0.4, word @ others[1] + 0.2)


def test_one_spelling_has_each_languages_meaning():
    texts = ["Je mange du pain", "I eat bread", "I feel the pain"]
    assert scorer("xx").pairs(texts[:1] * 2, texts[1:]).tolist()[0] > 3.5
    assert scorer("xx").pairs(texts[:1], texts[2:])[0] < 2


def test_a_spanish_question_finds_an_english_answer(tmp_path):
    index = spacy_sts.Index(pipeline("xx"))
    index.add(ANSWERS)
    index.to_disk(tmp_path)
    index = spacy_sts.Index(spacy.blank("xx")).from_disk(tmp_path)
    questions = ["Olvidé mi contraseña", "Wann bekomme ich die Rückerstattung?"]
    assert [index.search(question, k=1)[0].text for question in questions] == ANSWERS[:2]


def test_explaining_classifying_and_comparing():
    nlp = spacy.blank("es")
    nlp.add_pipe("sts")
    explained = nlp("El pago fue aceptado.")._.sts_explain(nlp("El pago no fue aceptado."))
    assert [(c["kind"], c["text"]) for c in explained["conflicts"]] == [("negation", "no")]
    old = nlp("El alquiler es de 800 euros. No se admiten perros.")
    new = nlp("El alquiler es de 900 euros. No se admiten perros.")
    assert [passage.status for passage in old._.sts_passages(new)] == ["changed", "same"]
    examples = ["Olvidé mi contraseña", "No puedo iniciar sesión", "Quiero un reembolso"]
    examples += ["Devuélvanme el dinero"]
    nlp.add_pipe("sts_textcat").fit(examples, ["acceso", "acceso", "pagos", "pagos"])
    assert nlp("He perdido la contraseña")._.sts_label == "acceso"


def test_a_fitted_pipeline_is_saved_whole(tmp_path):
    nlp = spacy.blank("es")
    sts = nlp.add_pipe("sts")
    _, kinds, left, right = zip(*(row for row in PAIRS if row[0] == "es"))
    scores = sts.fit(left, right, [kind != "apart" for kind in kinds]).pairs(left, right)
    nlp.to_disk(tmp_path)
    for loaded in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        np.testing.assert_allclose(loaded.get_pipe("sts").pairs(left, right), scores)
    german = spacy.blank("de").add_pipe("sts", config={"model": str(tmp_path / "sts")})
    assert german.pairs(["zwei Hunde"], ["2 Hunde"])[0] == 5


def test_the_package_is_small_and_needs_no_torch(tmp_path):
    points = entry_points(group=packages.GROUP)
    assert {point.name for point in points} >= set(packages.OUR_LANGUAGES)
    assert sum(file.stat().st_size for file in points["es"].load().iterdir()) <= 40e6
    (tmp_path / "torch.py").write_text("raise ModuleNotFoundError(name='torch')")
    code = f"import sys; sys.path.insert(0, {str(tmp_path)!r}); import spacy; "
    code += "print(spacy.blank('es').add_pipe('sts').pairs(['dos gatos'], ['2 gatos']))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[5.]\n"


@pytest.mark.parametrize(
    "lang, offers, message",
    [
        ("es", [], "pip install ./languages"),
        ("fi", [], "spacy-sts distill .* --lang fi"),
        ("es", ["a:MODEL", "b:MODEL"], "Several packages"),
    ],
)
def test_a_missing_or_doubled_model(monkeypatch, lang, offers, message):
    points = [EntryPoint(lang, value, packages.GROUP) for value in offers]
    monkeypatch.setattr(packages, "entry_points", lambda **_: points)
    with pytest.raises(ValueError, match=message):
        spacy.blank(lang).add_pipe("sts")


def test_another_package_can_publish_a_language(tmp_path, monkeypatch):
    scorer("es").stored.with_meta(sources=["theirs"]).to_disk(tmp_path / "model")
    (tmp_path / "their_model.py").write_text(f"MODEL = {str(tmp_path / 'model')!r}")
    info = tmp_path / "their_model-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: their-model\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[spacy_sts_models]\nes = their_model:MODEL\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert spacy.blank("es").add_pipe("sts").stored.meta["sources"] == ["theirs"]


def column(ran, name):
    return [row[name] for row in csv.DictReader(io.StringIO(ran.out))]


def test_score_takes_a_language_and_warns_of_the_wrong_one(command):
    ran = command("score", PARES, "--lang", "es")
    near, negated, equal, far = map(float, column(ran, "score"))
    assert near > 3 and negated < 4 and equal == 5 and far < 1 and ran.err == ""
    assert "name it with --lang" in command("score", PARES).err
    assert "Give --lang es" in command("score", PARES, "--lang", "pt").err
    assert command("score", PARES, "--lang", "xx").err == ""
    assert command("score", PARES.with_name("pairs.csv")).err == ""
    command("score", PARES, "--lang", "es", "--pipeline", "blank:en", fails="leave out --lang")
    command("score", PARES, "--encoder", "--method", "ji", fails="--encoder goes with")


@pytest.mark.parametrize(
    "line",
    ["dedupe a.csv", "match a.csv a.csv", "classify a.csv a.csv", "compare a.txt a.txt"],
)
def test_every_job_takes_a_language(command, line):
    texts = ["Olvidé mi contraseña", "No puedo iniciar sesión", "Quiero recuperar mi dinero"]
    Path("a.txt").write_text("\n".join(texts), "utf8")
    rows = (f"{text},{label}\n" for text, label in zip(texts, "aab"))
    Path("a.csv").write_text("text,label\n" + "".join(rows), "utf8")
    flags = ["--text", "text"] if "csv" in line else []
    assert command(*line.split(), *flags).err.count("--lang") == 1
    assert "--lang" not in command(*line.split(), *flags, "--lang", "es").err


def test_the_encoder_is_the_multilingual_teacher(command):
    assert "paraphrase-multilingual-MiniLM-L12-v2@" in scorer("es").stored.meta["encoder"]
    plain, encoded = (
        list(map(float, column(command("score", PARES, "--lang", "es", *flags), "score")))
        for flags in ([], ["--encoder"])
    )
    assert encoded != plain and encoded[0] > 3 and encoded[1] < 4 and encoded[3] < 1
