"""`sts_textcat` on Banking77, beside spaCy's `textcat` and MiniLM's nearest example.

`--split dev` holds out a quarter of the training set, for choosing settings. `--peers none` leaves
out the peers, which take nearly all the time.
"""

import math
import random
from functools import cache

import numpy as np
import peers
import spacy
from labelled import banking77
from spacy.training import Example
from spacy.util import minibatch
from timing import arguments, report, timed

from spacy_sts import match
from spacy_sts.evaluation.gold import assistant_requests, stsb, web_questions

args = arguments(__doc__, split="test", draws=5, fast=0, peers="nearest,textcat,MiniLM")
examples, questions = banking77(args.gold, args.split)


def ours(train):
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": bool(args.fast)})
    nlp.add_pipe("sts_textcat").fit(train.texts, train.labels)
    return nlp


def spacy_textcat(train):
    """The bag of words that `spacy init config --pipeline textcat` chooses.

    A smaller table and a higher rate let it converge in a minute.
    """
    spacy.util.fix_random_seed(0)
    nlp = spacy.blank("en")
    model = {"@architectures": "spacy.TextCatBOW.v3", "exclusive_classes": True}
    model |= {"ngram_size": 1, "no_output_layer": False, "length": 2**14}
    nlp.add_pipe("textcat", config={"model": model})
    names = np.unique(train.labels).tolist()
    data = [
        Example.from_dict(nlp.make_doc(text), {"cats": {name: name == label for name in names}})
        for text, label in zip(train.texts, train.labels.tolist())
    ]
    optimizer = nlp.initialize(lambda: data)
    optimizer.learn_rate = 0.03
    for _ in range(max(12, math.ceil(25_000 / len(data)))):
        random.shuffle(data)
        for batch in minibatch(data, 128):
            nlp.update(batch, sgd=optimizer)
    return nlp


def best_labels(nlp):
    return [max(doc.cats, key=doc.cats.get) for doc in nlp.pipe(questions.texts)]


def run_pipeline(fit, train):
    """Return the predicted labels, and the seconds to fit and to classify."""
    nlp, fitting = timed(fit, train)
    labels, classifying = timed(best_labels, nlp)
    return labels, fitting, classifying


def run_nearest(train):
    """The label of the example with the highest `sts` score, which needs no fit."""
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": bool(args.fast)})
    found, seconds = timed(match, nlp, questions.texts, train.texts, min_score=0)
    return train.labels[[j for _, j, _ in found]], 0, seconds


@cache
def minilm_vectors():
    """Encode every text once. Return each example's vector, the questions', and the seconds."""
    encode = peers.minilm()
    (known, fitting), (asked, asking) = (timed(encode, s.texts) for s in (examples, questions))
    return dict(zip(examples.texts, known)), asked, fitting, asking


def run_minilm(train):
    """The time for some of the examples is their share of the time for all."""
    vector_of, asked, fitting, asking = minilm_vectors()
    known = np.array([vector_of[text] for text in train.texts])
    nearest, searching = timed(lambda: (asked @ known.T).argmax(axis=1))
    return train.labels[nearest], fitting * len(known) / len(examples.texts), asking + searching


def off_topic_sets():
    """No shipped model has read the first. The word table has read the others, without labels."""
    sets = {
        "STS Benchmark sentences": stsb(args.gold, args.split).left,
        "requests to an assistant": assistant_requests(args.gold),
        "questions from the web": web_questions(args.gold),
    }
    return {name: random.Random(0).sample(sorted(set(texts)), 1000) for name, texts in sets.items()}


def report_refusals(train):
    nlp = ours(train)

    def labelled_share(texts):
        return 100 * np.mean([doc._.sts_label is not None for doc in nlp.pipe(texts)])

    report("% of questions labelled", labelled_share(questions.texts), at_least=75)
    for name, texts in off_topic_sets().items():
        report(f"  % of {name} with no label", 100 - labelled_share(texts), at_least=75)


systems = {
    "sts_textcat": lambda train: run_pipeline(ours, train),
    "nearest": run_nearest,
    "textcat": lambda train: run_pipeline(spacy_textcat, train),
    "MiniLM": run_minilm,
}
draws = [examples.few_of_each(10, seed) for seed in range(args.draws)]
list(ours(draws[0]).pipe(examples.texts[:500]))  # loads the kernels
for title, trains, target in (("Ten examples a label", draws, 81), ("All", [examples], 92.5)):
    print(f"{title}: accuracy, then seconds to fit and to classify {len(questions.texts):,}")
    results = {}
    for name in (name for name in systems if name in ["sts_textcat", *args.peers.split(",")]):
        runs = [systems[name](train) for train in trains]
        rows = [(100 * np.mean(labels == questions.labels), *times) for labels, *times in runs]
        results[name] = np.mean(rows, axis=0)
        print(f"{name:12}", *(f"{value:7.1f}" for value in results[name]), flush=True)
    report("Accuracy of sts_textcat", results["sts_textcat"][0], at_least=target)
    if "nearest" in results and trains is draws:
        report("Accuracy of the nearest example", results["nearest"][0], at_least=79)
    report_refusals(trains[0])
if "MiniLM" in results:
    ratio = results["sts_textcat"][1] / results["MiniLM"][1]
    report("Fitting all examples / MiniLM's encoding of them", ratio, at_most=1)
