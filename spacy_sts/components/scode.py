"""`sts_scode`: S-CODE, fitted on the user's own texts with no labels."""

# No `from __future__ import annotations` here: it breaks spaCy's validation of `initialize`.

import warnings
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from spacy.language import Language
from spacy.tokens import Token
from spacy.util import get_lang_class
from spacy.vocab import Vocab

from ..arrays.dense import dots
from ..arrays.terms import Terms
from ..arrays.threads import slices
from ..corpora.corpus import Corpus
from ..errors import InputError
from ..scode.embedding import Embedding
from ..scode.ngrams import UNK, NgramModel
from ..scode.observations import (
    Observations,
    SubstituteObservations,
    WordObservations,
    with_arcs,
)
from ..scode.sources import open_ngrams
from ..scode.substitutes import Source
from ..storage.models import StoredModel
from .base import Component
from .ranking import best_words, check_word
from .terms import NORMALISATIONS, Splitting, normalise, read_terms, term_positions
from .texts import Text, check_cells, check_choice, check_paired

# A token has up to 100 substitutes, so a batch of this many takes some tens of MB.
_BATCH_TOKENS = 50_000
# A text's vector is wide however short the text is, and takes the memory of this many tokens.
_TOKENS_FOR_A_VECTOR = 20
# Far above the paper's 200, and low enough to catch a slip before it fills the memory.
_MAX_DIM = 4096
# Tokens on each side of a place, which is more than any language model of ours looks at.
_CONTEXT = 16


def sts_scode(text: Text, other: Text, measure: str = "vectors") -> float:
    """The cosine of two texts' S-CODE vectors, -1 to 1."""
    return float(ScodeSimilarity.of(text, other).pairs([text], [other], measure=measure)[0])


def sts_scode_vector(text: Text) -> np.ndarray:
    """The text's unit vector: the mean of its words' points, then a hash of its words."""
    component = ScodeSimilarity.of(text)
    return component._vectors(component._texts([text]), "vectors")[0]


