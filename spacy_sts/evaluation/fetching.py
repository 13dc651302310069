"""Fetching the gold files, each checked against its SHA-256."""

import csv
import hashlib
from pathlib import Path
from urllib.request import urlopen

from ..errors import InputError
from ..storage.files import whole_file


def gold_files() -> list[dict[str, str]]:
    """Each file's `file` (its place under the gold folder), `sha256` and commit-pinned `url`."""
    with open(Path(__file__).with_name("gold.tsv"), encoding="utf8", newline="") as listing:
        return list(csv.DictReader(listing, delimiter="\t"))


def fetch_gold(folder: Path, mirror: Path | None = None) -> int:
    """Bring each missing or damaged file from its URL, or from `mirror`. Returns how many."""
    fetched = 0
    for entry in gold_files():
        target = folder / entry["file"]
        if target.is_file() and hashlib.sha256(target.read_bytes()).hexdigest() == entry["sha256"]:
            continue
        source = (mirror / entry["file"]).resolve().as_uri() if mirror else entry["url"]
        try:
            with urlopen(source, timeout=60) as response:
                data = response.read()
        except OSError as error:
            raise InputError(
                f"{source} could not be fetched ({error}). Check the connection, or set "
                f"SPACY_STS_GOLD to a folder that holds {entry['file']} and the other gold files."
            ) from None
        if hashlib.sha256(data).hexdigest() != entry["sha256"]:
            raise InputError(f"{source} has the wrong checksum. Get it from {entry['url']}.")
        target.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(target) as file:
            file.write(data)
        fetched += 1
    return fetched
