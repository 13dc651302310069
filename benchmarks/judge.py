"""What the judge adds to the fast stage, and what it costs, beside its peers.

`--parts` chooses among verdicts, graded, nearest, speed and memory. Times are processor seconds on
one thread, so that other work on the machine moves them little.
"""

import csv
import json
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import peers
import spacy
from labelled import banking77
from sklearn.metrics import roc_auc_score
from timing import arguments, report

from spacy_sts import group_duplicates, match
from spacy_sts.evaluation.gold import clss2014, sts2012, stsb
from spacy_sts.evaluation.metrics import spearman
from spacy_sts.training.judge import recipe, sources

os.environ["SPACY_STS_THREADS"] = "1"
args = arguments(
    __doc__, parts="verdicts,graded,nearest,speed,memory", cases=Path("tests/components"), draws=5
)
PIPELINES = {name: spacy.blank("en") for name in ("fast", "judged")}
fast = PIPELINES["fast"].add_pipe("sts", config={"fast": True})
judged = PIPELINES["judged"].add_pipe("sts")
minilm = peers.minilm(threads=1)


def compare(what, figure, **target):
    """Print a figure of both settings. figure: a function of the component."""
    report(f"{what} (fast: {figure(fast):.1f})", figure(judged), **target)


def columns(file, names, **options):
    with file.open(encoding="utf8", newline="") as lines:
        rows = list(csv.DictReader(lines, **options))
    return [[row[name] for row in rows] for name in names.split()]


def cases(file, names):
    return columns(args.cases / file, names, delimiter="\t", quoting=csv.QUOTE_NONE)


def merged(left, right, sts):
    return 100 * np.mean(sts.pairs(left, right) >= 4)


def roc_area(left, right, labels, sts):
    return 100 * roc_auc_score(np.array(labels, int), sts.pairs(left, right))


def captions(sts):
    """How often the paraphrase wins, the wrong caption reaches 4.0, and the paraphrase does."""
    shares = []
    for file in sorted((args.gold / "sugarcrepe").glob("*.json")):
        triples = [row for row in json.loads(file.read_text("utf8")) if row["id"] % 5 == 0]
        right, wrong = (
            sts.pairs([row["caption"] for row in triples], [row[key] for row in triples])
            for key in ("caption2", "negative_caption")
        )
        shares.append(np.mean([right > wrong, wrong >= 4, right >= 4], axis=1))
    return 100 * np.mean(shares, axis=0)


def verdicts():
    texts, same, different = cases("rewordings.tsv", "text same different")
    compare("Rewordings from 4.0 up, %", partial(merged, texts, same), at_least=80)
    compare("Their near misses from 4.0 up, %", partial(merged, texts, different), at_most=5)
    _, rows = recipe.split_everyday(sources.everyday_rows(Path("assets/everyday")))
    for column in ("reworded", "different"):
        pairs = [(row.text, getattr(row, column)) for row in rows if getattr(row, column)]
        shares = (f"{merged(*map(list, zip(*pairs)), sts):.1f}" for sts in (fast, judged))
        print(f"Held-out everyday rows, '{column}' from 4.0 up, % (fast, judged):", *shares)
    expected, left, right = cases("relations.tsv", "relation left right")
    agree = np.array(judged.relations(left, right)) == expected
    report("Right relations, %", 100 * agree.mean(), at_least=85)
    paws = map(list, zip(*sources.paws(args.gold, held_out=True)))
    compare("ROC area on held-out PAWS", partial(roc_area, *paws), at_least=88)
    quora = columns(args.gold / "quora" / "pairs.csv", "question1 question2 label")
    compare("ROC area on Quora", partial(roc_area, *quora), at_least=86)
    shares = {id(sts): captions(sts) for sts in (fast, judged)}
    compare("SugarCrepe++: the paraphrase wins, %", lambda sts: shares[id(sts)][0], at_least=95)
    compare("Wrong captions from 4.0 up, %", lambda sts: shares[id(sts)][1], at_most=7)
    compare("Paraphrases from 4.0 up, %", lambda sts: shares[id(sts)][2], at_least=85)


