"""The fast stage's speed from strings to scores, beside spaCy's tokenizer and its peers.

Every round opens the model anew and makes a new tokenizer, so neither remembers a word.
"""

import gc
from collections import defaultdict
from statistics import median

import peers
import spacy
from timing import all_stsb_pairs, arguments, report, timed

from spacy_sts.evaluation.gold import stsb
from spacy_sts.storage.models import SHIPPED

args = arguments(__doc__, rounds=5)
left, right = all_stsb_pairs(args.gold)
WARM_UP = ["Warm up the kernls."] * 1000, ["Load them once."] * 1000


def new_pipeline():
    nlp = spacy.blank("en")
    sts = nlp.add_pipe("sts", config={"model": str(SHIPPED / "en_scorer"), "fast": True})
    sts.warm_up()
    sts.pairs(*WARM_UP)
    return nlp


def seconds_of(function, *arguments):
    gc.collect()
    return timed(function, *arguments)[1]


wordllama, int8 = peers.wordllama(), peers.minilm("onnx/model_quantized.onnx")
peers.cosines(wordllama, *WARM_UP)
test = stsb(args.gold, "test")
few = list(zip(test.left, test.right))[::4]
times = defaultdict(list)
for _ in range(args.rounds):
    nlp = new_pipeline()
    times["sts"].append(seconds_of(nlp.get_pipe("sts").pairs, left, right))
    times["spaCy's tokenizer"].append(seconds_of(list, nlp.tokenizer.pipe(left + right)))
    times["WordLlama"].append(seconds_of(peers.cosines, wordllama, left, right))
    nlp = new_pipeline()
    docs = [(nlp(a), nlp(b)) for a, b in few]
    times["one by sts"].append(seconds_of(list, (a._.sts(b) for a, b in docs)))
    times["one by MiniLM"].append(seconds_of(list, (peers.cosines(int8, [a], [b]) for a, b in few)))
seconds = {name: median(rounds) for name, rounds in times.items()}

for name in ("sts", "spaCy's tokenizer", "WordLlama"):
    print(f"{name:18} {len(left) / seconds[name]:8,.0f} pairs a second")
slower = {"MiniLM int8": int8, "MiniLM fp32": peers.minilm(), "en_core_web_md": peers.spacy_md()}
for name, encode in slower.items():
    rate = len(left[::10]) / seconds_of(peers.cosines, encode, left[::10], right[::10])
    print(f"{name:18} {rate:8,.0f} pairs a second, on a tenth of them")
print(f"One pair through doc._.sts: {1e6 * seconds['one by sts'] / len(few):.0f} microseconds")
report("Time / the tokenizer's", seconds["sts"] / seconds["spaCy's tokenizer"], at_most=0.5)
report("Time / WordLlama's", seconds["sts"] / seconds["WordLlama"], at_most=1)
report(
    "Speed on one pair / MiniLM int8", seconds["one by MiniLM"] / seconds["one by sts"], at_least=10
)
