"""The 2012 measures against the parser, on all 8,628 STS Benchmark pairs."""

import spacy
from timing import all_stsb_pairs, arguments, report, timed

MEASURES = [
    ("add", "basic"),
    ("add", "ctx"),
    ("align", "basic"),
    ("align", "ctx"),
    ("overlap", "basic"),
]

args = arguments(__doc__)
left, right = all_stsb_pairs(args.gold)
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
vectors, mixture = nlp.add_pipe("sts_vectors"), nlp.add_pipe("sts_mixture")
warm = list(nlp.pipe(["A dog barks.", "The cat sleeps."]))
mixture.pairs(warm, warm[::-1])

docs, parsing = timed(lambda: list(nlp.pipe(left + right, batch_size=256)))
a, b = docs[: len(left)], docs[len(left) :]
seconds = {
    f"{kind}/{measure}": timed(vectors.pairs, a, b, measure=measure, vectors=kind)[1]
    for measure, kind in MEASURES
}
seconds["mixture"] = timed(mixture.pairs, a, b)[1]
for name, value in {"parsing": parsing, **seconds}.items():
    print(f"{name:14}{value:6.2f} s")
report("Six separate calls / parsing", sum(seconds.values()) / parsing, at_most=0.25)
