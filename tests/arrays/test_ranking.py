import numpy as np
import pytest

from spacy_sts.arrays.ranking import ranks_in_groups, top_k


@pytest.mark.parametrize("k", [1, 7, 200, 500])
def test_top_k_is_the_start_of_a_stable_sort(k):
    values = np.random.default_rng(0).integers(0, 20, (30, 200)).astype(np.float32)
    best, columns = top_k(values, k)
    assert np.array_equal(columns, np.argsort(-values, axis=1, kind="stable")[:, :k])
    assert np.array_equal(best, -np.sort(-values)[:, :k])


def test_ranks_count_the_earlier_items_of_a_group():
    groups = np.random.default_rng(0).integers(0, 5, 50).tolist()
    expected = [groups[:i].count(group) for i, group in enumerate(groups)]
    assert ranks_in_groups(np.array(groups)).tolist() == expected
