import shutil

import numpy as np
import pytest
import spacy
from samples import sentences
from spacy.util import load_config, load_model_from_config

KITCHEN = ["The cook slices bread in the kitchen.", "My sister eats soup in the kitchen."]
ROAD = "The driver parks a truck on the road."


def blank(lang="en", **config):
    nlp = spacy.blank(lang)
    return nlp, nlp.add_pipe("sts_scode", config={"normalisation": "lower", **config})


def test_texts_on_one_topic_lie_close():
    nlp, scode = blank()
    scode.fit(nlp.pipe([*sentences(200), *KITCHEN, ROAD]))
    a, b, c = nlp.pipe([*KITCHEN, ROAD])
    for measure in ("points", "vectors"):
        assert a._.sts_scode(b, measure=measure) > a._.sts_scode(c, measure=measure) + 0.1
    assert a._.sts_scode_vector @ b._.sts_scode_vector == pytest.approx(a._.sts_scode(b), abs=1e-6)


def test_the_seed_decides_the_fit():
    def fitted(seed):
        nlp, scode = blank(seed=seed, dim=20)
        return scode.fit(nlp.pipe(sentences(30))).stored.arrays["points"]

    assert fitted(1).shape[1] == 20
    assert np.array_equal(fitted(1), fitted(1)) and not np.allclose(fitted(1), fitted(2))


@pytest.mark.parametrize("texts", [["cat"], ["cat", "Cat", "", "dog"], ["the", "?"]])
def test_tiny_collections(texts):
    nlp, scode = blank()
    docs = list(nlp.pipe(texts))
    found = scode.fit(docs).matrix(docs, docs, measure="points")
    assert found.diagonal() == pytest.approx([min(len(text), 1) for text in texts], abs=1e-5)
    if "Cat" in texts:
        assert found[0, 1] == pytest.approx(1, abs=1e-5)


def test_arcs_tell_roles_apart(new_parser):
    found = {}
    for input in ("words", "syntax"):
        nlp = new_parser()
        scode = nlp.add_pipe("sts_scode", config={"input": input})
        a, b = nlp.pipe(["The red dog chased the old cat.", "The old dog chased the red cat."])
        found[input] = scode.fit([a, b]).pairs([a], [b], measure="points")[0]
    assert found["syntax"] < 0.99 < found["words"]


def test_a_language_with_no_model():
    nlp, scode = blank("fi")
    a, b, c = nlp.pipe(
        ["Koira juoksee puistossa", "Koira nukkuu puistossa", "Juna saapuu asemalle"]
    )
    scode.fit([a, b, c])
    assert a._.sts_scode(b) > a._.sts_scode(c)


def test_what_is_missing_is_explained(tmp_path, lm):
    nlp, scode = blank()
    doc = nlp("It passes through.")
    nlp.to_disk(tmp_path)
    for unfitted in (doc, spacy.load(tmp_path)("text")):
        with pytest.raises(ValueError, match="\\.fit\\(docs\\)"):
            unfitted._.sts_scode(unfitted)
    for empty in ([], [nlp(" ")]):
        with pytest.raises(ValueError, match="texts that have words"):
            scode.fit(empty)
    with pytest.raises(ValueError, match="fit again"):
        scode.fit([doc]).pairs([doc], [nlp("new")], measure="points")
    for config, message in [
        ({"normalisation": "lemma"}, '"normalisation": "lower"'),
        ({"input": "syntax"}, "parser"),
        ({"input": "substitutes"}, "train-lm"),
        ({"input": "substitutes", "lm": "nowhere.arpa"}, "no language model at nowhere"),
        ({"input": "substitutes", "lm": str(lm), "lang": "de"}, "--lang de"),
    ]:
        nlp, scode = blank(**config)
        with pytest.raises(ValueError, match=message):
            scode.fit([nlp("Some text.")])


def test_a_language_model_that_knows_few_of_the_words_warns(lm):
    nlp, scode = blank(input="substitutes", lm=str(lm))
    with pytest.warns(UserWarning, match="does not know 75%"):
        scode.fit([nlp("Der Hund bellt.")])


def test_the_config_fits_it_and_the_language_model_is_saved(lm, corpus, tmp_path, pytestconfig):
    copy = shutil.copytree(lm, tmp_path / "lm")
    paths = {"paths.lm": str(copy), "paths.texts": str(corpus)}
    config = load_config(pytestconfig.rootpath / "configs/clss2014.cfg", overrides=paths)
    nlp = load_model_from_config(config, auto_fill=True)
    nlp.initialize()
    expected = nlp(KITCHEN[0])._.sts_scode(nlp(KITCHEN[1]))
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(copy)
    loaded = spacy.load(tmp_path / "saved")
    assert loaded(KITCHEN[0])._.sts_scode(loaded(KITCHEN[1])) == expected


def test_substitutes_from_a_masked_model(tmp_path):
    nlp, scode = blank(
        input="substitutes",
        lm="distilbert/distilbert-base-uncased",
        source={"@misc": "spacy_sts.MaskedSubstitutes.v1"},
    )
    texts = [
        "He drank a cup of tea.",
        "She sipped her mug of coffee.",
        "Stocks fell [MASK] on Monday.",
    ]
    scode.fit(nlp.pipe(texts))
    assert "coffee" in scode.observe([nlp(texts[0])])[0].expected()[0]
    a, b, c = nlp.pipe(texts)
    expected = a._.sts_scode(b)
    assert expected > a._.sts_scode(c)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.sts_scode.lm": "gone"})
    assert loaded(texts[0])._.sts_scode(loaded(texts[1])) == pytest.approx(expected, abs=1e-5)
