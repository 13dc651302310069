"""Matching two lists in which half of each has no partner: 100 true pairs, and 100 strangers a side.

A true pair is one that people rated 4 or more, or called duplicates. A stranger is one text of
another such pair. `--split dev` has the data on which the default least score was chosen.
"""

import csv
import random

import numpy as np
import spacy
from timing import arguments, report

from spacy_sts import match
from spacy_sts.evaluation.gold import stsb


def true_pairs(gold, split):
    """Return the true pairs of each source. No text is in two of them."""
    rated = stsb(gold, "train" if split == "dev" else "test")
    with (gold / "quora" / "pairs.csv").open(encoding="utf8", newline="") as file:
        asked = [(a, b) for a, b, label in list(csv.reader(file))[1:] if label == "1"]
    sources = {
        "STS Benchmark": [(a, b) for a, b, s in zip(rated.left, rated.right, rated.gold) if s >= 4],
        "Quora": asked[split != "dev" :: 2],
    }
    for name, pairs in sources.items():
        seen, sources[name] = set(), []
        for pair in pairs:
            if seen.isdisjoint(pair):
                seen.update(pair)
                sources[name].append(pair)
    return sources


def two_lists(pairs, seed):
    """The first 100 of each list are partners."""
    drawn = random.Random(seed).sample(pairs, 300)
    return [a for a, _ in drawn[:200]], [b for _, b in drawn[:100] + drawn[200:]]


if __name__ == "__main__":
    args = arguments(__doc__, split="test", draws=5, fast=0)
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": bool(args.fast)})
    for name, pairs in true_pairs(args.gold, args.split).items():
        for one_to_one in (False, True):
            paired, lost = [], []
            for seed in range(args.draws):
                found = match(nlp, *two_lists(pairs, seed), one_to_one=one_to_one)
                paired.append(sum(i >= 100 for i, _, _ in found))
                lost.append(100 - sum(i == j < 100 for i, j, _ in found))
            what = f"{name}{', one to one' * one_to_one}"
            report(f"{what}: strangers with a partner", np.mean(paired), at_most=5)
            report(f"{what}: true pairs lost", np.mean(lost), at_most=2)
