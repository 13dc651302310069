"""Pairs made by rule, for changes whose effect needs no teacher: negation, typos, word order.

The labels follow the STS guidelines. A change that keeps the meaning stays near 5. One that
reverses it leaves two texts that "share some details", which is about 2.
"""

import random
import re
from collections.abc import Callable, Sequence

import numpy as np

from ...arrays.dense import unit
from ...arrays.pairs import Pairs
from ...scorer.languages import rules_for
from ...scorer.table import WordTable

_AUXILIARY = re.compile(r"\b(is|are|was|were|will|would|can|could|should|has|have|had|do|does)\b")
_NEGATIVE = re.compile(r"\b(not|no|never|nothing|without|cannot)\b|n't", re.IGNORECASE)
_CLAUSE = re.compile(
    r"^((?:An?|The) (?:\w+ )?\w+) (is|are) (\w{3,})ing ((?:an?|the) (?:\w+ )?\w+)\b"
)
_TWO_PHRASES = re.compile(
    r"^(.*?) (from|to|in|on|at|for|into) ((?:the |a )?\w+) (from|to|in|on|at|for|into) "
    r"((?:the |a )?\w+)([.?!]?)$"
)
_TWO_NOUNS = re.compile(r"^((?:An?|The) )(\w+)( (?:\w+ ){1,3}(?:an?|the) )(\w+)(\b.*)")


def _related(table: WordTable, relation: str, least: float) -> dict[str, str]:
    """Return for each common word the closest form of a related one: "rose" and "fell".

    least: the lowest cosine of the two.
    """
    entries, vectors = table.entries, unit(table.vectors)
    forms: dict[int, list[int]] = {}
    for row in np.flatnonzero(table.arrays["counts"] >= 20).tolist():
        forms.setdefault(int(table.arrays["stems"][row]), []).append(row)
    best: dict[str, tuple[float, str]] = {}
    for key in table.arrays[relation].tolist():
        for row in forms.get(key >> 32, ()):
            for other in forms.get(key & 0xFFFFFFFF, ()):
                found = (float(vectors[row] @ vectors[other]), entries[other])
                if found[1][:4] != entries[row][:4]:
                    best[entries[row]] = max(found, best.get(entries[row], found))
    skip = set(table.meta["lexicon"]["function"])
    return {w: other for w, (cosine, other) in best.items() if cosine > least and w not in skip}


class Editor:
    """Each edit returns a changed text, or None if it does not apply."""

    def __init__(self, table: WordTable, seed: int) -> None:
        self.rng = random.Random(seed)
        self.rules = rules_for(table.meta["lang"])
        self.antonyms = _related(table, "antonyms", 0.3)
        self.synonyms = _related(table, "synonyms", 0.45)

    def _replace(self, text: str, pattern: str, change: Callable[[str], str | None]) -> str | None:
        options = [(m, new) for m in re.finditer(pattern, text) if (new := change(m[0]))]
        if not options:
            return None
        match, new = self.rng.choice(options)
        return text[: match.start()] + new + text[match.end() :]

    def negate(self, text: str) -> str | None:
        match = _AUXILIARY.search(text)
        if _NEGATIVE.search(text):
            return None
        word = self.rng.choice([" not", " not", " not", " never"])
        if match:
            return text[: match.end()] + word + text[match.end() :]
        return self._replace(text, r"(?<= )[a-z]{3,}ed\b", lambda verb: f"did not {verb[:-2]}")

    def oppose(self, text: str) -> str | None:
        return self._replace(text, r"\b[a-z]{3,}\b", self.antonyms.get)

    def deny_opposite(self, text: str) -> str | None:
        """Say "is not cheap" for "is expensive"."""
        if _NEGATIVE.search(text):
            return None
        place = r"(?:(?<= is )|(?<= are )|(?<= was ))[a-z]{3,}\b"
        return self._replace(
            text, place, lambda w: f"not {self.antonyms[w]}" if w in self.antonyms else None
        )

    def reword(self, text: str) -> str | None:
        new = re.sub(r"[a-z]{3,}", lambda word: self.synonyms.get(word[0], word[0]), text)
        return new if new != text else None

    def renumber(self, text: str) -> str | None:
        def change(digits: str) -> str:
            value = int(digits)
            return str(
                self.rng.choice([value * 3 + 2, value + self.rng.randint(3, 9), value * 40 + 1])
            )

        return self._replace(text, r"(?<![\w.,])\d{1,3}(?![\w.,])", change)

    def swap_roles(self, text: str) -> str | None:
        if (m := _TWO_PHRASES.match(text)) and m[2] != m[4] and m[3] != m[5]:
            return f"{m[1]} {m[2]} {m[5]} {m[4]} {m[3]}{m[6]}"
        if (m := _CLAUSE.match(text)) and self.rng.random() < 0.3:
            return f"{m[1]} {m[2]} being {m[3]}ed by {m[4]}{text[m.end() :]}"
        if (m := _TWO_NOUNS.match(text)) and m[2] != m[4] and not re.search("and|or|with", m[3]):
            return m[1] + m[4] + m[3] + m[2] + m[5]
        return None

    def reorder(self, text: str) -> str | None:
        if m := _CLAUSE.match(text):
            return f"{m[4]} {m[2]} being {m[3]}ed by {m[1].lower()}{text[m.end() :]}"
        if m := _TWO_PHRASES.match(text):
            return f"{m[1]} {m[4]} {m[5]} {m[2]} {m[3]}{m[6]}"
        if m := re.match(r"^(.{12,}?), (.{12,}?)[.?!]?$", text):
            return f"{m[2]}, {m[1]}"
        return None

    def shuffle(self, text: str) -> str | None:
        """Put the words in a random order, in which they no longer say anything."""
        words = text.rstrip(".?!").split()
        if self.rng.random() < 0.5:
            words = [word for word in words if len(word) > 3]
        return " ".join(self.rng.sample(words, len(words))) if len(words) >= 6 else None

    def respace(self, text: str) -> str | None:
        """Write two words as one, or one as two."""
        if self.rng.random() < 0.5:
            return self._replace(text, r"\b[a-z]{4,} [a-z]{2,}\b", lambda two: two.replace(" ", ""))

        def cut(word: str) -> str:
            i = self.rng.randint(2, len(word) - 2)
            return word[:i] + self.rng.choice(" -") + word[i:]

        return self._replace(text, r"\b[A-Za-z]{4,}\b", cut)

    def misspell(self, text: str) -> str | None:
        def slip(word: str) -> str:
            i = self.rng.randrange(1, len(word) - 1)
            middle = self.rng.choice(
                [word[i + 1] + word[i], word[i + 1], word[i] + word[i : i + 2]]
            )
            return word[:i] + middle + word[i + 2 :]

        return self._replace(text, r"[a-z]{5,}", slip)

    def add_courtesy(self, text: str) -> str:
        opening, closing = map(self.rng.choice, (self.rules.openings, self.rules.closings))
        return self.rng.choice(
            [f"{opening} {text}", f"{text} {closing}", f"{opening} {text} {closing}"]
        )

    def rename(self, text: str) -> tuple[str, str] | None:
        """Return the text twice, with one name replaced by two that no table knows."""
        match = re.search(r"(?<=[a-z] )[A-Z][a-z]{3,}", text)
        if not match:
            return None

        def invented() -> str:
            letters = [self.rng.choice("bdfgklmprstvxz") + self.rng.choice("aeiou") for _ in "abc"]
            return text[: match.start()] + "".join(letters).title() + text[match.end() :]

        return invented(), invented()


