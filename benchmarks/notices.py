"""De-duplicating notices of 30 words that differ only in the order number, beside other texts.

One notice in a hundred is sent again with another greeting, and those are the only duplicates.
"""

import random

import spacy
from labelled import banking77
from timing import arguments, report, timed

from spacy_sts import find_duplicates, group_duplicates

NOTICE = (
    "{} customer, your order {} has left our warehouse and should reach you within the week. "
    "You can follow the parcel in your account. Thank you for shopping with us."
)

args = arguments(__doc__, notices=20_000)
rng = random.Random(0)
nlp = spacy.blank("en")
nlp.add_pipe("sts")
numbers = rng.sample(range(100_000, 1_000_000), args.notices)
resent = numbers[::100]
notices = [NOTICE.format("Dear", n) for n in numbers] + [NOTICE.format("Hello", n) for n in resent]
true = {(100 * i, args.notices + i) for i in range(len(resent))}

questions = banking77(args.gold)[0].texts
others = [" ".join(" ".join(rng.sample(questions, 5)).split()[:30]) for _ in notices]
find_duplicates(nlp, others[:500])  # loads the kernels
usual = timed(group_duplicates, nlp, others)[1]

groups, seconds = timed(group_duplicates, nlp, notices)
merged = {(kept, member) for kept, *members in groups for member in members}
report(f"Notices dropped wrongly, of {args.notices:,}", len(merged - true), at_most=0)
report(f"Share of the {len(true)} duplicates found", len(merged & true) / len(true), at_least=1)
report(f"Time ({seconds:.0f} s) / that of as many unrelated texts", seconds / usual, at_most=3)
pairs, seconds = timed(find_duplicates, nlp, notices)
wrong = {pair[:2] for pair in pairs} ^ true
report(f"Pairs that find_duplicates gets wrong ({seconds:.0f} s)", len(wrong), at_most=0)
