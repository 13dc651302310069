"""`sts`: the default scorer. It reads a text's characters, and none of its annotations."""

from collections.abc import Iterable
from pathlib import Path
from typing import ClassVar

import numpy as np
from spacy.vocab import Vocab

from ..errors import InputError
from ..pages.explanation import Explanation
from ..scorer.explanation import Tokenization
from ..scorer.model import Model
from ..scorer.stored import TOPS, StoredScorer
from ..search.reranking import relations
from ..search.warming import warm_up
from ..storage.models import StoredModel
from .base import Component
from .packages import installed_scorer
from .passages import Passages, find, passages
from .texts import (
    PairScorer,
    Text,
    as_labels,
    as_strings,
    check_choice,
    check_paired,
    is_blank,
    score_matrix,
    score_pairs,
)

LEAST_PAIRS = 10
_FIRST, _SECOND = np.array([0]), np.array([1])


def _component_of(text: Text, other: str | Text) -> "Similarity":
    """Return the component that scores two texts. A string goes with the Doc or Span."""
    if not isinstance(other, str | Text):
        raise TypeError(
            f"Expected a string, a Doc or a Span, and got {type(other).__name__}. Pass one text, "
            "and pass a token as doc[i : i + 1]."
        )
    return Similarity.of(text, other) if isinstance(other, Text) else Similarity.of(text)


def sts(text: Text, other: str | Text) -> float:
    """Return how alike two texts are in meaning, from 0 (unrelated) to 5 (equivalent)."""
    return _component_of(text, other)._pair(text, other, "sts")


def sts_cross_level(text: Text, other: str | Text) -> float:
    """Return how well the shorter text stands for the longer one, from 0 to 4."""
    return _component_of(text, other)._pair(text, other, "cross_level")


def sts_relation(text: Text, other: str | Text) -> str:
    """Return "same", "more", "less", "contradicts" or "different": what a text is to another."""
    return _component_of(text, other).relations([text], [other])[0]


def sts_explain(text: Text, other: str | Text) -> Explanation:
    """Return the linked words, the unmatched ones, the conflicts, and the coverage each way."""
    return _component_of(text, other).explain(text, other)


def sts_passages(text: Text, other: str | Text) -> Passages:
    """Align two texts sentence by sentence, as passages that are same, changed, dropped or added."""
    return passages(_component_of(text, other).current_model, text, other)


def sts_find(text: Text, query: str | Text, k: int = 3) -> list:
    """Return the k passages of a text that best fit a query, each with its score, best first."""
    return find(_component_of(text, query).current_model, text, query, k)


def _tokenization(text: str | Text) -> Tokenization:
    if isinstance(text, str):
        return Tokenization.at_spaces(text)
    first = text[0].idx if len(text) else 0
    return Tokenization([token.text for token in text], [token.idx - first for token in text])


class Similarity(Component):
    """The default scorer. Its methods take strings, Docs and Spans alike."""

    factory = "sts"
    model_class = StoredScorer
    methods: ClassVar = {
        "sts": sts,
        "sts_cross_level": sts_cross_level,
        "sts_relation": sts_relation,
        "sts_explain": sts_explain,
        "sts_passages": sts_passages,
        "sts_find": sts_find,
    }

    def __init__(
        self,
        vocab: Vocab,
        name: str = "sts",
        *,
        model: str | Path | None = None,
        encoder: bool = False,
        fast: bool = False,
    ) -> None:
        self.encoder, self.fast = encoder, fast
        super().__init__(vocab, name, model=model)
        # A missing extra shows at once, and a service has the encoder before it forks. Any other
        # model may be about to come from a saved pipeline.
        if encoder and (self._stored or (model is None and vocab.lang == "en")):
            _ = self.stored.encoder

    @property
    def current_model(self) -> Model:
        """The model that scores strings, as it is now."""
        return Model(self.stored, self.encoder, self.fast)

    def _default_model(self) -> StoredModel:
        return installed_scorer(self.vocab.lang)

    def _for_language(self, model: StoredModel) -> StoredModel:
        return model.for_language(self.vocab.lang) if isinstance(model, StoredScorer) else model

    def _settings(self) -> str:
        return "-encoder" * self.encoder + "-fast" * (self.fast and self.current_model.has_judge)

    def pairs(
        self, left: Iterable[str | Text], right: Iterable[str | Text], *, measure: str = "sts"
    ) -> np.ndarray:
        """Return the (N,) scores of left[i] against right[i]."""
        return score_pairs(self._scorer(measure), self._strings(left), self._strings(right))

    def matrix(
        self, left: Iterable[str | Text], right: Iterable[str | Text], *, measure: str = "sts"
    ) -> np.ndarray:
        """Return the (N, M) scores of each left text against each right one."""
        return score_matrix(self._scorer(measure), self._strings(left), self._strings(right))

    def relations(self, left: Iterable[str | Text], right: Iterable[str | Text]) -> list[str]:
        """Return the relation of each left[i] to right[i], as `sts_relation` does."""
        lefts, rights = self._strings(left), self._strings(right)
        check_paired(lefts, rights)
        return relations(self.current_model, lefts, rights)

    def encode(self, docs: Iterable[str | Text]) -> np.ndarray:
        """Return (N, dimensions) unit vectors from the word table; zero for a blank text."""
        return Model(self.stored).read(self._strings(docs)).vectors()

    def fit(
        self,
        left: Iterable[str | Text],
        right: Iterable[str | Text],
        scores: Iterable[float],
        *,
        measure: str = "sts",
    ) -> "Similarity":
        """Adapt one head to labelled pairs, on that measure's scale or as True and False."""
        from ..scorer.adapting import adapt  # scipy's solvers would slow every start

        check_choice("measure", measure, tuple(TOPS))
        model, lefts, rights = self.current_model, self._strings(left), self._strings(right)
        labels = as_labels(lefts, rights, scores, TOPS[measure], yes_and_no=True)
        count = len(labels)
        if count < LEAST_PAIRS:
            raise InputError(
                f"There are {count} labelled pairs. Give at least {LEAST_PAIRS}; a few hundred help."
            )
        if (blank := is_blank(lefts) | is_blank(rights)).any():
            raise InputError(f"Pair {blank.argmax() + 1} has a blank text. Leave that pair out.")
        self.stored = adapt(model, model.read(lefts + rights), labels, measure)
        return self

    def explain(self, left: str | Text, right: str | Text) -> Explanation:
        """Return what `left._.sts_explain(right)` does. A string's tokens are cut at its spaces."""
        first, second = self._strings([left, right])
        tokenizations = [_tokenization(left), _tokenization(right)]
        return Explanation(self.current_model.explain(first, second, tokenizations))

    def warm_up(self) -> None:
        """Compile and load all that scoring and search need, so that no later call waits for it."""
        warm_up(self.current_model)

    def _strings(self, texts: Iterable[str | Text]) -> list[str]:
        return as_strings(texts, self.stored.meta["lang"])

    def _scorer(self, measure: str) -> PairScorer:
        check_choice("measure", measure, tuple(TOPS))
        model = self.current_model
        return lambda texts, a, b: model.score(model.read(texts), a, b, measure)

    def _pair(self, text: Text, other: str | Text, measure: str) -> float:
        return float(self._scorer(measure)(self._strings([text, other]), _FIRST, _SECOND)[0])
