"""The choices that Dinu and Thater's paper leaves open, as settings that a space stores."""

from collections.abc import Mapping
from typing import Any, NamedTuple

MARGINALS = ("before", "after")


class SpaceSettings(NamedTuple):
    """How counts become a space, and how texts are read against it.

    The defaults are those of the shipped space.
    """

    # Rarer co-occurrences count as none.
    min_count: int = 3
    # Whether PMI's marginals are summed "before" or "after" that cut.
    marginals: str = "after"
    # Whether stop words are dimensions. They have no vector either way.
    stop_dimensions: bool = False
    # Whether add gives a word with no vector a dimension of its own, or leaves it out.
    unknown_dimensions: bool = True
    # Whether numbers and negations match only themselves, as unknown words do. If not, each is a
    # stop word or an ordinary word, as the language's stop list has it.
    exact_numbers: bool = True
    # Whether the object of a preposition has that preposition's governor for its head.
    join_prepositions: bool = True

    @classmethod
    def of(cls, meta: Mapping[str, Any]) -> "SpaceSettings":
        """Read the settings of a stored space."""
        return _FORMAT_1._replace(**{name: meta[name] for name in cls._fields if name in meta})


# What every space of format 1 was built with. It stores only `min_count`.
_FORMAT_1 = SpaceSettings(
    marginals="after",
    stop_dimensions=False,
    unknown_dimensions=True,
    exact_numbers=True,
    join_prepositions=False,
)

# The plainest reading of the paper: nothing is done that it does not mention.
PAPER = SpaceSettings(
    min_count=3,
    marginals="before",
    stop_dimensions=True,
    unknown_dimensions=False,
    exact_numbers=False,
    join_prepositions=False,
)
