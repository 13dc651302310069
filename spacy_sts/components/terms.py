"""From Docs and Spans to terms. A corpus and the texts scored against it both come this way."""

from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np
from spacy.attrs import DEP, HEAD, IS_SPACE, LEMMA, ORTH, POS
from spacy.strings import get_string_id
from spacy.tokens import Span, Token

from ..arrays.terms import Terms, spread
from ..errors import InputError
from .merged import is_merged, split_words
from .texts import Text, Tokens

# A term is the token's lemma in lower case, its text in lower case, or its text as it stands.
NORMALISATIONS = ("lemma", "lower", "text")
# The columns of the attributes that `read_terms` asks for.
_FORM, _IS_SPACE, _HEAD, _DEP, _POS = range(5)

# Where a parser hangs a noun below its preposition: spaCy's English labels, and its German one,
# which is for any part of a noun phrase. Universal Dependencies join the noun to its governor.
_OBJECTS = np.array([get_string_id("pobj"), get_string_id("pcomp")], np.uint64)
_PREPOSITION, _NOUN_KERNEL, _ADPOSITION = (
    np.uint64(get_string_id(label)) for label in ("prep", "nk", "ADP")
)
# Prepositions in a row, as in "from out of the house".
_MOST_PREPOSITIONS = 3


class Splitting(NamedTuple):
    """Asks for each token of several words to be read as those words."""

    lang: str
    # Terms that stay whole, since the model has them as they are.
    whole: Container[str] = ()


def read_terms(
    texts: Sequence[Text],
    normalisation: str,
    *,
    parse: bool = False,
    join_prepositions: bool = False,
    splitting: Splitting | None = None,
    without_lemmas: str = "",
) -> Terms:
    """Turn the tokens of these texts into terms, leaving out whitespace.

    parse: read each token's head too. A Span keeps only the arcs that lie within it.
    join_prepositions: give a preposition's object the preposition's own head.
    without_lemmas: the caller's own remedy for missing lemmas, to end the error with.
    """
    form = LEMMA if normalisation == "lemma" else ORTH
    tokens = Tokens.read(texts, [form, IS_SPACE, *([HEAD, DEP, POS] if parse else [])])
    visible = tokens.attributes[:, _IS_SPACE] == 0
    _check_annotations(tokens.attributes[visible], parse, without_lemmas)

    heads = _heads(tokens) if parse else np.full(len(visible), -1)
    if parse and join_prepositions:
        heads = _across_prepositions(heads, tokens.attributes[:, _DEP], tokens.attributes[:, _POS])
    forms = Terms(*tokens.strings(_FORM), tokens.offsets, heads)
    if splitting and (merged := _merged_tokens(texts, forms, normalisation, splitting)):
        forms, origins = _split_tokens(forms, merged, splitting.lang)
        visible = visible[origins]
    return _normalised(forms, normalisation).select(visible)


def term_positions(
    token: Token, span: Span, normalisation: str, splitting: Splitting
) -> np.ndarray:
    """Find where a token's words stand among the terms of a Span that holds it."""
    parts = [token.doc[span.start : token.i], token.doc[token.i : token.i + 1]]
    return np.arange(*read_terms(parts, normalisation, splitting=splitting).offsets[1:])


def normalise(form: str, normalisation: str) -> str:
    """Turn a token's text or lemma into its term."""
    return form if normalisation == "text" else form.lower()


def _check_annotations(attributes: np.ndarray, parse: bool, without_lemmas: str) -> None:
    if (attributes[:, _FORM] == 0).any():
        raise InputError(
            "This needs lemmas, and a Doc lacks them. Use a pipeline with a lemmatizer (for English, "
            "en_core_web_sm), and leave its tagger, attribute_ruler and lemmatizer enabled. "
            f"{without_lemmas}".rstrip()
        )
    if parse and (attributes[:, _DEP] == 0).any():
        raise InputError(
            "This needs a dependency parse, and a Doc has none. Load a pipeline with a parser "
            "(for English, en_core_web_sm). Only ctx vectors, the mixture and S-CODE's syntax "
            "input need one."
        )


