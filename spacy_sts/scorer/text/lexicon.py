"""Splitting texts into words, by their characters alone.

1. A text is cut at its spaces into chunks.
2. `chunks` splits each chunk into atoms. The result is remembered, as most chunks recur.
3. `values` reads the numbers, units, times and dates among the atoms.
4. Two words that the language or the table knows as one are joined.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, count, pairwise
from re import finditer

import numpy as np

from ...arrays.terms import Terms
from ..languages.rules import Rules
from .chunks import Atom, ChunkReader
from .values import Reading, ValueReader

# Counts the changes to how text is read. Stored words are valid only under the same number.
READING = 3

_MEMO_CHARACTERS = 300_000  # about 40,000 chunks, which take 8 MB
_LOOKAHEAD = [""] * 8
_SENTENCE_MARKS = ".,?!;:"


def unit_spellings(rules: Rules) -> dict[str, str]:
    """Return each name and abbreviation of a unit, with the name that it is read as."""
    spellings: dict[str, str] = {}
    for line in filter(None, rules.units):
        names, _, abbreviations = (part.split() for part in line.partition(":"))
        spellings |= {name: name for name in names} | dict.fromkeys(abbreviations, names[0])
    return spellings


class _ChunkMemo(dict[str, tuple[str, ...]]):
    """The atoms of each chunk seen so far, and which of those atoms may start a value."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self.starters: set[str] = set()
        self.characters = 0

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        lexicon = self._lexicon
        bare = chunk.rstrip(_SENTENCE_MARKS)
        word = bare.lower()
        if bare.isalpha() and bare.isascii() and word not in lexicon.irregular:
            atoms: tuple[str, ...] = (word,)  # the usual chunk: one plain word
        else:
            atoms = tuple(atom.text for atom in lexicon.atoms_of(chunk))
            self.starters.update(filter(lexicon.values.starts_value, atoms))
        self.characters += len(chunk)
        self[chunk] = atoms
        return atoms


class Lexicon:
    """Reads the texts of one language.

    compounds: a table's own spellings, such as "wi fi" for "wifi", or "login" for "log in".
    """

    def __init__(self, rules: Rules, compounds: Mapping[str, str] | None = None) -> None:
        units = unit_spellings(rules)
        self.chunks, self.values = ChunkReader(rules, units), ValueReader(rules, units)
        spellings = {**(compounds or {}), **rules.phrases}
        self._split = {word: parts.split() for word, parts in spellings.items() if " " not in word}
        self._joined = {tuple(k.split()): v.split() for k, v in spellings.items() if " " in k}
        self._phrase_openers = {first for first, _ in self._joined}
        # The words of plain letters that may be read as something else, or may start a value.
        self.irregular = {*rules.spellings, *rules.numbers, *rules.magnitudes, *self._split, "no"}
        self.irregular |= {word.lower() for word in self.values.starters}
        self._memo = _ChunkMemo(self)

    def atoms_of(self, chunk: str) -> list[Atom]:
        """Return the atoms of a chunk, with the table's compounds split."""
        return [
            Atom(part, start, end)
            for text, start, end in self.chunks.read(chunk)
            for part in self._split.get(text, (text,))
        ]

    def words(self, text: str) -> list[str]:
        """Return the words of a text. One with none keeps its punctuation, to equal itself."""
        memo = self._memo
        if memo.characters > _MEMO_CHARACTERS:
            memo = self._memo = _ChunkMemo(self)
        words = list(chain.from_iterable(map(memo.__getitem__, text.split())))
        has_phrase = not self._joined.keys().isdisjoint(pairwise(words))
        if has_phrase or not memo.starters.isdisjoint(words):
            atoms, words, done = words, [], 0
            for first, stop, readings in self._rewrites(atoms, text, memo.starters, has_phrase):
                words += atoms[done:first]
                words += [reading.word for reading in readings]
                done = stop
            words += atoms[done:]
        return words or text.split()

    def placed_words(self, text: str) -> list[Atom]:
        """Return the same words as `words`, each with its place among the text's characters."""
        chunks = [Atom(match[0], *match.span()) for match in finditer(r"\S+", text)]
        atoms = [
            Atom(atom.text, chunk.start + atom.start, chunk.start + atom.end)
            for chunk in chunks
            for atom in self.atoms_of(chunk.text)
        ]
        strings = [atom.text for atom in atoms]
        starters = set(filter(self.values.starts_value, strings))
        words: list[Atom] = []
        done = 0
        for first, stop, readings in self._rewrites(strings, text, starters, has_phrase=True):
            words += atoms[done:first]
            for word, i, j in readings:
                start = min(atom.start for atom in atoms[i:j])
                words.append(Atom(word, start, max(atom.end for atom in atoms[i:j])))
            done = stop
        return words + atoms[done:] or chunks

    def _rewrites(
        self, atoms: list[str], text: str, starters: set[str], has_phrase: bool
    ) -> list[tuple[int, int, list[Reading]]]:
        """Return each range of atoms that is read as other words, with those words, in order."""
        padded, rewrites, done = atoms + _LOOKAHEAD, [], 0
        openers = self._phrase_openers if has_phrase else ()
        for i in [i for i, atom in enumerate(atoms) if atom in starters or atom in openers]:
            atom = atoms[i]
            if i < done:
                continue
            if has_phrase and (joined := self._joined.get((atom, padded[i + 1]))):
                one_each = len(joined) == 2
                spans = [(i, i + 1), (i + 1, i + 2)] if one_each else [(i, i + 2)] * len(joined)
                rewrites.append((i, i + 2, [Reading(w, *span) for w, span in zip(joined, spans)]))
            elif atom in starters:
                rewrites.append(self.values.read(padded, i, text))
            else:
                continue
            done = rewrites[-1][1]
        return rewrites

    def split(self, texts: Iterable[str]) -> Terms:
        """Return the words of many texts."""
        index: dict[str, int] = defaultdict(count().__next__)
        ids: list[int] = []
        offsets = [0]
        for text in texts:
            ids += map(index.__getitem__, self.words(text))
            offsets.append(len(ids))
        no_heads = np.full(len(ids), -1)
        return Terms(list(index), np.array(ids, np.int64), np.array(offsets, np.int64), no_heads)
