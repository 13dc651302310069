"""The conditions, duties, amounts and dates of a text."""

import pytest

from spacy_sts.components.pipelines import model_of
from spacy_sts.documents.terms import stated_terms, unshared_terms
from spacy_sts.documents.wording import WordDiff


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Pay $1,500 within thirty days.", {"$1,500": "amount", "thirty days": "amount"}),
        ("Leave before August 1, 2009, at 9 am.", {"August 1, 2009": "date", "9 am": "date"}),
        ("Send 3 copies in May.", {"3": "number"}),
        ("You may not stay, and must go.", {"may not": "duty", "must": "duty"}),
        ("It ends unless you object.", {"unless": "condition"}),
        ("One may (1) ask a third party, as in sections 4 and 5 of version 2.", {}),
    ],
)
def test_what_a_sentence_states(sts, text, expected):
    terms = stated_terms(model_of(sts), text)
    assert {text[slice(*term.place)]: term.kind for term in terms} == expected


def test_a_term_that_was_only_moved_or_respelt_is_shared(sts):
    texts = (
        "If you are late, you shall pay 30 euros.",
        "You must pay thirty euros in 2 days if late.",
    )
    (added,) = unshared_terms(WordDiff(*texts), *(stated_terms(model_of(sts), t) for t in texts))
    assert (added.kind, texts[1][slice(*added.right)]) == ("amount", "2 days")
