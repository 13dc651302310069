"""Putting the placed words of all the languages into one table of a limited size."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from ...arrays.dense import unit
from ...errors import import_extra
from ...scorer.classes import WordClasses
from ...scorer.languages import rules_for
from ...scorer.languages.notation import notation_of
from ...scorer.languages.rules import Rules
from ...scorer.multilingual.forms import pack_forms
from ...scorer.multilingual.table import MultilingualTable
from ...scorer.table import WordTable, frequency_feature
from ...storage.strings import pack_strings
from ..scorer.distilling import quantized, stored_classes_of
from ..scorer.relations import copied_relations
from .anchors import Anchors
from .placing import Placed
from .units import Units

_ENGLISH_WORDS = 32_000
_LEAST_COUNT = 20  # an English entry that the corpus has so often stays, however rare elsewhere
_UNTRANSLATED = 0.6  # the loss of dropping a word that has no English stand-in, as 1 - cosine
_BY_ROW = ("codes", "scales", "names", "stems", "parts", "families", "frequencies")


class Language(NamedTuple):
    units: Units
    placed: Placed


def english_part(table: WordTable, dimensions: int) -> WordTable:
    """Return the table's common words and its pieces, on its first so many principal axes."""
    listed = import_extra("wordfreq", "distill").get_frequency_dict("en")
    entries, counts = table.entries, table.arrays["counts"]
    common = set([word for word in listed if word in table.rows][:_ENGLISH_WORDS])
    kept = [
        row
        for row, entry in enumerate(entries)
        if entry in common or counts[row] >= _LEAST_COUNT or len(entry) == 1 or entry[:2] == "##"
    ]
    vectors, words = table.vectors[kept], [entries[row] for row in kept]
    # Weighted between each word counting alike, and each counting as often as it is used.
    weighted = vectors * (counts[kept, None] + 1.0) ** 0.25
    axes = np.linalg.eigh(weighted.T @ weighted)[1][:, ::-1][:, :dimensions]
    # Dropped words are not to be taken for misspellings of those that remain.
    dropped = (word for word in listed if word in table.rows and word not in common)
    arrays = {
        **quantized(vectors @ axes),
        **{name: table.arrays[name][kept] for name in ("counts", "names")},
        **copied_relations(table, words),
        **pack_strings("entries", words),
        **pack_strings("lookalikes", sorted({*table.lookalikes, *dropped} - set(words))),
    }
    return WordTable(table.meta, arrays)


def _opposites(rules: Rules) -> Iterator[tuple[str, str]]:
    for line in rules.opposites:
        for these, those in permutations(line.split("/"), 2):
            yield from product(these.split(), those.split())


def _checked_translations(language: Language, rules: Rules) -> np.ndarray:
    """Return the translations, less those that would make one word of two that the rules part."""
    of_form, lemmas = language.units.of_form, language.units.lemmas
    translations, classes = language.placed.translations, WordClasses(rules, {})
    apart = [(a, b) for a, b in _opposites(rules) if a in of_form and b in of_form]
    meanings: dict[int, dict[tuple[int, str], str]] = defaultdict(dict)
    for word in filter(of_form.__contains__, classes.listed_words()):
        _, sense, _, value = classes.of(word)
        if sense or not np.isnan(value):
            meanings[translations[of_form[word]]][sense, "" if sense else str(value)] = word
    clashing = {t for t, found in meanings.items() if len(found) > 1}
    doubtful = [word for t in clashing for word in meanings[t].values()]
    doubtful += [a for a, b in apart if translations[of_form[a]] == translations[of_form[b]]]
    return np.where(np.isin(lemmas, lemmas[[of_form[word] for word in doubtful]]), -1, translations)


def _worth(language: Language, translations: np.ndarray, anchors: Anchors) -> np.ndarray:
    """Return how much is lost if a unit gets no row, and uses that of its translation if any."""
    units, directions = language.units, unit(language.placed.vectors)
    cosines = np.einsum("ij,ij->i", directions, anchors.directions[translations])
    loss = np.where(translations >= 0, 1 - cosines, _UNTRANSLATED) * np.sqrt(units.frequencies)
    is_form = units.lemmas != np.arange(len(loss))
    is_placed = language.placed.likeness.sum(axis=1) > 0
    return np.where(units.is_fixed | is_form, np.inf, loss) * np.where(is_placed, 1, -1)


