"""The rules that every score keeps."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pipelines import scores
from samples import TEXTS, sentences
from spacy.tokens import Doc

WORDS = (
    "the a not dog dogs cat bank river run ran red hot cold 3 three Zorblatt qqq ? . \n 😀 café 猫"
)
texts = st.one_of(
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=12).map(" ".join),
    st.text(st.characters(exclude_categories=["Cs"]), max_size=12),
)


def same(expected):
    return pytest.approx(expected, abs=1e-5)


@given(texts, texts)
def test_finite_in_range_and_symmetric(pipeline, kind, first, second):
    a, b = pipeline.pipe([first, second])
    for name, options, _, low, high in kind.calls:
        score = getattr(a._, name)(b, **options)
        assert type(score) is float and low <= score <= high
        assert getattr(b._, name)(a, **options) == same(score)


@given(st.one_of(texts, st.sampled_from(["the of and", "?!", "xqzv wvvk", "\u200b", "-"])))
def test_a_text_gets_the_top_score_against_itself(pipeline, kind, text):
    expected = [high if text.strip() else 0 for *_, high in kind.calls]
    assert scores(kind, pipeline.pipe([text, text])) == same(expected)


@pytest.mark.parametrize("blank", ["", " ", "\n\t \xa0"])
def test_blank_scores_zero_with_no_warning(pipeline, kind, blank):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert set(scores(kind, pipeline.pipe([TEXTS[0], blank, blank, "the"]))) == {0}


@given(st.lists(texts, min_size=1, max_size=4))
def test_batch_and_order_change_nothing(pipeline, kind, strings):
    docs = list(pipeline.pipe([*strings, TEXTS[0]]))
    component = pipeline.get_pipe(kind.factories[-1])
    for name, options, batch_options, *_ in kind.calls:
        singly = [getattr(doc._, name)(docs[0], **options) for doc in docs]
        assert component.matrix(iter(docs), docs, **batch_options)[:, 0] == same(singly)
        assert component.pairs(docs[::-1], [docs[0]] * len(docs), **batch_options) == same(
            singly[::-1]
        )


def test_thread_count_changes_nothing(pipeline, kind, monkeypatch):
    docs = list(pipeline.pipe(sentences(40) + TEXTS))
    component = pipeline.get_pipe(kind.factories[-1])
    for *_, options, _, _ in kind.calls:
        found = []
        for threads in ("1", "4"):
            monkeypatch.setenv("SPACY_STS_THREADS", threads)
            found.append(component.matrix(docs, docs, **options))
        assert found[0] == same(found[1])


def test_eight_threads_at_once(pipeline, kind):
    docs = list(pipeline.pipe(TEXTS))
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda _: scores(kind, docs), range(16)))
    assert found == [same(scores(kind, docs))] * 16


def test_a_span_scores_as_its_own_doc_would(pipeline, kind):
    doc = pipeline(" ".join(TEXTS[:3]))
    spans = [doc[:7], doc[7:15], doc[17:21], doc[3:3], doc[:]]
    copies = []
    for span in spans:
        heads = [(t.head if span.start <= t.head.i < span.end else t).i - span.start for t in span]
        parse = {"heads": heads, "deps": [t.dep_ for t in span], "lemmas": [t.lemma_ for t in span]}
        words, spaces = [t.text for t in span], [bool(t.whitespace_) for t in span]
        copies.append(Doc(doc.vocab, words, spaces, **(parse if kind.parses else {})))
    assert scores(kind, spans) == same(scores(kind, copies))


def test_empty_batches(pipeline, kind):
    component = pipeline.get_pipe(kind.factories[-1])
    assert component.pairs([], []).shape == (0,)
    assert component.matrix([], [pipeline("x")]).shape == (0, 1)


def test_wrong_arguments_are_explained(pipeline, kind):
    component, doc = pipeline.get_pipe(kind.factories[-1]), pipeline("A dog.")
    no_text = doc[0] if kind.factories[-1] == "sts" else "A cat."  # `sts` takes a string
    with pytest.raises(TypeError, match="pass a token as"):
        getattr(doc._, kind.calls[0][0])(no_text)
    with pytest.raises(TypeError, match="in a list"):
        component.pairs(doc, doc)
    with pytest.raises(ValueError, match="matrix"):
        component.pairs([doc], [doc, doc])
    with pytest.raises(ValueError, match="limit"):
        component.pairs([doc], [Doc(doc.vocab, ["x"] * 100_001)])
    with pytest.raises(ValueError, match="limit"):
        component.matrix([doc] * 40_000, [doc] * 40_000)


def test_a_huge_token_and_a_repeated_word(pipeline, kind):
    def doc(words):
        heads = [max(0, i - 1) for i in range(len(words))]
        return Doc(pipeline.vocab, words, heads=heads, deps=["dep"] * len(words), lemmas=words)

    huge, repeated = doc(["x" * 1_000_000]), doc(["dog"] * 10_000)
    assert np.isfinite(
        scores(kind, [huge, doc(["x", "cat"]), repeated, doc(["cat"] * 10_000)])
    ).all()


def test_scores_inside_a_memory_zone(pipeline, kind):
    strings = ["Blorfed gizmos hum.", "Quuxed gizmos hum."]
    with pipeline.memory_zone():
        inside = scores(kind, pipeline.pipe(strings))
    assert inside == same(scores(kind, pipeline.pipe(strings)))
