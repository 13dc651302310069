"""The metadata of an index's texts, and filters on it."""

import difflib
import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError
from .growing import Growing

NO_METADATA = "{}"
_OPERATORS = ("<", "<=", ">", ">=")
# The types of value that a filter can ask for, besides None. Python takes True for 1; we do not.
_TYPES = ("string", "number", "boolean")
_STRING, _NUMBER, _BOOLEAN, _NONE, _OTHER = range(5)


class Condition(NamedTuple):
    """What a field must hold: one of some values, or a value within all of some bounds."""

    values: list[Any]
    bounds: dict[str, Any]  # by operator


Filter = dict[str, Condition]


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


def _type(value: Any) -> int:
    if isinstance(value, bool):
        return _BOOLEAN
    if isinstance(value, int | float):
        return _NUMBER if value == value else _OTHER  # NaN equals nothing
    return _STRING if isinstance(value, str) else _NONE if value is None else _OTHER


def as_filter(where: Mapping[str, Any] | None) -> Filter:
    """Check a `where`, in which a field has a value, a list of any that will do, or a range."""
    if not isinstance(where, Mapping | None):
        raise TypeError(f'where is {where!r:.40}. Give a dict, such as {{"product": "app"}}.')
    return {field: _as_condition(field, wanted) for field, wanted in (where or {}).items()}


def _as_condition(field: Any, wanted: Any) -> Condition:
    given = f"where has {field!r:.40}: {wanted!r:.60}."
    if isinstance(field, str) and isinstance(wanted, Mapping):
        bounds = {operator: _plain(bound) for operator, bound in wanted.items()}
        types = set(map(_type, bounds.values()))
        if types not in ({_STRING}, {_NUMBER}) or not set(bounds) <= set(_OPERATORS):
            raise TypeError(
                f'{given} Give a range such as {{">=": 5, "<": 9}}, with {", ".join(_OPERATORS)}. '
                "Its bounds must be all numbers or all strings: use str() for a date."
            )
        return Condition([], bounds)
    several = isinstance(wanted, Iterable) and not isinstance(wanted, str | bytes)
    values = [_plain(value) for value in wanted] if several else [_plain(wanted)]
    if not isinstance(field, str) or _OTHER in map(_type, values):
        raise TypeError(
            f"{given} Give a field's name with a string, a number, a boolean or None that it must "
            "equal, with a list of them, or with a range."
        )
    return Condition(values, {})