def _normalised(forms: Terms, normalisation: str) -> Terms:
    """Normalise the strings, and give one id to those that become equal."""
    index: dict[str, int] = {}
    ids = [index.setdefault(normalise(form, normalisation), len(index)) for form in forms.strings]
    return forms._replace(strings=list(index), ids=np.array(ids, np.int64)[forms.ids])


def _heads(tokens: Tokens) -> np.ndarray:
    """Return the position of each token's head, or -1 for a root or a head outside its Span."""
    distances = tokens.attributes[:, _HEAD].astype(np.int64)
    heads = np.arange(len(distances)) + distances
    lengths = np.diff(tokens.offsets)
    starts, ends = np.repeat(tokens.offsets[:-1], lengths), np.repeat(tokens.offsets[1:], lengths)
    return np.where((starts <= heads) & (heads < ends) & (distances != 0), heads, -1)


def _across_prepositions(heads: np.ndarray, labels: np.ndarray, tags: np.ndarray) -> np.ndarray:
    """Join each preposition's object to its governor: "bank" to "swam" in "swam to the bank".

    All arrays are (tokens,). An object keeps its preposition if the text holds no governor.
    """
    in_german_phrase = (labels == _NOUN_KERNEL) & (tags[heads] == _ADPOSITION)
    objects = np.flatnonzero((heads >= 0) & (np.isin(labels, _OBJECTS) | in_german_phrase))
    is_preposition = labels == _PREPOSITION
    is_preposition[heads[objects]] = True
    joined = heads.copy()
    for _ in range(_MOST_PREPOSITIONS):
        reached = joined[objects]
        climbs = is_preposition[reached] & (heads[reached] >= 0)
        joined[objects[climbs]] = heads[reached[climbs]]
    return joined


def _merged_tokens(
    texts: Sequence[Text], forms: Terms, normalisation: str, splitting: Splitting
) -> list[int]:
    """List the positions of the tokens to split."""
    splittable = [
        not form.isalnum()
        and normalise(form, normalisation) not in splitting.whole
        and split_words(form, splitting.lang) != [form]
        for form in forms.strings
    ]
    positions = np.flatnonzero(np.array(splittable, bool)[forms.ids])
    owners = np.searchsorted(forms.offsets, positions, side="right") - 1
    places = zip(positions.tolist(), owners.tolist(), (positions - forms.offsets[owners]).tolist())
    return [position for position, text, i in places if is_merged(texts[text][i], splitting.lang)]


def _split_tokens(forms: Terms, merged: list[int], lang: str) -> tuple[Terms, np.ndarray]:
    """Replace each merged token by its words. Also returns the token that each word is from.

    The arcs within a phrase were lost in the merge. Its last word takes the token's place in the
    parse and heads the others, which is right for most English noun phrases.
    """
    sizes = np.ones(len(forms.ids), np.int64)
    head_places = np.zeros(len(forms.ids), np.int64)
    words: list[str] = []
    for position in merged:
        phrase = split_words(forms.strings[forms.ids[position]], lang)
        sizes[position], head_places[position] = len(phrase), _last_word(phrase)
        words += phrase
    starts = np.concatenate([[0], np.cumsum(sizes)])
    origins = np.repeat(np.arange(len(sizes)), sizes)

    ids = forms.ids[origins]
    ids[spread(starts, np.array(merged))[0]] = len(forms.strings) + np.arange(len(words))
    head_words = starts[:-1] + head_places
    heads = head_words[origins]
    heads[head_words] = np.where(forms.heads >= 0, head_words[forms.heads], -1)
    return Terms(forms.strings + words, ids, starts[forms.offsets], heads), origins


def _last_word(phrase: list[str]) -> int:
    """Find the last token that begins as a word does, unlike a bracket or a possessive 's."""
    return max((i for i, word in enumerate(phrase) if word[0].isalnum()), default=0)
