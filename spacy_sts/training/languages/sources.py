"""Checking NLTK's data packages, which have no versions, against what the model was built from."""

import hashlib

from ...corpora.nltk_packages import nltk_corpus
from ...errors import InputError, import_extra

# For each language: its name in Europarl, if that has it, and its code in the wordnet.
NAMES = {
    **{"de": ("german", "deu"), "es": ("spanish", "spa"), "fr": ("french", "fra")},
    **{"it": ("italian", "ita"), "nl": ("dutch", "nld"), "pl": ("", "pol")},
    **{"pt": ("portuguese", "por"), "ru": ("", "rus")},
}
_SHA256 = "a982a38d0e15371cccf210a7326271956b54eb664c1e72374c5d452b74a9b788"


def europarl(name: str) -> dict[str, str]:
    """Return the text of each sitting of the European Parliament in one language, by its date."""
    import_extra("nltk.corpus.europarl_raw", "papers")
    reader = nltk_corpus(f"europarl_raw.{name}", "europarl_raw")
    return {file.partition(".")[0]: reader.raw(file) for file in reader.fileids()}


def wiktionary(lang: str) -> str:
    """Return a language's table of synsets and words."""
    return nltk_corpus("extended_omw").raw(f"wikt/wn-wikt-{NAMES[lang][1]}.tab")


def checksum() -> str:
    """Return one digest of all the texts that are read from these packages."""
    names = ["english", *(name for name, _ in NAMES.values() if name)]
    texts = [*(text for name in names for text in europarl(name).values()), *map(wiktionary, NAMES)]
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def check_sources() -> None:
    """Refuse data that differs from the pinned."""
    if checksum() != _SHA256:
        raise InputError(
            "NLTK's europarl_raw or extended_omw differs from the data that this recipe is pinned "
            "to. Fetch both again with: python -m nltk.downloader -f europarl_raw extended_omw"
        )
