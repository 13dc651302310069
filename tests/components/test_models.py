"""Which model a Doc is scored with, and models that cannot be used."""

import json
import shutil

import numpy as np
import pytest
import spacy
from samples import TEXTS, sentences
from spacy.tokens import Doc

from spacy_sts.corpora.corpus import Corpus
from spacy_sts.storage.models import SHIPPED
from spacy_sts.training.vectors.space import build_space

PAIR = ["The cook slices bread.", "My sister cooks rice."]


@pytest.fixture(scope="module")
def space(corpus, tmp_path_factory):
    folder = tmp_path_factory.mktemp("space")
    build_space(Corpus(corpus), folder)
    return folder


def own_pipeline(factory, new_parser, space):
    nlp = new_parser()
    if factory == "sts_vectors":
        nlp.add_pipe(factory, config={"model": str(space)})
    elif factory == "sts_scode":
        nlp.add_pipe(factory, config={"seed": 1}).fit(nlp.pipe(sentences(20)))
    else:
        nlp.add_pipe("sts_vectors")
        docs = list(nlp.pipe(sentences(60)))
        nlp.add_pipe(factory).fit(docs[:30], docs[30:], np.linspace(0, 5, 30))
    return nlp


@pytest.mark.parametrize(
    "factory, extension",
    [("sts_vectors", "sts_add"), ("sts_mixture",) * 2, ("sts_scode",) * 2, ("sts",) * 2],
)
def test_two_pipelines_keep_their_own_models(factory, extension, new_parser, space, tmp_path):
    usual = new_parser()
    for name in dict.fromkeys(["sts_vectors", factory]):
        usual.add_pipe(name)
    if factory == "sts_scode":
        usual.get_pipe(factory).fit(usual.pipe(sentences(20)))
    a, b = usual.pipe(PAIR)
    before = getattr(a._, extension)(b)

    own = own_pipeline(factory, new_parser, space)
    c, d = own.pipe(PAIR)
    changed = getattr(c._, extension)(d)
    assert getattr(a._, extension)(b) == before != pytest.approx(changed)
    with pytest.raises(ValueError, match="same pipeline"):
        getattr(a._, extension)(d)

    own.to_disk(tmp_path)
    for loaded in (
        spacy.load(tmp_path),
        usual.from_bytes(own.to_bytes(), exclude=new_parser().pipe_names),
    ):
        e, f = loaded.pipe(PAIR)
        assert getattr(e._, extension)(f) == pytest.approx(changed)


def test_docs_from_before_a_fit_use_the_new_weights(sts):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("sts")
    docs = list(nlp.pipe(sentences(40)))
    component.fit(docs[:20], docs[20:], np.linspace(0, 5, 20))
    assert docs[0]._.sts(nlp(TEXTS[0])) == component.pairs(docs[:1], [nlp(TEXTS[0])])[0]


def test_a_saved_pipeline_needs_the_folder_no_more(space, new_parser, tmp_path):
    folder = shutil.copytree(space, tmp_path / "space")
    nlp = own_pipeline("sts_vectors", new_parser, folder)
    expected = nlp(PAIR[0])._.sts_align(nlp(PAIR[1]))
    nlp.to_disk(tmp_path / "pipeline")
    shutil.rmtree(folder)
    loaded = spacy.load(tmp_path / "pipeline")
    assert loaded(PAIR[0])._.sts_align(loaded(PAIR[1])) == expected


def test_a_mixture_on_another_space_warns(space, new_parser):
    nlp = own_pipeline("sts_vectors", new_parser, space)
    nlp.add_pipe("sts_mixture")
    with pytest.warns(UserWarning, match="fitted on another space"):
        nlp(PAIR[0])._.sts_mixture(nlp(PAIR[1]))


def test_a_folder_that_appears_later_is_used(space, tmp_path):
    nlp = spacy.blank("en")
    component = nlp.add_pipe("sts_vectors", config={"model": str(tmp_path / "late")})
    with pytest.raises(ValueError, match="There is no model"):
        nlp("text")
    shutil.copytree(space, tmp_path / "late")
    assert "bread" in component.dimensions


def truncate(folder):
    file = max(folder.glob("*.npy"), key=lambda f: f.stat().st_size)
    file.write_bytes(file.read_bytes()[:200])


def flip_a_byte(folder):
    file = next(folder.glob("indices.*"))
    file.write_bytes(file.read_bytes()[:-1] + b"\x7f")


def make_newer(folder):
    manifest = json.loads((folder / "meta.json").read_text())
    (folder / "meta.json").write_text(json.dumps({**manifest, "version": 99}))


@pytest.mark.parametrize(
    "damage, message",
    [
        (truncate, "build it again"),
        (flip_a_byte, "fingerprint"),
        (make_newer, "Upgrade spacy-sts"),
        (shutil.rmtree, "There is no model"),
        (lambda f: (f / "meta.json").write_text('{"lang": "en"}'), "not a spacy-sts model"),
        (
            lambda f: shutil.copytree(SHIPPED / "en_mixture", f, dirs_exist_ok=True),
            "'space' is needed",
        ),
    ],
)
def test_an_unusable_folder_is_explained(space, tmp_path, damage, message):
    damage(folder := shutil.copytree(space, tmp_path / "space"))
    nlp = spacy.blank("en")
    nlp.add_pipe("sts_vectors", config={"model": str(folder)})
    with pytest.raises(ValueError, match=message):
        nlp("text")


@pytest.mark.parametrize("factory", ["sts_vectors", "sts_mixture"])
def test_another_language_is_explained(factory):
    nlp = spacy.blank("de")
    nlp.add_pipe(factory)
    with pytest.raises(ValueError, match="English only.*model"):
        nlp("Ein Hund bellt.")


def test_a_model_or_a_text_of_another_language(space, sts):
    nlp = spacy.blank("de")
    with pytest.raises(ValueError, match="same pipeline|pipeline that holds"):
        sts.get_pipe("sts").pairs([nlp("Hund")], [sts("dog")])
    nlp.add_pipe("sts_vectors", config={"model": str(space)})
    with pytest.raises(ValueError, match="of one language"):
        nlp("Hund")


def test_a_doc_from_a_pipeline_without_the_component(sts):
    plain = spacy.blank("en")
    with pytest.raises(ValueError, match='add_pipe\\("sts"\\)'):
        plain("a")._.sts(plain("b"))
    plain.add_pipe("sts_mixture")
    with pytest.raises(ValueError, match='add_pipe\\("sts_vectors"\\)'):
        plain("a")._.sts_mixture(plain("b"))


def test_missing_lemmas_or_parse():
    nlp = spacy.blank("en")
    nlp.add_pipe("sts_vectors")
    with pytest.raises(ValueError, match="pipeline with a lemmatizer"):
        nlp("dogs")._.sts_add(nlp("cats"))
    doc = Doc(nlp.vocab, ["dogs"], lemmas=["dog"])
    assert doc._.sts_align(doc) == 1
    with pytest.raises(ValueError, match="pipeline with a parser"):
        doc._.sts_align(doc, vectors="ctx")
    with pytest.raises(ValueError, match="Choose from: basic, ctx"):
        doc._.sts_align(doc, vectors="context")
