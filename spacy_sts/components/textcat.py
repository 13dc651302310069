"""`sts_textcat`: labels for texts from a few labelled examples."""

import warnings
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, ClassVar, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.pipeline.textcat import textcat_score
from spacy.tokens import Doc, Span, Token
from spacy.training import Example
from spacy.util import minibatch, resolve_dot_names

from ..classifier.examples import NO_LABEL
from ..classifier.fitting import MAX_EXAMPLES, check_size, fit_classifier
from ..classifier.model import Classifier
from ..classifier.predicting import Labeller
from ..errors import InputError
from ..scorer.model import check_min_score
from ..search.hits import Hit
from .base import Component
from .pipelines import model_of
from .texts import SURROGATE, Text, as_column, as_strings, check_k

# Where a Doc keeps its label and its confidence: as extensions of its first token, which survive
# `Doc.from_docs`. Each is stored with a checksum of the text.
_KEYS: dict[str, Any] = {
    field: ("._.", f"_sts_textcat_{field}", 0, None) for field in ("label", "confidence")
}
# With max_epochs = -1, `spacy train` initializes components with this many examples.
_STREAMED_SAMPLE = 100


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf8", "surrogatepass"))


def _predicted(text: Text, field: str) -> Any:
    """Return a field of the text's `Prediction`: the stored one if there is one."""
    checksum, value = text.doc.user_data.get(_KEYS[field]) or (None, None)
    # A Span, or a Doc that was cut from another or joined with one, is not the text that it is of.
    if checksum == _checksum(text.text):
        return value
    return getattr(ExampleCategorizer.of(text).classify([text])[0], field)


def sts_label(text: Text) -> str | None:
    """Return the text's best label, or None if it fits none."""
    return _predicted(text, "label")


def sts_confidence(text: Text) -> float:
    """Return the chance that the text's best label is right, from 0 to 1."""
    return _predicted(text, "confidence")


class Prediction(NamedTuple):
    """What the component makes of one text."""

    label: str | None  # None if it is refused
    confidence: float  # the chance that the best label is right
    probabilities: np.ndarray  # (labels,) their chances, if the text fits any


