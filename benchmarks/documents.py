"""Comparing documents: accuracy on synthetic revisions beside two peers, and time and memory.

revisions.py makes the documents. Our settings were chosen with --split train, and the peers'
thresholds are chosen there too.
"""

import difflib
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from itertools import islice

import numpy as np
import spacy
from revisions import revisions, with_joins
from scipy.optimize import linear_sum_assignment
from spacy.attrs import SENT_START
from timing import arguments, report

from spacy_sts.corpora.corpus import Corpus
from spacy_sts.documents import alignment
from spacy_sts.documents.affinity import plain_words
from spacy_sts.documents.chains import heaviest_chain


def ours(nlp, old, new, boundaries=True):
    """Our passages, by the numbers of their sentences, which stand one on a line.

    boundaries: whether it is told where the sentences are, as the peers are.
    """

    def document(sentences):
        doc = nlp("\n".join(sentences))
        if boundaries:
            starts = [i == 0 or doc[i - 1].text == "\n" for i in range(len(doc))]
            doc.from_array([SENT_START], np.where(starts, 1, -1).astype(np.uint64))
        return doc

    def lines(excerpt):
        return excerpt and tuple(range(excerpt.first - 1, excerpt.last))

    passages = document(old)._.sts_passages(document(new))
    return {(lines(p.change.left), lines(p.change.right), p.status, p.moved) for p in passages}


def joins_found(nlp, documents):
    """Percentages: joins found as one passage, and other passages that wrongly hold several."""
    rng, counts = random.Random(0), Counter()
    for document in documents:
        old, new, places = with_joins(document, rng)
        true = {
            (i, i + 1, j) for i, j in places.items() if j is not None and places.get(i + 1) == j
        }
        passages = [p[:2] for p in ours(nlp, old, new) if None not in p[:2]]
        several = {(*left, *right) for left, right in passages if len(left + right) > 2}
        counts.update(
            true=len(true), found=len(true & several), wrong=len(several - true), all=len(passages)
        )
    return 100 * counts["found"] / counts["true"], 100 * counts["wrong"] / counts["all"]


def assigned(similarities, old, new, least):
    """The best one-to-one assignment above a threshold, with statuses and moves as in ours."""
    rows, columns = linear_sum_assignment(np.maximum(similarities - least, 0), maximize=True)
    pairs = [(i, j) for i, j in zip(rows.tolist(), columns.tolist()) if similarities[i, j] > least]
    return labelled(pairs, old, new)


def labelled(pairs, old, new):
    in_order = set(heaviest_chain(pairs, [1.0] * len(pairs)))
    found = {
        ((i,), (j,), "same" if old[i] == new[j] else "changed", k not in in_order)
        for k, (i, j) in enumerate(pairs)
    }
    found |= {((i,), None, "dropped", False) for i in set(range(len(old))) - {i for i, _ in pairs}}
    return found | {
        (None, (j,), "added", False) for j in set(range(len(new))) - {j for _, j in pairs}
    }


class PeerAffinity:
    """A peer's similarities in the place of ours, for our own alignment.

    They are scaled so that the peer's best threshold falls on the alignment's middle one.
    """

    def __init__(self, similarities, old, new, least):
        numbers = {text: k for k, text in enumerate(old + new)}
        self.keys = [numbers[text] for text in old], [numbers[text] for text in new]
        # Vectors whose dot products are the similarities.
        self.vectors = similarities, np.eye(len(new))
        middle = alignment.BESIDE
        self.values = np.interp(similarities, [0, least, 1], [0, middle, 0.99])
        self.values[np.equal.outer(*self.keys)] = 1

    def of_sentences(self, pairs, least):
        return [self.values[pair] for pair in pairs]


def aligned(similarities, old, new, least):
    return labelled(alignment.align(PeerAffinity(similarities, old, new, least)), old, new)


def difflib_ratios(old, new):
    """SequenceMatcher's ratio over lower-case words."""
    ratios, matcher = np.empty((len(old), len(new))), difflib.SequenceMatcher(autojunk=False)
    for j, right in enumerate(new):
        matcher.set_seq2(plain_words(right))
        for i, left in enumerate(old):
            matcher.set_seq1(plain_words(left))
            ratios[i, j] = matcher.ratio()
    return ratios


def minilm_cosines():
    from peers import minilm

    encode, known = minilm(), {}

    def cosines(old, new):
        if missing := [text for text in dict.fromkeys(old + new) if text not in known]:
            known.update(zip(missing, encode(missing)))
        return np.array([known[text] for text in old]) @ np.array([known[text] for text in new]).T

    return cosines


def shares_right(documents, results):
    """The percentage of true passages that were found with both places, status and move."""
    right, total = Counter(), Counter()
    for (_, _, truth), found in zip(documents, results):
        for passage in truth:
            for group in ("all", "moved" if passage[3] else passage[2]):
                total[group] += 1
                right[group] += passage in found
    groups = ("all", "same", "changed", "moved", "dropped", "added")
    return {group: 100 * right[group] / total[group] for group in groups}


