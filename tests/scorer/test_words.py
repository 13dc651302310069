"""From words to vectors, for the default scorer."""

import numpy as np
import pytest
from samples import TEXTS

from spacy_sts.scorer.encoder import load_encoder
from spacy_sts.scorer.wordpiece import split_word


@pytest.fixture(scope="module")
def table(sts):
    return sts.get_pipe("sts").stored.table


def test_entries_typos_pieces_and_unknown_signs(table):
    words = table.look_up(["subscription", "subscripton", "zorblatt", "😀", "🚂"])
    vectors = words.vectors * words.weights[:, None]
    plain = [table.rows["subscription"]], split_word("zorblatt", table.rows)
    entry, pieces = (table.vectors[rows].sum(axis=0) for rows in plain)
    np.testing.assert_allclose(vectors[:3], [entry, entry, pieces], atol=1e-6)
    assert abs(vectors[3] @ vectors[4]) < 0.3


def test_the_encoder_equals_sentence_transformers():
    from sentence_transformers import SentenceTransformer

    texts = [*TEXTS, "Naïve café: 3½ 猫s, $5 & don’t\u200b!", "x" * 150]
    expected = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts)
    np.testing.assert_allclose(load_encoder().encode(texts), expected, atol=1e-4)


def test_the_encoder_reads_a_long_text_to_its_end():
    start = "The meeting went on and on. " * 50
    a, b = load_encoder().encode(
        [start + "Lions hunt zebras. " * 50, start + "Stocks fell today. " * 50]
    )
    assert a @ b < 0.8


@pytest.mark.parametrize("typed, meant", [("cancle", "cancel"), ("pasword", "password")])
def test_a_swapped_or_dropped_letter_is_likelier_than_a_wrong_one(table, typed, meant):
    np.testing.assert_array_equal(*table.look_up([typed, meant]).vectors)


def test_a_misspelling_is_told_from_a_word_and_from_a_name(table):
    words = ["pasword", "password", "zorblatt", "ab123"]
    assert [table.is_misspelling(word) for word in words] == [True, False, False, False]
