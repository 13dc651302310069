"""Which component scores a Doc.

Extensions are global to the process, and a live model on a Doc would break serialization. So a
component leaves a short stamp on each Doc: its own id, and the mark of the model that it has then.

The rule: a Doc is scored by the component that stamped it, with the model that this component has
now, or else by another that has the stamped model. The components of the Doc's Vocab are asked
before the rest of the process. If there is none such, or no stamp, the Doc is scored by the model of
its Vocab's pipeline, with a warning if the stamp names another. If pipelines with different models
share that Vocab, it is an error.
"""

import secrets
import warnings
from collections.abc import Iterable
from typing import ClassVar, Protocol
from weakref import WeakSet, WeakValueDictionary

from spacy.language import Language
from spacy.vocab import Vocab

from ..errors import InputError


class Owner(Protocol):
    """What the rule needs of a component."""

    factory: ClassVar[str]
    _id: str

    def _mark(self) -> str: ...


# Every component in the process, by its id.
_LOADED: WeakValueDictionary[str, Owner] = WeakValueDictionary()


def assign_id(component: Owner, wanted: str | None = None) -> None:
    """Give a component an id that no other loaded one has, and list it as loaded.

    wanted: the id that it had before it was pickled. A worker process keeps that id, so that its
    Docs belong to the original once they are back. A copy within one process gets its own.
    """
    # Random, since stored Docs carry ids from one process into another.
    component._id = secrets.token_hex(6) if wanted is None or wanted in _LOADED else wanted
    _LOADED[component._id] = component


class Roster:
    """One factory's components on one Vocab. It lives in `vocab.cfg`, which spaCy never stores."""

    def __init__(self, latest: Owner) -> None:
        # The one that was made or run last. It is kept alive, as Docs may outlive their pipeline.
        self.latest = latest
        # spaCy does not tell a component that it was removed, so the pipelines are asked.
        self.pipelines: WeakSet[Language] = WeakSet()

    @staticmethod
    def of(vocab: Vocab, factory: str) -> "Roster | None":
        """Return the Vocab's roster for a factory, or None if it never had such a component."""
        return vocab.cfg.get(factory)  # type: ignore[attr-defined]

    @staticmethod
    def enrol(vocab: Vocab, component: Owner) -> "Roster":
        """Make a component the latest of its factory on a Vocab."""
        roster = Roster.of(vocab, component.factory)
        if roster is None:
            roster = vocab.cfg[component.factory] = Roster(component)  # type: ignore[attr-defined]
        roster.latest = component
        return roster

    def components(self) -> list[Owner]:
        """Return the latest component, and all that are in a pipeline."""
        in_pipelines = [pipe for nlp in self.pipelines for pipe in self._select(nlp.components)]
        return [self.latest, *in_pipelines]

    def defaults(self) -> list[Owner]:
        """Return the component that each pipeline's extensions use: its last, if possible enabled."""
        found = [
            self._select(nlp.pipeline) or self._select(nlp.components) for nlp in self.pipelines
        ]
        return [pipes[-1] for pipes in found if pipes] or [self.latest]

    def _select(self, pipes: Iterable[tuple[str, object]]) -> list[Owner]:
        return [pipe for _, pipe in pipes if isinstance(pipe, type(self.latest))]


def make_stamp(component: Owner) -> str:
    """Return what a component writes on the Docs that it processes."""
    return f"{component._mark()}@{component._id}"


def find_owner(factory: str, roster: Roster | None, stamp: str | None) -> Owner:
    """Return the component that scores a Doc with this stamp, by the rule above.

    roster: that of the Doc's Vocab.
    """
    if stamp is not None:
        mark, _, maker_id = stamp.partition("@")  # older stored Docs hold the mark alone
        latest = roster.latest if roster else None
        if latest is not None and latest._id == maker_id:  # a shortcut for nearly every call
            return latest
        owner = _match(roster.components() if roster else [], maker_id, mark)
        if owner is None:
            owner = _match(_loaded(factory), maker_id, mark)
        if owner is not None:
            return owner
    default = _default(factory, roster)
    if stamp is not None:
        warnings.warn(
            f"This Doc was processed with another '{factory}' model, which is not loaded. It is "
            "scored with its pipeline's present model, so its scores may differ from earlier "
            "ones. Load the other model, or run the Doc through the pipeline again: nlp(doc).",
            stacklevel=4,  # past Component.of and the extension
        )
    return default


def _loaded(factory: str) -> list[Owner]:
    # valuerefs() is a copy, so another thread may add a component meanwhile.
    alive = (reference() for reference in _LOADED.valuerefs())
    return [found for found in alive if found is not None and found.factory == factory]


def _match(candidates: list[Owner], maker_id: str, mark: str) -> Owner | None:
    """Return the candidate with this id, or else the first whose model has this mark."""
    for component in candidates:
        if component._id == maker_id:
            return component
    for component in candidates:
        try:
            if component._mark() == mark:
                return component
        except InputError:  # it has no usable model, which is no fault of this Doc
            continue
    return None


def _default(factory: str, roster: Roster | None) -> Owner:
    """Return the component for a Doc whose stamp, if any, leads nowhere."""
    if roster is None:
        raise InputError(
            f"This Doc did not come from a pipeline with '{factory}', or its model is not "
            f'loaded. Call nlp.add_pipe("{factory}") and process the text with that pipeline.'
        )
    defaults = roster.defaults()
    if len({component._mark() for component in defaults}) > 1:
        raise InputError(
            f"This Doc's Vocab serves several pipelines with different '{factory}' models, and the "
            "Doc does not say which to use. Run it through one of them, or call the component."
        )
    return defaults[0]
