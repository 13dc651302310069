"""De-duplicating texts from one template, which differ in a question, an amount or a name.

One text in ten is sent again with another greeting, and those are the only duplicates. The
template's own sentences are a random draw from the STS Benchmark's training set.
"""

import random
import time

import spacy
from timing import arguments, report

from spacy_sts import group_duplicates
from spacy_sts.evaluation.gold import stsb

FIRST_NAMES = """Anna Boris Carla David Elena Felix Greta Hugo Irene Jonas Karen Lucas Maria Nigel Olga
Pedro Quentin Rosa Simon Tanya Ursula Victor Wendy Xavier Yusuf Zoe Arthur Bianca Conrad Daphne
Edgar Fiona Gordon Helga Ivan Judith Kevin Laura Martin Nadia""".split()
LAST_NAMES = """Adams Becker Costa Dubois Evans Fischer Garcia Hansen Ito Jensen Kowalski Lopez Murphy
Novak Okafor Patel Quinn Rossi Schmidt Tanaka Usman Vargas Walsh Young Zhang Andersson Bianchi Cohen
Dimitrov Eriksen Ferrari Gupta Hoffmann Ivanov Johnson Kim Larsen Moreau Nguyen Olsen""".split()
ACTIONS = "delete print translate share rename encrypt download restore sign sort".split()
THINGS = """invoice password photo calendar contract receipt playlist map survey ticket recipe
budget podcast diagram voucher timetable""".split()
PLACES = "phone laptop television watch car browser library airport kitchen hospital".split()


def fillings(kind, count, rng):
    """Return distinct sentences of one kind. Names and questions are made of a few common parts."""
    if kind == "amount":
        return [f"The amount due is ${n:,}." for n in rng.sample(range(100, 100_000), count)]
    if kind == "name":
        every = [f"The account belongs to {a} {b}." for a in FIRST_NAMES for b in LAST_NAMES]
    else:
        every = [
            f"How do I {a} my {t} in the {p}?" for a in ACTIONS for t in THINGS for p in PLACES
        ]
    return rng.sample(every, count)


def collection(sentences, words, kind, count):
    """Return the texts, and the pairs of positions that are duplicates."""
    rng, template = random.Random(words), []
    while len(" ".join(template).split()) < words - 12:
        template.append(rng.choice(sentences))
    start, end = (" ".join(part) for part in (template[::2], template[1::2]))
    bodies = [f"{start} {own} {end}" for own in fillings(kind, count, rng)]
    texts = [f"Hello, {body}" for body in bodies] + [f"Good morning, {b}" for b in bodies[::10]]
    return texts, {(original, count + i) for i, original in enumerate(range(0, count, 10))}


def run(words, kind, count):
    """Return the numbers of wrong merges and of missed copies, and the seconds for a row."""
    texts, true = collection(sentences, words, kind, count)
    start = time.process_time()
    groups = group_duplicates(nlp, texts)
    seconds = (time.process_time() - start) / len(texts)
    merged = {(kept, member) for kept, *members in groups for member in members}
    dropped, missed = len(merged - true), len(true - merged)
    print(f"{len(texts):,} texts of {words} words, by {kind}:", end=" ")
    print(f"{dropped} dropped, {missed} missed, {1000 * seconds:.0f} ms a row", flush=True)
    return dropped, missed, seconds


args = arguments(
    __doc__, growth=15, words="40,150,600,2000", kinds="question,amount,name", rows=100, fast=0
)
nlp = spacy.blank("en")
nlp.add_pipe("sts", config={"fast": bool(args.fast)}).warm_up()
sentences = [text for text in stsb(args.gold, "train").left if text.endswith(".")]
lengths, kinds = [int(words) for words in args.words.split(",")], args.kinds.split(",")
results = [run(words, kind, args.rows) for words in lengths for kind in kinds]
results.append(run(lengths[0], kinds[0], args.growth * args.rows))
dropped, missed, seconds = zip(*results)
report("Distinct texts dropped", sum(dropped), at_most=0)
report("Copies with another greeting that were missed", sum(missed), at_most=0)
report(
    f"A row's time among {args.growth} times as many / among the few",
    seconds[-1] / seconds[0],
    at_most=1.5,
)
