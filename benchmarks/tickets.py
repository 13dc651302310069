"""De-duplicating long tickets that share a greeting and a signature, beside MiniLM.

The set is synthetic. A ticket's body is about 260 words of one film review from the open corpus,
so all tickets share a genre. A duplicate drops about a fifth of the sentences, moves some, adds
one from elsewhere, and mistypes one word in 30. Hard negatives are the next 260 words of the same
review: the same subject and names, and other statements. Settings are not chosen on this set:
ours is the threshold for near copies, while MiniLM is also given the threshold that suits the set best.
"""

import random
import re
from itertools import combinations

import numpy as np
import peers
import spacy
from timing import arguments, timed

from spacy_sts import find_duplicates
from spacy_sts.scorer.policy.scale import NEAR_COPY

GREETING = "Dear support team, I hope that you are well. I am writing to you about the following."
SIGNATURE = (
    "Kind regards, Customer Desk, Example Ltd. This message is confidential. "
    "If it was not meant for you, please tell the sender and delete it."
)

args = arguments(__doc__, subjects=200)
rng = random.Random(0)
lines = (args.corpus / "movie_reviews.txt").read_text("utf8").split("\n")


def passage(start):
    end = start
    while sum(len(line.split()) for line in lines[start:end]) < 250:
        end += 1
    return lines[start:end]


def retold(sentences):
    kept = [sentence for sentence in sentences if rng.random() > 0.2]
    kept.insert(rng.randrange(len(kept) + 1), rng.choice(lines))
    cut = rng.randrange(len(kept))

    def slip(match):
        word, i = match[0], rng.randrange(1, len(match[0]) - 1)
        return word[:i] + word[i + 1 :] if rng.random() < 0.08 else word

    return [re.sub(r"\w{5,}", slip, sentence) for sentence in kept[cut:] + kept[:cut]]


bodies, truth = [], set()
for start in rng.sample(range(0, len(lines) - 200, 100), args.subjects):
    first = passage(start)
    copies = [first] + [retold(first) for _ in range(rng.choice([0, 1, 1, 2]))]
    truth |= set(combinations(range(len(bodies), len(bodies) + len(copies)), 2))
    bodies += [*copies, passage(start + len(first))]
tickets = [" ".join([GREETING, *body, SIGNATURE]) for body in bodies]
words = np.mean([len(ticket.split()) for ticket in tickets])
print(f"{len(tickets)} tickets of {words:.0f} words on average, with {len(truth)} duplicate pairs")


def show(name, found, seconds):
    right = len(found & truth)
    print(
        f"{name:36} precision {right / max(len(found), 1):.3f}",
        f"recall {right / len(truth):.3f}  {seconds:.1f} s",
    )


nlp = spacy.blank("en")
nlp.add_pipe("sts")
find_duplicates(nlp, tickets[:5])
pairs, seconds = timed(find_duplicates, nlp, tickets, NEAR_COPY)
show(f"sts at {NEAR_COPY}", {pair[:2] for pair in pairs}, seconds)

vectors, seconds = timed(peers.minilm(), tickets)
cosines = np.triu(vectors @ vectors.T, 1)
found = {t: set(zip(*np.nonzero(cosines >= t))) for t in np.arange(60, 100) / 100}
best = max(found, key=lambda t: len(found[t] & truth) / (len(found[t]) + len(truth)))
show("MiniLM at 0.90", found[0.9], seconds)
show(f"MiniLM at its best threshold, {best:.2f}", found[best], seconds)
