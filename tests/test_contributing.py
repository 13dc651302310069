"""The contributors' page is a true map of the source."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "contributing.md").read_text("utf8")


def test_every_path_that_it_names_exists():
    paths = re.findall(r"`(\w[\w/]*(?:/|\.py|\.toml|\.md))`", PAGE)
    missing = [
        p for p in paths if not (ROOT / p).exists() and not (ROOT / "spacy_sts" / p).exists()
    ]
    assert len(paths) > 30 and missing == []


def test_it_names_every_package():
    packages = [file.parent.name for file in ROOT.glob("spacy_sts/*/__init__.py")]
    assert packages and [name for name in packages if f"| `{name}/` |" not in PAGE] == []
