"""`sts_vectors`: Dinu and Thater's word vectors, and their add, align and overlap measures."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from scipy import sparse
from spacy.tokens import Token
from spacy.vocab import Vocab

from ..arrays.terms import Terms
from ..errors import InputError
from ..vectors import scoring
from ..vectors.context import basic_vectors
from ..vectors.measures import Vectors, entries
from ..vectors.occurrences import Occurrences
from ..vectors.ppmi import Space
from .base import Component
from .ranking import best_words, check_word
from .terms import Splitting, normalise, read_terms, term_positions
from .texts import PairScorer, Text, check_choice, check_language, score_matrix, score_pairs

_VECTORS = ("basic", "ctx")


def space_terms(texts: Sequence[Text], space: Space, *, parse: bool) -> Terms:
    """Read texts as this space's settings ask."""
    return read_terms(
        texts,
        space.meta["normalisation"],
        parse=parse,
        join_prepositions=space.settings.join_prepositions,
        splitting=_splitting(space),
    )


def _splitting(space: Space) -> Splitting:
    return Splitting(space.meta["lang"], whole=space)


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
    return VectorSimilarity.of(token.doc[token.i : token.i + 1])._token_vector(token, "basic")


def sts_ctx(token: Token) -> sparse.csr_matrix:
    """The word's row of positive PMI, reweighted by its neighbours in the parse."""
    return VectorSimilarity.of(token.doc[token.i : token.i + 1])._token_vector(token, "ctx")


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

    def space_id(self, space: Space | None = None) -> str:
        """Name a space, by default this one's, with `unit_length`. A mixture stores this."""
        return (self.stored if space is None else space).fingerprint + self._settings()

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
        check_choice("vectors", vectors, _VECTORS)
        return lambda texts, a, b: self.measures(texts, a, b, [(measure, vectors)])[:, 0]

    def measures(
        self,
        texts: Sequence[Text],
        a: np.ndarray,
        b: np.ndarray,
        measures: Sequence[scoring.Measure],
        space: Space | None = None,
    ) -> np.ndarray:
        """Score each pair (texts[a[i]], texts[b[i]]) under each measure, to (pairs, measures).

        space: in place of the component's own.
        """
        space = self.stored if space is None else space
        parse = any(vectors == "ctx" and name != "overlap" for name, vectors in measures)
        terms = space_terms(texts, space, parse=parse)
        return scoring.score(space, terms, a, b, measures, unit_length=self._unit_length)

    def most_similar(
        self, token: Token | str, k: int = 10, vectors: str = "basic"
    ) -> list[tuple[str, float]]:
        """Return the k words whose basic vectors lie nearest this token's, with their cosines.

        With vectors="ctx", the token has its contextualized vector. A string is a word alone, and
        is looked up without being lemmatised. The word itself is left out.
        """
        check_choice("vectors", vectors, _VECTORS)
        check_word(token, k)
        space = self.stored
        if isinstance(token, Token):
            rows, vector = self._look_up(token, vectors)
        elif vectors == "basic":
            rows = space.rows([normalise(token, space.meta["normalisation"])])
            vector = _sum_vectors(basic_vectors(space, rows), [0])
        else:
            raise InputError(
                "A string has no context. Pass a token of a parsed Doc, such as nlp(text)[2]."
            )
        if vector.nnz == 0:
            raise InputError(
                f"'{token}' has no vector in this space: it is a stop word, a number, punctuation "
                "or a word that the corpus lacks. Pass a content word. A string is not lemmatised. "
                "`token._.sts_basic.nnz` is 0 for a token with no vector."
            )
        cosines = space.cosines(vector.toarray()[0])
        cosines[rows[rows >= 0]] = 0
        return best_words(space.words, cosines, cosines > 0, k)

    def _token_vector(self, token: Token, vectors: str) -> sparse.csr_matrix:
        """Return one row, all zero for a stop word, a number, punctuation or an unknown word."""
        return self._look_up(token, vectors)[1]

    def _look_up(self, token: Token, vectors: str) -> tuple[np.ndarray, sparse.csr_matrix]:
        """Return the space's rows for a token's words, and the sum of their vectors."""
        space, doc, parse = self.stored, token.doc, vectors == "ctx"
        # Without a parse there is no sentence, and reading the terms says what is missing.
        span = token.sent if parse and token.has_dep() else doc[token.i : token.i + 1]
        check_language([span], space.meta["lang"])
        occurrences = Occurrences(space, space_terms([span], space, parse=parse), parse)
        positions = term_positions(token, span, space.meta["normalisation"], _splitting(space))
        return occurrences.rows[positions], _sum_vectors(*occurrences.vectors(positions))


def _sum_vectors(vectors: Vectors, ids: Iterable[int]) -> sparse.csr_matrix:
    """Sum some of the vectors into one sparse row."""
    total = np.zeros(vectors.width, np.float32)
    for vector in ids:
        dimensions, values = entries(vectors, vector)
        total[dimensions] += values
    used = np.flatnonzero(total)
    return sparse.csr_matrix((total[used], used, [0, len(used)]), (1, vectors.width))
