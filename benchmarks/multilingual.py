"""The multilingual model's accuracy and speed on the STS Benchmark, beside its teacher.

`--teacher all` also scores the teacher and the encoder's head, which takes minutes.
"""

import numpy as np
import peers
import spacy
from sentence_transformers import SentenceTransformer
from timing import arguments, report, timed

from spacy_sts.evaluation.gold import stsb
from spacy_sts.evaluation.metrics import spearman
from spacy_sts.scorer.encoder import MULTILINGUAL

args = arguments(__doc__, split="test", teacher="speed")
english = stsb(args.gold, args.split)
sets = {lang: stsb(args.gold, args.split, lang) for lang in "de es fr it nl pl pt ru".split()}
teacher = SentenceTransformer(MULTILINGUAL, device="cpu")


def ours(lang, encoder=False):
    return spacy.blank(lang).add_pipe("sts", config={"encoder": encoder}).pairs


def taught(left, right):
    return peers.cosines(
        lambda texts: teacher.encode(texts, normalize_embeddings=True), left, right
    )


def row(title, scorer_for, across=False):
    """Print and return Spearman x 100 in each language, or with the first text in English."""
    scores = [
        scorer_for(lang)(english.left if across else pairs.left, pairs.right)
        for lang, pairs in sets.items()
    ]
    figures = np.array([100 * spearman(own, english.gold) for own in scores])
    print(f"{title:28}", *(f"{figure:5.1f}" for figure in [*figures, figures.mean()]), flush=True)
    return figures


# First, while no word of these texts is remembered.
spanish, sts = sets["es"], ours("es")
for score in (sts, taught):
    score(*(side[:50] for side in stsb(args.gold, "train", "es")[:2]))
seconds = [timed(score, spanish.left, spanish.right)[1] for score in (sts, taught)]
print(
    "Spanish pairs a second, ours and the teacher's:",
    *(round(len(spanish.gold) / s) for s in seconds),
)
report("Speed / the teacher's", seconds[1] / seconds[0], at_least=20)

print(f"{'':28}", *(f"{name:>5}" for name in [*sets, "mean"]))
within = row("--lang of the texts", ours)
row("--lang xx", lambda _: ours("xx"))
row("the English model", lambda _: ours("en"))
across = row("English against each, xx", lambda _: ours("xx"), across=True)
if args.teacher == "all":
    row("with the encoder", lambda lang: ours(lang, encoder=True))
    row("the teacher", lambda _: taught)
    row("English against each, teacher", lambda _: taught, across=True)
report("Mean", within.mean(), at_least=78)
report("Lowest", within.min(), at_least=75)
report("English against each", across.mean(), at_least=65)
