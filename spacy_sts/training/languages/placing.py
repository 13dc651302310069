"""Placing one language's words in the English table's space.

Three sources say which English words a word is like: the teacher, Wiktionary, and aligned sentences.
A word starts at the mean of those. Then all are trained, so that a sentence's sum points where the
English table puts its translation.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Indel
from scipy import sparse

from ...arrays.dense import unit
from ...arrays.terms import Terms
from ...scorer.batch import Batch
from ...scorer.languages import rules_for
from ...scorer.multilingual.forms import unaccented
from ...scorer.table import word_pieces
from ...scorer.text.lexicon import Lexicon
from ..scorer.distilling import train_epoch, with_courtesies
from ..scorer.teachers import Teacher
from .anchors import Anchors
from .parallel import Translations, aligned_counts, europarl_translations
from .units import Units


class Blend(NamedTuple):
    """How much each source counts. Chosen on the STS Benchmark's development sets."""

    neighbours: float = 0.5  # the teacher's nearest English words
    mapped: float = 0.4  # the teacher's own vector, carried over
    wiktionary: float = 1.0
    aligned: float = 4.0  # for a word that the sentences have often
    temperature: float = 0.05  # of the softmax over the neighbours' cosines
    trust: float = 0.25  # that of the teacher's say among the other sources' candidates
    sharpness: float = (
        1.5  # the power to which alignments are raised, since the rare ones are noise
    )
    by_frequency: float = 0.2  # the say of a word's frequency in its weight
    epochs: int = 4
    rate: float = 0.05
    stiffness: float = 0.1


_HALF_SURE = 8  # alignments, at which that source has half its weight
_FALSE_FRIEND = 0.3  # the teacher's weight for a word that is spelt like an English one
_LEAST_SHARE = 0.4  # of all the evidence, for an English word to be the translation
_COGNATE = 0.75  # the likeness of spelling from which the teacher needs no second source


class Placed(NamedTuple):
    """Each array has a row for each unit."""

    vectors: np.ndarray
    likeness: sparse.csr_array  # (units, anchors), with rows that sum to 1 or 0
    translations: np.ndarray  # the anchor that means the same, or -1


def _normalised(matrix: sparse.csr_array, weights: np.ndarray | float = 1.0) -> sparse.csr_array:
    """Scale each row to sum to its weight."""
    return sparse.csr_array(sparse.diags_array(weights / (matrix.sum(axis=1) + 1e-30)) @ matrix)


def _counts(terms: Terms) -> sparse.csr_array:
    shape = len(terms.offsets) - 1, len(terms.strings)
    return sparse.csr_array((np.ones(len(terms.ids), np.float32), terms.ids, terms.offsets), shape)