class _Field:
    """One field of all the rows, with an entry for each value, or for each item of a list."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.entries = Growing(np.empty((0, 3), np.int32))  # row, type, the value's code
        self._codes: dict[tuple[int, Any], int] = {}
        # For a type, its distinct values in rising order and their codes, once a range needs them.
        self._sorted: dict[int, tuple[list[Any], np.ndarray]] = {}

    def extend(self, serialized: Sequence[str], start: int) -> None:
        """Enter the metadata of the rows from `start` on."""
        entries = []
        for row, fields in enumerate(map(json.loads, serialized), start):
            if self.name in fields:
                held = fields[self.name]
                for value in held if held and isinstance(held, list) else [held]:
                    kind = _type(value)
                    key = kind, None if kind == _OTHER else value
                    if key not in self._codes:
                        self._sorted.pop(kind, None)
                    entries.append((row, kind, self._codes.setdefault(key, len(self._codes))))
        self.entries.extend(np.array(entries, np.int32))

    def rows_passing(self, condition: Condition) -> np.ndarray:
        """Return the rows that have an entry which meets the condition."""
        is_wanted = np.zeros(len(self._codes), bool)
        keys = ((_type(value), value) for value in condition.values)
        is_wanted[[self._codes[key] for key in keys if key in self._codes]] = True
        if condition.bounds:
            is_wanted[self._codes_within(condition.bounds)] = True
        rows, _, codes = self.entries.rows.T
        return rows[is_wanted[codes]]

    def _codes_within(self, bounds: Mapping[str, Any]) -> np.ndarray:
        kind = _type(next(iter(bounds.values())))
        if kind not in self._sorted:
            values = sorted(value for own, value in self._codes if own == kind)
            codes = np.array([self._codes[kind, value] for value in values], np.int64)
            self._sorted[kind] = values, codes
        values, codes = self._sorted[kind]
        start, end = 0, len(values)
        for operator, bound in bounds.items():
            place = (bisect_left if operator in ("<", ">=") else bisect_right)(values, bound)
            start, end = (max(start, place), end) if ">" in operator else (start, min(end, place))
        return codes[start:end]


class Metadata:
    """Each row's metadata as JSON, and a table of each field that a filter has used."""

    def __init__(self) -> None:
        self.serialized: list[str] = []
        self._fields: dict[str, _Field] = {}
        # A filter may still name the fields of removed rows. Only the names that a filter has used
        # are saved, since the others could tell of a removed text.
        self.former_names: set[str] = set()
        self.filtered_names: set[str] = set()

    def __getitem__(self, row: int) -> dict[str, Any]:
        return json.loads(self.serialized[row])

    def extend(self, serialized: Sequence[str]) -> None:
        """Append rows from `as_json`."""
        for field in self._fields.values():
            field.extend(serialized, len(self.serialized))
        self.serialized.extend(serialized)

    def passing(self, where: Filter, is_present: np.ndarray) -> np.ndarray:
        """Return (rows,) booleans: whether each is present and meets every condition.

        A field that no row ever had is an error, and so is a wrong type, unless no row is present.
        """
        passing = is_present.copy()
        for name, condition in where.items() if is_present.any() else ():
            field = self._fields.get(name)
            if field is None:
                field = _Field(name)
                field.extend(self.serialized, 0)
            rows, types, _ = field.entries.rows.T
            held = np.flatnonzero(np.bincount(types[is_present[rows]])).tolist()
            if not (held or name in self.former_names or name in self.filtered_names):
                raise self._unknown_field(name, is_present)
            self.filtered_names.add(name)
            self._fields[name] = field  # only when it is whole, since other searches may be running
            _check_types(name, condition, held)
            meets = np.zeros_like(passing)
            meets[field.rows_passing(condition)] = True
            passing &= meets
        return passing

    def _unknown_field(self, name: str, is_present: np.ndarray) -> InputError:
        distinct = {self.serialized[row] for row in np.flatnonzero(is_present).tolist()}
        known = {own.casefold(): own for fields in map(json.loads, distinct) for own in fields}
        if near := difflib.get_close_matches(name.casefold(), known, 1):
            remedy = f"Did you mean {known[near[0]]!r}?"
        elif known:
            remedy = f"The fields are {', '.join(map(repr, sorted(known.values()))):.300}."
        else:
            remedy = "Give the texts metadata when you add them."
        return InputError(f"No text of the index has the field {name!r:.40}. {remedy}")


def _check_types(name: str, condition: Condition, held: Sequence[int]) -> None:
    """Refuse a value of a type that the field does not hold. A field may always hold None."""
    types = [kind for kind in held if kind < _NONE]
    for value in [*condition.values, *condition.bounds.values()]:
        if types and _type(value) not in (*types, _NONE):
            near = [own for own in _other_spellings(value) if _type(own) in types]
            raise InputError(
                f"where has the {_TYPES[_type(value)]} {value!r:.40} for {name!r:.40}, which holds "
                f"only {' and '.join(_TYPES[kind] + 's' for kind in types)}. "
                + (f"Did you mean {near[0]!r:.40}?" if near else "Give one of those.")
            )


def _other_spellings(value: Any) -> list[Any]:
    """Return what a value would be in the other types: "1" gives 1, and 1 gives True and "1"."""
    if isinstance(value, str):
        with suppress(ValueError, RecursionError):
            return [json.loads(value.lower())]
        return []
    return [bool(value), int(value), str(value)] if value in (0, 1) else [str(value)]
