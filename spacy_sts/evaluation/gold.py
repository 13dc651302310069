"""Readers of the public benchmarks, from the folder that `spacy-sts gold` fills."""

import csv
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from ..arrays.pairs import Pairs, joined
from ..errors import InputError

STS2012_TRAIN = ("MSRvid", "MSRpar", "SMTeuroparl")
STS2012_TEST = (*STS2012_TRAIN, "OnWN", "SMTnews")
CLSS_LEVELS = ("paragraph2sentence", "sentence2phrase", "phrase2word", "word2sense")


def _lines(file: Path) -> list[str]:
    if not file.is_file():
        raise InputError(
            f"The gold file {file} is missing. Fetch it with: spacy-sts gold FOLDER --extra"
        )
    # Not splitlines(): the texts hold characters that it takes for line ends.
    return file.read_text("utf8").rstrip("\n").split("\n")


def _semeval(texts: Path, labels: Path) -> Pairs:
    """Tab-separated with no quoting, and the labels in a file of their own."""
    rows = [line.split("\t") for line in _lines(texts)]
    gold = np.array([float(line.split("\t")[0]) for line in _lines(labels)])
    if len(rows) != len(gold) or any(len(row) < 2 for row in rows):
        raise InputError(f"{texts} does not match {labels}. Fetch both with: spacy-sts gold FOLDER")
    return Pairs([row[0] for row in rows], [row[1] for row in rows], gold)


def sts2012(folder: Path, split: str, name: str) -> Pairs:
    stem = name if name in STS2012_TRAIN else f"surprise.{name}"
    base = folder / "sts2012" / split
    return _semeval(base / f"STS.input.{stem}.txt", base / f"STS.gs.{stem}.txt")


def clss2014(folder: Path, split: str, level: str) -> Pairs:
    """The longer text is on the left. At word2sense: "word#pos" and a WordNet sense key."""
    base = folder / "clss2014" / split
    return _semeval(base / f"{level}.{split}.input.tsv", base / f"{level}.{split}.gs.tsv")


def stsb(folder: Path, split: str, lang: str = "en") -> Pairs:
    rows = list(csv.reader(_lines(folder / "stsb" / f"stsb-{lang}-{split}.csv")))
    gold = np.array([float(row[2]) for row in rows])
    return Pairs([row[0] for row in rows], [row[1] for row in rows], gold)


def held_out_texts(folder: Path) -> set[str]:
    """Every text of the English development and test sets."""
    sets = [
        *(stsb(folder, split) for split in ("dev", "test")),
        *(sts2012(folder, "test", name) for name in STS2012_TEST),
        *(clss2014(folder, "test", level) for level in CLSS_LEVELS),
    ]
    return {text.strip() for pairs in sets for text in pairs.left + pairs.right}


def stsb_sentences(folder: Path, lang: str = "en") -> list[str]:
    """The STS Benchmark's training sentences, less those that a held-out set has too."""
    held_out = held_out_texts(folder)
    english, pairs = stsb(folder, "train"), stsb(folder, "train", lang)
    both = zip(english.left + english.right, pairs.left + pairs.right)
    return list({text.strip(): None for source, text in both if source.strip() not in held_out})


def clss_sentences(folder: Path) -> list[str]:
    """The texts that Başkaya's system is fitted on."""
    pairs = joined(
        [clss2014(folder, s, level) for level in CLSS_LEVELS[:2] for s in ("train", "test")]
    )
    return list(dict.fromkeys(pairs.left + pairs.right))


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, (" ".join(text.split()) for text in texts))))


def support_requests(folder: Path) -> list[str]:
    """What customers typed to support desks in MultiDoGO, less bare answers such as a number."""
    domains = ("airline", "fastfood", "finance", "insurance", "media", "software")
    rows = (
        line.split("\t")
        for domain in domains
        for split in ("train", "test")
        for line in _lines(folder / "text" / "multidogo" / f"{domain}-{split}.tsv")[1:]
    )
    utterances = (row[4].strip('"') for row in rows if len(row) > 6 and row[6] != "contentonly")
    return _distinct(text for text in utterances if len(text.split()) >= 3)


def assistant_requests(folder: Path) -> list[str]:
    """Requests to a home assistant, from HWU64."""
    return _distinct(_lines(folder / "text" / "hwu64" / "train.txt"))


def web_questions(folder: Path) -> list[str]:
    """Questions that people asked on the web, from the query well-formedness set."""
    files = (folder / "text" / "queries" / f"{split}.tsv" for split in ("train", "dev", "test"))
    questions = (line.split("\t")[0] for file in files for line in _lines(file))
    return _distinct(question.replace(" ?", "?").replace(" 's", "'s") for question in questions)


# The benchmarks' texts as corpora, without their labels.
SOURCES: dict[str, Callable[[Path], list[str]]] = {
    "stsb": stsb_sentences,
    "stsb_de": lambda folder: stsb_sentences(folder, "de"),
    "clss2014": clss_sentences,
    "multidogo": support_requests,
    "hwu64": assistant_requests,
    "queries": web_questions,
}
