import gzip
from collections import Counter

import kenlm
import numpy as np
import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sts.components.terms import read_terms
from spacy_sts.errors import InputError
from spacy_sts.scode import kneser_ney
from spacy_sts.scode.arpa import read_arpa
from spacy_sts.scode.ngrams import START, log_probabilities
from spacy_sts.scode.substitutes import Substitutes

NLP = spacy.blank("en")
SMALL = r"""\data\
ngram 1=4
ngram 2=2

\1-grams:
-1.0	<s>	-0.5
-0.7	</s>
-0.6	cat	-0.3
-0.9	dog	-0.2

\2-grams:
-0.2	<s> cat
-0.1	cat </s>

\end\
"""


def zipf_texts(count, seed):
    rng = np.random.default_rng(seed)
    return [
        " ".join(f"w{n % 300}" for n in rng.zipf(1.3, rng.integers(1, 12))) for _ in range(count)
    ]


def tokens(texts):
    return read_terms(list(NLP.pipe(texts)), "text")


def as_arpa(model, keep=lambda n, row: True):
    sections = [
        [
            f"{p:.7f}\t{' '.join(model.words[i] for i in gram)}" + (f"\t{b:.7f}" if b else "")
            for row, (gram, p, b) in enumerate(zip(*level))
            if keep(n, row)
        ]
        for n, level in enumerate(model.levels, start=1)
    ]
    lines = ["\\data\\", *(f"ngram {n}={len(s)}" for n, s in enumerate(sections, start=1))]
    for n, section in enumerate(sections, start=1):
        lines += ["", f"\\{n}-grams:", *section]
    return "\n".join([*lines, "", "\\end\\", ""])


@pytest.fixture(scope="module")
def trained():
    return kneser_ney.train([tokens(zipf_texts(700, 0)), tokens(zipf_texts(700, 1))], 4, 2, {})


@pytest.fixture(scope="module", params=["whole", "pruned"])
def both(trained, request, tmp_path_factory):
    """One ARPA file, as we and as kenlm read it."""
    file = tmp_path_factory.mktemp("arpa") / "model.arpa"
    file.write_text(as_arpa(trained, lambda n, row: request.param == "whole" or n < 4 or row % 3))
    return read_arpa(file), kenlm.Model(str(file))


def test_probabilities_equal_kenlms(both):
    ours, theirs = both
    for text in [*zipf_texts(30, 0), *zipf_texts(30, 5), "w1 unseen w2"]:
        ids = np.array([START, *ours.ids(text.split()), START + 1], np.int32)
        found = [
            log_probabilities(ours.levels, ids[None, max(0, i - 3) : i + 1])[0]
            for i in range(1, len(ids))
        ]
        assert found == pytest.approx([score for score, *_ in theirs.full_scores(text)], abs=1e-5)


def test_the_fast_top_100_equals_scoring_the_whole_vocabulary(both):
    ours, theirs = both
    assert len(ours.words) > 200
    texts = [*zipf_texts(4, 0), *zipf_texts(4, 6), "w1 unseen w2", "w1"]
    places = [(text.split(), i) for text in texts for i in range(len(text.split()))]
    found = ours.substitutes(tokens(texts), np.arange(len(places)))
    for (words, i), ids, probabilities in zip(places, found.ids, found.probabilities):
        whole = np.array(
            [theirs.score(" ".join([*words[:i], x, *words[i + 1 :]])) for x in ours.words]
        )
        assert len(set(ids)) == 100 and ids.min() >= 3
        assert whole[ids] == pytest.approx(np.sort(whole[3:])[::-1][:100], abs=1e-4)
        assert probabilities == pytest.approx(10 ** whole[ids] / np.sum(10 ** whole[ids]), rel=1e-3)


