"""Banking77 from ten examples a label, with the encoder: the nearest example, and `sts_textcat`."""

from functools import cache

import numpy as np
import spacy
from labelled import banking77
from timing import arguments, report

import spacy_sts

args = arguments(__doc__, split="test", draws=5)
examples, questions = banking77(args.gold, args.split)
nlp = spacy.blank("en")
encoder = nlp.add_pipe("sts", config={"encoder": True}).stored.encoder
textcat = nlp.add_pipe("sts_textcat", config={"min_score": 0})

# Every draw asks the same questions, so each text is encoded only once.
encode = encoder.encode
vector_of = cache(lambda text: encode([text])[0])
encoder.encode = lambda texts: np.array([vector_of(text) for text in texts])

nearest, classified = [], []
for seed in range(args.draws):
    train, index = examples.few_of_each(10, seed), spacy_sts.Index(nlp)
    index.add(train.texts, train.labels.tolist())
    found = [hits[0].id for hits in index.search_many(questions.texts, k=1)]
    nearest.append(100 * np.mean(questions.labels == found))
    textcat.fit(train.texts, train.labels)
    found = [max(doc.cats, key=doc.cats.get) for doc in nlp.pipe(questions.texts)]
    classified.append(100 * np.mean(questions.labels == found))
report("Nearest example", np.mean(nearest), at_least=83)
report("sts_textcat", np.mean(classified), at_least=84.5)
