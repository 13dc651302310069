"""The default scorer's accuracy beside its peers, on graded pairs and on near misses."""

import json
from functools import partial

import numpy as np
import peers
import spacy
from timing import arguments, report

from spacy_sts.evaluation.gold import clss2014, sts2012, stsb
from spacy_sts.evaluation.metrics import spearman

args = arguments(__doc__)
sets = {
    "STS Benchmark test": stsb(args.gold, "test"),
    "SMTeuroparl train": sts2012(args.gold, "train", "SMTeuroparl"),
    "paragraph2sentence train": clss2014(args.gold, "train", "paragraph2sentence"),
    "sentence2phrase train": clss2014(args.gold, "train", "sentence2phrase"),
}
systems = {
    "sts": spacy.blank("en").add_pipe("sts").pairs,
    "MiniLM fp32": partial(peers.cosines, peers.minilm()),
    "WordLlama": partial(peers.cosines, peers.wordllama()),
    "en_core_web_md": partial(peers.cosines, peers.spacy_md()),
}
print(f"Spearman x 100 on {', '.join(sets)}")
for name, score in systems.items():
    figures = (
        100 * spearman(score(pairs.left, pairs.right), pairs.gold) for pairs in sets.values()
    )
    print(f"{name:16}", *(f"{figure:6.1f}" for figure in figures), flush=True)


def near_misses(score, file):
    """How often the paraphrase wins, the wrong caption reaches 4.0, and the paraphrase does."""
    triples = [row for row in json.loads(file.read_text("utf8")) if row["id"] % 5 == 0]
    captions = [row["caption"] for row in triples]
    right, wrong = (
        score(captions, [row[k] for row in triples]) for k in ("caption2", "negative_caption")
    )
    return 100 * np.mean([right > wrong, wrong >= 4, right >= 4], axis=1)


files = sorted((args.gold / "sugarcrepe").glob("*.json"))
print(
    f"SugarCrepe++: the paraphrase wins, on {', '.join(file.stem for file in files)}, and the mean"
)
shares = {
    name: np.array([near_misses(systems[name], f) for f in files]) for name in list(systems)[:2]
}
for name, rows in shares.items():
    print(f"{name:16}", *(f"{wins:6.1f}" for wins in [*rows[:, 0], rows[:, 0].mean()]))
wins, wrong, right = shares["sts"].mean(axis=0)
report("The paraphrase wins, %", wins, at_least=85)
report("Wrong captions from 4.0 up, %", wrong, at_most=15)
report("Paraphrases from 4.0 up, %", right, at_least=75)
