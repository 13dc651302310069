"""The default scorer's accuracy and speed from raw text, beside its peers."""

from functools import partial

import peers
import spacy
from timing import arguments, report, timed

from spacy_sts.evaluation.gold import clss2014, sts2012, stsb
from spacy_sts.evaluation.metrics import spearman

args = arguments(__doc__)
sets = {
    "STS Benchmark test": stsb(args.gold, "test"),
    "SMTeuroparl train": sts2012(args.gold, "train", "SMTeuroparl"),
    "paragraph2sentence train": clss2014(args.gold, "train", "paragraph2sentence"),
    "sentence2phrase train": clss2014(args.gold, "train", "sentence2phrase"),
}


def ours():
    """A new pipeline, whose tokenizer has seen nothing."""
    nlp = spacy.blank("en")
    sts = nlp.add_pipe("sts")
    return lambda left, right: sts.pairs(nlp.pipe(left), nlp.pipe(right))


systems = {
    "sts": ours(),
    "en_core_web_md": partial(peers.cosines, peers.spacy_md()),
    "WordLlama": partial(peers.cosines, peers.wordllama()),
    "MiniLM fp32": partial(peers.cosines, peers.minilm()),
    "MiniLM int8": partial(peers.cosines, peers.minilm("onnx/model_quantized.onnx")),
}
print(f"Spearman x 100 on {', '.join(sets)}; then pairs a second on the first")
rates = {}
for name, score in systems.items():
    score(["Warm up."], ["Load the kernels."])
    runs = [(timed(score, *pairs[:2]), pairs.gold) for pairs in sets.values()]
    rates[name] = len(runs[0][1]) / runs[0][0][1]
    figures = (f"{100 * spearman(scores, gold):6.1f}" for (scores, _), gold in runs)
    print(f"{name:16}", *figures, f"{rates[name]:8.0f}", flush=True)
report("Speed / MiniLM fp32", rates["sts"] / rates["MiniLM fp32"], at_least=10)
report("Speed / MiniLM int8", rates["sts"] / rates["MiniLM int8"], at_least=5)