def best_threshold(method, documents, matrices):
    def share(least):
        results = [method(m, old, new, least) for m, (old, new, _) in zip(matrices, documents)]
        return shares_right(documents, results)["all"]

    return max(np.arange(0.15, 0.95, 0.05), key=share)


def accuracy(args, nlp):
    def show(name, shares):
        print(f"  {name:44}" + "  ".join(f"{k} {v:5.1f}" for k, v in shares.items()))

    peers = {"difflib": difflib_ratios, "MiniLM": minilm_cosines()} if args.peers else {}
    for shuffled in (False, True):
        print("Documents of", "mixed genres" if shuffled else "one genre", f"({args.split})")
        documents = list(revisions(args.gold, args.split, args.documents, shuffled))
        training = list(revisions(args.gold, "train", args.documents // 2, shuffled))
        shares = shares_right(documents, [ours(nlp, old, new) for old, new, _ in documents])
        show("sts_passages", shares)
        plain = [ours(nlp, old, new, boundaries=False) for old, new, _ in documents]
        show("sts_passages, finding the sentences itself", shares_right(documents, plain))
        for name, similarities in peers.items():
            fitted, tested = ([similarities(*d[:2]) for d in ds] for ds in (training, documents))
            for how, method in (("our alignment", aligned), ("best assignment", assigned)):
                least = best_threshold(method, training, fitted)
                results = [method(m, *d[:2], least) for m, d in zip(tested, documents)]
                show(f"{name}, {how}, threshold {least:.2f}", shares_right(documents, results))
        found, wrong = joins_found(nlp, documents)
        print(f"  With joined sentences: {found:.1f}% found; {wrong:.1f}% of links wrongly joined")
        report("Placed and labelled right, %", shares["all"], at_least=90)


def long_texts(args, case, words, skip=0):
    """Speeches, against a revision in which a third of the sentences lose a word, or others."""
    if case == "repeated":
        sentence = "The tenant pays the rent on the first day of each month. "
        return sentence * 5000, sentence * 2500 + "Pets are welcome. " + sentence * 2499
    stream = " ".join(islice(Corpus(args.corpus / "state_union.txt").texts(), 20_000)).split()
    old = " ".join(stream[skip : skip + words])
    if case != "revised":
        return old, "" if case == "empty" else " ".join(stream[200_000 : 200_000 + words])
    rng, new = random.Random(0), []
    for sentence in old.split(". "):
        tokens = sentence.split()
        if len(tokens) > 3 and rng.random() < 1 / 3:
            del tokens[rng.randrange(1, len(tokens))]
        if rng.random() > 0.03:
            new.insert(rng.randrange(len(new) + 1) if rng.random() < 0.03 else len(new), tokens)
    return old, ". ".join(map(" ".join, new))


def measure(args, nlp):
    """Print the CPU seconds from two strings to their page, and the process's peak in GB."""

    def run(old, new):
        start = time.process_time()
        nlp(old)._.sts_passages(nlp(new))._repr_html_()
        return time.process_time() - start

    texts = long_texts(args, args.case, args.words)
    # Other text first, so that loading the kernels does not flatter the ratio of the times.
    run(*long_texts(args, "revised", 3000, skip=100_000))
    seconds = run(*texts)
    unit = 1 if sys.platform == "darwin" else 1024
    print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9)


def scale(args):
    def in_new_process(case, words):
        options = ["--case", case, "--words", str(words), "--corpus", args.corpus]
        printed = subprocess.check_output([sys.executable, __file__, "--part", "one", *options])
        seconds, peak = map(float, printed.split())
        print(f"  {case}, {words:,} words: {seconds:.2f} CPU seconds, {peak:.2f} GB")
        return seconds, peak

    for case in ("revised", "unrelated"):
        (tenth, _), (whole, peak) = (in_new_process(case, n) for n in (9000, 90_000))
        report(f"Time for 90,000 words / for 9,000, {case}", whole / tenth, at_most=15)
        report(f"Peak memory in GB, {case}", peak, at_most=1.5)
    in_new_process("empty", 90_000)
    in_new_process("repeated", 60_000)


if __name__ == "__main__":
    args = arguments(__doc__, part="all", split="dev", documents=40, peers=1, case="", words=0)
    nlp = spacy.blank("en")
    # The judge has no part in the alignment. meaning.py measures it.
    nlp.add_pipe("sts", config={"fast": True})
    # In this order, because a new process starts with its parent's peak of memory.
    if args.part in ("all", "scale"):
        scale(args)
    if args.part in ("all", "accuracy"):
        accuracy(args, nlp)
    if args.part == "one":
        measure(args, nlp)