class ExampleCategorizer(Component):
    """Sets `doc.cats` and `doc._.sts_label` from labelled examples, with the `sts` model.

    A fit keeps the model that `sts` has at that time, and the component saves it with its own.
    A component that was sourced from another pipeline goes on asking that pipeline's `sts`.
    """

    factory = "sts_textcat"
    model_class = Classifier
    getters: ClassVar = {"sts_label": sts_label, "sts_confidence": sts_confidence}

    def __init__(
        self,
        nlp: Language,
        name: str = "sts_textcat",
        *,
        min_score: float | None = None,
        min_confidence: float | None = None,
    ) -> None:
        _check_cut_offs(min_score, min_confidence)
        self._nlp = nlp
        self._configured = {"min_score": min_score, "min_confidence": min_confidence}
        self._labeller: Labeller | None = None
        self.scorer = textcat_score
        super().__init__(nlp.vocab, name)

    def _register(self, former_id: str | None = None) -> None:
        super()._register(former_id)
        for key in _KEYS.values():
            Token.set_extension(key[1], default=None, force=True)

    def _default_model(self) -> Classifier:
        return Classifier({"lang": self.vocab.lang, "labels": []})

    def _settings(self) -> str:
        min_score, min_confidence = self._configured.values()
        return ("" if min_score is None else f"-{min_score:g}") + (
            "" if min_confidence is None else f"-p{min_confidence:g}"
        )

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels of the examples, in alphabetical order. There are none before a fit."""
        return tuple(self.stored.meta["labels"])

    @property
    def min_score(self) -> float:
        """The `sts` score that a text needs against its closest example to get a label.

        One that is set decides alone, in place of the chance that the text fits no label.
        """
        chosen = self._cut_off("min_score")
        return self._fitted().meta["min_score"] if chosen is None else chosen

    @min_score.setter
    def min_score(self, value: float | None) -> None:
        self._set_cut_off("min_score", value)

    @property
    def min_confidence(self) -> float:
        """The confidence that a text needs to get a label."""
        return self._cut_off("min_confidence") or 0.0

    @min_confidence.setter
    def min_confidence(self, value: float | None) -> None:
        self._set_cut_off("min_confidence", value)

    def _cut_off(self, name: str) -> float | None:
        """Return the config's value, or else the one that was set before the model was saved."""
        configured = self._configured[name]
        return self.stored.meta.get("cut_offs", {}).get(name) if configured is None else configured

    def _set_cut_off(self, name: str, value: float | None) -> None:
        _check_cut_offs(**{name: value})
        self._configured[name] = value = None if value is None else float(value)
        # A saved pipeline is built from its config, and `from_bytes` brings only the model.
        for own_name, component in self._nlp.components:
            if component is self:
                self._nlp.get_pipe_config(own_name)[name] = value
        cut_offs = {**self.stored.meta.get("cut_offs", {}), name: value}
        self.stored = self.stored.with_meta(cut_offs=cut_offs)

    def fit(
        self, texts: Iterable[str | Text], labels: Iterable[str | None]
    ) -> "ExampleCategorizer":
        """Learn from texts with one label each, or None, in place of any earlier fit."""
        model = model_of(self._nlp)
        strings = as_strings(texts, model.lang, max_characters=self._nlp.max_length)
        given = _as_label_names(labels, len(strings))
        # A repeated example teaches nothing more, and would flatter the cross-validation.
        distinct = list(dict.fromkeys(zip(strings, given)))
        names = sorted(set(filter(None, given)))
        check_size(len(distinct), len(names))
        examples = [text for text, _ in distinct]
        number_of = {None: NO_LABEL} | {name: number for number, name in enumerate(names)}
        numbers = np.array([number_of[label] for _, label in distinct], np.int64)
        batch = model.read(examples)
        if not batch.lengths.all():
            blank = strings.index(examples[int(batch.lengths.argmin())])
            raise InputError(f"Text {blank} is blank. Leave out the examples that have no text.")
        cut_offs = self.stored.meta.get("cut_offs", {})
        self.stored = fit_classifier(model, batch, numbers, names).with_meta(cut_offs=cut_offs)
        return self

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        """Fit on the data of `spacy train`, in which one of each Doc's `cats` is 1, or none is."""
        self._nlp = nlp or self._nlp
        examples = [(x.reference.text, x.reference.cats) for x in _whole(get_examples, self._nlp)]
        is_placeholder = len(examples) <= 1  # spaCy's, when there is no training data
        if (is_placeholder or self.labels) and not any(cats for _, cats in examples):
            return  # the data is for other components, so an earlier fit stays
        usable = [(text, _label_in(cats, text)) for text, cats in examples if cats and text.strip()]
        if not usable:
            raise InputError(
                "No training Doc has a text and a label. Set doc.cats to a dict such as "
                '{"billing": 1.0, "login": 0.0} before you add each Doc to the DocBin.'
            )
        if len(usable) < len(examples):
            warnings.warn(
                f"Left out {len(examples) - len(usable):,} of {len(examples):,} training Docs, "
                "which have no text or no doc.cats.",
                stacklevel=2,
            )
        self.fit(*zip(*usable))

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
                for field, key in _KEYS.items():
                    doc.user_data[key] = (_checksum(doc.text), getattr(prediction, field))

    def classify(self, texts: Iterable[str | Text]) -> list[Prediction]:
        """Classify texts without making or changing Docs."""
        labeller, labels = self.labeller, self.labels
        predictions: list[Prediction] = []
        strings, min_score = self._as_strings(texts), self._cut_off("min_score")
        for guesses, probabilities in labeller.guess(strings, with_scores=bool(min_score)):
            accepted = labeller.accepted(guesses, min_score)
            accepted &= guesses.confidences >= self.min_confidence
            names = [labels[best] if ok else None for best, ok in zip(guesses.labels, accepted)]
            predictions += map(Prediction, names, guesses.confidences.tolist(), probabilities)
        return predictions

    def nearest(self, doc: str | Text, k: int = 3) -> list[Hit]:
        """Return the k closest examples, best first. A hit's id is the example's label."""
        if not isinstance(doc, str | Doc | Span):
            raise TypeError(f"The text is {doc!r:.40}. Give one string, Doc or Span.")
        check_k(k)
        return self.labeller.nearest(self._as_strings([doc])[0], k)

    def _as_strings(self, texts: Iterable[str | Text]) -> list[str]:
        return as_strings(texts, self.stored.meta["lang"], max_characters=self._nlp.max_length)

    def _fitted(self) -> Classifier:
        if not self.labels:
            raise InputError(
                f"'{self.name}' is not fitted yet. Call nlp.get_pipe('{self.name}').fit(texts, "
                "labels), or train the pipeline with `spacy train`."
            )
        return self.stored

    @property
    def labeller(self) -> Labeller:
        """The model with its examples, which are read when it is first used."""
        classifier, labeller = self._fitted(), self._labeller
        if labeller is None or labeller.classifier is not classifier:
            labeller = self._labeller = Labeller(classifier)
        return labeller


