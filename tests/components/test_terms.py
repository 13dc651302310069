"""Reading Docs: arcs across prepositions, and tokens of several words."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from spacy_sts.components.terms import Splitting, read_terms

BLANK = spacy.blank("en")


def parsed(text, heads, deps, nlp=BLANK, **attributes):
    return Doc(nlp.vocab, text.split(), heads=heads, deps=deps.split(), **attributes)


def words(terms):
    return [terms.strings[i] for i in terms.ids]


def arcs(texts, **options):
    terms = read_terms(texts, "text", parse=True, **options)
    found = words(terms)
    return {word: found[head] for word, head in zip(found, terms.heads) if head >= 0}


def test_an_object_is_joined_to_its_governor():
    doc = parsed("swam to the bank of rivers", [0, 0, 3, 1, 3, 4], "ROOT prep det pobj prep pobj")
    plain = arcs([doc])
    assert (plain["bank"], plain["rivers"]) == ("to", "of")
    assert arcs([doc], join_prepositions=True) == {**plain, "bank": "swam", "rivers": "bank"}
    assert arcs([doc[1:4]], join_prepositions=True) == {"the": "bank", "bank": "to"}


@pytest.mark.parametrize(
    "text, heads, deps",
    [
        ("ran out of town", [0, 0, 1, 2], "ROOT prep prep pobj"),
        ("crawled from under beds", [0, 0, 1, 2], "ROOT prep pcomp pobj"),
        ("bitten by dogs", [0, 0, 1], "ROOT agent pobj"),
        ("sent to friends", [0, 0, 1], "ROOT dative pobj"),
        ("won by cheating", [0, 0, 1], "ROOT prep pcomp"),
        ("swam to banks", [0, 2, 0], "ROOT case obl"),
    ],
)
def test_every_kind_of_prepositional_phrase(text, heads, deps):
    first, *_, last = text.split()
    assert arcs([parsed(text, heads, deps)], join_prepositions=True)[last] == first


def test_german_labels():
    tags = ["VERB", "ADP", "ADJ", "NOUN", "ADJ", "NOUN"]
    doc = parsed(
        "gab am linken Ufer frisches Brot", [0, 0, 3, 1, 5, 0], "ROOT mo nk nk nk oa", pos=tags
    )
    assert arcs([doc], join_prepositions=True) == {**arcs([doc]), "Ufer": "gab"}


PIECES = "the old dog U.S. well-known 5% $3 John's (1990s) a--\"b\" e-mail , \n can't x/y".split(
    " "
)


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8), st.data())
def test_the_tokenizers_own_tokens_stay_as_they_are(pieces, data):
    doc = BLANK(data.draw(st.sampled_from([" ", "", "-"])).join(pieces[:3]))
    assert words(read_terms([doc], "text", splitting=Splitting("en"))) == words(
        read_terms([doc], "text")
    )


@pytest.mark.parametrize(
    "phrase",
    [
        "the old dog",
        "5%",
        "well-being",
        "John's well-known dog",
        "Paris, France",
        "a \n dog",
        "\n dog",
    ],
)
def test_a_merged_token_is_read_as_its_words(phrase):
    texts = [BLANK("One."), BLANK(f"See {phrase}. Go"), BLANK("Two")]
    expected = read_terms(texts, "lower")
    with texts[1].retokenize() as retokenizer:
        retokenizer.merge(texts[1][1:-2])
    found = read_terms(texts, "lower", splitting=Splitting("en"))
    assert words(found) == words(expected) and list(found.offsets) == list(expected.offsets)


def test_a_phrases_last_word_takes_its_place_in_the_parse():
    doc = Doc(
        BLANK.vocab,
        ["old dogs", "swam", "to", "muddy banks", "nearby"],
        heads=[1, 1, 1, 2, 3],
        deps=["nsubj", "ROOT", "prep", "pobj", "advmod"],
    )
    assert arcs([doc], splitting=Splitting("en"), join_prepositions=True) == {
        "old": "dogs",
        "dogs": "swam",
        "to": "swam",
        "muddy": "banks",
        "banks": "swam",
        "nearby": "banks",
    }


def test_a_phrase_that_the_model_has_stays_whole():
    doc = Doc(BLANK.vocab, ["New York", "New Jersey"])
    found = read_terms([doc], "lower", splitting=Splitting("en", whole={"new york"}))
    assert words(found) == ["new york", "new", "jersey"]


def test_a_language_with_no_rules_is_split_at_spaces():
    doc = Doc(spacy.blank("zh").vocab, ["北京 大学", "A-股"])
    assert words(read_terms([doc], "text", splitting=Splitting("zh"))) == ["北京", "大学", "A-股"]
