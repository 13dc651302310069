"""Every feature against a plain definition. The links are taken as given, and tested apart."""

from functools import cached_property
from itertools import pairwise, permutations

import numpy as np
import pytest
from rapidfuzz.distance import OSA

from spacy_sts.scorer import words as flag
from spacy_sts.scorer.batch import Batch
from spacy_sts.scorer.comparing import compare
from spacy_sts.scorer.features.columns import NAMES
from spacy_sts.scorer.relations import first_from
from spacy_sts.training.scorer.relations import with_swaps
from spacy_sts.training.scorer.swaps import Swap

PAIRS = [
    ("A man is slicing an onion.", "Someone cuts a vegetable with a knife."),
    ("A dog and a dog saw 4 Zorblatts.", "The animal saw 16 big cats and Peter."),
    ("The door was open.", "The door was not closed."),
    ("Prices rose in Rome.", "Prices fell in Rome."),
    ("Tom is taller than Jim.", "Jim is taller than Tom."),
    ("A red car hit a blue truck.", "A blue car hit a red truck."),
    ("Part AB1234 failed to start", "Part AB 1234 starts"),
    ("He bought a large form", "He purchased a large foam today"),
    ("I like tea very much", "I like green tea very much"),
    ("The cat sleeps", "The dog sleeps"),
    ("Buy xq500 now", "Buy xq700 now"),
]
VERDICTS = {
    ("bought", "purchased"): (1.0, 0.0),
    ("cat", "dog"): (0.0, 0.8),
    ("cats", "dog"): (0.0, 0.8),
}
# What depends on many rules is written out: the words of each pair that have the feature.
LISTED = {
    "joined": {6: ["ab1234", "ab", "1234"]},
    "transposed": {4: ["tom", "jim"], 5: ["red", "blue"]},
    "swapped": {5: ["red", "blue", "car", "truck"]},
    "conflict": {
        10: ["xq500", "xq700"],
        1: ["4", "16"],
        3: ["rose", "fell"],
        4: ["tom", "jim"],
        5: ["red", "blue"],
    },
    "opposite": {3: ["rose", "fell"]},
    "negated_opposite": {2: ["open", "closed"]},
}


def cosine(x, y):
    return x @ y / np.sqrt((x @ x) * (y @ y) + 1e-12)


def size(amount):
    return np.log1p(amount / (1 + amount / 300))


def overlap(x, y):
    return bin(int(x) & int(y)).count("1") / bin(int(x) | int(y)).count("1")