class Placer:
    """wiktionary: each word's English translations, with their weights."""

    def __init__(
        self,
        lang: str,
        units: Units,
        anchors: Anchors,
        teacher: Teacher,
        wiktionary: Mapping[str, Mapping[str, float]],
    ) -> None:
        self._lang, self._units, self._anchors = lang, units, anchors
        self._rules = rules_for(lang)
        self._lexicon = Lexicon(self._rules)
        taught = np.zeros((len(units.spellings), anchors.taught.shape[1]), np.float32)
        asked = list(units.asked)
        taught[asked] = anchors.centred(teacher.encode(list(units.asked.values())))
        # A form may be a word of its own as well: "pedido" is both "asked" and "an order".
        self._taught = unit(taught + taught[units.lemmas])
        nearest = anchors.nearest(self._taught[asked]).tocoo()
        places = np.array(asked)[nearest.row], nearest.col
        shape = len(taught), len(anchors.rows)
        self._nearest = sparse.csr_array((nearest.data, places), shape)
        cells = [
            (weight, i, anchors.index[english])
            for i, lemma in enumerate(units.lemmas.tolist())
            for english, weight in wiktionary.get(units.spellings[lemma], {}).items()
            if english in anchors.index
        ]
        weights, *places_listed = zip(*cells)
        self._listed = sparse.csr_array((weights, tuple(places_listed)), shape)

    def place(self, translations: Translations, blend: Blend) -> Placed:
        """Return the trained vectors. translations: those that need no aligning by sentence."""
        first = self.blended(self.aligned(translations), blend)
        sentences = [*translations, *self.mined(first.vectors)]
        return self.trained(self.blended(self.aligned(sentences), blend), sentences, blend)

    def mined(self, vectors: np.ndarray) -> Translations:
        """Return the sentences of Europarl that these vectors can pair."""
        table = np.vstack([vectors, self._anchors.table.vectors])
        return europarl_translations(
            self._lang, lambda texts: unit(self._examples(texts) @ table), self._targets
        )

    def _targets(self, english: Sequence[str]) -> np.ndarray:
        return Batch(self._anchors.table, english).vectors()

    def _examples(self, texts: Sequence[str]) -> sparse.csr_array:
        """Return (texts, units + English rows): how often each text has each."""
        terms, of_form, english = (
            self._lexicon.split(texts),
            self._units.of_form,
            self._anchors.table,
        )
        count, latin = len(self._units.spellings), str.maketrans(dict(self._rules.latin))
        parts = [
            [of_form[word]]
            if word in of_form
            else [count + row for row in word_pieces(word.translate(latin), english.rows, False)]
            for word in terms.strings
        ]
        flat, offsets = [row for part in parts for row in part], np.cumsum([0, *map(len, parts)])
        shape = len(parts), count + len(english.entries)
        return _counts(terms) @ sparse.csr_array(
            (np.ones(len(flat), np.float32), flat, offsets), shape
        )

    def aligned(self, sentences: Translations) -> sparse.csr_array:
        """Return (units, anchors): how often the first translates the second."""
        units, anchors = self._units, self._anchors
        own = self._lexicon.split(text for text, _ in sentences)
        english = anchors.table.lexicon.split(text for _, text in sentences)
        index = np.array([units.of_form.get(word, -1) for word in own.strings])
        (known,) = np.nonzero(index >= 0)
        lemmas = np.where(
            index >= 0, units.lemmas[index], len(units.lemmas) + np.arange(len(index))
        )
        counts = aligned_counts(own, lemmas, english) @ anchors.matrix(english.strings)
        # A frequent form counts for itself, and for its lemma too.
        cells = np.unique(
            np.column_stack([np.r_[index[known], lemmas[known]], np.r_[known, known]]), axis=0
        )
        shape = len(units.lemmas), len(index)
        counts = sparse.csr_array((np.ones(len(cells)), tuple(cells.T)), shape) @ counts
        # Until it has alignments of its own, such a form goes by its lemma's.
        inherited, is_form = counts[units.lemmas], units.lemmas != np.arange(len(units.lemmas))
        return counts + _normalised(inherited, is_form * inherited.sum(axis=1).clip(max=_HALF_SURE))

    def _weighed_by_teacher(self, matrix: sparse.csr_array, trust: float) -> sparse.csr_array:
        cells = matrix.tocoo()
        cosines = np.einsum("ij,ij->i", self._taught[cells.row], self._anchors.taught[cells.col])
        return sparse.csr_array((cells.data * np.exp(cosines / trust), cells.coords), cells.shape)

    def blended(self, aligned: sparse.csr_array, blend: Blend) -> Placed:
        """Return the words as the three sources together place them."""
        units, anchors = self._units, self._anchors
        uses = aligned.sum(axis=1)
        is_english = np.array([units.spellings[lemma] in anchors.index for lemma in units.lemmas])
        say = np.where(is_english & (self._listed.sum(axis=1) > 0), _FALSE_FRIEND, 1)
        neighbours = self._nearest.copy()
        neighbours.data = np.exp((neighbours.data - 1) / blend.temperature)
        attested = _normalised(
            self._weighed_by_teacher(self._listed, blend.trust), blend.wiktionary
        )
        attested += _normalised(
            self._weighed_by_teacher(aligned.power(blend.sharpness), 2 * blend.trust),
            blend.aligned * uses / (uses + _HALF_SURE),
        )
        evidence = attested + _normalised(neighbours, blend.neighbours * say)
        directions = evidence @ anchors.directions
        directions += (blend.mapped * say)[:, None] * anchors.mapped(self._taught)
        likeness = _normalised(evidence)
        weights = np.exp(likeness @ np.log(anchors.weights.clip(0.01))) ** (1 - blend.by_frequency)
        weights *= anchors.usual_weights(units.frequencies) ** blend.by_frequency
        vectors = (unit(directions) * weights[:, None]).astype(np.float32)
        return Placed(vectors, likeness, self._translations(likeness, attested))

    def _translations(self, likeness: sparse.csr_array, attested: sparse.csr_array) -> np.ndarray:
        """Return each lemma's likeliest anchor, if more than the teacher speaks for it."""
        units, latin = self._units, str.maketrans(dict(self._rules.latin))
        rows, best = np.arange(likeness.shape[0]), np.ravel(likeness.argmax(axis=1))
        spelt = (unaccented(word.translate(latin)) for word in units.spellings)
        english = (self._anchors.words[anchor] for anchor in best)
        is_cognate = np.array(list(map(Indel.normalized_similarity, spelt, english))) >= _COGNATE
        is_attested = attested[rows, best] > 0.3
        is_sure = (likeness[rows, best] >= _LEAST_SHARE) & (is_attested | is_cognate)
        return np.where(is_sure, best, -1)[units.lemmas]

    def trained(self, start: Placed, sentences: Translations, blend: Blend) -> Placed:
        """Move the words so that each sentence points to its translation. English stays as it is."""
        texts = [text for text, _ in sentences]
        courteous = with_courtesies(texts, self._rules)
        examples = self._examples([*texts, *courteous.values()])
        targets = self._targets([english for _, english in sentences])
        targets = np.vstack([targets, targets[list(courteous)]]).astype(np.float32)
        table = np.vstack([start.vectors, self._anchors.table.vectors]).astype(np.float32)
        squares = np.full(len(table), np.float32(1e30))
        squares[: len(start.vectors)] = blend.stiffness
        rng, usable = np.random.default_rng(0), np.flatnonzero(np.diff(examples.indptr))
        matrix = examples.indptr, examples.indices, examples.data
        for epoch in range(blend.epochs):
            rate = blend.rate * (1 - epoch / blend.epochs)
            train_epoch(table, squares, matrix, targets, rng.permutation(usable), rate)
        return start._replace(vectors=table[: len(start.vectors)])
