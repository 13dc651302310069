"""Unlabelled pairs in which people said the same thing twice, from NLTK's data packages.

Neighbours mined from one corpus seldom agree in meaning without agreeing in wording. These do.
"""

import html
import random
import re
from collections.abc import Iterator
from pathlib import Path

from .nltk_packages import nltk_corpus

Pair = tuple[str, str]


def definition_pairs() -> Iterator[Pair]:
    """FrameNet's definition of a word beside WordNet's."""
    wordnet, root = nltk_corpus("wordnet"), Path(nltk_corpus("framenet", "framenet_v17").root)
    entry = re.compile(
        r'<lexUnit[^>]* name="([a-z]+)\.([nva])"[^>]*>\s*<definition>\w+: ?([^<]{15,})<'
    )
    for file in sorted(root.glob("frame/*.xml")):
        for word, pos, definition in entry.findall(file.read_text("utf8")):
            for synset in wordnet.synsets(word, pos)[:1]:
                yield " ".join(html.unescape(definition).split()), synset.definition()


def _words() -> Iterator[Pair]:
    """A common word beside its gloss, a related word, or that word's gloss."""
    rng = random.Random(0)
    for synset in nltk_corpus("wordnet").all_synsets():
        if synset.lemmas()[0].count():
            related = sorted([*synset.hypernyms(), *synset.similar_tos(), *synset.hyponyms()[:1]])
            other = rng.choice(related) if related and rng.random() < 0.5 else synset
            word, name = synset.lemma_names()[0], other.lemma_names()[-1]
            partner = name if name != word and rng.random() < 0.5 else other.definition()
            yield word.replace("_", " "), partner.split(";")[0].replace("_", " ")


def _entailments() -> Iterator[Pair]:
    """A passage beside a short claim about it, from the RTE challenges."""
    rte = nltk_corpus("rte")
    for pair in rte.pairs([file for file in rte.fileids() if file.endswith(".xml")]):
        if len(pair.text.split()) <= 45:
            yield pair.text.strip(), pair.hyp.strip()


def natural_pairs(count: int) -> dict[str, list[Pair]]:
    """Up to `count` pairs of each kind."""
    kinds = {"definitions": definition_pairs, "words": _words, "entailments": _entailments}
    found = {name: sorted(set(read())) for name, read in kinds.items()}
    return {name: random.Random(0).sample(p, min(count, len(p))) for name, p in found.items()}
