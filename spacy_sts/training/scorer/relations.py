"""What vectors blur: opposites, kinds, parts of speech, and which words may be swapped."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...corpora.nltk_packages import nltk_corpus
from ...scorer.table import WordTable
from .swaps import Swap

_PAIRS = ("synonyms", "antonyms", "hypernyms")

RelationArrays = dict[str, np.ndarray]  # of a table; `scorer.words` describes them


def no_relations(count: int) -> RelationArrays:
    """Return the arrays for `count` entries, of which none is related to another."""
    return {
        "stems": np.arange(count, dtype=np.int32),
        "families": np.full((count, 2), -1, np.int32),
        "parts": np.zeros((count, 3), np.uint8),
        **{name: np.empty(0, np.int64) for name in _PAIRS},
    }


def copied_relations(table: WordTable, entries: Sequence[str]) -> RelationArrays:
    """Return another table's relations, for the entries that it shares."""
    relations, rows = no_relations(len(entries)), {entry: row for row, entry in enumerate(entries)}
    moved = np.array([rows.get(entry, -1) for entry in table.entries])
    shared, stems = moved >= 0, moved[table.arrays["stems"]]
    relations["stems"][moved[shared]] = np.where(stems >= 0, stems, moved)[shared]
    for name in ("families", "parts"):
        relations[name][moved[shared]] = table.arrays[name][shared]

    def renumbered(pairs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the pairs that remain, sorted, and the position that each had."""
        a, b = moved[pairs >> 32], moved[pairs & 0xFFFFFFFF]
        remaining = np.flatnonzero((a >= 0) & (b >= 0))
        keys = (a << 32 | b)[remaining]
        return np.sort(keys), remaining[np.argsort(keys)]

    for name in _PAIRS:
        relations[name], _ = renumbered(table.arrays[name])
    relations["swaps"], positions = renumbered(table.relations.swaps)
    relations["verdicts"] = table.relations.verdicts[positions]
    return relations


def with_swaps(table: WordTable, swaps: Sequence[Swap]) -> WordTable:
    """Return a table that holds the verdicts on these swaps, by stem and in both directions."""
    stems, verdicts = table.arrays["stems"], defaultdict(list)
    for word, other, *verdict in swaps:
        if word in table.rows and other in table.rows:
            a, b = int(stems[table.rows[word]]), int(stems[table.rows[other]])
            for key in {a << 32 | b, b << 32 | a} if a != b else ():
                verdicts[key].append(verdict)
    keys = sorted(verdicts)
    means = np.array([np.mean(verdicts[key], axis=0) for key in keys]).reshape(-1, 2)
    added = {"swaps": np.array(keys, np.int64), "verdicts": np.round(255 * means).astype(np.uint8)}
    return WordTable(table.meta, {**table.arrays, **added})


def base_form(word: str) -> str:
    """Return a word's dictionary form by WordNet, as a verb if it can be one."""
    wordnet = nltk_corpus("wordnet")
    return wordnet.morphy(word, "v") or wordnet.morphy(word) or word


def _above(synset: Any) -> list[Any]:
    return sorted(synset.hypernyms() + synset.instance_hypernyms())


def _related_words(lemmas: Sequence[Any]) -> dict[str, list[str]]:
    """Return the words in each relation to one word.

    lemmas: the word's senses in one part of speech, the commonest first.
    """
    senses = [lemma.synset() for lemma in lemmas]
    opposites = [other for lemma in lemmas for other in lemma.antonyms()]
    close = [other.synset() for lemma in lemmas[:3] for other in lemma.antonyms()]
    if senses[0].pos() == "s":  # "huge" opposes what "big" does
        close += [
            a.synset() for head in senses[0].similar_tos() for a in head.lemmas()[0].antonyms()
        ]
    ancestors, level = [], senses[:2]
    for _ in range(3):
        level = [parent for synset in level for parent in _above(synset)]
        ancestors += level
    found = zip(_PAIRS, (senses[:3], close, ancestors))
    words = {name: [word for s in synsets for word in s.lemma_names()] for name, synsets in found}
    words["antonyms"] += [other.name() for other in opposites]
    return words


def _stems(wordnet: Any, rows: Mapping[str, int]) -> dict[str, int]:
    """Return the row of each word's dictionary form. Of several, the one most used counts."""

    def uses(form: str) -> int:
        return sum(lemma.count() for lemma in wordnet.lemmas(form))

    stems = {}
    for word in rows:
        forms = sorted({f for pos in "nvar" for f in wordnet._morphy(word, pos) if f in rows}) or [
            word
        ]
        stems[word] = rows[max(forms, key=uses) if len(forms) > 1 else forms[0]]
    return stems


def wordnet_relations(entries: Sequence[str]) -> RelationArrays:
    """Return what WordNet knows about these English words."""
    wordnet, relations = nltk_corpus("wordnet"), no_relations(len(entries))
    rows = {entry: row for row, entry in enumerate(entries) if entry.isalpha() and len(entry) > 1}
    stems, fields = _stems(wordnet, rows), dict[str, int]()
    pairs: dict[str, set[tuple[int, int]]] = {name: set() for name in _PAIRS}
    for word, row in rows.items():
        relations["stems"][row] = stems[word]
        for lemmas in filter(None, (wordnet.lemmas(word, pos) for pos in "nvar")):
            for name, others in _related_words(lemmas).items():
                pairs[name] |= {
                    (stems[word], stems[w]) for w in map(str.lower, others) if w in stems
                }
        senses = [
            [lemma for form in wordnet._morphy(word, pos) for lemma in wordnet.lemmas(form, pos)]
            for pos in "nva"
        ]
        if any(senses):
            uses = np.array([sum(lemma.count() + 0.2 for lemma in own) for own in senses])
            relations["parts"][row] = 255 * uses / uses.sum()
            main = max((s for own in senses for s in own), key=lambda lemma: lemma.count()).synset()
            parents = main.similar_tos() if main.pos() == "s" else _above(main)
            field = fields.setdefault(main.lexname(), len(fields))
            relations["families"][row] = parents[0].offset() if parents else -1, field
    for name, found in pairs.items():
        both = found if name == "hypernyms" else found | {(b, a) for a, b in found}
        relations[name] = np.array(sorted(a << 32 | b for a, b in both if a != b), np.int64)
    return relations