def test_kneser_ney_follows_its_formula(trained):
    counts = Counter()
    for text in zipf_texts(700, 0) + zipf_texts(700, 1):
        ids = (START, *trained.ids(text.split()).tolist(), START + 1)
        counts.update(ids[i : i + n] for n in range(1, 5) for i in range(len(ids) - n + 1))
    before = Counter(gram[1:] for gram in counts)
    adjusted = {g: c if len(g) == 4 or g[0] == START else before[g] for g, c in counts.items()}
    del adjusted[START,]

    def plain(context, word):
        lower = plain(context[1:], word) if context else 1 / (len(trained.words) - 1)
        order = {g: c for g, c in adjusted.items() if len(g) == len(context) + 1}
        taken = kneser_ney.discounts(np.array(list(order.values())))
        after = {g[-1]: c for g, c in order.items() if g[:-1] == context}
        if not after:
            return lower
        own, spare = after.get(word, 0), sum(taken[min(c, 3)] for c in after.values())
        return (own - taken[min(own, 3)] + spare * lower) / sum(after.values())

    for context in [(3, 3, 3), (START, 3), (5, 4, 3), (90, 80, 70)]:
        grams = np.array([(*context, w) for w in range(len(trained.words)) if w != START], np.int32)
        found = 10 ** log_probabilities(trained.levels, grams)
        assert found.sum() == pytest.approx(1, abs=1e-5)
        assert found[:5] == pytest.approx([plain(context, w) for w in grams[:5, -1]], rel=1e-4)


def test_discounts_are_chen_and_goodmans():
    counts = np.repeat([1, 2, 3, 4], [100, 40, 20, 10])
    y = 100 / 180
    assert kneser_ney.discounts(counts) == pytest.approx([0, 1 - 0.8 * y, 2 - 1.5 * y, 3 - 2 * y])


def test_draws_follow_the_probabilities():
    found = Substitutes([], np.array([[7, 8, 9]]), np.array([[0.7, 0.3, 0]]))
    drawn = found.draw(10_000, np.random.default_rng(0))
    assert np.bincount(drawn[0], minlength=10)[7:] / 10_000 == pytest.approx(
        [0.7, 0.3, 0], abs=0.02
    )


def test_arpa_as_other_programs_write_it(tmp_path):
    (tmp_path / "a.arpa").write_text(SMALL)
    other = "Made by SRILM\n\n" + SMALL.replace("\t", " ").replace("\n", "\r\n")
    (tmp_path / "b.arpa.gz").write_bytes(gzip.compress(other.encode()))
    a, b = (read_arpa(tmp_path / name).with_meta(sources=[]) for name in ("a.arpa", "b.arpa.gz"))
    assert a.fingerprint == b.fingerprint


@pytest.mark.parametrize(
    "old, new, line, cause",
    [
        ("-0.6\tcat", "x\tcat", 8, "not a number"),
        ("-0.6\tcat", "0.6\tcat", 8, "logarithms"),
        ("-0.6\tcat", "nan\tcat", 8, "logarithms"),
        ("<s> cat", "<s> cow", 12, "'cow' is not among"),
        ("<s> cat", "cat", 12, "2 words"),
        ("<s> cat", "cat </s>", 13, "given before"),
        ("2=2", "2=3", 15, "header has 3"),
        ("ngram 2", "ngram 3", 3, "ngram 2=COUNT"),
        ("\\end\\\n", "", 14, "ends here"),
    ],
)
def test_a_malformed_file_is_explained_with_its_line(tmp_path, old, new, line, cause):
    (tmp_path / "bad.arpa").write_text(SMALL.replace(old, new))
    with pytest.raises(InputError, match=f"Line {line} of .*{cause}"):
        read_arpa(tmp_path / "bad.arpa")


@settings(max_examples=400)
@given(
    st.integers(0, len(SMALL)),
    st.integers(0, 12),
    st.binary(max_size=3) | st.sampled_from([b"\n", b"inf", b"0"]),
)
def test_fuzzed_files_are_read_or_refused(tmp_path, at, removed, added):
    (tmp_path / "f.arpa").write_bytes(SMALL.encode()[:at] + added + SMALL.encode()[at + removed :])
    try:
        model = read_arpa(tmp_path / "f.arpa")
    except InputError as error:
        assert "Line " in str(error)
    else:
        found = model.substitutes(tokens(["cat dog"]), np.arange(2))
        assert found.probabilities.sum(axis=1) == pytest.approx(1)
