"""Two documents of 10,000 words against the time to parse them, and memory over many texts."""

import threading
from itertools import islice

import psutil
import spacy
from timing import arguments, report, timed

from spacy_sts.corpora.corpus import Corpus

args = arguments(__doc__, texts=1_000_000)
process = psutil.Process()


def peak_during(function, *arguments, **options):
    """Seconds, and the most resident memory of the whole process in GB."""
    peak, done = [process.memory_info().rss], threading.Event()

    def watch():
        while not done.wait(0.01):
            peak.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    seconds = timed(function, *arguments, **options)[1]
    done.set()
    return seconds, max(peak) / 1e9


words = " ".join(islice(Corpus(args.corpus / "state_union.txt").texts(), 3000)).split()
nlp = spacy.load("en_core_web_sm", exclude=["ner"])
for factory in ("sts_vectors", "sts_mixture", "sts"):
    nlp.add_pipe(factory)
(a, b), parsing = timed(lambda: [nlp(" ".join(words[i : i + 10_000])) for i in (0, 30_000)])
calls = [(f"sts_{m}", {"vectors": v}) for m in ("add", "align") for v in ("basic", "ctx")]
for name, options in [*calls, ("sts_overlap", {}), ("sts_mixture", {}), ("sts", {})]:
    getattr(a[:2000]._, name)(b[:2000], **options)  # loads the kernels
    seconds, peak = peak_during(getattr(a._, name), b, **options)
    label = f"{name} {options.get('vectors', '')}".strip()
    report(f"{label} ({peak:.2f} GB) / parsing ({parsing:.1f} s)", seconds / parsing, at_most=2)

blank = spacy.blank("en")
sts, used = blank.add_pipe("sts", config={"fast": True}), []  # the judge would take an hour
for start in range(0, args.texts, 5000):
    with blank.memory_zone():
        docs = list(blank.pipe(f"order x{i:x}q is late" for i in range(start, start + 5000)))
        sts.pairs(docs[::2], docs[1::2])
    used.append(process.memory_info().rss)
report(
    f"Memory after {args.texts:,} distinct texts / after a tenth",
    used[-1] / used[len(used) // 10],
    at_most=1.1,
)
