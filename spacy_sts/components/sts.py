"""`sts`: the default scorer. It reads the tokens' text and nothing else."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import ClassVar

import numpy as np
from spacy.language import Language
from spacy.vocab import Vocab

from ..arrays.terms import Terms
from ..errors import InputError
from ..scorer import learning
from ..scorer.adapting import adapt
from ..scorer.batch import Batch
from ..scorer.encoder import load_encoder
from ..scorer.explanation import Explanation, explain
from ..scorer.features.pairs import Features
from ..scorer.model import TOPS, Scorer, head_name, score
from ..scorer.network import Head
from ..scorer.table import WordTable
from .base import Component
from .terms import read_terms
from .texts import PairScorer, Text, as_labels, check_choice, is_blank, score_matrix, score_pairs

LEAST_PAIRS = 10


def sts(text: Text, other: Text) -> float:
    """How alike two texts are in meaning, from 0 (unrelated) to 5 (equivalent)."""
    return float(Similarity.of(text, other).pairs([text], [other])[0])


def sts_cross_level(text: Text, other: Text) -> float:
    """How well the shorter text stands for the longer one, from 0 to 4."""
    return float(Similarity.of(text, other).pairs([text], [other], measure="cross_level")[0])


def sts_explain(text: Text, other: Text) -> Explanation:
    """The linked words, what each side leaves unmatched, and the coverage each way."""
    return Similarity.of(text, other).explain(text, other)


def split_words(table: WordTable, texts: Sequence[Text]) -> tuple[Terms, np.ndarray]:
    """The texts as the table's words, and each word's place among the tokens that are not spaces."""
    return table.lexicon.split(read_terms(texts, "text"))


def features_of(nlp: Language, table: WordTable, left: list[str], right: list[str]) -> Features:
    """What a head learns from, for pairs of strings."""
    words, rows = split_words(table, list(map(nlp.make_doc, left + right)))[0], np.arange(len(left))
    return learning.features_of(Batch(table, words), rows, rows + len(rows))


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
        self.encoder = encoder
        if encoder:
            load_encoder()
        super().__init__(vocab, name, model=model)

    def _settings(self) -> str:
        return "-encoder" if self.encoder else ""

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
        return Batch(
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
        head, left, right = self.head(measure), self._texts(left), self._texts(right)
        labels = as_labels(left, right, scores, TOPS[measure], yes_and_no=True)
        count = len(labels)
        if count < LEAST_PAIRS:
            raise InputError(
                f"There are {count} labelled pairs. Give at least {LEAST_PAIRS}; a few hundred help."
            )
        if (blank := is_blank(left) | is_blank(right)).any():
            raise InputError(f"Pair {blank.argmax() + 1} has a blank text. Leave that pair out.")
        adapted = adapt(head, self.read(left + right), labels)
        self.stored = self.stored.with_parts(**{head_name(measure, self.encoder): adapted})
        return self

    def head(self, measure: str) -> Head:
        check_choice("measure", measure, tuple(TOPS))
        return self.stored.head(measure, self.encoder)

    def _scorer(self, measure: str) -> PairScorer:
        head = self.head(measure)
        return lambda texts, a, b: score(head, self.read(texts), a, b)

    def read(self, texts: list[Text]) -> Batch:
        encoded = load_encoder().encode([text.text for text in texts]) if self.encoder else None
        return Batch(self.stored.table, split_words(self.stored.table, texts)[0], encoded)

    def explain(self, left: Text, right: Text) -> Explanation:
        texts = self._texts([left, right])
        reading = self.read(texts)
        value = score(self.head("sts"), reading, np.array([0]), np.array([1]))[0]
        visible = [i for text in texts for i, token in enumerate(text) if not token.is_space]
        origins = np.array(visible, np.int64)[split_words(self.stored.table, texts)[1]]
        return explain(reading, float(value), [[t.text for t in text] for text in texts], origins)
