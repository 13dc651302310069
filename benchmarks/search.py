"""The fast stage on sentences of the open corpus: recall, speed, and growth to a million."""

import random
import resource
import statistics

import numpy as np
import peers
import spacy
from timing import arguments, report, timed
from tqdm import tqdm

from spacy_sts import Index, find_duplicates, group_duplicates
from spacy_sts.components.pipelines import model_of
from spacy_sts.corpora.corpus import Corpus

args = arguments(
    __doc__, parts="speed,recall,million", queries=1000, exhaustive=1000, depth=3000, rows=100_000
)
rng = random.Random(0)
corpus = [
    text for text in dict.fromkeys(Corpus(args.corpus).texts()) if 4 <= len(text.split()) <= 30
]
texts = rng.sample(corpus, args.rows)
nlp = spacy.blank("en")
nlp.add_pipe("sts", config={"fast": True})
find_duplicates(nlp, texts[:1000])  # loads the kernels


def speed():
    sample = texts[:1000]
    minilm = timed(peers.minilm(), sample)[1] * len(texts) / len(sample)
    for function in (group_duplicates, find_duplicates):
        fresh = spacy.blank("en")
        fresh.add_pipe("sts", config={"fast": True})
        seconds = timed(function, fresh, texts)[1]
        report(
            f"MiniLM's encoding / {function.__name__} ({seconds:.0f} s)",
            minilm / seconds,
            at_least=5,
        )
    copies = timed(group_duplicates, nlp, texts[:1] * len(texts))[1]
    report("Identical rows / as many distinct ones", copies / seconds, at_most=1)


def recall():
    """Against the full scorer. Half of the queries are drawn from those with a close neighbour.

    Scoring one query against all texts takes seconds. With `--exhaustive N` only N queries get
    that, and the others are scored against their `--depth` nearest texts by exact cosine.
    """
    model = model_of(nlp)
    batch = model.read(texts)
    vectors = model.vectors(batch)
    pool = rng.sample(range(len(texts)), 20 * args.queries)
    blocks = np.array_split(pool[args.queries :], 40)
    closest = np.concatenate([np.partition(vectors[b] @ vectors.T, -2)[:, -2] for b in blocks])
    close = [pool[args.queries + i] for i in np.argsort(-closest)[: args.queries // 2]]
    found = {pair[:2] for pair in find_duplicates(nlp, texts)}
    index = Index(nlp)
    index.add(texts)
    duplicates, hits, ranks = [], [], {True: [0], False: [0]}
    queries = rng.sample(pool[: args.queries - len(close)] + close, args.queries)
    for number, query in enumerate(bar := tqdm(queries, unit=" queries")):
        order, whole = np.argsort(-(vectors @ vectors[query])), number < args.exhaustive
        scored, scores = order[: None if whole else args.depth], np.zeros(len(texts))
        scores[scored] = model.score(batch, np.full(len(scored), query), scored)
        scores[query] = 0
        duplicates += [(min(query, i), max(query, i)) in found for i in np.flatnonzero(scores >= 4)]
        ids = {hit.id for hit in index.search(texts[query], k=11)}
        best = [i for i in np.argsort(-scores, kind="stable")[:10] if scores[i] >= 3]
        hits += [i in ids for i in best]
        ranks[whole] += np.flatnonzero(np.isin(order, best)).tolist()
        bar.set_postfix(missed=(duplicates.count(False), hits.count(False)), refresh=False)
    print(f"Deepest hit by cosine: rank {max(ranks[True])} if exhaustive, else {max(ranks[False])}")
    report(f"Recall of {len(duplicates)} duplicates at 4.0", np.mean(duplicates), at_least=0.98)
    report(f"Recall of {len(hits)} top-10 hits at 3.0", np.mean(hits), at_least=0.95)


def million():
    """Past the corpus's own sentences, a text is one sentence's start and another's end."""

    def spliced():
        a, b = rng.choice(corpus).split(), rng.choice(corpus).split()
        return " ".join(a[: len(a) // 2] + b[len(b) // 2 :])

    def query_time():
        return statistics.median(timed(index.search, query)[1] for query in queries)

    index, queries = Index(nlp), [spliced() for _ in range(300)]
    index.add(texts)
    before = query_time()
    more = list(set(corpus) - set(texts))
    seconds = timed(index.add, more + [spliced() for _ in range(900_000 - len(more))])[1]
    after = query_time()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    report(f"Peak GB with {len(index):,} texts (added in {seconds:.0f} s)", peak, at_most=4)
    report(f"A query there ({1000 * after:.0f} ms) / at 100,000", after / before, at_most=3)


for part in args.parts.split(","):
    {"speed": speed, "recall": recall, "million": million}[part]()
