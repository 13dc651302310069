"""Distilling a table: word vectors whose sums point where the teacher's sentence vectors do."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse
from spacy.language import Language
from tqdm import trange

from ...arrays.dense import unit
from ...arrays.kernels import kernel
from ...arrays.terms import Terms
from ...components.terms import read_terms
from ...errors import InputError
from ...scorer.lexicon import Lexicon
from ...scorer.table import WordTable
from ...scorer.wordpiece import MAX_WORD, fold, split_word
from ...storage.strings import pack_strings
from .lexicons import lexicon_settings
from .mining import MAX_WORDS
from .relations import copied_relations, no_relations, wordnet_relations
from .teachers import Teacher

MAX_TEXTS = 1_000_000
_LEAST_TEXTS = 20
_MOST_PIECES = 40_000
_BATCH = 20_000
_DIMENSIONS, _EPOCHS, _RATE = 256, 4, 0.3
_STIFFNESS = 0.05  # Adagrad's first accumulator: how firmly a row holds its start
_WHITENING = 0.4  # 0 keeps the teacher's axes as they are, and 1 makes them all equally long


@kernel
def train_epoch(
    table: np.ndarray,
    squares: np.ndarray,
    texts: tuple[np.ndarray, np.ndarray, np.ndarray],
    targets: np.ndarray,
    order: np.ndarray,
    rate: float,
) -> float:
    """One pass of row-wise Adagrad on 1 - cos(sum of a text's rows, its unit target).

    texts: a CSR matrix of how often each text holds each row. Returns the mean cosine.
    """
    indptr, rows, counts = texts
    total = np.empty(table.shape[1], np.float32)
    cosines = 0.0
    for text in order:
        total[:] = 0
        for p in range(indptr[text], indptr[text + 1]):
            for d in range(len(total)):
                total[d] += counts[p] * table[rows[p], d]
        length, dot = np.float32(1e-12), np.float32(0)
        for d in range(len(total)):
            length += total[d] * total[d]
            dot += total[d] * targets[text, d]
        length = np.sqrt(length)
        cosine = dot / length
        cosines += cosine
        for d in range(len(total)):  # from here on, the cosine's gradient
            total[d] = (targets[text, d] - cosine * total[d] / length) / length
        size = (1 - cosine * cosine) / (length * length)
        for p in range(indptr[text], indptr[text + 1]):
            squares[rows[p]] += counts[p] * counts[p] * size
            step = np.float32(rate * counts[p] / np.sqrt(squares[rows[p]]))
            for d in range(len(total)):
                table[rows[p], d] += step * total[d]
    return cosines / len(order)


class _Vocabulary:
    """The words of some texts, counted."""

    def __init__(self, nlp: Language, lexicon: Lexicon, texts: Sequence[str]) -> None:
        self.index: dict[str, int] = {}
        self.forms: Counter[str] = Counter()
        self.inside: Counter[str] = Counter()  # forms past the first word of a mixed-case text
        ids, lengths = [], []
        for start in range(0, len(texts), _BATCH):
            tokens = read_terms(list(map(nlp.make_doc, texts[start : start + _BATCH])), "text")
            self._count_forms(tokens)
            words, _ = lexicon.split(tokens)
            known = [self.index.setdefault(word, len(self.index)) for word in words.strings]
            ids.append(np.array(known, np.int64)[words.ids])
            lengths.append(np.diff(words.offsets))
        flat, offsets = np.concatenate(ids), np.cumsum([0, *np.concatenate(lengths)])
        self.matrix = sparse.csr_array((np.ones(len(flat), np.float32), flat, offsets))

    def _count_forms(self, tokens: Terms) -> None:
        capital = np.array([string[0].isupper() for string in tokens.strings])[tokens.ids]
        share = (tokens.text_sums(capital.astype(np.int64)) / np.diff(tokens.offsets))[
            tokens.owners
        ]
        later = np.arange(len(capital)) > tokens.offsets[tokens.owners]
        mixed = later & (share > 0) & (share < 0.6)
        for counter, ids in ((self.forms, tokens.ids), (self.inside, tokens.ids[mixed])):
            counter.update(dict(zip(tokens.strings, np.bincount(ids).tolist())))

    def name_shares(self, entries: Sequence[str]) -> np.ndarray:
        capitals, seen = Counter[str](), Counter[str]()
        for form, count in self.inside.items():
            seen[fold(form)] += count
            capitals[fold(form)] += count * form[0].isupper()
        return np.array([(capitals[entry] + 0.25) / (seen[entry] + 0.5) for entry in entries])

    def spoken(self, words: Sequence[str]) -> list[str]:
        """Each word as the teacher should see it: in its commonest spelling, if that has accents."""
        forms = {fold(form): form for form, _ in reversed(self.forms.most_common())}
        return [word if forms.get(word, "").isascii() else forms[word] for word in words]


def _short_pieces(texts: Sequence[str]) -> list[str]:
    """Texts short enough to teach well. If most are longer, those are cut up, not passed over."""
    split = [text.split() for text in texts]
    short = [text for text, words in zip(texts, split) if len(words) <= MAX_WORDS]
    if len(short) >= len(texts) / 2:
        return short
    cut = (ws[i : i + MAX_WORDS] for ws in split for i in range(0, len(ws), MAX_WORDS))
    return list(dict.fromkeys(map(" ".join, islice(cut, MAX_TEXTS))))


def _with_courtesies(texts: Sequence[str], lexicon: Mapping[str, Any]) -> list[tuple[int, str]]:
    """Some texts with a greeting or a thank-you added. They keep the bare text's target."""
    if "openings" not in lexicon:
        return []
    rng = random.Random(0)
    openings, closings = (lexicon[name] + [""] * 8 for name in ("openings", "closings"))
    chosen = rng.sample(range(len(texts)), len(texts) // 25)
    return [(i, f"{rng.choice(openings)} {texts[i]} {rng.choice(closings)}") for i in chosen]


def _pieces(teacher: Teacher, lexicon: Lexicon, words: Sequence[str]) -> list[str]:
    """The teacher's pieces that can be part of a word. Of a huge vocabulary, those in use."""
    pieces = dict.fromkeys(map(fold, teacher.pieces()))
    usable = [p for p in pieces if lexicon.words(p.removeprefix("##")) == [p.removeprefix("##")]]
    if len(usable) <= _MOST_PIECES:
        return usable
    index = {piece: i for i, piece in enumerate(usable)}
    used = {usable[i] for word in words for i in split_word(word, index)}
    letters = set("".join(words))
    spelt = [p for p in usable if letters.issuperset(p.removeprefix("##"))]
    return list(dict.fromkeys([*sorted(used), *spelt]))[: max(len(used), _MOST_PIECES // 2)]


def _spelling_matrix(parts: Sequence[Sequence[int]], rows: int) -> sparse.csr_array:
    flat = [row for part in parts for row in part]
    offsets = np.cumsum([0, *map(len, parts)])
    return sparse.csr_array((np.ones(len(flat), np.float32), flat, offsets), (len(parts), rows))


def _axes(answers: np.ndarray) -> np.ndarray:
    """The teacher's main axes, with the longest shortened so that they dominate less."""
    sample = answers[:: len(answers) // 50_000 + 1]
    squares, axes = np.linalg.eigh(sample.T @ sample)
    axes *= np.maximum(squares / squares[-1], 0.001) ** (-_WHITENING / 2)
    return axes[:, ::-1][:, :_DIMENSIONS].astype(np.float32)


def distill(
    nlp: Language,
    corpus: Sequence[str],
    teacher: Teacher,
    min_count: int,
    start: WordTable | None = None,
    related: WordTable | None = None,
) -> WordTable:
    """start: a table from the same teacher, whose entries are kept and then adapted.

    related: a table to copy the relations between words from. Without one, English takes WordNet's.
    """
    texts = _short_pieces(list(dict.fromkeys(corpus)))
    if len(texts) < _LEAST_TEXTS:
        raise InputError(
            f"The corpus has {len(texts)} distinct texts, too few to learn words from. "
            f"Give at least {_LEAST_TEXTS}; thousands give a useful table."
        )
    rules = lexicon_settings(str(nlp.lang), nlp.Defaults.stop_words)
    lexicon = Lexicon(rules)
    polite = _with_courtesies(texts, rules)
    vocabulary = _Vocabulary(nlp, lexicon, texts + [text for _, text in polite])
    words = list(vocabulary.index)
    counts = dict(zip(words, vocabulary.matrix[: len(texts)].sum(axis=0).astype(int).tolist()))
    frequent = [w for w in words if counts[w] >= min_count and len(w) <= MAX_WORD]

    pieces = start.entries if start else _pieces(teacher, lexicon, words)
    entries = list(dict.fromkeys([*pieces, *frequent]))
    rows = {entry: row for row, entry in enumerate(entries)}
    piece_rows = {piece: rows[piece] for piece in pieces}
    if related:
        relations = copied_relations(related, entries)
    else:
        relations = wordnet_relations(entries) if nlp.lang == "en" else no_relations(len(entries))
    answers = teacher.encode(texts)
    axes = start.arrays["axes"] if start else _axes(answers)
    targets = unit(answers @ axes)

    # Each word starts at the teacher's vector for it alone, shortened if the word is common.
    table = np.zeros((len(entries), axes.shape[1]), np.float32)
    fresh = [e for e in entries[len(pieces) if start else 0 :] if not e.startswith("##")]
    alone = teacher.encode(vocabulary.spoken(fresh)).reshape(len(fresh), len(axes))
    share = np.array([counts.get(entry, 0) for entry in fresh]) / max(sum(counts.values()), 1e5)
    if fresh:  # words that stand alone all point one way, which says nothing of their meaning
        alone -= alone.mean(axis=0) / 2
    table[[rows[e] for e in fresh]] = unit(alone @ axes) / (1 + 300 * share[:, None])
    totals = np.array([counts.get(entry, 0) for entry in entries], np.int64)
    squares = np.full(len(entries), _STIFFNESS, np.float32)
    if start:
        table[: len(pieces)] = start.vectors
        squares[: len(pieces)] *= 1 + start.arrays["counts"]
        totals[: len(pieces)] += start.arrays["counts"]

    # Rare words are sums of pieces. So that pieces learn, frequent words are also spelt out.
    parts = [[rows[w]] if w in rows else split_word(w, rows) for w in words]
    spelt = [w for w in frequent if w not in piece_rows and split_word(w, piece_rows)]
    examples = sparse.vstack(
        [
            vocabulary.matrix @ _spelling_matrix(parts, len(entries)),
            _spelling_matrix([split_word(w, piece_rows) for w in spelt], len(entries)),
        ],
        format="csr",
    )
    spelt_targets = unit(table[[rows[word] for word in spelt]])
    targets = np.vstack([targets, targets[[i for i, _ in polite]], spelt_targets])
    rng = np.random.default_rng(0)
    usable = np.flatnonzero(np.diff(examples.indptr))
    for epoch in trange(_EPOCHS, desc="Distilling", delay=2):
        rate = _RATE * (1 - epoch / _EPOCHS)
        csr = (examples.indptr, examples.indices, examples.data)
        train_epoch(table, squares, csr, targets, rng.permutation(usable), rate)

    names = vocabulary.name_shares(entries) * 255
    if start:
        names[: len(pieces)] = start.arrays["names"]
    else:
        table /= np.median(np.linalg.norm(table[totals > 0], axis=1))
    scales = np.maximum(np.abs(table).max(axis=1), 1e-12) / 127
    arrays = {
        "codes": np.round(table / scales[:, None]).astype(np.int8),
        "scales": np.where(table.any(axis=1), scales, 0).astype(np.float32),
        "counts": totals,
        "names": names.astype(np.uint8),
        "axes": axes,
        **relations,
        **pack_strings("entries", entries),
    }
    return WordTable({"lang": nlp.lang, "teacher": teacher.name, "lexicon": rules}, arrays)