class Text:
    """One text of a pair, word by word."""

    def __init__(self, batch, ids, links):
        self.batch, self.ids, self.links, self.n = batch, ids, links.tolist(), len(ids)
        self.strings = [batch.terms.strings[word] for word in ids]
        for name in ("vectors", "weights", "names", "frequencies", "stems", "parts", "families"):
            setattr(self, name, getattr(batch.words, name)[ids])
        self.flags, self.values = batch.words.flags[ids], batch.words.values[ids]
        self.bigrams, self.counts = batch.words.bigrams[ids], np.bincount(ids)[ids]
        self.type_mass = self.weights * (1 + np.log(self.counts))
        self.mass = self.type_mass / self.counts
        self.shares, self.sum = self.mass / self.mass.sum(), self.mass @ self.vectors

    @cached_property
    def cosines(self):
        return np.where(self.ids[:, None] == self.other.ids, 1, self.vectors @ self.other.vectors.T)

    @cached_property
    def best(self):
        return self.cosines.max(axis=1).clip(0)

    @cached_property
    def rest(self):
        return self.mass * np.minimum(1, 2 * (1 - self.best))

    @cached_property
    def remainder(self):
        return self.rest @ self.vectors

    def has(self, i, kind):
        return bool(self.flags[i] & kind)

    def match(self, i):
        return int(self.cosines[i].argmax()) if self.best[i] > 0 else 0

    def likeness(self, i, j):
        """The cosine of two words. The places outside the two texts are like each other alone."""
        inside = 0 <= i < self.n, 0 <= j < self.other.n
        return self.cosines[i, j] if all(inside) else float(not any(inside))

    def slot(self, i):
        return max((k for k in range(i) if not self.has(k, flag.DETERMINER)), default=-1)

    def negated(self, i):
        return any(self.has(k, flag.NEGATION) for k in range(max(0, i - 3), i))

    def same_stem(self, i, j):
        return self.ids[i] == self.other.ids[j] or 0 <= self.stems[i] == self.other.stems[j]

    def related(self, name, first, second):
        return min(first, second) >= 0 and first << 32 | second in getattr(
            self.batch.relations, name
        )

    def to_match(self, i, name, turned=False):
        stems = self.stems[i], self.other.stems[self.match(i)]
        return not self.same_stem(i, self.match(i)) and self.related(
            name, *stems[:: 1 - 2 * turned]
        )

    def is_distinct(self, i):
        return not (self.same_stem(i, self.match(i)) or self.to_match(i, "synonyms"))

    def same_family(self, i, level):
        return 0 <= self.families[i, level] == self.other.families[self.match(i), level]

    def opposed(self, i):
        theirs = set(self.other.stems) - set(self.stems)
        return self.is_distinct(i) and any(
            self.related("antonyms", self.stems[i], s) for s in theirs
        )

    def nearest_number(self, i):
        numbers = [
            abs(v) for j, v in enumerate(self.other.values) if self.other.has(j, flag.NUMBER)
        ]
        own = abs(self.values[i])
        ratios = [(min(own, v) + 1e-3) / (max(own, v) + 1e-3) for v in numbers]
        return max(ratios, default=0) if self.has(i, flag.NUMBER) else 0

    def second_best(self, i):
        distinct = np.unique(self.other.ids, return_index=True)[1]
        return sorted([0, 0, *self.cosines[i, distinct]])[-2]

    def listed(self, name, i):
        return self.strings[i] in LISTED[name].get(self.pair, ())

    def kept(self, i):
        return 0 <= i < self.n and self.links[i] >= 0 and self.same_stem(i, self.links[i])

    def changed(self, i):
        return not self.kept(i) and not self.listed("joined", i)

    def gap(self, i):
        """The run of words that are not kept, around word i."""
        start = max((k + 1 for k in range(i) if self.kept(k)), default=0)
        return range(start, min((k for k in range(i, self.n) if self.kept(k)), default=self.n))

    def beside_links(self, i):
        """The other text's places after the link on the gap's left, and at that on its right."""
        gap = self.gap(i)
        left = self.links[gap.start - 1] + 1 if gap.start else 0
        return left, self.links[gap.stop] if gap.stop < self.n else self.other.n

    def run(self, start, step):
        """Up to six words of the other text that are not kept, from one place on."""
        places = range(start, start + 6 * step, step)
        ends = [k for k, j in enumerate(places) if not 0 <= j < self.other.n or self.other.kept(j)]
        return sorted(places[: min(ends, default=6)])

    def enclosed(self, i):
        left, right = self.beside_links(i)
        return right in (left + len(self.run(left, 1)), left + 1)

    def facing(self, i):
        (left, right), gap = self.beside_links(i), self.gap(i)
        near = i - gap.start < 6, gap.stop - 1 - i < 6
        if self.enclosed(i) and any(near):
            return list(range(left, right))
        return self.run(left, 1) * near[0] + self.run(right - 1, -1) * near[1]

    def substitute(self, i):
        return max(self.facing(i), key=lambda j: self.cosines[i, j], default=None)

    def verdict(self, i, column):
        options = [j for j in (self.substitute(i), self.links[i]) if j not in (None, -1)]
        j = max(options, key=lambda j: self.cosines[i, j], default=None)
        words = () if j is None else (self.strings[i], self.other.strings[j])
        return max((VERDICTS.get(two, (0, 0))[column] for two in permutations(words)), default=0)

    def nearness(self, i, step):
        around = [k for k in range(i + step, i + 5 * step, step) if 0 <= k < self.n]
        k = next((k for k in around if not self.has(k, flag.FUNCTION)), -1)
        return np.clip((k - i) / (self.links[k] - self.links[i]), -1, 1) if self.kept(k) else 0

    def reattached(self, i):
        after = self.links[i] + 1
        if not self.other.kept(after) or self.has(i, flag.FUNCTION):
            return False
        return not self.other.has(after, flag.FUNCTION) and self.other.links[after] - i not in (
            1,
            2,
        )

    def column(self, name):
        return np.array([WORD[name](self, i) for i in range(self.n)], float)


def linked(define):
    return lambda t, i: define(t, i, t.links[i]) if t.links[i] >= 0 else 0


def if_kept(define):
    return lambda t, i: define(t, i) if t.kept(i) else 0


def if_changed(define):
    return lambda t, i: define(t, i) if t.changed(i) else 0


def substituted(define):
    return if_changed(lambda t, i: define(t, i, t.substitute(i)) if t.facing(i) else 0)


