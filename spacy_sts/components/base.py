"""What every component shares: holding a model, saving it, and providing extensions."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

from ..errors import InputError
from ..storage.models import SHIPPED, StoredModel
from .ownership import Roster, assign_id, find_owner, make_stamp
from .texts import Text, as_texts, check_language, check_type

C = TypeVar("C", bound="Component")


@cache
def _shipped(folder: str) -> StoredModel:
    """Open a shipped model, once for all the pipelines of a process."""
    return StoredModel.from_disk(SHIPPED / folder)


@cache
def _stamp_key(factory: str) -> Any:
    """Return the key of a factory's stamp in `doc.user_data`.

    It is where spaCy keeps an extension of the first token, which unlike a Doc's own survives
    `Doc.from_docs`. Going through `token._` is far slower, and fails on an empty Doc.
    """
    return ("._.", f"_{factory}_mark", 0, None)


class Component(Pipe):
    """A pipe that scores texts with a stored model, whose `meta["lang"]` names its language.

    A subclass sets the class variables below. Each of its extensions calls `of` to get the
    component that the texts belong to; `ownership.py` has the rule.
    """

    factory: ClassVar[str]
    model_class: ClassVar[type[StoredModel]]
    # The folder of the English model under `models/`, if the package ships one.
    shipped: ClassVar[str | None] = None
    # Extensions by name, the first two on Docs and Spans. They must be module-level functions: a
    # bound method would let one pipeline take over all others, and a lambda cannot be pickled.
    methods: ClassVar[dict[str, Callable[..., Any]]] = {}
    getters: ClassVar[dict[str, Callable[..., Any]]] = {}
    token_getters: ClassVar[dict[str, Callable[..., Any]]] = {}
    # Tells this component from others with the same model. It is not saved with the pipeline.
    _id: str

    def __init__(self, vocab: Vocab, name: str, *, model: str | Path | None = None) -> None:
        self.vocab = vocab
        self.name = name
        self._stored: StoredModel | None = None
        self._folder = model
        if model is not None:
            # A saved pipeline's config still names the folder, which may be gone, and from_disk
            # is about to bring the copy. So a failure is an error only on use.
            with suppress(InputError):
                self.stored = self.model_class.from_disk(model)
        self._register()

    def added_to(self: C, nlp: Language) -> C:
        """Note the pipeline that a factory made this component for, and return the component."""
        Roster.enrol(nlp.vocab, self).pipelines.add(nlp)
        return self

    # Not `model`: spaCy takes a component with that attribute for a trainable one.
    @property
    def stored(self) -> Any:
        """The model, which is opened on first use."""
        if self._stored is None:
            folder = self._folder
            self.stored = (
                self._default_model() if folder is None else self.model_class.from_disk(folder)
            )
        return self._stored

    @stored.setter
    def stored(self, model: StoredModel) -> None:
        model = self._for_language(model)
        lang = model.meta["lang"]
        if lang != self.vocab.lang:
            raise InputError(
                f"The {model.kind} given to '{self.name}' is for the language '{lang}', and the "
                f"pipeline is for '{self.vocab.lang}'. Use a pipeline and a model of one language."
            )
        self._stored = model

    def _for_language(self, model: StoredModel) -> StoredModel:
        """Set a model of several languages to read that of the pipeline."""
        return model

    def _default_model(self) -> StoredModel:
        """Return the model to use when the config names none."""
        assert self.shipped is not None
        if self.vocab.lang != "en":
            raise InputError(
                f"'{self.factory}' ships a model for English only, and this pipeline is for "
                f"'{self.vocab.lang}'. Build one for that language (see spacy-sts --help) and "
                'pass config={"model": FOLDER}.'
            )
        return _shipped(self.shipped)

    def _settings(self) -> str:
        """Name in a few letters the config options that change scores but are not in the model."""
        return ""

    def _mark(self) -> str:
        """Identify the model and settings. Components with one mark give the same scores.

        Stored Docs and mixtures hold marks, so a model's mark must never change.
        """
        return self.stored.fingerprint + self._settings()

    def __call__(self, doc: Doc) -> Doc:
        """Stamp the Doc as this component's. Nothing is computed until a score is asked for."""
        doc.user_data[_stamp_key(self.factory)] = make_stamp(self)
        # A sourced component keeps its old Vocab, so it enrols with the Doc's.
        Roster.enrol(doc.vocab, self)
        return doc

    def _register(self, former_id: str | None = None) -> None:
        """Make the component findable from Docs, and set its extensions."""
        assign_id(self, former_id)
        Roster.enrol(self.vocab, self)
        Token.set_extension(_stamp_key(self.factory)[1], default=None, force=True)
        for name, getter in self.token_getters.items():
            Token.set_extension(name, getter=getter, force=True)
        for container in (Doc, Span):
            for name, method in self.methods.items():
                container.set_extension(name, method=method, force=True)
            for name, getter in self.getters.items():
                container.set_extension(name, getter=getter, force=True)

    @classmethod
    def of(cls: type[C], *texts: Text, fallback: Vocab | None = None) -> C:
        """Return the component of this class that scores these texts, one or more.

        fallback: stands in for the Vocab of a Doc whose own has no such component.
        """
        key = _stamp_key(cls.factory)
        origins = set()
        for text in texts:
            check_type(text)
            origins.add((text.vocab, text.doc.user_data.get(key)))
        owners: list[Any] = []
        for vocab, stamp in origins:
            roster = Roster.of(vocab, cls.factory)
            if roster is None and fallback is not None:
                roster = Roster.of(fallback, cls.factory)
            owners.append(find_owner(cls.factory, roster, stamp))
        if len(owners) > 1 and len({owner._mark() for owner in owners}) > 1:
            raise InputError(
                f"These texts come from pipelines with different '{cls.factory}' models, so their "
                "scores would not compare. Process all of them with the same pipeline."
            )
        return owners[0]

    def _texts(self, texts: Iterable[Text]) -> list[Text]:
        """Return the texts as a list, checked for type, size and language."""
        checked = as_texts(texts)
        check_language(checked, self.stored.meta["lang"])
        return checked

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        """Write the model to a folder."""
        if "model" not in exclude:
            self.stored.to_disk(path)

    def from_disk(self: C, path: str | Path, *, exclude: Iterable[str] = ()) -> C:
        """Replace the model with the one in a folder."""
        if "model" not in exclude:
            self.stored = self.model_class.from_disk(path)
        return self

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        """Serialize the model."""
        return b"" if "model" in exclude else self.stored.to_bytes()

    def from_bytes(self: C, data: bytes, *, exclude: Iterable[str] = ()) -> C:
        """Replace the model with a serialized one."""
        if "model" not in exclude:
            self.stored = self.model_class.from_bytes(data)
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        # Pipe is a Cython class, which keeps `name` outside the instance's dict.
        return type(self).__new__, (type(self),), (self.name, vars(self))

    def __setstate__(self, state: tuple[str, dict[str, Any]]) -> None:
        self.name, attributes = state
        vars(self).update(attributes)
        self._register(self._id)
