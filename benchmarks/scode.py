"""S-CODE's fit against TF-IDF with SVD, its growth, and substitutes against kenlm."""

import heapq
import tempfile
from itertools import islice
from pathlib import Path

import kenlm
import numpy as np
import spacy
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from timing import arguments, report, timed

from spacy_sts.components.terms import read_terms
from spacy_sts.corpora.corpus import Corpus
from spacy_sts.evaluation.gold import clss2014
from spacy_sts.scode.ngrams import NgramModel

args = arguments(__doc__, lm="build/lm-tenth")


def best_of_three(function, *arguments):
    return min(timed(function, *arguments)[1] for _ in range(3))


def tfidf_and_svd(texts):
    TruncatedSVD(100, random_state=0).fit_transform(TfidfVectorizer().fit_transform(texts))


nlp = spacy.load("en_core_web_sm", exclude=["ner", "parser"])
scode = nlp.add_pipe("sts_scode")
for level in ("paragraph2sentence", "sentence2phrase"):
    texts = [
        t
        for split in ("train", "test")
        for side in clss2014(args.gold, split, level)[:2]
        for t in side
    ]
    ours, theirs = (
        best_of_three(scode.fit, list(nlp.pipe(texts))),
        best_of_three(tfidf_and_svd, texts),
    )
    report(f"Fit of {level} ({ours:.2f} s) / TF-IDF and SVD", ours / theirs, at_most=2)

blank = spacy.blank("en")
scode = blank.add_pipe("sts_scode", config={"normalisation": "lower"})
docs = list(blank.pipe(islice(Corpus(args.corpus).texts(), 0, 200_000, 4)))
few, many = best_of_three(scode.fit, docs[::10]), best_of_three(scode.fit, docs)
report(f"Fit of {len(docs):,} texts ({many:.1f} s) / a tenth of them", many / few, at_most=12)

model = NgramModel.from_disk(args.lm)
with tempfile.TemporaryDirectory() as folder:
    with open(arpa := Path(folder, "lm.arpa"), "w", encoding="utf8") as file:
        print("\\data\\", file=file)
        for n, level in enumerate(model.levels, start=1):
            print(f"ngram {n}={len(level.grams)}", file=file)
        for n, level in enumerate(model.levels, start=1):
            print(f"\n\\{n}-grams:", file=file)
            for gram, logprob, backoff in zip(*(part.tolist() for part in level)):
                words = " ".join(model.words[i] for i in gram)
                print(logprob, words, *[backoff][: bool(backoff)], sep="\t", file=file)
        print("\n\\end\\", file=file)
    peer = kenlm.Model(str(arpa))


def whole_vocabulary(words, i):
    """The left context is scored once, and each word with the three after it."""
    left, a, b = kenlm.State(), kenlm.State(), kenlm.State()
    peer.BeginSentenceWrite(left)
    for word in words[:i]:
        peer.BaseScore(left, word, a)
        left, a = a, left
    right, scores = [*words, "</s>"][i + 1 : i + 4], []
    for word in model.words[3:]:
        score = peer.BaseScore(left, word, a)
        for following in right:
            score += peer.BaseScore(a, following, b)
            a, b = b, a
        scores.append(score)
    return heapq.nlargest(100, scores)


docs = list(blank.pipe(clss2014(args.gold, "train", "sentence2phrase").left))
tokens = read_terms(docs, "text")
ours = best_of_three(model.substitutes, tokens, np.arange(len(tokens.ids))) / len(tokens.ids)
places = [([token.text for token in doc], i) for doc in docs[:5] for i in range(len(doc))]
theirs = timed(lambda: [whole_vocabulary(*place) for place in places])[1] / len(places)
print(
    f"{len(model.words):,} words: {1 / ours:,.0f} positions a second, and kenlm {1 / theirs:,.0f}"
)
report("Substitutes' speed / kenlm's", theirs / ours, at_least=20)
