"""Training an n-gram model from a corpus."""

from collections.abc import Iterator
from itertools import islice

from spacy.language import Language
from spacy.util import minibatch

from ...arrays.terms import Terms
from ...components.terms import read_terms
from ...corpora.corpus import Corpus
from ...scode import kneser_ney
from ...scode.ngrams import NgramModel

# Texts that are held as Docs at one time. Only their ids are kept after that.
_BATCH = 5000


def train_ngrams(
    corpus: Corpus, nlp: Language, *, order: int = 4, min_count: int = 2, every: int = 1
) -> NgramModel:
    """Tokenize a corpus, and train a Kneser-Ney model on it.

    nlp: a blank pipeline, for its tokenizer. every: use only each nth text.
    """

    def shards() -> Iterator[Terms]:
        texts = islice(corpus.texts(progress="Reading"), 0, None, every)
        for batch in minibatch(texts, _BATCH):
            yield read_terms(list(nlp.pipe(batch)), "text")

    return kneser_ney.train(shards(), order, min_count, {"lang": nlp.lang, "sources": corpus.names})
