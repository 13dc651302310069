"""Stored models: a folder of NumPy arrays and one JSON manifest, with no pickle.

    meta.json                   kind, format version, fingerprint, settings, each array's digest
    NAME.0123456789abcdef.npy   one array, named after its content

A new folder is written beside its target and renamed into place. An existing model is replaced by
moving the new arrays in and then renaming the manifest over the old one, so at every moment the
folder holds one whole model.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from tokenize import TokenError
from typing import Any, ClassVar, TypeVar

import numpy as np
import srsly

from ..errors import InputError
from .files import draft_of, whole_file

SHIPPED = Path(__file__).parents[1] / "models"

_FORMAT = "spacy-sts"
_MANIFEST = "meta.json"
_HEAD = re.compile(r'\{\s*"format":\s*"spacy-sts",\s*"kind":\s*"(\w+)"')
_ARRAY_FILE = re.compile(r"\w+\.[0-9a-f]{16}\.npy")

M = TypeVar("M", bound="StoredModel")


class StoredModel:
    """Settings, arrays and nested models that are saved as one. Treat it as immutable.

    A subclass sets `kind`, keeps this constructor, and derives all else in cached properties.
    """

    kind: ClassVar[str]
    version: ClassVar[int] = 1
    _kinds: ClassVar[dict[str, type["StoredModel"]]] = {}

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            StoredModel._kinds[cls.kind] = cls

    def __init__(
        self,
        meta: Mapping[str, Any],
        arrays: Mapping[str, np.ndarray] | None = None,
        parts: Mapping[str, "StoredModel"] | None = None,
    ) -> None:
        # Through JSON, so that a new model equals itself after saving and loading.
        self.meta: dict[str, Any] = json.loads(json.dumps(dict(meta)))
        self.arrays = {name: _read_only(array) for name, array in (arrays or {}).items()}
        self.parts: dict[str, Any] = dict(parts or {})

    @cached_property
    def _manifest(self) -> dict[str, Any]:
        content = {
            "format": _FORMAT,
            "kind": self.kind,
            "version": self.version,
            "meta": self.meta,
            "arrays": {name: _digest(array) for name, array in self.arrays.items()},
            "parts": {name: part._manifest for name, part in self.parts.items()},
        }
        fingerprint = hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()
        return {**content, "fingerprint": fingerprint[:16]}

    @property
    def fingerprint(self) -> str:
        """A digest of the whole content."""
        return self._manifest["fingerprint"]

    def with_meta(self: M, **changes: Any) -> M:
        return type(self)({**self.meta, **changes}, self.arrays, self.parts)

    def _files(self) -> Iterator[tuple[str, np.ndarray]]:
        for name, digest in self._manifest["arrays"].items():
            yield f"{name}.{digest}.npy", self.arrays[name]
        for part in self.parts.values():
            yield from part._files()

    def to_disk(self, path: str | Path) -> None:
        path = Path(path).resolve()
        check_target(path, type(self))
        files = dict(self._files())
        draft = draft_of(path)
        draft.mkdir(parents=True)
        try:
            for name, array in files.items():
                with whole_file(draft / name) as file:
                    np.save(file, array, allow_pickle=False)
            with whole_file(draft / _MANIFEST) as file:
                file.write(json.dumps(self._manifest, indent=1).encode())
            if not path.exists():
                draft.rename(path)
                return
            for name in [*files, _MANIFEST]:
                os.replace(draft / name, path / name)
            for old in path.iterdir():
                if old.name not in files and _ARRAY_FILE.fullmatch(old.name):
                    old.unlink()
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    @classmethod
    def from_disk(cls: type[M], path: str | Path) -> M:
        path = Path(path)

        def load(name: str) -> np.ndarray:
            return np.load(path / name, mmap_mode="r", allow_pickle=False)

        return cls._restore(_read_manifest(path), load, f"The folder {path}")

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
        return type(self), (self.meta, self.arrays, self.parts)

    @classmethod
    def _restore(cls: type[M], manifest: Any, load: Callable[[str], np.ndarray], source: str) -> M:
        damaged = f"{source} holds a damaged model ({{}}). Copy or build it again."
        try:
            kind, version = manifest["kind"], manifest["version"]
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
            model = found(
                manifest["meta"],
                {name: load(f"{name}.{digest}.npy") for name, digest in manifest["arrays"].items()},
                {n: StoredModel._restore(m, load, source) for n, m in manifest["parts"].items()},
            )
            # The kernels trust the arrays, so every byte is checked before they see one.
            if model.fingerprint != manifest["fingerprint"]:
                raise InputError(damaged.format("its content does not match its fingerprint"))
        except InputError:
            raise
        except _UNREADABLE as error:
            raise InputError(damaged.format(f"a part is missing or cut short: {error}")) from error
        return model  # type: ignore[return-value]


# What json, numpy's header parser and a manifest of the wrong shape raise.
_UNREADABLE = (
    OSError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    EOFError,
    SyntaxError,
    TokenError,
)


def kind_of(path: str | Path) -> str:
    """The kind of model that a folder holds."""
    return str(_read_manifest(Path(path)).get("kind"))


def meta_of(path: str | Path) -> dict[str, Any]:
    """A model's settings, without opening its arrays."""
    return _read_manifest(Path(path))["meta"]


def check_target(path: Path, model_class: type[StoredModel]) -> None:
    """Refuse to write a model over anything but one of its kind. Call it before long work."""
    if not path.exists():
        return
    if path.is_dir():
        others = [file for file in path.iterdir() if not _ARRAY_FILE.fullmatch(file.name)]
        manifest = path / _MANIFEST
        # Not parsed, so that a model whose manifest is damaged can still be built again.
        found = _HEAD.match(manifest.read_text("latin-1")) if manifest.is_file() else None
        if not others or (found and found[1] == model_class.kind):
            return
        if found:
            raise InputError(
                f"{path} holds a model of the kind '{found[1]}', which writing a "
                f"'{model_class.kind}' there would destroy. Choose another folder."
            )
    raise InputError(f"{path} exists and is not a spacy-sts model. Choose a new or empty folder.")


def _read_manifest(path: Path) -> dict[str, Any]:
    remedy = "Give a folder that spacy-sts wrote, or copy or build it again."
    if not path.exists():
        raise InputError(f"There is no model at {path}. {remedy}")
    if (path / "config.cfg").is_file():
        raise InputError(
            f"{path} is a whole spaCy pipeline. Open it with spacy.load or --pipeline, or give the "
            "folder of one component inside it."
        )
    try:
        manifest = json.loads((path / _MANIFEST).read_bytes())
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} is not a whole spacy-sts model: its {_MANIFEST} is missing or damaged. {remedy}"
        ) from error
    if not isinstance(manifest, dict) or manifest.get("format") != _FORMAT:
        raise InputError(f"{path} is not a spacy-sts model. {remedy}")
    if not isinstance(manifest.get("meta"), dict):
        raise InputError(f"The {_MANIFEST} of {path} is damaged. {remedy}")
    return manifest


def _read_only(array: np.ndarray) -> np.ndarray:
    # numba compiles anew for read-only arrays, so built and loaded models must look alike.
    view = np.ascontiguousarray(array).view(np.ndarray)
    view.flags.writeable = False
    return view


def _digest(array: np.ndarray) -> str:
    digest = hashlib.sha256(f"{array.dtype.str}{array.shape}".encode())
    digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]
