"""What the benchmarks share: their arguments, a stopwatch, and the form of a result."""

import argparse
import os
import time
from pathlib import Path

from spacy_sts.evaluation.gold import stsb


def arguments(description, **options):
    """Parse the command line, and pin this process to two cores."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--gold", type=Path, default=Path("assets/downloads/gold"))
    parser.add_argument("--corpus", type=Path, default=Path("assets/downloads/corpus"))
    for name, default in options.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    os.environ.setdefault("SPACY_STS_THREADS", "2")
    return parser.parse_args()


def timed(function, *args, **kwargs):
    """The result, and the seconds that it took."""
    start = time.perf_counter()
    result = function(*args, **kwargs)
    return result, time.perf_counter() - start


def report(what, value, *, at_most=None, at_least=None):
    limit, side = (at_least, "least") if at_most is None else (at_most, "most")
    met = value >= at_least if at_most is None else value <= at_most
    print(f"{what}: {value:.3f} (target: at {side} {limit}; {'met' if met else 'MISSED'})")


def all_stsb_pairs(gold):
    splits = [stsb(gold, split) for split in ("train", "dev", "test")]
    return [text for s in splits for text in s.left], [text for s in splits for text in s.right]