def _rows(language: Language, translations: np.ndarray, anchors: Anchors) -> dict[str, np.ndarray]:
    """Return the arrays of `_BY_ROW` but the stems, with a row for every unit."""
    english, likeness = anchors.table.arrays, language.placed.likeness
    families = english["families"][anchors.rows[translations]]
    means = {
        name: likeness @ english[name][anchors.rows].astype(float) for name in ("names", "parts")
    }
    return {
        **quantized(language.placed.vectors),
        **{name: np.round(mean).astype(np.uint8) for name, mean in means.items()},
        "families": np.where(translations[:, None] >= 0, families, -1),
        "frequencies": frequency_feature(language.units.frequencies * 1e6),
    }


def _form_rows(units: Units, rows: np.ndarray, rules: Rules, english: WordTable) -> dict[str, int]:
    """rows: that of each unit, or -1. Names and loanwords are listed too, to tell languages apart."""
    found = {form: english.rows[form] for form in units.form_frequencies if form in english.rows}
    found |= {form: int(rows[i]) for form, i in units.of_form.items() if rows[i] >= 0}
    english_units = notation_of(rules_for("en")).units.by_key
    for key, own in notation_of(rules).units.by_key.items():
        meant = english_units[key].word
        if own.word not in found and meant in english.rows:  # a sign, such as %
            found[own.word] = english.rows[meant]
    return found


def assemble(
    anchors: Anchors, languages: Mapping[str, Language], own_rows: int
) -> MultilingualTable:
    """Return the table. own_rows: how many rows the languages get in all, beside the English ones."""
    english = anchors.table
    translations = {
        lang: _checked_translations(own, rules_for(lang)) for lang, own in languages.items()
    }
    worth = {lang: _worth(own, translations[lang], anchors) for lang, own in languages.items()}
    least = max(0, np.sort(np.concatenate(list(worth.values())))[::-1][: own_rows + 1][-1])

    blocks = [{**english.arrays, "frequencies": english.frequencies}]
    listed = import_extra("wordfreq", "distill").get_frequency_dict("en")
    arrays = pack_forms("en", {w: row for w, row in english.rows.items() if w.isalpha()}, listed)
    stems_of = dict(zip(english.entries, english.arrays["stems"].tolist()))
    antonyms = [(stems_of.get(a), stems_of.get(b)) for a, b in _opposites(rules_for("en"))]
    next_row = next_stem = len(english.entries)
    for lang, language in languages.items():
        units, meant, rules = language.units, translations[lang], rules_for(lang)
        stand_ins = np.where(meant >= 0, anchors.rows[meant], -1)
        # A word has the stem of its translation, so WordNet's relations hold in every language.
        stems = np.where(meant >= 0, english.arrays["stems"][stand_ins], next_stem + units.lemmas)
        kept = worth[lang] > least
        rows = np.where(kept, next_row + np.cumsum(kept) - 1, stand_ins)
        block = {**_rows(language, meant, anchors), "stems": stems}
        blocks.append({name: array[kept] for name, array in block.items()})
        arrays |= pack_forms(lang, _form_rows(units, rows, rules, english), units.form_frequencies)
        # Small words have too many senses for their translations to be opposed as well.
        content = units.of_form.keys() - rules.function_words
        pairs = [pair for pair in _opposites(rules) if content.issuperset(pair)]
        antonyms += [(stems[units.of_form[a]], stems[units.of_form[b]]) for a, b in pairs]
        next_row, next_stem = next_row + kept.sum(), next_stem + len(stems)

    for name in _BY_ROW:
        kind = np.float16 if name == "frequencies" else blocks[0][name].dtype
        arrays[name] = np.concatenate([block[name] for block in blocks]).astype(kind)
    keys = [int(a) << 32 | int(b) for a, b in antonyms if a and b and a != b]
    arrays["antonyms"] = np.union1d(english.arrays["antonyms"], keys)
    lexicons = {lang: stored_classes_of(rules_for(lang), ()) for lang in languages}
    meta = {**english.meta, "lang": "xx", "lexicons": lexicons}
    return MultilingualTable(meta, {**english.arrays, **arrays})
