import warnings

import pytest
from samples import TEXTS

from spacy_sts import Index, find_duplicates, group_duplicates, match

GERMAN = [
    "Meine Bestellung ist leider noch nicht angekommen.",
    "Können Sie mir bitte eine neue Rechnung schicken?",
    "Ich möchte meinen Vertrag zum Monatsende kündigen.",
]


def add_one_by_one(nlp, texts):
    index = Index(nlp)
    for text in texts * 3:
        index.add([text])


@pytest.mark.parametrize(
    "job",
    [
        find_duplicates,
        group_duplicates,
        add_one_by_one,
        lambda nlp, texts: match(nlp, texts, texts),
    ],
)
def test_a_collection_in_another_language_gets_one_warning(sts, job):
    with pytest.warns(UserWarning, match="unknown to the model for 'en'.*spacy.blank") as caught:
        job(sts, GERMAN)
    assert [warning.filename for warning in caught] == [__file__]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        job(sts, TEXTS)
