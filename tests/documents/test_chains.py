"""The heaviest chain, against trying every subset."""

from itertools import combinations, pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sts.documents.chains import heaviest_chain

PLACES = st.tuples(st.integers(0, 6), st.integers(0, 6))


def rises(pairs):
    return all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(pairs))


@settings(max_examples=100)
@given(st.dictionaries(PLACES, st.integers(1, 9), max_size=9))
def test_no_chain_is_heavier(weights):
    pairs = list(weights)
    chain = [pairs[k] for k in heaviest_chain(pairs, list(weights.values()))]
    subsets = (s for size in range(len(pairs) + 1) for s in combinations(sorted(pairs), size))
    assert rises(chain)
    assert sum(map(weights.get, chain)) == max(
        sum(map(weights.get, subset)) for subset in subsets if rises(subset)
    )
