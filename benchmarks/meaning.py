"""Comparing documents: whether the summary tells changes of meaning from rewordings, and its speed.

The documents are licences that every Debian system has. edits.tsv has model-labelled edits of
them, which were written before any tuning. Settings were chosen on its "dev" split alone.
"""

import csv
import random
import re
import time
from collections import Counter
from pathlib import Path

import spacy
from timing import arguments, report

from spacy_sts.documents.changes import Priority
from spacy_sts.documents.sentences import Sentences

# Edits within this many characters of each other may share a sentence, so they go to two revisions.
APART = 1200
WORDS_ON_A_PAGE = 500


def placed(text, edit):
    """Where an edit's old words stand, however the lines are wrapped."""
    (match,) = re.finditer(r"\s+".join(map(re.escape, edit["old"].split())), text)
    return match.span()


def revisions(text, edits):
    """Yield revised texts, each with its edits and their places in the old text."""
    waiting = sorted(((*placed(text, edit), edit) for edit in edits), key=lambda item: item[:2])
    while waiting:
        chosen, rest = [], []
        for item in waiting:
            (rest if chosen and item[0] < chosen[-1][1] + APART else chosen).append(item)
        revised, waiting = text, rest
        for start, end, edit in reversed(chosen):
            revised = revised[:start] + edit["new"] + revised[end:]
        yield revised, chosen


def outcomes(nlp, text, edits):
    """Yield each edit with the passage that the summary ranks highest for it, if it has any."""
    old = nlp(text)
    for revised, chosen in revisions(text, edits):
        found = [p.change for p in old._.sts_passages(nlp(revised)) if p.status != "same"]
        for start, end, edit in chosen:
            own = [
                change
                for change in found
                if change.left and start - len(change.left.text) < change.left.start < end
            ]
            yield edit, min(own, key=lambda change: change.priority, default=None)


def accuracy(args, nlp):
    with Path(__file__).with_name("edits.tsv").open(encoding="utf8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        edits = [edit for edit in rows if edit["split"] == args.split]
    counts = {"meaning": Counter(), "wording": Counter()}
    for name in dict.fromkeys(edit["document"] for edit in edits):
        own = [edit for edit in edits if edit["document"] == name]
        for edit, change in outcomes(nlp, (args.licences / name).read_text("utf8"), own):
            priority = change.priority if change else Priority.REWORDING
            counts[edit["edit"]][priority.name] += 1
            if args.errors and (priority < Priority.REWORDING) != (edit["edit"] == "meaning"):
                kinds = change and [fact.kind for fact in (*change.facts, *change.terms)]
                found = change and (round(change.score, 2), change.relation, kinds)
                print(f"  {edit['edit']}: {edit['old']} -> {edit['new']}: {found}")
    shares = {k: 100 * (1 - found["REWORDING"] / found.total()) for k, found in counts.items()}
    print(*(f"{kind}: {dict(found)}" for kind, found in counts.items()), sep="\n")
    report("Changes of meaning that are listed as such, %", shares["meaning"], at_least=90)
    report("Rewordings that are listed as such changes, %", shares["wording"], at_most=15)


def speed(args, nlp):
    """100 pages of speeches, and a revision in which a share of the sentences lose a word."""
    from peers import minilm

    words = (args.corpus / "state_union.txt").read_text("utf8").split()[: 100 * WORDS_ON_A_PAGE]
    old, rng, encode = " ".join(words), random.Random(0), minilm()

    def edited(sentence):
        tokens = sentence.split()
        if len(tokens) > 3 and rng.random() < args.edited:
            del tokens[rng.randrange(1, len(tokens))]
        return " ".join(tokens)

    new = ". ".join(map(edited, old.split(". ")))
    nlp.get_pipe("sts").warm_up()
    start = time.process_time()
    nlp(old)._.sts_passages(nlp(new))._repr_html_()
    ours = time.process_time() - start
    sides = [Sentences(nlp(text)) for text in (old, new)]
    sentences = [side.content(range(i, i + 1)) for side in sides for i in range(len(side))]
    start = time.process_time()
    encode(sentences)
    theirs = time.process_time() - start
    print(f"{len(sentences):,} sentences: {ours:.1f} CPU seconds, and MiniLM {theirs:.1f}")
    report("Time from two texts to their page / MiniLM's to encode", ours / theirs, at_most=1)


if __name__ == "__main__":
    options = {"licences": Path("/usr/share/common-licenses"), "edited": 1 / 3}
    args = arguments(__doc__, part="all", split="test", fast=0, errors=0, **options)
    nlp = spacy.blank("en")
    nlp.add_pipe("sts", config={"fast": True} if args.fast else {})
    if args.part in ("all", "accuracy"):
        accuracy(args, nlp)
    if args.part in ("all", "speed"):
        speed(args, nlp)
