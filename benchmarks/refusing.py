"""How well `classify` refuses the questions of Banking77 that fit none of its labels.

Each draw takes ten examples of two thirds of the labels. A question of the other third is answered
rightly if it is refused. For `--precision`, half of those labels also give five examples that fit no
label. `--split dev` holds out a quarter of the training set, for choosing settings.
"""

import numpy as np
import spacy
from labelled import banking77
from timing import arguments, report

from spacy_sts.classifier.predicting import Guesses, least_confidence

PRECISION = 0.95

args = arguments(__doc__, split="test", draws=5, questions=3080, fast=0)
examples, all_questions = banking77(args.gold, args.split)


def fit_and_guess(texts, labels, questions):
    """Return the classifier, its guesses, and whether each best label is right."""
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": bool(args.fast)})
    textcat = nlp.add_pipe("sts_textcat").fit(texts, labels)
    batches = textcat.labeller.guess(questions.texts, with_scores=False)
    guesses = Guesses.joined(guesses for guesses, _ in batches)
    return textcat.labeller, guesses, np.array(textcat.labels)[guesses.labels] == questions.labels


def answered(labeller, guesses):
    """Return which questions get a label from the component, and which from the command."""
    as_file = labeller.as_collection(guesses, strictly=False)
    return {
        "sts_textcat": labeller.accepted(guesses, None),
        "classify": labeller.accepted(as_file, None),
    }


def calibration_error(confidences, is_right):
    """Return the mean gap between confidence and accuracy, over tenths of the questions."""
    tenths = np.array_split(np.argsort(confidences), 10)
    return np.mean([abs(confidences[rows].mean() - is_right[rows].mean()) for rows in tenths])


def run(seed):
    rng = np.random.default_rng(seed)
    names = rng.permutation(np.unique(examples.labels))
    left_out = names[: len(names) // 3]
    questions = all_questions.take(rng.permutation(len(all_questions.texts))[: args.questions])
    is_stranger = np.isin(questions.labels, left_out)
    drawn, spare = examples.few_of_each(10, seed), examples.few_of_each(5, seed)
    known = drawn.take(np.flatnonzero(~np.isin(drawn.labels, left_out)))
    unlabelled = spare.take(np.flatnonzero(np.isin(spare.labels, left_out[::2]))).texts
    figures = {}

    labeller, guesses, is_right = fit_and_guess(*known, questions)
    for name, has_label in answered(labeller, guesses).items():
        figures[f"right label or right refusal, {name}"] = np.where(
            has_label, is_right, is_stranger
        )
    figures["calibration error"] = calibration_error(guesses.confidences, is_right)

    labels = [*known.labels, *[None] * len(unlabelled)]
    labeller, guesses, is_right = fit_and_guess(known.texts + unlabelled, labels, questions)
    guesses = labeller.as_collection(guesses, strictly=True)
    has_label = labeller.accepted(guesses, None)
    has_label &= guesses.confidences >= least_confidence(guesses.confidences[has_label], PRECISION)
    figures["precision"], figures["rows answered at that precision"] = (
        is_right[has_label],
        has_label,
    )

    labeller, guesses, is_right = fit_and_guess(*drawn, questions)
    figures["no label left out: best label right"] = is_right
    for name, has_label in answered(labeller, guesses).items():
        figures[f"no label left out: given and right, {name}"] = has_label & is_right
    return {name: 100 * np.mean(values) for name, values in figures.items()}


draws = [run(seed) for seed in range(args.draws)]
means = {name: np.mean([draw[name] for draw in draws]) for name in draws[0]}
for name, value in means.items():
    print(f"{value:5.1f}  {name}")
report(f"Precision with --precision {PRECISION}", means["precision"], at_least=93)