def edited_pairs(pairs: Pairs, table: WordTable, each: int, seed: int = 0) -> Pairs:
    """Return up to `each` pairs for each kind of edit: half from equal texts, half from close pairs."""
    editor = Editor(table, seed)
    # Each edit, and the share of the label that it leaves.
    edits = {
        editor.negate: 0.38,
        editor.oppose: 0.42,
        editor.reword: 0.9,
        editor.renumber: 0.7,
        editor.swap_roles: 0.56,
        editor.reorder: 0.96,
        editor.shuffle: 0.5,
        editor.deny_opposite: 0.86,
        editor.respace: 0.98,
        editor.misspell: 0.98,
        editor.add_courtesy: 0.95,
    }
    equal = [(text, text, 5.0) for text in dict.fromkeys(pairs.left)]
    close = [row for row in zip(pairs.left, pairs.right, pairs.gold.tolist()) if row[2] >= 3.6]
    rows: list[tuple[str, str, float]] = []
    for edit, kept in edits.items():
        for source in (equal, close):
            made = []
            for a, b, label in editor.rng.sample(source, len(source)):
                if (new := edit(b)) and not (edit == editor.negate and _NEGATIVE.search(a)):
                    # One changed word says less about a long text.
                    spared = (1 - kept) * min(0.4, max(0, len(b.split()) - 8) / 40)
                    made.append((a, new, label * (kept + spared)))
                if len(made) >= each // 2:
                    break
            rows += made
    renamed = filter(None, (editor.rename(text) for text, _, _ in equal))
    rows += [(a, b, min(3.6, 2.2 + len(a) / 100)) for (a, b), _ in zip(renamed, range(each // 3))]
    return _as_pairs(rows)


def joined_pairs(pairs: Pairs, count: int, seed: int = 0) -> Pairs:
    """Return paragraphs, made by joining pairs of like labels. The label is their mean, by length."""
    rng = np.random.default_rng(seed)
    by_label = np.argsort(pairs.gold, kind="stable")
    rows = []
    for _ in range(count):
        size = int(np.exp(rng.uniform(np.log(2), np.log(40))))  # sentences
        # Quantiles of the labels around one centre, reflected at 0 and 1.
        quantiles = rng.uniform(-0.1, 1.1) + rng.normal(0, rng.choice([0.05, 0.3]), size)
        quantiles = np.abs(1 - np.abs(1 - quantiles)).clip(0, 0.99999)
        chosen = by_label[(quantiles * len(by_label)).astype(int)]
        left, right = [pairs.left[i] for i in chosen], [pairs.right[i] for i in chosen]
        labels = pairs.gold[chosen].astype(float)
        # In some paragraphs a share of the sentences is copied, and in some it is unrelated.
        for k in np.flatnonzero(rng.random(size) < rng.choice([0, 0, 0.3, 0.6, 0.9])):
            right[k], labels[k] = left[k], 5
        for k in np.flatnonzero(rng.random(size) < rng.choice([0, 0, 0, 0.3, 1])):
            right[k], labels[k] = pairs.right[rng.integers(len(by_label))], 0.2
        label = np.average(labels, weights=[len(a) + len(b) for a, b in zip(left, right)])
        if rng.random() < 0.3:
            rng.shuffle(right)
        rows.append((" ".join(left), " ".join(right), float(label)))
    return _as_pairs(rows)


def _as_pairs(rows: Sequence[tuple[str, str, float]]) -> Pairs:
    return Pairs([row[0] for row in rows], [row[1] for row in rows], np.array([r[2] for r in rows]))
