"""What `fit` does to the nearest example of Banking77, after easy labels and after hard ones.

Both kinds are 1,500 pairs of training questions, labelled yes if their intents are the same. Easy
pairs are drawn at random, half of each answer. Hard pairs are those of a review: the questions
whose best match and runner-up are closest, each with both.

Then, what 200 easy pairs gain on other such pairs, and what they do to everyday near misses.
"""

from pathlib import Path

import numpy as np
import spacy
from labelled import banking77
from sklearn.metrics import roc_auc_score
from timing import arguments, report

from spacy_sts import match

args = arguments(__doc__, split="test", pairs=1500, questions=3080, fast=0)
examples, questions = banking77(args.gold, args.split)
rng = np.random.default_rng(0)
questions = questions.take(
    np.random.default_rng(1).permutation(len(questions.texts))[: args.questions]
)


def pipeline():
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": bool(args.fast)})
    return nlp


def best_two(nlp, asked, known):
    """Return the (asked, 2) rows of each text's two best matches, and their scores."""
    found = np.array(match(nlp, asked.texts, known.texts, k=2, min_score=0)).reshape(
        len(asked.texts), 2, 3
    )
    return found[:, :, 1].astype(int), found[:, :, 2]


def easy_pairs(examples, count):
    labels, first = examples.labels, rng.choice(len(examples.texts), count)
    is_other = np.arange(len(labels))[:, None] != first
    allowed = ((labels[:, None] == labels[first]) == (np.arange(count) % 2 == 0)) & is_other
    return examples.take(first), examples.take([rng.choice(c.nonzero()[0]) for c in allowed.T])


def hard_pairs():
    order = rng.permutation(len(examples.texts))
    asked, known = (examples.take(rows) for rows in np.split(order, [2 * args.pairs]))
    rows, scores = best_two(pipeline(), asked, known)
    closest = np.argsort(scores[:, 0] - scores[:, 1], kind="stable")[: args.pairs // 2]
    return asked.take(np.repeat(closest, 2)), known.take(rows[closest].reshape(-1))


def accuracy(rows):
    return 100 * np.mean(examples.labels[rows[:, 0]] == questions.labels)


# The held-out hard pairs are each question with its two best matches before any fit.
rows, scores = best_two(pipeline(), questions, examples)
asked, offered = questions.take(np.repeat(range(len(rows)), 2)), examples.take(rows.reshape(-1))
are_same = asked.labels == offered.labels
results = {"none": (accuracy(rows), 100 * roc_auc_score(are_same, scores.reshape(-1)))}
for name, (left, right) in {"easy": easy_pairs(examples, args.pairs), "hard": hard_pairs()}.items():
    nlp = pipeline()
    sts = nlp.get_pipe("sts").fit(left.texts, right.texts, left.labels == right.labels)
    area = roc_auc_score(are_same, sts.pairs(asked.texts, offered.texts))
    results[name] = accuracy(best_two(nlp, questions, examples)[0]), 100 * area

print("Labels, accuracy of the nearest example, and ROC area on held-out hard pairs")
for name, values in results.items():
    print(f"{name:6}", *(f"{value:6.1f}" for value in values))
report("Accuracy lost to easy labels", results["none"][0] - results["easy"][0], at_most=1)
report("Accuracy gained from hard labels", results["hard"][0] - results["none"][0], at_least=0)
report("ROC area gained from hard labels", results["hard"][1] - results["none"][1], at_least=0)

files = sorted((Path(__file__).parents[1] / "assets" / "everyday").glob("*.tsv"))
rows = [line.split("\t") for file in files for line in file.read_text("utf8").splitlines()[1::10]]
near_misses = [row[0] for row in rows], [row[3] for row in rows]
sts, (left, right) = pipeline().get_pipe("sts"), easy_pairs(questions, 600)


def shares():
    """Return the % of held-out pairs on their right side of 4.0, and of near misses that reach it."""
    is_right = (sts.pairs(left.texts, right.texts) >= 4) == (left.labels == right.labels)
    return 100 * np.array([is_right.mean(), np.mean(sts.pairs(*near_misses) >= 4)])


before, (first, second) = shares(), easy_pairs(examples, 200)
sts.fit(first.texts, second.texts, first.labels == second.labels)
gained, merged = shares() - before
report(f"Held-out pairs on their right side, points over {before[0]:.1f}", gained, at_least=0)
report(f"Near misses at 4.0, points over {before[1]:.1f}", merged, at_most=1)
