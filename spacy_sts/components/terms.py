"""From Docs and Spans to terms. A corpus and the texts scored against it both come this way."""

from collections.abc import Sequence

import numpy as np
from spacy.attrs import DEP, HEAD, IS_SPACE, LEMMA, ORTH

from ..arrays.terms import Terms
from ..errors import InputError
from .texts import Text, Tokens

# A term is the token's lemma in lower case, its text in lower case, or its text as it stands.
NORMALISATIONS = ("lemma", "lower", "text")


def read_terms(
    texts: Sequence[Text], normalisation: str, *, parse: bool = False, without_lemmas: str = ""
) -> Terms:
    """With `parse`, heads are read too. A Span keeps only the arcs that lie within it.

    without_lemmas: the caller's own remedy for missing lemmas, to end the error with.
    """
    attribute = LEMMA if normalisation == "lemma" else ORTH
    tokens = Tokens.read(texts, [attribute, IS_SPACE, *([HEAD, DEP] if parse else [])])
    visible = tokens.attributes[:, 1] == 0
    if (tokens.attributes[visible, 0] == 0).any():
        raise InputError(
            "This needs lemmas, and a Doc lacks them. Use a pipeline with a lemmatizer (for English, "
            "en_core_web_sm), and leave its tagger, attribute_ruler and lemmatizer enabled. "
            f"{without_lemmas}".rstrip()
        )
    forms, form_ids = tokens.strings(0)
    if normalisation != "text":
        forms = [form.lower() for form in forms]
    index: dict[str, int] = {}
    ids = np.array([index.setdefault(form, len(index)) for form in forms], np.int64)[form_ids]
    terms = Terms(list(index), ids, tokens.offsets, np.full(len(ids), -1))
    if parse:
        if (tokens.attributes[visible, 3] == 0).any():
            raise InputError(
                "This needs a dependency parse, and a Doc has none. Load a pipeline with a parser "
                "(for English, en_core_web_sm). Only ctx vectors, the mixture and S-CODE's syntax "
                "input need one."
            )
        distances, owners = tokens.attributes[:, 2].astype(np.int64), terms.owners
        heads = np.arange(len(ids)) + distances
        inside = (terms.offsets[owners] <= heads) & (heads < terms.offsets[owners + 1])
        terms = terms._replace(heads=np.where(inside & (distances != 0), heads, -1))
    return terms.select(visible)
