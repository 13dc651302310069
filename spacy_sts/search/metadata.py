"""The metadata of an index's texts, and filters on it."""

import json
from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from ..errors import InputError

# For each field of a filter, the keys of the values that pass.
Filter = dict[str, list[Hashable]]

NO_METADATA = "{}"


def as_json(metadata: Iterable[Mapping[str, Any] | None]) -> list[str]:
    """Check that each text's metadata is a dict of JSON values, and serialize it."""
    serialized = []
    for i, fields in enumerate(metadata):
        if not isinstance(fields, Mapping | None):
            raise TypeError(f"The metadata of text {i} is {fields!r:.40}. Give a dict.")
        try:
            serialized.append(json.dumps(_plain(fields or {}), allow_nan=False))
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(
                f"The metadata of text {i} is not JSON ({error}). Use strings, numbers, booleans, "
                "lists and dicts: None for a missing value or NaN, and str() for a date."
            ) from None
    return serialized


def _plain(value: Any) -> Any:
    """Convert NumPy's values to Python's, and refuse keys that JSON would silently change."""
    if isinstance(value, Mapping):
        for key in value:
            if not isinstance(key, str):
                raise TypeError(f"the key {key!r:.40} is not a string")
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(item) for item in value]
    return value.item() if isinstance(value, np.number | np.bool_) else value


def _key(value: Any) -> Hashable:
    """Tell True from 1, which Python takes for equal. 1 and 1.0 stay equal, as in JSON."""
    return isinstance(value, bool), value


def as_filter(where: Mapping[str, Any] | None) -> Filter:
    """Check a search's `where`, in which a field has one value or a list of any that will do."""
    if not isinstance(where, Mapping | None):
        raise TypeError(f'where is {where!r:.40}. Give a dict, such as {{"product": "app"}}.')
    checked = {}
    for field, wanted in (where or {}).items():
        several = isinstance(wanted, Iterable) and not isinstance(wanted, str | bytes | Mapping)
        values = [_plain(value) for value in wanted] if several else [_plain(wanted)]
        are_simple = all(isinstance(value, str | int | float | None) for value in values)
        if not (isinstance(field, str) and are_simple):
            raise TypeError(
                f"where has {field!r:.40}: {wanted!r:.40}. Give a field's name with a string, a "
                "number, a boolean or None that it must equal, or with a list of them."
            )
        checked[field] = [_key(value) for value in values]
    return checked


class Metadata:
    """Each row's metadata as JSON, and an inverted list for each field that a filter has used."""

    def __init__(self) -> None:
        self.serialized: list[str] = []
        self._rows_by_value: dict[str, dict[Hashable, array]] = {}

    def __getitem__(self, row: int) -> dict[str, Any]:
        return json.loads(self.serialized[row])

    def extend(self, serialized: Sequence[str]) -> None:
        """Append rows from `as_json`."""
        start = len(self.serialized)
        self.serialized.extend(serialized)
        for field, rows_by_value in self._rows_by_value.items():
            self._invert(field, start, rows_by_value)

    def passing(self, where: Filter) -> np.ndarray:
        """Return (rows,) booleans: whether each has a wanted value in every field."""
        passing = np.ones(len(self.serialized), bool)
        for field, keys in where.items():
            if field not in self._rows_by_value:
                # Published only when it is whole, since other searches may be running.
                self._rows_by_value[field] = self._invert(field, 0, {})
            has_value = np.zeros_like(passing)
            for key in keys:
                has_value[np.array(self._rows_by_value[field].get(key, ()), np.int64)] = True
            passing &= has_value
        return passing

    def _invert(
        self, field: str, start: int, rows_by_value: dict[Hashable, array]
    ) -> dict[Hashable, array]:
        """List the rows from `start` on under their values of a field."""
        for row in range(start, len(self.serialized)):
            for value in _values(self[row], field):
                rows_by_value.setdefault(_key(value), array("q")).append(row)
        return rows_by_value


def _values(fields: dict[str, Any], field: str) -> Iterator[Any]:
    """Yield what a filter can match in a field: its value, or each item if it is a list of tags."""
    if field in fields:
        for value in fields[field] if isinstance(fields[field], list) else [fields[field]]:
            if not isinstance(value, list | dict):
                yield value
