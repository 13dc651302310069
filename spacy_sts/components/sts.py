"""`sts`: the default scorer. It reads the tokens' text and nothing else."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from spacy.language import Language
from spacy.vocab import Vocab

from ..errors import InputError
from ..heads import learning
from ..heads.explanation import Explanation, explain
from ..heads.network import Head
from ..heads.reading import Reading
from ..heads.scorer import TOPS, Scorer, head_name, score
from ..measures.features import Features
from ..measures.terms import Terms
from ..spaces.encoder import load_encoder
from ..spaces.table import Table
from .base import Component
from .terms import read_terms
from .texts import PairScorer, Text, as_labels, check_choice, is_blank, score_matrix, score_pairs

LEAST_PAIRS = 10
# Yes and no say on which side of 80% of the scale a pair belongs: 4.0, the duplicates' default.
_LEAST_YES, _MOST_NO = 0.9, 0.64


def sts(text: Text, other: Text) -> float:
    """How alike two texts are in meaning, from 0 (unrelated) to 5 (equivalent)."""
    return float(Similarity.of(text, other).pairs([text], [other])[0])


def sts_cross_level(text: Text, other: Text) -> float:
    """How well the shorter text stands for the longer one, from 0 to 4."""
    return float(Similarity.of(text, other).pairs([text], [other], measure="cross_level")[0])


def sts_explain(text: Text, other: Text) -> Explanation:
    """The linked words, what each side leaves unmatched, and the coverage each way."""
    return Similarity.of(text, other)._explain(text, other)


def split_words(table: Table, texts: Sequence[Text]) -> tuple[Terms, np.ndarray]:
    """The texts as the table's words, and each word's place among the tokens that are not spaces."""
    return table.lexicon.split(read_terms(texts, "text"))


def _features(reading: Reading, a: np.ndarray, b: np.ndarray) -> Features:
    return learning.join(reading.in_batches(lambda features: features, a, b))


def features_of(nlp: Language, table: Table, left: list[str], right: list[str]) -> Features:
    """What a head learns from, for pairs of strings."""
    words, rows = split_words(table, list(map(nlp.make_doc, left + right)))[0], np.arange(len(left))
    return _features(Reading(table, words), rows, rows + len(rows))


class Similarity(Component):
    factory = "sts"
    model_class = Scorer
    shipped = "en_scorer"
    methods: ClassVar = {"sts": sts, "sts_cross_level": sts_cross_level, "sts_explain": sts_explain}

    def __init__(
        self,
        vocab: Vocab,
        name: str = "sts",
        *,
        model: str | Path | None = None,
        encoder: bool = False,
    ) -> None:
        self._encoder = encoder
        if encoder:
            load_encoder()
        super().__init__(vocab, name, model=model)

    def _settings(self) -> str:
        return "-encoder" if self._encoder else ""

    def pairs(
        self, left: Iterable[Text], right: Iterable[Text], *, measure: str = "sts"
    ) -> np.ndarray:
        """(N,) scores of left[i] against right[i]."""
        return score_pairs(self._scorer(measure), self._texts(left), self._texts(right))

    def matrix(
        self, left: Iterable[Text], right: Iterable[Text], *, measure: str = "sts"
    ) -> np.ndarray:
        """(N, M) scores of each left text against each right one."""
        return score_matrix(self._scorer(measure), self._texts(left), self._texts(right))

    def encode(self, docs: Iterable[Text]) -> np.ndarray:
        """(N, dimensions) unit vectors from the word table; zero for a blank text."""
        return Reading(
            self.stored.table, split_words(self.stored.table, self._texts(docs))[0]
        ).vectors()

    def fit(
        self,
        left: Iterable[Text],
        right: Iterable[Text],
        scores: Iterable[float],
        *,
        measure: str = "sts",
    ) -> "Similarity":
        """Adapt one head to labelled pairs, on that measure's scale or as True and False."""
        head, left, right = self._head(measure), self._texts(left), self._texts(right)
        labels = as_labels(left, right, scores, TOPS[measure], yes_and_no=True)
        count = len(labels)
        if count < LEAST_PAIRS:
            raise InputError(
                f"There are {count} labelled pairs. Give at least {LEAST_PAIRS}; a few hundred help."
            )
        if (blank := is_blank(left) | is_blank(right)).any():
            raise InputError(f"Pair {blank.argmax() + 1} has a blank text. Leave that pair out.")
        reading, rows = self._read(left + right), np.arange(count)
        strangers = np.random.default_rng(0).permutation(count) + count
        labelled, mismatched = (_features(reading, rows, b) for b in (rows + count, strangers))
        if set(labels) == {0, 1}:
            now, top = head.predict(labelled), TOPS[measure]
            labels = np.where(labels, now.clip(min=_LEAST_YES * top), now.clip(max=_MOST_NO * top))
        adapted = learning.adapt(head, labelled, labels, mismatched)
        self.stored = self.stored.with_parts(**{head_name(measure, self._encoder): adapted})
        return self

    def _head(self, measure: str) -> Head:
        check_choice("measure", measure, tuple(TOPS))
        return self.stored.head(measure, self._encoder)

    def _scorer(self, measure: str) -> PairScorer:
        head = self._head(measure)
        return lambda texts, a, b: score(head, self._read(texts), a, b)

    def _read(self, texts: list[Text]) -> Reading:
        encoded = load_encoder().encode([text.text for text in texts]) if self._encoder else None
        return Reading(self.stored.table, split_words(self.stored.table, texts)[0], encoded)

    def _explain(self, left: Text, right: Text) -> Explanation:
        texts = self._texts([left, right])
        reading = self._read(texts)
        value = score(self._head("sts"), reading, np.array([0]), np.array([1]))[0]
        visible = [i for text in texts for i, token in enumerate(text) if not token.is_space]
        origins = np.array(visible, np.int64)[split_words(self.stored.table, texts)[1]]
        return explain(reading, float(value), [[t.text for t in text] for text in texts], origins)
