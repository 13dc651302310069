"""Duplicates and search among Banking77's questions, with the judge and without: time and recall.

Recall is against scoring a query with every text by the fast stage, and then its 30 best with the
whole model. Times are processor seconds.
"""

import random
import time

import numpy as np
import peers
import spacy
from labelled import banking77
from timing import arguments, report

from spacy_sts import Index, group_duplicates

args = arguments(__doc__, rows=5000, queries=200)
examples, questions = banking77(args.gold)
texts = random.Random(0).sample(examples.texts, args.rows)
queries = random.Random(0).sample(questions.texts, args.queries)


def seconds_for_each(function, items):
    start = time.process_time()
    return function(items), (time.process_time() - start) / len(items)


def best_scores(model):
    """Return each query's best score against any text."""
    batch, rows = model.read(texts + queries), np.arange(len(texts))
    best = []
    for query in range(len(texts), len(texts) + len(queries)):
        first = model.first_stage().score(batch, np.full(len(rows), query), rows)
        best.append(model.score(batch, np.full(30, query), np.argsort(-first)[:30]).max())
    return np.array(best)


def measure(fast):
    print("The fast stage alone" if fast else "With the judge", flush=True)
    nlp = spacy.blank("en")
    sts = nlp.add_pipe("sts", config={"fast": fast})
    sts.warm_up()
    _, few = seconds_for_each(lambda own: group_duplicates(nlp, own), texts[: args.rows // 5])
    groups, each = seconds_for_each(lambda own: group_duplicates(nlp, own), texts)
    print(f"Dropped {sum(len(group) - 1 for group in groups):,} of {len(texts):,} rows")
    report(
        f"A row ({1000 * each:.1f} ms) / MiniLM's ({1000 * minilm:.1f} ms)",
        each / minilm,
        at_most=4,
    )
    report("A row's time / that among a fifth as many", each / few, at_most=1.5)

    index = Index(nlp)
    index.add(texts)
    for k in (10, 1):
        hits, each = seconds_for_each(lambda own, k=k: [index.search(q, k) for q in own], queries)
        print(f"A search with k={k}: {1000 * each:.0f} ms", flush=True)
    found, best = np.array([own[0].score for own in hits]), best_scores(sts.current_model)
    print(f"The first hit is the best text for {np.mean(found >= best - 1e-5):.0%} of the queries.")
    print(
        f"It is at 4.0 for {np.sum(found >= 4)}, of the {np.sum(best >= 4)} that have such a text."
    )


minilm = seconds_for_each(peers.minilm(), texts[:300])[1]
measure(fast=False)
measure(fast=True)
