"""CLSS's levels as pairs of texts. At word-to-sense, a sense is given by its WordNet gloss."""

from pathlib import Path

from ..arrays.pairs import Pairs
from ..corpora.nltk_packages import nltk_corpus
from .gold import clss2014


def gloss(sense_key: str) -> str:
    """Write out a sense, as in "car, auto: a motor vehicle with four wheels"."""
    synset = nltk_corpus("wordnet").synset_from_sense_key(sense_key)
    return f"{', '.join(synset.lemma_names())}: {synset.definition()}".replace("_", " ")


def clss_texts(folder: Path, split: str, level: str) -> Pairs:
    """Read one set of the task, with each sense key replaced by its gloss."""
    pairs = clss2014(folder, split, level)
    if level != "word2sense":
        return pairs
    words = [word.partition("#")[0].replace("_", " ") for word in pairs.left]
    return Pairs(words, [gloss(key) for key in pairs.right], pairs.gold)
