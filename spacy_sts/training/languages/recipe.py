"""The steps that build the multilingual model, in order."""

from pathlib import Path

from ...arrays.progress import progress_bar
from ...scorer.encoder import MULTILINGUAL, exact_name
from ...scorer.languages import rules_for
from ...scorer.stored import StoredScorer, head_name
from ..scorer.teachers import Teacher
from . import heads, sources
from .anchors import Anchors
from .assembling import Language, assemble, english_part
from .parallel import benchmark_translations
from .placing import Blend, Placer
from .units import choose_units
from .wiktionary import by_plain_spelling, dictionary
from .words import word_list

LANGUAGES = tuple(sources.NAMES)
# These fill the package's 40 MB. Chosen on the STS Benchmark's development sets.
DIMENSIONS, OWN_ROWS = 256, 70_000
_SOURCES = [
    "STS Benchmark, training set, with Philip May's machine translations",
    "Europarl",
    "Wiktionary, by the Extended Open Multilingual Wordnet",
    "wordfreq",
    "simplemma",
    MULTILINGUAL,
]


def place_language(lang: str, anchors: Anchors, teacher: Teacher, gold: Path) -> Language:
    """Choose one language's words, and give each a vector."""
    rules = rules_for(lang)
    wiktionary = by_plain_spelling(dictionary(lang), rules)
    units = choose_units(word_list(lang), rules, wiktionary)
    placer = Placer(lang, units, anchors, teacher, wiktionary)
    return Language(units, placer.place(benchmark_translations(gold, lang), Blend()))


def multilingual_scorer(english: StoredScorer, gold: Path, cache: Path | None) -> StoredScorer:
    """Return the model for `xx`. cache: a folder that keeps the teacher's answers."""
    sources.check_sources()
    teacher = Teacher(MULTILINGUAL, cache)
    anchors = Anchors(english_part(english.table, DIMENSIONS), teacher)
    steps = progress_bar("Placing words", LANGUAGES, unit=" languages")
    languages = {lang: place_language(lang, anchors, teacher, gold) for lang in steps}
    table = assemble(anchors, languages, OWN_ROWS)

    start = english.head("sts", False)
    head = heads.gather_lessons(start, table, gold).teach(start, heads.SCHEDULE)
    parts = {"table": table, "sts": head}
    parts[head_name("sts", True)] = heads.encoder_head(start, head, table, gold, teacher)
    # No cross-level pairs exist in these languages, so that head is the English one.
    for encoder in (False, True):
        parts[head_name("cross_level", encoder)] = english.head("cross_level", False)
    credits = list(dict.fromkeys([*english.meta["sources"], *_SOURCES]))
    meta = {"lang": "xx", "sources": credits, "encoder": exact_name(MULTILINGUAL)}
    return StoredScorer(meta, parts=parts)
