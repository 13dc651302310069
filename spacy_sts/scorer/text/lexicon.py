"""Splitting texts into words, by their characters alone.

1. A text is cut at its spaces into chunks.
2. `chunks` splits each chunk into atoms, and `accents` restores those left out. The result is
   remembered, as most chunks recur.
3. `values` reads the numbers, units, times and dates among the atoms.
4. Two words that the language or the table knows as one are joined.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain, count, pairwise

import numpy as np

from ...arrays.terms import Terms
from ..languages.notation import notation_of
from ..languages.rules import Rules
from .accents import Accents
from .atoms import BOUNDARY, Atom
from .chunks import ChunkReader, chunks_of, placed_chunks
from .phrases import Reading
from .values import ValueReader

# Counts the changes to how text is read. Stored words are valid only under the same number.
READING = 4

_MEMO_CHARACTERS = 300_000  # about 40,000 chunks, which take 8 MB
_LOOKAHEAD = [""] * 16
# Latin and Cyrillic letters that `normalise` leaves as they are.
_PLAIN_LETTERS = re.compile("[A-Za-zÀ-ÖØ-öø-įŁ-ňŊ-žЁА-яё]+")
_HYPHENATED = re.compile(r"[A-Za-z]+(?:-[A-Za-z]+)+[.,]?")
_SENTENCE_MARKS = '.,?!;:"'


class _ChunkMemo(dict[str, tuple[str, ...]]):
    """The atoms of each chunk seen so far, and which of those atoms may start a value."""

    def __init__(self, lexicon: "Lexicon") -> None:
        self._lexicon = lexicon
        self.starters: set[str] = set()
        self.characters = 0

    def __missing__(self, chunk: str) -> tuple[str, ...]:
        lexicon = self._lexicon
        if word := lexicon.plain_word(chunk):
            atoms: tuple[str, ...] = (word,)
        elif chunk.isdigit() and chunk.isascii():
            atoms = (chunk,)
            self.starters.add(chunk)
        elif _HYPHENATED.fullmatch(chunk) and all(
            parts := tuple(map(lexicon.plain_word, chunk.split("-")))
        ):
            atoms = parts
        else:
            atoms = tuple(atom.text for atom in lexicon.atoms_of(chunk))
            self.starters.update(filter(lexicon.values.starts_value, atoms))
        self.characters += len(chunk)
        self[chunk] = atoms
        return atoms


class Lexicon:
    """Reads the texts of one language.

    compounds: a table's own spellings, such as "wi fi" for "wifi", or "login" for "log in".
    accents: those of the table's words, for a language in which they matter.
    """

    def __init__(
        self,
        rules: Rules,
        compounds: Mapping[str, str] | None = None,
        accents: Accents | None = None,
    ) -> None:
        notation = notation_of(rules)
        self.chunks, self._accents = ChunkReader(rules, notation), accents
        self.values = ValueReader(rules, notation, self._spelling_atoms)
        spellings = {**(compounds or {}), **rules.phrases}
        self._split = {word: parts.split() for word, parts in spellings.items() if " " not in word}
        self._joined = {tuple(k.split()): v.split() for k, v in spellings.items() if " " in k}
        self._phrase_openers = {first for first, _ in self._joined}
        self._phrase_closers = {second for _, second in self._joined}
        # The words of plain letters that may be read as something else, or may start a value.
        self._irregular = {*rules.spellings, *self.chunks.closing, *self._split, "no"}
        self._irregular |= {word.lower() for word in self.values.starters}
        self._exact = {*self.chunks.closing, *notation.short_magnitudes, *notation.short_months}
        self._exact |= notation.small_words
        self._keeps_accents, self._letters = (
            not rules.folds_accents,
            str.maketrans(dict(rules.letters)),
        )
        self._memo = _ChunkMemo(self)

    def plain_word(self, chunk: str) -> str:
        """Read the usual chunk, which is one ordinary word. Returns an empty string for any other."""
        bare = chunk.rstrip(_SENTENCE_MARKS).removeprefix('"')
        if bare.isascii():
            word = bare.lower() if bare.isalpha() else ""
            if self._accents:
                word = self._restored(word)
        elif self._keeps_accents and _PLAIN_LETTERS.fullmatch(bare):
            word = bare.lower().translate(self._letters)
        else:
            return ""
        return "" if word in self._irregular else word

    def _restored(self, word: str) -> str:
        """Return a word with the accents that it surely lacks."""
        if self._accents is None or not word.isascii() or not word.isalpha() or word in self._exact:
            return word
        return self._accents.restored(word)

    def _spelling_atoms(self, spelling: str) -> list[str]:
        """Return the atoms of a unit's name or of another spelling that CLDR lists."""
        if spelling.isalpha() and spelling.isascii():
            return [spelling if spelling in self.values.starters else spelling.lower()]
        atoms = (atom.text for chunk in spelling.split() for atom in self.chunks.read(chunk))
        return [atom for atom in atoms if atom != BOUNDARY] or [spelling]

    def atoms_of(self, chunk: str) -> list[Atom]:
        """Return the atoms of a chunk, with the table's compounds split."""
        return [
            Atom(part, start, end)
            for text, start, end in self.chunks.read(chunk)
            for part in self._split.get(text) or (self._restored(text),)
        ]

    def words(self, text: str) -> list[str]:
        """Return the words of a text. One with none keeps its punctuation, to equal itself."""
        memo = self._memo
        if memo.characters > _MEMO_CHARACTERS:
            memo = self._memo = _ChunkMemo(self)
        words = list(chain.from_iterable(map(memo.__getitem__, chunks_of(text))))
        # Pairs are slow to look up, so first see whether any phrase's second word is there.
        may_join = not self._phrase_closers.isdisjoint(words)
        has_phrase = may_join and not self._joined.keys().isdisjoint(pairwise(words))
        if has_phrase or not memo.starters.isdisjoint(words):
            atoms, words, done = words, [], 0
            for first, stop, readings in self._rewrites(atoms, text, memo.starters, has_phrase):
                words += atoms[done:first]
                words += [reading.word for reading in readings]
                done = stop
            words += atoms[done:]
        return words or chunks_of(text)

    def placed_words(self, text: str) -> list[Atom]:
        """Return the same words as `words`, each with its place among the text's characters."""
        chunks = placed_chunks(text)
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
            elif atom == BOUNDARY:
                rewrites.append((i, i + 1, []))
            elif atom in starters:
                rewrite = self.values.read(padded, i, text)
                if rewrite[0] < done:  # it begins with an article that an earlier value has used
                    continue
                rewrites.append(rewrite)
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
