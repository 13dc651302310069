"""`sts_vectors` and `sts_mixture` against plain versions of the paper's formulas."""

import itertools

import numpy as np
import pytest
import spacy
from samples import TEXTS, sentences
from scipy import sparse
from spacy.tokens import Doc

from spacy_sts.vectors import measures as kernels


@pytest.fixture(scope="module")
def nlp(new_parser):
    nlp = new_parser()
    nlp.add_pipe("sts_vectors")
    return nlp


def dense(row):
    return row.toarray()[0].astype(float)


def cosine(x, y):
    return x @ y / np.linalg.norm(x) / np.linalg.norm(y)


def word_vectors(doc, kind):
    return [dense(row) for token in doc if (row := getattr(token._, f"sts_{kind}")).nnz]


def governor(token):
    return token.head.head if token.dep_ == "pobj" else token.head


def test_contextualization_follows_its_formula(nlp):
    space = nlp.get_pipe("sts_vectors").stored
    indptr, indices, data = space.csr
    basic = sparse.csr_array((data.astype(float), indices, indptr))
    units = basic / space.norms[:, None]
    for token in nlp("The old  coach derailed near the quiet viaduct, Zorblatt said. Rain."):
        near = [governor(token), *(t for t in token.doc if governor(t) == token)]
        near = [t for t in near if t != token and t._.sts_basic.nnz]
        weights = sum(
            units @ dense(t._.sts_basic) / np.linalg.norm(t._.sts_basic.data) for t in near
        )
        expected = dense(token._.sts_basic) * (weights if near else 1)
        np.testing.assert_allclose(dense(token._.sts_ctx), expected, rtol=1e-4, atol=1e-7)


@pytest.mark.parametrize("kind", ["basic", "ctx"])
@pytest.mark.parametrize("large", [1, 10**9], ids=["in lanes", "singly"])
def test_add_and_align_follow_their_formulas(nlp, kind, large, monkeypatch):
    monkeypatch.setattr(kernels, "_LARGE", large)
    docs = list(
        nlp.pipe([*TEXTS[:5], "The dog saw the dog chase a dog.", "A cat and a dog sleep."])
    )
    for a, b in itertools.pairwise(docs):
        left, right = word_vectors(a, kind), word_vectors(b, kind)
        sums = (sum(v / np.linalg.norm(v) for v in side) for side in (left, right))
        assert a._.sts_add(b, vectors=kind) == pytest.approx(cosine(*sums), abs=1e-5)
        ranked = sorted(
            (-cosine(x, y), i, j) for i, x in enumerate(left) for j, y in enumerate(right)
        )
        total, taken = 0, set()
        for negated, i, j in ranked:
            if not taken & {("left", i), ("right", j)}:
                total -= negated
                taken |= {("left", i), ("right", j)}
        expected = total / max(len(left), len(right))
        assert a._.sts_align(b, vectors=kind) == pytest.approx(expected, abs=1e-5)


def test_the_papers_add_sums_vectors_as_they_are(new_parser):
    nlp = new_parser()
    nlp.add_pipe("sts_vectors", config={"unit_length": False})
    a, b = nlp.pipe(TEXTS[:2])
    expected = cosine(sum(word_vectors(a, "basic")), sum(word_vectors(b, "basic")))
    assert a._.sts_add(b) == pytest.approx(expected, abs=1e-5)


def test_overlap_keeps_stop_words_and_drops_punctuation(nlp):
    assert nlp("The dogs barked!")._.sts_overlap(nlp("the dog sleeps.")) == 2 / 4


def test_unknown_words_match_only_themselves(nlp):
    assert nlp("Zorblatt Quindrex")._.sts_align(nlp("Zorblatt Vexmor")) == 0.5
    assert nlp("Zorblatt")._.sts_add(nlp("Quindrex")) == 0


@pytest.mark.parametrize(
    "word, one, other",
    [
        ("coach", ("The coach derailed.", "train"), ("The football coach", "team")),
        ("bank", ("The river bank", "stream"), ("The bank lends.", "money")),
        ("plant", ("A nuclear plant", "factory"), ("A flowering plant", "shrub")),
        ("star", ("A movie star", "actor"), ("A bright star", "sky")),
        ("cell", ("A prison cell", "jail"), ("A blood cell", "tissue")),
    ],
)
def test_context_moves_a_word_toward_its_sense(nlp, word, one, other):
    def leaning(vector):
        senses = (dense(nlp(sense)[0]._.sts_basic) for _, sense in (one, other))
        return np.subtract(*(cosine(dense(vector), sense) for sense in senses))

    first, second = (next(t for t in nlp(text) if t.text == word) for text, _ in (one, other))
    assert leaning(first._.sts_ctx) > leaning(first._.sts_basic) > leaning(second._.sts_ctx)


