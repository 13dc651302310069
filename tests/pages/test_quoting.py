"""Both versions of a passage in one."""

import re
from html import unescape

from hypothesis import given
from hypothesis import strategies as st

from spacy_sts.documents.changes import Change, Excerpt
from spacy_sts.documents.wording import typed_words
from spacy_sts.pages.quoting import quote

TEXTS = st.lists(st.sampled_from("a b c <i> & 5 , .".split()), min_size=1, max_size=9).map(" ".join)


def quoted(left, right):
    old, new = (Excerpt(text, text, range(1), 0, 1, 1, "", True) for text in (left, right))
    return quote(Change(old, new, 3.0, "changed", False, None))


@given(TEXTS, TEXTS)
def test_a_short_passage_can_be_read_in_both_versions(left, right):
    for text, others in ((left, "ins"), (right, "del")):
        own = re.sub(f"<{others}>.*?</{others}>", " ", quoted(left, right))
        assert typed_words(unescape(re.sub("</?(ins|del)>", " ", own))) == typed_words(text)


def test_words_far_from_a_change_are_left_out():
    filler = " ".join("abcdefghijklmnopqrstuvwxyz")
    html = quoted(f"{filler} red {filler}", f"{filler} blue {filler}")
    assert html == "… t u v w x y z <del>red</del> <ins>blue</ins> a b c d e f g …"
