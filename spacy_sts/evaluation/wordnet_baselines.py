"""lch and lin on tagged Docs."""

from collections.abc import Callable

from spacy.tokens import Doc

from ..baselines.wordnet import Taxonomy, Word
from ..corpora.nltk_packages import nltk_corpus
from ..errors import InputError

_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v"}


def _words(doc: Doc) -> list[Word]:
    """List the nouns and verbs, each with WordNet's letter for its part of speech."""
    if not doc.has_annotation("POS"):
        raise InputError(
            "lch and lin need parts of speech. Use a pipeline with a tagger, such as en_core_web_sm."
        )
    return [(token.lower_, _PARTS[token.pos_]) for token in doc if token.pos_ in _PARTS]


def wordnet_baseline(name: str) -> Callable[[Doc, Doc], float]:
    """Return the function that scores two Docs by "lch" or "lin"."""
    wordnet = nltk_corpus("wordnet")
    taxonomy = Taxonomy(
        wordnet, nltk_corpus("wordnet_ic").ic("ic-brown.dat") if name == "lin" else None
    )

    def score(a: Doc, b: Doc) -> float:
        shorter, longer = sorted([a, b], key=lambda doc: (len(doc), doc.text))
        return taxonomy.score(_words(shorter), _words(longer))

    return score
