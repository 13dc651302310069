"""Readers of the labelled pairs that the judge learns from. None is for research only."""

import csv
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError

Pair = tuple[str, str]


class EverydayRow(NamedTuple):
    """A text and five model-labelled companions. A missing one is an empty string."""

    text: str
    reworded: str  # the same meaning in other words
    close: str  # the same meaning in nearly the same words
    different: str  # another meaning in nearly the same words
    contradicts: str
    more: str  # all that the text says, and more


def is_held_out(key: str, one_in: int) -> bool:
    """Whether an item is kept from training. It depends on the item's own text alone."""
    return zlib.crc32(key.encode()) % one_in == 0


def _text(file: Path) -> str:
    if not file.is_file():
        raise InputError(f"{file} is missing. Fetch it with: spacy-sts gold FOLDER --extra")
    return file.read_text("utf8")


def _table(file: Path, is_quoted: bool = False) -> list[list[str]]:
    """Return the rows of a tab-separated file, less its header."""
    lines = _text(file).rstrip("\n").split("\n")[1:]
    return list(
        csv.reader(
            lines, delimiter="\t", quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
        )
    )


def everyday_rows(folder: Path) -> list[EverydayRow]:
    """Return the rows of every .tsv file in a folder."""
    rows = []
    for file in sorted(folder.glob("*.tsv")):
        for number, cells in enumerate(_table(file), 2):
            if len(cells) != len(EverydayRow._fields):
                raise InputError(
                    f"Line {number} of {file} needs six cells. Write - in an empty one."
                )
            rows.append(EverydayRow(*("" if cell == "-" else cell.strip() for cell in cells)))
    if not rows:
        raise InputError(f"{folder} has no rows in .tsv files. Give assets/everyday of a clone.")
    return rows


def _detokenized(text: str) -> str:
    text = re.sub(r" ([,.;:!?)%]|'s\b|n't\b|'')", r"\1", text)
    return re.sub(r"(\(|``) ", r"\1", text).replace("``", '"').replace("''", '"')


def paws(gold: Path, held_out: bool) -> list[tuple[str, str, bool]]:
    """Return pairs of Wikipedia sentences, and whether they are paraphrases.

    A sixth is held out. PAWS uses a sentence in several pairs, in several orders of its words, so
    a training pair that has the words of a held-out sentence is in neither part.
    """

    def bag(text: str) -> str:
        return " ".join(sorted(set(re.findall(r"\w+", text.lower()))))

    rows = [
        (_detokenized(left), _detokenized(right), label == "1")
        for _, left, right, label in _table(gold / "pairs" / "paws" / "dev.tsv")
    ]
    kept_apart = [row for row in rows if is_held_out(min(map(bag, row[:2])), 6)]
    if held_out:
        return kept_apart
    seen = {bag(text) for row in kept_apart for text in row[:2]}
    return [row for row in rows if seen.isdisjoint(map(bag, row[:2]))]


def revised_snli(gold: Path, split: str) -> list[tuple[str, str, str]]:
    """Return premises, hypotheses and labels: entailment, neutral or contradiction."""
    rows = _table(gold / "pairs" / "revised-snli" / f"{split}.tsv", is_quoted=True)
    return [(premise.strip(), hypothesis.strip(), label) for premise, hypothesis, label in rows]


def _descriptions(service: dict) -> Iterator[str]:
    yield service["description"]
    yield from (part["description"] for part in service["slots"] + service["intents"])


def service_wordings(gold: Path) -> list[list[tuple[str, ...]]]:
    """Return for each service of SGD-X its descriptions, each in six wordings."""
    services = {}
    for split in ("train", "dev", "test"):
        files = (gold / "pairs" / "sgd-x" / f"v{version}-{split}.json" for version in range(6))
        for versions in zip(*(json.loads(_text(file)) for file in files)):
            services[versions[0]["service_name"]] = list(zip(*map(_descriptions, versions)))
    return list(services.values())


def corrected_questions(gold: Path) -> list[Pair]:
    """Return Disfl-QA's questions, each beside a version with a slip that the speaker corrects."""
    files = (gold / "pairs" / "disfl-qa" / f"{split}.json" for split in ("train", "dev", "test"))
    return [
        (" ".join(entry["original"].split()), " ".join(entry["disfluent"].split()))
        for file in files
        for entry in json.loads(_text(file)).values()
    ]
