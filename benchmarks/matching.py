"""Matching records: accuracy beside TF-IDF, strangers left unmatched, and growth with the rows.

No setting was chosen on the shops' "valid" and "test" files, nor on the "test" lists of names.py.
"""

import random
import re
import resource
import string

import numpy as np
import spacy
from labelled import shops
from names import KINDS, made_up
from scipy.optimize import linear_sum_assignment
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import arguments, report, timed

from spacy_sts import match

HELD_OUT = ["valid", "test"]

args = arguments(__doc__, parts="accuracy,strangers,growth", records=100_000, draws=5)
SHOPS = {name: shops(args.gold, name) for name in ("abt-buy", "amazon-google")}
nlp = spacy.blank("en")
nlp.add_pipe("sts")


def trigram_matches(lists, one_to_one=False):
    """By TF-IDF of the names' letter trigrams, without the marks inside words."""
    names = [re.sub(r"(?<=\w)[-/.](?=\w)", "", name) for name, *_ in lists.left + lists.right]
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3)).fit_transform(names)
    cosines = (vectors[: len(lists.left)] @ vectors[len(lists.left) :].T).toarray()
    return zip(*linear_sum_assignment(-cosines)) if one_to_one else enumerate(cosines.argmax(1))


def record_matches(lists, one_to_one=False, min_score=0):
    return match(nlp, lists.left, lists.right, 1, min_score, one_to_one, records=True)


def percent_right(lists, found, files=None):
    """Among the left records with a true pair in these files, how many got a true match."""
    true, chosen = lists.pairs_of(), {i: j for i, j, *_ in found}
    asked = {i for i, _ in lists.pairs_of(files)}
    return 100 * np.mean([(i, chosen.get(i)) in true for i in asked])


def accuracy():
    print("% right first and one to one; then the same outside the training file.")
    results = {}
    for shop, lists in SHOPS.items():
        print(f"{shop}: {len(lists.left):,} against {len(lists.right):,}")
        systems = {
            "records, by name": (record_matches, 1, {}),
            "the same, by the default least score": (record_matches, 1, {"min_score": None}),
            "records, by two columns": (record_matches, 2, {}),
            "trigram TF-IDF, by name": (trigram_matches, 1, {}),
        }
        for name, (find, cells, options) in systems.items():
            found = [list(find(lists.cells(cells), once, **options)) for once in (False, True)]
            row = [percent_right(lists, own, files) for files in (None, HELD_OUT) for own in found]
            print(f"  {name:40}", *(f"{value:6.1f}" for value in row), flush=True)
            results.setdefault(shop, []).append(row)
    by_name, _, by_two, _ = results["abt-buy"]
    report("Abt-Buy by name", by_name[0], at_least=96)
    report("Abt-Buy by name, one to one", by_name[1], at_least=97)
    report("Points lost to the description", by_name[0] - by_two[0], at_most=1)
    by_name, _, _, trigrams = results["amazon-google"]
    report("Amazon-Google, held out: points above trigrams", by_name[2] - trigrams[2], at_least=3)
    for kind in KINDS:
        lists = made_up(kind, "test")
        ours, theirs = (percent_right(lists, f(lists)) for f in (record_matches, trigram_matches))
        print(f"Made up, {kind}: {ours:.1f}% right first, and trigrams {theirs:.1f}%")


def strangers():
    """Two lists with 100 true pairs, and 100 strangers on each side."""
    sources = {shop: (lists.cells(1), HELD_OUT) for shop, lists in SHOPS.items()}
    sources |= {kind: (made_up(kind, "test"), None) for kind in KINDS}
    for name, (lists, files) in sources.items():
        paired, lost = [], []
        for seed in range(args.draws):
            found = record_matches(lists.with_strangers(files, seed), min_score=None)
            paired.append(sum(i >= 100 for i, _, _ in found))
            lost.append(100 - sum(i == j < 100 for i, j, _ in found))
        report(f"{name}: strangers with a partner", np.mean(paired), at_most=5)
        report(f"{name}: true pairs lost", np.mean(lost), at_most=2)


def synthetic_shops(count):
    """Return two lists of names, and the right position of each left one that the other has.

    A product is a name of Abt-Buy with a new model number, so about one product in a
    thousand shares all its other words. The second shop drops words, moves the number and
    writes it in another way. A tenth of each list is missing from the other.
    """
    rng = random.Random(count)
    kinds = [
        [word for word in name.split() if word.isalpha()] for name, *_ in SHOPS["abt-buy"].left
    ]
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
    {"accuracy": accuracy, "strangers": strangers, "growth": growth}[part]()
