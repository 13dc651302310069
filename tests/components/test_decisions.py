"""The rules of `sts` on which a decision at 4.0 rests. All the cases here are model-labelled."""

import itertools
import random
import re
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_sts.evaluation.metrics import spearman


def rows_of(name):
    lines = Path(__file__).with_name(name).read_text("utf8").rstrip("\n").split("\n")
    return [line.split("\t") for line in lines[1:]]


# Sentences of State of the Union addresses, which are in the public domain, some with words replaced.
# The heads' teachers labelled them. No head has learned from that genre.
GRADED = rows_of("graded.tsv")
SENTENCES = sorted(
    {row[0] for row in GRADED if len(row[0].split()) > 5 and not re.search(r"\d", row[0])}
)


@pytest.fixture(scope="module")
def scorer(sts):
    return sts.get_pipe("sts")


@pytest.mark.parametrize("row", rows_of("pairs.tsv"), ids=lambda row: f"{row[0]}: {row[2][:30]}")
def test_cases(scorer, row):
    _, expect, left, right = row
    (score,) = scorer.pairs([left], [right])
    assert {"apart": score < 4, "together": score >= 4, "distinct": score < 5}[expect], score


def test_the_shipped_model_agrees_with_graded_pairs(scorer):
    left, right, labels = zip(*GRADED)
    scores, labels = scorer.pairs(left, right), np.array(labels, float)
    assert len(labels) >= 300
    assert spearman(scores, labels) > 0.85 and np.abs(scores - labels).mean() < 0.45


numbers = st.integers(2, 10**7)
FACTS = {
    "number": ("at {}", st.lists(numbers, min_size=2, max_size=2, unique=True)),
    "sign": ("by {}%", numbers.map(lambda n: (n, -n))),
    "decimal": ("for {} mg", st.integers(1, 99).map(lambda n: (n, f".{n}"))),
    "magnitude": ("for 4 {}", st.permutations(["hundred", "thousand", "million", "billion"])),
    "unit": ("for 30 {}", st.permutations("days weeks months years mg kg ml euros".split())),
    "month": ("on 3 {}", st.permutations("January March May October".split())),
    "day": ("on {}", st.permutations("Monday Tuesday Sunday".split())),
    "time": ("at {}", st.permutations(["8am", "8pm", "8:15", "11:00"])),
    "code": (
        "under {}",
        st.lists(st.from_regex(r"[A-Z]{2}-[0-9]{3}", fullmatch=True), min_size=2, unique=True),
    ),
    "operator": ("if x {} y", st.permutations(["<", ">", "<=", ">=", "=", "!="])),
    "negation": ("and it {} works", st.permutations(["", "never"])),
    "opposite": ("{} the meal", st.permutations(["before", "after"])),
    "modal": ("and they {} pay", st.permutations(["must", "may"])),
}


@pytest.mark.parametrize("kind", FACTS)
@given(data=st.data())
def test_a_changed_fact_stays_under_four_and_is_listed(scorer, kind, data):
    phrase, values = FACTS[kind]
    sentences = data.draw(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5, unique=True))
    place = data.draw(st.integers(0, len(sentences) - 1))

    def text(value):
        changed = f"{sentences[place].rstrip('.?!')} {phrase.format(value)}."
        return " ".join([*sentences[:place], changed, *sentences[place + 1 :]])

    explanation = scorer.explain(*map(text, data.draw(values)[:2]))
    assert explanation["score"] < 4 and explanation["conflicts"]


def test_another_model_number_ranks_below_the_same_one_in_other_words(scorer):
    name = "Norda 24 inch black flat panel LCD monitor NX24B310"
    others = ["Norda 3 series NX24B310 24 inch display", "Norda NX24B510 24 inch LCD monitor"]
    same, other = scorer.pairs([name] * 2, others)
    assert same > other


def test_a_long_text_lists_its_changed_fact_and_is_no_duplicate(scorer):
    body = " ".join(SENTENCES[:40])
    explanation = scorer.explain(f"{body} Pay in 30 days.", f"{body} Pay in 30 months.")
    assert explanation["score"] < 3.9
    assert {(c["kind"], c["text"]) for c in explanation["conflicts"]} == {
        ("unit", "days"),
        ("unit", "months"),
    }


@given(st.sampled_from(rows_of("pairs.tsv") + [["", "", *row[:2]] for row in GRADED]), st.randoms())
def test_any_tokenization_scores_as_the_string_does(sts, scorer, row, rng):
    def chopped(text):
        cuts = [0, *sorted(rng.sample(range(1, len(text)), len(text) // 4)), len(text)]
        words = [text[start:end] for start, end in itertools.pairwise(cuts)]
        return Doc(sts.vocab, words, [False] * len(words))

    left, right = row[2:]
    merged = sts(left)
    with merged.retokenize() as retokenizer:
        retokenizer.merge(merged[:3])
    (expected,) = scorer.pairs([left], [right])
    for doc in (sts(left), merged, chopped(left)):
        assert doc._.sts(chopped(right)) == pytest.approx(expected, abs=1e-5)


@given(st.sampled_from(SENTENCES), st.integers(0, 99))
def test_five_is_for_harmless_differences_only(scorer, text, seed):
    rng, words = random.Random(seed), text.split()
    harmless = [
        text.upper(),
        f"  {'  '.join(words)}!\n",
        f"“{text}”".replace("'", "’"),
        text.replace("e", "é").replace("a", "a\u00ad"),
    ]
    assert scorer.pairs([text] * 4, harmless).tolist() == [5] * 4
    words[rng.randrange(len(words))] += rng.choice(["x", "2", " too"])
    assert scorer.pairs([text], [" ".join(words)])[0] < 5


def test_repeated_words_link_by_their_context(sts):
    left, right = (
        sts("The fee is due in May. The deposit is refundable."),
        sts("The deposit is refundable."),
    )
    assert [link["left"]["index"] for link in left._.sts_explain(right)["links"]] == [7, 8, 9, 10]


@pytest.mark.parametrize(
    "answer", ["The moon does not orbit the earth.", "The earth orbits the moon."]
)
def test_coverage_leaves_out_what_is_negated_or_in_another_role(scorer, answer):
    reference = "The moon orbits the earth."
    assert scorer.explain(reference, "The moon orbits the earth daily.")["coverage"]["left"] > 0.99
    assert scorer.explain(reference, answer)["coverage"]["left"] < 0.6
