"""The papers' models, as earlier formats stored them. Never rewrite these samples."""

from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc

from spacy_sts.training.vectors.space import derive_space
from spacy_sts.vectors.counts import Counts

STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_mixture_fitted_on_the_first_shipped_space_keeps_its_scores():
    nlp = spacy.load("en_core_web_sm", exclude=["ner"])
    nlp.add_pipe("sts_vectors")
    nlp.add_pipe("sts_mixture", config={"model": str(STORED / "1" / "shipped_mixture")})
    a, b = nlp.pipe(["The boy swam to the bank.", "A child swims in a river."])
    assert a._.sts_mixture(b) == pytest.approx(1.052088, abs=1e-5)


def test_a_space_its_counts_and_a_fit_of_format_2():
    folder, nlp = STORED / "2" / "papers", spacy.blank("en")
    space = nlp.add_pipe("sts_vectors").from_disk(folder / "space").stored
    nlp.add_pipe("sts_scode").from_disk(folder / "scode")
    parse = {"heads": [1, 1, 1, 2, 1], "deps": ["nsubj", "ROOT", "prep", "pobj", "dep"]}
    a, b = (
        Doc(nlp.vocab, text.split(), lemmas=text.split(), **parse)
        for text in ("cook slice in kitchen zorblatt", "farmer eat at desk zorblatt")
    )
    assert a._.sts_add(b, vectors="ctx") == pytest.approx(0.224190, abs=1e-5)
    assert a._.sts_scode(b) == pytest.approx(0.150608, abs=1e-5)
    derived = derive_space(Counts.from_disk(folder / "counts"), space.settings)
    assert derived.words == space.words
    assert derived.arrays["data"] == pytest.approx(space.arrays["data"])
