"""The words that a space treats apart: stop words, numbers and negations."""

from collections.abc import Collection, Iterable

from spacy.attrs import LIKE_NUM
from spacy.lang.lex_attrs import like_num
from spacy.util import get_lang_class

from ...vectors.settings import SpaceSettings

# Stop words that change what a text says. In another language they are dropped like the rest.
_NEGATIONS = {
    "en": "not n't no never none nobody nothing nowhere neither nor without".split(),
    "de": "nicht kein keine keinen keinem keiner keines nie niemals nichts niemand ohne".split(),
}


def numbers_among(words: Iterable[str], lang: str) -> set[str]:
    """Pick the numbers, in digits or in words, as `token.like_num` does."""
    is_number = get_lang_class(lang).Defaults.lex_attr_getters.get(LIKE_NUM, like_num)
    return set(filter(is_number, words))


def dropped_in_scoring(stop_words: Collection[str], lang: str, settings: SpaceSettings) -> set[str]:
    """Pick the stop words that add and align pass over."""
    if not settings.exact_numbers:
        return set(stop_words)
    return set(stop_words) - numbers_among(stop_words, lang) - set(_NEGATIONS.get(lang, ()))


def without_dimension(stop_words: Collection[str], lang: str, settings: SpaceSettings) -> set[str]:
    """Pick the stop words whose counts the space does not use."""
    if not settings.stop_dimensions:
        return set(stop_words)
    return set(stop_words) - dropped_in_scoring(stop_words, lang, settings)
