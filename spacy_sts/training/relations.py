"""Dictionary forms, synonyms and antonyms, which word vectors alone do not tell apart."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..corpora.nltk_packages import nltk_corpus
from ..spaces.table import Table

_COMMON_SENSES = 3


class Relations(NamedTuple):
    stems: Mapping[str, str] = {}
    synonyms: Iterable[tuple[str, str]] = ()
    antonyms: Iterable[tuple[str, str]] = ()

    @classmethod
    def from_wordnet(cls, entries: Sequence[str]) -> "Relations":
        wordnet = nltk_corpus("wordnet")
        words = {entry for entry in entries if entry.isalpha() and len(entry) > 1}

        def uses(form: str) -> int:
            return sum(lemma.count() for lemma in wordnet.lemmas(form))

        stems = {}
        for word in words:
            forms = {form for pos in "nvar" for form in wordnet._morphy(word, pos)} & words
            stems[word] = max(sorted(forms), key=uses) if len(forms) > 1 else min(forms or [word])
        synonyms, antonyms = set(), set()
        for word in words:
            for pos in "nvar":
                for rank, lemma in enumerate(wordnet.lemmas(word, pos)):
                    opposites = [other.synset() for other in lemma.antonyms()]
                    antonyms |= {(word, other.name()) for other in lemma.antonyms()}
                    if rank >= _COMMON_SENSES:
                        continue
                    synonyms |= {(word, name.lower()) for name in lemma.synset().lemma_names()}
                    if rank == 0 and lemma.synset().pos() == "s":  # "huge" opposes what "big" does
                        heads = lemma.synset().similar_tos()
                        opposites = [a.synset() for h in heads for a in h.lemmas()[0].antonyms()]
                    antonyms |= {(word, name) for s in opposites for name in s.lemma_names()}
        return cls(stems, synonyms, antonyms)

    @classmethod
    def from_table(cls, table: Table) -> "Relations":
        entries = table.entries

        def pairs(name: str) -> list[tuple[str, str]]:
            return [(entries[k >> 32], entries[k & 0xFFFFFFFF]) for k in table.arrays[name].tolist()]

        stems = dict(zip(entries, (entries[row] for row in table.arrays["stems"])))
        return cls(stems, pairs("synonyms"), pairs("antonyms"))

    def arrays(self, rows: Mapping[str, int]) -> dict[str, np.ndarray]:
        """As a table with these rows stores them."""
        stem = {word: rows.get(self.stems.get(word, word), row) for word, row in rows.items()}

        def keys(pairs: Iterable[tuple[str, str]]) -> np.ndarray:
            both = [(stem[a], stem[b]) for a, b in pairs if a in stem and b in stem]
            found = {k for a, b in both if a != b for k in (a << 32 | b, b << 32 | a)}
            return np.array(sorted(found), np.int64)

        return {
            "stems": np.array(list(stem.values()), np.int32),
            "synonyms": keys(self.synonyms),
            "antonyms": keys(self.antonyms),
        }
