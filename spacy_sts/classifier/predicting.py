"""Labelling texts with a fitted classifier: the best label, its confidence, and whether to give it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ..arrays.threads import slices
from ..scorer.model import Model
from ..search.hits import Hit
from ..storage.strings import unpack_strings
from .examples import NO_LABEL, Examples
from .model import Classifier
from .refusing import are_doubtful, cautious_share, evidence, for_share, with_judge

# Texts are classified in batches of about this many characters, which bounds the working memory.
_BATCH_CHARACTERS = 300_000


class Guesses(NamedTuple):
    """What a classifier makes of N texts, as (N,) arrays."""

    has_words: np.ndarray
    labels: np.ndarray  # the number of the best label
    probabilities: np.ndarray  # the chance that it is right, if the text fits any label
    log_odds: np.ndarray  # that the text fits any label
    example_rows: np.ndarray  # of the closest example
    example_estimates: np.ndarray  # the head's
    example_scores: np.ndarray  # the final ones, or NaN if they were not needed

    @classmethod
    def joined(cls, parts: Iterable["Guesses"]) -> "Guesses":
        """Put the guesses of several batches, or of none, end to end."""
        empty = (np.zeros(0, kind) for kind in (bool, int, float, float, int, float, float))
        return cls(*map(np.concatenate, zip(empty, *parts)))

    @property
    def confidences(self) -> np.ndarray:
        """The chance that the best label is right. It is 0 for a blank text."""
        return self.probabilities * expit(self.log_odds)


class Labeller:
    """A classifier with its examples, read and ready to be searched."""

    def __init__(self, classifier: Classifier) -> None:
        model = Model.from_parts(classifier.meta, classifier.parts)
        arrays = classifier.arrays
        batch = model.read(unpack_strings("examples", arrays), arrays.get("encoded"))
        self.classifier = classifier
        self._examples = Examples(model, batch, arrays["example_labels"])

    def guess(
        self, texts: Sequence[str], *, with_scores: bool
    ) -> Iterator[tuple[Guesses, np.ndarray]]:
        """Yield the guesses for each batch of the texts, with its (texts, labels) probabilities.

        with_scores: whether the final score of every closest example is wanted.
        """
        # The floor for each text bounds the number of vectors in a batch of very short ones.
        for part in slices(np.array([len(text) + 50 for text in texts]), _BATCH_CHARACTERS):
            yield self._guess_batch(texts[part], with_scores)

    def _guess_batch(self, texts: Sequence[str], with_scores: bool) -> tuple[Guesses, np.ndarray]:
        classifier, examples = self.classifier, self._examples
        batch = examples.model.read(texts)
        has_words, queries = batch.lengths > 0, examples.embed(batch)
        margins = classifier.margins(batch)
        probabilities = classifier.probabilities(margins) * has_words[:, None]
        best = margins.labels.argmax(axis=1)
        closest = examples.closest(queries, best)
        rows, estimates = closest.overall, closest.estimates.max(axis=1)
        log_odds = classifier.log_odds(evidence(margins, closest))

        usual = classifier.meta.get("usual_correction")
        asks = are_doubtful(log_odds) & (examples.labels[rows] != NO_LABEL) & (usual is not None)
        scores, scored = np.full(len(texts), np.nan), np.flatnonzero(asks | with_scores)
        scores[scored] = examples.scores(queries.take(scored), rows[scored])
        if usual is not None:
            log_odds[asks] = with_judge(log_odds[asks], (scores - estimates)[asks], usual)
        chances = probabilities.max(axis=1)
        return Guesses(has_words, best, chances, log_odds, rows, estimates, scores), probabilities

    def accepted(self, guesses: Guesses, min_score: float | None) -> np.ndarray:
        """Return (N,) whether each text gets its best label.

        By default that label must be likelier than none. min_score: a rule in place of that one,
        by which the closest example must score so much.
        """
        if min_score is not None:
            return self._are_close(guesses, min_score)
        is_likelier = guesses.confidences >= expit(-guesses.log_odds)
        return is_likelier & self._are_close_by_default(guesses)

    def as_collection(self, guesses: Guesses, *, strictly: bool) -> Guesses:
        """Return the guesses with odds for the share of strangers that these texts seem to have.

        strictly: whether that may be more than the usual share.
        """
        # Texts from another field altogether say nothing of how many of the rest are strangers.
        share = cautious_share(guesses.log_odds[self._are_close_by_default(guesses)], strictly)
        return guesses._replace(log_odds=for_share(guesses.log_odds, share))

    def _are_close(self, guesses: Guesses, min_score: float) -> np.ndarray:
        if min_score == 0:
            return guesses.has_words.copy()
        has_label = self._examples.labels[guesses.example_rows] != NO_LABEL
        return has_label & (guesses.example_scores >= min_score)

    def _are_close_by_default(self, guesses: Guesses) -> np.ndarray:
        return guesses.has_words & (guesses.example_estimates >= self.classifier.meta["min_score"])

    def nearest(self, text: str, k: int) -> list[Hit]:
        """Return a text's k closest examples, best first."""
        found, model = self._examples.nearest(text, k), self._examples.model
        return [self.example(row, score).found_by(model, text) for row, score in found]

    def example(self, row: int, score: float) -> Hit:
        """Return an example as a hit, with its label or None as the id."""
        number = self._examples.labels[row]
        label = None if number == NO_LABEL else self.classifier.meta["labels"][number]
        return Hit(label, self._examples.texts[row], score)


def least_confidence(confidences: np.ndarray, precision: float) -> float:
    """Return the lowest cut-off above which the mean confidence is `precision` or more.

    That mean is the share of labels that are expected to be right. If none reaches it, return inf.
    """
    values, counts = np.unique(-confidences, return_counts=True)
    means = np.cumsum(-values * counts) / np.cumsum(counts)
    return float(np.min(-values[means >= precision], initial=np.inf))
