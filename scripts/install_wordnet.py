"""Install NLTK's WordNet data into the running environment, for the tests.

It runs beside pip, so it cannot use NLTK's own downloader.
"""

import shutil
import sys
from pathlib import Path
from urllib.request import urlopen

from install_pipeline import conda_package

PACKAGES = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora"
CORPORA = ("wordnet", "wordnet_ic")
TARGET = Path(sys.prefix, "nltk_data", "corpora")  # NLTK looks here


def download() -> None:
    for name in CORPORA:
        with urlopen(f"{PACKAGES}/{name}.zip", timeout=30) as response:
            (TARGET / f"{name}.zip").write_bytes(response.read())


def copy_from_conda() -> None:
    with conda_package("nltk_data") as package:
        for name in CORPORA:
            (TARGET / name).mkdir(exist_ok=True)
            for file in (package / "lib" / "nltk_data" / "corpora" / name).iterdir():
                shutil.copyfile(file, TARGET / name / file.name)  # NLTK refuses conda's modes


if __name__ == "__main__":
    TARGET.mkdir(parents=True, exist_ok=True)
    try:
        download()
    except OSError:
        copy_from_conda()
