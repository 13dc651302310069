"""What every component shares: holding a model, saving it, and being found again from a Doc.

Extensions are global to the process, and a live model on a Doc would break serialization. So a
component leaves a short mark on the Doc's first token, and an extension looks the mark up among
the components that are alive.
"""

import weakref
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..errors import InputError
from ..storage.models import SHIPPED, StoredModel
from .texts import Text, as_texts, check_language

C = TypeVar("C", bound="Component")

_LIVE: "weakref.WeakValueDictionary[int, Component]" = weakref.WeakValueDictionary()


@cache
def _shipped(folder: str) -> StoredModel:
    return StoredModel.from_disk(SHIPPED / folder)


class Component(Pipe):
    """A pipe that scores texts with a stored model, whose `meta["lang"]` names its language."""

    factory: ClassVar[str]
    model_class: ClassVar[type[StoredModel]]
    # The folder of the English model under `models/`, if the package ships one.
    shipped: ClassVar[str | None] = None
    # Extension name -> module-level function, on Docs and Spans.
    methods: ClassVar[dict[str, Callable[..., Any]]] = {}
    getters: ClassVar[dict[str, Callable[..., Any]]] = {}
    token_getters: ClassVar[dict[str, Callable[..., Any]]] = {}

    def __init__(self, vocab: Vocab, name: str, *, model: str | Path | None = None) -> None:
        self.vocab = vocab
        self.name = name
        self._stored: StoredModel | None = None
        self._folder = model
        self._former_marks: set[str] = set()
        if model is not None:
            # A saved pipeline's config still names the folder, which may be gone, and from_disk
            # is about to bring the copy. So a failure is an error only on use.
            with suppress(InputError):
                self.stored = self.model_class.from_disk(model)
        self._register()

    # Not `model`: spaCy takes a component with that attribute for a trainable one.
    @property
    def stored(self) -> Any:
        if self._stored is None:
            folder = self._folder
            self.stored = (
                self._default_model() if folder is None else self.model_class.from_disk(folder)
            )
        return self._stored

    @stored.setter
    def stored(self, model: StoredModel) -> None:
        lang = model.meta["lang"]
        if lang != self.vocab.lang:
            raise InputError(
                f"The {model.kind} given to '{self.name}' is for the language '{lang}', and the "
                f"pipeline is for '{self.vocab.lang}'. Use a pipeline and a model of one language."
            )
        if self._stored is not None:
            self._former_marks.add(self._mark())
        self._stored = model

    def _default_model(self) -> StoredModel:
        assert self.shipped is not None
        if self.vocab.lang != "en":
            raise InputError(
                f"'{self.factory}' ships a model for English only, and this pipeline is for "
                f"'{self.vocab.lang}'. Build one for that language (see spacy-sts --help) and "
                'pass config={"model": FOLDER}.'
            )
        return _shipped(self.shipped)

    def _settings(self) -> str:
        """Config options that change scores and are not part of the model, in a few letters."""
        return ""

    def _mark(self) -> str:
        return self.stored.fingerprint + self._settings()

    @classmethod
    def _mark_key(cls) -> Any:
        """Where spaCy keeps the first token's extension. Going through `token._` is far slower."""
        return ("._.", f"_{cls.factory}_mark", 0, None)

    def __call__(self, doc: Doc) -> Doc:
        doc.user_data[self._mark_key()] = self._mark()
        # A sourced component keeps its old Vocab, so it enrols with the Doc's.
        self._enrol(doc.vocab)
        return doc

    def _enrol(self, vocab: Vocab) -> None:
        vocab.cfg.setdefault(self.factory, {})[self.name] = self  # type: ignore[attr-defined]

    def _register(self) -> None:
        _LIVE[id(self)] = self
        self._enrol(self.vocab)
        Token.set_extension(self._mark_key()[1], default=None, force=True)
        for name, getter in self.token_getters.items():
            Token.set_extension(name, getter=getter, force=True)
        for container in (Doc, Span):
            for name, method in self.methods.items():
                container.set_extension(name, method=method, force=True)
            for name, getter in self.getters.items():
                container.set_extension(name, getter=getter, force=True)

    @classmethod
    def of(cls: type[C], *texts: Text, fallback: Vocab | None = None) -> C:
        """The live component of this class that these texts belong to.

        `fallback` stands in for the Vocab of a Doc whose own has no such component.
        """
        key = cls._mark_key()
        origins = {(text.vocab, text.doc.user_data.get(key)) for text in as_texts(texts)}
        found = [
            cls._resolve(vocab if fallback is None or cls._enrolled(vocab) else fallback, mark)
            for vocab, mark in origins
        ]
        if len({component._mark() for component in found}) > 1:
            raise InputError(
                f"These texts come from pipelines with different '{cls.factory}' models, so their "
                "scores would not compare. Process all of them with the same pipeline."
            )
        return found[0]

    @classmethod
    def _enrolled(cls: type[C], vocab: Vocab) -> list[C]:
        return list(vocab.cfg.get(cls.factory, {}).values())  # type: ignore[attr-defined]

    @classmethod
    def _resolve(cls: type[C], vocab: Vocab, mark: str | None) -> C:
        local = cls._enrolled(vocab)
        if mark is not None:
            for component in local:
                if component._has_mark(mark):
                    return component
            for component in local:
                if mark in component._former_marks:
                    return component
            for reference in _LIVE.valuerefs():
                other = reference()
                if isinstance(other, cls) and other._has_mark(mark):
                    return other
        if len({component._mark() for component in local}) == 1:
            return local[0]
        if local:
            raise InputError(
                f"This Doc's pipeline has several '{cls.factory}' models, and the Doc does not say "
                "which to use. Run the Doc through the pipeline, or call the component's pairs()."
            )
        raise InputError(
            f"This Doc did not come from a pipeline with '{cls.factory}', or its model is not "
            f'loaded. Call nlp.add_pipe("{cls.factory}") and process the text with that pipeline.'
        )

    def _has_mark(self, mark: str) -> bool:
        try:
            return self._mark() == mark
        except InputError:  # it has no usable model
            return False

    def _texts(self, texts: Iterable[Text]) -> list[Text]:
        """The texts as a list, checked for type, size and language."""
        checked = as_texts(texts)
        check_language(checked, self.stored.meta["lang"])
        return checked

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        if "model" not in exclude:
            self.stored.to_disk(path)

    def from_disk(self: C, path: str | Path, *, exclude: Iterable[str] = ()) -> C:
        if "model" not in exclude:
            self.stored = self.model_class.from_disk(path)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return b"" if "model" in exclude else self.stored.to_bytes()

    def from_bytes(self: C, data: bytes, *, exclude: Iterable[str] = ()) -> C:
        if "model" not in exclude:
            self.stored = self.model_class.from_bytes(data)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).__new__, (type(self),), (self.name, vars(self))

    def __setstate__(self, state: tuple[str, dict[str, Any]]) -> None:
        self.name = state[0]
        vars(self).update(state[1])
        self._register()
