"""What a search of an index, or of a classifier's examples, returns."""

from typing import Any, NamedTuple


class _HitFields(NamedTuple):
    id: Any
    text: str
    score: float


class Hit(_HitFields):
    """A text that was found. It unpacks and compares as (id, text, score), without `metadata`."""

    def __new__(
        cls, id: Any, text: str, score: float, metadata: dict[str, Any] | None = None
    ) -> "Hit":
        hit = super().__new__(cls, id, text, score)
        hit.metadata.update(metadata or {})
        return hit

    @property
    def metadata(self) -> dict[str, Any]:
        """A copy of what was stored with the text."""
        # Made on first use, since `_replace` and `_make` do not go through `__new__`.
        return vars(self).setdefault("_metadata", {})
