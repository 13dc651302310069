"""A model's folder, which holds one whole model through any mix of writers, readers and kills.

    meta.json                   the manifest, which lists the arrays
    NAME.0123456789abcdef.npy   one array, named after its content

A new folder is written beside its target and renamed into place. To replace a model, a writer takes
a lock, adds the new arrays, renames the new manifest over the old one, and deletes the old arrays.

Readers take no lock, so they need no right to write. One that finds an array gone sees that the
manifest has changed, and starts again.
"""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tokenize import TokenError
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from .files import draft_of, is_draft, when_unshared, whole_file

FORMAT = "spacy-sts"
# What json, numpy's header parser and a manifest of the wrong shape raise.
UNREADABLE = (
    *(OSError, EOFError, SyntaxError, TokenError),
    *(ValueError, LookupError, TypeError, AttributeError),
)

_MANIFEST = "meta.json"
_LOCK = ".lock"
_MANIFEST_START = re.compile(r'\{\s*"format":\s*"spacy-sts",\s*"kind":\s*"(\w+)"')
_ARRAY_FILE = re.compile(r"\w+\.[0-9a-f]{16}\.npy")

T = TypeVar("T")


def array_digest(array: np.ndarray) -> str:
    """Return 16 hexadecimal digits that stand for an array's type, shape and content."""
    digest = hashlib.sha256(f"{array.dtype.str}{array.shape}".encode())
    digest.update(array.reshape(-1).view(np.uint8).data)
    return digest.hexdigest()[:16]


def array_file(name: str, digest: str) -> str:
    return f"{name}.{digest}.npy"


def map_array(file: Path) -> np.ndarray:
    return np.load(file, mmap_mode="r", allow_pickle=False)


def write_folder(path: Path, manifest: Mapping[str, Any], files: Mapping[str, np.ndarray]) -> None:
    """Make a folder hold this model. files: the arrays, by the names of their files."""
    path = path.resolve()
    content = json.dumps(manifest, indent=1).encode()
    check_replaceable(path, manifest["kind"])
    if not path.exists() and _create(path, content, files):
        return
    with _locked(path):
        check_replaceable(path, manifest["kind"])  # another writer may have come first
        _fill(path, content, files)
        for file in list(path.iterdir()):
            if file.name not in files and (_ARRAY_FILE.fullmatch(file.name) or is_draft(file)):
                _delete_unless_open(file)


def _create(path: Path, manifest: bytes, files: Mapping[str, np.ndarray]) -> bool:
    """Write a new folder. Returns False if another writer has made it in the meantime."""
    draft = draft_of(path)
    draft.mkdir(parents=True)
    try:
        _fill(draft, manifest, files)
        when_unshared(lambda: draft.rename(path))
    except OSError:
        if not path.exists():
            raise
        return False
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return True


def _fill(folder: Path, manifest: bytes, files: Mapping[str, np.ndarray]) -> None:
    """Add the arrays that a folder lacks, and then switch to them by replacing the manifest."""
    added = [name for name in files if not (folder / name).exists()]
    try:
        for name, array in files.items():
            # An array that is there already may be mapped, and Windows would not replace it.
            if name in added or not _is_intact(folder / name):
                with whole_file(folder / name) as file:
                    np.save(file, array, allow_pickle=False)
        with whole_file(folder / _MANIFEST) as file:
            file.write(manifest)
    except BaseException:
        # A full disk gets its space back. Ctrl-C may come just after the switch, and undoes nothing.
        current = folder / _MANIFEST
        if not current.is_file() or current.read_bytes() != manifest:
            for name in added:
                _delete_unless_open(folder / name)
        raise


def _is_intact(file: Path) -> bool:
    try:
        return array_digest(map_array(file)) == file.name.split(".")[1]
    except UNREADABLE:
        return False


def _delete_unless_open(file: Path) -> None:
    # Windows will not delete a file that is open or mapped. A later save does it.
    with suppress(PermissionError):
        file.unlink(missing_ok=True)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Wait until no other writer is in the folder. The system frees a killed writer's lock."""
    from filelock import FileLock  # not at start-up, as loading a model needs none

    with FileLock(folder / _LOCK):
        try:
            yield
        finally:
            # Safe while the lock is held: a waiter that gets the deleted file tries again.
            _delete_unless_open(folder / _LOCK)


def read_consistently(path: Path, read: Callable[[], T]) -> T:
    """Call `read` until it succeeds, or fails while no writer is replacing the folder's model."""
    # One failure does not settle it: two quick saves can leave a manifest that looks untouched.
    stamps = [None, _manifest_stamp(path)]
    while True:
        try:
            return read()
        except InputError:
            stamps = [*stamps[-2:], _manifest_stamp(path)]
            if len(set(stamps)) == 1:
                raise


def _manifest_stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = os.stat(path / _MANIFEST)
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns


def read_manifest(path: Path) -> dict[str, Any]:
    """Return a model's manifest, or say what the path holds instead."""
    remedy = "Give a folder that spacy-sts wrote, or copy or build it again."
    if not path.exists():
        raise InputError(f"There is no model at {path}. {remedy}")
    if (path / "config.cfg").is_file():
        raise InputError(
            f"{path} is a whole spaCy pipeline. Give the folder of one component inside it, "
            "or open it with spacy.load. The commands score and evaluate take it as --pipeline."
        )
    try:
        manifest = json.loads(when_unshared((path / _MANIFEST).read_bytes))
    except PermissionError as error:
        raise InputError(f"{path} cannot be read ({error}). Check its permissions.") from error
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path} is not a whole spacy-sts model: its {_MANIFEST} is missing or damaged. {remedy}"
        ) from error
    if not isinstance(manifest, dict) or manifest.get("format") != FORMAT:
        raise InputError(f"{path} is not a spacy-sts model. {remedy}")
    if not isinstance(manifest.get("meta"), dict):
        raise InputError(f"The {_MANIFEST} of {path} is damaged. {remedy}")
    return manifest


def check_replaceable(path: Path, kind: str) -> None:
    """Refuse to write a model over anything but an empty folder or a model of its kind."""
    if not path.exists():
        return
    if path.is_dir():
        if all(map(_is_leftover, path.iterdir())):
            return
        manifest = path / _MANIFEST
        # Not parsed, so that a model whose manifest is damaged can still be built again.
        start = when_unshared(manifest.read_bytes).decode("latin-1") if manifest.is_file() else ""
        if found := _MANIFEST_START.match(start):
            if found[1] == kind:
                return
            raise InputError(
                f"{path} holds a model of the kind '{found[1]}', which writing a "
                f"'{kind}' there would destroy. Choose another folder."
            )
    raise InputError(f"{path} exists and is not a spacy-sts model. Choose a new or empty folder.")


def _is_leftover(file: Path) -> bool:
    """Whether a save that is under way, or was cut off, may have put this file there."""
    return bool(_ARRAY_FILE.fullmatch(file.name)) or is_draft(file) or file.name == _LOCK
