"""An index of Banking77's training set: many hits among few ids, and answers after many edits."""

import random
import statistics
import tempfile

import numpy as np
import spacy
from labelled import banking77
from timing import arguments, report, timed

from spacy_sts import Index

args = arguments(__doc__, parts="ids,edits", queries=100, edits=300)
examples, questions = banking77(args.gold)
rng = random.Random(0)
queries = rng.sample(questions.texts, args.queries)
nlp = spacy.blank("en")
sts = nlp.add_pipe("sts", config={"fast": True})


def ids():
    """Each text's id is its intent, so 77 ids share 10,003 texts."""
    index = Index(nlp)
    index.add(examples.texts, examples.labels)
    index.search(queries[0], k=77)  # loads the kernels
    times = [[timed(index.search, query, k=k)[1] for k in (1, 77)] for query in queries]
    one, every = (1000 * statistics.mean(column) for column in zip(*times))
    report(f"k=77 ({every:.1f} ms) / k=1 ({one:.1f} ms)", every / one, at_most=15)

    shortfalls, sample = [], queries[:20]
    for query, scores in zip(sample, sts.matrix(sample, examples.texts)):
        hits = index.search(query, k=77)
        assert len(hits) == 77
        shortfalls.append([scores[examples.labels == hit.id].max() - hit.score for hit in hits])
    is_best = np.array(shortfalls) < 1e-5
    print(
        f"Hits with their id's best text: {is_best[:, :10].mean():.1%} of the first ten,", end=" "
    )
    print(f"{is_best.mean():.1%} of all. The mean shortfall is {np.mean(shortfalls):.3f}.")


def edited(folder):
    """Return an index after random edits, and the (text, id, metadata) that it should hold."""
    index, rows = Index(nlp), []
    for _ in range(args.edits):
        action = rng.choices(["add", "replace", "remove", "reload"], [10, 5, 5, 1])[0]
        if action == "reload":
            index.to_disk(folder)
            index = Index(nlp).from_disk(folder)
        elif action == "remove":
            gone = {id_ for _, id_, _ in rng.sample(rows, min(len(rows), 10))}
            index.remove(gone)
            rows = [row for row in rows if row[1] not in gone]
        else:
            texts = rng.sample(examples.texts, rng.randrange(1, 200))
            new = [(text, rng.randrange(5000), {"desk": rng.randrange(5)}) for text in texts]
            index.add(*zip(*new), replace=action == "replace")
            gone = {id_ for _, id_, _ in new} if action == "replace" else set()
            rows = [row for row in rows if row[1] not in gone] + new
    return index, rows


def edits():
    def answers(index):
        found = index.search_many(queries) + index.search_many(queries, where={"desk": [0, 3]})
        return [[(*hit, hit.metadata) for hit in hits] for hits in found]

    with tempfile.TemporaryDirectory() as folder:
        (index, rows), fresh = edited(folder), Index(nlp)
        fresh.add(*zip(*rows))
        same = [a == b for a, b in zip(answers(index), answers(fresh))]
    what = f"After {args.edits} edits, with {len(rows):,} texts: answers equal to a new index's"
    report(what, np.mean(same), at_least=1)


for part in args.parts.split(","):
    {"ids": ids, "edits": edits}[part]()
