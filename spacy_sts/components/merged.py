"""Tokens of several words, as `merge_entities` and `merge_noun_chunks` make them.

A Doc does not record what was merged, so the language's own tokenizer is asked again.
"""

from collections.abc import Callable
from functools import lru_cache

import spacy
from spacy.tokens import Token
from spacy.util import get_lang_class

from ..corpora.spacing import space_out

# A Vocab only grows, so a tokenizer that has seen this many strings makes way for a new one.
_MOST_LEXEMES = 100_000
# Tokens on each side that may help to decide where the tokenizer cuts. Its rules see few.
_REACH = 8


@lru_cache
def _tokenizer(lang: str) -> Callable[[str], list[str]]:
    """Return a function that splits text by the language's rules, or at spaces if it has none.

    Languages such as Chinese have a choice of segmenters, and we cannot know the pipeline's.
    """
    config = get_lang_class(lang).default_config["nlp"]["tokenizer"]
    if config["@tokenizers"] != "spacy.Tokenizer.v1":
        return str.split
    tokenizer = spacy.blank(lang).tokenizer

    def split(text: str) -> list[str]:
        doc = tokenizer(space_out(text))
        if len(doc.vocab) > _MOST_LEXEMES:
            _tokenizer.cache_clear()
        return [token.text for token in doc if not token.is_space]

    return split


def split_words(text: str, lang: str) -> list[str]:
    """Split a token's text or lemma as if it had never been merged."""
    if text.isalnum() or not any(map(str.isalnum, text)):
        return [text]
    return _tokenizer(lang)(text)


def is_merged(token: Token, lang: str) -> bool:
    """Tell whether the language's tokenizer would have made several tokens of this one."""
    if split_words(token.text, lang) == [token.text]:
        return False
    # The tokenizer itself leaves some strings whole that it splits when they stand alone, so it
    # also gets the token with all that touches it.
    doc, start, end = token.doc, token.i, token.i + 1
    while start > max(0, token.i - _REACH) and not doc[start - 1].whitespace_:
        start -= 1
    while end < min(len(doc), token.i + _REACH) and not doc[end - 1].whitespace_:
        end += 1
    return token.text not in split_words(doc[start:end].text, lang)
