"""Files that appear whole or not at all, and compressed files."""

import bz2
import gzip
import lzma
import os
import shutil
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ..errors import InputError

COMPRESSIONS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
UNPACKING_ERRORS = (EOFError, OSError, zlib.error, lzma.LZMAError)


def unpacked(file: BinaryIO, path: Path) -> BinaryIO:
    """The open file's content, decompressed if its name says so."""
    unpack = COMPRESSIONS.get(path.suffix.lower())
    return unpack(file) if unpack else file


def draft_of(path: Path) -> Path:
    """An unused hidden name beside the path."""
    return path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.tmp")


def check_writable(path: Path) -> None:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the name of a file to write.")
    if not _is_stream(path) and not os.access(path.resolve().parent, os.W_OK):
        raise InputError(
            f"{path} cannot be written, as its folder is missing or read-only. "
            "Make the folder, or choose another."
        )


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


@contextmanager
def whole_file(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which replaces `path` once the block has ended without an error."""
    if _is_stream(path):  # such as /dev/null, which must not be replaced
        with open(path, "wb") as file:
            yield file
        return
    path = path.resolve()
    draft = draft_of(path)
    try:
        with open(draft, "wb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
