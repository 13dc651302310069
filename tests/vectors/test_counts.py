import math
from collections import Counter

import numpy as np
import pytest

from spacy_sts.vectors.counts import Counts
from spacy_sts.vectors.ppmi import Space
from spacy_sts.vectors.settings import SpaceSettings


def shard(texts, window):
    words = sorted({word for text in texts for word in text} - {"-"}, reverse=len(texts) % 2)
    ids = np.array([words.index(word) if word != "-" else -1 for text in texts for word in text])
    return Counts.take(words, ids, np.cumsum([0, *map(len, texts)]), window, len(ids))


@pytest.mark.parametrize("window, min_count", [(1, 1), (2, 4), (5, 3)])
@pytest.mark.parametrize("marginals", ["before", "after"])
@pytest.mark.parametrize("left_out", ["", "bj"])
def test_merged_shards_give_the_plain_ppmi(window, min_count, marginals, left_out):
    rng = np.random.default_rng(window)
    texts = [list(rng.choice(list("aaabbcdefghij-"), rng.integers(1, 12))) for _ in range(60)]
    counts = Counter(
        (w, d)
        for text in texts
        for i, w in enumerate(text)
        for j, d in enumerate(text)
        if 0 < abs(i - j) <= window and not {w, d} & {"-", *left_out}
    )
    frequent = {pair: n for pair, n in counts.items() if n >= min_count}
    totals = Counter()
    for (w, _), n in (counts if marginals == "before" else frequent).items():
        totals[w] += n
    pmi = {
        (w, d): math.log(n * totals.total() / totals[w] / totals[d])
        for (w, d), n in frequent.items()
    }

    merged = Counts.merge(shard(part, window) for part in (texts[:3], texts[3:7], texts[7:]))
    settings = SpaceSettings(min_count, marginals)
    space = Space.from_counts(merged, settings, {}, left_out)
    indptr, indices, data = space.csr
    found = {
        (word, space.words[indices[p]]): data[p]
        for row, word in enumerate(space.words)
        for p in range(indptr[row], indptr[row + 1])
    }
    assert found == pytest.approx({pair: value for pair, value in pmi.items() if value > 0})
    assert (
        space.fingerprint
        == Space.from_counts(shard(texts, window), settings, {}, left_out).fingerprint
    )
