"""`sts_vectors`: Dinu and Thater's word vectors, and their add, align and overlap measures."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from scipy import sparse
from spacy.tokens import Token
from spacy.vocab import Vocab

from ..vectors import scoring
from ..vectors.measures import entries
from ..vectors.occurrences import Occurrences
from ..vectors.ppmi import Space
from .base import Component
from .terms import read_terms
from .texts import PairScorer, Text, check_choice, score_matrix, score_pairs


def _score(text: Text, other: Text, measure: str, vectors: str) -> float:
    component = VectorSimilarity.of(text, other)
    return float(component.pairs([text], [other], measure=measure, vectors=vectors)[0])


def sts_add(text: Text, other: Text, vectors: str = "basic") -> float:
    """The cosine of the two sums of word vectors, 0 to 1. `vectors` is "basic" or "ctx"."""
    return _score(text, other, "add", vectors)


def sts_align(text: Text, other: Text, vectors: str = "basic") -> float:
    """The cosines of greedy word links over the longer text's length, 0 to 1."""
    return _score(text, other, "align", vectors)


def sts_overlap(text: Text, other: Text) -> float:
    """Shared words over all words, 0 to 1."""
    return _score(text, other, "overlap", "basic")


def sts_basic(token: Token) -> sparse.csr_matrix:
    """The word's row of positive PMI."""
    return VectorSimilarity.of(token.doc[token.i : token.i + 1])._token_vector(token, False)


def sts_ctx(token: Token) -> sparse.csr_matrix:
    """The word's row of positive PMI, reweighted by its neighbours in the parse."""
    return VectorSimilarity.of(token.doc[token.i : token.i + 1])._token_vector(token, True)


class VectorSimilarity(Component):
    """The pipe that holds a space."""

    factory = "sts_vectors"
    model_class = Space
    shipped = "en_space"
    methods: ClassVar = {"sts_add": sts_add, "sts_align": sts_align, "sts_overlap": sts_overlap}
    token_getters: ClassVar = {"sts_basic": sts_basic, "sts_ctx": sts_ctx}

    def __init__(
        self,
        vocab: Vocab,
        name: str = "sts_vectors",
        *,
        model: str | Path | None = None,
        unit_length: bool = True,
    ) -> None:
        self._unit_length = unit_length
        super().__init__(vocab, name, model=model)

    def _settings(self) -> str:
        return "" if self._unit_length else "-raw"

    @property
    def space_id(self) -> str:
        """What a mixture stores to recognise the measures that it was fitted on."""
        return self.stored.fingerprint + ("" if self._unit_length else "-raw")

    @property
    def dimensions(self) -> list[str]:
        """The context word of each column of `token._.sts_basic` and `token._.sts_ctx`."""
        return list(self.stored.words)

    def pairs(
        self,
        left: Iterable[Text],
        right: Iterable[Text],
        *,
        measure: str = "add",
        vectors: str = "basic",
    ) -> np.ndarray:
        """(N,) scores of left[i] against right[i]."""
        return score_pairs(self._scorer(measure, vectors), self._texts(left), self._texts(right))

    def matrix(
        self,
        left: Iterable[Text],
        right: Iterable[Text],
        *,
        measure: str = "add",
        vectors: str = "basic",
    ) -> np.ndarray:
        """(N, M) scores of each left text against each right one."""
        return score_matrix(self._scorer(measure, vectors), self._texts(left), self._texts(right))

    def _scorer(self, measure: str, vectors: str) -> PairScorer:
        check_choice("measure", measure, ("add", "align", "overlap"))
        check_choice("vectors", vectors, ("basic", "ctx"))
        return lambda texts, a, b: self.measures(texts, a, b, [(measure, vectors)])[:, 0]

    def measures(
        self,
        texts: Sequence[Text],
        a: np.ndarray,
        b: np.ndarray,
        measures: Sequence[scoring.Measure],
        unit_length: bool | None = None,
    ) -> np.ndarray:
        """Score each pair (texts[a[i]], texts[b[i]]) under each measure, to (pairs, measures).

        unit_length: in place of the component's own setting.
        """
        parse = any(vectors == "ctx" and name != "overlap" for name, vectors in measures)
        terms = read_terms(texts, self.stored.meta["normalisation"], parse=parse)
        unit_length = self._unit_length if unit_length is None else unit_length
        return scoring.score(self.stored, terms, a, b, measures, unit_length=unit_length)

    def _token_vector(self, token: Token, contextualized: bool) -> sparse.csr_matrix:
        """Return one row, all zero for a stop word, a number, punctuation or an unknown word."""
        space = self.stored
        if token.is_space:
            return sparse.csr_matrix((1, len(space)), dtype=np.float32)
        near = [token, token.head, *token.children] if contextualized else [token]
        span = token.doc[min(t.i for t in near) : max(t.i for t in near) + 1]
        terms = read_terms([span], space.meta["normalisation"], parse=contextualized)
        position = sum(not t.is_space for t in token.doc[span.start : token.i])
        vectors, _ = Occurrences(space, terms, contextualized).vectors(np.array([position]))
        dimensions, values = entries(vectors, 0)
        row = sparse.csr_matrix((values, dimensions, [0, len(values)]), (1, len(space)), copy=True)
        row.eliminate_zeros()
        return row
