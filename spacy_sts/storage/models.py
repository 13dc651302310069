"""Stored models: NumPy arrays and one JSON manifest, in a folder or in bytes, with no pickle."""

import hashlib
import json
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import numpy as np
import srsly

from ..errors import InputError
from .folders import (
    FORMAT,
    UNREADABLE,
    array_digest,
    array_file,
    check_replaceable,
    map_array,
    read_consistently,
    read_manifest,
    write_folder,
)

SHIPPED = Path(__file__).parents[1] / "models"

M = TypeVar("M", bound="StoredModel")


class StoredModel:
    """Settings, arrays and nested models that are saved as one. Treat it as immutable.

    A subclass sets `kind`, keeps this constructor, and derives all else in cached properties.
    The class's `version` is its newest format. A model that was read keeps the one that it had.
    """

    kind: ClassVar[str]
    version: int = 1
    _kinds: ClassVar[dict[str, type["StoredModel"]]] = {}

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            StoredModel._kinds[cls.kind] = cls

    def __init__(
        self,
        meta: Mapping[str, Any],
        arrays: Mapping[str, np.ndarray] | None = None,
        parts: Mapping[str, "StoredModel"] | None = None,
        version: int | None = None,
    ) -> None:
        # Through JSON, so that a new model equals itself after saving and loading.
        self.meta: dict[str, Any] = json.loads(json.dumps(dict(meta)))
        self.arrays = {name: _read_only(array) for name, array in (arrays or {}).items()}
        self.parts: dict[str, Any] = dict(parts or {})
        if version is not None:
            self.version = version

    @cached_property
    def _manifest(self) -> dict[str, Any]:
        content = {
            "format": FORMAT,
            "kind": self.kind,
            "version": self.version,
            "meta": self.meta,
            "arrays": {name: array_digest(array) for name, array in self.arrays.items()},
            "parts": {name: part._manifest for name, part in self.parts.items()},
        }
        fingerprint = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
        return {**content, "fingerprint": fingerprint[:16]}

    @property
    def fingerprint(self) -> str:
        """A digest of the whole content."""
        return self._manifest["fingerprint"]

    def with_meta(self: M, **changes: Any) -> M:
        """Return a copy with some settings changed or added."""
        return type(self)({**self.meta, **changes}, self.arrays, self.parts, self.version)

    def _files(self) -> Iterator[tuple[str, np.ndarray]]:
        """Yield each array with the name of its file, for nested models too."""
        for name, digest in self._manifest["arrays"].items():
            yield array_file(name, digest), self.arrays[name]
        for part in self.parts.values():
            yield from part._files()

    def to_disk(self, path: str | Path) -> None:
        """Write the model to a new or empty folder, or over a model of its kind."""
        write_folder(Path(path), self._manifest, dict(self._files()))

    @classmethod
    def from_disk(cls: type[M], path: str | Path) -> M:
        """Open a folder, with its arrays memory-mapped."""
        folder = Path(path)

        def read() -> M:
            manifest = read_manifest(folder)
            return cls._restore(
                manifest, lambda name: map_array(folder / name), f"The folder {path}"
            )

        return read_consistently(folder, read)

    def to_bytes(self) -> bytes:
        return srsly.msgpack_dumps({"manifest": self._manifest, "files": dict(self._files())})

    @classmethod
    def from_bytes(cls: type[M], data: bytes) -> M:
        try:
            stored = srsly.msgpack_loads(data)
            manifest, files = stored["manifest"], stored["files"]
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                "These bytes are cut short or hold no spacy-sts model. "
                "Pass the whole result of to_bytes()."
            ) from error
        return cls._restore(manifest, files.__getitem__, "The byte string")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.meta, self.arrays, self.parts, self.version)

    @classmethod
    def _restore(cls: type[M], manifest: Any, load: Callable[[str], np.ndarray], source: str) -> M:
        """Build the model that a manifest describes. load: gives an array by its file's name."""

        def damaged(cause: str) -> InputError:
            return InputError(f"{source} holds a damaged model ({cause}). Copy or build it again.")

        try:
            model_class = cls._class_for(manifest["kind"], manifest["version"], source)
            digests, parts = manifest["arrays"], manifest["parts"]
            model = model_class(
                manifest["meta"],
                {name: load(array_file(name, digest)) for name, digest in digests.items()},
                {name: StoredModel._restore(part, load, source) for name, part in parts.items()},
                manifest["version"],
            )
            # The kernels trust the arrays, so every byte is checked before they see one.
            if model.fingerprint != manifest["fingerprint"]:
                raise damaged("its content does not match its fingerprint")
        except InputError:
            raise
        except UNREADABLE as error:
            raise damaged(f"a part is missing or cut short: {error}") from error
        return model  # type: ignore[return-value]

    @classmethod
    def _class_for(cls, kind: str, version: int, source: str) -> type["StoredModel"]:
        """Return the class that opens this kind and version, if the caller asked for that kind."""
        if cls is not StoredModel and kind != cls.kind:
            raise InputError(
                f"{source} holds a model of the kind '{kind}', and '{cls.kind}' is needed "
                "here. Give the folder of one of that kind."
            )
        found = StoredModel._kinds.get(kind)
        if found is None or version > found.version:
            raise InputError(
                f"{source} was written by a newer spacy-sts ('{kind}', format {version}). "
                "Upgrade spacy-sts to open it."
            )
        return found


def kind_of(path: str | Path) -> str:
    """Return the kind of model that a folder holds."""
    return str(read_manifest(Path(path)).get("kind"))


def meta_of(path: str | Path) -> dict[str, Any]:
    """Return a model's settings, without opening its arrays."""
    return read_manifest(Path(path))["meta"]


def check_target(path: Path, model_class: type[StoredModel]) -> None:
    """Refuse to write a model over anything but one of its kind. Call it before long work."""
    check_replaceable(path, model_class.kind)


def _read_only(array: np.ndarray) -> np.ndarray:
    # numba compiles anew for read-only arrays, so built and loaded models must look alike.
    view = np.ascontiguousarray(array).view(np.ndarray)
    view.flags.writeable = False
    return view