def test_the_mixture_recovers_a_polynomial(new_parser):
    nlp = new_parser()
    vectors, mixture = nlp.add_pipe("sts_vectors"), nlp.add_pipe("sts_mixture")
    docs = list(nlp.pipe(dict.fromkeys(sentences(120))))
    left, right = docs[:-1], docs[1:]
    add, overlap = (vectors.pairs(left, right, measure=m) for m in ("add", "overlap"))
    labels = 0.5 + add + 2 * add * overlap + overlap**2
    mixture.fit(left[:60], right[:60], labels[:60])
    assert mixture.pairs(left[60:], right[60:]) == pytest.approx(labels[60:], abs=1e-4)
    for scores, message in [
        ([1, 2], "at least"),
        ([1, 7], "0 to 5"),
        ([1], "one of each"),
        ([True, False], "5 for yes"),
    ]:
        with pytest.raises(ValueError, match=message):
            mixture.fit(left[:2], right[:2], scores)


def test_context_reaches_across_a_preposition(nlp):
    swam, borrowed = nlp("He swam to the bank.")[4], nlp("He borrowed from the bank.")[4]
    for sense, nearer, further in [("river", swam, borrowed), ("loan", borrowed, swam)]:
        basic = dense(nlp(sense)[0]._.sts_basic)
        assert cosine(dense(nearer._.sts_ctx), basic) > cosine(dense(further._.sts_ctx), basic)


@pytest.mark.parametrize("merger", ["merge_noun_chunks", "merge_entities"])
def test_merged_tokens_score_as_their_words(merger):
    nlp = spacy.load("en_core_web_sm")
    vectors, mixture = nlp.add_pipe("sts_vectors"), nlp.add_pipe("sts_mixture")
    texts = ["The old dogs swam to New York.", "Mary Smith's prices rose 5% in the cold winter."]
    plain = list(nlp.pipe(texts))
    nlp.add_pipe(merger, before="sts_vectors")
    merged = list(nlp.pipe(texts))
    assert all(len(a) < len(b) for a, b in zip(merged, plain))
    for measure in ("add", "align", "overlap"):
        expected = vectors.matrix(plain, plain, measure=measure)
        assert vectors.matrix(merged, plain, measure=measure) == pytest.approx(expected, abs=1e-5)
    assert mixture.pairs(merged[:1], plain[:1]) == pytest.approx(5)
    for kind in ("basic", "ctx"):
        words = sum(word_vectors(plain[0][-3:-1], kind))
        assert dense(getattr(merged[0][-2]._, f"sts_{kind}")) == pytest.approx(words, rel=1e-5)


@pytest.mark.parametrize("kind", ["basic", "ctx"])
def test_most_similar_ranks_all_words_by_cosine(nlp, kind):
    component, token = nlp.get_pipe("sts_vectors"), nlp("The coach derailed.")[1]
    space, vector = component.stored, dense(getattr(token._, f"sts_{kind}"))
    indptr, indices, data = space.csr
    cosines = sparse.csr_array((data, indices, indptr)) @ vector / space.norms
    plain = {
        word: value / np.linalg.norm(vector)
        for word, value in zip(space.words, cosines)
        if word != "coach" and word not in space.stop_words
    }
    found = component.most_similar(token, k=7, vectors=kind)
    assert [word for word, _ in found] == sorted(plain, key=plain.get, reverse=True)[:7]
    assert dict(found) == pytest.approx({word: plain[word] for word, _ in found}, abs=1e-5)


def test_most_similar_takes_a_string_and_explains_what_it_cannot_take(nlp):
    most_similar = nlp.get_pipe("sts_vectors").most_similar
    assert most_similar("Violin") == most_similar(nlp("Two violins")[1])
    for token in nlp("The Zorblatt  has 12 !"):
        with pytest.raises(ValueError, match="has no vector"):
            most_similar(token)
    with pytest.raises(ValueError, match="no context"):
        most_similar("violin", vectors="ctx")
    with pytest.raises(ValueError, match="from 1 up"):
        most_similar("violin", k=0)
    with pytest.raises(TypeError, match="doc\\[2\\]"):
        most_similar(nlp("violin"))
    with pytest.raises(ValueError, match="parse"):
        most_similar(Doc(nlp.vocab, ["violin"], lemmas=["violin"])[0], vectors="ctx")