class ScodeSimilarity(Component):
    """The pipe that holds an S-CODE fit."""

    factory = "sts_scode"
    model_class = Embedding
    methods: ClassVar = {"sts_scode": sts_scode}
    getters: ClassVar = {"sts_scode_vector": sts_scode_vector}

    def __init__(
        self,
        vocab: Vocab,
        name: str = "sts_scode",
        *,
        input: str = "words",
        dim: int = 100,
        seed: int = 0,
        normalisation: str = "lemma",
        lm: str | Path | None = None,
        source: Callable[[str], Source] = open_ngrams,
        observed: float = 0.0,
        skip_stop_words: bool = False,
    ) -> None:
        check_choice("input", input, ("words", "substitutes", "syntax"))
        check_choice("normalisation", normalisation, NORMALISATIONS)
        if not (2 <= dim <= _MAX_DIM and seed >= 0 and 0 <= observed <= 1):
            raise InputError(
                f"dim={dim}, seed={seed} and observed={observed} are not all in range. "
                f"Set dim from 2 to {_MAX_DIM}, seed from 0 up, and observed from 0 to 1."
            )
        if lm is not None and input != "substitutes":
            raise InputError('lm is only for "input": "substitutes". Set that, or leave out lm.')
        self._lm, self._open_source = lm, source
        super().__init__(vocab, name)
        self.stored = Embedding(
            {
                "lang": vocab.lang,
                "input": input,
                "dim": dim,
                "seed": seed,
                "normalisation": "lower" if input == "substitutes" else normalisation,
                "observed": observed,
                "skip_stop_words": skip_stop_words,
                "stop_words": sorted(get_lang_class(vocab.lang).Defaults.stop_words),
            }
        )

    def initialize(
        self, get_examples: Any, *, nlp: Language | None = None, corpus: str | Path | None = None
    ) -> None:
        """Fit on a corpus, which `[initialize.components.NAME]` names in a config."""
        if corpus is None or nlp is None:
            return
        docs = [nlp.make_doc(text) for text in Corpus(corpus).texts()]
        if self.stored.meta["input"] == "syntax" or self.stored.meta["normalisation"] == "lemma":
            # Not nlp.pipe: `spacy assemble` disables the sourced components while it initializes.
            for _, earlier in nlp.components[: nlp.component_names.index(self.name)]:
                docs = list(earlier.pipe(docs) if hasattr(earlier, "pipe") else map(earlier, docs))
        self.fit(docs)

    def fit(self, docs: Iterable[Text]) -> "ScodeSimilarity":
        """Place these texts and their words on the sphere, in place of any earlier fit."""
        observations, _ = self.observe(self._texts(docs), for_fit=True)
        parts: dict[str, StoredModel] = {}
        if isinstance(observations, SubstituteObservations):
            _warn_if_mostly_unknown(observations.tokens, observations.source)
            if isinstance(observations.source, StoredModel):
                parts["lm"] = observations.source
        self.stored = Embedding.fit(observations, self.stored.meta, parts)
        return self

    def pairs(
        self, left: Iterable[Text], right: Iterable[Text], *, measure: str = "vectors"
    ) -> np.ndarray:
        """(N,) cosines of left[i] and right[i]. measure="points" is the paper's, for fitted texts."""
        self._check(measure)
        left, right = self._texts(left), self._texts(right)
        check_paired(left, right)
        scores = np.zeros(len(left))
        for batch in _batches(left, right):
            a, b = (self._vectors(side[batch], measure) for side in (left, right))
            scores[batch] = np.einsum("ij,ij->i", a, b, dtype=np.float64)
        return scores.clip(-1, 1)

    def matrix(
        self, left: Iterable[Text], right: Iterable[Text], *, measure: str = "vectors"
    ) -> np.ndarray:
        """(N, M) cosines of each left text and each right one."""
        self._check(measure)
        left, right = self._texts(left), self._texts(right)
        check_cells(left, right)
        scores = np.zeros((len(left), len(right)))
        rows = [(batch, self._vectors(left[batch], measure)) for batch in _batches(left)]
        for columns in _batches(right):
            vectors = self._vectors(right[columns], measure)
            for batch, own in rows:
                scores[batch, columns] = dots(own, vectors)
        return scores.clip(-1, 1, out=scores)

    def most_similar(self, word: str | Token, k: int = 10) -> list[tuple[str, float]]:
        """Return the k fitted words whose points lie nearest this word's, with their cosines.

        A string is looked up without being lemmatised. The word itself is left out.
        """
        check_word(word, k)
        self._check("points")
        model = self.stored
        row = self._fitted_row(word)
        points = model.arrays["word_points"]
        cosines = dots(points[row : row + 1], points)[0].clip(-1, 1)
        allowed = np.arange(len(points)) != row
        if model.meta["input"] == "syntax":
            allowed &= np.array([">" not in other for other in model.words])  # no arcs
        return best_words(model.words, cosines, allowed, k)

    def substitutes(self, token: Token, k: int = 10) -> list[tuple[str, float]]:
        """Return the k likeliest words in this token's place, with their probabilities.

        The probabilities sum to 1 over the best 100, which a fit draws from. This needs no fit.
        """
        check_word(token, k)
        if not isinstance(token, Token):
            raise TypeError("A string has no context. Pass a token, such as nlp(text)[2].")
        span = token.doc[max(0, token.i - _CONTEXT) : token.i + 1 + _CONTEXT]
        splitting = Splitting(self.stored.meta["lang"])
        tokens = read_terms(self._texts([span]), "text", splitting=splitting)
        positions = term_positions(token, span, "text", splitting)
        if len(positions) != 1:
            raise InputError(
                f"The token {token.text!r} holds {len(positions)} words, and substitutes are for "
                "one. Pass a token that is neither whitespace nor merged."
            )
        words, ids, probabilities = self._source.substitutes(tokens, positions)
        return [(words[i], p) for i, p in zip(ids[0, :k].tolist(), probabilities[0].tolist())]

    def _fitted_row(self, word: str | Token) -> int:
        """Find a word among those of the fit, or say why it may be missing."""
        meta, rows = self.stored.meta, self.stored.rows
        # Substitutes keep their letter case.
        normalisation = "text" if meta["input"] == "substitutes" else meta["normalisation"]
        if isinstance(word, Token):
            span = word.doc[word.i : word.i + 1]
            splitting = Splitting(meta["lang"], whole=rows)
            terms = read_terms(self._texts([span]), normalisation, splitting=splitting)
            if len(terms.ids) != 1:
                raise InputError(
                    f"The token {word.text!r} holds {len(terms.ids)} words, and a point is for one. "
                    "Pass a token that is neither whitespace nor merged, or one word as a string."
                )
            term = terms.strings[terms.ids[0]]
        else:
            term = normalise(word, normalisation)
        if term not in rows:
            raise InputError(
                f"'{term}' is not among the {len(rows):,} words of the fit, which may be lemmas and "
                "leave out stop words. Pass one of those, or fit on texts that have this word."
            )
        return rows[term]

    def _check(self, measure: str) -> None:
        check_choice("measure", measure, ("vectors", "points"))
        if not self.stored.fitted:
            raise InputError(
                f"'{self.name}' is not fitted yet. Call nlp.get_pipe('{self.name}').fit(docs) with "
                "your texts, or name a corpus under [initialize] in the config."
            )

    def _vectors(self, texts: list[Text], measure: str) -> np.ndarray:
        """Return one unit vector for each text, of the kind that `measure` compares."""
        self._check(measure)
        observations, words = self.observe(texts)
        if measure == "points":
            return self.stored.points(observations)
        return self.stored.vectors(observations, words)

    def observe(self, texts: list[Text], *, for_fit: bool = False) -> tuple[Observations, Terms]:
        """Read what this component's input pairs with each text, and the texts' content words."""
        meta = self.stored.meta
        stop_words = frozenset(meta["stop_words"])
        # A fit of format 1 may have points for merged tokens, which must go on finding them.
        whole = self.stored.rows if self.stored.version == 1 and not for_fit else ()
        splitting = Splitting(meta["lang"], whole)
        terms = read_terms(
            texts,
            meta["normalisation"],
            parse=meta["input"] == "syntax",
            splitting=splitting,
            without_lemmas='Or set "normalisation": "lower", which needs none.',
        )
        words = terms.content_words(stop_words)
        if meta["input"] != "substitutes":
            return WordObservations(with_arcs(words) if meta["input"] == "syntax" else words), words
        tokens = read_terms(texts, "text", splitting=splitting)
        skipped = stop_words if meta["skip_stop_words"] else None
        return SubstituteObservations(tokens, self._source, meta["observed"], skipped), words

    @property
    def _source(self) -> Source:
        return self.stored.parts.get("lm") or self._opened_source

    @cached_property
    def _opened_source(self) -> Source:
        """The language model that the config names, until a fit has its own copy."""
        if self._lm is None:
            raise InputError(
                "Substitutes need a language model. In the config, set input to substitutes, and lm "
                "to an ARPA file or to a folder from `spacy-sts train-lm CORPUS FOLDER`."
            )
        source = self._open_source(str(self._lm))
        lang = source.meta["lang"] if isinstance(source, StoredModel) else None
        if lang not in (None, self.vocab.lang):
            raise InputError(
                f"The language model is for '{lang}', and the pipeline for '{self.vocab.lang}'. "
                f"Train one with: spacy-sts train-lm CORPUS FOLDER --lang {self.vocab.lang}"
            )
        return source


def _warn_if_mostly_unknown(tokens: Terms, source: Source) -> None:
    """Warn if an n-gram model lacks most of the tokens, as one for another language would."""
    if not isinstance(source, NgramModel):
        return
    unknown = (source.ids(tokens.strings) == UNK)[tokens.ids]
    if unknown.sum() > len(unknown) / 2:
        warnings.warn(
            f"The language model does not know {unknown.mean():.0%} of the tokens, so its "
            "substitutes say little. Use one of these texts' language and letter case.",
            stacklevel=3,
        )


def _batches(*sides: list[Text]) -> list[slice]:
    """Cut one list of texts, or two side by side, into runs that fit in memory."""
    costs = [_TOKENS_FOR_A_VECTOR + sum(map(len, texts)) for texts in zip(*sides)]
    return slices(np.array(costs), _BATCH_TOKENS)
