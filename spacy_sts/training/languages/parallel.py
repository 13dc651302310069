"""Sentences beside their English originals, and how often each word translates each other."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from ...arrays.terms import Terms, spread
from ...evaluation.gold import held_out_texts, stsb
from . import sources

_MOST_WORDS = 45
_LEAST_COSINE = 0.5  # of a sentence and its translation, before any training on sentences
_LENGTH_RATIO = 1.5  # past this, one of the two is likely to hold a further sentence
_ITERATIONS, _DIAGONAL, _UNALIGNED = 4, 3.0, 0.02

Translations = list[tuple[str, str]]  # the English sentence comes second
Embed = Callable[[Sequence[str]], np.ndarray]


def benchmark_translations(gold: Path, lang: str) -> Translations:
    """Return the STS Benchmark's training sentences, less those that a held-out set has too."""
    held_out, english, own = held_out_texts(gold), stsb(gold, "train"), stsb(gold, "train", lang)
    both = zip(own.left + own.right, english.left + english.right)
    return list(dict.fromkeys(pair for pair in both if pair[1].strip() not in held_out))


def _sittings(folder: str) -> dict[str, list[str]]:
    """Return the sentences of each sitting of the European Parliament, by its date."""
    sittings = {}
    for date, text in sources.europarl(folder).items():
        # The corpus has spaces around apostrophes, and before punctuation.
        lines = text.replace(" ' s ", "'s ").replace("' ", "'").splitlines()
        sittings[date] = [s for s in lines if 3 <= len(s.split()) <= _MOST_WORDS]
    return sittings


def europarl_translations(lang: str, embed: Embed, embed_english: Embed) -> Translations:
    """Pair the sentences of each sitting that are each other's nearest. NLTK has them unaligned."""
    name, _ = sources.NAMES[lang]
    if not name:
        return []
    found, english = [], _sittings("english")
    for date, own in _sittings(name).items():
        if theirs := english.get(date):
            cosines = embed(own) @ embed_english(theirs).T
            back = cosines.argmax(axis=0)
            for i, j in enumerate(cosines.argmax(axis=1).tolist()):
                ratio = len(own[i]) / len(theirs[j]) / 1.1  # English is the shortest
                is_alike = cosines[i, j] > _LEAST_COSINE and max(ratio, 1 / ratio) < _LENGTH_RATIO
                if back[j] == i and is_alike:
                    found.append((own[i], theirs[j]))
    return list(dict.fromkeys(found))


def aligned_counts(own: Terms, lemmas: np.ndarray, english: Terms) -> sparse.csr_array:
    """Return (own words, English words): how often the first translates the second.

    This is IBM Model 1, with fast_align's preference for the diagonal.
    lemmas: (own words,), a number for each one's lemma. The forms of a lemma learn together.
    """
    # One cell for each token, with each English token of the same sentence.
    theirs, starts = spread(english.offsets, own.owners)
    ours = np.repeat(np.arange(len(own.ids)), np.diff(starts))
    prior = np.exp(-_DIAGONAL * np.abs(_positions(own)[ours] - _positions(english)[theirs]))
    width = len(english.strings)
    pairs, cells = np.unique(
        lemmas[own.ids][ours] * width + english.ids[theirs], return_inverse=True
    )
    probabilities = np.ones(len(pairs))  # of the lemma, given the English word
    for _ in range(_ITERATIONS):
        shares = prior * probabilities[cells]
        shares /= np.bincount(ours, shares)[ours] + _UNALIGNED * probabilities.mean()
        counts = np.bincount(cells, shares)
        probabilities = counts / (np.bincount(pairs % width, counts)[pairs % width] + 1)
    likely = shares > 0.1
    places = own.ids[ours[likely]], english.ids[theirs[likely]]
    return sparse.csr_array((shares[likely], places), (len(own.strings), width))


def _positions(terms: Terms) -> np.ndarray:
    """Return each token's place in its text, from 0 to 1."""
    owners = terms.owners
    return (np.arange(len(owners)) - terms.offsets[owners] + 0.5) / np.diff(terms.offsets)[owners]
