"""`sts_textcat`: labels for texts from a few labelled examples."""

import warnings
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.pipeline.textcat import textcat_score
from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.util import minibatch

from ..arrays.threads import slices
from ..classifier.examples import Examples
from ..classifier.fitting import check_size, fit_classifier
from ..classifier.model import Classifier
from ..errors import InputError
from ..scorer.model import Model, check_min_score
from ..search.hits import Hit
from ..storage.strings import pack_strings, unpack_strings
from .base import Component
from .pipelines import model_of
from .texts import Text, as_column, as_strings, check_k

# Where a Doc keeps its label: as an extension of its first token, which survives `Doc.from_docs`.
_LABEL_KEY: Any = ("._.", "_sts_textcat_label", 0, None)
# Texts are classified in batches of about this many characters, which bounds the working memory.
_BATCH_CHARACTERS = 300_000


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf8", "surrogatepass"))


def sts_label(text: Text) -> str | None:
    """Return the text's best label, or None if it fits none."""
    checksum, label = text.doc.user_data.get(_LABEL_KEY) or (None, None)
    # A Span, or a Doc that was cut from another or joined with one, is not the text that it is of.
    if checksum == _checksum(text.text):
        return label
    return ExampleCategorizer.of(text).classify([text])[0].label


class Prediction(NamedTuple):
    """What the component makes of one text."""

    label: str | None  # None if the closest example scores under the cut-off
    probabilities: np.ndarray  # (labels,)
    example: Hit | None  # the closest, with its label as id; None for a blank text


class ExampleCategorizer(Component):
    """Sets `doc.cats` and `doc._.sts_label` from labelled examples, with the `sts` model.

    A fit keeps the model that `sts` has at that time, and the component saves it with its own.
    A component that was sourced from another pipeline goes on asking that pipeline's `sts`.
    """

    factory = "sts_textcat"
    model_class = Classifier
    getters: ClassVar = {"sts_label": sts_label}

    def __init__(
        self, nlp: Language, name: str = "sts_textcat", *, min_score: float | None = None
    ) -> None:
        check_min_score(min_score or 0)
        self._nlp, self._min_score = nlp, min_score
        self._searchable: tuple[Classifier, Examples] | None = None
        self.scorer = textcat_score
        super().__init__(nlp.vocab, name)

    def _register(self, former_id: str | None = None) -> None:
        super()._register(former_id)
        Token.set_extension(_LABEL_KEY[1], default=None, force=True)

    def _default_model(self) -> Classifier:
        return Classifier({"lang": self.vocab.lang, "labels": []})

    def _settings(self) -> str:
        return "" if self._min_score is None else f"-{self._min_score:g}"

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels of the examples, in alphabetical order. There are none before a fit."""
        return tuple(self.stored.meta["labels"])

    @property
    def min_score(self) -> float:
        """The `sts` score that a text needs against its closest example to get a label."""
        return self._fitted().meta["min_score"] if self._min_score is None else self._min_score

    def fit(self, texts: Iterable[str | Text], labels: Iterable[str]) -> "ExampleCategorizer":
        """Learn from texts with one label each, in place of any earlier fit, and return self."""
        model = model_of(self._nlp)
        strings = as_strings(texts, model.lang, max_characters=self._nlp.max_length)
        given = _as_label_names(labels, len(strings))
        # A repeated example teaches nothing more, and would flatter the cross-validation.
        distinct = list(dict.fromkeys(zip(strings, given)))
        names = sorted(set(given))
        check_size(len(distinct), len(names))
        examples = [text for text, _ in distinct]
        number_of = {name: number for number, name in enumerate(names)}
        numbers = np.array([number_of[label] for _, label in distinct], np.int64)
        batch = model.read(examples)
        if not batch.lengths.all():
            blank = strings.index(examples[int(batch.lengths.argmin())])
            raise InputError(f"Text {blank} is blank. Leave out the examples that have no text.")

        searchable = Examples(model, examples, batch)
        core = fit_classifier(batch, numbers, names)
        meta = {
            "lang": model.lang,
            "encoder": model.encoder,
            "min_score": searchable.default_cut_off(),
        }
        arrays = {**pack_strings("examples", examples), "example_labels": numbers}
        if batch.encoded is not None:
            arrays["encoded"] = batch.encoded
        self.stored = Classifier(core.meta | meta, core.arrays | arrays, {"scorer": model.stored})
        self._searchable = self.stored, searchable
        return self

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Fit on the training data of `spacy train`, in which one of each Doc's `cats` is 1."""
        self._nlp = nlp or self._nlp
        docs = [example.reference for example in get_examples()]
        if len(docs) <= 1 and not any(doc.cats for doc in docs):
            return  # spaCy's placeholder, when there is no training data
        texts, labels = [], []
        for doc in docs:
            true = [label for label, value in doc.cats.items() if value]
            if len(true) > 1 or any(doc.cats[label] != 1 for label in true):
                raise InputError(
                    f"The training text '{doc.text[:30]}' has the cats {doc.cats!r:.200}. "
                    f"'{self.name}' gives a text one label: set that one to 1 and the others to 0, "
                    "or use spaCy's textcat_multilabel."
                )
            if true and doc.text.strip():
                texts.append(doc.text)
                labels.append(true[0])
        if not texts:
            raise InputError(
                "No training Doc has a text and a label. Set doc.cats to a dict such as "
                '{"billing": 1.0, "login": 0.0} before you add each Doc to the DocBin.'
            )
        if len(texts) < len(docs):
            warnings.warn(
                f"Left out {len(docs) - len(texts):,} of {len(docs):,} training Docs, which have no "
                "text or no label in doc.cats.",
                stacklevel=2,
            )
        self.fit(texts, labels)

    def __call__(self, doc: Doc) -> Doc:
        """Set the Doc's categories and label. Before a fit, the Doc passes through."""
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 1000) -> Iterator[Doc]:
        """Classify Docs in batches, which is much faster than one at a time."""
        for docs in minibatch(stream, size=batch_size):
            try:
                self._annotate(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)
            else:
                yield from docs

    def _annotate(self, docs: Sequence[Doc]) -> None:
        for doc in docs:
            super().__call__(doc)
        if labels := self.labels:
            for doc, prediction in zip(docs, self.classify(docs)):
                doc.cats.update(zip(labels, prediction.probabilities.tolist()))
                doc.user_data[_LABEL_KEY] = (_checksum(doc.text), prediction.label)

    def classify(self, texts: Iterable[str | Text]) -> list[Prediction]:
        """Classify texts without making or changing Docs."""
        classifier, examples = self._examples()
        strings = self._as_strings(texts)
        labels, cut_off = classifier.meta["labels"], self.min_score
        predictions = []
        # The floor for each text bounds the number of vectors in a batch of very short ones.
        for part in slices(np.array([len(text) + 50 for text in strings]), _BATCH_CHARACTERS):
            batch = examples.model.read(strings[part])
            scores, rows = examples.closest(strings[part], batch, cut_off)
            outcomes = zip(classifier.probabilities(batch), scores.tolist(), rows, batch.lengths)
            for probabilities, score, row, length in outcomes:
                hit = _example_hit(classifier, examples, row, score) if length else None
                label = labels[probabilities.argmax()] if length and score >= cut_off else None
                predictions.append(Prediction(label, probabilities, hit))
        return predictions

    def nearest(self, doc: str | Text, k: int = 3) -> list[Hit]:
        """Return the k closest examples, best first. A hit's id is the example's label."""
        if not isinstance(doc, str | Doc | Span):
            raise TypeError(f"The text is {doc!r:.40}. Give one string, Doc or Span.")
        check_k(k)
        classifier, examples = self._examples()
        found = examples.nearest(self._as_strings([doc])[0], k)
        return [_example_hit(classifier, examples, row, score) for row, score in found]

    def _as_strings(self, texts: Iterable[str | Text]) -> list[str]:
        return as_strings(texts, self.stored.meta["lang"], max_characters=self._nlp.max_length)

    def _fitted(self) -> Classifier:
        if not self.labels:
            raise InputError(
                f"'{self.name}' is not fitted yet. Call nlp.get_pipe('{self.name}').fit(texts, "
                "labels), or train the pipeline with `spacy train`."
            )
        return self.stored

    def _examples(self) -> tuple[Classifier, Examples]:
        """Return the model and its examples, which are read again after it has been loaded."""
        classifier, searchable = self._fitted(), self._searchable
        if searchable is None or searchable[0] is not classifier:
            model = Model(classifier.parts["scorer"], classifier.meta["encoder"])
            texts = unpack_strings("examples", classifier.arrays)
            batch = model.read(texts, classifier.arrays.get("encoded"))
            searchable = self._searchable = classifier, Examples(model, texts, batch)
        return searchable


