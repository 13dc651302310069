import numpy as np
import pytest

from spacy_sts.arrays.links import check_linkable, greedy_links


@pytest.mark.parametrize("seed", range(200))
def test_links_equal_going_down_the_sorted_list(seed):
    rng = np.random.default_rng(seed)
    n, m = rng.integers(1, 8, 2)
    cosines = (rng.integers(-1, 5, (n, m)) / 4).astype(np.float32)  # with many ties
    left, right = rng.integers(1, 4, n), rng.integers(1, 4, m)
    found = sorted(map(tuple, greedy_links(cosines, left, right)))
    expected = []
    for negated, i, j in sorted((-c, i, j) for (i, j), c in np.ndenumerate(cosines)):
        if negated < 0 and (times := min(left[i], right[j])):
            expected.append((i, j, times))
            left[i] -= times
            right[j] -= times
    assert found == sorted(expected)


def test_too_many_cosines_are_refused():
    with pytest.raises(ValueError, match="chapters or paragraphs"):
        check_linkable(np.array([10_001 * 10_000]))
