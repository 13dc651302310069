"""The default scorer's accuracy beside its peers, on graded pairs."""

from functools import partial

import peers
import spacy
from timing import arguments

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
    "sts, fast": spacy.blank("en").add_pipe("sts", config={"fast": True}).pairs,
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
