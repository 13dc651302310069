"""What an earlier release stored still opens, whole. Never rewrite these samples: add a folder."""

import json
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_sts import Index
from spacy_sts.scode.sources import open_ngrams

FOLDERS = {"sts_vectors": "space", "sts_mixture": "mixture", "sts_scode": "scode", "sts": "scorer"}


@pytest.mark.parametrize(
    "sample", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda p: p.name
)
def test_stored_models_docs_and_index(sample):
    expected, nlp = json.loads((sample / "expected.json").read_text()), spacy.blank("en")
    for name, config in expected["components"].items():  # as spacy.load does it
        nlp.add_pipe(config.pop("factory"), config=config).from_disk(sample / FOLDERS[name])
    a, b = DocBin(store_user_data=True).from_disk(sample / "docs.spacy").get_docs(nlp.vocab)
    scores = {name: getattr(a._, name)(b) for name in expected["scores"]}
    assert scores == pytest.approx(expected["scores"], abs=1e-4)
    hit = Index(spacy.blank("en")).from_disk(sample / "index").search(a.text)[0]
    assert list(hit) == pytest.approx(expected["hit"], abs=1e-4)
    assert "bread" in open_ngrams(str(sample / "ngrams")).words
