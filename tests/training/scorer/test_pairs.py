"""The pairs that the shipped heads learn from, and the training itself, in small."""

import numpy as np
import pytest
from samples import sentences, word_salad

from spacy_sts.arrays.pairs import Pairs
from spacy_sts.evaluation.metrics import pearson
from spacy_sts.scorer import learning
from spacy_sts.training.scorer.edits import Editor, edited_pairs, joined_pairs
from spacy_sts.training.scorer.mining import mine_pairs
from spacy_sts.training.scorer.relations import copied_relations, wordnet_relations
from spacy_sts.training.scorer.teachers import Teacher


@pytest.fixture(scope="module")
def table(sts):
    return sts.get_pipe("sts").stored.table


def test_edits(table):
    editor = Editor(table, 0)
    assert editor.oppose("It is cheap") == "It is expensive"
    assert editor.negate("It is cheap") in ("It is not cheap", "It is never cheap")
    assert editor.negate("It isn't cheap") is None
    assert editor.swap_roles("Fly from Rome to Bern.") == "Fly from Bern to Rome."
    assert editor.reorder("Fly from Rome to Bern.") == "Fly to Bern from Rome."


def test_a_new_head_learns_from_mined_and_edited_pairs(table, tmp_path):
    teacher = Teacher(cache=tmp_path)
    left, right = map(list, zip(*mine_pairs(sentences(300) + word_salad(30, 5), teacher, 400)))
    labels = 5 * (teacher.encode(left) * teacher.encode(right)).sum(axis=1).clip(0, 1)
    assert np.array_equal(Teacher(cache=tmp_path)._ask(left, None), teacher.encode(left))
    mined = Pairs(left, right, labels)
    assert len(edited_pairs(mined, table, 10).gold) > 10 and joined_pairs(mined, 20).gold.max() <= 5

    train, test = (mined.take(np.arange(start, len(labels), 2)) for start in (0, 1))
    features = learning.features_of_texts(table, *train[:2])
    head = learning.train(
        learning.new_head(features, 5), features, train.gold, learning.Schedule(20, batch=32)
    )
    assert pearson(head.predict(learning.features_of_texts(table, *test[:2])), test.gold) > 0.9


def test_relations_from_wordnet_and_from_a_table(table):
    entries = ["animal", "big", "dog", "dogs", "large", "small"]
    for relations in (wordnet_relations(entries), copied_relations(table, entries)):
        assert relations["stems"][3] == 2
        assert 1 << 32 | 4 in relations["synonyms"]
        assert 5 << 32 | 1 in relations["antonyms"]
        assert 2 << 32 | 0 in relations["hypernyms"] and 2 not in relations["hypernyms"]