def graded():
    sets = {
        "STS Benchmark test": stsb(args.gold, "test"),
        "SMTeuroparl train": sts2012(args.gold, "train", "SMTeuroparl"),
        "paragraph2sentence train": clss2014(args.gold, "train", "paragraph2sentence"),
        "sentence2phrase train": clss2014(args.gold, "train", "sentence2phrase"),
    }
    for name, (left, right, gold) in sets.items():
        ours, first_stage, peer = (
            100 * spearman(score(left, right), gold)
            for score in (judged.pairs, fast.pairs, partial(peers.cosines, minilm))
        )
        target = 87 if name.startswith("STS") else round(peer, 1)
        report(
            f"{name}, Spearman (fast: {first_stage:.1f}, MiniLM: {peer:.1f})", ours, at_least=target
        )


def nearest():
    examples, questions = banking77(args.gold)
    draws = [examples.few_of_each(10, seed) for seed in range(args.draws)]

    def accuracy(sts):
        nlp = PIPELINES["fast" if sts is fast else "judged"]
        found = (
            train.labels[[j for _, j, _ in match(nlp, questions.texts, train.texts, min_score=0)]]
            for train in draws
        )
        return 100 * np.mean([labels == questions.labels for labels in found])

    compare("Banking77, nearest of ten examples, %", accuracy, at_least=79)


def seconds(function, *inputs):
    start = time.process_time()
    function(*inputs)
    return time.process_time() - start


def entailment_seconds_per_pair(left, right):
    """The model that the judge starts from, in sentence-transformers, in both directions."""
    import torch
    from sentence_transformers import CrossEncoder

    torch.set_num_threads(1)
    model = CrossEncoder(recipe.JudgeRecipe().start.partition("@")[0])
    pairs = sorted([*zip(left, right), *zip(right, left)], key=lambda pair: len("".join(pair)))
    model.predict(pairs[:4])
    return seconds(model.predict, pairs) / len(left)


def speed():
    left, right, _ = stsb(args.gold, "test")
    judged.warm_up()
    ours, peer = seconds(judged.pairs, left, right), seconds(minilm, left + right)
    rates = (len(left) / taken for taken in (seconds(fast.pairs, left, right), ours, peer))
    print("Pairs a second (fast, judged, MiniLM):", *(f"{rate:.0f}" for rate in rates))
    report("STS Benchmark test, in MiniLM's time", ours / peer, at_most=1)
    ratio = entailment_seconds_per_pair(left[::5], right[::5]) * len(left) / ours
    report("Pairs a second, as a multiple of the entailment model's", ratio, at_least=5)

    questions = banking77(args.gold)[0].texts
    questions = [questions[i] for i in np.random.default_rng(0).permutation(len(questions))]
    half, whole = (
        seconds(group_duplicates, PIPELINES["judged"], questions[:rows]) for rows in (2500, 5000)
    )
    report(
        "Duplicates of 5,000, in MiniLM's time",
        whole / seconds(minilm, questions[:5000]),
        at_most=4,
    )
    report("Their time for twice the rows", whole / half, at_most=2.5)


_SCORING = """
import sys, psutil, spacy
from pathlib import Path
from spacy_sts.evaluation.gold import stsb
sts = spacy.blank("en").add_pipe("sts", config={"fast": sys.argv[2] == "fast"})
sts.pairs(*(texts[::5] for texts in stsb(Path(sys.argv[1]), "test")[:2]))
print(psutil.Process().memory_info().rss / 1e6, int("onnxruntime" in sys.modules))
"""


def memory():
    (small, imported), (large, _) = (
        map(
            float,
            subprocess.check_output([sys.executable, "-c", _SCORING, args.gold, name]).split(),
        )
        for name in PIPELINES
    )
    report(f"Resident megabytes beyond the {small:.0f} of fast", large - small, at_most=200)
    report("Imports of onnxruntime under fast", imported, at_most=0)


PARTS = {part.__name__: part for part in (verdicts, graded, nearest, speed, memory)}
for name in args.parts.split(","):
    PARTS[name]()
