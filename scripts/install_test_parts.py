"""Install the real parts that the tests use and pip cannot bring: WordNet and Chromium."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nltk
from install_pipeline import conda_package

CORPORA = ("wordnet", "wordnet_ic")


def has_wordnet() -> bool:
    try:
        for name in CORPORA:
            getattr(nltk.corpus, name).ensure_loaded()
    except LookupError:
        return False
    return True


def install_wordnet() -> None:
    target = Path(sys.prefix, "nltk_data")  # NLTK looks here
    if nltk.download(list(CORPORA), str(target), quiet=True):
        return
    with conda_package("nltk_data") as prefix:
        for name in CORPORA:
            source = prefix / "lib" / "nltk_data" / "corpora" / name
            (target / "corpora" / name).mkdir(parents=True, exist_ok=True)
            for file in source.iterdir():  # without its modes: NLTK wants private files
                shutil.copyfile(file, target / "corpora" / name / file.name)


def install_chromium() -> None:
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        install = ["apt-get", "install", "-qqy", "--no-install-recommends", "chromium"]
        subprocess.run([*install, "fonts-dejavu-core"], check=True, stdout=subprocess.DEVNULL)
    else:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)


if __name__ == "__main__":
    if not has_wordnet():
        install_wordnet()
    if not shutil.which("chromium"):
        install_chromium()
