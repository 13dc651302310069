"""Synthetic revisions of documents, put together from the STS Benchmark's pairs rated 4 or more.

The old document has one sentence of each pair. In the new one, a sentence is kept, reworded
(replaced by its pair), dropped or added, and some blocks are moved.
"""

import random

from spacy_sts.evaluation.gold import stsb

PAIRS_IN_A_DOCUMENT = 60
FATES = {"kept": 0.4, "reworded": 0.4, "dropped": 0.1, "added": 0.1}
MOVED_BLOCKS = (1, 2, 3)  # their lengths


def paraphrases(gold, split):
    """The pairs rated 4 or more, in which no sentence occurs twice."""
    pairs, seen, found = stsb(gold, split), set(), []
    for left, right, rating in zip(pairs.left, pairs.right, pairs.gold):
        # The letters alone: a pair that differs only in punctuation is no rewording.
        keys = {"".join(filter(str.isalnum, text.casefold())) for text in (left, right)}
        if rating >= 4 and len(keys) == 2 and not keys & seen:
            seen |= keys
            found.append((" ".join(left.split()), " ".join(right.split())))
    return found


def revision(pairs, rng):
    """The old sentences, the new ones, and the true passages: {((i,), (j,), status, moved)}."""
    fates = rng.choices(list(FATES), list(FATES.values()), k=len(pairs))
    old = [k for k, fate in enumerate(fates) if fate != "added"]
    new = [k for k, fate in enumerate(fates) if fate != "dropped"]
    # Each block leaves its own third of the text for the next third, so it is plain what moved.
    moved, third = set(), len(new) // 3
    segments = [new[:third], new[third : 2 * third], new[2 * third :]]
    blocks = []
    for segment, length in zip(segments, rng.sample(MOVED_BLOCKS, 3)):
        start = rng.randrange(len(segment) - length)
        blocks.append(segment[start : start + length])
        del segment[start : start + length]
    for number, block in enumerate(blocks):
        segment = segments[(number + 1) % 3]
        place = rng.randrange(len(segment) // 2, len(segment))
        segment[place:place] = block
        moved.update(block)
    new = [k for segment in segments for k in segment]
    statuses = {"kept": "same", "reworded": "changed"}
    truth = {
        (
            (old.index(k),) if fate != "added" else None,
            (new.index(k),) if fate != "dropped" else None,
            statuses.get(fate, fate),
            k in moved and fate != "added",
        )
        for k, fate in enumerate(fates)
    }
    return [pairs[k][0] for k in old], [pairs[k][fates[k] != "kept"] for k in new], truth


def revisions(gold, split, count, shuffled):
    """Unshuffled, a document is a run of the benchmark's pairs, which are of one genre."""
    pairs, rng = paraphrases(gold, split), random.Random(0)
    for _ in range(count):
        start = rng.randrange(len(pairs) - PAIRS_IN_A_DOCUMENT)
        run = pairs if shuffled else pairs[start : start + PAIRS_IN_A_DOCUMENT]
        yield revision(rng.sample(run, PAIRS_IN_A_DOCUMENT), rng)


def with_joins(document, rng):
    """The document with four pairs of neighbours joined by "and" in the new text.

    Returns its texts, and each old sentence's place in the new one, or None if it was dropped.
    """
    old, new, truth = document
    origin = {j[0]: i[0] for i, j, _, _ in truth if None not in (i, j)}
    joinable = [
        j for j in range(0, len(new), 2) if j in origin and origin.get(j + 1) == origin[j] + 1
    ]
    joins, joined, places = rng.sample(joinable, 4), [], dict.fromkeys(range(len(old)))
    for j, text in enumerate(new):
        joined.append(f"{joined.pop().rstrip('.')}, and {text}" if j - 1 in joins else text)
        if j in origin:
            places[origin[j]] = len(joined) - 1
    return old, joined, places
