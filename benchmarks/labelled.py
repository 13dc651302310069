"""Readers of the labelled sets that the benchmarks share. `spacy-sts gold --extra` fetches them."""

import csv
import random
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
    """Two lists of records, and the positions of the pairs that are one thing."""

    left: list[tuple[str, ...]]
    right: list[tuple[str, ...]]
    true: dict[str, set[tuple[int, int]]]  # by the file that lists the pair

    def cells(self, count):
        """Keep the first cells of each record."""
        left, right = ([record[:count] for record in side] for side in (self.left, self.right))
        return Catalogues(left, right, self.true)

    def pairs_of(self, files=None):
        return set.union(*(self.true[file] for file in files or self.true))

    def with_strangers(self, files, seed, count=100):
        """Draw `count` true pairs, and then for each side as many records with no partner."""
        true, pairs = self.pairs_of(), sorted(self.pairs_of(files))
        random.Random(seed).shuffle(pairs)
        drawn, used_left, used_right = [], set(), set()
        for i, j in pairs:
            if len(drawn) < 3 * count and i not in used_left and j not in used_right:
                drawn.append((i, j))
                used_left.update(a for a, b in true if b == j)
                used_right.update(b for a, b in true if a == i)
        left = [self.left[i] for i, _ in drawn[: 2 * count]]
        right = [self.right[j] for _, j in drawn[:count] + drawn[2 * count :]]
        return Catalogues(left, right, {"drawn": {(i, i) for i in range(count)}})


def shops(gold, name):
    """Return each left product that has a true match, and every right one with a distinct name.

    The cells of "abt-buy" are name, description and price, and those of "amazon-google" are title,
    manufacturer and price.
    """
    record = re.compile(r"COL \w+ VAL (.*?) ?COL \w+ VAL (.*?) ?COL price VAL (.*?) ?$")
    left, right, pairs = {}, {}, []
    for file in ("train", "valid", "test"):
        for line in (gold / name / f"{file}.txt").read_text("utf8").splitlines():
            *sides, label = line.split("\t")
            a, b = (record.match(side).groups() for side in sides)
            right.setdefault(b[0], b)
            if label == "1":
                left.setdefault(a[0], a)
                pairs.append((file, a[0], b[0]))
    left_row, right_row = ({title: i for i, title in enumerate(side)} for side in (left, right))
    true = {}
    for file, a, b in pairs:
        true.setdefault(file, set()).add((left_row[a], right_row[b]))
    return Catalogues(list(left.values()), list(right.values()), true)
