"""Matching records: accuracy on Abt-Buy beside TF-IDF, and growth to 100,000 against 100,000."""

import random
import re
import resource
import string

import numpy as np
import spacy
from labelled import abt_buy
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import arguments, report, timed

from spacy_sts import match

args = arguments(__doc__, parts="accuracy,growth", records=100_000)
shops = abt_buy(args.gold)
left_names, right_names = ([name for name, _ in side] for side in (shops.left, shops.right))
nlp = spacy.blank("en")
nlp.add_pipe("sts")


def trigram_matches(one_to_one):
    """By TF-IDF of letter trigrams, without the marks inside words."""
    names = [re.sub(r"(?<=\w)[-/.](?=\w)", "", name) for name in left_names + right_names]
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit_transform(names)
    cosines = (vectors[: len(left_names)] @ vectors[len(left_names) :].T).toarray()
    return zip(*linear_sum_assignment(-cosines)) if one_to_one else enumerate(cosines.argmax(1))


def percent_right(found, files):
    """Among the left records with a true pair in these files, how many got a true match."""
    true, chosen = set.union(*shops.true.values()), {i: j for i, j, *_ in found}
    asked = {i for file in files for i, _ in shops.true[file]}
    return 100 * np.mean([(i, chosen.get(i)) in true for i in asked])


def accuracy():
    def ours(left, right, records):
        return lambda one_to_one: match(
            nlp, left, right, min_score=0, one_to_one=one_to_one, records=records
        )

    systems = {
        "records, by name": ours(left_names, right_names, True),
        "records, with the description": ours(shops.left, shops.right, True),
        "sts alone, by name": ours(left_names, right_names, False),
        "trigram TF-IDF, by name": trigram_matches,
    }
    print(f"{len(left_names):,} against {len(right_names):,}: % right first, and one to one.")
    print("Then the same for the records outside the training file.")
    results = []
    for name, find in systems.items():
        found = [list(find(one_to_one)) for one_to_one in (False, True)]
        results.append([percent_right(own, shops.true) for own in found])
        held_out = [percent_right(own, ["valid", "test"]) for own in found]
        print(f"{name:30}", *(f"{value:6.1f}" for value in results[-1] + held_out), flush=True)
    report("By name", results[0][0], at_least=92.5)
    report("By name, one to one", results[0][1], at_least=97)
    report("Points lost to the description", results[0][0] - results[1][0], at_most=1)


def synthetic_shops(count):
    """Return two lists of names, and the right position of each left one that the other has.

    A product is a name of Abt-Buy with a new model number, so about one product in a
    thousand shares all its other words. The second shop drops words, moves the number and
    writes it in another way. A tenth of each list is missing from the other.
    """
    rng = random.Random(count)
    kinds = [[word for word in name.split() if word.isalpha()] for name in left_names]
    kinds = [words for words in kinds if len(words) > 2]
    left, right = [], []
    for _ in range(count + count // 10):
        brand, *words = rng.choice(kinds)
        letters = "".join(rng.choices(string.ascii_uppercase, k=3))
        digits = rng.randrange(100, 10_000)
        left.append(" ".join([brand, *words, f"{letters}-{digits}"]))
        kept = [word for word in words if rng.random() > 0.25]
        right.append(" ".join([brand.upper(), f"{letters}{digits}{rng.choice(['', 'B'])}", *kept]))
    order = rng.sample(range(count // 10, len(right)), count)
    return left[:count], [right[i] for i in order], {i: j for j, i in enumerate(order) if i < count}


def growth():
    match(nlp, *synthetic_shops(500)[:2], one_to_one=True, records=True)  # loads the kernels
    times = []
    for count in (args.records // 10, args.records):
        left, right, true = synthetic_shops(count)
        found, seconds = timed(match, nlp, left, right, one_to_one=True, records=True)
        share = sum(true.get(i) == j for i, j, _ in found) / len(true)
        print(
            f"{count:,} against {count:,}: {seconds:.0f} s, {share:.1%} of true pairs", flush=True
        )
        times.append(seconds)
    report("Peak GB", resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6, at_most=4)
    report("Time / that of a tenth of each list", times[1] / times[0], at_most=15)


for part in args.parts.split(","):
    {"accuracy": accuracy, "growth": growth}[part]()
