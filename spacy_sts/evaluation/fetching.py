"""Fetching the gold files, each checked against its SHA-256."""

import csv
import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from ..errors import InputError
from ..storage.files import whole_file

_TIMEOUT_SECONDS = 60


def gold_files(extra: bool = False) -> list[dict[str, str]]:
    """List each file's `file` (its place under the gold folder), `sha256` and commit-pinned `url`.

    extra: also list the texts that the default scorer learns from, and the benchmarks' sets.
    """
    entries: list[dict[str, str]] = []
    for name in ("gold.tsv", "extra.tsv") if extra else ("gold.tsv",):
        with open(Path(__file__).with_name(name), encoding="utf8", newline="") as listing:
            entries += csv.DictReader(listing, delimiter="\t")
    return entries


def fetch_gold(folder: Path, mirror: Path | None = None, extra: bool = False) -> int:
    """Fetch each missing or damaged file from its URL or from `mirror`, and return how many."""
    fetched = 0
    for entry in gold_files(extra) if extra else gold_files():
        target = folder / entry["file"]
        if target.is_file() and _sha256(target.read_bytes()) == entry["sha256"]:
            continue
        data = _download(entry, mirror)
        target.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(target) as file:
            file.write(data)
        fetched += 1
    return fetched


def _download(entry: dict[str, str], mirror: Path | None) -> bytes:
    source = (mirror / entry["file"]).resolve().as_uri() if mirror else entry["url"]
    try:
        with urlopen(source, timeout=_TIMEOUT_SECONDS) as response:
            data = response.read()
    except (OSError, HTTPException) as error:
        raise InputError(
            f"{source} could not be fetched ({error}). Check the connection, or set "
            f"SPACY_STS_GOLD to a folder that holds {entry['file']} and the other gold files."
        ) from None
    if _sha256(data) != entry["sha256"]:
        raise InputError(f"{source} has the wrong checksum. Get it from {entry['url']}.")
    return data


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
