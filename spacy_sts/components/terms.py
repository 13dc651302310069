"""From Docs and Spans to terms. A corpus and the texts scored against it both come this way."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import DEP, HEAD, IS_SPACE, LEMMA, ORTH

from ..arrays.terms import Terms
from ..errors import InputError
from .texts import Text, Tokens

# A term is the token's lemma in lower case, its text in lower case, or its text as it stands.
NORMALISATIONS = ("lemma", "lower", "text")
# The columns of the attributes that `read_terms` asks for.
_FORM, _IS_SPACE, _HEAD, _DEP = range(4)


def read_terms(
    texts: Sequence[Text], normalisation: str, *, parse: bool = False, without_lemmas: str = ""
) -> Terms:
    """Turn the tokens of these texts into terms, leaving out whitespace.

    parse: read each token's head too. A Span keeps only the arcs that lie within it.
    without_lemmas: the caller's own remedy for missing lemmas, to end the error with.
    """
    form = LEMMA if normalisation == "lemma" else ORTH
    tokens = Tokens.read(texts, [form, IS_SPACE, *([HEAD, DEP] if parse else [])])
    visible = tokens.attributes[:, _IS_SPACE] == 0
    if (tokens.attributes[visible, _FORM] == 0).any():
        raise InputError(
            "This needs lemmas, and a Doc lacks them. Use a pipeline with a lemmatizer (for English, "
            "en_core_web_sm), and leave its tagger, attribute_ruler and lemmatizer enabled. "
            f"{without_lemmas}".rstrip()
        )
    if parse and (tokens.attributes[visible, _DEP] == 0).any():
        raise InputError(
            "This needs a dependency parse, and a Doc has none. Load a pipeline with a parser "
            "(for English, en_core_web_sm). Only ctx vectors, the mixture and S-CODE's syntax "
            "input need one."
        )
    strings, ids = _normalised(tokens, normalisation)
    heads = _heads(tokens) if parse else np.full(len(ids), -1)
    return Terms(strings, ids, tokens.offsets, heads).select(visible)


def _normalised(tokens: Tokens, normalisation: str) -> tuple[list[str], np.ndarray]:
    """Return the distinct terms, and each token's index among them."""
    forms, form_ids = tokens.strings(_FORM)
    if normalisation != "text":
        forms = [form.lower() for form in forms]
    index: dict[str, int] = {}
    term_ids = np.array([index.setdefault(form, len(index)) for form in forms], np.int64)
    return list(index), term_ids[form_ids]


def _heads(tokens: Tokens) -> np.ndarray:
    """Return the position of each token's head, or -1 for a root or a head outside its Span."""
    distances = tokens.attributes[:, _HEAD].astype(np.int64)
    heads = np.arange(len(distances)) + distances
    lengths = np.diff(tokens.offsets)
    starts, ends = np.repeat(tokens.offsets[:-1], lengths), np.repeat(tokens.offsets[1:], lengths)
    return np.where((starts <= heads) & (heads < ends) & (distances != 0), heads, -1)
