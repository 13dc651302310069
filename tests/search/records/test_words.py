import random
from itertools import pairwise

import numpy as np
import pytest
from samples import word_salad

from spacy_sts.search.records import linking
from spacy_sts.search.records.spelling import spelling_vectors
from spacy_sts.search.records.vocabulary import RecordWords
from spacy_sts.search.records.words import split_cells


def words(cell):
    terms, _ = split_cells([cell])
    return [terms.strings[word] for word in terms.ids]


def linked(sts, left, right):
    """Return the vocabulary, both sides with their links, and the numbers of shared bigrams."""
    terms, _ = split_cells(left + right)
    batch = sts.get_pipe("sts").current_model.read(left + right)
    vocabulary, middle = RecordWords.of(terms.strings, batch), terms.offsets[len(left)]
    offsets = terms.offsets[: len(left) + 1], terms.offsets[len(left) :] - middle
    ids = np.split(terms.ids, [middle])
    x, y = (
        linking.LinkedSide(own, starts, np.zeros_like(own)) for own, starts in zip(ids, offsets)
    )
    bigrams = np.zeros(len(left), np.int64)
    linking.link_words(vocabulary, x, y, bigrams)
    return vocabulary, x, y, bigrams


@pytest.mark.parametrize(
    "cell, expected",
    [
        ("Café KX-TG9/b, 2.5 l'eau", "cafe kxtg9b 2.5 leau"),
        ("010.10723-01 v1.5 a+b", "0101072301 1.5 a b"),
        ("8GB 5th 1,000 17.0 69.90 ½in", "8 gb 5 1000 17 69.9 1/2 in"),
        ("I.B.M. AT&T Win/Mac & C++", "ibm att win mac and c++"),
        ("van Dam, Ann M., Jr.", "ann m van dam jr"),
        ("Acme, Inc.", "acme inc"),
        ("Sparse Graphs, Part I", "sparse graphs part i"),
        ("北京 \ud83d ?!", "北 京"),
    ],
)
def test_splitting(cell, expected):
    assert words(cell) == expected.split()


def test_an_open_bracket_ends_with_its_cell():
    _, in_brackets = split_cells(["a (b c) d [e", "f", ""])
    assert in_brackets.tolist() == [False, True, True, False, True, False]


@pytest.mark.parametrize(
    "name, same, other",
    [
        ("HDMI cable 1.5 m", "1.5m HDMI cable", "HDMI cable 15 m"),
        ("Copper pipe 1/2 in", "1/2in copper pipe", "Copper pipe 12 in"),
        ("Galaxy S24+ case", "Case for Galaxy S24+", "Galaxy S24 case"),
    ],
)
def test_spelling_keeps_the_marks_that_change_a_value(name, same, other):
    vectors = spelling_vectors(split_cells([name, same, other])[0]).toarray()
    assert vectors[0] @ vectors[2] < vectors[0] @ vectors[1]


@pytest.mark.parametrize(
    "left, right, link",
    [
        ("Street", "St", "SAME"),
        ("webobjects", "web objects", "COMPOUND"),
        ("12", "1 2", "NO_LINK"),
        ("BoA", "Bank of America", "ACRONYM"),
        ("MIT", "Massachusetts Institute of Technology", "ACRONYM"),
        ("Peggy", "Margaret", "NICKNAME"),
        ("X", "10", "NICKNAME"),
        ("Pikcering", "Pickering", "MISSPELLING"),
        ("NX9343", "NX-9343T", "PART_OF_CODE"),
        ("rezo15bk", "Rezo 15", "PART_OF_CODE"),
        ("mgmt", "management", "ABBREVIATION"),
        ("R", "Robert", "INITIAL"),
        ("NX9343T", "NX9343B", "VARIANT_CODE"),
        ("Smith", "Smyth", "LOOKALIKE"),
        ("HF10", "HF100", "OTHER_CODE"),
        ("S24", "S24+", "OTHER_CODE"),
        ("12 Mill", "21 Mill", "OTHER_NUMBER"),
        ("Mario Cruz", "Maria Cruz", "OTHER_WORD"),
        ("lamp", "old kettle", "NO_LINK"),
    ],
)
def test_the_link_of_the_first_words(sts, left, right, link):
    _, x, y, _ = linked(sts, [left], [right])
    assert x.links[0] == y.links[0] == getattr(linking, link)


def test_the_kernel_equals_plain_sets_and_is_symmetric(sts):
    rng = random.Random(0)
    pool = [*word_salad(8, 1), *"st street bob robert r b ab a 12 21 nx12 nx12b nx 13 rb".split()]
    left, right = (
        [" ".join(rng.sample(pool, rng.randint(1, 7))) for _ in range(200)] for _ in "lr"
    )
    vocabulary, x, y, bigrams = linked(sts, left, right)
    for pair, count in enumerate(bigrams):
        own, other = (slice(*side.offsets[pair : pair + 2]) for side in (x, y))
        senses, others = vocabulary.senses[x.words[own]], vocabulary.senses[y.words[other]]
        assert (x.links[own] == linking.SAME).tolist() == [sense in others for sense in senses]
        assert count == sum(p == q for p in pairwise(senses) for q in pairwise(others))
    _, turned_y, turned_x, _ = linked(sts, right, left)
    assert (x.links == turned_x.links).all() and (y.links == turned_y.links).all()
