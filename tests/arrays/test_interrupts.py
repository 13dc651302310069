"""Ctrl-C raises KeyboardInterrupt in every kind of job, and leaves the models usable."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import spacy
from samples import sentences

import spacy_sts

JOBS = (
    "matrix",
    "judge",
    "long pair",
    "search",
    "duplicates",
    "match",
    "fit",
    "textcat",
    "scode",
    "mixture",
)


def make_jobs():
    nlp, texts = spacy.blank("en"), [f"{text} No. {i}" for i, text in enumerate(sentences(120))]
    sts = nlp.add_pipe("sts", config={"fast": True})
    judged = spacy.blank("en").add_pipe("sts")
    labels = [i % 6 for i in range(60)]
    index = spacy_sts.Index(nlp)
    index.add(texts)
    long = [" ".join(f"w{k}x{i}" for i in range(2500)) for k in range(2)]
    textcat = nlp.add_pipe("sts_textcat")
    fitted = spacy.blank("en").add_pipe("sts", config={"fast": True})

    parser = spacy.load("en_core_web_sm", exclude=["ner", "senter"])
    docs = list(parser.pipe(texts))
    parser.add_pipe("sts_vectors")
    mixture, scode = parser.add_pipe("sts_mixture"), parser.add_pipe("sts_scode")
    return sts, {
        "matrix": lambda: sts.matrix(texts[:50], texts[:50]),
        "judge": lambda: judged.pairs(texts[:20], texts[1:21]),
        "long pair": lambda: sts.pairs(long[:1], long[1:]),
        "search": lambda: index.search(texts[0]),
        "duplicates": lambda: spacy_sts.group_duplicates(nlp, texts),
        "match": lambda: spacy_sts.match(nlp, texts, texts, records=True, one_to_one=True),
        "fit": lambda: fitted.fit(texts[:60], texts[60:], labels),
        "textcat": lambda: textcat.fit(texts[:60], list(map(str, labels))),
        "scode": lambda: scode.fit(docs),
        "mixture": lambda: mixture.fit(docs[:60], docs[60:], labels),
    }


def interrupt(job, delay):
    """Repeat a job until the signal stops it."""
    timer = threading.Timer(delay, os.kill, (os.getpid(), signal.SIGINT))
    deadline = time.monotonic() + 120
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        while time.monotonic() < deadline:
            job()
    timer.join()


def main():
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background shell ignores it
    sts, jobs = make_jobs()
    sts.warm_up()
    pair = ["A man is slicing an onion."], ["A man is cutting a tomato."]
    before = sts.pairs(*pair)
    for name, job in jobs.items():
        job()
        for step in range(1, 9):
            interrupt(job, 0.007 * step)
        job()
        assert sts.pairs(*pair) == before
        print(name, flush=True)


def test_every_job_can_be_interrupted_and_run_again():
    """In a process of its own, since the fault was a crash of the interpreter."""
    paths = [str(Path(__file__).parents[1]), *sys.path]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(paths)}
    done = subprocess.run(
        [sys.executable, __file__], env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.splitlines()) == (0, list(JOBS)), done.stderr


if __name__ == "__main__":
    main()
