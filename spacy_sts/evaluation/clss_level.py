"""One level of SemEval-2014's task, and the ways of scoring its training and test sets.

As in the author's code, S-CODE's training figure comes from a fit on the training texts alone, and
its test figure from a fit on the training and test texts together. No fit sees a label.
"""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from spacy.language import Language
from spacy.tokens import Doc

from ..arrays.threads import thread_map
from ..components.scode import ScodeSimilarity
from ..components.terms import read_terms
from ..components.texts import Text
from ..errors import import_extra
from ..scode.embedding import Embedding
from ..scode.observations import JoinedObservations, Observations, SubstituteObservations
from ..scode.substitutes import Source
from .gold import clss2014
from .metrics import pearson, spearman

SPLITS = ("train", "test")


class Correlations(NamedTuple):
    pearson: float
    spearman: float

    @classmethod
    def mean(cls, runs: Sequence["Correlations"]) -> "Correlations":
        return cls(*np.mean(runs, axis=0).tolist())


# A system's figures, by split. One that is only a candidate for the test set has just "train".
Result = dict[str, Correlations]


class TaskLevel:
    """The two sets of a level. `docs[split]` holds a set's left texts, then its right ones."""

    def __init__(self, nlp: Language, folder: Path, name: str, seeds: int) -> None:
        self.nlp, self.name, self.seeds = nlp, name, seeds
        sets = {split: clss2014(folder, split, name) for split in SPLITS}
        self.gold = {split: pairs.gold for split, pairs in sets.items()}
        self.docs = {split: list(nlp.pipe(p.left + p.right)) for split, p in sets.items()}

    def _sides(self, split: str) -> tuple[list[Doc], list[Doc]]:
        count = len(self.gold[split])
        return self.docs[split][:count], self.docs[split][count:]

    def _correlations(self, split: str, scores: np.ndarray) -> Correlations:
        return Correlations(pearson(scores, self.gold[split]), spearman(scores, self.gold[split]))

    def _cosines(self, split: str, vectors: np.ndarray) -> Correlations:
        """Judge the cosines of (2 x pairs, dim) unit vectors, one for each of a set's Docs."""
        left, right = np.split(vectors, 2)
        return self._correlations(split, (left * right).sum(axis=1))

    def words(self, docs: Sequence[Text], **options: Any) -> Observations:
        """Observe texts as `sts_scode` does with these options: by default, as their lemmas."""
        return ScodeSimilarity(self.nlp.vocab, **options).observe(list(docs))[0]

    def substitutes(
        self, split: str, source: Source, *, skip_stop_words: bool, observed: float = 0
    ) -> Observations:
        """Observe a set's texts as their substitutes, which are found once for all fits."""
        skipped = self.nlp.Defaults.stop_words if skip_stop_words else None
        return SubstituteObservations(
            read_terms(self.docs[split], "text"), source, observed, skipped
        )

    def points(
        self, split: str, scored: Observations, dim: int, *, beside: Sequence[Observations] = ()
    ) -> Correlations:
        """Fit a set with other texts beside it, and judge its raw points. A mean over the seeds."""
        observations = JoinedObservations([*beside, scored])

        def run(seed: int) -> Correlations:
            fitted = Embedding.fit(observations, {"dim": dim, "seed": seed}, {}, progress=False)
            return self._cosines(split, fitted.points(scored))

        # Substitutes are found on first use, and two threads should not both look for them.
        for part in observations.parts:
            part.expected()
        return Correlations.mean(thread_map(run, range(self.seeds)))

    def scode(self, train: Observations, test: Observations, dim: int) -> Result:
        """Judge S-CODE's raw points on both sets, by the protocol at the top of this module."""
        return {
            "train": self.points("train", train, dim),
            "test": self.points("test", test, dim, beside=[train]),
        }

    def baseline(self, score: Callable[[Doc, Doc], float]) -> Result:
        """Judge a function that scores one pair."""
        return {
            split: self._correlations(split, np.array(list(map(score, *self._sides(split)))))
            for split in SPLITS
        }

    def unseen(self) -> Result:
        """Judge each set by a component that was fitted on the other set's texts alone."""

        def run(split: str, other: str, seed: int) -> Correlations:
            component = ScodeSimilarity(self.nlp.vocab, seed=seed).fit(self.docs[other])
            return self._correlations(split, component.pairs(*self._sides(split)))

        return {
            split: Correlations.mean([run(split, other, seed) for seed in range(self.seeds)])
            for split, other in zip(SPLITS, reversed(SPLITS))
        }

    def tfidf(self) -> Result:
        """Judge scikit-learn's TF-IDF of the same lemmas, fitted on the same texts as S-CODE."""
        transformer = import_extra("sklearn.feature_extraction.text", "papers").TfidfTransformer()
        result, fitted_docs = {}, []
        for split in SPLITS:
            fitted_docs += self.docs[split]
            counts = sparse.csr_array(self.words(fitted_docs).expected()[1], copy=True)
            counts.sum_duplicates()
            vectors = transformer.fit_transform(counts).toarray()
            result[split] = self._cosines(split, vectors[-len(self.docs[split]) :])
        return result
