"""Time and peak memory of building a space from synthetic corpora of 10 and 100 million tokens.

Words are drawn from a Zipf distribution with no last rank, so the vocabulary keeps growing. They
are drawn independently, which makes more distinct pairs than real text has. No tagger runs: its
cost is proportional to the corpus, and the sts2012 workflow shows it.
"""

import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from timing import arguments

args = arguments(__doc__, millions="10,100")
LETTERS = str.maketrans("0123456789", "ghijklmnop")


def write_corpus(file, millions):
    rng, seen = np.random.default_rng(0), set()
    with open(file, "w") as out:
        for _ in range(millions):
            ranks, ids = np.unique(
                (2.7 * rng.pareto(0.3, 1_000_000)).clip(max=1e15).astype(int), return_inverse=True
            )
            words = np.array([f"{rank:x}q".translate(LETTERS) for rank in ranks.tolist()], object)
            seen.update(ranks.tolist())
            out.writelines(" ".join(line) + "\n" for line in words[ids].reshape(-1, 100).tolist())
    return len(seen)


def measure(command):
    start, driver, total = time.perf_counter(), 0, 0
    process = psutil.Popen(command, stderr=(log := tempfile.TemporaryFile("w+")))  # noqa: SIM115
    while process.poll() is None:
        with suppress(psutil.Error):
            sizes = [p.memory_info().rss for p in [process, *process.children(recursive=True)]]
            driver, total = max(driver, sizes[0]), max(total, sum(sizes))
        time.sleep(0.05)
    log.seek(0)
    print(log.read().splitlines()[-1])
    return time.perf_counter() - start, driver / 1e9, total / 1e9


first = None
for millions in map(int, args.millions.split(",")):
    with tempfile.TemporaryDirectory() as folder:
        words = write_corpus(corpus := Path(folder, "corpus.txt"), millions)
        options = ["--pipeline", "blank:en", "--normalisation", "lower"]
        build = [sys.executable, "-m", "spacy_sts", "build-space", corpus, Path(folder, "space")]
        seconds, driver, total = measure(build + options)
    first = first or (seconds, driver)
    print(
        f"{millions} million tokens, {words:,} words: {seconds:.0f} s (x{seconds / first[0]:.1f}), "
        f"{driver:.2f} GB in the driver (x{driver / first[1]:.1f}), {total:.2f} GB with the workers"
    )