WORD = {
    "link": linked(lambda t, i, j: t.cosines[i, j]),
    "exact": linked(lambda t, i, j: t.ids[i] == t.other.ids[j]),
    "best": lambda t, i: t.best[i],
    "second_best": Text.second_best,
    "same_stem": lambda t, i: t.same_stem(i, t.match(i)),
    "synonym": lambda t, i: t.to_match(i, "synonyms"),
    "opposed": Text.opposed,
    "spelling": lambda t, i: max(overlap(t.bigrams[i], other) for other in t.other.bigrams),
    "nearest_number": Text.nearest_number,
    "other_sum": lambda t, i: cosine(t.vectors[i], t.other.sum),
    "own_sum": lambda t, i: cosine(t.vectors[i], t.sum),
    "other_remainder": lambda t, i: (
        t.vectors[i] @ t.other.remainder / (np.linalg.norm(t.other.remainder) + 0.1)
    ),
    "weight": lambda t, i: np.log1p(t.weights[i]),
    "share": lambda t, i: np.sqrt(t.shares[i]),
    "match_weight": lambda t, i: np.log1p(t.other.weights[t.match(i)]),
    "is_number": lambda t, i: t.strings[i].isdigit(),
    "is_name": lambda t, i: t.names[i],
    "match_is_name": lambda t, i: t.other.names[t.match(i)],
    "is_negation": lambda t, i: t.strings[i] == "not",
    "is_function": lambda t, i: t.strings[i] in t.table.meta["lexicon"]["function"],
    "is_unknown": lambda t, i: t.strings[i] in ("zorblatts", "ab1234", "xq500", "xq700"),
    "before": linked(lambda t, i, j: t.likeness(i - 1, j - 1)),
    "after": linked(lambda t, i, j: t.likeness(i + 1, j + 1)),
    "slot": linked(lambda t, i, j: t.likeness(t.slot(i), t.other.slot(j))),
    "distance": linked(lambda t, i, j: abs((i + 0.5) / t.n - (j + 0.5) / t.other.n)),
    "negated": linked(lambda t, i, j: t.negated(i) != t.other.negated(j)),
    "earliness": lambda t, i: 1 / (1 + i),
    "is_noun": lambda t, i: t.parts[i, 0],
    "is_verb": lambda t, i: t.parts[i, 1],
    "is_adjective": lambda t, i: t.parts[i, 2],
    "hyponym": lambda t, i: t.to_match(i, "hypernyms"),
    "hypernym": lambda t, i: t.to_match(i, "hypernyms", turned=True),
    "same_parent": lambda t, i: t.is_distinct(i) and t.same_family(i, 0),
    "same_field": lambda t, i: t.is_distinct(i) and t.same_family(i, 1),
    "frequency": lambda t, i: t.frequencies[i],
    "kept": Text.kept,
    "enclosed": if_changed(Text.enclosed),
    "inserted": if_changed(lambda t, i: t.enclosed(i) and not t.facing(i)),
    "gap": if_changed(
        lambda t, i: 1 / max(1, sum(not t.has(k, flag.DETERMINER) for k in t.gap(i)))
    ),
    "facing": substituted(lambda t, i, j: 1 / len(t.facing(i))),
    "substitute": substituted(lambda t, i, j: t.cosines[i, j]),
    "substitute_spelling": substituted(lambda t, i, j: overlap(t.bigrams[i], t.other.bigrams[j])),
    "one_slip": substituted(lambda t, i, j: OSA.distance(t.strings[i], t.other.strings[j]) == 1),
    "entailed": if_changed(lambda t, i: t.verdict(i, 0)),
    "contradicted": if_changed(lambda t, i: t.verdict(i, 1)),
    "previous_near": if_kept(lambda t, i: t.nearness(i, -1)),
    "next_near": if_kept(lambda t, i: t.nearness(i, 1)),
    "reattached": if_kept(Text.reattached),
    "implies_negation": lambda t, i: t.strings[i] == "failed",
    "is_code": lambda t, i: t.strings[i] in ("ab1234", "xq500", "xq700"),
    "is_preposition": lambda t, i: t.strings[i] in ("with", "in", "to"),
    **{name: lambda t, i, name=name: t.listed(name, i) for name in LISTED},
}
TEXT = {
    "length": lambda t: size(t.n),
    "total_weight": lambda t: size(t.mass.sum()),
    "coherence": lambda t: np.linalg.norm(t.sum) / t.mass.sum(),
    "remainder_share": lambda t: t.rest.sum() / t.mass.sum(),
    "remainder_weight": lambda t: size(t.rest.sum()),
    "mean_best": lambda t: t.shares @ t.best,
    "overlap": lambda t: t.column("exact").mean(),
    "order_kept": lambda t: (
        ((t.links[0] == 0) + sum(j >= 0 and j == last + 1 for last, j in pairwise(t.links))) / t.n
    ),
    "has_negation": lambda t: "not" in t.strings,
    "has_number": lambda t: any(map(str.isdigit, t.strings)),
    "has_own_number": lambda t: any(map(str.isdigit, set(t.strings) - set(t.other.strings))),
    "heaviest_unmatched": lambda t: max(np.log1p(t.weights) * (1 - t.best)),
    "opposed_share": lambda t: np.sqrt(t.shares @ t.column("opposed")),
    "swapped_share": lambda t: np.sqrt(t.shares @ t.column("swapped")),
    "changed_share": lambda t: np.mean([t.changed(i) for i in range(t.n)]),
    "changes": lambda t: np.log1p(sum(map(t.changed, range(t.n)))),
    "content_changes": lambda t: np.log1p(
        sum(t.changed(i) and not t.has(i, flag.FUNCTION) for i in range(t.n))
    ),
    "breaks": lambda t: np.log1p(
        sum(j < last for last, j in pairwise(t.links[i] for i in range(t.n) if t.kept(i)))
    ),
}