def _check_cut_offs(min_score: float | None = None, min_confidence: float | None = None) -> None:
    check_min_score(min_score or 0)
    if not 0 <= (min_confidence or 0) <= 1:
        raise InputError(f"The least confidence is {min_confidence}. Give a chance from 0 to 1.")


def _whole(get_examples: Callable[[], Iterable[Example]], nlp: Language) -> Iterator[Example]:
    """Yield all the training examples, of which spaCy gives only the first if they are streamed."""
    count = 0
    for example in get_examples():
        count += 1
        yield example
    if count != _STREAMED_SAMPLE or nlp.config["training"]["max_epochs"] != -1:
        return
    config = nlp.config.interpolate()
    (corpus,) = resolve_dot_names(config, [config["training"]["train_corpus"]])
    stream = iter(corpus(nlp))
    yield from islice(stream, _STREAMED_SAMPLE, MAX_EXAMPLES)
    if next(stream, None) is not None:
        warnings.warn(
            f"sts_textcat learns from the first {MAX_EXAMPLES:,} examples of the stream, which is "
            "its limit. Labels that first come later are not learned.",
            stacklevel=2,
        )


def _label_in(cats: dict[str, float], text: str) -> str | None:
    """Return the one category that is 1, or None if all are 0."""
    true = [label for label, value in cats.items() if value]
    if len(true) > 1 or any(cats[label] != 1 for label in true):
        raise InputError(
            f"The training text '{text[:30]}' has the cats {cats!r:.200}. sts_textcat gives a text "
            "one label: set that one to 1 and the others to 0, or use spaCy's textcat_multilabel."
        )
    return true[0] if true else None


def _as_label_name(label: Any, position: int) -> str | None:
    """Return a label as a plain string, or None for any of the ways to write an empty cell."""
    if isinstance(label, str):
        if SURROGATE.search(label):
            raise InputError(
                f"Label {position} is {label!r:.40}, with half of a surrogate pair, which spaCy "
                "cannot save. Remove that character."
            )
        return str.__str__(label) if label.strip() else None
    if label is None or str(label) in ("nan", "<NA>"):  # as NumPy and pandas write them
        return None
    raise TypeError(
        f"Label {position} is {label!r:.40}, and spaCy's categories are strings. Give each text one "
        "label or None, and convert numbers with str()."
    )


def _as_label_names(labels: Iterable[str | None], count: int) -> list[str | None]:
    """Check that there is one label for each of `count` texts, and that there is a choice."""
    listed = as_column(labels, "labels")
    if len(listed) != count:
        raise InputError(f"There are {count:,} texts and {len(listed):,} labels. Give one a text.")
    names = [_as_label_name(label, position) for position, label in enumerate(listed)]
    if len(set(names)) < 2:
        raise InputError(
            f"The examples have {'only the label ' + repr(names[0]) if any(names) else 'no labels'}. "
            "Give examples of two labels or more, or search with spacy_sts.Index."
        )
    for spellings in label_spellings(filter(None, names)).values():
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
