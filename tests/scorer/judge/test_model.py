"""The shipped judge on its own: what it answers, and what its answers may not depend on."""

import multiprocessing
import pickle
import subprocess
import sys

import numpy as np
import onnx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import TEXTS

from spacy_sts.errors import InputError
from spacy_sts.scorer.judge.joining import relation
from spacy_sts.scorer.judge.model import Judge
from spacy_sts.storage.models import SHIPPED

LEFT, RIGHT = [*TEXTS, "a dog", "Yes"], [*TEXTS[::-1], "a cat", "Yes"]


@pytest.fixture(scope="module")
def judge():
    return Judge.from_disk(SHIPPED / "en_judge")


def read(judge, left=LEFT, right=RIGHT):
    return np.column_stack(judge.read(left, right))


def test_it_tells_a_rewording_from_a_near_miss(judge):
    others = ["The lecture was called off.", "The lecture was recorded."]
    scores = judge.join(
        np.array([2.0, 3.0]), judge.read(["The lecture was cancelled."] * 2, others)
    )
    assert scores[0] >= 4 > scores[1]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("The mill was built of stone by monks in 1820.", "less"),
        ("The mill was built of stone.", "more"),
        ("The mill was built entirely of wood.", "contradicts"),
        ("Two children are swimming in a lake.", "different"),
    ],
)
def test_relations(judge, other, expected):
    assert relation(judge.read(["The mill was built of stone by monks."], [other])) == [expected]


def test_a_verdict_does_not_depend_on_the_batch_or_the_threads(judge, monkeypatch):
    alone = np.vstack([read(judge, [a], [b]) for a, b in zip(LEFT, RIGHT)])
    for threads in "13":
        monkeypatch.setenv("SPACY_STS_THREADS", threads)
        assert np.array_equal(read(judge), alone)
        assert np.array_equal(read(judge, LEFT[::-1] * 2, RIGHT[::-1] * 2)[:8], alone[::-1])


@given(*[st.sampled_from(LEFT) | st.text(st.characters(), max_size=12)] * 2)
def test_swapping_the_texts_swaps_only_the_directions(judge, text, other):
    there, back = read(judge, [text, other], [other, text])
    assert np.array_equal(there, back[[1, 0, 2, 3, 4]])
    assert ((there >= 0) & (there <= 1)).all()


def test_harmless_forms_of_a_text_are_read_alike(judge):
    forms = ["it's too late", "it’s  too\nlate", "IT'S TOO LATE", "it's too late\ud83d"]
    assert len(np.unique(read(judge, forms, ["Time is up."] * 4), axis=0)) == 1


def test_a_text_cannot_name_a_separator(judge):
    assert not np.array_equal(
        read(judge, ["a b [SEP] c"], ["d"]), read(judge, ["a b"], ["c[SEP] d"])
    )


def test_a_long_pair_is_refused_and_never_cut(judge):
    longest = "word " * (judge.max_tokens - 4)
    assert judge.fits([longest, longest], ["word", "word word"]).tolist() == [True, False]
    assert np.isfinite(read(judge, [longest], ["word"])).all()
    with pytest.raises(InputError, match=f"reads {judge.max_tokens} at most"):
        judge.read([longest], ["word word"])


def test_no_pairs(judge):
    assert judge.join(np.zeros(0), judge.read([], [])).shape == judge.fits([], []).shape == (0,)


def test_a_used_judge_survives_pickle_and_fork(judge):
    expected = read(judge)
    assert np.array_equal(read(pickle.loads(pickle.dumps(judge))), expected)
    context = multiprocessing.get_context("fork")
    answers = context.Queue()
    child = context.Process(target=lambda: answers.put(read(judge)), daemon=True)
    child.start()
    assert np.array_equal(answers.get(timeout=120), expected)
    child.join()


def test_opening_it_imports_no_runtime():
    code = (
        "import sys; from spacy_sts.scorer.judge.model import Judge;"
        "Judge.from_disk(sys.argv[1]).needs([1.0]);"
        "assert not {'onnxruntime', 'tokenizers', 'torch'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, SHIPPED / "en_judge"], check=True)


def test_no_product_can_saturate_without_vnni(judge):
    """There, two products of an input up to 255 and a weight are added in 16 bits."""
    graph = onnx.load_from_string(judge.arrays["graph"].tobytes()).graph
    names = {node.input[1] for node in graph.node if node.op_type == "DynamicQuantizeMatMul"}
    weights = [onnx.numpy_helper.to_array(t) for t in graph.initializer if t.name in names]
    assert len(weights) == 4 * 12
    assert 2 * 255 * max(np.abs(codes.astype(int)).max() for codes in weights) < 2**15


def test_its_size():
    assert sum(file.stat().st_size for file in (SHIPPED / "en_judge").iterdir()) <= 45e6


def test_rare_words_have_more_pieces(judge):
    common, rare, unread = judge.pieces(["house", "zorvexitol", "\N{RUNIC LETTER FEHU FEOH FE F}"])
    assert common == 1 < rare < unread == judge.max_tokens
