"""Translations from Wiktionary, which the Extended Open Multilingual Wordnet links to WordNet."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from ...corpora.nltk_packages import nltk_corpus
from ...scorer.languages.rules import Rules
from . import sources
from .units import plain


@cache
def _english_words(synset: str) -> dict[str, float]:
    """Return the words of a synset such as 02084071-n, weighted by their use in that sense."""
    offset, _, part = synset.partition("-")
    lemmas = nltk_corpus("wordnet").synset_from_pos_and_offset(part, int(offset)).lemmas()
    return {
        lemma.name().lower(): (lemma.count() + (1 if rank == 0 else 0.3)) ** 0.5
        for rank, lemma in enumerate(lemmas)
        if lemma.name().isalpha()
    }


def dictionary(lang: str) -> dict[str, dict[str, float]]:
    """Return each word's English translations, with a weight for how usual each is."""
    found: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for line in sources.wiktionary(lang).splitlines()[1:]:
        synset, _, word = line.split("\t")[:3]
        if (word := word.replace("\N{COMBINING ACUTE ACCENT}", "")).isalpha():
            for english, weight in _english_words(synset).items():
                found[word][english] += weight
    return {word: dict(weights) for word, weights in found.items()}


def by_plain_spelling(
    entries: Mapping[str, Mapping[str, float]], rules: Rules
) -> dict[str, dict[str, float]]:
    """Merge the entries that the scorer reads alike, such as "Essen" and "essen"."""
    merged: dict[str, dict[str, float]] = defaultdict(dict)
    for word, weights in entries.items():
        merged[plain(word, rules)].update(weights)
    return dict(merged)
