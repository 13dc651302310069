"""Files that appear whole or not at all and never replace an input, and compressed files."""

import bz2
import gzip
import lzma
import os
import re
import shutil
import sys
import time
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from ..errors import InputError

COMPRESSIONS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
UNPACKING_ERRORS = (EOFError, OSError, zlib.error, lzma.LZMAError)

_DRAFT = re.compile(r"\..+\.[0-9a-f]{8}\.tmp")
# A reader or a virus scanner holds a file for milliseconds, and Excel for as long as it is open.
_SHARING_TRIES, _SHARING_PAUSE_SECONDS = 100, 0.01

T = TypeVar("T")


def unpacked(file: BinaryIO, path: Path) -> BinaryIO:
    """Return the open file's content, decompressed if its name says so."""
    unpack = COMPRESSIONS.get(path.suffix.lower())
    return unpack(file) if unpack else file


def draft_of(path: Path) -> Path:
    """Return an unused hidden name beside the path."""
    # File systems allow 255 bytes in a name, which the path's own may nearly fill.
    return path.with_name(f".{path.name[:50]}.{uuid.uuid4().hex[:8]}.tmp")


def is_draft(path: Path) -> bool:
    return bool(_DRAFT.fullmatch(path.name))


def when_unshared(action: Callable[[], T]) -> T:
    """Run an action on a file, and try again for a second while it is denied.

    Windows denies replacing a file that is open, and opening one that is being replaced.
    """
    for _ in range(_SHARING_TRIES):
        with suppress(PermissionError):
            return action()
        time.sleep(_SHARING_PAUSE_SECONDS)
    return action()


def check_writable(path: Path | None, *in_use: Path | None) -> None:
    """Refuse an output file that cannot be written or would destroy another. Call it early.

    in_use: the files and folders that the command reads, with `-` for standard input, and the
    other files that it writes. A None stands for an option that was not given.
    """
    if path is None or _is_stream(path):
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    for other in filter(None, in_use):
        if _would_replace(path, other):
            name = "standard input" if str(other) == "-" else other
            raise InputError(
                f"Writing {path} would overwrite {name}, which this command also uses. "
                "Choose a new name."
            )
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(
            f"{path} cannot be written, as its folder is missing or read-only. "
            "Make the folder, or choose another."
        )


def _would_replace(path: Path, other: Path) -> bool:
    """Whether `path` is `other`, or a file in that folder, by any spelling or link."""
    if not path.exists():  # two new outputs may still be one
        return os.path.normcase(os.path.realpath(path)) == os.path.normcase(os.path.realpath(other))
    if str(other) == "-":
        try:
            return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        except OSError:  # standard input is no file of the system's
            return False
    return other.exists() and any(map(other.samefile, [path, *path.resolve().parents]))


def _is_stream(path: Path) -> bool:
    """Whether the path is a device or a pipe, such as /dev/null, which must not be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """Open a file to write, which replaces `path` once the block has ended without an error."""
    if _is_stream(path):
        with open(path, "wb") as file:
            yield file
        return
    path = Path(os.path.realpath(path))
    draft = draft_of(path)
    try:
        with open(draft, "wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        when_unshared(lambda: os.replace(draft, path))
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            # The user knows the file by its own name, and a failed write names none.
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise
    finally:
        draft.unlink(missing_ok=True)
