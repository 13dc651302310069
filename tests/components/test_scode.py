import shutil

import numpy as np
import pytest
import spacy
from samples import sentences
from spacy.tokens import Doc
from spacy.util import load_config, load_model_from_config

from spacy_sts.components.terms import read_terms
from spacy_sts.scode.embedding import Embedding
from spacy_sts.scode.observations import WordObservations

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
    assert {"coffee", "tea"} <= dict(scode.substitutes(nlp(texts[0])[5], k=5)).keys()
    a, b, c = nlp.pipe(texts)
    expected = a._.sts_scode(b)
    assert expected > a._.sts_scode(c)
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.sts_scode.lm": "gone"})
    assert loaded(texts[0])._.sts_scode(loaded(texts[1])) == pytest.approx(expected, abs=1e-5)


def test_most_similar_ranks_the_fitted_words():
    nlp, scode = blank()
    with pytest.raises(ValueError, match="not fitted"):
        scode.most_similar("soup")
    model = scode.fit(nlp.pipe(sentences(300))).stored
    points = dict(zip(model.words, model.arrays["word_points"]))
    cosines = {word: point @ points["soup"] for word, point in points.items() if word != "soup"}
    found = scode.most_similar("Soup", k=3)
    assert [word for word, _ in found] == sorted(cosines, key=cosines.get, reverse=True)[:3]
    assert dict(found) == pytest.approx({word: cosines[word] for word, _ in found}, abs=1e-5)
    assert cosines["kitchen"] > cosines["truck"]
    assert scode.most_similar(nlp("Hot soup")[1], k=3) == found
    assert len(scode.most_similar("soup", k=1000)) == len(cosines)
    with pytest.raises(ValueError, match="'the' is not among"):
        scode.most_similar("the")
    for token, count in zip(Doc(nlp.vocab, ["hot soup", "\n"]), (2, 0)):
        with pytest.raises(ValueError, match=f"holds {count} words"):
            scode.most_similar(token)


def test_most_similar_lists_no_arcs(new_parser):
    nlp = new_parser()
    scode = nlp.add_pipe("sts_scode", config={"input": "syntax"})
    doc = nlp("Old dogs bark.")
    assert dict(scode.fit([doc]).most_similar(doc[1])).keys() == {"old", "bark"}


def test_a_positions_substitutes_are_those_of_the_fit(lm):
    nlp, scode = blank(input="substitutes", lm=str(lm))
    doc = nlp(" ".join(sentences(5)) + "  The cook slices bread in the kitchen. " + ROAD * 3)
    token = next(t for t in reversed(doc) if t.text == "bread")
    found = scode.substitutes(token, k=100)
    assert {word for word, _ in found[:3]} == {"bread", "soup", "rice"}
    observations = scode.observe([doc])[0]
    whole = observations.source.substitutes(observations.tokens, np.array([token.i - 1]))
    assert [p for _, p in found] == pytest.approx(whole.probabilities[0], abs=1e-6)
    with pytest.raises(ValueError, match="whitespace"):
        scode.substitutes(next(t for t in doc if t.is_space))
    with pytest.raises(TypeError, match="no context"):
        scode.substitutes("bread")
    with pytest.raises(ValueError, match="set input to substitutes"):
        blank()[1].substitutes(token)


@pytest.mark.parametrize("input", ["words", "substitutes"])
def test_merged_tokens_are_read_as_their_words(lm, input):
    nlp, scode = blank(input=input, lm=str(lm) if input == "substitutes" else None)
    plain, merged = nlp.pipe([ROAD, ROAD])
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[:2])
    scode.fit([merged, *nlp.pipe(KITCHEN)])
    for measure in ("vectors", "points"):
        assert plain._.sts_scode(merged, measure=measure) == pytest.approx(1, abs=1e-5)


def test_a_fit_of_format_1_still_finds_its_merged_tokens():
    nlp, scode = blank()
    docs = [Doc(nlp.vocab, ["red wine", "spills"]), nlp("wine")]
    observations = WordObservations(read_terms(docs, "lower"))
    fitted = Embedding.fit(observations, scode.stored.meta, {})
    scode.from_bytes(Embedding(fitted.meta, fitted.arrays, version=1).to_bytes())
    assert scode.pairs(docs, docs, measure="points") == pytest.approx([1, 1], abs=1e-5)
    assert "red" in scode.fit(docs).stored.words