def sums_by_power(power):
    return lambda *texts: cosine(*(t.type_mass**power / t.counts @ t.vectors for t in texts))


PAIR = {
    "sums": sums_by_power(1),
    "remainders": lambda a, b: cosine(a.remainder, b.remainder),
    "first_words": lambda a, b: a.cosines[0, 0],
    "one_negated": lambda a, b: ("not" in a.strings) != ("not" in b.strings),
    "squared_sums": sums_by_power(2),
    "rooted_sums": sums_by_power(0.5),
    "encoder": lambda a, b: a.encoded @ b.encoded,
    "other_code": lambda a, b: "xq500" in a.strings + b.strings,
    "changed_fact": lambda a, b: a.pair in LISTED["conflict"],
}


@pytest.fixture(scope="module")
def described(sts):
    """The features of all the pairs, and their texts in the features' order."""
    swaps = [Swap(*words, *verdict) for words, verdict in VERDICTS.items()]
    table = with_swaps(sts.get_pipe("sts").stored.table, swaps)
    encoded = np.random.default_rng(0).uniform(-1, 1, (2 * len(PAIRS), 3)).astype(np.float32)
    batch = Batch(table, [text for pair in PAIRS for text in pair], encoded)
    lefts = np.arange(0, 2 * len(PAIRS), 2)
    (compared,) = compare(lambda found: found, batch, lefts, lefts + 1, by_context=True)
    features, words = compared.features, np.split(batch.terms.ids, batch.terms.offsets[1:])
    links, texts = np.split(compared.alignment.tokens["partner"], features.offsets[1:]), []
    for pair, left in enumerate(lefts):
        for text in sorted([left, left + 1], key=lambda text: batch.signatures[text]):
            texts.append(Text(batch, words[text], links[len(texts)]))
            vars(texts[-1]).update(pair=pair, table=table, encoded=encoded[text])
        texts[-1].other, texts[-2].other = texts[-2], texts[-1]
    return features, texts


def check(found, expected, labels):
    expected = np.array(expected, float)
    assert np.ptp(expected) > 0, "these pairs do not exercise the feature"
    assert [label for label, error in zip(labels, found - expected) if abs(error) > 2e-3] == []


@pytest.mark.parametrize("name", NAMES["word"])
def test_word_feature(described, name):
    features, texts = described
    expected = np.concatenate([text.column(name) for text in texts])
    labels = [(text.pair, word) for text in texts for word in text.strings]
    check(features.words[:, NAMES["word"].index(name)], expected, labels)


@pytest.mark.parametrize("name", NAMES["text"])
def test_text_feature(described, name):
    features, texts = described
    labels = [text.strings for text in texts]
    check(features.texts[:, NAMES["text"].index(name)], list(map(TEXT[name], texts)), labels)


@pytest.mark.parametrize("name", NAMES["pair"])
def test_pair_feature(described, name):
    features, texts = described
    expected = list(map(PAIR[name], texts[::2], texts[1::2]))
    check(features.pairs[:, NAMES["pair"].index(name)], expected, PAIRS)


def test_the_links_are_greedy_and_mutual(described):
    for text in described[1]:
        free, total = text.cosines.copy(), 0
        while free.max() > 0:
            i, j = np.unravel_index(free.argmax(), free.shape)
            total += free[i, j]
            free[i], free[:, j] = 0, 0
        assert text.column("link").sum() == pytest.approx(total, abs=1e-3)
        assert all(text.other.links[j] == i for i, j in enumerate(text.links) if j >= 0)


def test_shares_and_text_vectors(described):
    features, texts = described
    assert features.shares == pytest.approx(np.concatenate([t.shares for t in texts]), abs=1e-5)
    vectors = texts[0].batch.vectors()
    expected = [cosine(a.sum, b.sum) for a, b in zip(texts[::2], texts[1::2])]
    assert (vectors[::2] * vectors[1::2]).sum(axis=1) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("size", range(10))
def test_the_binary_search(size):
    keys, wanted = np.arange(size) // 2 * 2, range(-1, size + 2)
    assert [first_from(keys, key) for key in wanted] == np.searchsorted(keys, wanted).tolist()
