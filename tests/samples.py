"""Small texts for the tests, written for them."""

import random

TEXTS = [
    "A man is slicing an onion.",
    "Someone cuts a vegetable with a knife.",
    "The train left the station an hour late.",
    "Our coach was delayed by heavy snow.",
    "She plays the violin in an orchestra.",
    "Prices rose by 3 percent last year.",
]

_SUBJECTS = ["the cat", "a dog", "the farmer", "my sister", "the driver", "a cook"]
_TOPICS = [
    (["eats", "cooks", "slices"], ["bread", "soup", "an onion", "rice"], "in the kitchen"),
    (["drives", "repairs", "parks"], ["a truck", "the bus", "a car"], "on the road"),
    (["reads", "writes", "prints"], ["a letter", "the book", "a poem"], "at the desk"),
]


def sentences(count, seed=0):
    """Sentences on three topics, with many repeats."""
    rng = random.Random(seed)
    made = []
    for _ in range(count):
        verbs, objects, place = rng.choice(_TOPICS)
        parts = [rng.choice(_SUBJECTS), rng.choice(verbs), rng.choice(objects)]
        made.append(" ".join(parts + [place] * rng.randint(0, 1)).capitalize() + ".")
    return made


def word_salad(count, words=8, seed=0):
    """Distinct texts of common words, unrelated to each other."""
    from spacy_sts.scorer.stored import StoredScorer
    from spacy_sts.storage.models import SHIPPED

    table = StoredScorer.from_disk(SHIPPED / "en_scorer").table
    ranked = (-table.arrays["counts"]).argsort(kind="stable")[200:8000]
    common = [table.entries[row] for row in ranked if table.entries[row].isalpha()]
    rng = random.Random(seed)
    return [" ".join(rng.sample(common, words)) for _ in range(count)]
