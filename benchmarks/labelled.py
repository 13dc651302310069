"""Readers of the labelled sets that the benchmarks share. `spacy-sts gold --extra` fetches them."""

import csv
import re
from typing import NamedTuple

import numpy as np


class Labelled(NamedTuple):
    texts: list[str]
    labels: np.ndarray

    def take(self, rows):
        return Labelled([self.texts[row] for row in rows], self.labels[rows])

    def few_of_each(self, count, seed):
        """Draw `count` examples of each label."""
        order = np.random.default_rng(seed).permutation(len(self.texts))
        rows = [order[self.labels[order] == label][:count] for label in np.unique(self.labels)]
        return self.take(np.concatenate(rows))


def banking77(gold, split="test"):
    """Return the examples and the questions. For "dev", those are a quarter of the training set."""

    def read(name):
        with (gold / "banking77" / f"{name}.csv").open(encoding="utf8", newline="") as file:
            texts, labels = zip(*list(csv.reader(file))[1:])
        return Labelled(list(texts), np.array(labels))

    train = read("train")
    if split == "test":
        return train, read("test")
    order = np.random.default_rng(0).permutation(len(train.texts))
    return tuple(train.take(rows) for rows in np.split(order, [3 * len(order) // 4]))


class Catalogues(NamedTuple):
    """Two lists of (name, description), and the positions of the pairs that are one product."""

    left: list[tuple[str, str]]
    right: list[tuple[str, str]]
    true: dict[str, set[tuple[int, int]]]  # by the file that lists the pair


def abt_buy(gold):
    """Return each left name that has a true match, and every distinct right name."""
    record = re.compile(r"COL name VAL (.*?) ?COL description VAL (.*?) ?COL price VAL")
    left, right, pairs = {}, {}, []
    for file in ("train", "valid", "test"):
        for line in (gold / "abt-buy" / f"{file}.txt").read_text("utf8").splitlines():
            *sides, label = line.split("\t")
            a, b = (record.match(side).groups() for side in sides)
            right.setdefault(b[0], b)
            if label == "1":
                left.setdefault(a[0], a)
                pairs.append((file, a[0], b[0]))
    left_row, right_row = ({name: i for i, name in enumerate(side)} for side in (left, right))
    true = {}
    for file, a, b in pairs:
        true.setdefault(file, set()).add((left_row[a], right_row[b]))
    return Catalogues(list(left.values()), list(right.values()), true)
