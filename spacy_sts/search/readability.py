"""Warning when a collection seems to be in another language than the model."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..scorer.model import Model
from ..scorer.multilingual.table import MIXED, MultilingualTable
from ..scorer.table import WordTable

_SAMPLE_TEXTS, _SAMPLE_CHARACTERS = 100, 2000
_LEAST_WORDS = 6  # fewer say too little about a collection
# English texts quote other languages, so a table has their commonest words, as rare entries.
_RARE = 0.25  # on the scale of `Words.frequencies`: about two in a million


def unknown_share(table: WordTable, texts: Sequence[str]) -> float:
    """Return the share of the texts' words that the table lacks, or has hardly seen."""
    words = [word.text for text in texts for word in table.lexicon.placed_words(text)]
    words = [word for word in words if word.isalpha() and (len(word) > 2 or not word.isascii())]
    if len(words) < _LEAST_WORDS:
        return 0.0
    if isinstance(table, MultilingualTable):
        lang = table.meta["lang"]
        lists = [
            table.forms(own) for own in (table.languages[:-1] if lang == MIXED else (lang, "en"))
        ]
        return float(np.mean([not any(word in own.rows for own in lists) for word in words]))
    rows = np.array([table.rows.get(word, -1) for word in words])
    return float(np.mean((rows < 0) | (table.frequencies[rows] < _RARE)))


def _other_language(table: WordTable, texts: Sequence[str]) -> str | None:
    """Return the language of most texts, if the table can tell and is set to read another."""
    if not isinstance(table, MultilingualTable) or table.meta["lang"] == MIXED:
        return None
    found = Counter(table.language_of(text) for text in texts if len(text.split()) >= 4)
    lang, count = found.most_common(1)[0] if found else (None, 0)
    return lang if lang != table.meta["lang"] and count > len(texts) / 2 else None


def language_warning(
    model: Model, collections: Sequence[Sequence[str]], setting: str
) -> str | None:
    """Return a warning if, in any of these lists of texts, most words are unknown to the model.

    setting: how the user names a language, with {} for its code.
    """
    table = model.stored.table
    for texts in collections:
        sample = [text[:_SAMPLE_CHARACTERS] for text in texts[:: len(texts) // _SAMPLE_TEXTS + 1]]
        if other := _other_language(table, sample):
            return (
                f"Most texts seem to be in '{other}', and are read as '{model.lang}'. Give "
                f"{setting.format(other)}, or {setting.format(MIXED)} for a mix of languages."
            )
        if (share := unknown_share(table, sample)) > 0.5:
            return (
                f"{share:.0%} of the words are unknown to the model for '{model.lang}', so the scores "
                "say little. If the texts are in another language, name it with "
                f"{setting.format('CODE')}."
            )
    return None
