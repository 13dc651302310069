"""Distilling a table: word vectors whose sums point where the teacher's sentence vectors do."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from ...arrays.dense import unit
from ...arrays.kernels import long_kernel
from ...arrays.progress import progress_bar
from ...errors import InputError
from ...scorer.classes import WordClasses
from ...scorer.languages import rules_for
from ...scorer.languages.rules import Rules
from ...scorer.table import WordTable, word_pieces
from ...scorer.text.lexicon import Lexicon
from ...scorer.wordpiece import MAX_WORD, split_word
from ...scorer.words import CODE, STORED_CLASSES
from ...storage.strings import pack_strings
from .mining import MAX_WORDS
from .relations import copied_relations, no_relations, wordnet_relations
from .spellings import find_compounds
from .teachers import Teacher
from .vocabulary import Vocabulary, teachers_pieces

MAX_TEXTS = 1_000_000
LEAST_TEXTS = 20
_DIMENSIONS, _EPOCHS, _RATE = 256, 4, 0.3  # chosen on the STS Benchmark's development set
_STIFFNESS = 0.05  # Adagrad's first accumulator: how firmly a row holds its start
_WHITENING = 0.4  # 0 keeps the teacher's axes as they are, and 1 makes them all equally long
_SIF = 1 / 300  # in SIF weighting, a word with this share of the corpus starts at half weight
_CROWDED = 0.6  # the length of the mean vector, at which random texts have a cosine of 0.36
_COURTEOUS = 25  # one text in so many is also shown with a greeting or thanks


@long_kernel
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


def teachable_texts(corpus: Sequence[str]) -> list[str]:
    """Return the distinct texts that are short enough to teach well.

    If most are longer, those are cut up, and not passed over.
    """
    texts = list(dict.fromkeys(corpus))
    split = [text.split() for text in texts]
    short = [text for text, words in zip(texts, split) if len(words) <= MAX_WORDS]
    if len(short) < len(texts) / 2:
        cut = (ws[i : i + MAX_WORDS] for ws in split for i in range(0, len(ws), MAX_WORDS))
        short = list(dict.fromkeys(map(" ".join, islice(cut, MAX_TEXTS))))
    if len(short) < LEAST_TEXTS:
        raise InputError(
            f"The corpus has {len(short)} distinct texts, too few to learn words from. "
            f"Give at least {LEAST_TEXTS}; thousands give a useful table."
        )
    return short


def with_courtesies(texts: Sequence[str], rules: Rules) -> dict[int, str]:
    """Return some texts, by position, with a greeting or thanks. They keep the bare text's target."""
    if not rules.openings:
        return {}
    rng = random.Random(0)
    openings, closings = ([*some, *[""] * 8] for some in (rules.openings, rules.closings))
    chosen = rng.sample(range(len(texts)), len(texts) // _COURTEOUS)
    return {i: f"{rng.choice(openings)} {texts[i]} {rng.choice(closings)}" for i in chosen}


def stored_classes_of(rules: Rules, stop_words: Collection[str]) -> dict[str, list[str]]:
    """Return the word classes that a table keeps with itself."""
    stored = {name: list(getattr(rules, name, ())) for name in STORED_CLASSES}
    function = rules.function_words or {word.lower() for word in stop_words}
    return {**stored, "function": sorted(function)}


def _spelling_matrix(parts: Sequence[Sequence[int]], rows: int) -> sparse.csr_array:
    """Return (words, rows): how often each row is among a word's parts."""
    flat = [row for part in parts for row in part]
    offsets = np.cumsum([0, *map(len, parts)])
    return sparse.csr_array((np.ones(len(flat), np.float32), flat, offsets), (len(parts), rows))


def _axes(answers: np.ndarray) -> np.ndarray:
    """Return the teacher's main axes, with the longest shortened so that they dominate less."""
    sample = answers[:: len(answers) // 50_000 + 1]
    squares, axes = np.linalg.eigh(sample.T @ sample)
    axes *= np.maximum(squares / squares[-1], 0.001) ** (-_WHITENING / 2)
    return axes[:, ::-1][:, :_DIMENSIONS].astype(np.float32)


def _first_vectors(
    entries: Sequence[str],
    counts: Mapping[str, int],
    teacher: Teacher,
    axes: np.ndarray,
    common: np.ndarray,
) -> np.ndarray:
    """Return the teacher's vector for each word alone, shortened if the word is common.

    A piece from inside a word starts at zero. common: what is taken from all of the teacher's vectors.
    """
    vectors = np.zeros((len(entries), axes.shape[1]), np.float32)
    whole = [i for i, entry in enumerate(entries) if not entry.startswith("##")]
    if whole:
        alone = teacher.encode([entries[i] for i in whole]) - common
        # Words that stand alone all point one way, which says nothing of their meaning.
        alone -= alone.mean(axis=0) / 2
        total = max(sum(counts.values()), 1e5)  # in a tiny corpus, no word is known to be common
        shares = np.array([counts.get(entries[i], 0) for i in whole]) / total
        vectors[whole] = unit(alone @ axes) * (_SIF / (_SIF + shares[:, None]))
    return vectors


def _train(
    table: np.ndarray, squares: np.ndarray, examples: sparse.csr_array, targets: np.ndarray
) -> None:
    """Move the table's rows, so that each example's sum points to its target."""
    rng, usable = np.random.default_rng(0), np.flatnonzero(np.diff(examples.indptr))
    texts = examples.indptr, examples.indices, examples.data
    for epoch in progress_bar("Distilling", range(_EPOCHS)):
        rate = _RATE * (1 - epoch / _EPOCHS)
        train_epoch(table, squares, texts, targets, rng.permutation(usable), rate)


def quantized(table: np.ndarray) -> dict[str, np.ndarray]:
    """Return each row in 8 bits, with a scale of its own."""
    scales = np.maximum(np.abs(table).max(axis=1), 1e-12) / 127
    return {
        "codes": np.round(table / scales[:, None]).astype(np.int8),
        "scales": np.where(table.any(axis=1), scales, 0).astype(np.float32),
    }


def _relations(lang: str, entries: Sequence[str], related: WordTable | None) -> dict[str, Any]:
    if related:
        lookalikes = sorted(related.lookalikes - set(entries))
        return {**copied_relations(related, entries), **pack_strings("lookalikes", lookalikes)}
    return wordnet_relations(entries) if lang == "en" else no_relations(len(entries))


def distill(
    lang: str,
    stop_words: Collection[str],
    corpus: Sequence[str],
    teacher: Teacher,
    min_count: int,
    start: WordTable | None = None,
    related: WordTable | None = None,
    negations: Sequence[str] = (),
) -> WordTable:
    """Learn a table from a corpus. Words that occur `min_count` times get an entry.

    start: a table from the same teacher, whose entries are kept and then adapted.
    related: a table to copy compounds and relations from. Without one, English takes WordNet's.
    negations: words that negate, besides any that the language's rules list.
    """
    texts, rules = teachable_texts(corpus), rules_for(lang)
    rules = replace(rules, negation=tuple(dict.fromkeys([*negations, *rules.negation])))
    answers = teacher.encode(texts)
    # Some teachers point all texts nearly one way, which would leave unrelated words alike.
    mean = answers.mean(axis=0)
    common = mean * (not start and np.linalg.norm(mean) > _CROWDED)
    answers -= common
    axes = start.arrays["axes"] if start else _axes(answers)
    stored_classes = stored_classes_of(rules, stop_words)
    if related:
        compounds = related.meta.get("compounds", {})
    else:
        compounds = find_compounds(texts, rules, stored_classes["function"], teacher)

    # The entries are the pieces, and then the frequent words.
    lexicon, courteous = Lexicon(rules, compounds), with_courtesies(texts, rules)
    vocabulary = Vocabulary(lexicon, [*texts, *courteous.values()])
    words, counts = vocabulary.words, vocabulary.counts(len(texts))
    frequent = [word for word in words if counts[word] >= min_count and len(word) <= MAX_WORD]
    pieces = start.entries if start else teachers_pieces(teacher, lexicon, words)
    entries = list(dict.fromkeys([*pieces, *frequent]))
    rows = {entry: row for row, entry in enumerate(entries)}

    kept = len(pieces) if start else 0
    table = np.zeros((len(entries), axes.shape[1]), np.float32)
    table[kept:] = _first_vectors(entries[kept:], counts, teacher, axes, common)
    totals = np.array([counts.get(entry, 0) for entry in entries], np.int64)
    names = vocabulary.name_shares(entries) * 255
    squares = np.full(len(entries), _STIFFNESS, np.float32)
    if start:
        table[:kept], names[:kept] = start.vectors, start.arrays["names"]
        squares[:kept] *= 1 + start.arrays["counts"]  # a row that has learned much moves little
        totals[:kept] += start.arrays["counts"]

    # A rare word is the sum of its pieces. So that pieces learn, frequent words are also spelt out.
    classes, piece_rows = WordClasses(rules, stored_classes), {p: rows[p] for p in pieces}
    parts = [
        [rows[word]] if word in rows else word_pieces(word, rows, classes.of(word).flags & CODE > 0)
        for word in words
    ]
    spelt = {word: split_word(word, piece_rows) for word in frequent if word not in piece_rows}
    examples = [
        vocabulary.matrix @ _spelling_matrix(parts, len(entries)),
        _spelling_matrix(list(spelt.values()), len(entries)),
    ]
    sentences = unit(answers @ axes)
    targets = [sentences, sentences[list(courteous)], unit(table[[rows[word] for word in spelt]])]
    _train(table, squares, sparse.vstack(examples, format="csr"), np.vstack(targets))
    if not start:  # a typical word then has the weight 1
        table /= np.median(np.linalg.norm(table[totals > 0], axis=1))

    meta = {
        "lang": lang,
        "teacher": teacher.name,
        "lexicon": stored_classes,
        "compounds": compounds,
    }
    arrays = {"counts": totals, "names": names.astype(np.uint8), "axes": axes, **quantized(table)}
    arrays |= {**_relations(lang, entries, related), **pack_strings("entries", entries)}
    return WordTable(meta, arrays)
