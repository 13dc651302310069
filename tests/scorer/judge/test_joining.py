import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.scorer.judge.joining import Joining, Verdicts, relation

JOINING = Joining(gate=1.0, same_from=0.6, weights=[-1, 0.6, 3, 0.5, 0.2, -0.3])


def verdicts(*rows):
    return Verdicts(*np.array(rows, float).T)


@given(st.floats(0, 5), st.tuples(*[st.floats(0, 1)] * 5))
def test_the_judge_decides_the_side_of_four(fast, answers):
    turned = (answers[1], answers[0], *answers[2:])
    score, back = JOINING.join(np.array([fast, fast]), verdicts(answers, turned))
    assert 0 <= score == back < 5
    assert (score >= 4) == (answers[3] >= 0.6)


@pytest.mark.parametrize("same", [0.1, 0.9])
def test_pairs_on_one_side_keep_their_order(same):
    rising = verdicts(*[(0, 0, 0, same, likeness) for likeness in np.linspace(0.2, 1, 30)])
    assert (np.diff(JOINING.join(np.linspace(1, 5, 30), rising)) > 0).all()


def test_relations():
    expected = {
        (0.9, 0.1, 0.0): "more",
        (0.1, 0.9, 0.0): "less",
        (0.1, 0.0, 0.9): "contradicts",
        (0.3, 0.0, 0.3): "different",
        (0.9, 0.9, 0.0): "different",  # a rule held the pair under 4.0
    }
    assert relation(verdicts(*[(*row, 0, 0) for row in expected])) == list(expected.values())
