"""What a search of an index, or of a classifier's examples, returns."""

from functools import partial
from typing import Any, NamedTuple

from ..errors import InputError
from ..scorer.model import Model
from .reranking import relations


class _HitFields(NamedTuple):
    id: Any
    text: str
    score: float


class Hit(_HitFields):
    """A text that was found. It unpacks and compares as (id, text, score)."""

    def __new__(
        cls, id: Any, text: str, score: float, metadata: dict[str, Any] | None = None
    ) -> "Hit":
        hit = super().__new__(cls, id, text, score)
        hit.metadata.update(metadata or {})
        return hit

    def __getstate__(self) -> dict[str, Any]:
        # A pickled hit does not take the model along.
        return {name: value for name, value in vars(self).items() if name != "_relate"}

    @property
    def metadata(self) -> dict[str, Any]:
        """A copy of what was stored with the text."""
        # Made on first use, since `_replace` and `_make` do not go through `__new__`.
        return vars(self).setdefault("_metadata", {})

    @property
    def relation(self) -> str:
        """The relation of the query to this text. The judge computes it when it is first read."""
        state = vars(self)
        if "_relation" not in state:
            if "_relate" not in state:
                raise InputError(
                    "This hit is a copy, which has no model. Read hit.relation before you copy or "
                    "pickle the hit, or call sts.relations([query], [hit.text])."
                )
            (state["_relation"],) = state["_relate"]()
        return state["_relation"]

    def found_by(self, model: Model, query: str, compared: str | None = None) -> "Hit":
        """Note what `relation` needs, and return the hit. compared: if not its whole text."""
        text = self.text if compared is None else compared
        vars(self)["_relate"] = partial(relations, model, [query], [text])
        return self