def _example_hit(classifier: Classifier, examples: Examples, row: int, score: float) -> Hit:
    label = classifier.meta["labels"][classifier.arrays["example_labels"][row]]
    return Hit(label, examples.texts[row], score)


def _as_label_names(labels: Iterable[str], count: int) -> list[str]:
    """Check that there is one label for each of `count` texts, and that there is a choice."""
    listed = as_column(labels, "labels")
    if len(listed) != count:
        raise InputError(f"There are {count:,} texts and {len(listed):,} labels. Give one a text.")
    for i, label in enumerate(listed):
        if not isinstance(label, str):
            raise TypeError(
                f"Label {i} is {label!r:.40}, and spaCy's categories are strings. Give each text one "
                "label, convert numbers with str(), and leave out the texts that have none."
            )
        if not label.strip():
            raise InputError(f"Label {i} is blank. Leave out the examples that have no label.")
    names = [str.__str__(label) for label in listed]
    if len(set(names)) < 2:
        raise InputError(
            f"The examples have {'only the label ' + repr(names[0]) if names else 'no labels'}. "
            "Give examples of two labels or more, or search with spacy_sts.Index."
        )
    for spellings in label_spellings(names).values():
        if len(spellings) > 1:
            warnings.warn(
                f"The labels {' and '.join(map(repr, spellings))} differ only in letter case or "
                "spaces, and are kept apart. If they are one label, spell it in one way.",
                stacklevel=3,
            )
    return names


def label_spellings(labels: Iterable[str]) -> dict[str, list[str]]:
    """Group the distinct labels that differ only in letter case or spaces, in order of first use."""
    groups = defaultdict(list)
    for label in dict.fromkeys(labels):
        groups[" ".join(label.casefold().split())].append(label)
    return groups
