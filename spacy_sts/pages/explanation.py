"""An explanation as users get it."""

from typing import Any

from .picture import figure


class Explanation(dict[str, Any]):
    """A dict that a notebook shows as a picture. docs/api.md lists its keys."""

    def _repr_html_(self) -> str:
        return figure(self)
